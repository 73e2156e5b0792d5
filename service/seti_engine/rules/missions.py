"""Missions: conditions to meet, and spaces that wait for something to happen."""

from collections.abc import Iterable
from functools import cache

from seti.v1 import steps_pb2 as steps
from seti.v1.actions_pb2 import Action
from seti.v1.state_pb2 import PROMPT_KIND_MISSION_SPACE
from seti_engine.card import CARDS, Trigger, When
from seti_engine.game import Game
from seti_engine.pieces import (
    LANDER,
    ORBITER,
    OTHER_PLANETS,
    TECH_KINDS,
    TRACE_COLOURS,
    Body,
    Resource,
    SectorColour,
    TechKind,
    TraceColour,
    body_name,
    colour_name,
    resource_name,
    tech_kind_name,
    trace_name,
)
from seti_engine.rules.resources import reward
from seti_engine.script import SCRIPTS, Decision, procedure
from seti_engine.wire import actions

_COMPLETE = actions("complete_mission", "card")
_COVER = actions("cover_space", "card", "space")


def completable(game: Game) -> list[bytes]:
    options = []
    for mission in game.player.missions[:]:
        goal = CARDS[mission.card].mission
        if isinstance(goal, When) and goal.condition.holds(game):
            options.append(_COMPLETE(mission.card))
    return options


def complete(game: Game, card: int) -> None:
    """Complete a conditional or a delivery mission, and give its reward."""
    _put_aside(game, card)
    reward(game, SCRIPTS[steps.SCRIPT_KIND_CARD_REWARD, card, 0], card)


def _put_aside(game: Game, card: int) -> None:
    missions = game.player.missions
    del missions[[mission.card for mission in missions].index(card)]
    game.player.completed_missions.append(card)
    game.tell("mission_completed", card=card)


def occur(game: Game, kind: steps.OccurrenceKind.ValueType, detail: int = 0) -> None:
    """Let the acting seat's missions react, after whatever is pushed later (MISSION-3)."""
    if _waiting_spaces(game, kind, detail):
        step = game.push(_TRIGGER)
        step.occurrence = kind
        step.detail = detail


def _waiting_spaces(game: Game, kind: int, detail: int) -> list[bytes]:
    options: list[bytes] = []
    if cards := _spaces_by_card(kind, detail):
        for mission in game.player.missions[:]:
            for space in cards.get(mission.card, ()):
                if space not in mission.covered[:]:
                    options.append(_COVER(mission.card, space))
    return options


@cache
def _spaces_by_card(kind: int, detail: int) -> dict[int, list[int]]:
    """The spaces of all the game's missions that wait for this occurrence."""
    spaces: dict[int, list[int]] = {}
    for card in CARDS.values():
        for space, (trigger, _) in enumerate(card.spaces, 1):
            if (kind, detail) in trigger.occurrences:
                spaces.setdefault(card.number, []).append(space)
    return spaces


class _CoverSpace(Decision):
    prompt = PROMPT_KIND_MISSION_SPACE
    optional = True

    def choices(self, game: Game) -> list[bytes]:
        return _waiting_spaces(game, game.step.occurrence, game.step.detail)

    def choose(self, game: Game, action: Action) -> None:
        card, space = action.cover_space.card, action.cover_space.space
        mission = next(each for each in game.player.missions if each.card == card)
        mission.covered.append(space)
        game.tell("space_covered", card=card, space=space)
        if len(mission.covered) == len(CARDS[card].spaces):
            _put_aside(game, card)
        reward(game, SCRIPTS[steps.SCRIPT_KIND_MISSION_SPACE, card, space], card)


_TRIGGER = procedure(steps.PROCEDURE_TRIGGER, _CoverSpace())


def _trigger(text: str, kind: int, details: Iterable[int] = (0,)) -> Trigger:
    return Trigger(text, frozenset((kind, detail) for detail in details))


def you_visit(body: Body) -> Trigger:
    """Only a push is a visit out of turn, and none ends at a planet."""
    when = "" if body in OTHER_PLANETS else " on your own turn"
    return _trigger(f"you visit {body_name(body)}{when}", steps.OCCURRENCE_KIND_VISIT, [body])


def you_research(kind: TechKind) -> Trigger:
    text = f"you research a {tech_kind_name(kind)} tech"
    return _trigger(text, steps.OCCURRENCE_KIND_RESEARCH, [kind])


def you_mark_trace(colour: TraceColour) -> Trigger:
    return _trigger(f"you mark a {trace_name(colour)} trace", steps.OCCURRENCE_KIND_TRACE, [colour])


def you_mark_signal(colour: SectorColour) -> Trigger:
    text = f"you mark a signal in a {colour_name(colour)} sector"
    return _trigger(text, steps.OCCURRENCE_KIND_SIGNAL, [colour])


def you_pay(credits: int) -> Trigger:
    text = f"you play a {credits}-credit card"
    return _trigger(text, steps.OCCURRENCE_KIND_PAYMENT, [credits])


def you_use_corner(resource: Resource) -> Trigger:
    text = f"you discard a card from your hand for a {resource_name(resource)} corner"
    return _trigger(text, steps.OCCURRENCE_KIND_CORNER, [resource])


YOU_LAUNCH = _trigger("you launch", steps.OCCURRENCE_KIND_LAUNCH)
YOU_SCAN = _trigger("you scan", steps.OCCURRENCE_KIND_SCAN)
YOU_ORBIT = _trigger("you orbit", steps.OCCURRENCE_KIND_CRAFT, [ORBITER])
YOU_LAND = _trigger("you land", steps.OCCURRENCE_KIND_CRAFT, [LANDER])
YOU_ORBIT_OR_LAND = _trigger("you orbit or land", steps.OCCURRENCE_KIND_CRAFT, [ORBITER, LANDER])
YOU_RESEARCH = _trigger("you research any tech", steps.OCCURRENCE_KIND_RESEARCH, TECH_KINDS)
YOU_MARK_TRACE = _trigger("you mark any trace", steps.OCCURRENCE_KIND_TRACE, TRACE_COLOURS)
YOU_VISIT_A_PLANET = _trigger(
    "you visit a planet other than Earth", steps.OCCURRENCE_KIND_VISIT, OTHER_PLANETS
)
