"""The effects that mark signals, in words."""

from seti.v1 import catalog_pb2 as pb
from seti_text.language import N_, NN_, _, ngettext
from seti_text.names import body_name, colour_name, star_name
from seti_text.prose import listed

_SECTORS: dict[int, str] = {
    pb.SIGNAL_PLACE_ANY: N_("any sector"),
    pb.SIGNAL_PLACE_ONE_SECTOR: N_("one sector of your choice"),
    pb.SIGNAL_PLACE_PROBE: N_("the sector of one of your probes"),
    pb.SIGNAL_PLACE_NEXT_ANOMALY: N_("the sector of the next anomaly"),
    pb.SIGNAL_PLACE_NEXT_TO_EARTH: N_("a sector next to Earth's"),
}
_CARD_SOURCES: dict[int, str] = {
    pb.SIGNAL_PLACE_ROW_CARD: N_("the row"),
    pb.SIGNAL_PLACE_HAND_CARD: N_("your hand"),
    pb.SIGNAL_PLACE_DECK_CARD: N_("the top of the deck"),
}
# Each way to mark signals: when one must, and when one may.
_IN_A_SECTOR = (
    NN_("mark a signal in {sector}", "mark {count} signals in {sector}"),
    NN_("you may mark a signal in {sector}", "you may mark up to {count} signals in {sector}"),
)
_FOR_CARDS = (
    NN_(
        "discard a card from {source} for a signal of its colour",
        "discard {count} cards from {source}, each for a signal of its colour",
    ),
    NN_(
        "you may discard a card from {source} for a signal of its colour",
        "you may discard up to {count} cards from {source}, each for a signal of its colour",
    ),
)
_AT_ANY_PROBES = (
    NN_(
        "mark a signal in the sector of any player's probe",
        "mark a signal in the sector of each of {count} probes, of any players",
    ),
    NN_(
        "you may mark a signal in the sector of any player's probe",
        "mark a signal in the sector of each of up to {count} probes, of any players",
    ),
)
_AROUND_A_PROBE = (
    N_("mark a signal in the sector of one of your probes, and one in each sector next to it"),
    N_(
        "you may mark a signal in the sector of one of your probes, "
        "and one in each sector next to it"
    ),
)


def signal_text(signal: pb.SignalEffect) -> str:
    """As something to do: "mark 2 signals in the sector of Mars"."""
    return _with_data_or_not(_clause(signal), signal)


def signals_as_things(signal: pb.SignalEffect) -> str:
    """As a reward: "2 signals at Mars". Empty for those that only a clause can say."""
    things = _things(signal)
    return things and _with_data_or_not(things, signal)


def _clause(signal: pb.SignalEffect) -> str:
    match signal.place:
        case pb.SIGNAL_PLACE_ANY_PROBES:
            return ngettext(*_AT_ANY_PROBES[signal.optional], signal.count)
        case pb.SIGNAL_PLACE_AROUND_PROBE:
            return _(_AROUND_A_PROBE[signal.optional])
        case place if place in _CARD_SOURCES:
            source = _(_CARD_SOURCES[place])
            return ngettext(*_FOR_CARDS[signal.optional], signal.count, source=source)
    return ngettext(*_IN_A_SECTOR[signal.optional], signal.count, sector=_sector(signal))


def _with_data_or_not(text: str, signal: pb.SignalEffect) -> str:
    return _("{signals}, for no data", signals=text) if signal.without_data else text


def _sector(signal: pb.SignalEffect) -> str:
    """Empty where it takes more than a sector to say where the signals go."""
    match signal.place:
        case pb.SIGNAL_PLACE_COLOUR:
            return _("a {colour} sector", colour=colour_name(signal.colour))
        case pb.SIGNAL_PLACE_PLANET:
            return _("the sector of {planet}", planet=body_name(signal.planet))
        case pb.SIGNAL_PLACE_STAR:
            return _("the sector of {star}", star=star_name(signal.star))
        case pb.SIGNAL_PLACE_SECTORS:
            return _("sector {numbers}", numbers=listed(map(str, signal.sectors), "or"))
    return _(_SECTORS[signal.place]) if signal.place in _SECTORS else ""


def _things(signal: pb.SignalEffect) -> str:
    count = signal.count
    match signal.place:
        case pb.SIGNAL_PLACE_COLOUR:
            colour = colour_name(signal.colour)
            return ngettext("a {colour} signal", "{count} {colour} signals", count, colour=colour)
        case pb.SIGNAL_PLACE_PLANET:
            planet = body_name(signal.planet)
            return ngettext(
                "a signal at {planet}", "{count} signals at {planet}", count, planet=planet
            )
        case pb.SIGNAL_PLACE_STAR:
            star = star_name(signal.star)
            return ngettext("a signal at {star}", "{count} signals at {star}", count, star=star)
    if sector := _sector(signal):
        return ngettext("a signal in {sector}", "{count} signals in {sector}", count, sector=sector)
    return ""
