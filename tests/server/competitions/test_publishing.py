"""A competition's games: who sits in them, when they are shown, and what they add."""

import asyncio
import math

import pytest

from seti.v1.game_pb2 import GAME_STATUS_FINISHED, SEAT_STATUS_FORFEITED, SEAT_STATUS_INVITED
from tests.support.competitions import Cup, in_memory_only
from tests.support.matchmaking import pages
from tests.support.redis_servers import RedisCluster
from tests.support.server_clients import Caller, eventually, play_out, refusal, register


def ways_to_see(viewer, game_id):
    ways = [
        lambda: viewer.GetGame(game_id=game_id),
        lambda: viewer.WatchGame(game_id=game_id).read(),
        lambda: viewer.GetRecord(game_id=game_id),
    ]
    if viewer.token:
        ways += [
            lambda: viewer.GetUpdate(game_id=game_id),
            lambda: viewer.LeaveGame(game_id=game_id),
        ]
    return ways


async def assert_private(viewers, game_id):
    for viewer in viewers:
        for way in ways_to_see(viewer, game_id):
            with refusal("PERMISSION_DENIED", "whole duplicate set"):
                await way()


async def test_no_route_shows_a_game_until_its_whole_set_is_published(address, ada, eve):
    cup, anyone = await Cup.open(ada), Caller(address)
    [first], second = await cup.finished(1), await cup.create(2)
    seat_player = await cup.seat_player(0)

    with refusal("COMPETITION_CONFLICT", "lacks game 2"):
        await cup.publish([first], 1)
    with refusal("GAME_NOT_FINISHED"):
        await cup.publish([first, second.id], 2)

    await assert_private([anyone, eve], first)
    await assert_private([anyone, eve], second.id)
    assert not (await anyone.ListGames()).games
    assert not (await anyone.ListCompetitionGames(name=cup.name)).games
    await seat_player.GetGame(game_id=first)
    with refusal("PERMISSION_DENIED"):
        await seat_player.GetRecord(game_id=first)
    assert (await ada.GetRecord(game_id=first)).record.seed

    for seat in (0, 1):
        await ada.ForfeitSeat(game_id=second.id, seat=seat)
    await cup.publish([second.id, first], 2)

    for way in ways_to_see(anyone, first):
        await way()
    game = (await eve.GetGame(game_id=second.id)).game
    record = (await eve.GetRecord(game_id=second.id)).record
    assert [seat.name for seat in game.seats] == list(record.names) == ["Wide", "Deep"]
    assert [seat.local_bot for seat in game.seats] == [True, True]
    assert (game.settings.seed, record.seed, record.salt) == (b"", b"", b"")


@in_memory_only
async def test_a_player_is_invited_to_its_own_seat_and_the_server_counts_the_results(
    address, ada, bob
):
    cup = await Cup.open(ada, entrants=("Deep", ("Champion", "Bob")))
    played = await cup.create(1, seed=b"", forfeited_seats=[0])
    assert [(s.name, s.local_bot, s.status) for s in played.seats] == [
        ("Deep", True, SEAT_STATUS_FORFEITED),
        ("Champion", False, SEAT_STATUS_INVITED),
    ]
    with refusal("NOT_SEATED"):
        await (await cup.seat_player(1)).SubmitAction(game_id=played.id, answer={"version": 1})

    assert (await play_out(bob, played.id)).status == GAME_STATUS_FINISHED

    record = (await bob.GetRecord(game_id=played.id)).record
    assert list(record.names) == ["Deep", "Champion"]

    async def own_history():
        return (await bob.ListHistory()).games

    await eventually(own_history)
    assert not (await Caller(address).ListHistory(name="Bob")).games

    rating = {"value": 100, "low": -50, "high": 250}
    figures = [{"entrant": 1, "rating": rating}, {"entrant": 0}]
    await cup.publish([played.id, *await cup.finished(2)], 2, figures=figures)

    standings = (await ada.GetCompetition(name=cup.name)).standings
    assert [(s.name, s.games, s.wins, s.forfeits) for s in standings] == [
        ("Champion", 2, 1, 1),
        ("Deep", 2, 0, 2),
    ]
    assert standings[0].figures.rating.high == 250
    seats = (await ada.ListCompetitionGames(name=cup.name)).games[0].seats
    assert [(s.name, s.score, s.rank, s.ending) for s in seats] == [
        (name, r.score, r.rank, r.ending)
        for name, r in zip(record.names, record.results, strict=True)
    ]


async def check_sets_count_once(organisers):
    cup = await Cup.open(organisers[0], planned_games=6)
    cups = [Cup(organiser, cup.competition) for organiser in organisers]
    early, late = await cup.finished(1, 2), await cup.finished(5, 6)

    await asyncio.gather(*(each.publish(late, 2) for each in cups * 2))
    await asyncio.gather(*(each.publish(early + late, 4) for each in cups * 2))

    reader = Caller(organisers[-1].address)
    found = await pages(reader.ListCompetitionGames, "games", name=cup.name, page_size=3)
    games = [game for page in found for game in page]
    assert [(g.number, g.game_id) for g in games] == [*zip([1, 2, 5, 6], early + late, strict=True)]
    reply = await reader.GetCompetition(name=cup.name)
    assert [reply.competition.published_games, *(s.games for s in reply.standings)] == [4, 4, 4]
    await reader.GetRecord(game_id=late[0])
    assert len((await reader.ListCompetitions()).competitions) == 1
    await cup.organiser.DeleteCompetition(name=cup.name)


async def test_a_set_counts_once_however_often_it_is_published(ada):
    await check_sets_count_once([ada])


@pytest.fixture
def cluster():
    with RedisCluster() as cluster:
        yield cluster


@pytest.mark.slow
async def test_it_counts_once_through_two_replicas_on_a_cluster(cluster, start_server):
    first, second = [(await start_server(redis=cluster.url)).address for _ in range(2)]
    ada = await register(first, "Ada")
    await check_sets_count_once([ada, ada.at(second)])


async def test_a_game_that_was_played_again_stays_private(ada, eve):
    cup = await Cup.open(ada)
    first, again, second = await cup.finished(1, 1, 2)
    with refusal("INVALID_REQUEST", "given twice"):
        await cup.publish([first, again, second], 3)

    await cup.publish([again, second], 2)

    await assert_private([eve], first)
    with refusal("COMPETITION_CONFLICT", "published already"):
        await cup.publish([first, second], 2)


@in_memory_only
async def test_only_the_organiser_publishes_and_only_the_competitions_own_games(ada, bob):
    cup, bobs = await Cup.open(ada), await Cup.open(bob, "Bob's cup")
    own, others = await cup.finished(1, 2), await bobs.finished(1, 2)
    plain = (await ada.CreateGame(settings={"players": 2})).game.id

    for game_ids in (others, [plain]):
        with refusal("PERMISSION_DENIED", "not created for"):
            await cup.publish(game_ids, 2)
    with refusal("PERMISSION_DENIED", "Only its organiser"):
        await Cup(bob, cup.competition).publish(own, 2)
    with refusal("PERMISSION_DENIED", "Only its organiser"):
        await Cup(bob, cup.competition).create(3)


async def test_a_refused_request_publishes_nothing(server):
    ada = await register(server.address, "Ada")
    cup = await Cup.open(ada)
    game_ids = await cup.finished(1, 2)
    for fields in (
        {"number": 3},
        {"set_start": 0},
        {"set_size": 0},
        {"number": 4, "set_start": 4},
        {"entrants": [0]},
        {"entrants": [0, 2]},
        {"forfeited_seats": [2]},
        {"request_id": "x" * 129},
    ):
        with refusal("INVALID_REQUEST"):
            await cup.create(**{"number": 1, "set_start": 1} | fields)
    with refusal("COMPETITION_CONFLICT", "cover 4 games"):
        await cup.publish(game_ids, 4)
    with refusal("COMPETITION_CONFLICT", "each of the entrants"):
        await cup.publish(game_ids, 2, figures=[{"entrant": 1}, {"entrant": 1}])
    with refusal("INVALID_REQUEST", "not finite"):
        await cup.publish(game_ids, 2, figures=[{"entrant": 1}, {"rating": {"low": math.nan}}])
    with refusal("INVALID_REQUEST", "at most 200"):
        await cup.publish(game_ids * 101, 2)

    assert (await ada.GetCompetition(name=cup.name)).competition == cup.competition
    await assert_private([Caller(server.address)], game_ids[0])
