"""The Mascamites: samples at Jupiter and Saturn, fetched in capsules."""

from bisect import insort
from collections.abc import MutableSequence, Sequence
from typing import Final

from .. import causes, events
from .. import enums as e
from ..actions import Option
from ..core import Context, Delivery, Effect, Script, Space, procedure
from ..decisions import ActionRule, Decision, Do
from ..pieces import BLUE_TRACE, ET, JUPITER, PINK_TRACE, SATURN, YELLOW_TRACE
from ..rules import missions
from ..rules.aliens import AlienCard, SpeciesRules
from ..rules.hand import AnyCard
from ..rules.probes import capsule_index, piece_spaces
from ..rules.resources import Credits, Data, Energy, Points, Publicity, RandomCards, reward
from ..state import Capsule, GameState, Sighting, Table, each

SAMPLES_PER_PLANET: Final = 3
SAMPLE_PLANETS: Final = [JUPITER, SATURN]
_REWARDS: Final[dict[e.Sample, list[Effect]]] = {
    e.SAMPLE_CREDITS: [Credits(2)],
    e.SAMPLE_ENERGY: [Energy(2)],
    e.SAMPLE_PUBLICITY: [Publicity(3)],
    e.SAMPLE_DATA: [Data(2)],
    e.SAMPLE_CARDS: [RandomCards(2)],
    e.SAMPLE_POINTS_AND_CARD: [Points(3), AnyCard()],
    e.SAMPLE_POINTS: [Points(7)],
}
SAMPLES: Final = {
    sample: Script(e.SCRIPT_KIND_SAMPLE, sample, effects, causes.sample(sample))
    for sample, effects in _REWARDS.items()
}


def lying_at(state: GameState, planet: e.Body) -> MutableSequence[e.Sample]:
    hidden = state.hidden
    return hidden.samples_at_jupiter if planet == JUPITER else hidden.samples_at_saturn


def count_at(table: Table, planet: e.Body) -> int:
    if planet == JUPITER:
        return table.mascamites.samples_at_jupiter
    return table.mascamites.samples_at_saturn if planet == SATURN else 0


def _recount(game: Context) -> None:
    game.table.mascamites.samples_at_jupiter = len(lying_at(game.state, JUPITER))
    game.table.mascamites.samples_at_saturn = len(lying_at(game.state, SATURN))


def take_from(game: Context, planet: e.Body, sample: e.Sample) -> None:
    lying_at(game.state, planet).remove(sample)
    _recount(game)


def _capsules_collected(table: Table) -> int:
    return sum([SAMPLES_PER_PLANET - count_at(table, planet) for planet in SAMPLE_PLANETS])


def _remember(game: Context, sightings: MutableSequence[Sighting], sample: e.Sample) -> None:
    for older in [sighting for sighting in sightings if sighting.sample == sample]:
        sightings.remove(older)
    before = _capsules_collected(game.table)
    sightings.append(Sighting(sample=sample, planet=game.step.planet, capsules_before=before))


def _look(game: Context) -> None:
    seat, planet = game.seat, game.step.planet
    samples = tuple(lying_at(game.state, planet))
    for sample in samples:
        _remember(game, game.secrets().sightings, sample)
    game.revealed = True
    if game.recording:
        game.events.append(events.samples_seen(seat, e.AUDIENCE_SEAT, planet, samples))
        game.events.append(events.samples_seen(seat, e.AUDIENCE_OTHERS, planet, ()))


class _ChooseSample(Decision):
    def choices(self, game: Context) -> list[Option]:
        return [game.actions.choose_sample[it] for it in lying_at(game.state, game.step.planet)]


class _TakeSample(_ChooseSample):
    prompt = e.PROMPT_KIND_COLLECT_SAMPLE

    def choose(self, game: Context, option: Option) -> None:
        seat, planet, sample = game.seat, game.step.planet, option.sample
        take_from(game, planet, sample)
        capsule, space = _capsules_collected(game.table), game.layout().space_of(planet)
        game.player.capsules.append(Capsule(id=capsule, space=space, origin=planet))
        game.secrets().capsules.append(sample)
        if game.recording:
            unseen = e.SAMPLE_UNSPECIFIED
            for audience, told in ((e.AUDIENCE_SEAT, sample), (e.AUDIENCE_OTHERS, unseen)):
                game.events.append(events.sample_collected(seat, audience, planet, capsule, told))


class _ShowSample(_ChooseSample):
    prompt = e.PROMPT_KIND_STUDY_SAMPLE

    def choose(self, game: Context, option: Option) -> None:
        _remember(game, game.table.mascamites.sightings, option.sample)
        if game.recording:
            game.events.append(events.sample_studied(game.seat, game.step.planet, option.sample))
        reward(game, SAMPLES[option.sample])


_COLLECTING: Final = procedure(e.PROCEDURE_COLLECT_SAMPLE, None, Do(_look), _TakeSample())
_STUDYING: Final = procedure(e.PROCEDURE_STUDY_SAMPLES, None, Do(_look), _ShowSample())


class CollectSample(Effect):
    def run(self, game: Context) -> None:
        planet = game.step.craft.planet
        if count_at(game.table, planet):
            game.push(_COLLECTING, game.step.card).planet = planet


class StudySamples(Decision):
    prompt = e.PROMPT_KIND_SAMPLE_PLANET

    def __init__(self, *, at_probe: bool = False) -> None:
        self.at_probe: Final = at_probe
        self.volatile = at_probe

    def choices(self, game: Context) -> list[Option]:
        reached = [game.layout().bodies[space] for space in piece_spaces(game.player)]
        return [
            game.actions.choose_planet[planet]
            for planet in SAMPLE_PLANETS
            if count_at(game.table, planet) and (planet in reached or not self.at_probe)
        ]

    def choose(self, game: Context, option: Option) -> None:
        game.push(_STUDYING, game.step.card).planet = option.planet


class SampleReward(Effect):
    def __init__(self, times: int = 1) -> None:
        self.times: Final = times

    def operations(self) -> Sequence[Effect]:
        return [self] * self.times

    def run(self, game: Context) -> None:
        reward(game, SAMPLES[game.table.mascamites.board[-1]])


def capsules_at(game: Context, destination: e.Body) -> list[int]:
    space = game.layout().space_of(destination)
    return [capsule.id for capsule in each(game.player.capsules) if capsule.space == space]


class Deliver(ActionRule):
    def add_options(self, game: Context, options: list[Option]) -> None:
        if not game.player.capsules:
            return
        for mission in each(game.player.missions):
            goal = game.cards[mission.card].mission
            if isinstance(goal, Delivery):
                for capsule in capsules_at(game, goal.destination):
                    options.append(game.actions.deliver[mission.card, capsule])

    def take(self, game: Context, option: Option) -> None:
        index = capsule_index(game.player, option.capsule)
        del game.player.capsules[index]
        sample = game.secrets().capsules.pop(index)
        # No delivery's reward holds a trace, so the sample can go on the board before it (MAS-9).
        game.table.mascamites.board.append(sample)
        if game.recording:
            game.events.append(events.sample_delivered(game.seat, option.capsule, sample))
        missions.complete(game, option.card)


class Mascamites(SpeciesRules):
    def __init__(self) -> None:
        card = AlienCard(e.SPECIES_MASCAMITES)
        with_card = [Space((Points(5), card)), Space((Points(3), card))]
        plain: tuple[Space, ...] = (*with_card, Space((Points(5),)), Space((Points(4),)))
        samples = [Space(sample_space=place) for place in range(1, len(SAMPLES) + 1)]
        board = {PINK_TRACE: plain, YELLOW_TRACE: plain, BLUE_TRACE: tuple(with_card + samples)}
        scripts = [_COLLECTING, _STUDYING, *SAMPLES.values()]
        super().__init__(e.SPECIES_MASCAMITES, range(ET + 1, ET + 11), board, scripts)

    def discover(self, game: Context, side: int) -> None:
        super().discover(game, side)
        samples = self.chance(game, "samples").shuffled(SAMPLES)
        for planet in SAMPLE_PLANETS:
            for _ in range(SAMPLES_PER_PLANET):
                insort(lying_at(game.state, planet), samples.pop())
        game.table.mascamites.board.extend(samples)
        _recount(game)
