"""Actions that are tried without being committed, on a state imagined from one seat's view."""

from random import Random
from typing import NamedTuple

from seti.v1.actions_pb2 import Action
from seti.v1.events_pb2 import Event
from seti.v1.state_pb2 import GameState, View
from seti_engine import views
from seti_engine.action_ids import LegalActions, option_of
from seti_engine.errors import DraftEndError, IllegalActionError
from seti_engine.game import enums as e
from seti_engine.game import flow
from seti_engine.game.actions import Option
from seti_engine.game.core import Context
from seti_engine.game.state import copy_of
from seti_engine.play import at_decision, legal_actions
from seti_engine.refusals import refusal
from seti_engine.sampling import sample_state


def is_to_act(view: View) -> bool:
    table = views.checked_view(view).table
    return view.HasField("seat") and view.seat == table.prompt.seat and bool(table.steps)


def imagined(view: View) -> Context:
    """The viewer's open decision, with all that it can't know made up, always in the same way."""
    if not is_to_act(view):
        raise IllegalActionError("the view is not that of the seat to act")
    return at_decision(sample_state(view, Random(0)))


def legal_option(game: Context, action: Action) -> Option:
    option = option_of(action)
    if option is None or not flow.is_legal(game, option):
        raise refusal(game, action)
    return option


class Attempt:
    """A legal option, taken in a copy of the state."""

    def __init__(self, before: Context, option: Option) -> None:
        self.after = after = at_decision(copy_of(before.state), recording=True)
        flow.take(after, option)
        self.events = [Event.FromString(event) for event in after.events]
        moved_on = after.table.over or after.turn.number != before.turn.number
        # A turn also ends unasked, when no free action is left. After chance, that is not sure.
        self.ends_turn = option.kind in (e.END_TURN, e.PASS_ROUND) or (
            not after.revealed and _in_turn(before) and (moved_on or not _in_turn(after))
        )
        self.ends_draft = (
            after.revealed or self.ends_turn or moved_on or after.table.prompt.seat != before.seat
        )


def _in_turn(game: Context) -> bool:
    """The bottom step rests at its first operation from the end of one turn to the next."""
    return game.steps[0].position > 0


class _TakenAction(NamedTuple):
    action: Action
    events: list[Event]
    before: GameState


class Draft:
    """The viewer's next actions, which can be taken back.

    It is made from the view alone, and refuses an action whose outcome depends on more. So it
    shows exactly what will follow when its `actions` are submitted in order.
    Raises IllegalActionError unless the viewer is to act.
    """

    def __init__(self, view: View) -> None:
        self._state = imagined(view).state
        self.start = view
        """The view that it began at."""
        self._entries: list[_TakenAction] = []

    @property
    def actions(self) -> list[Action]:
        """Those taken so far, in order."""
        return [entry.action for entry in self._entries]

    @property
    def events(self) -> list[Event]:
        """What the seat will be told of them."""
        return [event for entry in self._entries for event in entry.events]

    @property
    def view(self) -> View:
        """The seat's view after them."""
        return views.view(self._state, self.start.seat)

    @property
    def legal_actions(self) -> LegalActions:
        """What the seat may do next, whether or not that ends the draft."""
        return legal_actions(self._state)

    def take(self, action: Action) -> list[Event]:
        """Add an action, and return its events.

        Raises DraftEndError for one that can't be taken back, as `ActionFacts.ends_draft` says
        beforehand, and IllegalActionError for one that is not legal. Neither changes the draft.
        """
        before = at_decision(self._state)
        option = legal_option(before, action)
        attempt = Attempt(before, option)
        if attempt.ends_draft:
            raise DraftEndError(
                f"{action.WhichOneof('kind')} can't be taken back, since it {_why_last(attempt)}"
            )
        events = views.events_for(attempt.events, self.start.seat)
        self._entries.append(_TakenAction(Action.FromString(option.encoded), events, self._state))
        self._state = attempt.after.state
        return events[:]

    def undo(self) -> Action:
        """Take the last action back, and return it. Raises IllegalActionError if there is none."""
        if not self._entries:
            raise IllegalActionError("the draft has no action to take back")
        action, _, self._state = self._entries.pop()
        return action


def _why_last(attempt: Attempt) -> str:
    if attempt.ends_turn:
        return "ends the turn"
    return "reveals something hidden" if attempt.after.revealed else "lets another seat decide"
