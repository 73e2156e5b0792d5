"""The round of turns: the script at the bottom of every running game."""

from typing import Final

from .. import causes, events
from .. import enums as e
from ..actions import Option
from ..core import Context, Effect, procedure
from ..decisions import Decision
from ..rules.deck import refill_row
from ..rules.hand import Tuck
from ..rules.stars import CompleteSectors
from .main_actions import MAIN_ACTIONS, main_options
from .milestones import start_next_due
from .passing import ROUNDS, take_income
from .scoring import end_game


class _BetweenTurns(Effect):
    def run(self, game: Context) -> None:
        game.locked = True
        table, players = game.table, game.players
        if start_next_due(game):
            game.again()
            return
        # Only a deck that had run out leaves a gap.
        refill_row(game)
        if not game.turn.number:
            _start_round(game, table.starting_seat)
            return
        for seat in game.clockwise((game.turn.seat + 1) % len(players)):
            if not players[seat].passed:
                _start_turn(game, seat)
                return
        if game.solo is not None:
            game.solo.end_round(game)
        if table.round == ROUNDS:
            end_game(game)
            return
        for seat in game.clockwise(table.starting_seat):
            game.act_as(seat)
            game.player.passed = False
            if not table.rules.income_on_pass and seat != game.rival:
                take_income(game)
        table.round += 1
        _start_round(game, (table.starting_seat + 1) % len(players))


def _start_round(game: Context, starting_seat: int) -> None:
    game.table.starting_seat = starting_seat
    if game.recording:
        game.events.append(events.round_started(game.table.round))
    _start_turn(game, starting_seat)


def _start_turn(game: Context, seat: int) -> None:
    turn = game.turn
    turn.number += 1
    turn.seat = seat
    turn.decisions = 0
    game.step.seat = seat
    if game.recording:
        game.events.append(events.turn_started(seat, turn.number))


def _end_turn(game: Context) -> None:
    turn = game.turn
    turn.move_points = 0
    if turn.effects:
        turn.effects.clear()
    game.step.position = 0
    if game.solo is not None:
        game.solo.end_turn(game)


class _ChooseMainAction(Decision):
    prompt = e.PROMPT_KIND_MAIN_ACTION

    def must_ask(self, game: Context) -> bool:
        return True

    def remaining(self, game: Context) -> int:
        return 1

    def options(self, game: Context) -> list[Option]:
        return main_options(game)

    def allows(self, game: Context, option: Option) -> bool:
        return option.kind <= e.PASS_ROUND and MAIN_ACTIONS[option.kind - 1].allows(game, option)

    def choose(self, game: Context, option: Option) -> None:
        # What the turn's end pushes must lie under the pass, so as to follow it.
        if option.kind == e.PASS_ROUND:
            _end_turn(game)
        MAIN_ACTIONS[option.kind - 1].perform(game, option)


class _EndTurn(Decision):
    prompt = e.PROMPT_KIND_END_TURN
    volatile = True

    def remaining(self, game: Context) -> int:
        return 1

    def options(self, game: Context) -> list[Option]:
        return [game.actions.end_turn]

    def choose(self, game: Context, option: Option) -> None:
        _end_turn(game)


TURNS: Final = procedure(
    e.PROCEDURE_TURNS,
    causes.NONE,
    _BetweenTurns(),
    _ChooseMainAction(),
    CompleteSectors(),
    _EndTurn(),
)
FIRST_TUCK: Final = procedure(e.PROCEDURE_FIRST_TUCK, causes.SET_UP, Tuck(optional=False))
