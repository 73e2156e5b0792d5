"""Game ids, which people also type as join codes: ten characters of Crockford's base 32."""

import hashlib
import secrets

from seti.v1.errors_pb2 import ErrorReason
from seti_server.errors import RefusalError, invalid, quoted

_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_LENGTH = 10
_LONGEST_REQUEST_ID = 128
_AS_TYPED = str.maketrans("ilo", "110", "- ")


def new_game_id() -> str:
    return _encoded(secrets.token_bytes(_LENGTH))


def requested_game_id(player_id: str, request_id: str) -> str:
    """The same for every repeat of a request that has an id, so that it creates one game."""
    if len(request_id) > _LONGEST_REQUEST_ID:
        raise invalid(f"request_id has at most {_LONGEST_REQUEST_ID} characters.")
    if not request_id:
        return new_game_id()
    return _encoded(hashlib.sha256(f"{player_id} {request_id}".encode()).digest()[:_LENGTH])


def checked_game_id(text: str) -> str:
    if not text:
        raise invalid("game_id is empty. Give the id of a game.")
    game_id = text.strip().lower().translate(_AS_TYPED)
    if len(game_id) != _LENGTH or game_id.strip(_ALPHABET):
        raise game_not_found(text)
    return game_id


def game_not_found(game_id: str) -> RefusalError:
    return RefusalError(
        ErrorReason.ERROR_REASON_GAME_NOT_FOUND,
        f"There is no game {quoted(game_id)}. Check the id; old games are not kept for ever.",
    )


def _encoded(data: bytes) -> str:
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in data)
