"""Running the step stack from one decision to the next."""

from seti.v1.actions_pb2 import Action
from seti.v1.events_pb2 import Event
from seti.v1.state_pb2 import PROMPT_KIND_MAIN_ACTION, GameState, PromptKind
from seti_engine.errors import IllegalActionError, UnknownRevisionError
from seti_engine.game import Game
from seti_engine.rules.aliens import SPECIES
from seti_engine.rules.free_actions import FREE_ACTIONS
from seti_engine.rules.main_actions import MAIN_ACTIONS
from seti_engine.script import Decision
from seti_engine.wire import END_TURN, PASS, PROCEED, SKIP, LegalActions, parse_action

RULES_REVISION = 1
"""Rises with any change that shifts the meaning of a saved step, or the course of a game."""

FREE_ACTION_LIMIT = 200
"""The decisions in one turn after which it offers no more free actions (TURN-7)."""

_FREE = {
    rule.kind: rule
    for rule in (*FREE_ACTIONS, *(species.free_action for species in SPECIES.values()))
    if rule
}
_FREE_OPTIONS = [rule.options for rule in _FREE.values()]
_parse_event = Event.FromString


def legal_actions(state: GameState) -> LegalActions:
    """Every action open to the seat to act, in a stable order. Empty once the game is over."""
    game = Game(state)
    if not game.steps:
        return LegalActions(())
    options = _open_decision(game).options(game)
    if game.table.prompt.free_actions:
        for listed in _FREE_OPTIONS:
            options += listed(game)
    return LegalActions(options)


def apply(state: GameState, action: Action) -> list[Event]:
    """Take an action for the seat to act, and run on to the next decision. Changes `state`.

    Returns what happened, secrets included: see `events_for`. An action that is not legal raises
    IllegalActionError and changes nothing.
    """
    game = Game(state)
    if not game.steps:
        raise IllegalActionError("the game is over")
    if not isinstance(action, Action):
        raise IllegalActionError(f"expected an Action, not {type(action).__name__}")
    decision = _open_decision(game)
    kind, encoded = action.WhichOneof("kind") or "", action.SerializeToString()
    table = game.table
    if free := _FREE.get(kind):
        if not (table.prompt.free_actions and encoded in free.options(game)):
            raise _refusal(game, kind)
        game.locked = True
        table.turn.decisions += 1
        free.take(game, action)
    elif decision.allows(game, kind, encoded):
        table.turn.decisions += 1
        game.step.position += 1
        if encoded == SKIP:
            decision.skip(game)
        else:
            decision.choose(game, action)
    else:
        raise _refusal(game, kind)
    run(game)
    return list(map(_parse_event, game.events))


def autopilot(state: GameState) -> Action:
    """A legal action for a seat that has left: it passes, or does as little as it can."""
    game = Game(state)
    if not game.steps:
        raise IllegalActionError("the game is over")
    options = _open_decision(game).options(game)
    idle = (each for each in (PASS, END_TURN, SKIP, PROCEED) if each in options)
    return parse_action(next(idle, options[0]))


def run(game: Game) -> None:
    """Work through the steps until some seat must decide, or the game is over."""
    steps = game.steps
    while steps:
        operations = game.enter().operations
        step = game.step
        position = step.position
        if position == len(operations):
            del steps[-1]
            continue
        operation = operations[position]
        if not isinstance(operation, Decision):
            step.position = position + 1
            operation.run(game)
            continue
        if operation.must_ask(game):
            break
        options = operation.options(game)
        if len(options) > 1 or (operation.waits(game) and _has_free_action(game)):
            break
        step.position = position + 1
        if options[0] == SKIP:
            operation.skip(game)
        else:
            operation.choose(game, parse_action(options[0]))
    else:
        return
    prompt = game.table.prompt
    prompt.seat = game.seat
    prompt.kind = operation.prompt
    prompt.card = step.card
    prompt.free_actions = _may_act_freely(game)


def _open_decision(game: Game) -> Decision:
    if game.state.rules_revision != RULES_REVISION:
        raise UnknownRevisionError(
            f"the game was saved under rules revision {game.state.rules_revision}, and this "
            f"version plays revision {RULES_REVISION}: upgrade to go on with it"
        )
    decision = game.enter().operations[game.step.position]
    assert isinstance(decision, Decision), "a state always rests at a decision"
    return decision


def _may_act_freely(game: Game) -> bool:
    turn = game.table.turn
    return not game.locked and game.seat == turn.seat and turn.decisions < FREE_ACTION_LIMIT


def _has_free_action(game: Game) -> bool:
    """Everyone can tell this: any card has a corner, and all else is on the table."""
    return _may_act_freely(game) and (
        game.player.hand_size > 0 or any(listed(game) for listed in _FREE_OPTIONS)
    )


def _refusal(game: Game, kind: str) -> IllegalActionError:
    """Say why, from nothing but the public prompt and the kind of action."""
    prompt = game.table.prompt
    decision = PromptKind.Name(prompt.kind).removeprefix("PROMPT_KIND_").lower().replace("_", " ")
    if not kind:
        return IllegalActionError("the action is empty, or of an unknown kind")
    if kind in _FREE:
        why = "no free action is allowed at this decision"
        why = f"it needs {_FREE[kind].needs}" if prompt.free_actions else why
    elif kind in MAIN_ACTIONS and prompt.kind == PROMPT_KIND_MAIN_ACTION:
        why = f"it needs {MAIN_ACTIONS[kind].needs}"
    else:
        why = f'it is not among the choices of the open decision, "{decision}"'
    return IllegalActionError(f"{kind} is not legal: {why}")
