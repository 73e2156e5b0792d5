"""Each season's ratings and places. A game is counted exactly once, however often it comes."""

from collections.abc import Callable, Sequence

from seti.v1.game_pb2 import SEAT_STATUS_JOINED, Game
from seti.v1.matchmaking_storage_pb2 import StoredRatedGame
from seti.v1.player_service_pb2 import Account
from seti.v1.rating_service_pb2 import Profile, Rating
from seti_server.damage import Damage
from seti_server.errors import RefusalError
from seti_server.ratings.skill import Skill
from seti_server.ratings.store import ProfileChange, RatingStore
from seti_server.ratings.walkovers import skills_after
from seti_server.store.packing import pack, unpack

# Repeats come from the outbox within seconds. This time stands still during an outage.
_REMEMBER_GAMES_MS = 7 * 24 * 3_600_000
_ABOVE_ANY_RATING = 10_000


class Ladder:
    def __init__(self, store: RatingStore, now: Callable[[], int], damage: Damage) -> None:
        self._store = store
        self._now = now
        self._damage = damage

    async def count(self, game: Game) -> StoredRatedGame:
        """Count a finished game in the current season, unless it has been counted in any.

        Returns what it did to the ratings when it was counted.
        """
        player_ids = [seat.player_id for seat in game.seats]
        while True:
            season = await self._store.current_season()
            stored = await self._store.profiles(season, player_ids)
            outcome, changes = _rate(game, stored, list(map(self._read, player_ids, stored)))
            now = self._now()
            if remembered := await self._store.count(
                season, game.id, pack(outcome), changes, now, now - _REMEMBER_GAMES_MS
            ):
                return unpack(StoredRatedGame, remembered)

    async def outcome(self, game_id: str) -> StoredRatedGame | None:
        """What a game did to the ratings, for a week after it was counted."""
        remembered = await self._store.outcome(game_id)
        return unpack(StoredRatedGame, remembered) if remembered else None

    async def current_profiles(self, player_ids: Sequence[str]) -> list[Profile]:
        """Without their places."""
        stored = await self._store.profiles(await self._store.current_season(), player_ids)
        return list(map(self._read, player_ids, stored))

    async def profile(self, season: int, player: Account) -> Profile:
        [stored] = await self._store.profiles(season, [player.id])
        profile = self._read(player.id, stored)
        profile.player_id, profile.name = player.id, player.name
        if profile.rated_games:
            profile.place, _ = await self._store.keys_after(season, _key(profile), 0)
        return profile

    async def page(self, season: int, after: str, count: int) -> tuple[list[Profile], str]:
        """Profiles, best first, and the key to go on from (empty at the end)."""
        ahead, keys = await self._store.keys_after(season, after, count + 1)
        stored = await self._store.profiles(season, [_player_in(key) for key in keys[:count]])
        profiles = []
        for place, (key, value) in enumerate(zip(keys, stored, strict=False), ahead + 1):
            if profile := await self._listed_under(season, key, value):
                profile.place = place
                profiles.append(profile)
        return profiles, keys[count - 1] if len(keys) > count else ""

    async def remove(self, season: int, player_id: str) -> Profile:
        """Take a player off a season's ladder, and return the profile that they had."""
        while True:
            [stored] = await self._store.profiles(season, [player_id])
            profile = self._read(player_id, stored)
            if await self._store.remove(season, player_id, _key(profile), stored):
                return profile

    async def remove_from_all_seasons(self, player_id: str) -> None:
        for season in range(await self._store.current_season(), 0, -1):
            await self.remove(season, player_id)

    async def _listed_under(self, season: int, key: str, stored: bytes) -> Profile | None:
        player_id = _player_in(key)
        try:
            profile = self._read(player_id, stored)
        except RefusalError:
            # Only a newer replica can read it.
            return None
        if key == _key(profile):
            return profile
        # The rating has just changed; or it was damaged, and so left its key behind.
        await self._store.drop_key(season, player_id, key, stored)
        return None

    def _read(self, player_id: str, stored: bytes) -> Profile:
        """A player whose profile is damaged starts afresh."""

        def is_sound(profile: Profile) -> bool:
            return profile.player_id == player_id and profile.rating.sigma > 0

        profile = self._damage.read(Profile, stored, is_sound, player=player_id) if stored else None
        return profile or Profile(rating=_rating(Skill()))


def _rate(
    game: Game, stored: list[bytes], profiles: list[Profile]
) -> tuple[StoredRatedGame, list[ProfileChange]]:
    ratings = [profile.rating for profile in profiles]
    outcome, changes = StoredRatedGame(before=ratings, after=ratings), []
    for number, skill in skills_after(game, [Skill(r.mu, r.sigma) for r in ratings]).items():
        seat, before = game.seats[number], profiles[number]
        won = game.results[number].rank == 1 and seat.status == SEAT_STATUS_JOINED
        after = Profile(
            player_id=seat.player_id,
            name=seat.name,
            rating=_rating(skill),
            rated_games=before.rated_games + 1,
            wins=before.wins + won,
        )
        outcome.after[number].CopyFrom(after.rating)
        changes.append(
            ProfileChange(seat.player_id, stored[number], pack(after), _key(before), _key(after))
        )
    return outcome, changes


def _rating(skill: Skill) -> Rating:
    return Rating(mu=skill.mu, sigma=skill.sigma, value=skill.rating)


def _key(profile: Profile) -> str:
    """Sorts as text in the leaderboard's order."""
    return f"{_ABOVE_ANY_RATING - profile.rating.value:015.9f}:{profile.player_id}"


def _player_in(key: str) -> str:
    return key.partition(":")[2]
