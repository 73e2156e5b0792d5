"""What a game counts for when seats left it in the first round: a loss for them, and no more."""

from collections.abc import Sequence

from seti.v1.game_pb2 import Game
from seti_server.ratings.skill import Skill, after_game, after_leaving


def skills_after(game: Game, skills: Sequence[Skill]) -> dict[int, Skill]:
    """The new skill of each seat for which the game counts.

    Those who stayed are rated as if they had had the table to themselves.
    """
    stayed = _stayed(game)
    after = {seat: after_leaving(skills, seat) for seat in range(len(skills)) if seat not in stayed}
    if len(stayed) > 1:
        ranks = [game.results[seat].rank for seat in stayed]
        after.update(zip(stayed, after_game([skills[seat] for seat in stayed], ranks), strict=True))
    return after


def won_by_walkover(game: Game, seat: int) -> bool:
    return game.rated and _stayed(game) == [seat]


def _stayed(game: Game) -> list[int]:
    return [number for number, seat in enumerate(game.seats) if seat.out_in_round != 1]
