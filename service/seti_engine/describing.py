"""The declarations of effects and goals, as the messages that clients read."""

from collections.abc import Iterable

from seti.v1 import catalog_pb2 as pb
from seti.v1 import goals_pb2
from seti.v1.components_pb2 import Amount
from seti_engine.game import enums as e
from seti_engine.game.core import Effect, Quantity, Ruleset
from seti_engine.game.goals import Condition, Count, Scoring, Trigger
from seti_engine.game.rules import craft, hand, logic, probes, signals, techs
from seti_engine.game.rules.aliens import AlienCard
from seti_engine.game.rules.lasting import ThisTurn
from seti_engine.game.rules.resources import MoveFirst
from seti_engine.game.rules.scan import Scan
from seti_engine.game.rules.traces import Trace
from seti_engine.game.species import anomalies, centaurians, mascamites
from seti_engine.game.turns import passing

_WITHOUT_DETAILS: dict[type[Effect], e.EffectKind] = {
    Scan: e.EFFECT_KIND_SCAN,
    hand.DiscardRowForCorners: e.EFFECT_KIND_ROW_FOR_CORNERS,
    hand.TakeWholeRow: e.EFFECT_KIND_TAKE_ROW,
    hand.TakeThisCardBack: e.EFFECT_KIND_RETURN_TO_HAND,
    mascamites.CollectSample: e.EFFECT_KIND_COLLECT_SAMPLE,
    anomalies.RewardOfNextAnomaly: e.EFFECT_KIND_NEXT_ANOMALY,
    techs.Rotation: e.EFFECT_KIND_ROTATE,
    techs.PlaceInSlot: e.EFFECT_KIND_PLACE_TECH,
    passing.KeepCard: e.EFFECT_KIND_KEEP_CARD,
    passing.IncomeAtOnce: e.EFFECT_KIND_INCOME,
}
# The field of Trigger that holds the details of each kind.
_TRIGGER_DETAILS = {
    e.OCCURRENCE_KIND_CRAFT: "craft",
    e.OCCURRENCE_KIND_SIGNAL: "sector_colour",
    e.OCCURRENCE_KIND_RESEARCH: "tech_kind",
    e.OCCURRENCE_KIND_TRACE: "trace_colour",
    e.OCCURRENCE_KIND_PAYMENT: "credits",
    e.OCCURRENCE_KIND_CORNER: "resource",
    e.OCCURRENCE_KIND_WIN: "sector_colour",
}


def amount_info(quantity: Quantity) -> Amount:
    return Amount(resource=quantity.resource, count=quantity.count)


def count_info(count: Count) -> goals_pb2.Count:
    return goals_pb2.Count(
        kind=count.kind,
        bodies=count.bodies,
        craft=count.craft,
        moons=count.moons,
        sector_colour=count.sector_colour,
        trace_colour=count.trace_colour,
        species=count.species,
        tech_kind=count.tech_kind,
        resource=count.resource,
        parts=map(count_info, count.parts),
    )


def condition_info(condition: Condition) -> goals_pb2.Condition:
    return goals_pb2.Condition(count=count_info(condition.count), at_least=condition.at_least)


def scoring_info(scoring: Scoring) -> goals_pb2.Scoring:
    if isinstance(scoring.basis, Count):
        return goals_pb2.Scoring(points=scoring.points, for_each=count_info(scoring.basis))
    return goals_pb2.Scoring(points=scoring.points, condition=condition_info(scoring.basis))


def trigger_info(trigger: Trigger) -> goals_pb2.Trigger:
    # The two enums have the same numbers.
    info = goals_pb2.Trigger(kind=e.TriggerKind(trigger.kind), bodies=trigger.planets)
    for detail in trigger.details:
        if trigger.kind == e.OCCURRENCE_KIND_VISIT:
            info.bodies.append(e.Body(detail))
        else:
            setattr(info, _TRIGGER_DETAILS[trigger.kind], detail)
    return info


def effects_info(effects: Iterable[Effect], ruleset: Ruleset) -> list[pb.Effect]:
    """For effects that are printed somewhere, each of which must have a description."""
    described = []
    for effect in effects:
        if (info := effect_info(effect, ruleset)) is None:
            raise TypeError(f"{type(effect).__name__} has no description")
        described.append(info)
    return described


def effect_info(effect: Effect, ruleset: Ruleset) -> pb.Effect | None:
    """None for the parts of a procedure that are nothing to a player."""
    for declared, kind in _WITHOUT_DETAILS.items():
        if isinstance(effect, declared):
            return pb.Effect(kind=kind)
    if signal := _signal(effect):
        return pb.Effect(kind=e.EFFECT_KIND_SIGNAL, signal=signal)
    return _gain(effect, ruleset) or _action(effect, ruleset) or _special(effect, ruleset)


def _gain(effect: Effect, ruleset: Ruleset) -> pb.Effect | None:
    info = pb.Effect(kind=e.EFFECT_KIND_GAIN)
    match effect:
        case Quantity():
            info.gain.CopyFrom(amount_info(effect))
            if isinstance(effect, MoveFirst) and ruleset.card_moves_expire:
                info.gaining.expiring = True
        case hand.AnyCard():
            info.gain.CopyFrom(Amount(resource=e.RESOURCE_ANY_CARD, count=1))
            if effect.with_corner:
                info.gaining.with_corner = True
        case mascamites.SampleReward():
            info.gaining.sample_rewards = effect.times
        case _:
            return None
    return info


def _action(effect: Effect, ruleset: Ruleset) -> pb.Effect | None:
    match effect:
        case probes.Launch():
            launch = pb.LaunchEffect(past_limit=effect.past_limit)
            return pb.Effect(kind=e.EFFECT_KIND_LAUNCH, launch=launch)
        case craft.Land():
            land = pb.LandEffect(moons=effect.moons, shared=effect.shared, or_orbit=effect.or_orbit)
            return pb.Effect(kind=e.EFFECT_KIND_LAND, land=land)
        case techs.Research():
            research = pb.ResearchEffect(kinds=effect.kinds, copied=effect.copied)
            return pb.Effect(kind=e.EFFECT_KIND_RESEARCH, research=research)
        case Trace():
            trace = pb.TraceEffect(colour=effect.colour, needs=effect.needs)
            return pb.Effect(kind=e.EFFECT_KIND_TRACE, trace=trace)
        case hand.Tuck():
            return pb.Effect(kind=e.EFFECT_KIND_TUCK, tuck=pb.TuckEffect(optional=effect.optional))
        case hand.TuckThisCard():
            is_message = isinstance(effect, centaurians.TuckThisMessage)
            optional = ruleset.message_tuck_optional or not is_message
            tuck = pb.TuckEffect(this_card=True, optional=optional)
            return pb.Effect(kind=e.EFFECT_KIND_TUCK, tuck=tuck)
        case AlienCard():
            return pb.Effect(kind=e.EFFECT_KIND_ALIEN_CARD, alien_card=effect.species)
        case craft.Remove():
            return pb.Effect(kind=e.EFFECT_KIND_REMOVE_CRAFT, remove_craft=effect.kind)
    return None


def _special(effect: Effect, ruleset: Ruleset) -> pb.Effect | None:
    match effect:
        case logic.If():
            conditional = pb.ConditionalEffect(
                condition=condition_info(effect.condition),
                effects=effects_info(effect.effects, ruleset),
            )
            return pb.Effect(kind=e.EFFECT_KIND_CONDITIONAL, conditional=conditional)
        case logic.ForEach():
            each = pb.ForEachEffect(count=count_info(effect.count), gain=amount_info(effect.each))
            return pb.Effect(kind=e.EFFECT_KIND_FOR_EACH, for_each=each)
        case logic.MayPay():
            offer = pb.OfferEffect(
                cost=amount_info(effect.payment),
                effects=effects_info([effect.effect], ruleset),
                repeatable=effect.repeatedly,
            )
            return pb.Effect(kind=e.EFFECT_KIND_OFFER, offer=offer)
        case logic.Pay():
            return pb.Effect(kind=e.EFFECT_KIND_PAYMENT, payment=amount_info(effect.cost))
        case hand.ShowCards():
            show = pb.ShowCardsEffect(gain=amount_info(effect.each))
            if effect.corner:
                show.corner = effect.corner
            else:
                show.income = effect.income
            return pb.Effect(kind=e.EFFECT_KIND_SHOW_CARDS, show_cards=show)
        case ThisTurn():
            gains = map(amount_info, effect.gains)
            lasting = pb.LastingEffect(kind=effect.kind, body=effect.body, gains=gains)
            return pb.Effect(kind=e.EFFECT_KIND_LASTING, lasting=lasting)
        case probes.DataForAsteroids():
            on, adjacent = amount_info(effect.on), amount_info(effect.adjacent)
            asteroids = pb.AsteroidsEffect(on=on, adjacent=adjacent)
            return pb.Effect(kind=e.EFFECT_KIND_ASTEROIDS, asteroids=asteroids)
        case mascamites.StudySamples():
            study = pb.StudySamplesEffect(at_probe=effect.at_probe)
            return pb.Effect(kind=e.EFFECT_KIND_STUDY_SAMPLES, study_samples=study)
        case anomalies.DrawAndChoose():
            return pb.Effect(kind=e.EFFECT_KIND_DRAW_AND_CHOOSE, cards=effect.count)
        case centaurians.Send():
            return pb.Effect(kind=e.EFFECT_KIND_SEND_MESSAGE, points=centaurians.MESSAGE_DISTANCE)
    return None


def _signal(effect: Effect) -> pb.SignalEffect | None:
    match effect:
        case signals.Signal():
            place = e.SIGNAL_PLACE_COLOUR if effect.colour else e.SIGNAL_PLACE_ANY
            no_data = not effect.with_data
            return pb.SignalEffect(place=place, count=1, colour=effect.colour, without_data=no_data)
        case signals.SignalAt():
            place = e.SIGNAL_PLACE_PLANET
            return pb.SignalEffect(place=place, count=effect.count, planet=effect.planet)
        case signals.SignalAtStar():
            return pb.SignalEffect(place=e.SIGNAL_PLACE_STAR, count=effect.count, star=effect.star)
        case signals.SignalsInOneSector():
            return pb.SignalEffect(place=e.SIGNAL_PLACE_ONE_SECTOR, count=effect.count)
        case signals.SignalFromRow():
            return pb.SignalEffect(place=e.SIGNAL_PLACE_ROW_CARD, count=effect.count)
        case signals.SignalFromHand():
            place = e.SIGNAL_PLACE_HAND_CARD
            return pb.SignalEffect(place=place, count=effect.count, optional=effect.optional)
        case signals.SignalFromDeck():
            return pb.SignalEffect(place=e.SIGNAL_PLACE_DECK_CARD, count=effect.count)
        case signals.SignalAtProbe():
            place, no_data = e.SIGNAL_PLACE_PROBE, not effect.with_data
            return pb.SignalEffect(place=place, count=effect.count, without_data=no_data)
        case signals.SignalsAroundProbe():
            return pb.SignalEffect(place=e.SIGNAL_PLACE_AROUND_PROBE, count=len(signals.AROUND))
        case signals.SignalsAtAnyProbes():
            place = e.SIGNAL_PLACE_ANY_PROBES
            return pb.SignalEffect(place=place, count=effect.most, optional=effect.optional)
        case anomalies.SignalAtNextAnomaly():
            return pb.SignalEffect(place=e.SIGNAL_PLACE_NEXT_ANOMALY, count=effect.count)
    return None
