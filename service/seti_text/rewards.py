"""Rewards as lists of things, the way that a board prints them: "6 points, a yellow trace"."""

from collections.abc import Iterable

from seti.v1 import catalog_pb2 as pb
from seti.v1 import components_pb2 as parts
from seti_text import names
from seti_text.effects import effect_text, signal_place
from seti_text.lookup import catalog_index

_WITHOUT_DETAILS: dict[int, str] = {
    pb.EFFECT_KIND_LAUNCH: "a probe on Earth",
    pb.EFFECT_KIND_SCAN: "a signal at Earth, and one for a row card",
    pb.EFFECT_KIND_ROTATE: "a rotation",
    pb.EFFECT_KIND_KEEP_CARD: "an end-of-round card",
    pb.EFFECT_KIND_INCOME: "income",
    pb.EFFECT_KIND_PLACE_TECH: "a computer slot",
}
_WORDS: dict[int, str] = {parts.RESOURCE_CARD: "card", parts.RESOURCE_ANY_CARD: "card"}


def short_reward(reward: pb.Reward) -> str:
    return ", ".join(things(reward.effects, short=True))


def short_amount(amount: parts.Amount) -> str:
    if amount.resource == parts.RESOURCE_POINT:
        return f"{amount.count} vp"
    return names.amount_text(amount.resource, amount.count)


def shortest_reward(reward: pb.Reward) -> str:
    """A word or two, as on a space of the computer."""
    return ", ".join(map(_shortest, reward.effects))


def sample_text(sample: int) -> str:
    return catalog_index().samples.get(sample, pb.Reward(text="an unknown reward")).text


def things(effects: Iterable[pb.Effect], *, short: bool = False) -> list[str]:
    """A phrase for each effect. `short` is for a crowded table, where points are "vp"."""
    return [(short and _short(each)) or _thing(each) for each in effects]


def is_plain_gain(effect: pb.Effect) -> bool:
    special = effect.gaining.with_corner or effect.gaining.sample_rewards
    return effect.kind == pb.EFFECT_KIND_GAIN and not special


def _thing(effect: pb.Effect) -> str:
    match effect.kind:
        case pb.EFFECT_KIND_TRACE if not effect.trace.needs:
            colour = effect.trace.colour
            return f"a {names.trace_name(colour)} trace" if colour else "a trace of any colour"
        case pb.EFFECT_KIND_RESEARCH if effect.research == pb.ResearchEffect():
            return "a tech"
        case pb.EFFECT_KIND_SIGNAL if signals := _signals(effect.signal):
            return signals + ", for no data" * effect.signal.without_data
        case pb.EFFECT_KIND_DISCARD:
            return f"{names.amount_text(parts.RESOURCE_CARD, effect.cards)} to discard"
    return _WITHOUT_DETAILS.get(effect.kind) or effect_text(effect)


def _signals(signal: pb.SignalEffect) -> str:
    count, noun = ("a", "signal") if signal.count == 1 else (signal.count, "signals")
    match signal.place:
        case pb.SIGNAL_PLACE_COLOUR:
            return f"{count} {names.colour_name(signal.colour)} {noun}"
        case pb.SIGNAL_PLACE_PLANET:
            return f"{count} {noun} at {names.body_name(signal.planet)}"
        case pb.SIGNAL_PLACE_STAR:
            return f"{count} {noun} at {names.star_name(signal.star)}"
    place = signal_place(signal)
    return place and f"{count} {noun} {place}"


def _short(effect: pb.Effect) -> str:
    """Empty if the effect has no shorter form."""
    if is_plain_gain(effect) and effect.gain.resource == parts.RESOURCE_POINT:
        return short_amount(effect.gain)
    if effect.kind == pb.EFFECT_KIND_TUCK and not effect.tuck.this_card:
        return "a tuck"
    return "an alien card" if effect.kind == pb.EFFECT_KIND_ALIEN_CARD else ""


def _shortest(effect: pb.Effect) -> str:
    if effect.kind == pb.EFFECT_KIND_TUCK:
        return "tuck"
    if effect.gain.resource == parts.RESOURCE_PUBLICITY:
        return f"{effect.gain.count} pub"
    return _WORDS.get(effect.gain.resource) or _short(effect) or _thing(effect)
