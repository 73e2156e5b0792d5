"""Queueing and finishing games, on the bare stubs."""

import asyncio
from itertools import cycle

import grpc

from tests.support.server_clients import PATIENCE, eventually, play_out, register, to_act


async def players_on(start_server, store_url, names, **settings):
    """A service and its players. On Redis they are spread over two replicas."""
    servers = [await start_server(redis=store_url, **settings) for _ in range(1 + bool(store_url))]
    addresses = cycle(server.address for server in servers)
    return servers, [await register(next(addresses), name) for name in names.split()]


async def next_of(stream, kind, condition=lambda _: True):
    """The stream's next message of that kind that meets the condition."""
    async with asyncio.timeout(PATIENCE):
        while (response := await stream.read()) is not grpc.aio.EOF:
            if response.HasField(kind) and condition(getattr(response, kind)):
                return getattr(response, kind)
    raise AssertionError(f"the stream ended before `{kind}`")


async def queued(player, **criteria):
    """An open Queue stream, whose ticket is waiting."""
    stream = player.Queue(**criteria)
    await next_of(stream, "waiting")
    return stream


async def matched(players, **criteria):
    """Queue these players for one table, and return its game, which nobody has joined."""
    streams = [player.Queue(players=[len(players)], **criteria) for player in players]
    games = [await next_of(stream, "matched") for stream in streams]
    assert len({game.id for game in games}) == 1
    return games[0]


async def started(players, **criteria):
    game = await matched(players, **criteria)
    for player in players:
        await player.JoinGame(game_id=game.id)
    return game


async def pass_first_round(game_id, players):
    """Pass until round 2, from which on a seat that leaves is beaten like any other."""
    while True:
        player, update = await to_act(players, game_id)
        if update.view.table.round > 1:
            return
        action = max(update.legal_actions, key=lambda action: action.HasField("pass_round"))
        answer = {"version": update.version, "action": action}
        await player.SubmitAction(game_id=game_id, answer=answer)


async def finish(game_id, winner, *losers):
    """End a game, and wait until it is in its players' histories."""
    for loser in losers:
        await loser.Resign(game_id=game_id)
    if (await winner.GetGame(game_id=game_id)).game.rated:
        # The last seat left has won, and the server passes for it.
        await winner.Resign(game_id=game_id)
    else:
        await play_out(winner, game_id)
    await recorded(game_id, winner, *losers)


async def recorded(game_id, *players):
    async def in_every_history():
        histories = [await player.ListHistory() for player in players]
        return all(game_id in [game.game_id for game in h.games] for h in histories)

    await eventually(in_every_history)


async def rated_game(winner, *losers):
    game = await started([winner, *losers])
    await pass_first_round(game.id, [winner, *losers])
    await finish(game.id, winner, *losers)
    return game


async def pages(call, field, **request):
    """Every page of a list."""
    found, token = [], ""
    while not found or token:
        page = await call(page_token=token, **request)
        found.append(list(getattr(page, field)))
        token = page.next_page_token
    return found


def names(game):
    return sorted(seat.name for seat in game.seats)
