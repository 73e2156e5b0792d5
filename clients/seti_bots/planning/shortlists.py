"""Which answers to a decision are worth trying, judged without playing any of them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from seti.v1 import components_pb2 as pb
from seti.v1 import state_pb2 as prompts
from seti.v1.actions_pb2 import TELESCOPE_USE_LAUNCH, TELESCOPE_USE_MOVE
from seti_bots.evaluation import Evaluation
from seti_bots.evaluation.economy import INCOME_TERMS, TECH_TERMS
from seti_bots.evaluation.prices import effect_price, price, reward_price
from seti_bots.planning.encoded import card_of, kind_of, read
from seti_bots.planning.lines import Line
from seti_engine import pieces
from seti_engine.card import CARDS
from seti_engine.game import Game
from seti_engine.rules.aliens import SPECIES
from seti_engine.rules.stars import STARS
from seti_engine.rules.techs import FIRST_TAKER_POINTS, TECHS, TILE_BONUSES
from seti_engine.rules.traces import DISCOVERY_REWARDS, OVERFLOW_REWARD, SIDES
from seti_engine.wire import SKIP, action

_TELESCOPE_MOVE = action("use_telescope", use=TELESCOPE_USE_MOVE)
_TELESCOPE_LAUNCH = action("use_telescope", use=TELESCOPE_USE_LAUNCH)
_FREE_KINDS = frozenset(
    {"place_data", "complete_mission", "use_corner", "move", "buy_card", "exchange", "deliver"}
)


class Shortlists:
    """A `thorough` list has every answer that could be the best, and a hasty one the likeliest."""

    def __init__(self, evaluation: Evaluation) -> None:
        self.evaluation = evaluation
        self.seat = evaluation.seat
        self.thorough = False

    @contextmanager
    def thoroughly(self) -> Iterator[None]:
        before, self.thorough = self.thorough, True
        try:
            yield
        finally:
            self.thorough = before

    def shortlist(self, line: Line) -> Sequence[bytes]:
        options = [each for each in line.options if kind_of(each) not in _FREE_KINDS]
        if len(options) == 1:
            return options
        game = self.evaluation.game(line.state)
        match game.table.prompt.kind:
            case prompts.PROMPT_KIND_TAKE_CARD | prompts.PROMPT_KIND_KEEP_CARD:
                return [max(options, key=self.card_worth)]
            case prompts.PROMPT_KIND_DISCARD:
                return [min(options, key=self.card_worth)]
            case prompts.PROMPT_KIND_SHOW_CARD | prompts.PROMPT_KIND_COMPLETE_SECTOR:
                return options[:1]
            case prompts.PROMPT_KIND_OFFER:
                # Offers cost an exofossil or a publicity, and mostly give less.
                return [SKIP]
            case prompts.PROMPT_KIND_TUCK:
                return self._tucks(options)
            case prompts.PROMPT_KIND_SIGNAL:
                return self._signals(game, options)
            case prompts.PROMPT_KIND_SIGNAL_CARD:
                return self._signal_cards(game, options)
            case prompts.PROMPT_KIND_SCAN:
                return self._scan_parts(game, options)
            case prompts.PROMPT_KIND_TECH:
                return self._techs(game, options)
            case prompts.PROMPT_KIND_TECH_SLOT:
                placed = game.player.computer_data
                ahead = min(options, key=lambda each: read(each).place_tech.position <= placed)
                return list(dict.fromkeys([options[0], ahead])) if self.thorough else [ahead]
            case prompts.PROMPT_KIND_TRACE:
                return self._traces(game, options)
            case prompts.PROMPT_KIND_PROBE:
                return [each for each in options if each != SKIP]
        return options

    def card_worth(self, encoded: bytes) -> float:
        return self.evaluation.card_worth(card_of(encoded))

    def _cheapest_of_each(self, options: Sequence[bytes], feature: str) -> list[bytes]:
        """Of the cards that would do the same, the one that is missed least."""
        cheapest: dict[int, bytes] = {}
        for each in sorted((each for each in options if each != SKIP), key=self.card_worth):
            cheapest.setdefault(getattr(CARDS[card_of(each)], feature), each)
        return list(cheapest.values())

    def _tucks(self, options: Sequence[bytes]) -> list[bytes]:
        evaluation = self.evaluation

        def promise(encoded: bytes) -> float:
            if encoded == SKIP:
                return 0
            income = CARDS[card_of(encoded)].income
            later = evaluation.weight(INCOME_TERMS.get(income, "income_other"))
            return price(income, evaluation.round) + later - self.card_worth(encoded)

        tucks = self._cheapest_of_each(options, "income") + [SKIP] * (SKIP in options)
        return tucks if self.thorough else [max(tucks, key=promise)]

    def _signals(self, game: Game, options: Sequence[bytes]) -> Sequence[bytes]:
        if self.thorough:
            return options

        def promise(encoded: bytes) -> float:
            return self.evaluation.signal_worth(game, read(encoded).mark_signal.sector)

        on_tile = [each for each in options if read(each).mark_signal.on_tile]
        return [max((each for each in options if each not in on_tile), key=promise), *on_tile]

    def _signal_cards(self, game: Game, options: Sequence[bytes]) -> list[bytes]:
        row = game.table.row[:]
        from_row = [each for each in options if each != SKIP and card_of(each) in row]
        from_hand = [each for each in options if each not in from_row]
        cards = [
            *self._cheapest_of_each(from_row, "sector"),
            *self._cheapest_of_each(from_hand, "sector"),
        ]

        def promise(encoded: bytes) -> float:
            colour = CARDS[card_of(encoded)].sector
            sectors = [number for number, each in enumerate(colours) if each == colour]
            worth = max(self.evaluation.signal_worth(game, number) for number in sectors)
            return worth if encoded in from_row else worth - self.card_worth(encoded)

        if len(cards) > 1:
            colours = [STARS[sector.star].colour for sector in game.table.sectors[:]]
            cards = sorted(cards, key=promise, reverse=True)[: 3 if self.thorough else 1]
        return cards + [SKIP] * (SKIP in options)

    def _scan_parts(self, game: Game, options: Sequence[bytes]) -> Sequence[bytes]:
        """The parts of a scan in one fixed order: Earth, the row, the telescopes, the hand."""
        if at_earth := [each for each in options if kind_of(each) == "mark_signal"]:
            return self._signals(game, at_earth)
        uses = [each for each in options if kind_of(each) == "use_telescope"]
        cards = [each for each in options if each not in uses]
        if SKIP not in options:
            if not game.table.rules.hand_signal_instead:
                cards = [each for each in cards if card_of(each) in game.table.row]
            return self._signal_cards(game, cards)
        if _TELESCOPE_MOVE in uses:
            # The move is free, so it beats ending the scan, though its gain shows only later.
            return [each for each in (_TELESCOPE_MOVE, _TELESCOPE_LAUNCH) if each in uses]
        return [*uses, *self._signal_cards(game, cards)]

    def _techs(self, game: Game, options: Sequence[bytes]) -> Sequence[bytes]:
        evaluation, stacks = self.evaluation, game.table.tech_stacks

        def promise(encoded: bytes) -> float:
            tech = read(encoded).take_tech.tech
            stack = stacks[tech - 1]
            bonus = [*TILE_BONUSES[stack.top].effects, *TECHS[tech].taken.effects]
            worth = evaluation.weight(TECH_TERMS[tech]) + reward_price(bonus, evaluation.round)
            return worth if stack.taken else worth + FIRST_TAKER_POINTS

        ranked = sorted(options, key=promise, reverse=True)
        if not self.thorough:
            return ranked[:1]
        # Gold tiles and missions may call for any kind, and a probe's prospects for its techs.
        kinds = {each: pieces.kind_of(read(each).take_tech.tech) for each in reversed(ranked)}
        best_of_kind = {kind: each for each, kind in kinds.items()}
        for_probes = [each for each in ranked if game.player.probes and kinds[each] == pieces.PROBE]
        return list(dict.fromkeys([*ranked[:2], *best_of_kind.values(), *for_probes]))

    def _traces(self, game: Game, options: Sequence[bytes]) -> Sequence[bytes]:
        evaluation, now, aliens = self.evaluation, self.evaluation.round, game.table.aliens[:]

        def promise(encoded: bytes) -> float:
            mark = read(encoded).mark_trace
            side = SIDES.index(mark.side)
            if mark.place == pb.TRACE_PLACE_OVERFLOW:
                return reward_price(OVERFLOW_REWARD, now)
            if mark.place == pb.TRACE_PLACE_DISCOVERY:
                marker = evaluation.weight("discovery_marker")
                return reward_price(DISCOVERY_REWARDS[side], now) + marker
            species = SPECIES[aliens[side].species]
            space = species.board[mark.colour][mark.space - 1]
            script = species.space_reward(game.table, mark.colour, mark.space)
            cost = effect_price(space.cost, now) if space.cost else space.danger / 2
            return reward_price(script.effects if script else (), now) - cost

        ranked = sorted(options, key=promise, reverse=True)
        if not self.thorough:
            return ranked[:1]
        # Cards and gold tiles count traces by species and by colour.
        marks = {each: read(each).mark_trace for each in reversed(ranked)}
        best_of_column = {(mark.side, mark.colour): each for each, mark in marks.items()}
        return list(dict.fromkeys([*ranked[:4], *best_of_column.values()]))
