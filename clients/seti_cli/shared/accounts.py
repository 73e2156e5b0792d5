"""Being a player who already exists, for commands that must not register one."""

from contextlib import suppress

from seti.v1.player_service_pb2 import Account
from seti_client import AuthenticationError, Client
from seti_client.connection import parse_addresses
from seti_client.tokens import GIVEN_TOKEN_REFUSED, SavedTokens, given_token


def known_tokens(server: str, name: str) -> list[str]:
    """The token in SETI_TOKEN, or else those saved for this name, newest first."""
    if token := given_token():
        return [token]
    return SavedTokens(parse_addresses(server), name.strip()).read()


async def come_back(client: Client, server: str, name: str) -> Account:
    """Like `Client.login`, but a name that has no token here is an error, and stays free."""
    for token in known_tokens(server, name):
        with suppress(AuthenticationError):
            account = await client.with_token(token).get_player()
            client.token = token
            return account
    if given_token():
        raise AuthenticationError(GIVEN_TOKEN_REFUSED)
    raise AuthenticationError(
        f'this machine has no token for "{name}" that {server} accepts.'
        " Give the --name that you played under, or its token in SETI_TOKEN."
    )
