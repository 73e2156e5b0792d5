import asyncio
import json

import pytest

from seti.v1.game_pb2 import AbortReason
from seti_cli.main import main
from seti_client import AuthenticationError, PermissionDeniedError
from tests.client.tables import table_for
from tests.support.matchmaking import rated_game
from tests.support.server_clients import eventually, register

ADMIN_TOKEN = "an-operators-long-secret"


@pytest.fixture
async def server(start_server, monkeypatch):
    server = await start_server(admin_token=ADMIN_TOKEN)
    monkeypatch.setenv("SETI_ADMIN_TOKEN", ADMIN_TOKEN)
    monkeypatch.setenv("SETI_SERVER", server.address)
    return server


@pytest.fixture
def admin(server, capsys):
    async def run(*arguments):
        return await asyncio.to_thread(main, ["admin", *arguments]), *capsys.readouterr()

    return run


async def test_a_created_player_gets_a_token_alone_on_stdout_which_can_be_reissued(admin, ada):
    status, token, _ = await admin("create-player", "สมชาย")
    assert (status, (await ada.with_token(token.strip()).get_player()).name) == (0, "สมชาย")
    reissued = json.loads((await admin("reissue-token", "สมชาย", "--json"))[1])
    assert (await ada.with_token(reissued["token"]).get_player()).id == reissued["player"]["id"]
    with pytest.raises(AuthenticationError):
        await ada.with_token(token.strip()).get_player()


async def test_a_ban_ends_a_players_streams_until_it_is_lifted(admin, ada, bob):
    seat = ada.play(await table_for(ada, bob))
    await anext(seat)
    assert await admin("ban", "ADA") == (0, "ada is banned.\n", "")
    await eventually(seat.ended().done)
    with pytest.raises(PermissionDeniedError):
        await anext(seat)
    assert await admin("unban", "ada") == (0, "ada is no longer banned.\n", "")
    assert (await ada.get_player()).name == "ada"


async def test_a_game_is_inspected_at_every_stage_and_aborted(admin, ada, bob):
    game = await ada.create_game(2, clock="1h")
    assert "seat 1  -: open" in (await admin("inspect", game.id))[1]
    await bob.join_game(game.id)
    running = (await admin("inspect", game.id))[1]
    assert f"Game {game.id}: running" in running
    assert "seat 1  bob: joined, score 2, 3600.0 s left" in running
    assert "seat 0 decides (tuck)" in running
    assert "secrets" not in json.loads((await admin("inspect", game.id, "--json"))[1])["view"]
    assert await admin("abort", game.id) == (0, f"Game {game.id} is aborted.\n", "")
    assert (await ada.get_game(game.id)).abort_reason == AbortReason.ABORT_REASON_OPERATOR
    assert "aborted (operator)" in (await admin("inspect", game.id))[1]


async def test_a_players_games_are_listed_ended_and_purged(admin, ada):
    game = await ada.create_game(2)
    listed = (await admin("games", "ada"))[1]
    assert listed.startswith(f"{game.id}  waiting")
    assert listed.endswith("ada, -\n")
    assert await admin("end-games", "ada") == (0, "Games ended: 1.\n", "")
    assert [each["id"] for each in json.loads((await admin("games", "ada", "--json"))[1])] == [
        game.id
    ]
    purged = "Games ended: 0. Deleted: 1. Kept for other players: 0.\n"
    assert await admin("purge-games", "ada") == (0, purged, "")
    assert await admin("games", "ada") == (0, "ada has no games.\n", "")


async def test_an_older_revision_of_the_rules_is_shown(admin, start_server, monkeypatch, capsys):
    pinned = await start_server(admin_token=ADMIN_TOKEN, rules_revision=1)
    monkeypatch.setenv("SETI_SERVER", pinned.address)
    ada = await register(pinned.address, "ada")
    game = (await ada.CreateGame(settings={"players": 2}, listed=True)).game
    assert "house,revision=1 rules" in (await admin("inspect", game.id))[1]

    async def listed():
        await asyncio.to_thread(main, ["games"])
        return "house,revision=1" in capsys.readouterr().out

    await eventually(listed)


async def test_a_token_file_is_read_as_editors_save_it(admin, ada, tmp_path, monkeypatch):
    monkeypatch.setenv("SETI_ADMIN_TOKEN", "not the operator's secret")
    assert await admin("ban", "ada") == (
        1,
        "",
        "seti admin: the token in SETI_ADMIN_TOKEN is not this server's admin token.\n",
    )
    (tmp_path / "token").write_bytes(f"\ufeff{ADMIN_TOKEN}\r\n".encode())
    assert (await admin("ban", "ada", "--token-file", str(tmp_path / "token")))[0] == 0
    (tmp_path / "token").write_text("x" * 100_000)
    assert "too long" in (await admin("ban", "ada", "--token-file", str(tmp_path / "token")))[2]


@pytest.mark.parametrize("arguments", [("ban", "nobody"), ("abort", "0000000000")])
async def test_what_doesnt_exist_gets_one_line(admin, arguments):
    status, out, err = await admin(*arguments)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert arguments[1] in err


async def test_players_are_listed_newest_first_and_ratings_are_reset(admin, server):
    ada, bob = [await register(server.address, name) for name in ("[red]ada", "bob")]
    await rated_game(ada, bob)
    await admin("create-player", "cyd")
    await admin("ban", "bob")
    _, table, count = await admin("players")
    rows = [line.split()[2:] for line in table.splitlines()[2:]]
    assert rows == [["cyd", "-", "0"], ["bob", "-1.8", "1", "yes"], ["[red]ada", "3.4", "1"]]
    assert count == "Players: 3.\n"
    [newest] = json.loads((await admin("players", "--limit", "1", "--json"))[1])
    assert newest["player"]["name"] == "cyd"
    assert (await admin("reset-rating", "bob"))[
        1
    ] == "bob had the rating -1.8, which is now reset.\n"
    assert (await admin("reset-rating", "bob"))[1] == "bob has no rating to reset.\n"


async def test_a_season_is_started_once_however_often_the_command_runs(admin):
    first, again = [await admin("start-season", "2", "--json") for _ in range(2)]
    assert (first, json.loads(first[1])["number"]) == (again, 2)
    assert "--season 1" in (await admin("start-season", "2"))[1]
    assert "the next is 3, not 4" in (await admin("start-season", "4"))[2]
    assert "not a season's number" in (await admin("start-season", "9" * 20))[2]
