"""Running the step stack from one decision to the next."""

from seti.v1.actions_pb2 import Action
from seti.v1.events_pb2 import Event
from seti.v1.state_pb2 import PROMPT_KIND_MAIN_ACTION, GameState, Prompt, PromptKind
from seti_engine.errors import IllegalActionError
from seti_engine.game import Game
from seti_engine.revisions import RULES_REVISION, upgraded
from seti_engine.rules.aliens import SPECIES_ACTIONS
from seti_engine.rules.free_actions import FREE_ACTIONS, free_options
from seti_engine.rules.main_actions import MAIN_ACTIONS
from seti_engine.script import ActionRule, Decision
from seti_engine.wire import END_TURN, PASS, PROCEED, SKIP, LegalActions, parse_action

FREE_ACTION_LIMIT = 200
"""The decisions in one turn after which it offers no more free actions (TURN-7)."""

_FREE = {rule.kind: rule for rule in (*FREE_ACTIONS, *SPECIES_ACTIONS)}
# A message looks for a field of that name before it finds a method, so these are found once.
_parse_event, _kind_of, _serialize = Event.FromString, Action.WhichOneof, Action.SerializeToString
_clear = Prompt.ClearField


def legal_actions(state: GameState) -> LegalActions:
    """Every action open to the seat to act, in a stable order. Empty once the game is over."""
    game = Game(state)
    if not game.steps:
        return LegalActions(())
    if state.rules_revision != RULES_REVISION:
        return legal_actions(upgraded(state))
    options = _open_decision(game).options(game)
    if _may_act_freely(game):
        options += free_options(game)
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
    if state.rules_revision != RULES_REVISION:
        current = upgraded(state)
        events = apply(current, action)
        state.CopyFrom(current)
        return events
    decision = _open_decision(game)
    kind, encoded = _kind_of(action, "kind") or "", _serialize(action)
    if free := _FREE.get(kind):
        if not (_may_act_freely(game) and encoded in free.options(game)):
            raise _refusal(game, kind)
        _act_freely(game, decision, free, action)
    elif decision.allows(game, kind, encoded):
        game.turn.decisions += 1
        game.step.position += 1
        if encoded == SKIP:
            decision.skip(game)
        else:
            decision.choose(game, action)
        run(game)
    else:
        raise _refusal(game, kind)
    return [*map(_parse_event, game.events)]


def autopilot(state: GameState) -> Action:
    """A legal action for a seat that has left: it passes, or does as little as it can."""
    game = Game(state)
    if not game.steps:
        raise IllegalActionError("the game is over")
    if state.rules_revision != RULES_REVISION:
        return autopilot(upgraded(state))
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
        elif not _settle(game, operation):
            prompt = game.table.prompt
            prompt.seat = game.seat
            prompt.kind = operation.prompt
            prompt.card = step.card
            prompt.free_actions = _may_act_freely(game)
            if price := operation.price:
                prompt.price.resource, prompt.price.count = price.resource, price.count
            else:
                _clear(prompt, "price")
            return


def _settle(game: Game, decision: Decision) -> bool:
    """Make a decision unasked, if it is forced. False if its seat must be asked."""
    # The cheap tests come first: most decisions are asked without listing their options.
    if decision.must_ask(game):
        return False
    waits = decision.waits(game) and _may_act_freely(game)
    # Everyone can tell whether there is a free action: any card has a corner, and all else is on
    # the table.
    if waits and game.player.hand_size:
        return False
    options = decision.options(game)
    if len(options) > 1 or (waits and free_options(game)):
        return False
    game.step.position += 1
    if options[0] == SKIP:
        decision.skip(game)
    else:
        decision.choose(game, parse_action(options[0]))
    return True


def _act_freely(game: Game, decision: Decision, rule: ActionRule, action: Action) -> None:
    decisions = game.turn.decisions = game.turn.decisions + 1
    depth = len(game.steps)
    game.locked = True
    rule.take(game, action)
    game.locked = False
    # Mostly the action is over at once, and the same prompt stands.
    if len(game.steps) > depth or decisions >= FREE_ACTION_LIMIT or _settle(game, decision):
        run(game)


def _open_decision(game: Game) -> Decision:
    decision = game.enter().operations[game.step.position]
    assert isinstance(decision, Decision), "a state always rests at a decision"
    return decision


def _may_act_freely(game: Game) -> bool:
    turn = game.turn
    return not game.locked and game.seat == turn.seat and turn.decisions < FREE_ACTION_LIMIT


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
        why = f"it needs {MAIN_ACTIONS[kind].requirements()}"
    else:
        why = f'it is not among the choices of the open decision, "{decision}"'
    return IllegalActionError(f"{kind} is not legal: {why}")
