"""Games that reach the whole of the rules: eager, noisy play, often from a rich start."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product
from random import Random

import seti_engine as engine
from loadtest.soak.invariants import kind_of, players_of
from seti.v1 import components_pb2 as pb
from seti_bots import Bot, load_bot
from seti_engine import Action, GameState, LegalActions
from seti_engine.game.solar_system import distance

Chooser = Callable[[GameState, LegalActions, Random], Action]

SPECIES_PAIRS = list(combinations(range(1, 6), 2))
SETTINGS = list(product(SPECIES_PAIRS, (2, 3, 4), ("house", "publisher")))
SOLO_SETTINGS = list(product(SPECIES_PAIRS, range(1, 6), ("house", "publisher")))

_WEIGHTS = {
    "deliver": 500, "complete_mission": 200, "land": 150, "analyze": 150, "place_data": 100,
    "research": 80, "orbit": 60, "cover_space": 30, "play_card": 12, "launch": 25, "scan": 25,
    "end_turn": 10, "skip": 1, "pass_round": 0.2, "buy_card": 0.1, "use_corner": 0.1,
    "exchange": 0.04,
}  # fmt: skip
_WORTH_A_VISIT = frozenset(range(pb.BODY_MERCURY, pb.BODY_OUMUAMUA + 1))


@dataclass(frozen=True)
class Playout:
    """Game number n. Any 60 in a row cover each pair of species, table size and preset."""

    number: int
    revision: int = engine.RULES_REVISION

    @property
    def rich(self) -> bool:
        return self.number // len(SETTINGS) % 3 != 2

    def set_up(self, rng: Random | None = None) -> tuple[int, int, str, list[int]]:
        """The arguments of `new_game`, but for the revision."""
        species, players, preset = SETTINGS[self.number % len(SETTINGS)]
        rng = rng or Random(f"start {self.number}")
        return players, self.number, preset, rng.sample(species, 2)

    def start(self) -> GameState:
        rng = Random(f"start {self.number}")
        players, seed, preset, species = self.set_up(rng)
        state = engine.new_game(players, seed, engine.with_revision(preset, self.revision), species)
        if self.rich:
            _enrich(state, rng)
        return state


class SoloPlayout(Playout):
    """Any 100 in a row cover each pair of species, difficulty and preset."""

    @property
    def rich(self) -> bool:
        return self.number // len(SOLO_SETTINGS) % 3 != 2

    def set_up(self, rng: Random | None = None) -> tuple[int, int, str, list[int]]:
        species, stars, preset = SOLO_SETTINGS[self.number % len(SOLO_SETTINGS)]
        rng = rng or Random(f"start {self.number}")
        return 1, self.number, f"{preset},solo={stars}", rng.sample(species, 2)


def _enrich(state: GameState, rng: Random) -> None:
    """More of everything, and discoveries that are due at once or nearly."""
    table = state.table
    for player in players_of(table):
        player.credits += rng.randrange(25)
        player.energy += rng.randrange(25)
        player.publicity = rng.randrange(11)
        player.data = rng.randrange(7)
    for alien, colour in product(table.aliens, (1, 2, 3)):
        if rng.random() < 0.85:
            seat = rng.randrange(len(table.players))
            alien.traces.add(seat=seat, colour=colour, place=pb.TRACE_PLACE_DISCOVERY)


def eager_action(state: GameState, actions: LegalActions, rng: Random) -> Action:
    """Mostly what makes progress, and now and then anything at all."""
    if rng.random() < 0.02:
        return rng.choice(actions)
    has_moves = None in map(_weight, actions.encoded)
    spaces = tuple(engine.view(state, None).spaces) if has_moves else ()
    weights = [_weight(each) or _move_weight(each, spaces) for each in actions.encoded]
    return actions[rng.choices(range(len(weights)), weights)[0]]


@cache
def _weight(encoded: bytes) -> float | None:
    action = engine.Action.FromString(encoded)
    kind = kind_of(action)
    if kind == "move":
        return None
    if action.play_card.card > 200 or action.mark_trace.place == pb.TRACE_PLACE_DISCOVERY:
        return 60
    return _WEIGHTS.get(kind, 10)


@cache
def _move_weight(encoded: bytes, spaces: tuple[int, ...]) -> float:
    move = engine.Action.FromString(encoded).move
    goals: Container[int] = (pb.BODY_EARTH,) if move.capsule else _WORTH_A_VISIT
    # Half the time the way leads to the giants, where the samples and the moons are.
    if not move.capsule and spaces.index(pb.BODY_EARTH) % 2:
        goals = (pb.BODY_JUPITER, pb.BODY_SATURN, pb.BODY_OUMUAMUA)
    targets = [space for space, body in enumerate(spaces) if body in goals]
    before, after = (min(distance(s, t) for t in targets) for s in (move.from_space, move.to_space))
    return 15 if after < before else 0.05


def noisy_greedy(seed: int) -> Chooser:
    """The `greedy` bot, with one decision in twenty made at random."""
    bots: dict[int, Bot] = {}

    def choose(state: GameState, actions: LegalActions, rng: Random) -> Action:
        seat = engine.to_act(state)
        if seat not in bots:
            bots[seat] = load_bot("greedy")()
            bots[seat].on_start(seat, Random(f"{seed} {seat}").getrandbits(32))
        if rng.random() < 0.05:
            return rng.choice(actions)
        return bots[seat].choose(engine.view(state, seat), actions)

    return choose


def decisions(
    state: GameState, number: int, choose: Chooser = eager_action
) -> Iterator[tuple[LegalActions, Action]]:
    """Yields the legal actions and the choice at each decision. The caller applies it."""
    rng = Random(f"play {number}")
    for _ in range(20_000):
        if engine.is_over(state):
            return
        actions = engine.legal_actions(state)
        assert actions, "no legal action"
        yield actions, choose(state, actions, rng)
    raise AssertionError("the game does not end")


def eager_game(state: engine.GameState) -> list[engine.Action]:
    """Plays it out, and returns the actions. Unlike a built-in bot's, they never change."""
    taken = []
    for _, action in decisions(state, 0):
        engine.apply(state, action)
        taken.append(action)
    return taken
