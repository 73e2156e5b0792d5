"""Creating games, and getting into and out of them."""

import asyncio

import pytest

import seti_engine as engine
from seti.v1 import game_pb2 as table
from seti.v1.components_pb2 import SPECIES_ANOMALIES, SPECIES_OUMUAMUA
from tests.support.server_clients import (
    Caller,
    ada_and_bob,
    error_of,
    play_out,
    reason_of,
    refusal,
    register,
    start_game,
)

TWO = {"players": 2}


def reserved(*players):
    return [{"player_name": player.name} for player in players]


def statuses(game):
    return [table.SeatStatus.Name(seat.status).removeprefix("SEAT_STATUS_") for seat in game.seats]


async def test_a_game_starts_when_its_last_seat_is_taken(ada, bob, eve):
    game = (await ada.CreateGame(settings=TWO)).game
    assert (game.status, statuses(game)) == (table.GAME_STATUS_WAITING, ["JOINED", "OPEN"])
    assert game.settings.rules == engine.parse_rules("house")

    joined = await bob.JoinGame(game_id=f" {game.id[:5]}-{game.id[5:]} ".upper())

    assert (joined.seat, joined.game.status) == (1, table.GAME_STATUS_RUNNING)
    assert joined.game.version == 1
    assert await bob.JoinGame(game_id=game.id) == joined
    with refusal("GAME_FULL"):
        await eve.JoinGame(game_id=game.id)
    with refusal("GAME_STARTED", "resign"):
        await bob.LeaveGame(game_id=game.id)


async def test_rules_with_every_switch_off_are_not_taken_for_the_default(ada):
    game = (await ada.CreateGame(settings={"players": 2, "rules": engine.Rules()})).game
    assert game.settings.rules == engine.Rules()


async def test_of_many_who_race_for_the_last_seat_one_gets_it(start_server, redis_url):
    addresses = [(await start_server(redis=redis_url)).address for _ in range(2)]
    ada, *rivals = [await register(addresses[n % 2], f"player {n}") for n in range(7)]
    game = (await ada.CreateGame(settings=TWO)).game

    joins = [rival.JoinGame(game_id=game.id) for rival in rivals]
    outcomes = await asyncio.gather(*joins, return_exceptions=True)

    (winner,) = [r for r, o in zip(rivals, outcomes, strict=True) if not isinstance(o, Exception)]
    assert (await ada.GetGame(game_id=game.id)).game.seats[1].player_id == winner.id
    refused = [reason_of(error_of(each)) for each in outcomes if isinstance(each, Exception)]
    assert refused == ["GAME_FULL"] * 5


async def test_a_repeated_request_creates_one_game(ada, bob):
    first, again = [await ada.CreateGame(settings=TWO, request_id="r") for _ in range(2)]
    assert first == again
    assert (await bob.CreateGame(settings=TWO, request_id="r")).game.id != first.game.id


@pytest.mark.parametrize(
    ("request_fields", "saying"),
    [
        ({}, "2 to 4 players"),
        ({"settings": {"players": 5}}, "2 to 4 players"),
        ({"settings": {"players": 2**32 - 1}}, "2 to 4 players"),
        ({"settings": TWO, "seats": [{}] * 3}, "2 seats or none"),
        ({"settings": TWO | {"time_control": {}}}, "time bank"),
        ({"settings": TWO | {"time_control": {"bank_ms": 999, "increment_ms": 2**31}}}, "a day"),
        ({"settings": TWO | {"species": [1]}}, "two different species"),
        ({"settings": TWO | {"species": [1, 1]}}, "two different species"),
        ({"settings": TWO | {"species": [1, 99]}}, "two different species"),
        ({"settings": TWO | {"seed": bytes(257)}}, "seed"),
        ({"seats": [{}, {"built_in_bot": "exec:true"}]}, "no built-in bot"),
        ({"seats": [{"built_in_bot": "random"}] * 2}, "No seat is left"),
        ({"seats": [{"player_name": "Ada"}] * 2}, "named twice"),
        ({"seats": [{"player_name": "Ada"}, {}], "organise_only": True}, "only organise"),
        ({"settings": TWO, "request_id": "x" * 129}, "request_id"),
    ],
)
async def test_an_impossible_game_is_refused_with_the_reason(server, request_fields, saying):
    ada = await register(server.address, "Ada")
    with refusal("INVALID_REQUEST", saying):
        await ada.CreateGame(**request_fields)
    assert await server.replica.games.open_games(ada.id) == []


@pytest.mark.parametrize("game_id", ["0123456789", "nonsense", "{p1}:deadlines", "ก" * 9000])
async def test_an_unknown_game_is_not_found(ada, game_id):
    for call in (ada.GetGame, ada.JoinGame, ada.Resign, ada.GetUpdate, ada.GetRecord):
        with refusal("GAME_NOT_FOUND"):
            await call(game_id=game_id)


async def test_leaving_frees_the_seat_and_ends_the_leavers_stream(ada, bob, eve):
    game = (await ada.CreateGame(settings={"players": 3})).game
    await bob.JoinGame(game_id=game.id)
    stream = await bob.attach(game.id)
    await stream.update()

    for _ in range(2):
        assert statuses((await bob.LeaveGame(game_id=game.id)).game) == ["JOINED", "OPEN", "OPEN"]

    assert (await eve.JoinGame(game_id=game.id)).seat == 1
    with refusal("NOT_SEATED"):
        await stream.update()


async def test_a_table_that_its_creator_leaves_empty_is_called_off(ada):
    game = (await ada.CreateGame(settings=TWO)).game
    left = (await ada.LeaveGame(game_id=game.id)).game
    assert left.abort_reason == table.ABORT_REASON_CANCELLED


async def test_invited_players_join_by_attaching_and_nobody_else_can(ada, bob, eve):
    game = (await eve.CreateGame(seats=reserved(bob, ada), organise_only=True)).game
    assert (game.origin, statuses(game)) == (table.GAME_ORIGIN_INVITATION, ["INVITED"] * 2)
    with refusal("GAME_FULL"):
        await eve.JoinGame(game_id=game.id)

    stream = await ada.attach(game.id)
    waiting = await stream.update()
    assert (waiting.seat, statuses(waiting.game)) == (1, ["INVITED", "JOINED"])
    assert not waiting.HasField("view")
    await (await bob.attach(game.id)).update()

    assert (await stream.update()).status == table.GAME_STATUS_RUNNING


async def test_declining_aborts_the_game_and_says_who(ada, bob):
    game = (await ada.CreateGame(seats=reserved(ada, bob))).game
    stream = await ada.attach(game.id)
    await stream.update()

    await bob.LeaveGame(game_id=game.id)

    ended = (await stream.update()).game
    assert ended.abort_reason == table.ABORT_REASON_DECLINED
    assert statuses(ended) == ["JOINED", "DECLINED"]
    with refusal("GAME_OVER"):
        await bob.JoinGame(game_id=game.id)
    with refusal("GAME_NOT_FINISHED", "aborted"):
        await ada.GetRecord(game_id=game.id)


async def test_an_organiser_forfeits_someone_who_stays_away_and_the_rest_play(ada, bob, eve):
    game = (await eve.CreateGame(seats=reserved(ada, bob), organise_only=True)).game
    await bob.JoinGame(game_id=game.id)
    with refusal("PERMISSION_DENIED"):
        await bob.ForfeitSeat(game_id=game.id, seat=0)
    with refusal("INVALID_REQUEST", "no seat 2"):
        await eve.ForfeitSeat(game_id=game.id, seat=2)

    await eve.ForfeitSeat(game_id=game.id, seat=0)

    ended = (await play_out(bob, game.id)).game
    assert statuses(ended) == ["FORFEITED", "JOINED"]
    assert [result.rank for result in ended.results] == [2, 1]


async def test_a_creator_who_plays_cannot_put_others_out_or_escape_a_loss(ada, bob):
    game_id = await start_game([ada, bob])
    with refusal("PERMISSION_DENIED"):
        await ada.ForfeitSeat(game_id=game_id, seat=1)
    with refusal("PERMISSION_DENIED", "Resign"):
        await ada.AbortGame(game_id=game_id)


async def test_an_organiser_can_abort_a_running_game(ada, bob, eve):
    game = (await eve.CreateGame(settings=TWO, organise_only=True)).game
    for player in (ada, bob):
        await player.JoinGame(game_id=game.id)
    stream = await ada.attach(game.id)
    await stream.update()

    first, again = [await eve.AbortGame(game_id=game.id) for _ in range(2)]

    assert first == again
    assert (await stream.update()).game == first.game
    assert first.game.abort_reason == table.ABORT_REASON_CANCELLED


async def test_only_the_creator_sees_a_chosen_seed_and_species(address, ada, bob):
    species = [SPECIES_OUMUAMUA, SPECIES_ANOMALIES]
    game_id = await start_game([ada, bob], seed=b"my own seed", species=species)

    mine = (await ada.GetGame(game_id=game_id)).game.settings
    assert (mine.seed, list(mine.species)) == (b"my own seed", species)
    for game in (
        (await bob.GetGame(game_id=game_id)).game,
        (await bob.JoinGame(game_id=game_id)).game,
        (await bob.GetUpdate(game_id=game_id)).update.game,
        (await Caller(address).GetGame(game_id=game_id)).game,
    ):
        assert (game.seed_chosen, game.species_chosen, game.rated) == (True, True, False)
        assert (game.settings.seed, list(game.settings.species)) == (b"", [])


async def test_the_operator_inspects_and_terminates_a_game(start_server, store_url):
    address = (await start_server(redis=store_url, admin_token="x" * 16)).address
    players = await ada_and_bob(address)
    game_id = await start_game(players, time_control={"bank_ms": 600_000})
    operator = Caller(address, "x" * 16)

    seen = await operator.InspectGame(game_id=game_id)
    ended = (await operator.TerminateGame(game_id=game_id)).game

    assert seen.seat_to_act == seen.view.table.prompt.seat
    assert not seen.view.HasField("secrets")
    assert seen.deadline_in_ms == seen.clocks_ms[seen.seat_to_act] > 0
    assert ended.abort_reason == table.ABORT_REASON_OPERATOR
