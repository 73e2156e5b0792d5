"""Effects as clauses, such as "launch a probe". A plain gain is just its amount."""

from collections.abc import Iterable
from itertools import groupby

from seti.v1 import catalog_pb2 as pb
from seti.v1.components_pb2 import CRAFT_KIND_ORBITER, RESOURCE_CARD
from seti_text.goals import condition_text, count_text
from seti_text.language import N_, _, ngettext
from seti_text.names import (
    amount_text,
    body_name,
    printed_amount,
    resource_name,
    species_adjective,
    tech_kind_name,
    trace_name,
)
from seti_text.prose import in_order, joined, listed
from seti_text.signals import signal_text

_WITHOUT_DETAILS: dict[int, str] = {
    pb.EFFECT_KIND_SCAN: N_("scan"),
    pb.EFFECT_KIND_ROW_FOR_CORNERS: N_("discard the whole row, and gain each card's corner"),
    pb.EFFECT_KIND_TAKE_ROW: N_("take the whole row into your hand"),
    pb.EFFECT_KIND_RETURN_TO_HAND: N_("take this card back into your hand"),
    pb.EFFECT_KIND_COLLECT_SAMPLE: N_("put one of the samples lying there in a capsule"),
    pb.EFFECT_KIND_NEXT_ANOMALY: N_("gain the reward of the next anomaly that Earth will reach"),
    pb.EFFECT_KIND_ROTATE: N_("rotate the solar system"),
    pb.EFFECT_KIND_KEEP_CARD: N_("keep a card of the end-of-round stack"),
    pb.EFFECT_KIND_INCOME: N_("take your income"),
    pb.EFFECT_KIND_PLACE_TECH: N_("put the tech in a slot of the computer"),
}
# By whether it is this card, and whether it is optional.
_TUCKS = {
    (False, False): N_("tuck a card as income"),
    (False, True): N_("you may tuck a card as income"),
    (True, False): N_("tuck this card as income"),
    (True, True): N_("you may tuck this card as income"),
}
_LASTING: dict[int, str] = {
    pb.LASTING_KIND_FREE_ASTEROIDS: N_("this turn, leaving asteroids costs nothing extra"),
    pb.LASTING_KIND_NO_PUBLICITY: N_("this turn, visits give you no publicity"),
    pb.LASTING_KIND_FIRST_VISIT: N_("the first time you visit {body} this turn, gain {gain}"),
    pb.LASTING_KIND_EACH_PLANET: N_(
        "gain {gain} for each different planet you visit this turn, Earth too"
    ),
    pb.LASTING_KIND_MOVE_WITHIN_RING: N_(
        "the first time you move within a ring this turn, gain {gain}"
    ),
}


def listing(effects: Iterable[pb.Effect]) -> str:
    """Effects as a reward is printed: "7 points, 1 publicity"."""
    return joined(map(effect_text, effects))


def instruction(effects: Iterable[pb.Effect]) -> str:
    """Effects as something to do: "launch a probe; gain 1 data and 1 move"."""
    clauses = []
    for gains, run in groupby(effects, key=lambda each: each.kind == pb.EFFECT_KIND_GAIN):
        texts = [effect_text(each) for each in run]
        clauses += [_("gain {gain}", gain=listed(texts))] if gains else texts
    return in_order(clauses)


def effect_text(effect: pb.Effect) -> str:
    match effect.kind:
        case pb.EFFECT_KIND_GAIN:
            return _gain(effect)
        case pb.EFFECT_KIND_LAUNCH if effect.launch.past_limit:
            return _("launch a probe, even past your limit")
        case pb.EFFECT_KIND_LAUNCH:
            return _("launch a probe")
        case pb.EFFECT_KIND_LAND:
            return _land(effect.land)
        case pb.EFFECT_KIND_RESEARCH:
            return _research(effect.research)
        case pb.EFFECT_KIND_SIGNAL:
            return signal_text(effect.signal)
        case pb.EFFECT_KIND_TRACE:
            return _trace(effect.trace)
        case pb.EFFECT_KIND_TUCK:
            return _(_TUCKS[effect.tuck.this_card, effect.tuck.optional])
        case pb.EFFECT_KIND_ALIEN_CARD:
            return _("1 {species} card", species=species_adjective(effect.alien_card))
        case pb.EFFECT_KIND_LASTING:
            return _lasting(effect.lasting)
        case kind if kind in _WITHOUT_DETAILS:
            return _(_WITHOUT_DETAILS[kind])
    return _special(effect)


def _special(effect: pb.Effect) -> str:
    match effect.kind:
        case pb.EFFECT_KIND_CONDITIONAL:
            return _(
                "if {condition}, {effects}",
                condition=condition_text(effect.conditional.condition),
                effects=instruction(effect.conditional.effects),
            )
        case pb.EFFECT_KIND_FOR_EACH:
            gain, thing = printed_amount(effect.for_each.gain), count_text(effect.for_each.count)
            return _("gain {gain} for each {thing}", gain=gain, thing=thing)
        case pb.EFFECT_KIND_OFFER:
            once = N_("you may pay {cost} to {effects}")
            often = N_("you may pay {cost} to {effects}, as often as you like")
            return _(
                often if effect.offer.repeatable else once,
                cost=printed_amount(effect.offer.cost),
                effects=instruction(effect.offer.effects),
            )
        case pb.EFFECT_KIND_PAYMENT:
            return _("pay {cost}", cost=printed_amount(effect.payment))
        case pb.EFFECT_KIND_REMOVE_CRAFT if effect.remove_craft == CRAFT_KIND_ORBITER:
            return _("remove one of your orbiters")
        case pb.EFFECT_KIND_REMOVE_CRAFT:
            return _("remove one of your landers")
        case pb.EFFECT_KIND_SHOW_CARDS:
            return _show_cards(effect.show_cards)
        case pb.EFFECT_KIND_ASTEROIDS:
            return _(
                "choose one of your probes: gain {on} if it is on asteroids, "
                "and {adjacent} for each adjacent space of asteroids",
                on=printed_amount(effect.asteroids.on),
                adjacent=printed_amount(effect.asteroids.adjacent),
            )
        case pb.EFFECT_KIND_STUDY_SAMPLES if effect.study_samples.at_probe:
            return _(
                "look at the samples at a planet where you have a probe, and gain the reward of one"
            )
        case pb.EFFECT_KIND_STUDY_SAMPLES:
            return _("look at the samples at Jupiter or Saturn, and gain the reward of one")
        case pb.EFFECT_KIND_DRAW_AND_CHOOSE:
            return _(
                "draw {cards}; discard one for its corner, discard one to gain its income once, "
                "and keep the last",
                cards=amount_text(RESOURCE_CARD, effect.cards),
            )
        case pb.EFFECT_KIND_SEND_MESSAGE:
            return ngettext(
                "send this message, to arrive {count} point from now",
                "send this message, to arrive {count} points from now",
                effect.points,
            )
        case pb.EFFECT_KIND_DISCARD:
            return ngettext("discard {count} card", "discard {count} cards", effect.cards)
    if effect.text:
        return effect.text  # A newer server's catalog has worded it.
    raise NotImplementedError(f"effects of kind {effect.kind} have no text")


def _gain(effect: pb.Effect) -> str:
    match effect.gaining.WhichOneof("special"):
        case "sample_rewards":
            few = {1: N_("its sample's reward"), 2: N_("twice its sample's reward")}
            times = effect.gaining.sample_rewards
            return _(few.get(times, N_("{times} times its sample's reward")), times=times)
        case "with_corner":
            card = printed_amount(effect.gain)
            return _("{card}; show it, gain its corner and keep it", card=card)
        case "expiring":
            return _("{moves} to use first", moves=printed_amount(effect.gain))
    return printed_amount(effect.gain)


def _land(land: pb.LandEffect) -> str:
    text = _("orbit or land") if land.or_orbit else _("land")
    if land.moons:
        text = _("{landing}, on a moon even without the tech", landing=text)
    if land.shared:
        text = _(
            "{landing}, even on a first-lander space or a moon that is taken, for its reward",
            landing=text,
        )
    return text


def _research(research: pb.ResearchEffect) -> str:
    kinds = listed(map(tech_kind_name, research.kinds), "or")
    if not research.copied:
        return _("research a {kinds} tech", kinds=kinds) if kinds else _("research any tech")
    if not kinds:
        return _("research a tech that another player has, with no rotation and no tile bonus")
    return _(
        "research a {kinds} tech that another player has, with no rotation and no tile bonus",
        kinds=kinds,
    )


def _trace(trace: pb.TraceEffect) -> str:
    if not trace.needs:
        message = N_("mark {trace}")
    elif list(trace.needs) == [trace.colour]:
        message = N_("mark {trace} for a species for which you already have one")
    elif len(trace.needs) == 3:
        message = N_("mark {trace} for a species for which you have all three colours")
    else:
        message = N_("mark {trace} for a species for which you have {colours} traces")
    return _(message, trace=one_trace(trace.colour), colours=listed(map(trace_name, trace.needs)))


def one_trace(colour: int) -> str:
    return (
        _("a {colour} trace", colour=trace_name(colour)) if colour else _("a trace of any colour")
    )


def _show_cards(show: pb.ShowCardsEffect) -> str:
    corner = N_("show any cards from your hand with a {resource} corner, and gain {gain} for each")
    income = N_("show any cards from your hand with {resource} income, and gain {gain} for each")
    return _(
        corner if show.corner else income,
        resource=resource_name(show.corner or show.income),
        gain=printed_amount(show.gain),
    )


def _lasting(lasting: pb.LastingEffect) -> str:
    instead_of_publicity = N_(
        "this turn, at each visit to a planet other than Earth, "
        "you may gain {gain} in place of its publicity"
    )
    return _(
        _LASTING.get(lasting.kind, instead_of_publicity),
        body=body_name(lasting.body),
        gain=listed(map(printed_amount, lasting.gains)),
    )
