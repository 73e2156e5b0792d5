"""Triggered missions: spaces that wait for something to happen."""

from typing import Final

from .. import causes, events
from .. import enums as e
from ..actions import Option
from ..causes import Cause
from ..core import Context, procedure
from ..decisions import Decision
from ..state import Mission, each, replace
from .resources import reward


def occur(
    game: Context, kind: e.OccurrenceKind, detail: int = 0, planet: e.Body = e.BODY_UNSPECIFIED
) -> None:
    """Let the acting seat's tasks and missions react, after what is pushed later (MISSION-3)."""
    if game.player.missions and _waiting_spaces(game, kind, detail):
        step = game.push(TRIGGER)
        step.occurrence = kind
        step.detail = detail
    if game.solo is not None:
        game.solo.occur(game, kind, detail, planet)


def _waiting_spaces(game: Context, kind: e.OccurrenceKind, detail: int) -> list[Option]:
    options = []
    for mission in each(game.player.missions):
        card = mission.card
        spaces = game.cards[card].spaces
        for index in range(len(spaces)):
            trigger = spaces[index][0]
            if (
                trigger.kind == kind
                and (not trigger.details or detail in trigger.details)
                and index + 1 not in mission.covered
            ):
                options.append(game.actions.cover_space[card][index])
    return options


def _index_of(game: Context, card: int) -> int:
    return [mission.card for mission in each(game.player.missions)].index(card)


def put_aside(game: Context, card: int) -> None:
    """Make a mission of any kind a completed one."""
    del game.player.missions[_index_of(game, card)]
    game.player.completed_missions.append(card)
    if game.recording:
        game.events.append(events.mission_completed(game.seat, card))
    if game.solo is not None:
        occur(game, e.OCCURRENCE_KIND_MISSION)


class _CoverSpace(Decision):
    prompt = e.PROMPT_KIND_MISSION_SPACE
    optional = True

    def choices(self, game: Context) -> list[Option]:
        return _waiting_spaces(game, game.step.occurrence, game.step.detail)

    def cause(self, game: Context) -> Cause:
        choices = self.choices(game)
        return causes.MISSION[choices[0].card if choices[0].card == choices[-1].card else 0]

    def choose(self, game: Context, option: Option) -> None:
        card, space, index = option.card, option.space, _index_of(game, option.card)
        covered = [*game.player.missions[index].covered, space]
        replace(game.player.missions, index, Mission(card=card, covered=covered))
        if game.recording:
            game.events.append(events.space_covered(game.seat, card, space))
        if game.ruleset.spending_before_rotation and (
            game.step.occurrence == e.OCCURRENCE_KIND_PAYMENT
        ):
            game.steps[-2].rewarded = True
        if len(covered) == len(game.cards[card].spaces):
            put_aside(game, card)
        reward(game, game.find(e.SCRIPT_KIND_MISSION_SPACE, card, space), card)


TRIGGER: Final = procedure(e.PROCEDURE_TRIGGER, None, _CoverSpace())
