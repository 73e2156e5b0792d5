"""The leaderboard, profiles and histories, through their service."""

import pytest

from seti.v1.game_pb2 import SEAT_STATUS_RESIGNED
from seti_records import verify_record
from seti_server.ratings.skill import Skill, after_game
from tests.support.matchmaking import (
    finish,
    pages,
    pass_first_round,
    players_on,
    rated_game,
    started,
)
from tests.support.server_clients import Caller, eventually, refusal

OPERATOR = "the operator's own token"


async def test_a_game_from_the_queue_is_rated(start_server, store_url):
    servers, (ada, bob, cyd) = await players_on(start_server, store_url, "ada bob cyd")
    anyone = Caller(servers[-1].address)
    game = await rated_game(bob, ada, cyd)
    board = await pages(anyone.ListLeaderboard, "profiles", page_size=2)
    assert [[p.place for p in page] for page in board] == [[1, 2], [3]]
    winner, loser = board[0]
    assert (winner.name, winner.rated_games, winner.wins, loser.wins) == ("bob", 1, 1, 0)
    expected = after_game([Skill()] * 3, [1, 2, 2])
    assert [winner.rating.value, loser.rating.value] == pytest.approx(
        [skill.rating for skill in expected[:2]]
    )
    assert (await anyone.GetProfile(name="BOB")).profile == winner
    [past] = (await anyone.ListHistory(name="ada")).games
    own = past.seats[past.seat]
    assert (past.game_id, own.name, own.status) == (game.id, "ada", SEAT_STATUS_RESIGNED)
    assert (past.rating_before.mu, past.rating_after.mu) == pytest.approx((25, loser.rating.mu))


async def test_the_last_seat_left_has_won_even_if_it_resigns_too(start_server, store_url):
    _, (ada, bob, cyd) = await players_on(start_server, store_url, "ada bob cyd")
    game = await started([ada, bob, cyd])
    await pass_first_round(game.id, [ada, bob, cyd])
    for player in (ada, bob, cyd, cyd):
        ended = (await player.Resign(game_id=game.id)).game

    ranks = {
        seat.name: result.rank for seat, result in zip(ended.seats, ended.results, strict=True)
    }
    assert ranks == {"ada": 2, "bob": 2, "cyd": 1}
    verify_record((await cyd.GetRecord(game_id=game.id)).record)

    async def rated():
        return (await cyd.ListLeaderboard()).profiles

    winner, *losers = await eventually(rated)
    assert (winner.name, winner.wins) == ("cyd", 1)
    assert all(loser.rating.mu < 25 for loser in losers)


async def test_other_games_are_unrated_and_private_ones_stay_private(start_server, store_url):
    _, (ada, bob) = await players_on(start_server, store_url, "ada bob", history_length=4)
    ids = []
    for listed in (True, True, False, True, False):
        game = (await ada.CreateGame(settings={"players": 2}, listed=listed)).game
        await bob.JoinGame(game_id=game.id)
        await ada.Resign(game_id=game.id)
        await finish(game.id, ada, bob)
        ids.append(game.id)
    own = await pages(ada.ListHistory, "games", page_size=3)
    assert [[game.game_id for game in page] for page in own] == [ids[:1:-1], [ids[1]]]
    public = await pages(bob.ListHistory, "games", name="ada", page_size=1)
    assert [[game.game_id for game in page] for page in public] == [[ids[3]], [ids[1]]]
    profile = (await ada.GetProfile()).profile
    assert (profile.name, profile.place, profile.rating.value) == ("ada", 0, 0)
    assert not (await ada.ListLeaderboard()).profiles


async def test_an_organiser_cannot_write_in_the_history_of_a_player_who_never_came(start_server):
    _, (org, ada, bob) = await players_on(start_server, None, "org ada bob")
    seats = [{"player_name": "ada"}, {"player_name": "bob"}]
    game = (await org.CreateGame(seats=seats, organise_only=True, listed=True)).game
    await org.ForfeitSeat(game_id=game.id, seat=0)
    await finish(game.id, bob)
    assert not (await ada.ListHistory()).games


async def test_a_banned_player_is_off_the_leaderboard_until_unbanned(start_server):
    [server], (ada, bob) = await players_on(start_server, None, "ada bob", admin_token=OPERATOR)
    await rated_game(ada, bob)
    operator = Caller(server.address, OPERATOR)
    for order, shown in [("BanPlayer", ["bob"]), ("UnbanPlayer", ["ada", "bob"])]:
        await getattr(operator, order)(name="ada")
        assert [profile.name for profile in (await bob.ListLeaderboard()).profiles] == shown


async def test_a_rating_goes_when_its_player_has_expired(start_server, redis_url, redis_server):
    _, (ada, bob) = await players_on(start_server, redis_url, "ada bob")
    await rated_game(ada, bob)
    assert redis_server.client.delete(f"seti:player:{ada.id.partition('-')[0]}")
    await start_server(redis=redis_url)
    await eventually(lambda: redis_server.client.hlen("seti:{p0}:ratings:profiles") == 1)
    assert [(p.name, p.place) for p in (await bob.ListLeaderboard()).profiles] == [("bob", 1)]


async def test_bad_requests_are_refused(start_server):
    server = await start_server()
    anyone = Caller(server.address)
    for call in (anyone.GetProfile, anyone.ListHistory):
        with refusal("PLAYER_NOT_FOUND", "nobody"):
            await call(name="nobody")
        with refusal("INVALID_REQUEST", "Name a player"):
            await call()
    with refusal("INVALID_REQUEST", "page_token"):
        await anyone.ListLeaderboard(page_token="nonsense")
