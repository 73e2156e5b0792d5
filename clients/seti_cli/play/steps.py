"""A person's draft, in the steps that were typed: an action, or all the moves of a route."""

from collections.abc import Sequence

import seti_engine as engine
from seti_cli.play.history import GameHistory
from seti_engine import Action, ActionFacts, Event


class Steps:
    def __init__(self, history: GameHistory) -> None:
        self._history = history
        self.began_at = len(history.log)
        """How many entries the log had before the draft's."""
        self._draft = engine.Draft(history.update.view)
        self._lengths: list[int] = []

    @property
    def actions(self) -> list[Action]:
        return self._draft.actions

    @property
    def history(self) -> GameHistory:
        """The game as the person sees it, with these steps taken."""
        return self._history.with_draft(self._draft, self.began_at)

    def last_facts(self, step: Sequence[Action]) -> ActionFacts:
        """Those of a further step's last action, which alone can end the draft."""
        trial = engine.Draft(self._draft.view)
        for action in step[:-1]:
            trial.take(action)
        return engine.action_facts(step[-1], trial.view)

    def take(self, step: Sequence[Action]) -> None:
        for action in step:
            self._draft.take(action)
        self._lengths.append(len(step))

    def finish(self, last: Sequence[Action]) -> list[Action]:
        """All the actions to submit."""
        self._history.keep_draft(self._draft, self.began_at)
        return [*self._draft.actions, *last]

    def undo(self) -> tuple[list[Action], list[Event]]:
        """Take the last step back, and return its actions and events."""
        actions, events = self._draft.actions, self._draft.events
        for _ in range(self._lengths.pop()):
            self._draft.undo()
        return actions[len(self._draft.actions) :], events[len(self._draft.events) :]
