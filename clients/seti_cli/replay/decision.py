"""One decision of a recorded game: what the seat saw, what it did, and what a bot would do."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import seti_engine as engine
from seti_cli.drawing.menu import draw_menu
from seti_cli.drawing.scene import SEAT_LETTERS, Scene
from seti_cli.drawing.screen import Screen, heading
from seti_cli.drawing.table import draw_table
from seti_cli.messages import document
from seti_cli.replay.transcript import seat_names
from seti_engine import Action, GameState, SetiError, View
from seti_records import Record, state_at
from seti_text import action_labels, action_text
from seti_text.prose import folded, listed, printable


def find_seat(record: Record, text: str) -> int:
    """The seat that a number, a player's name or a letter stands for, in that order."""
    seats = range(len(record.names))
    kinds = ([str(seat) for seat in seats], record.names, SEAT_LETTERS[: len(seats)])
    for labels, plain in product(kinds, (str.casefold, folded)):
        found = [seat for seat, label in enumerate(labels) if plain(label) == plain(text.strip())]
        if len(found) == 1:
            return found[0]
    choices = listed((f"{seat} ({name})" for seat, name in enumerate(seat_names(record))), "or")
    raise SetiError(f'"{text}" is not one seat of this game. Give --seat {choices}.')


@dataclass(frozen=True)
class Moment:
    """A game just before one of its decisions, as one seat saw it."""

    record: Record
    number: int
    seat: int
    state: GameState

    @classmethod
    def of(cls, record: Record, number: int, seat: int | None) -> "Moment":
        state = state_at(record, number)
        if engine.is_over(state):
            raise SetiError(f"the game is over before decision {number}. Try --verify.")
        return cls(record, number, engine.to_act(state) if seat is None else seat, state)

    @property
    def view(self) -> View:
        return engine.view(self.state, self.seat)

    @property
    def is_own(self) -> bool:
        return engine.to_act(self.state) == self.seat

    @property
    def played(self) -> Action:
        return self.record.decisions[self.number - 1].action

    def whose(self) -> str:
        """Say that the decision is another seat's, and where this seat's nearest ones are."""
        names = [printable(name) for name in seat_names(self.record)]
        own = [n for n, made in enumerate(self.record.decisions, 1) if made.seat == self.seat]
        nearest = [n for n in own if n < self.number][-1:] + [n for n in own if n > self.number][:1]
        return (
            f"Decision {self.number} is {names[engine.to_act(self.state)]}'s. "
            f"{names[self.seat]} decides at {listed(map(str, nearest))}."
        )


@dataclass(frozen=True)
class Answer:
    """What a bot chose when it was asked."""

    bot: str
    seed: int
    action: Action
    differences: Sequence[int]
    """The seat's earlier decisions at which it chose otherwise than the record says."""


def print_moment(moment: Moment, asked: Answer | None) -> None:
    screen, view = Screen(), moment.view
    scene = Scene(view, seat_names(moment.record))
    screen.show(draw_table(scene))
    place = heading(f"Decision {moment.number} of {len(moment.record.decisions)}")
    if not moment.is_own:
        screen.show(place, moment.whose())
        return
    screen.show(draw_menu(scene, engine.legal_actions(moment.state)), place)
    by_autopilot = moment.record.decisions[moment.number - 1].autopilot
    who = "The autopilot" if by_autopilot else printable(scene.names[moment.seat])
    screen.show(f"{who} chose: {action_text(moment.played)}")
    if asked:
        verdict = " (the same)" if asked.action == moment.played else ""
        screen.show(f"{printable(asked.bot)} chooses: {action_text(asked.action)}{verdict}")
        before = "it made the seat's earlier choices too"
        if asked.differences:
            before = f"it first chose otherwise at decision {asked.differences[0]}"
        screen.show(f"With seed {asked.seed}, {before}.")


def moment_document(moment: Moment, asked: Answer | None) -> dict[str, Any]:
    view = moment.view
    legal = engine.legal_actions(moment.state) if moment.is_own else []
    return {
        "decision": moment.number,
        "seat": moment.seat,
        "to_act": engine.to_act(moment.state),
        "view": document(view),
        "legal_actions": [
            {"text": action_text(a), "label": label, "action": document(a)}
            for a, label in zip(legal, action_labels(legal, view), strict=True)
        ],
        "played": action_text(moment.played) if moment.is_own else None,
        "asked": _answer_document(asked) if asked else None,
    }


def _answer_document(asked: Answer) -> dict[str, Any]:
    return {
        "bot": asked.bot,
        "bot_seed": asked.seed,
        "answer": action_text(asked.action),
        "earlier_differences": list(asked.differences),
    }
