"""Rewards as lists of things, the way that a board prints them: "6 points, a yellow trace"."""

from collections.abc import Iterable

from seti.v1 import catalog_pb2 as pb
from seti.v1 import components_pb2 as parts
from seti_text import names
from seti_text.effects import effect_text, one_trace
from seti_text.language import N_, _, ngettext, pgettext
from seti_text.lookup import catalog_index
from seti_text.prose import joined
from seti_text.signals import signals_as_things

_WITHOUT_DETAILS: dict[int, str] = {
    pb.EFFECT_KIND_LAUNCH: N_("a probe on Earth"),
    pb.EFFECT_KIND_SCAN: N_("a signal at Earth, and one for a row card"),
    pb.EFFECT_KIND_ROTATE: N_("a rotation"),
    pb.EFFECT_KIND_KEEP_CARD: N_("an end-of-round card"),
    pb.EFFECT_KIND_INCOME: N_("income"),
    pb.EFFECT_KIND_PLACE_TECH: N_("a computer slot"),
}


def short_reward(reward: pb.Reward) -> str:
    return joined(things(reward.effects, short=True))


def short_amount(amount: parts.Amount) -> str:
    if amount.resource == parts.RESOURCE_POINT:
        return pgettext("very short", "{number} vp", number=amount.count)
    return names.amount_text(amount.resource, amount.count)


def shortest_reward(reward: pb.Reward) -> str:
    """A word or two, as on a space of the computer."""
    return joined(map(_shortest, reward.effects))


def sample_text(sample: int) -> str:
    reward = catalog_index().samples.get(sample)
    return reward.text if reward else _("an unknown reward")


def things(effects: Iterable[pb.Effect], *, short: bool = False) -> list[str]:
    """A phrase for each effect. `short` is for a crowded table, where points are "vp"."""
    return [(short and _short(each)) or _thing(each) for each in effects]


def is_plain_gain(effect: pb.Effect) -> bool:
    special = effect.gaining.with_corner or effect.gaining.sample_rewards
    return effect.kind == pb.EFFECT_KIND_GAIN and not special


def _thing(effect: pb.Effect) -> str:
    match effect.kind:
        case pb.EFFECT_KIND_TRACE if not effect.trace.needs:
            return one_trace(effect.trace.colour)
        case pb.EFFECT_KIND_RESEARCH if effect.research == pb.ResearchEffect():
            return _("a tech")
        case pb.EFFECT_KIND_SIGNAL if signals := signals_as_things(effect.signal):
            return signals
        case pb.EFFECT_KIND_DISCARD:
            return ngettext("{count} card to discard", "{count} cards to discard", effect.cards)
        case kind if kind in _WITHOUT_DETAILS:
            return _(_WITHOUT_DETAILS[kind])
    return effect_text(effect)


def _short(effect: pb.Effect) -> str:
    """Empty if the effect has no shorter form."""
    if is_plain_gain(effect) and effect.gain.resource == parts.RESOURCE_POINT:
        return short_amount(effect.gain)
    if effect.kind == pb.EFFECT_KIND_TUCK and not effect.tuck.this_card:
        return _("a tuck")
    return _("an alien card") if effect.kind == pb.EFFECT_KIND_ALIEN_CARD else ""


def _shortest(effect: pb.Effect) -> str:
    if effect.kind == pb.EFFECT_KIND_TUCK:
        return pgettext("very short", "tuck")
    match effect.gain.resource:
        case parts.RESOURCE_PUBLICITY:
            return pgettext("very short", "{number} pub", number=effect.gain.count)
        case parts.RESOURCE_CARD | parts.RESOURCE_ANY_CARD:
            return names.resource_name(parts.RESOURCE_CARD)
    return _short(effect) or _thing(effect)
