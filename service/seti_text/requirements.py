"""Why a main action is not available."""

from seti.v1 import facts_pb2 as pb
from seti_text.language import N_, _, using
from seti_text.names import amount_text
from seti_text.prose import listed

_THINGS: dict[int, str] = {
    pb.REQUIREMENT_KIND_PLAYABLE_CARD: N_("a card that you can pay for"),
    pb.REQUIREMENT_KIND_ROOM_FOR_PROBE: N_("room for another probe"),
    pb.REQUIREMENT_KIND_PROBE_AT_PLANET: N_("a probe at a planet"),
    pb.REQUIREMENT_KIND_TECH_LEFT: N_("a tech that you don't have"),
}


def unavailable_text(unavailable: pb.Unavailable, *, language: str | None = None) -> str:
    """All that the action needs and the seat lacks: "2 credits (you have 1)"."""
    with using(language):
        return listed(map(_requirement, unavailable.requirements))


def needs_sentence(unavailable: pb.Unavailable) -> str:
    return _("Needs {things}.", things=unavailable_text(unavailable))


def _requirement(lacking: pb.Requirement) -> str:
    match lacking.kind:
        case pb.REQUIREMENT_KIND_RESOURCE:
            amount = amount_text(lacking.resource, lacking.need)
            return _("{amount} (you have {have})", amount=amount, have=lacking.have)
        case pb.REQUIREMENT_KIND_FULL_COMPUTER:
            return _(
                "a full computer (you have {have} of {need})", have=lacking.have, need=lacking.need
            )
    return _(_THINGS.get(lacking.kind) or N_("something more"))
