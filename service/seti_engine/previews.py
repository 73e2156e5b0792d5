"""What an action brings, found by taking it in a state that was imagined from the seat's view."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import cast

from seti.v1 import catalog_pb2 as info
from seti.v1.components_pb2 import Amount
from seti.v1.events_pb2 import Event
from seti.v1.facts_pb2 import ActionFacts
from seti.v1.steps_pb2 import Step
from seti_engine.describing import amount_info, effect_info, effects_info
from seti_engine.drafts import Attempt
from seti_engine.game import enums as e
from seti_engine.game.actions import Option
from seti_engine.game.core import Context, Effect, operations_of
from seti_engine.game.decisions import Decision
from seti_engine.game.pieces import kind_of
from seti_engine.game.prices import cost_of
from seti_engine.game.rules.hand import Discard
from seti_engine.game.rules.lasting import declared_by
from seti_engine.game.rules.logic import If
from seti_engine.game.rules.signals import MarkDue, open_sectors
from seti_engine.game.rules.techs import ResearchRotation
from seti_engine.game.solar_system import SECTORS
from seti_engine.game.turns.free_actions import ExchangeGain

_TURNING_UP = {"species_discovered", "samples_seen", "rival_card_revealed", "objective_revealed"}


def cost_info(game: Context, option: Option) -> list[Amount]:
    return [amount_info(cost) for cost in cost_of(game, option) if cost.count]


def preview(before: Context, option: Option) -> ActionFacts:
    """The facts of a legal option. `before` is left as it is."""
    attempt = Attempt(before, option)
    seat, game, events = before.seat, attempt.after, attempt.events
    certain = list(takewhile(lambda event: not _turns_on_chance(event, before), events))
    # An answer on the rival's turn lets that turn go on, but what the rival does is its own.
    own = [event for event in certain if event.seat == seat or not event.HasField("seat")]
    effects = [effect for event in own if (effect := _done(event, option))]
    if len(certain) == len(events):
        begun = game.turn.effects[len(before.turn.effects) :]
        effects += effects_info([declared_by(game, each.card) for each in begun], game.ruleset)
        game.act_as(seat)
        for step in reversed(game.steps[len(before.steps) :]):
            if step.seat == seat:
                effects += _waiting(game, step, game.script_of(step).effects, step.position)
    return ActionFacts(
        id=cast("int", option.id),
        role=_role(before, option),
        cost=cost_info(before, option),
        gain=gains(certain, seat, game),
        effects=effects,
        reveals=game.revealed,
        ends_draft=attempt.ends_draft,
        ends_turn=attempt.ends_turn,
        only_loses=option.kind == e.EXCHANGE and option.give == option.gain,
    )


def _role(game: Context, option: Option) -> e.ActionRole:
    if option.free:
        return e.ACTION_ROLE_FREE
    is_main = game.table.prompt.kind == e.PROMPT_KIND_MAIN_ACTION
    return e.ACTION_ROLE_MAIN if is_main else e.ACTION_ROLE_ANSWER


def _turns_on_chance(event: Event, before: Context) -> bool:
    """Whether something that was only imagined takes effect here, so that nothing later is sure."""
    if card := event.card_discarded.card or event.card_shown.card:
        return card not in (*before.hand, *before.secrets().offer, *before.table.row)
    return event.WhichOneof("kind") in _TURNING_UP


def gains(events: list[Event], seat: int, after: Context) -> list[Amount]:
    totals: Counter[e.Resource] = Counter()
    for event in events:
        if event.seat != seat:
            continue
        if event.HasField("gained"):
            totals[event.gained.resource] += event.gained.count
        elif event.card_gained.card in after.state.secrets[seat].hand:
            totals[e.RESOURCE_CARD] += 1
    return [Amount(resource=resource, count=count) for resource, count in totals.items()]


def _done(event: Event, option: Option) -> info.Effect | None:
    if event.HasField("rotated"):
        return info.Effect(kind=e.EFFECT_KIND_ROTATE)
    if event.HasField("launched"):
        return info.Effect(kind=e.EFFECT_KIND_LAUNCH, launch=info.LaunchEffect())
    if event.HasField("signal_marked") and option.kind != e.MARK_SIGNAL:
        return _signals(1, [event.signal_marked.sector])
    if event.HasField("craft_placed") and option.kind not in (e.ORBIT, e.LAND):
        orbits = event.craft_placed.craft.kind == e.CRAFT_KIND_ORBITER
        return info.Effect(kind=e.EFFECT_KIND_LAND, land=info.LandEffect(or_orbit=orbits))
    if event.HasField("craft_removed") and option.kind != e.REMOVE_CRAFT:
        removed = event.craft_removed.craft.kind
        return info.Effect(kind=e.EFFECT_KIND_REMOVE_CRAFT, remove_craft=removed)
    if event.HasField("tech_taken") and option.kind != e.TAKE_TECH:
        research = info.ResearchEffect(kinds=[kind_of(event.tech_taken.tech)])
        return info.Effect(kind=e.EFFECT_KIND_RESEARCH, research=research)
    return None


def _waiting(
    game: Context, step: Step, effects: Sequence[Effect], done: int
) -> Iterator[info.Effect]:
    """Those of the effects that have not begun, or have more to come after `done` operations."""
    for effect in effects:
        operations = effect.operations()
        left = operations[max(0, done) :]
        if isinstance(effect, If) and effect not in left:
            inner_done = len(operations_of(effect.effects)) - len(left)
            yield from _waiting(game, step, effect.effects, inner_done)
        elif done <= 0 or any(isinstance(each, Decision) for each in left):
            if effect.applies(game) and (described := _described(game, step, effect)):
                yield described
        elif any(isinstance(each, ResearchRotation) and each.applies(game) for each in left):
            yield info.Effect(kind=e.EFFECT_KIND_ROTATE)
        done -= len(operations)


def _described(game: Context, step: Step, effect: Effect) -> info.Effect | None:
    if isinstance(effect, MarkDue):
        sectors = [sector for sector in range(SECTORS) if open_sectors(step) >> sector & 1]
        return _signals(len(step.signals_due), sectors, without_data=step.without_data)
    if isinstance(effect, Discard):
        # An exchange's cards are its cost.
        excess = game.player.hand_size - effect.down_to
        return info.Effect(kind=e.EFFECT_KIND_DISCARD, cards=excess) if effect.down_to else None
    if isinstance(effect, ExchangeGain):
        return info.Effect(kind=e.EFFECT_KIND_GAIN, gain=Amount(resource=step.resource, count=1))
    return effect_info(effect, game.ruleset)


def _signals(count: int, sectors: list[int], *, without_data: bool = False) -> info.Effect:
    signal = info.SignalEffect(
        place=e.SIGNAL_PLACE_SECTORS, count=count, sectors=sectors, without_data=without_data
    )
    return info.Effect(kind=e.EFFECT_KIND_SIGNAL, signal=signal)
