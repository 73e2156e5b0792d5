"""The words in which cards declare what they count, ask for and wait for."""

from .. import enums as e
from ..goals import Condition, Count, Scoring, Trigger
from ..pieces import ASTEROIDS, LANDER, ORBITER, OTHER_PLANETS, OUMUAMUA, POINT, TRACE_COLOURS


def craft_at(planet: e.Body) -> Count:
    return Count(e.COUNT_KIND_CRAFT, bodies=(planet,), moons=True)


def wins(colour: e.SectorColour) -> Count:
    return Count(e.COUNT_KIND_WINS, sector_colour=colour)


def traces(colour: e.TraceColour) -> Count:
    return Count(e.COUNT_KIND_TRACES, trace_colour=colour)


def traces_for(species: e.Species, colour: e.TraceColour = e.TRACE_COLOUR_UNSPECIFIED) -> Count:
    return Count(e.COUNT_KIND_TRACES, species=species, trace_colour=colour)


def techs(kind: e.TechKind) -> Count:
    return Count(e.COUNT_KIND_TECHS, tech_kind=kind)


def tucked(income: e.Resource = e.RESOURCE_UNSPECIFIED) -> Count:
    return Count(e.COUNT_KIND_TUCKED, resource=income)


def held(resource: e.Resource) -> Count:
    return Count(e.COUNT_KIND_RESOURCE, resource=resource)


def signals_just_marked(colour: e.SectorColour) -> Count:
    return Count(e.COUNT_KIND_NEW_SIGNALS, sector_colour=colour)


PUBLICITY_HELD = held(e.RESOURCE_PUBLICITY)
BODIES_IN_EARTHS_SECTOR = Count(e.COUNT_KIND_BODIES_IN_EARTHS_SECTOR)
SECTORS_WITH_SIGNALS = Count(e.COUNT_KIND_SECTORS_WITH_SIGNALS)
SECTORS_JUST_MARKED = Count(e.COUNT_KIND_SECTORS_WITH_NEW_SIGNALS)
JUST_MARKED_ON_TILE = Count(e.COUNT_KIND_NEW_SIGNALS_ON_TILE)
SIGNALS_AT_ANOMALIES = Count(e.COUNT_KIND_SIGNALS_AT_ANOMALIES)
TECHS_LIKE_THE_NEW_ONE = Count(e.COUNT_KIND_TECHS_LIKE_NEW_TECH)
TRACES_LIKE_THE_NEW_ONE = Count(e.COUNT_KIND_TRACES_LIKE_NEW_TRACE)
CRAFT_AT_ONE_PLANET = Count(e.COUNT_KIND_CRAFT_AT_ONE_PLANET)
COMPLETED_MISSIONS = Count(e.COUNT_KIND_COMPLETED_MISSIONS)
TRACES_OF_ONE_COLOUR = Count(e.COUNT_KIND_LARGEST, parts=tuple(map(traces, TRACE_COLOURS)))
NON_EXERTIAN_TRACES = Count(e.COUNT_KIND_TRACES_FOR_OTHER_SPECIES, species=e.SPECIES_EXERTIANS)


def you_have(at_least: int, count: Count) -> Condition:
    return Condition(count, at_least)


def has_craft_at(*planets: e.Body) -> Condition:
    return you_have(len(planets), Count(e.COUNT_KIND_PLANETS_WITH_CRAFT, bodies=planets))


def has_craft(at_least: int) -> Condition:
    return you_have(at_least, Count(e.COUNT_KIND_CRAFT, moons=True))


def has_orbiters(at_least: int) -> Condition:
    return you_have(at_least, Count(e.COUNT_KIND_CRAFT, craft=ORBITER))


def has_landers(at_least: int, *, moons: bool) -> Condition:
    return you_have(at_least, Count(e.COUNT_KIND_CRAFT, craft=LANDER, moons=moons))


def has_wins(at_least: int, colour: e.SectorColour) -> Condition:
    return you_have(at_least, wins(colour))


def has_wins_at_one_star(at_least: int) -> Condition:
    return you_have(at_least, Count(e.COUNT_KIND_WINS_AT_ONE_STAR))


def has_signals_in_sectors(at_least: int) -> Condition:
    return you_have(at_least, SECTORS_WITH_SIGNALS)


def has_traces(at_least: int, colour: e.TraceColour) -> Condition:
    return you_have(at_least, traces(colour))


def has_trace_for_both_species(colour: e.TraceColour) -> Condition:
    return you_have(2, Count(e.COUNT_KIND_SPECIES_WITH_TRACE, trace_colour=colour))


def has_every_colour_for(species: e.Species) -> Condition:
    return you_have(len(TRACE_COLOURS), Count(e.COUNT_KIND_TRACE_COLOURS, species=species))


def has_techs(at_least: int, kind: e.TechKind) -> Condition:
    return you_have(at_least, techs(kind))


def has_publicity(at_least: int) -> Condition:
    return you_have(at_least, PUBLICITY_HELD)


def has_points(at_least: int) -> Condition:
    return you_have(at_least, held(POINT))


def has_probe_on(body: e.Body) -> Condition:
    return Condition(Count(e.COUNT_KIND_PROBES, bodies=(body,)))


def has_probe_away_from_earth(spaces: int) -> Condition:
    return you_have(spaces, Count(e.COUNT_KIND_DISTANCE_FROM_EARTH))


def landed_on(*planets: e.Body, moons: bool = False) -> Condition:
    return Condition(Count(e.COUNT_KIND_LANDED_ON, bodies=planets, moons=moons))


PROBE_ON_ASTEROIDS_NEXT_TO_EARTH = Condition(
    Count(e.COUNT_KIND_PROBES_NEXT_TO_EARTH, bodies=(ASTEROIDS,))
)
ORBITER_AND_LANDER_TOGETHER = you_have(2, Count(e.COUNT_KIND_CRAFT_KINDS_AT_ONE_PLANET))
EVERY_COLOUR_FOR_ONE_SPECIES = has_every_colour_for(e.SPECIES_UNSPECIFIED)
EMPTY_HAND = Condition(Count(e.COUNT_KIND_EMPTY_HAND))
YOU_DID = Condition(Count(e.COUNT_KIND_CRAFT_REMOVED))
SECTOR_FILLED = Condition(Count(e.COUNT_KIND_SECTOR_FILLED))
ONLY_SIGNAL_THERE = Condition(Count(e.COUNT_KIND_NEW_SIGNAL_ALONE))
OTHERS_HAVE_THAT_TECH = Condition(Count(e.COUNT_KIND_OTHERS_WITH_NEW_TECH))
LAUNCHED_AT_ANOMALY = Condition(Count(e.COUNT_KIND_LAUNCHED_AT_ANOMALY))
MARKED_THE_TILE = Condition(JUST_MARKED_ON_TILE)
SIGNAL_ON_TILE = Condition(Count(e.COUNT_KIND_SIGNALS_ON_TILE))
PAID_FOR_A_SPACE = Condition(Count(e.COUNT_KIND_TRACES_PAID_FOR, species=e.SPECIES_OUMUAMUA))
LANDER_ON_OUMUAMUA = Condition(Count(e.COUNT_KIND_CRAFT, bodies=(OUMUAMUA,), craft=LANDER))


def points_for_each(points: int, count: Count) -> Scoring:
    return Scoring(points, count)


def points_if(points: int, condition: Condition) -> Scoring:
    return Scoring(points, condition)


BEST_UNMARKED_GOLD_TILE = points_for_each(1, Count(e.COUNT_KIND_BEST_UNMARKED_GOLD_TILE))


def you_visit(body: e.Body) -> Trigger:
    return Trigger(e.OCCURRENCE_KIND_VISIT, body)


def you_research(kind: e.TechKind) -> Trigger:
    return Trigger(e.OCCURRENCE_KIND_RESEARCH, kind)


def you_mark_trace(colour: e.TraceColour) -> Trigger:
    return Trigger(e.OCCURRENCE_KIND_TRACE, colour)


def you_mark_signal(colour: e.SectorColour) -> Trigger:
    return Trigger(e.OCCURRENCE_KIND_SIGNAL, colour)


def you_pay(credits: int) -> Trigger:
    return Trigger(e.OCCURRENCE_KIND_PAYMENT, credits)


def you_use_corner(resource: e.Resource) -> Trigger:
    return Trigger(e.OCCURRENCE_KIND_CORNER, resource)


YOU_LAUNCH = Trigger(e.OCCURRENCE_KIND_LAUNCH)
YOU_SCAN = Trigger(e.OCCURRENCE_KIND_SCAN)
YOU_ORBIT = Trigger(e.OCCURRENCE_KIND_CRAFT, ORBITER)
YOU_LAND = Trigger(e.OCCURRENCE_KIND_CRAFT, LANDER)
YOU_ORBIT_OR_LAND = Trigger(e.OCCURRENCE_KIND_CRAFT)
YOU_RESEARCH = Trigger(e.OCCURRENCE_KIND_RESEARCH)
YOU_MARK_TRACE = Trigger(e.OCCURRENCE_KIND_TRACE)
YOU_VISIT_A_PLANET = Trigger(e.OCCURRENCE_KIND_VISIT, *OTHER_PLANETS)
