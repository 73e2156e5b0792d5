"""What an action brings, as phrases made from the engine's facts about it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from seti.v1 import catalog_pb2 as pb
from seti.v1 import components_pb2 as parts
from seti_engine import ActionFacts
from seti_text.language import _, cached_text
from seti_text.names import SECTORS, amount_text, resource_name
from seti_text.prose import joined
from seti_text.rewards import is_plain_gain, short_amount, things


def outcome_text(facts: ActionFacts, stars: Sequence[pb.StarInfo], *, short: bool) -> str:
    """The sure gains, points first, and then all that follows. `stars` are by sector."""
    gains = _gains(tuple((gain.resource, gain.count) for gain in facts.gain), short)
    if not facts.effects:
        return gains
    effects = []
    for effect, run in groupby(facts.effects):
        if effect.signal.place == pb.SIGNAL_PLACE_SECTORS:
            signals = _as_printed(effect.signal, len(list(run)), stars)
            effects.append(pb.Effect(kind=effect.kind, signal=signals))
        else:
            effects += run
    return joined(filter(None, [gains, *things(effects, short=short)]))


@cached_text
def _gains(gains: tuple[tuple[parts.Resource.ValueType, int], ...], short: bool) -> str:
    in_order = sorted(gains, key=lambda gain: gain[0] != parts.RESOURCE_POINT)
    return joined(_amount(parts.Amount(resource=it, count=count), short) for it, count in in_order)


def unlike_printed(facts: ActionFacts, printed: pb.Reward, *, short: bool) -> str:
    """The gains that differ from the plain ones of a card's text: "6 points, no publicity"."""
    promised = _totals(each.gain for each in printed.effects if is_plain_gain(each))
    later = _totals(each.gain for each in facts.effects if is_plain_gain(each))
    found = _totals(facts.gain) + later
    return joined(
        _amount(parts.Amount(resource=resource, count=found[resource]), short)
        if found[resource]
        else _("no {resource}", resource=resource_name(resource))
        for resource in {**found, **promised}
        # A card of one's choice may be taken unasked, and is then a card like any other.
        if found[resource] != promised[resource] and resource != parts.RESOURCE_ANY_CARD
    )


def _totals(amounts: Iterable[parts.Amount]) -> Counter[parts.Resource.ValueType]:
    return sum((Counter({each.resource: each.count}) for each in amounts), Counter())


def _amount(amount: parts.Amount, short: bool) -> str:
    return short_amount(amount) if short else amount_text(amount.resource, amount.count)


def _as_printed(
    signal: pb.SignalEffect, times: int, stars: Sequence[pb.StarInfo]
) -> pb.SignalEffect:
    """Signals in listed sectors, by their star or their colour where that says the same."""
    sectors, first = list(signal.sectors), stars[signal.sectors[0]]
    place = signal.place
    if len(sectors) == 1:
        place = pb.SIGNAL_PLACE_STAR
    elif len(sectors) == SECTORS:
        place = pb.SIGNAL_PLACE_ANY
    elif sectors == [sector for sector, star in enumerate(stars) if star.colour == first.colour]:
        place = pb.SIGNAL_PLACE_COLOUR
    return pb.SignalEffect(
        place=place,
        count=signal.count * times,
        without_data=signal.without_data,
        star=first.star,
        colour=first.colour,
        sectors=sectors,
    )
