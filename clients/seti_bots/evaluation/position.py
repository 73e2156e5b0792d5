"""Adding the terms up."""

from math import tanh
from typing import NamedTuple

from seti.v1 import components_pb2 as pb
from seti.v1.goals_pb2 import TRIGGER_KIND_WIN
from seti_bots.evaluation import aliens, cards, economy, gold, opponents, probes, sectors
from seti_bots.evaluation.cards import UNSEEN
from seti_bots.evaluation.memory import Memory, Part
from seti_bots.evaluation.network import Network
from seti_bots.evaluation.objectives import Objectives
from seti_bots.evaluation.perspective import Perspective
from seti_bots.evaluation.pieces import (
    COMPUTER_SPACES,
    DATA,
    GOLD_MILESTONES,
    HAND_LIMIT,
    RESEARCH_PRICE,
    ROUNDS,
    STARS,
    TRACE_COLOURS,
)
from seti_bots.evaluation.prices import price
from seti_bots.evaluation.terms import POINTS, Sums, Terms, Weight
from seti_bots.evaluation.travel import Travel
from seti_bots.evaluation.weights import TUNED, Weights
from seti_engine import FastState, GameState


class Reading(NamedTuple):
    """All that a position's value is worked out from."""

    round: int
    freshness: float
    amounts: dict[str, float]
    """By the terms' names."""


class Evaluation:
    """Estimates one seat's final score, in the states that can follow from `root` in its round.

    In a solo game, it estimates the seat's lead over the rival.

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
        self._weights: dict[str, Weight] = weights.in_round(self.round)
        self._network: Network = weights.network
        self._fresh = _freshness(self._root, self._root.player.passed)
        secrets = self._root.state.secrets(seat)
        self.seen = {*secrets.hand, *secrets.offer, *table.row}
        self.seen.update(alien.face_up_card for alien in table.aliens)
        self.objectives = Objectives(self._root)
        self.travel = Travel(self._root, memory, self.objectives)
        self._old_traces = [len(alien.traces) for alien in table.aliens]
        self._trace_keys = [memory.number_for(tuple(alien.traces)) for alien in table.aliens]
        self._sectors: dict[Part, tuple[list[Part], int]] = {}
        self._goals: dict[Part, Sums] = {}
        self._cards: dict[int, Sums] = {}
        self._card_worths: dict[int, float] = {}
        self._part_worths: dict[Part, float] = {}
        self._table = Sums(opponents.table_terms(self._root), self._weights)
        ending = Sums(opponents.ending_terms(self._root), self._weights)
        self._after_last_pass = ending.later + self._network.points(ending.packed, self.round)
        self._root_packed = 0
        for sums in self._weigh(self._root, self._root.player.passed):
            self._root_packed += sums.packed
        self._root_correction = self._network.points(self._root_packed, self.round)

    def game(self, state: FastState | GameState) -> Perspective:
        return Perspective(state if isinstance(state, FastState) else FastState(state), self.seat)

    def value(self, state: FastState | GameState, *, passing: bool = False) -> float:
        """The estimate. With `passing`, that for passing now."""
        game = self.game(state)
        points = float(game.player.score - self.objectives.rival_points(game))
        if game.table.over:
            return points
        passed = passing or game.player.passed
        now = later = 0.0
        packed = 0
        for sums in self._weigh(game, passed):
            points += sums.points
            now += sums.now
            later += sums.later
            packed += sums.packed
        if passed and self.round == ROUNDS:
            return points + self._after_last_pass
        to_come = later + _freshness(game, passed) * (now - later)
        to_come += self._network.points(packed, self.round)
        # In the last round a seat can always pass, and keep what it has.
        return points + (max(to_come, self._after_last_pass) if self.round == ROUNDS else to_come)

    def read(self, state: FastState | GameState, *, passing: bool = False) -> Reading:
        game = self.game(state)
        passed = passing or game.player.passed
        terms: Terms = [(POINTS, game.player.score - self.objectives.rival_points(game))]
        if not game.table.over:
            parts, goals, hand = self._read(game, passed)
            terms += opponents.table_terms(self._root)
            parts += goals + [self._card_part(card) for card in hand]
            terms += [term for part in parts for term in part[0](game, *part[1:])]
            if passed and self.round == ROUNDS:
                terms = [term for term in terms if term[0] == POINTS]
                terms += opponents.ending_terms(self._root)
        amounts = {POINTS: 0.0}
        for name, amount in terms:
            if amount:
                amounts[name] = amounts.get(name, 0.0) + amount
        return Reading(self.round, _freshness(game, passed), amounts)

    def breakdown(self, state: FastState | GameState, *, passing: bool = False) -> dict[str, float]:
        """What each term, and the network's correction, adds to `value`, the largest first."""
        reading, points = self.read(state, passing=passing), {}
        for name, amount in reading.amounts.items():
            sums = Sums([(name, amount)], self._weights)
            points[name] = sums.points + sums.later + reading.freshness * (sums.now - sums.later)
        points["correction"] = self.value(state, passing=passing) - sum(points.values())
        return dict(sorted(points.items(), key=lambda term: -abs(term[1])))

    def card_worth(self, card: int) -> float:
        """What holding a card is worth, for choices among cards."""
        card = card if card in self.seen else UNSEEN
        worth = self._card_worths.get(card)
        if worth is None:
            worth = self._card_worths[card] = self._worth(self._card(card))
        return worth

    def signal_worth(self, game: Perspective, number: int) -> float:
        """What one more signal in a sector would bring."""
        sector, seat = game.table.sectors[number], self.seat
        signals, wins = tuple(sector.signals), len(sector.wins)
        slots, worth = STARS[sector.star].slots, 0.0
        if len(signals) < len(slots):
            worth = slots[len(signals)] + price(DATA, self.round)
        for sign, marked in ((1, (*signals, seat)), (-1, signals)):
            if seat in marked:
                part = (sectors.sector_terms, number, marked, wins, self._for_winning(number))
                worth += sign * self._part_worth(game, part)
        return worth

    def worth(self, name: str) -> float:
        """What one more of a term is worth where the plan starts."""
        return self._part_worth(self._root, (_one_of, name))

    def _part_worth(self, game: Perspective, part: Part) -> float:
        worth = self._part_worths.get(part)
        if worth is None:
            worth = self._part_worths[part] = self._worth(self._sum(game, part, self.memory.sums))
        return worth

    def _worth(self, sums: Sums) -> float:
        """What some more terms would add to the root's value."""
        correction = self._network.points(self._root_packed + sums.packed, self.round)
        linear = sums.points + sums.later + self._fresh * (sums.now - sums.later)
        return linear + correction - self._root_correction

    def _weigh(self, game: Perspective, passed: bool) -> list[Sums]:
        parts, goals, hand = self._read(game, passed)
        found = [self._sum(game, part, self.memory.sums) for part in parts]
        for part in goals:
            found.append(self._sum(game, part, self._goals))
        for card in hand:
            found.append(self._card(card))
        found.append(self._table)
        return found

    def _read(self, game: Perspective, passed: bool) -> tuple[list[Part], list[Part], list[int]]:
        """The parts of a position, those for its goals, and the hand.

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
        parts = sector_parts.copy()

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

        can_research, can_analyze = publicity >= RESEARCH_PRICE, placed == COMPUTER_SPACES
        parts += [
            (economy.credit_and_energy_terms, credits, energy, can_research, can_analyze, passed),
            (economy.income_terms, tucked),
            (economy.publicity_terms, publicity),
            (economy.tech_terms, techs, craft if pb.TECH_PROBE_MOONS in techs else None),
            (economy.computer_terms, pool, placed, tuple(player.tech_slots)),
            (cards.hand_terms, tuple(hand), 0 if passed else credits, len(spaces)),
            (gold.gold_terms, tally, tuple(table.gold_tiles), len(missions)),
            (aliens.alien_terms, 0, boards[0]),
            (aliens.alien_terms, 1, boards[1]),
        ]
        if player.score < GOLD_MILESTONES[-1]:
            parts.append((gold.milestone_terms, player.score))
        layout = id(game.state.spaces())  # The engine keeps one of each for good.
        goals: list[Part] = []
        if spaces:
            means = (0, 0) if passed else (min(credits, 1), energy)
            goals.append((self.travel.probe_terms, spaces, *means, layout, techs, craft, missions))
        for mission in missions:
            missing = cards.missing_for(game, mission.card)
            parts.append((cards.mission_terms, mission.card, tuple(mission.covered), missing))
        for card in end_game_cards:
            parts.append((cards.end_game_terms, card, game.state.card_points(seat, card)))
        for species in (left.species, right.species):
            if species:
                goals += _species_parts(game, species, (tally, boards, craft), layout)
        if self.objectives.open:
            face_up = tuple(table.solo.objectives)
            goals.append((self.objectives.terms, face_up, player.score, publicity, pool))
        return parts, goals, hand

    def _read_sectors(self, game: Perspective) -> tuple[list[Part], int]:
        """A part for each sector that the seat has joined, and the number of its wins."""
        key, seat = tuple(game.table.sectors), self.seat
        found = self._sectors.get(key)
        if found is None:
            parts: list[Part] = [
                (sectors.sector_terms, at, tuple(it.signals), len(it.wins), self._for_winning(at))
                for at, it in enumerate(key)
                if seat in it.signals
            ]
            found = self._sectors[key] = parts, sum([list(it.wins).count(seat) for it in key])
        return found

    def _for_winning(self, sector: int) -> float:
        """What winning a sector would do for the objectives."""
        if not self.objectives.open:
            return 0.0
        star = STARS[self._root.table.sectors[sector].star]
        return self.objectives.worth(TRIGGER_KIND_WIN, star.colour)

    def _card_part(self, card: int) -> Part:
        return (cards.card_terms, card, cards.points_ready(self._root, card))

    def _sum(self, game: Perspective, part: Part, sums: dict[Part, Sums]) -> Sums:
        found = sums.get(part)
        if found is None:
            found = sums[part] = Sums(part[0](game, *part[1:]), self._weights)
        return found

    def _card(self, card: int) -> Sums:
        found = self._cards.get(card)
        if found is None:
            found = self._cards[card] = self._sum(
                self._root, self._card_part(card), self.memory.sums
            )
        return found


def _freshness(game: Perspective, passed: bool) -> float:
    """Near 1 with a whole round's means in hand, and 0 with none."""
    return 0.0 if passed else tanh((game.player.credits + game.player.energy) / 10)


def _one_of(game: Perspective, name: str) -> Terms:
    return [(name, 1)]


def _species_parts(game: Perspective, species: int, standing: Part, layout: int) -> list[Part]:
    player = game.player
    match species:
        case pb.SPECIES_MASCAMITES if player.capsules:
            samples = tuple(game.state.secrets(game.seat).capsules)
            capsules, missions = tuple(player.capsules), tuple(player.missions)
            return [(probes.capsule_terms, capsules, samples, missions, standing, layout)]
        case pb.SPECIES_OUMUAMUA:
            signals = tuple(game.table.oumuamua_signals)
            return [(aliens.oumuamua_terms, player.exofossils, signals)]
        case pb.SPECIES_CENTAURIANS:
            return [(aliens.centaurian_terms, player.data, tuple(player.messages))]
        case pb.SPECIES_EXERTIANS:
            played = tuple(game.state.secrets(game.seat).exertians_played)
            counts = tuple([each.exertians_played for each in game.table.players])
            return [(aliens.exertian_terms, played, counts, standing)]
    return []
