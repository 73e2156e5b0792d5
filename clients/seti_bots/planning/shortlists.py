"""Which answers to a decision are worth trying, judged without playing any of them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Final

from seti.v1 import components_pb2 as pb
from seti.v1 import state_pb2 as prompts
from seti.v1.actions_pb2 import MarkTrace
from seti.v1.goals_pb2 import TRIGGER_KIND_RESEARCH, TRIGGER_KIND_TRACE
from seti_bots.evaluation import Evaluation
from seti_bots.evaluation.economy import INCOME_TERMS, TECH_TERMS
from seti_bots.evaluation.perspective import Perspective
from seti_bots.evaluation.pieces import CARDS, CATALOG, SAMPLES, STARS, TECH_KINDS
from seti_bots.evaluation.prices import price, priced
from seti_bots.planning.actions import (
    ACTIONS,
    CARD_OF,
    KINDS,
    SKIP,
    TELESCOPE_LAUNCH,
    TELESCOPE_MOVE,
)
from seti_bots.planning.lines import Line

_DISCOVERY_SPACES: Final = [priced(reward.effects) for reward in CATALOG.discovery_rewards]
_OVERFLOW: Final = priced(CATALOG.overflow_reward.effects)
_BOARD_SPACES: Final = {
    (species.species, space.colour, space.space): (space, priced(space.reward.effects))
    for species in CATALOG.species
    for space in species.spaces
}
_TILES: Final = {
    (tech.tech, tile.bonus): priced([*tile.reward.effects, *tech.immediate.effects])
    for tech in CATALOG.techs
    for tile in CATALOG.tile_bonuses
}
_FIRST_TILE: Final = priced(CATALOG.first_tech_reward.effects)
_FREE_KINDS: Final = frozenset(
    {"place_data", "complete_mission", "use_corner", "move", "buy_card", "exchange", "deliver"}
)


class Shortlists:
    """A `thorough` list has every answer that could be the best, and a hasty one the likeliest."""

    def __init__(self, evaluation: Evaluation) -> None:
        self.evaluation = evaluation
        self.seat = evaluation.seat
        self.thorough = False
        self.tries_wanted_techs = True
        """Whether a thorough list has every tech that would mark an objective."""

    @contextmanager
    def thoroughly(self) -> Iterator[None]:
        before, self.thorough = self.thorough, True
        try:
            yield
        finally:
            self.thorough = before

    def shortlist(self, line: Line) -> Sequence[int]:
        options = [each for each in line.options if KINDS[each] not in _FREE_KINDS]
        if len(options) == 1:
            return options
        game = self.evaluation.game(line.state)
        match game.table.prompt.kind:
            case prompts.PROMPT_KIND_TAKE_CARD:
                ranked = sorted(options, key=self.card_worth, reverse=True)
                return ranked[: 3 if self.thorough else 1]
            case prompts.PROMPT_KIND_KEEP_CARD:
                return [max(options, key=self.card_worth)]
            case prompts.PROMPT_KIND_DISCARD:
                return [min(options, key=self.card_worth)]
            case prompts.PROMPT_KIND_SHOW_CARD | prompts.PROMPT_KIND_COMPLETE_SECTOR:
                return options[:1]
            case prompts.PROMPT_KIND_OFFER:
                # Offers cost an exofossil or a publicity, and mostly give less.
                return options if self.thorough else [SKIP]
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
                ahead = min(options, key=lambda each: ACTIONS[each].place_tech.position <= placed)
                return list(dict.fromkeys([options[0], ahead])) if self.thorough else [ahead]
            case prompts.PROMPT_KIND_TRACE:
                return self._traces(game, options)
            case prompts.PROMPT_KIND_PROBE:
                return [each for each in options if each != SKIP]
        return options

    def card_worth(self, action: int) -> float:
        return self.evaluation.card_worth(CARD_OF[action])

    def _cheapest_of_each(self, options: Sequence[int], feature: str) -> list[int]:
        """Of the cards that would do the same, the one that is missed least."""
        cheapest: dict[int, int] = {}
        for each in sorted((each for each in options if each != SKIP), key=self.card_worth):
            cheapest.setdefault(getattr(CARDS[CARD_OF[each]], feature), each)
        return list(cheapest.values())

    def _tucks(self, options: Sequence[int]) -> list[int]:
        evaluation = self.evaluation

        def promise(action: int) -> float:
            if action == SKIP:
                return 0
            income = CARDS[CARD_OF[action]].income
            later = evaluation.worth(INCOME_TERMS.get(income, "income_other"))
            return price(income, evaluation.round) + later - self.card_worth(action)

        tucks = self._cheapest_of_each(options, "income") + [SKIP] * (SKIP in options)
        return tucks if self.thorough else [max(tucks, key=promise)]

    def _signals(self, game: Perspective, options: Sequence[int]) -> Sequence[int]:
        if self.thorough:
            return options

        def promise(action: int) -> float:
            return self.evaluation.signal_worth(game, ACTIONS[action].mark_signal.sector)

        on_tile = [each for each in options if ACTIONS[each].mark_signal.on_tile]
        return [max((each for each in options if each not in on_tile), key=promise), *on_tile]

    def _signal_cards(self, game: Perspective, options: Sequence[int]) -> list[int]:
        row = game.table.row
        from_row = [each for each in options if each != SKIP and CARD_OF[each] in row]
        from_hand = [each for each in options if each not in from_row]
        cards = [
            *self._cheapest_of_each(from_row, "sector"),
            *self._cheapest_of_each(from_hand, "sector"),
        ]

        def promise(action: int) -> float:
            colour = CARDS[CARD_OF[action]].sector
            sectors = [number for number, each in enumerate(colours) if each == colour]
            worth = max(self.evaluation.signal_worth(game, number) for number in sectors)
            return worth if action in from_row else worth - self.card_worth(action)

        if len(cards) > 1:
            colours = [STARS[sector.star].colour for sector in game.table.sectors]
            cards = sorted(cards, key=promise, reverse=True)[: 3 if self.thorough else 1]
        return cards + [SKIP] * (SKIP in options)

    def _scan_parts(self, game: Perspective, options: Sequence[int]) -> Sequence[int]:
        """The parts of a scan in one fixed order: Earth, the row, the telescopes, the hand."""
        if at_earth := [each for each in options if KINDS[each] == "mark_signal"]:
            return self._signals(game, at_earth)
        uses = [each for each in options if KINDS[each] == "use_telescope"]
        cards = [each for each in options if each not in uses]
        if SKIP not in options:
            if not game.table.rules.hand_signal_instead:
                cards = [each for each in cards if CARD_OF[each] in game.table.row]
            return self._signal_cards(game, cards)
        if TELESCOPE_MOVE in uses:
            # The move is free, so it beats ending the scan, though its gain shows only later.
            return [each for each in (TELESCOPE_MOVE, TELESCOPE_LAUNCH) if each in uses]
        return [*uses, *self._signal_cards(game, cards)]

    def _techs(self, game: Perspective, options: Sequence[int]) -> Sequence[int]:
        evaluation, stacks = self.evaluation, game.table.tech_stacks

        def promise(action: int) -> float:
            tech = ACTIONS[action].take_tech.tech
            stack = stacks[tech - 1]
            worth = evaluation.worth(TECH_TERMS[tech]) + _TILES[tech, stack.top][evaluation.round]
            if evaluation.objectives.wanted:
                worth += evaluation.objectives.worth(TRIGGER_KIND_RESEARCH, TECH_KINDS[tech])
            return worth if stack.taken else worth + _FIRST_TILE[evaluation.round]

        ranked = sorted(options, key=promise, reverse=True)
        if not self.thorough:
            return ranked[:1]
        # Gold tiles and missions may call for any kind, and a probe's prospects for its techs.
        kinds = {each: TECH_KINDS[ACTIONS[each].take_tech.tech] for each in reversed(ranked)}
        best_of_kind = {kind: each for each, kind in kinds.items()}
        for_probes = [
            each for each in ranked if game.player.probes and kinds[each] == pb.TECH_KIND_PROBE
        ]
        tried = [*ranked[:2], *best_of_kind.values(), *for_probes]
        if self.tries_wanted_techs:
            objectives = evaluation.objectives
            tried += [it for it in ranked if objectives.worth(TRIGGER_KIND_RESEARCH, kinds[it])]
        return list(dict.fromkeys(tried))

    def _trace_worth(self, game: Perspective, action: int) -> float:
        mark, objectives = ACTIONS[action].mark_trace, self.evaluation.objectives
        return self._space_worth(game, mark) + objectives.worth(TRIGGER_KIND_TRACE, mark.colour)

    def _space_worth(self, game: Perspective, mark: MarkTrace) -> float:
        now, side = self.evaluation.round, mark.side - pb.SIDE_LEFT
        if mark.place == pb.TRACE_PLACE_OVERFLOW:
            return _OVERFLOW[now]
        if mark.place == pb.TRACE_PLACE_DISCOVERY:
            return _DISCOVERY_SPACES[side][now] + self.evaluation.worth("discovery_marker")
        space, reward = _BOARD_SPACES[game.table.aliens[side].species, mark.colour, mark.space]
        if space.sample_space:
            reward = SAMPLES[game.table.mascamites.board[space.sample_space - 1]]
        if space.cost.count:
            return reward[now] - space.cost.count * price(space.cost.resource, now)
        return reward[now] - space.danger / 2

    def _traces(self, game: Perspective, options: Sequence[int]) -> Sequence[int]:
        ranked = sorted(options, key=lambda each: self._trace_worth(game, each), reverse=True)
        if not self.thorough:
            return ranked[:1]
        # Cards and gold tiles count traces by species and by colour.
        marks = {each: ACTIONS[each].mark_trace for each in reversed(ranked)}
        best_of_column = {(mark.side, mark.colour): each for each, mark in marks.items()}
        return list(dict.fromkeys([*ranked[:4], *best_of_column.values()]))
