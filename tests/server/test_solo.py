"""The solo game on a server."""

import asyncio
import os

import pytest

import seti_engine as engine
from loadtest import release
from seti.v1.game_pb2 import GameStatus, SeatStatus
from seti.v1.record_pb2 import SeatEnding
from seti_client import Client, InvalidRequestError
from seti_records import verify_record, write_record
from tests.support.matchmaking import recorded
from tests.support.server_clients import eventually, play_out, refusal, register

THREE_STARS = {"rules": {"solo": 3}}


async def test_it_starts_at_once_is_unrated_and_ends_with_a_record(start_server, store_url):
    ada = await register((await start_server(redis=store_url)).address, "Ada")
    clock = {"bank_ms": 600_000, "increment_ms": 1000}
    game = (await ada.CreateGame(settings=THREE_STARS | {"time_control": clock})).game
    assert (game.status, game.seat_to_act, game.rated) == (GameStatus.GAME_STATUS_RUNNING, 0, False)
    assert [(s.name, s.built_in_bot) for s in game.seats] == [("Ada", False), ("rival", True)]

    last = await play_out(ada, game.id)

    assert [result.rank for result in last.game.results] == [2, 1], "random play loses"
    assert last.clocks_ms[engine.RIVAL_SEAT] == 600_000
    record = (await ada.GetRecord(game_id=game.id)).record
    assert (list(record.names), record.rules.solo) == (["Ada", "rival"], 3)
    verify_record(record)
    await recorded(game.id, ada)
    assert not (await ada.GetProfile()).profile.rated_games


async def test_its_own_settings_make_another(server):
    ada = await register(server.address, "Ada")
    first = (await ada.CreateGame(settings=THREE_STARS)).game
    assert (await ada.CreateGame(settings=first.settings)).game.seats == first.seats


async def test_whoever_resigns_loses_and_the_rival_plays_to_the_end(server):
    ada = await register(server.address, "Ada")
    game_id = (await ada.CreateGame(settings=THREE_STARS)).game.id
    own, rivals = (await ada.Resign(game_id=game_id)).game.results
    assert (own.rank, own.ending, rivals.rank) == (2, SeatEnding.SEAT_ENDING_RESIGNED, 1)
    verify_record((await ada.GetRecord(game_id=game_id)).record)


async def test_it_is_archived(start_server, tmp_path):
    server = await start_server(archive=f"sqlite:///{tmp_path}/games.db")
    ada = await register(server.address, "Ada")
    game_id = (await ada.CreateGame(settings=THREE_STARS, listed=True)).game.id
    await ada.Resign(game_id=game_id)

    async def archived():
        return (await ada.ListFinishedGames()).games

    await eventually(archived)
    (game,) = await archived()
    assert (game.id, [seat.name for seat in game.seats]) == (game_id, ["Ada", "rival"])
    verify_record((await ada.GetRecord(game_id=game_id)).record)


async def test_an_organiser_seats_a_player_and_cannot_put_the_rival_out(server):
    organiser, ada = [await register(server.address, name) for name in ("Organiser", "Ada")]
    invited = {"seats": [{"player_name": "Ada"}], "organise_only": True}
    game = (await organiser.CreateGame(settings=THREE_STARS, **invited)).game
    assert game.seats[0].status == SeatStatus.SEAT_STATUS_INVITED
    assert (await ada.JoinGame(game_id=game.id)).game.status == GameStatus.GAME_STATUS_RUNNING
    with refusal("INVALID_REQUEST", "the rival's"):
        await organiser.ForfeitSeat(game_id=game.id, seat=engine.RIVAL_SEAT)


@pytest.mark.parametrize(
    ("asked", "saying"),
    [
        ({"settings": {"rules": {"solo": 6}}}, "1 to 5 stars, not 6"),
        ({"settings": THREE_STARS | {"players": 2}}, "1 player, against the rival, not 2"),
        ({"settings": THREE_STARS, "seats": [{}, {}]}, "1 player, against the rival, not 2"),
        ({"settings": {"rules": {"solo": 1, "revision": 1}}}, "revision 1 of the rules"),
        ({"settings": {"players": 1}}, "2 to 4 players, not 1"),
    ],
)
async def test_what_cannot_be_set_up_is_refused(server, asked, saying):
    ada = await register(server.address, "Ada")
    with refusal("INVALID_REQUEST", saying):
        await ada.CreateGame(**asked)


async def test_the_queue_takes_none(server):
    ada = await register(server.address, "Ada")
    with refusal("INVALID_REQUEST", "needs no queue"):
        await ada.Queue(**THREE_STARS).read()


async def test_a_server_that_is_pinned_to_revision_1_starts_none(start_server):
    ada = await register((await start_server(rules_revision=1)).address, "Ada")
    with refusal("INVALID_REQUEST", "has no solo game"):
        await ada.CreateGame(settings=THREE_STARS)


async def test_the_sdk_takes_the_stars_as_an_argument_or_in_the_rules(server):
    async with Client(server.address) as client:
        await client.register("Ada")
        for asked in ({"solo": 2, "rules": "publisher"}, {"rules": "publisher,solo=2"}):
            rules = (await client.create_game(**asked)).settings.rules
            assert engine.rules_name(rules) == "publisher,solo=2"
        with pytest.raises(InvalidRequestError, match="1 player"):
            await client.create_game(3, solo=2)
        with pytest.raises(engine.SetupError, match="1 to 5 stars"):
            await client.create_game(solo=0)


@pytest.mark.slow
async def test_the_first_releases_replica_does_not_start_one_as_a_game_for_two(
    start_server, redis_url, released
):
    address = (await start_server(redis=redis_url)).address
    organiser, ada = [await register(address, name) for name in ("Organiser", "Ada")]
    game = (await organiser.CreateGame(settings=THREE_STARS, organise_only=True)).game
    with refusal("NEWER_FORMAT"):
        await ada.at(released.address).JoinGame(game_id=game.id)
    await ada.JoinGame(game_id=game.id)
    assert (await ada.GetUpdate(game_id=game.id)).update.view.table.HasField("solo")


@pytest.mark.slow
async def test_the_first_releases_commands_list_watch_and_print_one(server, tmp_path):
    python = await asyncio.to_thread(release.python)

    async def seti(*arguments):
        return await asyncio.create_subprocess_exec(
            *[python, "-m", "seti_cli", *arguments],
            env=os.environ | {"SETI_CONFIG_DIR": str(tmp_path)},
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )

    async def output(process):
        printed = (await process.communicate())[0].decode()
        assert process.returncode == 0, printed
        return printed

    ada, at_server = await register(server.address, "Ada"), ("--server", server.address)
    game_id = (await ada.CreateGame(settings=THREE_STARS, listed=True)).game.id
    assert "rival" in await output(await seti("games", *at_server))

    watching = await seti("watch", game_id, *at_server)
    await watching.stdout.readline()
    watched, _ = await asyncio.gather(output(watching), play_out(ada, game_id))
    assert "Final scores" in watched

    write_record((await ada.GetRecord(game_id=game_id)).record, tmp_path / "game.seti")
    assert "Final scores" in await output(await seti("replay", str(tmp_path / "game.seti")))
