"""The list of public games, through its service, on both stores."""

import asyncio

import pytest

from seti.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING, GAME_STATUS_WAITING
from seti_server.lobby.listings import OVERFLOW, WAITING, Listings
from seti_server.store.sorted_lists import MemorySortedLists
from tests.support.matchmaking import next_of, pages, players_on
from tests.support.server_clients import Caller, eventually, refusal, register


async def create(player, listed=True, players=2, **settings):
    return (await player.CreateGame(settings={"players": players, **settings}, listed=listed)).game


async def lobby_shows(caller, games, **request):
    async def shown():
        listed = (await caller.ListGames(**request)).games
        return [game.id for game in listed] == [game.id for game in games]

    await eventually(shown)


async def test_a_public_game_is_listed_while_it_waits_and_runs(start_server, store_url):
    servers, (ada, bob) = await players_on(start_server, store_url, "ada bob")
    anyone = Caller(servers[-1].address)
    await create(ada, listed=False)
    game = await create(ada, seed=b"secret")
    await lobby_shows(anyone, [game], status=GAME_STATUS_WAITING)
    assert b"secret" not in (await anyone.ListGames()).SerializeToString()
    await bob.JoinGame(game_id=f"{game.id[:5]}-{game.id[5:]}".upper())
    await lobby_shows(anyone, [game], status=GAME_STATUS_RUNNING)
    await lobby_shows(anyone, [], status=GAME_STATUS_WAITING)
    for player in (ada, bob):
        await player.Resign(game_id=game.id)
    await lobby_shows(anyone, [])


async def test_a_seat_that_is_left_shows_as_open_again(start_server, store_url):
    _, (ada, bob) = await players_on(start_server, store_url, "ada bob")
    game = await create(ada, players=3)
    await bob.JoinGame(game_id=game.id)
    await bob.LeaveGame(game_id=game.id)
    await lobby_shows(bob, [game])
    assert [seat.name for seat in (await bob.ListGames()).games[0].seats] == ["ada", "", ""]


@pytest.mark.parametrize("size", [1, 2, 3, 5])
async def test_pages_hold_the_waiting_and_then_the_running_newest_first(
    start_server, store_url, size
):
    _, (ada, bob) = await players_on(start_server, store_url, "ada bob")
    games = [await create(ada) for _ in range(5)]
    for game in games[1::2]:
        await bob.JoinGame(game_id=game.id)
    expected = [games[n] for n in (4, 2, 0, 3, 1)]
    await lobby_shows(bob, expected)
    found = await pages(bob.ListGames, "games", page_size=size)
    assert [game.id for page in found for game in page] == [game.id for game in expected]
    assert max(map(len, found)) == size


async def test_a_page_follows_on_although_the_list_has_changed(server):
    ada = await register(server.address, "ada")
    games = [await create(ada) for _ in range(3)]
    await lobby_shows(ada, games[::-1])
    first = await ada.ListGames(page_size=1)
    await ada.AbortGame(game_id=games[2].id)
    await lobby_shows(ada, games[1::-1], page_token=first.next_page_token)


async def test_bad_requests_are_refused(server):
    ada = await register(server.address, "ada")
    await lobby_shows(ada, [await create(ada), await create(ada)][::-1])
    token = (await ada.ListGames(page_size=1)).next_page_token
    for bad in ("x", "ไทย", "////", token):
        with refusal("INVALID_REQUEST", "page_token"):
            await ada.ListGames(status=GAME_STATUS_RUNNING, page_token=bad)
    with refusal("INVALID_REQUEST", "only waiting and running"):
        await ada.ListGames(status=GAME_STATUS_FINISHED)


async def test_old_news_that_is_repeated_leaves_nothing_behind(server):
    ada = await register(server.address, "ada")
    lists = MemorySortedLists()
    listings = Listings(server.replica.games, lists)
    created = await create(ada)
    await listings.follow(created)
    assert len(await lists.page(WAITING, "", 9)) == 1
    await listings.follow((await ada.AbortGame(game_id=created.id)).game)
    await listings.follow(created)
    assert await lists.page(WAITING, "", 9) == []


async def test_one_players_many_games_come_after_everyone_elses(start_server, store_url):
    [server, *_], (ada, bob) = await players_on(start_server, store_url, "ada bob")
    other = await create(ada)
    many = await asyncio.gather(*(create(bob) for _ in range(20)))
    many.sort(key=lambda game: (game.create_time.ToMicroseconds(), game.id), reverse=True)
    expected = [*many[:5], other, *many[5:]]
    await lobby_shows(ada, expected)
    found = await pages(ada.ListGames, "games", page_size=4, status=GAME_STATUS_WAITING)
    assert [game.id for page in found for game in page] == [game.id for game in expected]

    await ada.JoinGame(game_id=many[-1].id)
    await lobby_shows(ada, many[-1:], status=GAME_STATUS_RUNNING)
    for game in many[:-1]:
        await bob.AbortGame(game_id=game.id)
    lists = server.replica.stores.lists

    async def nothing_is_left():
        names = (WAITING + OVERFLOW, f"{WAITING}:{bob.id}")
        return not any([await lists.page(name, "", 1) for name in names])

    await eventually(nothing_is_left)


async def test_games_that_one_player_got_with_bots_are_that_players(start_server):
    server = await start_server(show_up_timeout=600, fill_bot="random")
    ada, bob = [await register(server.address, name) for name in ("ada", "bob")]
    other, many = await create(ada), []
    await bob.JoinGame(game_id=other.id)
    for _ in range(6):
        many.insert(0, await next_of(bob.Queue(players=[2], fill_after_ms=0), "matched"))
        await bob.JoinGame(game_id=many[0].id)
    await lobby_shows(ada, [*many[:5], other, many[5]])
