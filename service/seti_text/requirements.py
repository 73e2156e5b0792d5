"""Why a main action is not available."""

from seti.v1 import facts_pb2 as pb
from seti_text.names import amount_text
from seti_text.prose import listed

_THINGS: dict[int, str] = {
    pb.REQUIREMENT_KIND_PLAYABLE_CARD: "a card that you can pay for",
    pb.REQUIREMENT_KIND_ROOM_FOR_PROBE: "room for another probe",
    pb.REQUIREMENT_KIND_PROBE_AT_PLANET: "a probe at a planet",
    pb.REQUIREMENT_KIND_TECH_LEFT: "a tech that you don't have",
}


def unavailable_text(unavailable: pb.Unavailable) -> str:
    """All that the action needs and the seat lacks: "2 credits (you have 1)"."""
    return listed(map(_requirement, unavailable.requirements))


def _requirement(lacking: pb.Requirement) -> str:
    match lacking.kind:
        case pb.REQUIREMENT_KIND_RESOURCE:
            return f"{amount_text(lacking.resource, lacking.need)} (you have {lacking.have})"
        case pb.REQUIREMENT_KIND_FULL_COMPUTER:
            return f"a full computer (you have {lacking.have} of {lacking.need})"
    return _THINGS.get(lacking.kind, "something more")
