"""One decision of a recorded game: what the seat saw, what it did, and what a bot would do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import seti_engine as engine
from seti_cli.drawing.menu import draw_menu
from seti_cli.drawing.scene import SEAT_LETTERS, Scene
from seti_cli.drawing.screen import Screen, heading
from seti_cli.drawing.table import draw_table
from seti_cli.shared.messages import document
from seti_engine import Action, GameState, SetiError, View
from seti_records import Record, state_at
from seti_records.turns import seat_names
from seti_text import action_labels, action_text
from seti_text.language import _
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
    raise SetiError(
        _('"{text}" is not one seat of this game. Give --seat {seats}.', text=text, seats=choices)
    )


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
        return _(
            "Decision {number} is {decider}'s. {player} decides at {numbers}.",
            number=self.number,
            decider=names[engine.to_act(self.state)],
            player=names[self.seat],
            numbers=listed(map(str, nearest)),
        )


@dataclass(frozen=True)
class BotAnswer:
    """What a bot chose when it was asked."""

    bot: str
    seed: int
    action: Action
    differences: Sequence[int]
    """The seat's earlier decisions at which it chose otherwise than the record says."""


def print_moment(moment: Moment, asked: BotAnswer | None) -> None:
    screen, view = Screen(), moment.view
    scene = Scene(view, seat_names(moment.record))
    screen.show(draw_table(scene))
    place = heading(
        _("Decision {number} of {count}", number=moment.number, count=len(moment.record.decisions))
    )
    if not moment.is_own:
        screen.show(place, moment.whose())
        return
    screen.show(draw_menu(scene, engine.legal_actions(moment.state)), place)
    played, name = action_text(moment.played), printable(scene.names[moment.seat])
    if moment.record.decisions[moment.number - 1].autopilot:
        screen.show(_("The autopilot chose: {action}", action=played))
    else:
        screen.show(_("{player} chose: {action}", player=name, action=played))
    if asked:
        screen.show(*_answer_lines(asked, moment.played))


def _answer_lines(asked: BotAnswer, played: Action) -> Iterator[str]:
    bot, action = printable(asked.bot), action_text(asked.action)
    if asked.action == played:
        yield _("{bot} chooses: {action} (the same)", bot=bot, action=action)
    else:
        yield _("{bot} chooses: {action}", bot=bot, action=action)
    if asked.differences:
        yield _(
            "With seed {seed}, it first chose otherwise at decision {number}.",
            seed=asked.seed,
            number=asked.differences[0],
        )
    else:
        yield _("With seed {seed}, it made the seat's earlier choices too.", seed=asked.seed)


def moment_document(moment: Moment, asked: BotAnswer | None) -> dict[str, Any]:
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


def _answer_document(asked: BotAnswer) -> dict[str, Any]:
    return {
        "bot": asked.bot,
        "bot_seed": asked.seed,
        "answer": action_text(asked.action),
        "earlier_differences": list(asked.differences),
    }
