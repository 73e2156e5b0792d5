"""The round of turns: the script at the bottom of every running game."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from seti.v1.actions_pb2 import Action
from seti.v1.state_pb2 import PROMPT_KIND_END_TURN, PROMPT_KIND_MAIN_ACTION
from seti.v1.steps_pb2 import PROCEDURE_TURNS
from seti_engine.game import Game
from seti_engine.pieces import CREDIT, ENERGY, PUBLICITY
from seti_engine.rules.deck import refill_row
from seti_engine.rules.main_actions import MAIN_ACTIONS
from seti_engine.rules.milestones import start_next_due
from seti_engine.rules.passing import ROUNDS, take_income
from seti_engine.rules.scoring import end_game
from seti_engine.rules.stars import CompleteSectors
from seti_engine.script import Decision, Do, procedure
from seti_engine.wire import END_TURN, events

_TURN_STARTED = events("turn_started", "number")


def _between_turns(game: Game) -> None:
    game.locked = True
    table = game.table
    if start_next_due(game):
        game.again()
        return
    # Only a deck that had run out leaves a gap.
    refill_row(game)
    if not game.turn.number:
        _start_round(game, 0)
        return
    players = game.players
    for seat in game.clockwise((game.turn.seat + 1) % len(players)):
        if not players[seat].passed:
            _start_turn(game, seat)
            return
    if table.round == ROUNDS:
        end_game(game)
        return
    for seat in game.clockwise(table.starting_seat):
        game.act_as(seat)
        game.player.passed = False
        if not table.rules.income_on_pass:
            take_income(game)
    table.round += 1
    _start_round(game, (table.starting_seat + 1) % len(players))


def _start_round(game: Game, starting_seat: int) -> None:
    game.table.starting_seat = starting_seat
    game.announce("round_started", round=game.table.round)
    _start_turn(game, starting_seat)


def _start_turn(game: Game, seat: int) -> None:
    turn = game.turn
    turn.number += 1
    turn.seat = game.step.seat = seat
    turn.decisions = 0
    game.act_as(seat)
    game.events.append(_TURN_STARTED(seat, turn.number))


def _end_turn(game: Game) -> None:
    turn = game.turn
    turn.move_points = 0
    turn.ClearField("effects")
    game.step.position = 0


@lru_cache(maxsize=4096)
def _within_means(
    credits: int, energy: int, publicity: int
) -> list[Callable[[Game], Sequence[bytes]]]:
    """What lists each kind of main action whose price these resources cover."""
    held = {CREDIT: credits, ENERGY: energy, PUBLICITY: publicity}
    return [
        rule.options
        for rule in MAIN_ACTIONS.values()
        if all(held[cost.resource] >= cost.count for cost in rule.price)
    ]


class _MainAction(Decision):
    prompt = PROMPT_KIND_MAIN_ACTION

    def must_ask(self, game: Game) -> bool:
        return True

    def options(self, game: Game) -> list[bytes]:
        player = game.player
        options: list[bytes] = []
        for listed in _within_means(player.credits, player.energy, player.publicity):
            options += listed(game)
        return options

    def allows(self, game: Game, kind: str, encoded: bytes) -> bool:
        return kind in MAIN_ACTIONS and MAIN_ACTIONS[kind].allows(game, encoded)

    def choose(self, game: Game, action: Action) -> None:
        MAIN_ACTIONS[action.WhichOneof("kind") or ""].perform(game, action)
        if game.player.passed:
            _end_turn(game)


class _EndTurn(Decision):
    prompt = PROMPT_KIND_END_TURN
    volatile = True

    def options(self, game: Game) -> list[bytes]:
        return [END_TURN]

    def choose(self, game: Game, action: Action) -> None:
        _end_turn(game)


TURNS = procedure(PROCEDURE_TURNS, Do(_between_turns), _MainAction(), CompleteSectors(), _EndTurn())
