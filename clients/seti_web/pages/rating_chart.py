"""The line of a player's rating over their latest games."""

from collections.abc import Sequence
from dataclasses import dataclass

from seti.v1.rating_service_pb2 import PastGame, Season


@dataclass(frozen=True)
class RatingChart:
    ratings: list[float]
    """Oldest first: the rating before the first game, and after each."""

    @property
    def points(self) -> str:
        """The line, in a box of 100 by 100."""
        low, steps = min(self.ratings), len(self.ratings) - 1
        span = max(self.ratings) - low or 1
        return " ".join(
            f"{100 * step / steps:.1f},{100 - 100 * (rating - low) / span:.1f}"
            for step, rating in enumerate(self.ratings)
        )


def rating_chart(history: Sequence[PastGame], season: Season) -> RatingChart | None:
    """None unless the history has two rated games of that season."""
    games = [game for game in history if game.HasField("rating_after") and _within(game, season)]
    if len(games) < 2:
        return None
    after = [game.rating_after.value for game in reversed(games)]
    return RatingChart([games[-1].rating_before.value, *after])


def _within(game: PastGame, season: Season) -> bool:
    ended = game.end_time.ToNanoseconds()
    if season.HasField("end_time") and ended >= season.end_time.ToNanoseconds():
        return False
    return ended >= season.start_time.ToNanoseconds()
