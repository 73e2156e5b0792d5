"""What an action brings, found by taking it in a state that was imagined from the seat's view."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import cast

from seti.v1 import catalog_pb2 as info
from seti.v1.components_pb2 import Amount
from seti.v1.events_pb2 import Event
from seti.v1.facts_pb2 import ActionFacts
from seti.v1.steps_pb2 import Step
from seti_engine.describing import amount_info, effect_info
from seti_engine.game import enums as e
from seti_engine.game import flow
from seti_engine.game.actions import Option
from seti_engine.game.core import Context, Effect
from seti_engine.game.decisions import Decision
from seti_engine.game.rules.hand import Discard
from seti_engine.game.rules.signals import MarkDue, open_sectors
from seti_engine.game.solar_system import SECTORS
from seti_engine.game.state import copy_of
from seti_engine.game.turns.free_actions import ExchangeGain
from seti_engine.play import at_decision


def cost_info(game: Context, option: Option) -> list[Amount]:
    return [amount_info(cost) for cost in flow.cost_of(game, option) if cost.count]


def preview(before: Context, option: Option) -> ActionFacts:
    """The facts of a legal option. `before` is left as it is."""
    seat, game = before.seat, at_decision(copy_of(before.state), recording=True)
    flow.take(game, option)
    events = [Event.FromString(event) for event in game.events]
    certain = list(takewhile(lambda event: not _turns_on_chance(event, before), events))
    effects = [effect for event in certain if (effect := _done(event, option))]
    if len(certain) == len(events):
        game.act_as(seat)
        for step in reversed(game.steps[len(before.steps) :]):
            effects += _waiting(game, step) if step.seat == seat else ()
    return ActionFacts(
        id=cast("int", option.id),
        role=_role(before, option),
        cost=cost_info(before, option),
        gain=_gains(certain, seat, game),
        effects=effects,
        reveals=game.revealed,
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
    return event.HasField("species_discovered") or event.HasField("samples_seen")


def _gains(events: list[Event], seat: int, after: Context) -> list[Amount]:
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
    return None


def _waiting(game: Context, step: Step) -> Iterator[info.Effect]:
    """Those of a step's effects that have not begun, or have a decision to come."""
    start = 0
    for effect in game.script_of(step).effects:
        operations = effect.operations()
        left = operations[max(0, step.position - start) :]
        waits = start >= step.position or any(isinstance(each, Decision) for each in left)
        if waits and effect.applies(game) and (described := _described(game, step, effect)):
            yield described
        start += len(operations)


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
