"""`seti games`, `seti pools`, `seti leaderboard` and `seti seasons`, against a real server."""

import json

import pytest

from seti_client import Client
from tests.support.matchmaking import finish, queued, rated_game, started
from tests.support.server_clients import Caller, eventually, register

MARKUP = "[red]สมชาย[/red]"
OPERATOR = "the operator's own token"


@pytest.fixture
async def server(start_server):
    return await start_server(admin_token=OPERATOR, queue_grace=600)


async def test_an_empty_server_says_so(seti):
    assert "no such games" in await seti("games")
    assert "Nobody has a rating" in await seti("leaderboard")
    assert json.loads(await seti("games", "--json")) == []


async def test_games_lists_the_lobby(server, seti):
    ada, bob = [await register(server.address, name) for name in (MARKUP, "bob")]
    settings = {"players": 2, "time_control": {"bank_ms": 300_000, "increment_ms": 500}}
    running, waiting = [(await ada.CreateGame(settings=settings, listed=True)).game for _ in "12"]
    await bob.JoinGame(game_id=running.id)

    async def listed(*flags):
        return [game["id"] for game in json.loads(await seti("games", "--json", *flags))]

    # Both games are listed, in this order, even before the lobby has heard of the join.
    async def complete():
        return (await listed("--open"), await listed("--running")) == ([waiting.id], [running.id])

    await eventually(complete)
    assert await listed() == [waiting.id, running.id]
    *_, row, footer = (await seti("games", "--limit", "1")).splitlines()
    assert row.split() == [waiting.id, "waiting", "house", "300+0.5", f"{MARKUP},", "(open)"]
    assert "--limit" in footer


async def test_games_lists_ones_own_invitations(server, seti):
    async with Client(server.address) as client:
        await client.login("ada")
    organiser = await register(server.address, "org")
    game = (await organiser.CreateGame(seats=[{"player_name": "ada"}, {}])).game

    async def invited():
        return f"{game.id} invited by org" in " ".join(
            (await seti("games", "--mine", "--name", "ada")).split()
        )

    await eventually(invited)
    assert "no such games" in await seti("games", "--mine", "--running", "--name", "ada")


@pytest.mark.parametrize("command", [("games", "--mine"), ("play", "--resume")])
async def test_looking_for_ones_games_registers_nobody(server, seti, command, tmp_path):
    assert 'no token for "typo"' in await seti(*command, "--name", "typo", status=1)
    assert not list(tmp_path.iterdir())
    async with Client(server.address) as client:
        assert (await client.register("typo")).name == "typo"


async def test_ones_own_games_are_those_of_the_token_in_the_environment(server, seti, monkeypatch):
    async with Client(server.address) as client:
        await client.register("ada")
        game = await client.create_game(2)
    monkeypatch.setenv("SETI_TOKEN", client.token)

    async def listed():
        return game.id in await seti("games", "--mine")

    await eventually(listed)
    monkeypatch.setenv("SETI_TOKEN", "wrong")
    assert "SETI_TOKEN. Correct it" in await seti("games", "--mine", status=1)


async def test_leaderboard_shows_everyone_or_one_player(server, seti):
    ada, bob = [await register(server.address, name) for name in (MARKUP, "bob")]
    game = await rated_game(ada, bob)
    rows = [line.split() for line in (await seti("leaderboard")).splitlines()[2:]]
    assert [row[:2] + row[-2:] for row in rows] == [["1", MARKUP, "1", "1"], ["2", "bob", "1", "0"]]
    last = (await seti("leaderboard", "bob")).splitlines()[-1].split()
    assert (last[0], last[3], last[-1]) == (game.id, "2/2", MARKUP)
    document = json.loads(await seti("leaderboard", "bob", "--json"))
    assert (document["profile"]["wins"], document["history"][0]["game_id"]) == (0, game.id)
    assert 'No player is called "eve"' in await seti("leaderboard", "eve", status=1)


async def test_a_players_own_token_adds_their_private_games(server, seti, monkeypatch):
    async with Client(server.address) as ada:
        await ada.login("ada")
        bob = ada.with_token(None)
        await bob.register("bob")
        game = await ada.create_game(2)
        await bob.join_game(game.id)
        await bob.resign(game.id)
        await ada.resign(game.id)

    async def is_shown():
        return game.id in await seti("leaderboard", "ADA")

    await eventually(is_shown)
    assert game.id not in await seti("leaderboard", "bob")
    for token, shown in {ada.token: True, bob.token: False, "wrong": False}.items():
        monkeypatch.setenv("SETI_TOKEN", token)
        assert await is_shown() == shown


async def test_past_seasons_and_walkovers_are_shown(server, seti):
    ada, bob = [await register(server.address, name) for name in ("ada", "bob")]
    await rated_game(ada, bob)
    await Caller(server.address, OPERATOR).StartSeason(number=2)
    await finish((await started([ada, bob])).id, ada, bob)

    async def leaders(*flags):
        return [each["name"] for each in json.loads(await seti("leaderboard", "--json", *flags))]

    assert (await leaders(), await leaders("--season", "1")) == (["bob"], ["ada", "bob"])
    own = (await seti("leaderboard", "ada", "--season", "1")).splitlines()
    assert (own[2].split()[:2], own[-2].split()[-2]) == (["1", "ada"], "walkover")
    second, first = [line.split() for line in (await seti("seasons")).splitlines()[2:]]
    assert (second[0], second[-1], first) == ("2", "-", ["1", "-", *second[1:3]])
    assert "no season 3" in await seti("leaderboard", "--season", "3", status=1)


async def test_pools_are_listed_with_those_who_wait(server, seti):
    await queued(await register(server.address, "ada"))
    assert [line.split() for line in (await seti("pools")).splitlines()[2:]] == [
        ["fast", "house", "300+5", "0"],
        ["slow", "house", "1800+30", "0"],
        ["untimed", "house", "none", "1"],
    ]
    assert json.loads(await seti("pools", "--json"))[0]["time_control"]["bank_ms"] == 300_000


@pytest.mark.parametrize("command", [("play",), ("bot", "random", "--matchmake")])
async def test_a_pool_must_exist_and_has_its_own_clock(seti, command):
    flags = (*command, "--name", "ada", "--pool")
    assert 'no pool "fsat". It has fast, slow, untimed.' in await seti(*flags, "fsat", status=1)
    usage = 2 if command[0] == "bot" else 1
    assert "its own" in await seti(*flags, "slow", "--clock", "60", status=usage)
