"""One player, inside the limits, can't use up what the others need."""

import asyncio
import threading

import grpc
import pytest

from seti.v1.storage_pb2 import StoredGame
from seti_server.games import record_builder
from seti_server.games.records import Records
from tests.support.matchmaking import next_of
from tests.support.server_clients import (
    PATIENCE,
    Caller,
    ada_and_bob,
    channel_to,
    error_of,
    eventually,
    play_out,
    reason_of,
    refusal,
    register,
    start_game,
    succeeds,
)


async def forfeited_game(organiser, *names):
    seats = [{"player_name": name} for name in names]
    game = (await organiser.CreateGame(seats=seats, organise_only=True)).game
    for seat in range(len(names)):
        await organiser.ForfeitSeat(game_id=game.id, seat=seat)
    return game.id


async def resigned_game(*players):
    game_id = await start_game(players)
    for player in players:
        await player.Resign(game_id=game_id)
    return game_id


async def only_kept(player, games, kept):
    async def reached():
        return [game for game in games if await succeeds(player.GetGame(game_id=game))] == kept

    await eventually(reached)


async def test_only_a_players_newest_ended_games_are_kept(start_server, store_url, redis_server):
    address = (await start_server(redis=store_url, max_kept_games_per_player=2)).address
    hog, _, _ = [await register(address, name) for name in ("hog", "Ada", "Bob")]

    games = [await forfeited_game(hog, "Ada", "Bob") for _ in range(5)]

    await only_kept(hog, games, games[3:])
    assert [key for game in games[:3] for key in redis_server.client.keys(f"*{game}*")] == []


async def test_nobody_can_push_out_another_players_games(start_server, store_url):
    address = (await start_server(redis=store_url, max_kept_games_per_player=1)).address
    hog, ada, bob = [await register(address, name) for name in ("hog", "Ada", "Bob")]
    shared = await resigned_game(hog, ada)

    flood = [await forfeited_game(hog, "Ada", "Bob") for _ in range(3)]

    await only_kept(ada, [shared, *flood], [shared, flood[-1]])
    newer = await resigned_game(ada, bob)
    await only_kept(ada, [shared, newer], [newer])


async def test_games_from_the_queue_count_even_if_they_are_declined(start_server):
    server = await start_server(max_kept_games_per_player=1, show_up_timeout=600)
    hog, games = await register(server.address, "hog"), []
    for _ in range(3):
        games.append((await next_of(hog.Queue(fill_after_ms=0), "matched")).id)
        await hog.LeaveGame(game_id=games[-1])

    await only_kept(hog, games, games[2:])


@pytest.mark.parametrize("call", ["CreateGame", "ForfeitSeat", "LeaveGame", "CancelTicket"])
async def test_a_call_that_writes_counts_as_many(start_server, monkeypatch, call):
    server = await start_server(calls_per_second=25)
    hog = Caller(server.address, (await server.replica.players.register("hog"))[1])
    monkeypatch.setattr("seti_server.limits.time", StoppedTime)

    outcomes = await asyncio.gather(
        *(getattr(hog, call)() for _ in range(5)), return_exceptions=True
    )

    failures = [reason_of(error_of(o)) for o in outcomes if isinstance(o, grpc.aio.AioRpcError)]
    assert failures.count("RATE_LIMITED") == 2


class StoppedTime:
    """So that an allowance never refills, however slow the machine is."""

    @staticmethod
    def monotonic():
        return 1e9


async def test_copies_of_a_stream_are_charged_and_the_newest_is_not(start_server, monkeypatch):
    address = (await start_server(calls_per_second=100)).address
    ada, bob, hog = [await register(address, name) for name in ("Ada", "Bob", "hog")]
    game_id = await start_game([ada, bob], seed=b"seed")
    monkeypatch.setattr("seti_server.limits.time", StoppedTime)
    streams = []
    for _ in range(5):
        streams.append(hog.WatchGame(game_id=game_id))
        await streams[-1].read()

    async def read_on(stream):
        try:
            while await stream.read() is not grpc.aio.EOF:
                pass
        except grpc.aio.AioRpcError as failure:
            return reason_of(error_of(failure))
        return "OK"

    endings = asyncio.gather(*map(read_on, streams))
    await asyncio.gather(play_out(ada, game_id), play_out(bob, game_id))

    assert await endings == ["RATE_LIMITED"] * 4 + ["OK"]


async def test_a_players_unread_streams_share_one_backlog(start_server, monkeypatch):
    monkeypatch.setattr("seti_server.games.stream_writer.FULL_BACKLOGS", 0.001)
    address = (await start_server(max_backlog_bytes=20_000_000)).address
    ada, bob = await ada_and_bob(address)
    game_id = await start_game([ada, bob], seed=b"seed")
    small_window = ("grpc.http2.lookahead_bytes", 1024), ("grpc.http2.bdp_probe", 0)
    stalled = Caller(address, channel=channel_to(address, *small_window)).WatchGame(game_id=game_id)
    await stalled.read()

    await asyncio.gather(play_out(ada, game_id), play_out(bob, game_id))

    with refusal("SLOW_READER"):
        while await stalled.read() is not grpc.aio.EOF:
            pass


async def test_a_players_inbox_is_read_once_for_all_their_streams(server):
    hog = await register(server.address, "hog")
    streams = [hog.WatchInbox() for _ in range(50)]
    await asyncio.gather(*(next_of(stream, "current") for stream in streams))
    games, looks = server.replica.games, []
    open_games = games.open_games
    games.open_games = lambda player_id: looks.append(player_id) or open_games(player_id)

    game = (await hog.CreateGame(settings={"players": 2})).game

    told = await asyncio.gather(*(next_of(stream, "changed") for stream in streams))
    assert {entry.game.id for changed in told for entry in changed.entries} == {game.id}
    assert 0 < len(looks) < 10


async def test_a_long_inbox_is_paid_for_before_it_is_sent(start_server, redis_url, monkeypatch):
    hog = await register((await start_server(redis=redis_url)).address, "hog")
    for _ in range(30):
        await hog.CreateGame(settings={"players": 2})
    hog = hog.at((await start_server(redis=redis_url, calls_per_second=50)).address)
    monkeypatch.setattr("seti_server.limits.time", StoppedTime)

    served = await asyncio.gather(*(succeeds(hog.WatchInbox().read()) for _ in range(20)))

    assert 1 <= sum(served) <= 5


async def test_clients_take_turns_at_having_records_built(server, monkeypatch):
    hog, ada, _ = [await register(server.address, name) for name in ("hog", "Ada", "Bob")]
    flood = [await forfeited_game(hog, "Ada", "Bob") for _ in range(6)]
    own = await forfeited_game(ada, "hog", "Bob")
    asked, built, all_asked = [], [], threading.Event()
    packed, build = Records.packed, record_builder.packed_record

    async def note_asking(records, stored, *rest):
        asked.append(stored.game.id)
        return await packed(records, stored, *rest)

    def build_later(snapshot, entries):
        assert all_asked.wait(PATIENCE)
        built.append(StoredGame.FromString(snapshot).game.id)
        return build(snapshot, entries)

    monkeypatch.setattr(Records, "packed", note_asking)
    monkeypatch.setattr(record_builder, "packed_record", build_later)
    calls = [hog.GetRecord(game_id=game_id) for game_id in flood]
    await eventually(lambda: len(asked) == len(flood))
    calls.append(ada.GetRecord(game_id=own))
    await eventually(lambda: own in asked)
    all_asked.set()

    await asyncio.gather(*calls)
    assert built.index(own) == 1
