"""The Mascamites: samples at Jupiter and Saturn, fetched in capsules."""

from bisect import insort
from collections.abc import MutableSequence, Sequence
from functools import lru_cache
from itertools import permutations
from random import Random
from types import MappingProxyType

from seti.v1 import components_pb2 as pb
from seti.v1 import state_pb2, steps_pb2
from seti.v1.actions_pb2 import Action
from seti.v1.catalog_pb2 import EFFECT_KIND_GAIN
from seti.v1.state_pb2 import GameState, Sighting, Table
from seti_engine.card import CARDS, ET, Card, Condition, Delivery, When
from seti_engine.game import Game
from seti_engine.pieces import (
    BLACK,
    BLUE,
    BLUE_TRACE,
    CARD,
    COMPUTER,
    CREDIT,
    EARTH,
    ENERGY,
    JUPITER,
    MARS,
    PINK_TRACE,
    PROBE,
    RED,
    SATURN,
    TELESCOPE,
    YELLOW,
    YELLOW_TRACE,
    Body,
    Sample,
    TraceColour,
    trace_name,
)
from seti_engine.rules import missions
from seti_engine.rules.aliens import AlienCard, Space, SpeciesRules
from seti_engine.rules.conditions import you_have
from seti_engine.rules.counts import own_traces_for, points_for_each, traces_for
from seti_engine.rules.craft import Land
from seti_engine.rules.hand import AnyCard
from seti_engine.rules.probes import piece_spaces
from seti_engine.rules.resources import (
    Credits,
    Data,
    Energy,
    Move,
    Points,
    Publicity,
    RandomCards,
    reward,
)
from seti_engine.rules.techs import Research
from seti_engine.script import ActionRule, Decision, Do, Effect, Script, procedure
from seti_engine.wire import action

SAMPLES_PER_PLANET = 3
_PLANETS = (JUPITER, SATURN)
_REWARDS: dict[Sample, list[Effect]] = {
    pb.SAMPLE_CREDITS: [Credits(2)],
    pb.SAMPLE_ENERGY: [Energy(2)],
    pb.SAMPLE_PUBLICITY: [Publicity(3)],
    pb.SAMPLE_DATA: [Data(2)],
    pb.SAMPLE_CARDS: [RandomCards(2)],
    pb.SAMPLE_POINTS_AND_CARD: [Points(3), AnyCard()],
    pb.SAMPLE_POINTS: [Points(7)],
}
SAMPLES = {
    sample: Script(steps_pb2.SCRIPT_KIND_SAMPLE, sample, effects, "species")
    for sample, effects in _REWARDS.items()
}


def _lying_at(state: GameState, planet: Body) -> MutableSequence[Sample]:
    hidden = state.hidden
    return hidden.samples_at_jupiter if planet == JUPITER else hidden.samples_at_saturn


def _count_samples(game: Game) -> None:
    game.table.mascamites.samples_at_jupiter = len(_lying_at(game.state, JUPITER))
    game.table.mascamites.samples_at_saturn = len(_lying_at(game.state, SATURN))


def _counts(table: Table) -> dict[Body, int]:
    return {
        JUPITER: table.mascamites.samples_at_jupiter,
        SATURN: table.mascamites.samples_at_saturn,
    }


def _capsules_collected(table: Table) -> int:
    return len(_PLANETS) * SAMPLES_PER_PLANET - sum(_counts(table).values())


def _remember(game: Game, sightings: MutableSequence[Sighting], sample: Sample) -> None:
    for older in [each for each in sightings if each.sample == sample]:
        sightings.remove(older)
    before = _capsules_collected(game.table)
    sightings.append(Sighting(sample=sample, planet=game.step.planet, capsules_before=before))


def _look(game: Game) -> None:
    samples = _lying_at(game.state, game.step.planet)[:]
    for sample in samples:
        _remember(game, game.secrets.sightings, sample)
    game.confide("samples_seen", "samples", samples, planet=game.step.planet)


class _ChooseSample(Decision):
    def choices(self, game: Game) -> list[bytes]:
        samples = _lying_at(game.state, game.step.planet)
        return [action("choose_sample", sample=sample) for sample in samples]


class _TakeSample(_ChooseSample):
    prompt = state_pb2.PROMPT_KIND_COLLECT_SAMPLE

    def choose(self, game: Game, action: Action) -> None:
        planet, sample = game.step.planet, action.choose_sample.sample
        _lying_at(game.state, planet).remove(sample)
        _count_samples(game)
        capsule = _capsules_collected(game.table)
        game.player.capsules.add(id=capsule, space=game.layout.space_of(planet), origin=planet)
        game.secrets.capsules.append(sample)
        game.confide("sample_collected", "sample", sample, planet=planet, capsule=capsule)


class _ShowSample(_ChooseSample):
    prompt = state_pb2.PROMPT_KIND_STUDY_SAMPLE

    def choose(self, game: Game, action: Action) -> None:
        sample = action.choose_sample.sample
        _remember(game, game.table.mascamites.sightings, sample)
        game.tell("sample_studied", planet=game.step.planet, sample=sample)
        reward(game, SAMPLES[sample])


_COLLECTING = procedure(steps_pb2.PROCEDURE_COLLECT_SAMPLE, Do(_look), _TakeSample())
_STUDYING = procedure(steps_pb2.PROCEDURE_STUDY_SAMPLES, Do(_look), _ShowSample())


class CollectSample(Effect):
    text = "put one of the samples lying there in a capsule"

    def run(self, game: Game) -> None:
        planet = game.step.craft.planet
        if _counts(game.table).get(planet):
            game.push(_COLLECTING, game.step.card).planet = planet


class StudySamples(Decision):
    prompt = state_pb2.PROMPT_KIND_SAMPLE_PLANET

    def __init__(self, *, at_probe: bool = False) -> None:
        self.at_probe = self.volatile = at_probe
        where = "a planet where you have a probe" if at_probe else "Jupiter or Saturn"
        self.text = f"look at the samples at {where}, and gain the reward of one"

    def choices(self, game: Game) -> list[bytes]:
        reached = [game.layout.bodies[space] for space in piece_spaces(game.player)]
        return [
            action("choose_planet", planet=planet)
            for planet, count in _counts(game.table).items()
            if count and (planet in reached or not self.at_probe)
        ]

    def choose(self, game: Game, action: Action) -> None:
        game.push(_STUDYING, game.step.card).planet = action.choose_planet.planet


class SampleReward(Effect):
    kind = EFFECT_KIND_GAIN

    def __init__(self, *, twice: bool = False) -> None:
        self.times = 2 if twice else 1
        self.text = f"{'twice ' * twice}its sample's reward"

    def operations(self) -> Sequence[Effect]:
        return [self] * self.times

    def run(self, game: Game) -> None:
        reward(game, SAMPLES[game.table.mascamites.board[-1]])


def _deliveries(game: Game) -> Sequence[bytes]:
    if not game.player.capsules:
        return ()
    return [
        action("deliver", card=mission.card, capsule=capsule.id)
        for mission in game.player.missions
        if isinstance(goal := CARDS[mission.card].mission, Delivery)
        for capsule in game.player.capsules
        if game.layout.bodies[capsule.space] == goal.destination
    ]


def _deliver(game: Game, action: Action) -> None:
    index = [capsule.id for capsule in game.player.capsules].index(action.deliver.capsule)
    del game.player.capsules[index]
    sample = game.secrets.capsules.pop(index)
    # No delivery's reward holds a trace, so the sample can go on the board before it (MAS-9).
    game.table.mascamites.board.append(sample)
    game.tell("sample_delivered", capsule=action.deliver.capsule, sample=sample)
    missions.complete(game, action.deliver.card)


_WITH_CARD = (
    Space((Points(5), AlienCard(pb.SPECIES_MASCAMITES))),
    Space((Points(3), AlienCard(pb.SPECIES_MASCAMITES))),
)
_PLAIN = (*_WITH_CARD, Space((Points(5),)), Space((Points(4),)))
_WITH_SAMPLES = (*_WITH_CARD, *(Space(sample_space=n) for n in range(1, len(SAMPLES) + 1)))


class Mascamites(SpeciesRules):
    species = pb.SPECIES_MASCAMITES
    text = (
        "Samples lie at Jupiter and Saturn. Cards collect one into a capsule, which moves like a "
        "probe. Delivering it completes a mission, and opens a blue space with the sample's reward."
    )
    card_numbers = range(ET + 1, ET + 11)
    board = MappingProxyType({PINK_TRACE: _PLAIN, YELLOW_TRACE: _PLAIN, BLUE_TRACE: _WITH_SAMPLES})
    free_action = ActionRule(
        "deliver", _deliveries, _deliver, "a capsule at the destination of an open delivery mission"
    )

    def discover(self, game: Game, side: int) -> None:
        super().discover(game, side)
        samples = self.chance(game, "samples").shuffled(SAMPLES)
        for planet in _PLANETS:
            for _ in range(SAMPLES_PER_PLANET):
                insort(_lying_at(game.state, planet), samples.pop())
        game.table.mascamites.board.extend(samples)
        _count_samples(game)

    def space_reward(self, table: Table, colour: TraceColour, number: int) -> Script | None:
        place = self.board[colour][number - 1].sample_space
        if not place:
            return super().space_reward(table, colour, number)
        samples = table.mascamites.board
        return SAMPLES[samples[place - 1]] if place <= len(samples) else None

    def imagine(self, state: GameState, side: int, seat: int | None, rng: Random) -> None:
        table = state.table
        known, sightings = table.mascamites.board[:], table.mascamites.sightings[:]
        if seat is not None:
            known += state.secrets[seat].capsules[:]
            sightings += state.secrets[seat].sightings[:]
        others = [
            (s, each) for s, p in enumerate(table.players) if s != seat for each in p.capsules
        ]
        # A sample at a planet counts as being in a capsule that is still to be collected.
        places = [(capsule.origin, capsule.id) for _, capsule in others]
        places += [(planet, len(SAMPLES)) for planet, n in _counts(table).items() for _ in range(n)]
        samples = rng.choice(
            _arrangements(
                tuple(sample for sample in SAMPLES if sample not in known),
                tuple(places),
                tuple((each.sample, each.planet, each.capsules_before) for each in sightings),
            )
        )
        for (owner, _), sample in zip(others, samples, strict=False):
            state.secrets[owner].capsules.append(sample)
        for (planet, _), sample in list(zip(places, samples, strict=True))[len(others) :]:
            insort(_lying_at(state, planet), sample)


@lru_cache(maxsize=64)
def _arrangements(
    samples: tuple[Sample, ...],
    places: tuple[tuple[Body, int], ...],
    sightings: tuple[tuple[Sample, Body, int], ...],
) -> list[tuple[Sample, ...]]:
    """Every way to fill the places, as pairs of planet and capsule, that fits the sightings."""
    return [
        order
        for order in permutations(samples)
        if all(
            origin == planet and capsule > before
            for sample, planet, before in sightings
            if sample in order
            for origin, capsule in [places[order.index(sample)]]
        )
    ]


def _has_traces(needed: int, colour: TraceColour) -> Condition:
    return you_have(
        needed,
        f"{trace_name(colour)} Mascamite traces",
        lambda game: own_traces_for(game, pb.SPECIES_MASCAMITES).count(colour),
    )


# fmt: off
DECLARED = (
    Card(ET + 1, "First Contact",
         cost=Credits(1), corner=Publicity(2), sector=BLUE, income=CARD,
         play=(Move(1), Land(), CollectSample()),
         mission=Delivery(EARTH, (SampleReward(), Data(2)))),
    Card(ET + 2, "Rover Exploration",
         cost=Credits(2), corner=Publicity(2), sector=BLACK, income=ENERGY,
         play=(Land(moons=True), CollectSample()),
         mission=Delivery(EARTH, (SampleReward(), Points(3), Data(3)))),
    Card(ET + 3, "Mass Sample Collection",
         cost=Credits(1), corner=Data(1), corner_points=1, sector=YELLOW, income=ENERGY,
         play=(Land(or_orbit=True), CollectSample()),
         mission=Delivery(EARTH, (SampleReward(), Points(3), Credits(1)))),
    Card(ET + 4, "Martian Quarantine Lab",
         cost=Credits(1), corner=Data(1), corner_points=1, sector=RED, income=CREDIT,
         play=(Land(), CollectSample()),
         mission=Delivery(MARS, (SampleReward(), Points(2), AnyCard()))),
    Card(ET + 5, "Ecosystem Study",
         cost=Credits(1), corner=Move(1), corner_points=1, sector=BLUE, income=CARD,
         play=(StudySamples(at_probe=True),),
         score=points_for_each(1, traces_for(pb.SPECIES_MASCAMITES))),
    Card(ET + 6, "The Queen",
         cost=Credits(2), corner=Move(1), corner_points=1, sector=RED, income=CREDIT,
         play=(Land(moons=True), CollectSample()),
         mission=Delivery(EARTH, (SampleReward(), Points(6), Publicity(2)))),
    Card(ET + 7, "Breeding Sample",
         cost=Credits(1), corner=Publicity(2), sector=RED, income=ENERGY,
         play=(Land(), CollectSample()),
         mission=Delivery(EARTH, (SampleReward(twice=True),))),
    Card(ET + 8, "Hive Sample",
         cost=Credits(3), corner=Move(1), corner_points=1, sector=BLUE, income=ENERGY,
         play=(Publicity(1), Research(PROBE)),
         mission=When(_has_traces(2, YELLOW_TRACE), (StudySamples(),))),
    Card(ET + 9, "Orbital Monitoring",
         cost=Credits(3), corner=Move(1), corner_points=1, sector=YELLOW, income=CREDIT,
         play=(Publicity(1), Research(TELESCOPE)),
         mission=When(_has_traces(2, PINK_TRACE), (StudySamples(),))),
    Card(ET + 10, "Computer Simulations",
         cost=Credits(3), corner=Data(1), corner_points=1, sector=YELLOW, income=CARD,
         play=(Publicity(1), Research(COMPUTER)),
         mission=When(_has_traces(2, BLUE_TRACE), (StudySamples(),))),
)
# fmt: on
