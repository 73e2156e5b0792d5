"""The actions on the rival's cards and the tasks of objectives, in words."""

from collections.abc import Sequence
from itertools import groupby

from seti.v1 import catalog_pb2 as pb
from seti.v1 import components_pb2 as parts
from seti.v1 import goals_pb2 as goals
from seti.v1 import solo_pb2 as solo
from seti_text import names
from seti_text.language import N_, NP_, _, ngettext, pgettext
from seti_text.prose import joined_sentences, listed, sentence

_ACTIONS: dict[int, str] = {
    solo.RIVAL_ACTION_KIND_SPECIES: N_(
        "Once the {side} species is discovered, swap this card for that species' card"
    ),
    solo.RIVAL_ACTION_KIND_LAUNCH: N_("With no probe, launch"),
    solo.RIVAL_ACTION_KIND_RESEARCH: N_("Research for free"),
    solo.RIVAL_ACTION_KIND_SCAN: N_("Scan: {signals}"),
    solo.RIVAL_ACTION_KIND_ANALYZE: N_("With a full computer, analyze"),
    solo.RIVAL_ACTION_KIND_ANOMALY: N_(
        "Unless leading the next anomaly's column, mark its lowest open space"
    ),
    solo.RIVAL_ACTION_KIND_MESSAGE: N_("With no message on its way, send a spare message tile"),
    solo.RIVAL_ACTION_KIND_EXERTIAN: N_(
        "With fewer than {limit} Exertian cards and markers on that board, play a card face down"
    ),
}
_TASKS: dict[int, str] = {
    goals.TRIGGER_KIND_VISIT: NP_("task", "visit {bodies}"),
    goals.TRIGGER_KIND_LAUNCH: NP_("task", "launch"),
    goals.TRIGGER_KIND_SCAN: NP_("task", "scan"),
    goals.TRIGGER_KIND_RESEARCH: NP_("task", "research any tech"),
    goals.TRIGGER_KIND_TRACE: NP_("task", "mark a {trace} trace"),
    goals.TRIGGER_KIND_PAYMENT: NP_("task", "play a {credits}-credit card"),
    goals.TRIGGER_KIND_WIN: NP_("task", "win any sector"),
    goals.TRIGGER_KIND_MISSION: NP_("task", "complete a mission"),
}
# By CraftKind.
_CRAFT_TASKS = (NP_("task", "orbit or land at {bodies}"), NP_("task", "orbit"), NP_("task", "land"))


def add_solo_words(pieces: pb.SoloInfo) -> None:
    """The rewards within have their texts already."""
    for card in pieces.action_cards:
        for action in card.actions:
            gain = action.gain.text and _("Gain {gain}.", gain=action.gain.text)
            action.text = joined_sentences([sentence(_action(action, pieces)), gain])
    for objective in pieces.objectives:
        for task in objective.tasks:
            task.text = _task(task)


def _action(action: pb.RivalActionInfo, pieces: pb.SoloInfo) -> str:
    if action.HasField("flight"):
        return _flight(action.flight)
    if action.HasField("cost"):
        return _("Research for {cost}", cost=names.printed_amount(action.cost))
    return _(
        _ACTIONS[action.kind],
        side=names.side_name(action.side),
        signals=_signals([each.signal for each in action.signals.effects]),
        limit=pieces.exertian_limit,
    )


def _signals(signals: Sequence[pb.SignalEffect]) -> str:
    phrases = []
    for planet, alike in groupby(signals, lambda signal: signal.planet):
        count, name = sum(signal.count for signal in alike), names.body_name(planet)
        phrases.append(
            ngettext("a signal at {planet}", "{count} signals at {planet}", count, planet=name)
            if planet
            else ngettext("a signal from the row", "{count} signals from the row", count)
        )
    return listed(phrases)


def _flight(flight: pb.FlightInfo) -> str:
    targets = [
        _(
            "{planets} with {moves}",
            planets=listed((names.body_name(target.planet) for target in alike), "or"),
            moves=names.amount_text(parts.RESOURCE_MOVE, moves),
        )
        for moves, alike in groupby(flight.targets, lambda target: target.moves)
    ]
    if flight.takes_sample:
        message = N_("Fly to {targets}; land, and put a sample on the board")
    elif flight.craft == parts.CRAFT_KIND_LANDER:
        message = N_("Fly to {targets}; prefer to land")
    else:
        message = N_("Fly to {targets}; prefer to orbit")
    return _(message, targets=listed(targets, "or"))


def _task(task: pb.TaskInfo) -> str:
    if task.HasField("goal"):
        amount = names.amount_text(task.goal.count.resource, task.goal.at_least)
        if task.goal.count.resource == parts.RESOURCE_DATA:
            return pgettext("task", "have {amount} in the pool", amount=amount)
        return pgettext("task", "have {amount}", amount=amount)
    if colours := [names.colour_name(it.sector_colour) for it in task.when if it.sector_colour]:
        return pgettext("task", "win a {colours} sector", colours=listed(colours, "or"))
    return listed(map(_event, task.when), "or")


def _event(trigger: goals.Trigger) -> str:
    if trigger.tech_kind:
        kind = names.tech_kind_name(trigger.tech_kind)
        return pgettext("task", "research a {kind} tech", kind=kind)
    return pgettext(
        "task",
        _TASKS.get(trigger.kind) or _CRAFT_TASKS[trigger.craft],
        bodies=listed(map(names.body_name, trigger.bodies), "or"),
        trace=names.trace_name(trigger.trace_colour),
        credits=trigger.credits,
    )
