"""Every player's rating and place. A game is counted exactly once, however often it is reported."""

from collections.abc import Callable

from seti.v1.game_pb2 import SEAT_STATUS_JOINED, Game
from seti.v1.matchmaking_storage_pb2 import StoredRatedGame
from seti.v1.player_service_pb2 import Account
from seti.v1.rating_service_pb2 import Profile, Rating
from seti_server.damage import Damage
from seti_server.errors import RefusalError
from seti_server.ratings.skill import Skill, after_game
from seti_server.ratings.store import Change, RatingStore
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
        """Count a finished game, and return what it did to the ratings when it was counted."""
        while True:
            player_ids = [seat.player_id for seat in game.seats]
            stored = await self._store.profiles(player_ids)
            outcome, changes = _rate(game, stored, list(map(self._read, player_ids, stored)))
            now = self._now()
            if remembered := await self._store.count(
                game.id, pack(outcome), changes, now, now - _REMEMBER_GAMES_MS
            ):
                return unpack(StoredRatedGame, remembered)

    async def rating(self, player_id: str) -> Rating:
        [stored] = await self._store.profiles([player_id])
        return self._read(player_id, stored).rating

    async def profile(self, player: Account) -> Profile:
        [stored] = await self._store.profiles([player.id])
        profile = self._read(player.id, stored)
        profile.player_id, profile.name = player.id, player.name
        if profile.rated_games:
            profile.place, _ = await self._store.keys_after(_key(profile), 0)
        return profile

    async def page(self, after: str, count: int) -> tuple[list[Profile], str]:
        """Profiles, best first, and the key to go on from (empty at the end)."""
        ahead, keys = await self._store.keys_after(after, count + 1)
        stored = await self._store.profiles([_player_in(key) for key in keys[:count]])
        profiles = []
        for place, (key, value) in enumerate(zip(keys, stored, strict=False), ahead + 1):
            if profile := await self._listed_under(key, value):
                profile.place = place
                profiles.append(profile)
        return profiles, keys[count - 1] if len(keys) > count else ""

    async def forget(self, profile: Profile) -> None:
        await self._store.forget(profile.player_id, _key(profile))

    async def _listed_under(self, key: str, stored: bytes) -> Profile | None:
        player_id = _player_in(key)
        try:
            profile = self._read(player_id, stored)
        except RefusalError:
            # Only a newer replica can read it.
            return None
        if key == _key(profile):
            return profile
        # The rating has just changed; or it was damaged, and so left its key behind.
        await self._store.drop_key(player_id, key, stored)
        return None

    def _read(self, player_id: str, stored: bytes) -> Profile:
        """A player whose profile is damaged starts afresh."""

        def is_sound(profile: Profile) -> bool:
            return profile.player_id == player_id and profile.rating.sigma > 0

        profile = self._damage.read(Profile, stored, is_sound, player=player_id) if stored else None
        return profile or Profile(rating=_rating(Skill()))


def _rate(
    game: Game, stored: list[bytes], profiles: list[Profile]
) -> tuple[StoredRatedGame, list[Change]]:
    ranks = [result.rank for result in game.results]
    skills = after_game([Skill(p.rating.mu, p.rating.sigma) for p in profiles], ranks)
    outcome, changes = StoredRatedGame(), []
    for number, (seat, before) in enumerate(zip(game.seats, profiles, strict=True)):
        won = ranks[number] == 1 and seat.status == SEAT_STATUS_JOINED
        after = Profile(
            player_id=seat.player_id,
            name=seat.name,
            rating=_rating(skills[number]),
            rated_games=before.rated_games + 1,
            wins=before.wins + won,
        )
        outcome.before.append(before.rating)
        outcome.after.append(after.rating)
        changes.append(
            Change(seat.player_id, stored[number], pack(after), _key(before), _key(after))
        )
    return outcome, changes


def _rating(skill: Skill) -> Rating:
    return Rating(mu=skill.mu, sigma=skill.sigma, value=skill.rating)


def _key(profile: Profile) -> str:
    """Sorts as text in the leaderboard's order."""
    return f"{_ABOVE_ANY_RATING - profile.rating.value:015.9f}:{profile.player_id}"


def _player_in(key: str) -> str:
    return key.partition(":")[2]
