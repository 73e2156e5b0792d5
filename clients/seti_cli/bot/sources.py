"""Where a bot's games come from: a code, the queue or invitations."""

import sys
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing, suppress

from seti.v1.game_pb2 import GameOrigin, GameStatus
from seti.v1.lobby_service_pb2 import InboxState
from seti.v1.matchmaking_service_pb2 import QueueRequest, QueueStatus
from seti_cli.shared.messages import unrated_notice
from seti_client import Client, NotFoundError
from seti_client.requests import pool_terms, terms_of
from seti_client.waiting import SEATED
from seti_text.prose import printable

GameSource = Callable[[Client], AsyncGenerator[str, None]]

_STATUS_EVERY_MS = 30_000


def say(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)


async def by_code(client: Client, game_id: str) -> AsyncGenerator[str, None]:
    game = await client.join_game(game_id)
    if game.status == GameStatus.GAME_STATUS_WAITING:
        say(f"Joined {game.id}, which waits for more players.")
    yield game.id


async def by_queue(
    client: Client, request: QueueRequest, pool: str | None
) -> AsyncGenerator[str, None]:
    for entry in await client.my_games():
        if entry.state in SEATED and entry.game.origin == GameOrigin.GAME_ORIGIN_QUEUE:
            say(f"Resuming {entry.game.id}.")
            yield entry.game.id
    if pool is None:
        rules, clock = terms_of(request)
    else:
        rules, clock = pool_terms(await client.list_pools(), pool)
    told, warned = 0, False

    def tell(status: QueueStatus) -> None:
        nonlocal told, warned
        if not warned and (notice := unrated_notice(status)):
            warned = True
            say(notice)
        if status.waited_ms // _STATUS_EVERY_MS > told:
            say(
                f"No match after {status.waited_ms // 1000} s, with {status.queue_length} in the "
                "queue. Only the same --rules and --clock meet; --fill-after allows built-in bots."
            )
        told = status.waited_ms // _STATUS_EVERY_MS

    while True:
        game = await client.find_match(
            request.players,
            rules=rules,
            clock=clock,
            fill_after=request.fill_after_ms / 1000 if request.HasField("fill_after_ms") else None,
            on_status=tell,
        )
        yield game.id


async def by_invitation(client: Client, hosts: Sequence[str]) -> AsyncGenerator[str, None]:
    welcome: dict[str, bool] = {}
    taken: set[str] = set()
    async with aclosing(client.inbox()) as inbox:
        async for entry in inbox:
            game = entry.game
            if entry.state == InboxState.INBOX_STATE_CLOSED:
                taken.discard(game.id)
            elif game.id in taken or game.origin != GameOrigin.GAME_ORIGIN_INVITATION:
                continue
            elif entry.state == InboxState.INBOX_STATE_INVITED or entry.state in SEATED:
                taken.add(game.id)
                if game.creator_id not in welcome:
                    welcome[game.creator_id] = await _is_among(client, game.creator_id, hosts)
                if welcome[game.creator_id]:
                    yield game.id
                else:
                    say(f"Leaving {game.id} alone: {game.creator_name} is not in --accept-from.")


async def _is_among(client: Client, player_id: str, names: Sequence[str]) -> bool:
    """The server says whom a name means. It is asked late, since a host may register after us."""
    if "*" in map(str.strip, names):
        return True
    for name in filter(str.strip, names):
        with suppress(NotFoundError):
            if (await client.get_player(name)).id == player_id:
                return True
    return False
