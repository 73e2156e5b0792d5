"""One decision of a recorded game: what the seat saw, what it did, and what a bot would do."""

import sys
import traceback
from contextlib import closing, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import seti_engine as engine
from seti_bots import BotError, load_bot
from seti_bots.driver import Driver
from seti_cli.drawing.menu import draw_menu
from seti_cli.drawing.scene import SEAT_LETTERS, Scene
from seti_cli.drawing.screen import Screen, heading
from seti_cli.drawing.table import draw_table
from seti_cli.messages import document
from seti_cli.replay.transcript import seat_names
from seti_engine import Action, GameState, SetiError, View
from seti_records import Record, action_label, action_text, state_at
from seti_records.prose import listed, printable


def find_seat(record: Record, text: str) -> int:
    """The seat that a number, a player's name or a letter stands for, in that order."""
    wanted, seats = text.strip().casefold(), range(len(record.names))
    for labels in (map(str, seats), record.names, SEAT_LETTERS[: len(seats)]):
        found = [seat for seat, label in enumerate(labels) if label.casefold() == wanted]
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


def ask_bot(moment: Moment, spec: str, seed: int) -> Action:
    """What a fresh bot chooses, once it has heard all that the seat had been told."""
    if not moment.is_own:
        raise SetiError(f"there is nothing to ask. {moment.whose()}")
    earlier = moment.record.decisions[: moment.number - 1]
    told = engine.events_for([event for made in earlier for event in made.events], moment.seat)
    legal = engine.legal_actions(moment.state)
    # What the bot prints is for its author, and must stay out of --json.
    with redirect_stdout(sys.stderr):
        make_bot = load_bot(spec)
        try:
            with closing(Driver(make_bot())) as driver:
                driver.start(moment.seat, seed)
                driver.hear(told)
                return legal[driver.choose(moment.view, legal)]
        except SetiError as error:
            raise BotError(f"{spec} failed: {error}") from error
        except (Exception, SystemExit) as error:
            raise BotError(f"{spec} failed{_place_of(error)}: {error!r}") from error


def print_moment(moment: Moment, asked: tuple[str, Action] | None) -> None:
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
        spec, answer = asked
        verdict = " (the same)" if answer == moment.played else ""
        screen.show(f"{printable(spec)} chooses: {action_text(answer)}{verdict}")


def moment_document(moment: Moment, asked: tuple[str, Action] | None) -> dict[str, Any]:
    view = moment.view
    legal = engine.legal_actions(moment.state) if moment.is_own else []
    return {
        "decision": moment.number,
        "seat": moment.seat,
        "to_act": engine.to_act(moment.state),
        "view": document(view),
        "legal_actions": [
            {"text": action_text(a), "label": action_label(a, view), "action": document(a)}
            for a in legal
        ],
        "played": action_text(moment.played) if moment.is_own else None,
        "asked": {"bot": asked[0], "answer": action_text(asked[1])} if asked else None,
    }


def _place_of(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f" at {Path(frame.filename).name}:{frame.lineno}, in {frame.name}"
