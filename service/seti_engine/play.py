"""Playing on a GameState message."""

from seti.v1.actions_pb2 import Action
from seti.v1.events_pb2 import Event
from seti.v1.state_pb2 import GameState
from seti_engine.action_ids import LegalActions, option_of
from seti_engine.errors import IllegalActionError
from seti_engine.game import flow
from seti_engine.game.core import Context
from seti_engine.game.rulesets import ruleset_of
from seti_engine.refusals import refusal

_parse_event = Event.FromString


def at_decision(state: GameState, recording: bool = False) -> Context:
    """A context at the state's open decision. Raises IllegalActionError if the game is over."""
    game = Context(state, ruleset_of(state.rules_revision), recording)
    if not game.enter():
        raise IllegalActionError("the game is over")
    return game


def legal_actions(state: GameState) -> LegalActions:
    """Every action open to the seat to act, in a stable order. Empty once the game is over."""
    try:
        game = at_decision(state)
    except IllegalActionError:
        return LegalActions(())
    return LegalActions([option.encoded for option in flow.legal_options(game)])


def apply(state: GameState, action: Action) -> list[Event]:
    """Take an action for the seat to act, and run on to the next decision. Changes `state`.

    Returns what happened, secrets included: see `events_for`. An action that is not legal raises
    IllegalActionError and changes nothing.
    """
    game, option = at_decision(state, True), option_of(action)
    if option is None or not flow.is_legal(game, option):
        raise refusal(game, action)
    flow.take(game, option)
    return [*map(_parse_event, game.events)]


def autopilot(state: GameState) -> Action:
    """A legal action for a seat that has left: it passes, or does as little as it can."""
    return Action.FromString(flow.idle_option(at_decision(state)).encoded)
