"""`seti competitions`, against a real server."""

import json

import pytest

from tests.support.competitions import Cup
from tests.support.server_clients import register

MARKUP = "[red]สมชาย[/red]"
OPERATOR = "the operator's own token"


@pytest.fixture
async def server(start_server):
    return await start_server(admin_token=OPERATOR)


async def test_it_shows_competitions_standings_and_games_as_text(server, seti, monkeypatch):
    assert "no competitions" in await seti("competitions")
    ada, bob = [await register(server.address, name) for name in ("ada", "bob")]
    cup = await Cup.open(ada, "cup", entrants=(MARKUP, ("Champion", "bob")), title=MARKUP)
    assert "No games yet" in await seti("competitions", "cup", "--games")
    game_ids = await cup.finished(1, 2)
    figures = [{"entrant": 1, "rating": {"value": 120, "low": 20, "high": 220}}, {"entrant": 0}]
    await cup.publish(game_ids, 2, figures=figures)

    async def lines(*arguments):
        return [" ".join(line.split()) for line in (await seti(*arguments)).splitlines()]

    assert (await lines("competitions"))[2].startswith(f"cup {MARKUP} ada 2 2 of 4 ")
    assert (await lines("competitions", "CUP"))[4:6] == [
        "1 Champion player bob 2 0 2 +120 ±100",
        f"2 {MARKUP} local bot 2 0 2",
    ]
    assert (await lines("competitions", "cup", "--games"))[2].startswith(f"1 {game_ids[0]} ")
    assert "Champion" in await seti("replay", game_ids[0])

    best = json.loads(await seti("competitions", "cup", "--json"))["standings"][0]
    assert (best["player_id"], best["figures"]["rating"]["low"]) == (bob.id, 20)
    games = json.loads(await seti("competitions", "cup", "--games", "--json"))
    assert [game["game_id"] for game in games] == game_ids
    assert json.loads(await seti("competitions", "--organiser", "bob", "--json")) == []

    assert "need a NAME" in await seti("competitions", "--delete", status=2)
    monkeypatch.setenv("SETI_TOKEN", bob.token)
    assert "Only its organiser" in await seti("competitions", "cup", "--delete", status=1)
    await Cup.open(bob, "own")
    assert "own is deleted" in await seti("competitions", "own", "--delete")
    monkeypatch.setenv("SETI_ADMIN_TOKEN", OPERATOR)
    assert "cup is deleted" in await seti("admin", "delete-competition", "cup")
    assert "no competitions" in await seti("competitions")
    assert 'no competition "cup"' in await seti("competitions", "cup", status=1)
