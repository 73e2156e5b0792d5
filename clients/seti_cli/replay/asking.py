"""Taking a bot through a recorded game, to see what it does at one decision."""

import random
import sys
from collections.abc import Sequence
from contextlib import chdir, closing, redirect_stdout
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import seti_engine as engine
from seti_arena.folder import locate_game
from seti_arena.results import Failure
from seti_arena.settings import Entrant
from seti_bots import BotError, BotSpecError, load_bot
from seti_bots.driver import Driver, SeatClock
from seti_bots.loading import looks_like_bot
from seti_bots.specs import parse_spec, toml_value, without_options
from seti_cli.replay.decision import BotAnswer, Moment
from seti_cli.shared.tracebacks import print_traceback
from seti_engine import SetiError
from seti_records import state_at
from seti_text.prose import folded


@dataclass(frozen=True)
class _Question:
    entrant: Entrant
    seed: int
    clock: SeatClock | None


def ask_bot(
    moment: Moment, source: str, bot: str, options: Sequence[str], seed: int | None
) -> BotAnswer:
    """A game in a results folder supplies the seat's seed, the clock and the entrants."""
    if not moment.is_own:
        raise SetiError(f"there is nothing to ask. {moment.whose()}")
    question = _question(moment, Path(source), bot)
    entrant = question.entrant
    entrant = replace(entrant, options=entrant.options | dict(map(_option, options)))
    question = _Question(entrant, question.seed if seed is None else seed, question.clock)
    # If the folder is gone, loading says what the bot misses.
    home = entrant.directory if entrant.directory.is_dir() else Path()
    try:
        # What the bot prints is for its author, and must stay out of --json.
        with redirect_stdout(sys.stderr), chdir(home):
            return _play_up_to(moment, question)
    except BotSpecError as error:
        if home.resolve() == Path.cwd():
            raise
        raise BotSpecError(f"in {home.resolve()}, where the entrant runs: {error}") from None


def _question(moment: Moment, source: Path, bot: str) -> _Question:
    typed, found = Entrant(bot, bot), locate_game(source, moment.record)
    if not found:
        return _Question(typed, 0, None)
    settings, number = found
    entrant = _entrant_called(bot, settings.entrants)
    if not entrant:
        name, options = parse_spec(bot)
        named = _entrant_called(name, settings.entrants)
        entrant = replace(named, options=named.options | options) if named else typed
    if entrant.remote:
        raise SetiError(f"{entrant.name} played remotely. Give --ask the bot itself.")
    if settings.is_untrusted(entrant) and entrant.bot != bot.strip():
        raise SetiError(
            f"{entrant.name} is a stranger's bot, which --ask would run unconfined. If you trust"
            " it, give --ask its file."
        )
    clock = SeatClock(settings.clock.bank, settings.clock.increment) if settings.timed else None
    return _Question(entrant, settings.bot_seed(number, moment.seat), clock)


def _entrant_called(name: str, entrants: Sequence[Entrant]) -> Entrant | None:
    alike = (e for e in entrants if folded(e.name) == folded(name))
    named = sorted(alike, key=lambda e: e.name.casefold() != name.strip().casefold())
    # Folders get passed around, so one can't make "greedy" stand for a program of its own.
    return next((e for e in named if _is_alias(e) or not looks_like_bot(name)), None)


def _is_alias(entrant: Entrant) -> bool:
    """Whether its name is its bot, perhaps with options and a number."""
    name = without_options(entrant.name, entrant.directory)
    return entrant.bot in (name, name.rpartition("#")[0])


def _option(text: str) -> tuple[str, Any]:
    key, equals, value = (part.strip() for part in text.partition("="))
    if not (key and equals):
        raise SetiError(f'--option takes KEY=VALUE, as in depth=3, and not "{text}".')
    parsed = toml_value(value)
    return key, value if parsed is None else parsed


def _play_up_to(moment: Moment, question: _Question) -> BotAnswer:
    """Make the calls of the game itself. Whatever the bot answers, the record's action follows."""
    entrant, seat = question.entrant, moment.seat
    make_bot = load_bot(entrant.bot, entrant.options)
    state, differences, when = state_at(moment.record, 1), [], "at its start"
    random.seed(question.seed)
    try:
        with closing(Driver(make_bot())) as driver:

            def choose() -> engine.Action:
                legal = engine.legal_actions(state)
                return legal[driver.choose(engine.view(state, seat), legal, question.clock)]

            driver.start(seat, question.seed)
            for number, made in enumerate(moment.record.decisions[: moment.number - 1], 1):
                when = f"at decision {number}"
                if made.seat == seat and not made.autopilot and choose() != made.action:
                    differences.append(number)
                driver.hear(engine.events_for(engine.apply(state, made.action), seat))
            when = f"at decision {moment.number}"
            action, when = choose(), "as it closed"
    except (Exception, SystemExit) as error:
        print_traceback(error)
        detail = Failure.from_error(error).detail
        raise BotError(f"{entrant.name} failed {when}: {detail}") from error
    return BotAnswer(entrant.name, question.seed, action, differences)
