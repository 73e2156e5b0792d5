"""Counts, conditions, scorings and triggers as phrases."""

from seti.v1 import components_pb2 as parts
from seti.v1 import goals_pb2 as pb
from seti_text.names import (
    amount_text,
    body_name,
    colour_name,
    resource_name,
    species_adjective,
    tech_kind_name,
    trace_name,
)
from seti_text.prose import listed

_WITHOUT_MOONS = {parts.BODY_MERCURY, parts.BODY_VENUS, parts.BODY_OUMUAMUA}
_OTHER_PLANETS = set(range(parts.BODY_MERCURY, parts.BODY_OUMUAMUA + 1))
_EACH: dict[int, str] = {
    pb.COUNT_KIND_BODIES_IN_EARTHS_SECTOR: "other planet and comet in Earth's sector",
    pb.COUNT_KIND_SECTORS_WITH_SIGNALS: "sector in which you have a signal",
    pb.COUNT_KIND_SECTORS_WITH_NEW_SIGNALS: "different sector that they mark",
    pb.COUNT_KIND_NEW_SIGNALS_ON_TILE: "signal that this scan marks on the 'Oumuamua tile",
    pb.COUNT_KIND_SIGNALS_AT_ANOMALIES: "signal you then have in the sectors with anomalies",
    pb.COUNT_KIND_TECHS_LIKE_NEW_TECH: "tech you then have of that kind",
    pb.COUNT_KIND_TRACES_LIKE_NEW_TRACE: "trace you then have of that colour",
}
# Each holds for a count of one.
_WHETHER: dict[int, str] = {
    pb.COUNT_KIND_SIGNALS_ON_TILE: "you have a signal on the 'Oumuamua tile",
    pb.COUNT_KIND_TRACES_PAID_FOR: "you have a trace on a space that costs exofossils",
    pb.COUNT_KIND_EMPTY_HAND: "your hand is empty",
    pb.COUNT_KIND_NEW_SIGNALS_ON_TILE: "this scan marks the 'Oumuamua tile",
    pb.COUNT_KIND_NEW_SIGNAL_ALONE: "it is your only signal there",
    pb.COUNT_KIND_SECTOR_FILLED: "that completes a sector",
    pb.COUNT_KIND_OTHERS_WITH_NEW_TECH: "another player already has it",
    pb.COUNT_KIND_CRAFT_REMOVED: "you did",
    pb.COUNT_KIND_LAUNCHED_AT_ANOMALY: "you did and Earth's sector has an anomaly",
}
_THINGS: dict[int, str] = {
    pb.COUNT_KIND_CRAFT_AT_ONE_PLANET: "orbiters and landers at one planet (moons included)",
    pb.COUNT_KIND_WINS_AT_ONE_STAR: "wins at one star",
    pb.COUNT_KIND_TRACES_FOR_OTHER_SPECIES: "traces for the other species",
    pb.COUNT_KIND_LARGEST: "traces of one colour",
    pb.COUNT_KIND_SIGNALS_ON_TILE: "signals on the 'Oumuamua tile",
    pb.COUNT_KIND_TRACES_PAID_FOR: "traces on spaces that cost exofossils",
    pb.COUNT_KIND_COMPLETED_MISSIONS: "completed missions",
}


def count_text(count: pb.Count) -> str:
    """The words that follow "for each"."""
    match count.kind:
        case pb.COUNT_KIND_CRAFT:
            craft = ("orbiter and lander", "orbiter", "lander")[count.craft]
            return f"{craft} you have{_at(count)}{_moons(count)}"
        case pb.COUNT_KIND_WINS:
            return f"win you have in a {colour_name(count.sector_colour)} sector"
        case pb.COUNT_KIND_TRACES if count.species:
            return f"of your {_traces(count)}"
        case pb.COUNT_KIND_TRACES:
            return f"{trace_name(count.trace_colour)} trace you have"
        case pb.COUNT_KIND_TECHS:
            return f"{tech_kind_name(count.tech_kind)} tech you have"
        case pb.COUNT_KIND_TUCKED:
            return f"card you have tucked for {resource_name(count.resource)} income"
        case pb.COUNT_KIND_RESOURCE:
            return f"{resource_name(count.resource)} you have"
        case pb.COUNT_KIND_NEW_SIGNALS:
            return f"signal that this scan marks in a {colour_name(count.sector_colour)} sector"
    return _EACH[count.kind]


def condition_text(condition: pb.Condition) -> str:
    """The words that follow "if"."""
    count, needed = condition.count, condition.at_least
    bodies = [body_name(body) for body in count.bodies]
    either = " or ".join(bodies)
    probes = "a probe" if needed == 1 else f"at least {needed} probes"
    match count.kind:
        case pb.COUNT_KIND_PLANETS_WITH_CRAFT:
            moons = "" if set(count.bodies) <= _WITHOUT_MOONS else " (moons included)"
            where = (
                " and at ".join(bodies)
                if needed == len(bodies)
                else f"{needed} of {listed(bodies)}"
            )
            return f"you have an orbiter or a lander at {where}{moons}"
        case pb.COUNT_KIND_CRAFT if bodies and needed == 1:
            craft = ("an orbiter or a lander at", "an orbiter of", "a lander on")[count.craft]
            return f"you have {craft} {either}{_moons(count)}"
        case pb.COUNT_KIND_CRAFT_KINDS_AT_ONE_PLANET if needed == 2:
            return "you have an orbiter and a lander at one planet (moons included)"
        case pb.COUNT_KIND_SECTORS_WITH_SIGNALS:
            return f"you have signals in at least {needed} sectors"
        case pb.COUNT_KIND_SPECIES_WITH_TRACE:
            species = "a species" if needed == 1 else "each of the two species"
            return f"you have a {trace_name(count.trace_colour)} trace for {species}"
        case pb.COUNT_KIND_TRACE_COLOURS:
            colours = "all three colours" if needed == 3 else f"at least {needed} colours"
            whose = "" if count.species else " for one species"
            return f"you have {_traces(count)} of {colours}{whose}"
        case pb.COUNT_KIND_PROBES:
            return f"you have {probes} on {either}"
        case pb.COUNT_KIND_PROBES_NEXT_TO_EARTH:
            return f"you have {probes} on {either} adjacent to Earth"
        case pb.COUNT_KIND_DISTANCE_FROM_EARTH:
            return f"you have a probe at least {needed} spaces from Earth"
        case pb.COUNT_KIND_LANDED_ON:
            return f"that landing is on {' or '.join(bodies + ['any moon'] * count.moons)}"
    if needed == 1 and count.kind in _WHETHER:
        return _WHETHER[count.kind]
    return f"you have at least {needed} {_things(count, needed)}"


def _things(count: pb.Count, needed: int) -> str:
    match count.kind:
        case pb.COUNT_KIND_CRAFT:
            craft = ("orbiters and landers in all", "orbiters", "landers")[count.craft]
            return f"{craft}{_at(count)}{_moons(count)}"
        case pb.COUNT_KIND_WINS:
            return f"win{'s' * (needed > 1)} in {colour_name(count.sector_colour)} sectors"
        case pb.COUNT_KIND_TRACES:
            return _traces(count)
        case pb.COUNT_KIND_TECHS:
            return f"{tech_kind_name(count.tech_kind)} techs"
        case pb.COUNT_KIND_TUCKED if count.resource:
            return f"cards tucked for {resource_name(count.resource)} income"
        case pb.COUNT_KIND_TUCKED:
            return "tucked cards"
        case pb.COUNT_KIND_RESOURCE:
            return resource_name(count.resource, needed)
    return _THINGS[count.kind]


def _traces(count: pb.Count) -> str:
    colour = [trace_name(count.trace_colour)] if count.trace_colour else []
    species = [species_adjective(count.species)] if count.species else []
    return " ".join([*colour, *species, "traces"])


def _at(count: pb.Count) -> str:
    return f" at {listed(map(body_name, count.bodies))}" if count.bodies else ""


def _moons(count: pb.Count) -> str:
    moonless = count.bodies and set(count.bodies) <= _WITHOUT_MOONS
    if moonless or count.craft == parts.CRAFT_KIND_ORBITER:
        return ""
    return " (moons included)" if count.moons else " (moons not counted)"


def scoring_text(scoring: pb.Scoring) -> str:
    points = amount_text(parts.RESOURCE_POINT, scoring.points)
    if scoring.HasField("condition"):
        return f"{points} if {condition_text(scoring.condition)}"
    if scoring.for_each.kind == pb.COUNT_KIND_BEST_UNMARKED_GOLD_TILE:
        return "the best gold tile that you have not marked, at its lowest value"
    return f"{points} for each {count_text(scoring.for_each)}"


def trigger_text(trigger: pb.Trigger) -> str:
    """The words that follow "when"."""
    match trigger.kind:
        case pb.TRIGGER_KIND_VISIT if set(trigger.bodies) == _OTHER_PLANETS:
            return "you visit a planet other than Earth"
        case pb.TRIGGER_KIND_VISIT:
            # Only a push is a visit out of turn, and none ends at a planet.
            when = " on your own turn" if parts.BODY_ASTEROIDS in trigger.bodies else ""
            return f"you visit {listed(map(body_name, trigger.bodies), 'or')}{when}"
        case pb.TRIGGER_KIND_LAUNCH:
            return "you launch"
        case pb.TRIGGER_KIND_CRAFT:
            return ("you orbit or land", "you orbit", "you land")[trigger.craft]
        case pb.TRIGGER_KIND_SCAN:
            return "you scan"
        case pb.TRIGGER_KIND_SIGNAL:
            return f"you mark a signal in a {colour_name(trigger.sector_colour)} sector"
        case pb.TRIGGER_KIND_RESEARCH:
            kind = f"a {tech_kind_name(trigger.tech_kind)}" if trigger.tech_kind else "any"
            return f"you research {kind} tech"
        case pb.TRIGGER_KIND_TRACE:
            colour = f"a {trace_name(trigger.trace_colour)}" if trigger.trace_colour else "any"
            return f"you mark {colour} trace"
        case pb.TRIGGER_KIND_PAYMENT:
            return f"you play a {trigger.credits}-credit card"
    return f"you discard a card from your hand for a {resource_name(trigger.resource)} corner"
