"""Registering, recognising and banning players.

A player is stored under the hash of their name, so one write claims the name and makes the player.
Their id is that key and a random suffix, and their token holds their id.
"""

import hashlib
import hmac
import re
import secrets
import time
from collections.abc import Callable
from contextlib import suppress

from google.protobuf.message import DecodeError

from seti.v1.errors_pb2 import ErrorReason
from seti.v1.player_service_pb2 import Account
from seti.v1.storage_pb2 import StoredPlayer
from seti_server.batches import in_batches
from seti_server.errors import RefusalError, StoreUnavailableError, invalid, newer_format, quoted
from seti_server.logs import log
from seti_server.players.names import (
    SEAT_PLAYERS,
    checked_name,
    earlier_name_key,
    name_key,
    seat_player_names,
)
from seti_server.players.store import PlayerStore
from seti_server.settings import Settings
from seti_server.store.wakeups import Wakeups

FORMAT = 1
# Followed by a player's id, it is published when their token or ban changes.
ACCOUNT_TOPIC = "account:"
_TOKEN = re.compile(r"seti_([0-9a-f]{20}-[0-9a-f]{8})_[0-9a-f]{48}")
_SECRET_BYTES = 24
_RETRY_WINDOW = 600
# The longest that a token outlives its rotation or ban, if the wake-up is lost.
_CACHE_SECONDS = 5


class Players:
    def __init__(self, store: PlayerStore, wakeups: Wakeups, settings: Settings) -> None:
        self._store = store
        self._wakeups = wakeups
        self._keep_ms = round(settings.player_retention * 1000)
        self._recent: dict[str, tuple[str, Account]] = {}
        self._recent_until = 0.0
        wakeups.on_topic(self._forget)

    async def register(self, name: str, request_id: str = "") -> tuple[Account, str]:
        """The new player and their token."""
        name = checked_name(name)
        _check_request_id(request_id)
        key = await self.key_of(name)
        player = _new_player(key, name)
        player.request_hash = _hash(request_id) if request_id else b""
        token = _issue_token(player)
        if await self._store.swap(key, None, player.SerializeToString(), self._keep_ms):
            log.info("player registered", player=player.account.id, name=name)
            return player.account, token

        def repeat(existing: StoredPlayer) -> str:
            recent = time.time() - existing.account.create_time.seconds < _RETRY_WINDOW
            if not (recent and hmac.compare_digest(existing.request_hash, _hash(request_id))):
                raise _name_taken(name)
            return _issue_token(existing)

        return await self._update(name, repeat)

    async def seat_player(self, organiser: Account, token: str, seat: int) -> tuple[Account, str]:
        """Its token follows from the organiser's, so all the organiser's machines get the same."""
        if seat >= SEAT_PLAYERS:
            raise invalid(f"There is no seat {seat}. They are 0 to {SEAT_PLAYERS - 1}.")
        name = seat_player_names(organiser)[seat]
        key = await self.key_of(name)
        while not (player := await self._load(key, self._keep_ms)):
            player = _new_player(key, name)
            player.account.organiser_id = organiser.id
            await self._store.swap(key, None, player.SerializeToString(), self._keep_ms)
        if player.account.organiser_id != organiser.id:
            raise _name_taken(name)
        own = _token(player.account.id, hmac.digest(token.encode(), name.encode(), "sha256"))
        if player.token_hash != _hash(own):
            await self._set_token(name, own)
        return player.account, own

    async def authenticate(self, token: str, *, afresh: bool = False) -> Account:
        if time.monotonic() > self._recent_until:
            self._recent, self._recent_until = {}, time.monotonic() + _CACHE_SECONDS
        shape = _TOKEN.fullmatch(token)
        if not shape:
            raise _unknown_token()
        known = self._recent.get(shape[1])
        if known and not afresh and hmac.compare_digest(known[0], token):
            return known[1]
        player = await self._load(shape[1].partition("-")[0], self._keep_ms)
        if not player or not hmac.compare_digest(player.token_hash, _hash(token)):
            raise _unknown_token()
        if player.account.banned:
            raise RefusalError(
                ErrorReason.ERROR_REASON_BANNED,
                f"{quoted(player.account.name)} is banned from this server. Ask its operator.",
            )
        self._recent[shape[1]] = token, player.account
        return player.account

    async def get(self, player_id: str) -> Account | None:
        player = await self._load(player_id.partition("-")[0])
        return player.account if player and player.account.id == player_id else None

    async def find(self, name: str) -> Account | None:
        player = await self._load(await self.key_of(name))
        return player.account if player else None

    async def named(self, name: str) -> Account:
        if not (account := await self.find(name)):
            raise _unknown_player(name)
        return account

    async def page(self, position: str, count: int) -> tuple[list[Account], str]:
        """Those of some players who can be read, and the position to go on from, if any."""

        async def read(key: str) -> StoredPlayer | None:
            with suppress(RefusalError):
                return await self._load(key)
            return None

        keys, position = await self._store.keys(position, count)
        return [player.account for player in await in_batches(read, keys) if player], position

    async def rotate_token(self, old_token: str, request_id: str = "") -> str:
        """The token that replaces `old_token`. Of two different rotations, one wins."""
        _check_request_id(request_id)
        shape = _TOKEN.fullmatch(old_token)
        if not shape:
            raise _unknown_token()
        # The new token follows from the request, so a retry finds it though only its hash is kept.
        nonce = request_id.encode() or secrets.token_bytes(32)
        token = _token(shape[1], hmac.digest(old_token.encode(), nonce, "sha256"))
        try:
            account = await self.authenticate(old_token, afresh=True)
            await self._set_token(account.name, token, only_after=old_token)
        except RefusalError as refusal:
            if refusal.reason != ErrorReason.ERROR_REASON_UNAUTHENTICATED:
                raise
            account = await self.authenticate(token, afresh=True)
            # Written again, since the first try may have failed for want of Redis' replicas.
            await self._set_token(account.name, token, only_after=token)
        return token

    async def replace_token(self, name: str) -> tuple[Account, str]:
        token = _token((await self.named(name)).id, secrets.token_bytes(_SECRET_BYTES))
        return await self._set_token(name, token), token

    async def _set_token(self, name: str, token: str, only_after: str = "") -> Account:
        def replace(player: StoredPlayer) -> str:
            if only_after and player.token_hash != _hash(only_after):
                raise _unknown_token()
            player.request_hash, player.token_hash = b"", _hash(token)
            return token

        account, _ = await self._update(name, replace)
        log.info("token replaced", player=account.id)
        return account

    async def set_banned(self, name: str, banned: bool) -> Account:
        def ban(player: StoredPlayer) -> str:
            player.account.banned = banned
            return ""

        account, _ = await self._update(name, ban)
        log.info("player banned" if banned else "player unbanned", player=account.id)
        return account

    async def delete(self, player: Account) -> None:
        """Their token stops working, and their name is free."""
        await self._store.delete(player.id.partition("-")[0])

    async def _update(
        self, name: str, change: Callable[[StoredPlayer], str]
    ) -> tuple[Account, str]:
        key = await self.key_of(name)
        while True:
            old = await self._store.load(key)
            if old is None:
                raise _unknown_player(name)
            player = _parsed(key, old)
            token = change(player)
            if await self._store.swap(key, old, player.SerializeToString(), self._keep_ms):
                break
        try:
            await self._wakeups.publish(ACCOUNT_TOPIC + player.account.id)
        except StoreUnavailableError:
            # The change is made, and its caller must get the token. Others notice by themselves.
            log.warning("other replicas were not told of a change", player=player.account.id)
        return player.account, token

    async def key_of(self, name: str) -> str:
        """What the id of a player with this name begins with."""
        key, earlier = name_key(name), earlier_name_key(name)
        return earlier if earlier != key and await self._store.load(earlier) else key

    async def _load(self, key: str, keep_ms: int = 0) -> StoredPlayer | None:
        stored = await self._store.load(key, keep_ms=keep_ms)
        return None if stored is None else _parsed(key, stored)

    def _forget(self, topic: str) -> None:
        if topic.startswith(ACCOUNT_TOPIC):
            self._recent.pop(topic.removeprefix(ACCOUNT_TOPIC), None)


def _new_player(key: str, name: str) -> StoredPlayer:
    player = StoredPlayer(format=FORMAT)
    player.account.id, player.account.name = f"{key}-{secrets.token_hex(4)}", name
    player.account.create_time.GetCurrentTime()
    return player


def _parsed(key: str, stored: bytes) -> StoredPlayer:
    with suppress(DecodeError):
        player = StoredPlayer.FromString(stored)
        if player.format > FORMAT:
            raise newer_format("This player")
        # Many wrong bytes are a well-formed message, which would pass for some other player.
        if player.account.id.startswith(f"{key}-"):
            return player
    log.error("a player can't be read", key=f"player:{key}")
    raise RefusalError(
        ErrorReason.ERROR_REASON_INTERNAL, "This player's stored data is damaged. Ask the operator."
    )


def _check_request_id(request_id: str) -> None:
    if request_id and not 16 <= len(request_id) <= 128:
        raise invalid("request_id needs 16 to 128 characters. Send a random UUID, or none.")


def _token(player_id: str, secret: bytes) -> str:
    return f"seti_{player_id}_{secret[:_SECRET_BYTES].hex()}"


def _issue_token(player: StoredPlayer) -> str:
    token = _token(player.account.id, secrets.token_bytes(_SECRET_BYTES))
    player.token_hash = _hash(token)
    return token


def _hash(secret: str) -> bytes:
    # The secrets are long and random, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).digest()


def _name_taken(name: str) -> RefusalError:
    return RefusalError(
        ErrorReason.ERROR_REASON_NAME_TAKEN,
        f"The name {quoted(name)} is taken. Choose another, or use its token.",
    )


def _unknown_token() -> RefusalError:
    return RefusalError(
        ErrorReason.ERROR_REASON_UNAUTHENTICATED,
        "This server doesn't know that token. Register, or ask its operator to reissue yours.",
    )


def _unknown_player(name: str) -> RefusalError:
    return RefusalError(
        ErrorReason.ERROR_REASON_PLAYER_NOT_FOUND,
        f"No player is called {quoted(name)}. Check the spelling, or have them register.",
    )
