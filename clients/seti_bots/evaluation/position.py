"""Adding the terms up."""

from math import tanh
from typing import Any

from seti.v1 import components_pb2 as pb
from seti_bots.evaluation import aliens, cards, economy, gold, probes, sectors
from seti_bots.evaluation.cards import UNSEEN
from seti_bots.evaluation.memory import Memory, Part, Sums
from seti_bots.evaluation.perspective import Perspective
from seti_bots.evaluation.pieces import (
    COMPUTER_SPACES,
    DATA,
    HAND_LIMIT,
    LAST_GOLD_MILESTONE,
    RESEARCH_PRICE,
    ROUNDS,
    STARS,
    TRACE_COLOURS,
)
from seti_bots.evaluation.prices import price
from seti_bots.evaluation.travel import Travel
from seti_bots.evaluation.weights import POINTS, TUNED, Terms, Weights
from seti_engine import FastState, GameState


class Evaluation:
    """Estimates one seat's final score, in the states that can follow from `root` in its round.

    A term's weight slides from this round's to the next one's as the seat's credits and energy run
    out, since those are what a round is made of.

    `memory` is that of an earlier evaluation in the same game, by the same weights.
    """

    def __init__(
        self,
        root: FastState | GameState,
        seat: int,
        weights: Weights = TUNED,
        memory: Memory | None = None,
    ) -> None:
        self.seat = seat
        self._root = self.game(root)
        table = self._root.table
        self.round = table.round
        if memory is None or memory.seat != seat or memory.round != self.round:
            memory = Memory(seat, self.round)
        self.memory = memory
        self._by_stage = weights.by_stage
        self._weights = weights.by_round[self.round - 1]
        self._fresh = _freshness(self._root, self._root.player.passed)
        secrets = self._root.state.secrets(seat)
        self.seen = {*secrets.hand, *secrets.offer, *table.row}
        self.seen.update(alien.face_up_card for alien in table.aliens)
        self.travel = Travel(self._root, memory)
        self._old_traces = [len(alien.traces) for alien in table.aliens]
        self._trace_keys = [memory.number_for(tuple(alien.traces)) for alien in table.aliens]
        self._sectors: dict[Part, tuple[list[Part], int]] = {}
        self._goals: dict[Part, Sums] = {}
        self._cards: dict[int, Sums] = {}

    def game(self, state: FastState | GameState) -> Perspective:
        return Perspective(state if isinstance(state, FastState) else FastState(state), self.seat)

    def value(self, state: FastState | GameState, *, passing: bool = False) -> float:
        """The estimate. With `passing`, that for passing now."""
        game = self.game(state)
        player = game.player
        if game.table.over:
            return player.score
        passed = passing or player.passed
        purse, parts, goals, hand = self._read(game, passed)
        points, now, later = float(player.score), 0.0, 0.0
        for listed, sums in ((parts, self.memory.sums), (goals, self._goals)):
            for part in listed:
                found = self._sum(game, part, sums)
                points += found[0]
                now += found[1]
                later += found[2]
        if passed and self.round == ROUNDS:
            return points
        for card in hand:
            found = self._card(card)
            now += found[1]
            later += found[2]
        held = self.memory.purses.get(purse)
        if held is None:
            held = self.memory.purses[purse] = self._weigh(_round_terms(*purse))[1]
        return points + held + later + _freshness(game, passed) * (now - later)

    def breakdown(self, state: FastState | GameState, *, passing: bool = False) -> dict[str, float]:
        """The points that each term adds to `value`, the largest first."""
        sums: dict[str, float] = {}
        for name, stage, amount in self.terms(state, passing=passing):
            sums[name] = sums.get(name, 0.0) + amount * self._by_stage[stage].get(name, 0.0)
        return dict(sorted(sums.items(), key=lambda term: -abs(term[1])))

    def terms(
        self, state: FastState | GameState, *, passing: bool = False
    ) -> list[tuple[str, int, float]]:
        """What `value` adds up: each term's name, the stage whose weight it takes, its amount."""
        game = self.game(state)
        found = [(POINTS, 0, float(game.player.score))]
        if game.table.over:
            return found
        passed = passing or game.player.passed
        purse, parts, goals, hand = self._read(game, passed)
        sliding = [term for part in parts + goals for term in part[0](game, *part[1:])]
        found += [(name, 0, amount) for name, amount in sliding if name == POINTS]
        if passed and self.round == ROUNDS:
            return found
        sliding += [term for card in hand for term in self._card_terms(card)]
        found += [(name, self.round - 1, amount) for name, amount in _round_terms(*purse)]
        fresh = _freshness(game, passed)
        for name, amount in sliding:
            if amount and name != POINTS:
                found += [
                    (name, self.round - 1, fresh * amount),
                    (name, self.round, (1 - fresh) * amount),
                ]
        return found

    def card_worth(self, card: int) -> float:
        """What holding a card is worth, for choices among cards."""
        card = card if card in self.seen else UNSEEN
        _, now, later = self._card(card)
        return later + self._fresh * (now - later)

    def signal_worth(self, game: Perspective, number: int) -> float:
        """What one more signal in a sector would bring."""
        sector, seat = game.table.sectors[number], self.seat
        signals, wins = tuple(sector.signals), len(sector.wins)
        slots, worth = STARS[sector.star].slots, 0.0
        if len(signals) < len(slots):
            worth = slots[len(signals)] + price(DATA, self.round)
        for sign, marked in ((1, (*signals, seat)), (-1, signals)):
            if seat in marked:
                part = (sectors.sector_terms, number, marked, wins)
                points, now, later = self._sum(game, part, self.memory.sums)
                worth += sign * (points + later + self._fresh * (now - later))
        return worth

    def weight(self, name: str) -> float:
        """A term's weight where the plan starts."""
        now, later = self._weights.get(name, (0.0, 0.0))
        return now if name.startswith("income_") else later + self._fresh * (now - later)

    def _read(
        self, game: Perspective, passed: bool
    ) -> tuple[Part, list[Part], list[Part], list[int]]:
        """The arguments of the round's own terms; the other parts; those for goals; and the hand.

        A goal may count anything, so its key is good for one plan only.
        """
        table, player, seat = game.table, game.player, self.seat
        credits, energy, publicity = player.credits, player.energy, player.publicity
        pool, placed = player.data, player.computer_data
        techs, tucked = tuple(player.techs), tuple(player.tucked)
        spaces, craft = tuple(player.probes), self.travel.craft_key(game)
        missions, end_game_cards = tuple(player.missions), player.end_game_cards
        seen = self.seen
        hand = [card if card in seen else UNSEEN for card in game.state.secrets(seat).hand]
        if passed and len(hand) > HAND_LIMIT and not player.passed:
            hand = sorted(hand, key=self.card_worth)[-HAND_LIMIT:]

        sector_parts, wins = self._read_sectors(game)
        parts, joined = sector_parts.copy(), len(sector_parts)

        left, right = table.aliens
        boards = (
            (left.species, self._trace_keys[0], *left.traces[self._old_traces[0] :]),
            (right.species, self._trace_keys[1], *right.traces[self._old_traces[1] :]),
        )
        counts = self.memory.traces.get((boards, craft))
        if counts is None:
            own = sum(each.seat == seat for each in table.craft)
            traces = [trace for trace in (*left.traces, *right.traces) if trace.HasField("seat")]
            colours = [trace.colour for trace in traces if trace.seat == seat]
            counts = self.memory.traces[boards, craft] = (own, *map(colours.count, TRACE_COLOURS))
        done = len(player.completed_missions)
        # The lasting things that tiles, missions and end-game cards count.
        tally: Part = (counts[1:], wins, counts[0], done, techs, tucked, len(end_game_cards))

        parts += [
            (economy.publicity_terms, publicity),
            (economy.tech_terms, techs, craft if pb.TECH_PROBE_MOONS in techs else None),
            (economy.computer_terms, pool, placed, tuple(player.tech_slots)),
            (cards.hand_terms, tuple(hand), 0 if passed else credits, len(spaces)),
            (gold.gold_terms, tally, tuple(table.gold_tiles), len(missions)),
            (aliens.alien_terms, 0, boards[0]),
            (aliens.alien_terms, 1, boards[1]),
        ]
        if player.score < LAST_GOLD_MILESTONE:
            parts.append((gold.milestone_terms, player.score))
        layout = id(game.state.spaces())  # The engine keeps one of each for good.
        goals: list[Part] = []
        if spaces:
            means = (0, 0) if passed else (min(credits, 1), energy)
            goals.append((self.travel.probe_terms, spaces, *means, layout, techs, craft, missions))
        standing = (tally, boards, craft, spaces, joined, layout)
        for index, mission in enumerate(missions):
            oumuamua = (player.exofossils, seat in table.oumuamua_signals)
            goals.append((cards.mission_terms, index, mission, standing, publicity, oumuamua))
        for card in end_game_cards:
            goals.append((cards.end_game_terms, card, standing))
        for species in (left.species, right.species):
            if species:
                goals += _species_parts(game, species, standing, missions)
        can_research = publicity >= RESEARCH_PRICE
        return (
            (tucked, credits, energy, can_research, placed == COMPUTER_SPACES, passed),
            parts,
            goals,
            hand,
        )

    def _read_sectors(self, game: Perspective) -> tuple[list[Part], int]:
        """A part for each sector that the seat has joined, and the number of its wins."""
        key, seat = tuple(game.table.sectors), self.seat
        found = self._sectors.get(key)
        if found is None:
            parts: list[Part] = [
                (sectors.sector_terms, number, tuple(sector.signals), len(sector.wins))
                for number, sector in enumerate(key)
                if seat in sector.signals
            ]
            found = self._sectors[key] = parts, sum([list(it.wins).count(seat) for it in key])
        return found

    def _card_terms(self, card: int) -> Terms:
        return cards.printed_terms(self._root, card) + cards.readiness_terms(self._root, card)

    def _sum(self, game: Perspective, part: Part, sums: dict[Part, Sums]) -> Sums:
        found = sums.get(part)
        if found is None:
            found = sums[part] = self._weigh(part[0](game, *part[1:]))
        return found

    def _card(self, card: int) -> Sums:
        found = self._cards.get(card)
        if found is None:
            _, now, later = self._sum(self._root, (cards.printed_terms, card), self.memory.sums)
            _, more_now, more_later = self._weigh(cards.readiness_terms(self._root, card))
            found = self._cards[card] = 0.0, now + more_now, later + more_later
        return found

    def _weigh(self, terms: Terms) -> Sums:
        points = now = later = 0.0
        for name, amount in terms:
            if not amount:
                continue
            weights = self._weights.get(name)
            if weights is not None:
                now += weights[0] * amount
                later += weights[1] * amount
            elif name == POINTS:
                points += amount
        return points, now, later


def _freshness(game: Perspective, passed: bool) -> float:
    """Near 1 with a whole round's means in hand, and 0 with none."""
    return 0.0 if passed else tanh((game.player.credits + game.player.energy) / 10)


def _round_terms(tucked: tuple[int, ...], *purse: Any) -> Terms:
    return economy.income_terms(tucked) + economy.purse_terms(*purse)


def _species_parts(game: Perspective, species: int, standing: Part, missions: Part) -> list[Part]:
    player = game.player
    match species:
        case pb.SPECIES_MASCAMITES if player.capsules:
            samples = tuple(game.state.secrets(game.seat).capsules)
            return [(probes.capsule_terms, tuple(player.capsules), samples, standing, missions)]
        case pb.SPECIES_OUMUAMUA:
            signals = tuple(game.table.oumuamua_signals)
            return [(aliens.oumuamua_terms, player.exofossils, signals)]
        case pb.SPECIES_CENTAURIANS:
            return [(aliens.centaurian_terms, player.data, tuple(player.messages))]
        case pb.SPECIES_EXERTIANS:
            played = tuple(game.state.secrets(game.seat).exertians_played)
            counts = tuple([each.exertians_played for each in game.table.players])
            return [(aliens.exertian_terms, played, counts, standing[:3])]
    return []
