"""What gains, payments and decisions stem from."""

from typing import Final

from seti.v1 import components_pb2 as pb

from . import enums as e
from .pieces import CARD_NUMBERS, OUMUAMUA, SIDES
from .state import as_cause

# The field of the Points message that points go to. Those of any other kind count as the cards'.
_SOURCES: Final[dict[e.CauseKind, str]] = {
    e.CAUSE_KIND_SET_UP: "start",
    e.CAUSE_KIND_MISSION: "missions",
    e.CAUSE_KIND_ORBIT: "orbits",
    e.CAUSE_KIND_LANDING: "landings",
    e.CAUSE_KIND_SIGNAL: "signals",
    e.CAUSE_KIND_SECTOR: "signals",
    e.CAUSE_KIND_TECH: "techs",
    e.CAUSE_KIND_RIVAL_TECH: "techs",
    e.CAUSE_KIND_COMPUTER: "computer",
    e.CAUSE_KIND_DISCOVERY_SPACE: "traces",
    e.CAUSE_KIND_OVERFLOW: "traces",
    e.CAUSE_KIND_BOARD_SPACE: "traces",
    e.CAUSE_KIND_SAMPLE: "species",
    e.CAUSE_KIND_ANOMALY: "species",
    e.CAUSE_KIND_MESSAGE_REWARD: "species",
}


class Cause:
    """A Cause message in the forms that the rules need. One instance serves every game."""

    def __init__(self, message: pb.Cause) -> None:
        self.message: Final = message
        self.in_state: Final = as_cause(message)
        self.source: Final = _SOURCES.get(message.kind, "cards")


def _plain(kind: e.CauseKind) -> Cause:
    return Cause(pb.Cause(kind=kind))


def _by_card(kind: e.CauseKind) -> list[Cause]:
    return [Cause(pb.Cause(kind=kind, card=card)) for card in range(CARD_NUMBERS)]


def _by_body(kind: e.CauseKind) -> list[Cause]:
    return [Cause(pb.Cause(kind=kind, body=body)) for body in pb.Body.values()]


def _by_star(kind: e.CauseKind) -> list[Cause]:
    return [Cause(pb.Cause(kind=kind, star=star)) for star in pb.Star.values()]


NONE: Final = _plain(e.CAUSE_KIND_UNSPECIFIED)
SET_UP: Final = _plain(e.CAUSE_KIND_SET_UP)
LAUNCH: Final = _plain(e.CAUSE_KIND_LAUNCH)
SCAN: Final = _plain(e.CAUSE_KIND_SCAN)
ANALYZE: Final = _plain(e.CAUSE_KIND_ANALYZE)
RESEARCH: Final = _plain(e.CAUSE_KIND_RESEARCH)
PASS: Final = _plain(e.CAUSE_KIND_PASS)
INCOME: Final = _plain(e.CAUSE_KIND_INCOME)
MOVE: Final = _plain(e.CAUSE_KIND_MOVE)
PURCHASE: Final = _plain(e.CAUSE_KIND_PURCHASE)
EXCHANGE: Final = _plain(e.CAUSE_KIND_EXCHANGE)
MILESTONE: Final = _plain(e.CAUSE_KIND_MILESTONE)
RIVAL_CARD: Final = _plain(e.CAUSE_KIND_RIVAL_CARD)
RIVAL_TECH: Final = _plain(e.CAUSE_KIND_RIVAL_TECH)
RIVAL_TRACK: Final = _plain(e.CAUSE_KIND_RIVAL_TRACK)
OBJECTIVES: Final = _plain(e.CAUSE_KIND_OBJECTIVES)
TILE_SIGNAL: Final = Cause(pb.Cause(kind=e.CAUSE_KIND_SIGNAL, body=OUMUAMUA))
TILE_COMPLETED: Final = Cause(pb.Cause(kind=e.CAUSE_KIND_SECTOR, body=OUMUAMUA))

CARD: Final = _by_card(e.CAUSE_KIND_CARD)
CORNER: Final = _by_card(e.CAUSE_KIND_CORNER)
CARD_INCOME: Final = _by_card(e.CAUSE_KIND_CARD_INCOME)
MISSION: Final = _by_card(e.CAUSE_KIND_MISSION)
ORBIT: Final = _by_body(e.CAUSE_KIND_ORBIT)
LANDING: Final = _by_body(e.CAUSE_KIND_LANDING)
VISIT: Final = _by_body(e.CAUSE_KIND_VISIT)
SIGNAL: Final = _by_star(e.CAUSE_KIND_SIGNAL)
SECTOR: Final = _by_star(e.CAUSE_KIND_SECTOR)
TECH: Final = [Cause(pb.Cause(kind=e.CAUSE_KIND_TECH, tech=each)) for each in pb.Tech.values()]
SPECIES: Final = [
    Cause(pb.Cause(kind=e.CAUSE_KIND_SPECIES, species=each)) for each in pb.Species.values()
]
DISCOVERY_SPACE: Final = [
    Cause(pb.Cause(kind=e.CAUSE_KIND_DISCOVERY_SPACE, side=side)) for side in SIDES
]
OVERFLOW: Final = [Cause(pb.Cause(kind=e.CAUSE_KIND_OVERFLOW, side=side)) for side in SIDES]


def mission_space(card: int, space: int) -> Cause:
    return Cause(pb.Cause(kind=e.CAUSE_KIND_MISSION, card=card, space=space))


def moon_landing(planet: e.Body, moon: e.Moon) -> Cause:
    return Cause(pb.Cause(kind=e.CAUSE_KIND_LANDING, body=planet, moon=moon))


def computer_space(position: int) -> Cause:
    return Cause(pb.Cause(kind=e.CAUSE_KIND_COMPUTER, space=position))


def lower_space(tech: e.Tech) -> Cause:
    return Cause(pb.Cause(kind=e.CAUSE_KIND_COMPUTER, tech=tech))


def board_space(species: e.Species, colour: e.TraceColour, space: int) -> Cause:
    kind = e.CAUSE_KIND_BOARD_SPACE
    return Cause(pb.Cause(kind=kind, species=species, colour=colour, space=space))


def sample(which: e.Sample) -> Cause:
    return Cause(pb.Cause(kind=e.CAUSE_KIND_SAMPLE, sample=which))


def anomaly(colour: e.TraceColour) -> Cause:
    return Cause(pb.Cause(kind=e.CAUSE_KIND_ANOMALY, colour=colour))


def message(card: int) -> Cause:
    return Cause(pb.Cause(kind=e.CAUSE_KIND_MESSAGE, card=card))


def message_reward(place: int) -> Cause:
    return Cause(pb.Cause(kind=e.CAUSE_KIND_MESSAGE_REWARD, space=place))
