"""The events of a solo game, as clauses like those of events.py."""

from seti.v1 import components_pb2 as parts
from seti.v1 import events_pb2 as events
from seti.v1 import solo_pb2 as solo
from seti_text.language import N_, _, ngettext
from seti_text.names import (
    action_card_id,
    amount_text,
    body_name,
    gold_side_name,
    objective_id,
    tech_kind_name,
)
from seti_text.rewards import sample_text


def solo_clause(happening: object, who: str) -> str:
    """Empty for an event that any game can have."""
    return _of_the_rival(happening, who) or _with_objectives(happening, who)


def _of_the_rival(happening: object, who: str) -> str:
    match happening:
        case solo.RivalCardRevealed(card=card, replaces=old):
            swap = N_("{who} replaces {old} with the species' action card {card}")
            message = swap if old else N_("{who} reveals the action card {card}")
            return _(message, who=who, card=action_card_id(card), old=action_card_id(old))
        case solo.RivalActed(action=0):
            return _("{who} can take none of its actions", who=who)
        case solo.RivalActed(action=action):
            return _("{who} takes its action {number}", who=who, number=action)
        case solo.RivalCardAdded():
            return _("{who} completes a lap, and adds an advanced card to its deck", who=who)
        case solo.RivalTechSpent(kind=kind):
            return _("{who} spends a {kind} tech", who=who, kind=tech_kind_name(kind))
        case solo.RivalSampleTaken(planet=planet, sample=sample):
            return _(
                "{who} puts a sample ({reward}) from {planet} on the Mascamites' board",
                who=who,
                reward=sample_text(sample),
                planet=body_name(planet),
            )
        case events.GoldTileMarked(side=side, points=0):
            tile = gold_side_name(side)
            return _("{who} blocks the first place of the gold tile {tile}", who=who, tile=tile)
    return ""


def _with_objectives(happening: object, who: str) -> str:
    match happening:
        case solo.TaskMarked(objective=objective, task=task):
            label = objective_id(objective)
            return _("{who} marks task {task} of objective {id}", who=who, task=task, id=label)
        case solo.ObjectiveCompleted(objective=objective):
            return _("{who} completes objective {id}", who=who, id=objective_id(objective))
        case solo.ObjectivesSpent(count=count, missing=0):
            return ngettext(
                "{who} spends {count} objective", "{who} spends {count} objectives", count, who=who
            )
        case solo.ObjectivesSpent(count=count, missing=missing):
            return ngettext(
                "{who} spends {count} objective, and is {missing} short",
                "{who} spends {count} objectives, and is {missing} short",
                count,
                who=who,
                missing=missing,
            )
        case solo.ObjectivesScored(count=count, points=points):
            return ngettext(
                "{who} scores {points} for {count} objective that is left",
                "{who} scores {points} for {count} objectives that are left",
                count,
                who=who,
                points=amount_text(parts.RESOURCE_POINT, points),
            )
    return ""
