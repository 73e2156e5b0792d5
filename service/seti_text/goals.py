"""Counts, conditions, scorings and triggers in words."""

from seti.v1 import components_pb2 as parts
from seti.v1 import goals_pb2 as pb
from seti_text.language import N_, NN_, _, ngettext, pgettext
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
    pb.COUNT_KIND_WINS: N_("win you have in a {colour} sector"),
    pb.COUNT_KIND_TRACES: N_("{traces} trace you have"),
    pb.COUNT_KIND_TECHS: N_("{kind} tech you have"),
    pb.COUNT_KIND_TUCKED: N_("card you have tucked for {resource} income"),
    pb.COUNT_KIND_RESOURCE: N_("{resource} you have"),
    pb.COUNT_KIND_NEW_SIGNALS: N_("signal that this scan marks in a {colour} sector"),
    pb.COUNT_KIND_BODIES_IN_EARTHS_SECTOR: N_("other planet and comet in Earth's sector"),
    pb.COUNT_KIND_SECTORS_WITH_SIGNALS: N_("sector in which you have a signal"),
    pb.COUNT_KIND_SECTORS_WITH_NEW_SIGNALS: N_("different sector that they mark"),
    pb.COUNT_KIND_NEW_SIGNALS_ON_TILE: N_("signal that this scan marks on the 'Oumuamua tile"),
    pb.COUNT_KIND_SIGNALS_AT_ANOMALIES: N_("signal you then have in the sectors with anomalies"),
    pb.COUNT_KIND_TECHS_LIKE_NEW_TECH: N_("tech you then have of that kind"),
    pb.COUNT_KIND_TRACES_LIKE_NEW_TRACE: N_("trace you then have of that colour"),
}
# The tables about craft are by CraftKind, whose zero means both kinds.
_EACH_CRAFT = (N_("orbiter and lander you have"), N_("orbiter you have"), N_("lander you have"))
_ONE_CRAFT = (
    N_("you have an orbiter or a lander at {bodies}"),
    N_("you have an orbiter of {bodies}"),
    N_("you have a lander on {bodies}"),
)
_SEVERAL_CRAFT = (
    NN_("you have an orbiter or a lander", "you have at least {count} orbiters and landers in all"),
    NN_("you have an orbiter", "you have at least {count} orbiters"),
    NN_("you have a lander", "you have at least {count} landers"),
)
_PLACING_CRAFT = (N_("you orbit or land"), N_("you orbit"), N_("you land"))

# Each holds for a count of one.
_WHETHER: dict[int, str] = {
    pb.COUNT_KIND_EMPTY_HAND: N_("your hand is empty"),
    pb.COUNT_KIND_NEW_SIGNALS_ON_TILE: N_("this scan marks the 'Oumuamua tile"),
    pb.COUNT_KIND_NEW_SIGNAL_ALONE: N_("it is your only signal there"),
    pb.COUNT_KIND_SECTOR_FILLED: N_("that completes a sector"),
    pb.COUNT_KIND_OTHERS_WITH_NEW_TECH: N_("another player already has it"),
    pb.COUNT_KIND_CRAFT_REMOVED: N_("you did"),
    pb.COUNT_KIND_LAUNCHED_AT_ANOMALY: N_("you did and Earth's sector has an anomaly"),
}
_AT_LEAST: dict[int, tuple[str, str]] = {
    pb.COUNT_KIND_PROBES: NN_(
        "you have a probe on {bodies}", "you have at least {count} probes on {bodies}"
    ),
    pb.COUNT_KIND_PROBES_NEXT_TO_EARTH: NN_(
        "you have a probe on {bodies} adjacent to Earth",
        "you have at least {count} probes on {bodies} adjacent to Earth",
    ),
    pb.COUNT_KIND_DISTANCE_FROM_EARTH: NN_(
        "you have a probe at least {count} space from Earth",
        "you have a probe at least {count} spaces from Earth",
    ),
    pb.COUNT_KIND_CRAFT_AT_ONE_PLANET: NN_(
        "you have an orbiter or a lander at a planet (moons included)",
        "you have at least {count} orbiters and landers at one planet (moons included)",
    ),
    pb.COUNT_KIND_SECTORS_WITH_SIGNALS: NN_(
        "you have a signal in a sector", "you have signals in at least {count} sectors"
    ),
    pb.COUNT_KIND_SIGNALS_ON_TILE: NN_(
        "you have a signal on the 'Oumuamua tile",
        "you have at least {count} signals on the 'Oumuamua tile",
    ),
    pb.COUNT_KIND_WINS: NN_(
        "you have at least {count} win in {colour} sectors",
        "you have at least {count} wins in {colour} sectors",
    ),
    pb.COUNT_KIND_WINS_AT_ONE_STAR: NN_(
        "you have a win at a star", "you have at least {count} wins at one star"
    ),
    pb.COUNT_KIND_TRACES: NN_(
        "you have at least {count} {traces} trace", "you have at least {count} {traces} traces"
    ),
    pb.COUNT_KIND_TRACES_FOR_OTHER_SPECIES: NN_(
        "you have a trace for the other species",
        "you have at least {count} traces for the other species",
    ),
    pb.COUNT_KIND_TRACES_PAID_FOR: NN_(
        "you have a trace on a space that costs exofossils",
        "you have at least {count} traces on spaces that cost exofossils",
    ),
    pb.COUNT_KIND_LARGEST: NN_(
        "you have a trace of any colour", "you have at least {count} traces of one colour"
    ),
    pb.COUNT_KIND_TECHS: NN_("you have a {kind} tech", "you have at least {count} {kind} techs"),
    pb.COUNT_KIND_TUCKED: NN_(
        "you have a card tucked for {resource} income",
        "you have at least {count} cards tucked for {resource} income",
    ),
    pb.COUNT_KIND_COMPLETED_MISSIONS: NN_(
        "you have a completed mission", "you have at least {count} completed missions"
    ),
}
_TRIGGERS: dict[int, str] = {
    pb.TRIGGER_KIND_LAUNCH: N_("you launch"),
    pb.TRIGGER_KIND_SCAN: N_("you scan"),
    pb.TRIGGER_KIND_RESEARCH: N_("you research any tech"),
    pb.TRIGGER_KIND_TRACE: N_("you mark any trace"),
}


def count_text(count: pb.Count) -> str:
    """The thing that follows "for each"."""
    if count.kind == pb.COUNT_KIND_CRAFT:
        return _with_places(_(_EACH_CRAFT[count.craft]), count)
    return _(_EACH[count.kind], **_details(count))


def condition_text(condition: pb.Condition) -> str:
    """The clause that follows "if"."""
    count, needed = condition.count, condition.at_least
    details = _details(count)
    match count.kind:
        case pb.COUNT_KIND_PLANETS_WITH_CRAFT:
            return _craft_at_planets(count, needed)
        case pb.COUNT_KIND_CRAFT if count.bodies and needed == 1:
            return _with_moons(_(_ONE_CRAFT[count.craft], **details), count)
        case pb.COUNT_KIND_CRAFT:
            return _with_places(ngettext(*_SEVERAL_CRAFT[count.craft], needed), count)
        case pb.COUNT_KIND_CRAFT_KINDS_AT_ONE_PLANET if needed == 2:
            return _("you have an orbiter and a lander at one planet (moons included)")
        case pb.COUNT_KIND_SPECIES_WITH_TRACE if needed == 1:
            return _("you have a {traces} trace for a species", **details)
        case pb.COUNT_KIND_SPECIES_WITH_TRACE:
            return _("you have a {traces} trace for each of the two species", **details)
        case pb.COUNT_KIND_TRACE_COLOURS:
            return _trace_colours(count, needed)
        case pb.COUNT_KIND_LANDED_ON:
            places = [*map(body_name, count.bodies), *([_("any moon")] if count.moons else [])]
            return _("that landing is on {places}", places=listed(places, "or"))
        case pb.COUNT_KIND_RESOURCE:
            return _("you have at least {amount}", amount=amount_text(count.resource, needed))
        case pb.COUNT_KIND_TUCKED if not count.resource:
            return ngettext(
                "you have a tucked card", "you have at least {count} tucked cards", needed
            )
        case kind if needed == 1 and kind in _WHETHER:
            return _(_WHETHER[kind])
    return ngettext(*_AT_LEAST[count.kind], needed, **details)


def _details(count: pb.Count) -> dict[str, str]:
    """The names that a count's message may mention."""
    return {
        "bodies": listed(map(body_name, count.bodies), "or"),
        "colour": colour_name(count.sector_colour),
        "kind": tech_kind_name(count.tech_kind),
        "resource": resource_name(count.resource),
        "traces": _kind_of_trace(count),
    }


def _kind_of_trace(count: pb.Count) -> str:
    colour, species = trace_name(count.trace_colour), species_adjective(count.species)
    if count.trace_colour and count.species:
        return pgettext("kind of trace", "{colour} {species}", colour=colour, species=species)
    if count.species:
        return pgettext("kind of trace", "{species}", species=species)
    if count.trace_colour:
        return pgettext("kind of trace", "{colour}", colour=colour)
    return pgettext("kind of trace", "life")


def _trace_colours(count: pb.Count, needed: int) -> str:
    colours = ngettext("at least {count} colour", "at least {count} colours", needed)
    return _(
        N_("you have {species} traces of {colours}")
        if count.species
        else N_("you have traces of {colours} for one species"),
        species=species_adjective(count.species),
        colours=_("all three colours") if needed == 3 else colours,
    )


def _craft_at_planets(count: pb.Count, needed: int) -> str:
    planets = [body_name(body) for body in count.bodies]
    if needed == len(planets) == 1:
        text = _(_ONE_CRAFT[0], bodies=planets[0])
    elif needed == len(planets) == 2:
        first, second = planets
        text = _(
            "you have an orbiter or a lander at {first} and at {second}", first=first, second=second
        )
    else:
        text = _(
            "you have an orbiter or a lander at {number} of {planets}",
            number=needed,
            planets=listed(planets),
        )
    return text if set(count.bodies) <= _WITHOUT_MOONS else _moons_included(text)


def _with_places(text: str, count: pb.Count) -> str:
    if planets := listed(map(body_name, count.bodies)):
        text = _("{craft} at {planets}", craft=text, planets=planets)
    return _with_moons(text, count)


def _with_moons(text: str, count: pb.Count) -> str:
    moonless = count.bodies and set(count.bodies) <= _WITHOUT_MOONS
    if moonless or count.craft == parts.CRAFT_KIND_ORBITER:
        return text
    return _moons_included(text) if count.moons else _("{craft} (moons not counted)", craft=text)


def _moons_included(text: str) -> str:
    return _("{craft} (moons included)", craft=text)


def scoring_text(scoring: pb.Scoring) -> str:
    points = amount_text(parts.RESOURCE_POINT, scoring.points)
    if scoring.HasField("condition"):
        condition = condition_text(scoring.condition)
        return _("{points} if {condition}", points=points, condition=condition)
    if scoring.for_each.kind == pb.COUNT_KIND_BEST_UNMARKED_GOLD_TILE:
        return _("the best gold tile that you have not marked, at its lowest value")
    return _("{points} for each {thing}", points=points, thing=count_text(scoring.for_each))


def trigger_text(trigger: pb.Trigger) -> str:
    """The clause that follows "when"."""
    bodies = listed(map(body_name, trigger.bodies), "or")
    match trigger.kind:
        case pb.TRIGGER_KIND_VISIT if set(trigger.bodies) == _OTHER_PLANETS:
            return _("you visit a planet other than Earth")
        # Only a push is a visit out of turn, and none ends at a planet.
        case pb.TRIGGER_KIND_VISIT if parts.BODY_ASTEROIDS in trigger.bodies:
            return _("you visit {bodies} on your own turn", bodies=bodies)
        case pb.TRIGGER_KIND_VISIT:
            return _("you visit {bodies}", bodies=bodies)
        case pb.TRIGGER_KIND_CRAFT:
            return _(_PLACING_CRAFT[trigger.craft])
        case pb.TRIGGER_KIND_SIGNAL:
            colour = colour_name(trigger.sector_colour)
            return _("you mark a signal in a {colour} sector", colour=colour)
        case pb.TRIGGER_KIND_RESEARCH if trigger.tech_kind:
            return _("you research a {kind} tech", kind=tech_kind_name(trigger.tech_kind))
        case pb.TRIGGER_KIND_TRACE if trigger.trace_colour:
            return _("you mark a {colour} trace", colour=trace_name(trigger.trace_colour))
        case pb.TRIGGER_KIND_PAYMENT:
            return _("you play a {credits}-credit card", credits=trigger.credits)
        case kind if kind in _TRIGGERS:
            return _(_TRIGGERS[kind])
    resource = resource_name(trigger.resource)
    return _("you discard a card from your hand for a {resource} corner", resource=resource)
