"""Effects as phrases."""

from collections.abc import Iterable
from itertools import groupby

from seti.v1 import catalog_pb2 as pb
from seti.v1.components_pb2 import CRAFT_KIND_ORBITER, RESOURCE_CARD
from seti_text.goals import condition_text, count_text
from seti_text.names import (
    amount_text,
    body_name,
    colour_name,
    printed_amount,
    resource_name,
    species_adjective,
    star_name,
    tech_kind_name,
    trace_name,
)
from seti_text.prose import listed

_WITHOUT_DETAILS: dict[int, str] = {
    pb.EFFECT_KIND_SCAN: "scan",
    pb.EFFECT_KIND_ROW_FOR_CORNERS: "discard the whole row, and gain each card's corner",
    pb.EFFECT_KIND_TAKE_ROW: "take the whole row into your hand",
    pb.EFFECT_KIND_RETURN_TO_HAND: "take this card back into your hand",
    pb.EFFECT_KIND_COLLECT_SAMPLE: "put one of the samples lying there in a capsule",
    pb.EFFECT_KIND_NEXT_ANOMALY: "gain the reward of the next anomaly that Earth will reach",
    pb.EFFECT_KIND_ROTATE: "rotate the solar system",
    pb.EFFECT_KIND_KEEP_CARD: "keep a card of the end-of-round stack",
    pb.EFFECT_KIND_INCOME: "take your income",
    pb.EFFECT_KIND_PLACE_TECH: "put the tech in a slot of the computer",
}
_TIMES = {1: "", 2: "twice "}
_SIGNAL_PLACES: dict[int, str] = {
    pb.SIGNAL_PLACE_ANY: "in any sector",
    pb.SIGNAL_PLACE_ONE_SECTOR: "in one sector of your choice",
    pb.SIGNAL_PLACE_PROBE: "in the sector of one of your probes",
    pb.SIGNAL_PLACE_NEXT_ANOMALY: "in the sector of the next anomaly",
    pb.SIGNAL_PLACE_NEXT_TO_EARTH: "in a sector next to Earth's",
}
_CARD_SOURCES: dict[int, str] = {
    pb.SIGNAL_PLACE_ROW_CARD: "the row",
    pb.SIGNAL_PLACE_HAND_CARD: "your hand",
    pb.SIGNAL_PLACE_DECK_CARD: "the top of the deck",
}


def listing(effects: Iterable[pb.Effect]) -> str:
    """Effects as a reward is printed: "7 points, 1 publicity"."""
    return ", ".join(map(effect_text, effects))


def instruction(effects: Iterable[pb.Effect]) -> str:
    """Effects as something to do: "launch a probe; gain 1 data and 1 move"."""
    phrases = []
    for gains, run in groupby(effects, key=lambda each: each.kind == pb.EFFECT_KIND_GAIN):
        texts = [effect_text(each) for each in run]
        phrases += [_gaining(texts)] if gains else texts
    return "; ".join(phrases)


def _gaining(texts: list[str]) -> str:
    return f"gain {listed(texts)}"


def effect_text(effect: pb.Effect) -> str:
    match effect.kind:
        case pb.EFFECT_KIND_GAIN:
            return _gain(effect)
        case pb.EFFECT_KIND_LAUNCH:
            return "launch a probe" + ", even past your limit" * effect.launch.past_limit
        case pb.EFFECT_KIND_LAND:
            return _land(effect.land)
        case pb.EFFECT_KIND_RESEARCH:
            return _research(effect.research)
        case pb.EFFECT_KIND_SIGNAL:
            return _signal(effect.signal)
        case pb.EFFECT_KIND_TRACE:
            return _trace(effect.trace)
        case pb.EFFECT_KIND_TUCK:
            card = "this card" if effect.tuck.this_card else "a card"
            return f"{'you may ' * effect.tuck.optional}tuck {card} as income"
        case pb.EFFECT_KIND_ALIEN_CARD:
            return f"1 {species_adjective(effect.alien_card)} card"
        case pb.EFFECT_KIND_LASTING:
            return _lasting(effect.lasting)
    return _WITHOUT_DETAILS.get(effect.kind) or _special(effect)


def _special(effect: pb.Effect) -> str:
    match effect.kind:
        case pb.EFFECT_KIND_CONDITIONAL:
            condition = condition_text(effect.conditional.condition)
            return f"if {condition}, {instruction(effect.conditional.effects)}"
        case pb.EFFECT_KIND_FOR_EACH:
            each = effect.for_each
            return f"gain {printed_amount(each.gain)} for each {count_text(each.count)}"
        case pb.EFFECT_KIND_OFFER:
            offer, often = effect.offer, ", as often as you like" * effect.offer.repeatable
            return (
                f"you may pay {printed_amount(offer.cost)} to {instruction(offer.effects)}{often}"
            )
        case pb.EFFECT_KIND_PAYMENT:
            return f"pay {printed_amount(effect.payment)}"
        case pb.EFFECT_KIND_REMOVE_CRAFT:
            craft = "orbiters" if effect.remove_craft == CRAFT_KIND_ORBITER else "landers"
            return f"remove one of your {craft}"
        case pb.EFFECT_KIND_SHOW_CARDS:
            show = effect.show_cards
            corner, income = resource_name(show.corner), resource_name(show.income)
            which = f"a {corner} corner" if show.corner else f"{income} income"
            gain = printed_amount(show.gain)
            return f"show any cards from your hand with {which}, and gain {gain} for each"
        case pb.EFFECT_KIND_ASTEROIDS:
            on, adjacent = map(printed_amount, (effect.asteroids.on, effect.asteroids.adjacent))
            return (
                f"choose one of your probes: gain {on} if it is on asteroids, "
                f"and {adjacent} for each adjacent space of asteroids"
            )
        case pb.EFFECT_KIND_STUDY_SAMPLES:
            at_probe = effect.study_samples.at_probe
            where = "a planet where you have a probe" if at_probe else "Jupiter or Saturn"
            return f"look at the samples at {where}, and gain the reward of one"
        case pb.EFFECT_KIND_DRAW_AND_CHOOSE:
            return (
                f"draw {effect.cards} cards; discard one for its corner, discard one to gain its "
                "income once, and keep the last"
            )
        case pb.EFFECT_KIND_SEND_MESSAGE:
            return f"send this message, to arrive {effect.points} points from now"
        case pb.EFFECT_KIND_DISCARD:
            return f"discard {amount_text(RESOURCE_CARD, effect.cards)}"
    if effect.text:
        return effect.text  # A newer server's catalog has worded it.
    raise NotImplementedError(f"effects of kind {effect.kind} have no text")


def _gain(effect: pb.Effect) -> str:
    match effect.gaining.WhichOneof("special"):
        case "sample_rewards":
            times = effect.gaining.sample_rewards
            return f"{_TIMES.get(times, f'{times} times ')}its sample's reward"
        case "with_corner":
            return f"{printed_amount(effect.gain)}; show it, gain its corner and keep it"
        case "expiring":
            return f"{printed_amount(effect.gain)} to use first"
    return printed_amount(effect.gain)


def _land(land: pb.LandEffect) -> str:
    text = "orbit or land" if land.or_orbit else "land"
    if land.moons:
        text += ", on a moon even without the tech"
    if land.shared:
        text += ", even on a first-lander space or a moon that is taken, for its reward"
    return text


def _research(research: pb.ResearchEffect) -> str:
    kinds = " or ".join(map(tech_kind_name, research.kinds))
    if research.copied:
        tech = f"a {kinds} tech" if kinds else "a tech"
        return f"research {tech} that another player has, with no rotation and no tile bonus"
    return f"research a {kinds} tech" if kinds else "research any tech"


def _trace(trace: pb.TraceEffect) -> str:
    text = (
        f"mark a {trace_name(trace.colour)} trace" if trace.colour else "mark a trace of any colour"
    )
    if not trace.needs:
        return text
    if list(trace.needs) == [trace.colour]:
        return f"{text} for a species for which you already have one"
    colours = listed(map(trace_name, trace.needs))
    needed = "all three colours" if len(trace.needs) == 3 else f"{colours} traces"
    return f"{text} for a species for which you have {needed}"


def _signal(signal: pb.SignalEffect) -> str:
    count, may, no_data = (
        signal.count,
        "you may " * signal.optional,
        ", for no data" * signal.without_data,
    )
    number = f"{'up to ' * signal.optional}{count}"
    if source := _CARD_SOURCES.get(signal.place):
        cards = (
            f"a card from {source} for" if count == 1 else f"{number} cards from {source}, each for"
        )
        return f"{may}discard {cards} a signal of its colour{no_data}"
    match signal.place:
        case pb.SIGNAL_PLACE_ANY_PROBES:
            probes = f"each of {number} probes, of any players"
            return f"mark a signal in the sector of {probes}{no_data}"
        case pb.SIGNAL_PLACE_AROUND_PROBE:
            return (
                f"{may}mark a signal in the sector of one of your probes, "
                f"and one in each sector next to it{no_data}"
            )
    signals = "a signal" if count == 1 else f"{number} signals"
    return f"{may}mark {signals} {signal_place(signal)}{no_data}"


def signal_place(signal: pb.SignalEffect) -> str:
    """Empty where it takes more than a place to say where the signals go."""
    match signal.place:
        case pb.SIGNAL_PLACE_COLOUR:
            return f"in a {colour_name(signal.colour)} sector"
        case pb.SIGNAL_PLACE_PLANET:
            return f"in the sector of {body_name(signal.planet)}"
        case pb.SIGNAL_PLACE_STAR:
            return f"in the sector of {star_name(signal.star)}"
        case pb.SIGNAL_PLACE_SECTORS:
            return f"in sector {listed(map(str, signal.sectors), 'or')}"
    return _SIGNAL_PLACES.get(signal.place, "")


def _lasting(lasting: pb.LastingEffect) -> str:
    match lasting.kind:
        case pb.LASTING_KIND_FREE_ASTEROIDS:
            return "this turn, leaving asteroids costs nothing extra"
        case pb.LASTING_KIND_NO_PUBLICITY:
            return "this turn, visits give you no publicity"
    gain = _gaining([printed_amount(each) for each in lasting.gains])
    match lasting.kind:
        case pb.LASTING_KIND_FIRST_VISIT:
            return f"the first time you visit {body_name(lasting.body)} this turn, {gain}"
        case pb.LASTING_KIND_EACH_PLANET:
            return f"{gain} for each different planet you visit this turn, Earth too"
        case pb.LASTING_KIND_MOVE_WITHIN_RING:
            return f"the first time you move within a ring this turn, {gain}"
    return (
        "this turn, at each visit to a planet other than Earth, "
        f"you may {gain} in place of its publicity"
    )
