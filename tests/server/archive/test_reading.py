"""Games that have left the store: opening them, listing them, and histories."""

import asyncio

from seti_records import verify_record
from seti_server.rpc.paging import page_token
from tests.support.archives import finished, ids_in, left_the_store, listed_ids, locked
from tests.support.matchmaking import pages, rated_game
from tests.support.server_clients import Caller, play_out, refusal, register, start_game


async def test_an_archived_game_reads_as_it_did_in_the_store(start_server, sqlite_url, store_url):
    server = await start_server(redis=store_url, archive=sqlite_url, keep_archived=0.001)
    ada, bob = [await register(server.address, name) for name in ("Ada", "สมชาย")]
    game_id = await start_game([ada, bob], seed=b"my own seed", species=[1, 2])
    await bob.Resign(game_id=game_id)

    async def seen_by(*callers):
        calls = (call for caller in callers for call in (caller.GetGame, caller.GetRecord))
        return await asyncio.gather(*(call(game_id=game_id.upper()) for call in calls))

    # With the write lock taken, the game can't have been archived yet.
    with locked(sqlite_url):
        await play_out(ada, game_id)
        before = await seen_by(ada, bob, Caller(server.address))
    await left_the_store(server, before[0].game)

    assert await seen_by(ada, bob, Caller(server.address)) == before
    game, record, others_game, others_record, *_ = before
    assert (game.game.settings.seed, others_game.game.settings.seed) == (b"my own seed", b"")
    assert not others_record.record.seed
    assert list(record.record.names) == ["Ada", "สมชาย"]
    verify_record(record.record)
    with refusal("GAME_NOT_FOUND"):
        await ada.GetRecord(game_id="0123456789")


async def test_public_games_are_listed_by_player_and_time(server, ada, bob, eve):
    first, private, second, third = [
        await finished([ada, bob], seed=b"secret"),
        await finished([ada, bob], listed=False),
        await finished([bob, eve]),
        await finished([eve, ada]),
    ]
    await left_the_store(server, first, private, second, third)

    assert await listed_ids(ada, page_size=2) == [third.id, second.id, first.id]
    assert await listed_ids(ada, player_name=" ADA", page_size=1) == [third.id, first.id]
    assert await listed_ids(ada, since=second.end_time) == [third.id, second.id]
    assert await listed_ids(ada, until=second.end_time) == [first.id]
    assert await listed_ids(ada, player_name="bob", since=third.end_time) == []
    assert (await ada.ListFinishedGames(until=second.end_time)).games == [first]

    with refusal("PLAYER_NOT_FOUND"):
        await ada.ListFinishedGames(player_name="adda")
    with refusal("INVALID_REQUEST", "years 1 and 9999"):
        await ada.ListFinishedGames(since={"seconds": 2**62})
    token = (await ada.ListFinishedGames(page_size=1)).next_page_token
    with refusal("INVALID_REQUEST", "page_token"):
        await ada.ListFinishedGames(page_token=token, player_name="ada")
    with refusal("INVALID_REQUEST", "page_token"):
        await ada.ListHistory(page_token=page_token(f"history:{ada.id}", "0"))


async def test_a_history_goes_on_in_the_archive_with_its_ratings_and_privacy(server, ada, bob):
    rated = await rated_game(ada, bob)
    [as_it_was] = (await ada.ListHistory()).games
    games = [rated, *[await finished([ada, bob], listed=number % 2) for number in range(4)]][::-1]
    await left_the_store(server, *games)

    own = await pages(ada.ListHistory, "games", page_size=2)
    public = await pages(bob.ListHistory, "games", name="ada", page_size=1)

    assert ids_in(own, "game_id") == [game.id for game in games]
    assert own[-1][-1] == as_it_was
    assert as_it_was.HasField("rating_after")
    assert ids_in(public, "game_id") == [game.id for game in games if game.listed]


async def test_an_organiser_cant_put_a_game_in_a_players_lists(server, ada, bob, eve):
    seats = [{"player_name": "ada"}, {"player_name": "bob"}]
    game = (await eve.CreateGame(seats=seats, organise_only=True, listed=True)).game
    for seat in (0, 1):
        await eve.ForfeitSeat(game_id=game.id, seat=seat)
    await left_the_store(server, game)

    assert await listed_ids(ada) == [game.id]
    assert (
        await listed_ids(ada, player_name="ada") == await listed_ids(ada, player_name="eve") == []
    )
    assert not (await ada.ListHistory()).games


async def test_a_request_id_that_is_used_again_loses_neither_game(server, ada, bob, eve):
    games = []
    for opponent in (bob, eve):
        games.append(await finished([ada, opponent], request_id="the same"))
        await left_the_store(server, games[-1])

    second, first = await listed_ids(ada)

    assert games[0].id == games[1].id == first != second
    for game_id, opponent in ((first, "Bob"), (second, "Eve")):
        record = (await ada.GetRecord(game_id=game_id)).record
        assert (record.game_id, record.names[1]) == (game_id, opponent)


async def test_a_server_without_an_archive_says_so(start_server):
    with refusal("NO_ARCHIVE", "keeps no archive"):
        await Caller((await start_server()).address).ListFinishedGames()
