"""Games that reach the whole of the rules: eager, noisy play, often from a rich start."""

import random
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti_bots import load_bot
from seti_engine.game.solar_system import distance

SPECIES_PAIRS = list(combinations(range(1, 6), 2))
SETTINGS = list(product(SPECIES_PAIRS, (2, 3, 4), ("house", "publisher")))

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
    def rich(self):
        return self.number // len(SETTINGS) % 3 != 2

    def set_up(self, rng=None):
        """The arguments of `new_game`, but for the revision."""
        species, players, preset = SETTINGS[self.number % len(SETTINGS)]
        rng = rng or random.Random(f"start {self.number}")
        return players, self.number, preset, rng.sample(species, 2)

    def start(self):
        rng = random.Random(f"start {self.number}")
        players, seed, preset, species = self.set_up(rng)
        state = engine.new_game(players, seed, engine.with_revision(preset, self.revision), species)
        if self.rich:
            _enrich(state, rng)
        return state


def _enrich(state, rng):
    """More of everything, and discoveries that are due at once or nearly."""
    table = state.table
    for player in table.players:
        player.credits += rng.randrange(25)
        player.energy += rng.randrange(25)
        player.publicity = rng.randrange(11)
        player.data = rng.randrange(7)
    for alien, colour in product(table.aliens, (1, 2, 3)):
        if rng.random() < 0.85:
            seat = rng.randrange(len(table.players))
            alien.traces.add(seat=seat, colour=colour, place=pb.TRACE_PLACE_DISCOVERY)


def eager_action(state, actions, rng):
    """Mostly what makes progress, and now and then anything at all."""
    if rng.random() < 0.02:
        return rng.choice(actions)
    weights = [_weight(encoded) for encoded in actions.encoded]
    if None in weights:
        spaces = engine.view(state, None).spaces[:]
        weights = [
            w or _move_weight(e, tuple(spaces))
            for w, e in zip(weights, actions.encoded, strict=True)
        ]
    return actions[rng.choices(range(len(weights)), weights)[0]]


@cache
def _weight(encoded):
    action = engine.Action.FromString(encoded)
    kind = action.WhichOneof("kind")
    if kind == "move":
        return None
    if action.play_card.card > 200 or action.mark_trace.place == pb.TRACE_PLACE_DISCOVERY:
        return 60
    return _WEIGHTS.get(kind, 10)


@cache
def _move_weight(encoded, spaces):
    move = engine.Action.FromString(encoded).move
    goals = (pb.BODY_EARTH,) if move.capsule else _WORTH_A_VISIT
    # Half the time the way leads to the giants, where the samples and the moons are.
    if not move.capsule and spaces.index(pb.BODY_EARTH) % 2:
        goals = (pb.BODY_JUPITER, pb.BODY_SATURN, pb.BODY_OUMUAMUA)
    targets = [space for space, body in enumerate(spaces) if body in goals]
    before, after = (min(distance(s, t) for t in targets) for s in (move.from_space, move.to_space))
    return 15 if after < before else 0.05


def noisy_greedy(seed):
    """The `greedy` bot, with one decision in twenty made at random."""
    bots = {}

    def choose(state, actions, rng):
        seat = engine.to_act(state)
        if seat not in bots:
            bots[seat] = load_bot("greedy")()
            bots[seat].on_start(seat, random.Random(f"{seed} {seat}").getrandbits(32))
        if rng.random() < 0.05:
            return rng.choice(actions)
        return bots[seat].choose(engine.view(state, seat), actions)

    return choose


def decisions(state, number, choose=eager_action):
    """Yields the legal actions and the choice at each decision. The caller applies it."""
    rng = random.Random(f"play {number}")
    for _ in range(20_000):
        if engine.is_over(state):
            return
        actions = engine.legal_actions(state)
        assert actions, "no legal action"
        yield actions, choose(state, actions, rng)
    raise AssertionError("the game does not end")
