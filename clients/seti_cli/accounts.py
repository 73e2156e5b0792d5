"""Being a player who already exists, for commands that must not register one."""

import os
from contextlib import suppress

from seti.v1.player_service_pb2 import Account
from seti_client import AuthenticationError, Client
from seti_client.connection import parse_addresses
from seti_client.tokens import SavedTokens


def known_tokens(server: str, name: str) -> list[str]:
    """The token in SETI_TOKEN, or else those saved for this name, newest first."""
    if token := _given_token():
        return [token]
    return SavedTokens(parse_addresses(server), name.strip()).read()


async def come_back(client: Client, server: str, name: str) -> Account:
    """Like `Client.login`, but a name that has no token here is an error, and stays free."""
    for token in known_tokens(server, name):
        with suppress(AuthenticationError):
            account = await client.with_token(token).get_player()
            client.token = token
            return account
    if _given_token():
        raise AuthenticationError(
            "the server doesn't accept the token in SETI_TOKEN. Correct it, or unset it."
        )
    raise AuthenticationError(
        f'this machine has no token for "{name}" that {server} accepts.'
        " Give the --name that you played under, or its token in SETI_TOKEN."
    )


def _given_token() -> str:
    return os.environ.get("SETI_TOKEN", "").strip()
