"""Seasons and resets, through the operator's calls, on both stores."""

import asyncio

import pytest

from seti.v1.rating_service_pb2 import Season
from seti_server.rpc.paging import page_token
from tests.support.matchmaking import (
    finish,
    next_of,
    pages,
    pass_first_round,
    players_on,
    rated_game,
    started,
)
from tests.support.server_clients import Caller, refusal

OPERATOR = "the operator's own token"


@pytest.fixture
def service(start_server):
    async def start(url):
        servers, players = await players_on(start_server, url, "ada bob cyd", admin_token=OPERATOR)
        return Caller(servers[-1].address, OPERATOR), *players

    return start


async def board(caller, season=0):
    found = await pages(caller.ListLeaderboard, "profiles", season=season, page_size=1)
    return [(p.place, p.name, p.rated_games) for page in found for p in page]


async def test_a_season_starts_afresh_and_leaves_the_last_one_readable(service, store_url):
    operator, ada, bob, cyd = await service(store_url)
    await rated_game(ada, bob)
    champion = (await ada.GetProfile()).profile
    running = await started([bob, cyd])
    await pass_first_round(running.id, [bob, cyd])

    await operator.StartSeason(number=2)
    assert await board(ada) == []
    assert (await next_of(ada.Queue(players=[4]), "waiting")).skill == 25
    await finish(running.id, bob, cyd)

    assert await board(ada) == await board(ada, 2) == [(1, "bob", 1), (2, "cyd", 1)]
    assert await board(ada, 1) == [(1, "ada", 1), (2, "bob", 1)]
    assert (await bob.GetProfile(name="ada", season=1)).profile == champion
    assert (await ada.GetProfile()).profile.place == 0
    assert (await bob.GetProfile()).profile.rating == champion.rating


async def test_starting_a_season_is_safe_to_repeat(service, store_url):
    operator, ada, *_ = await service(store_url)
    replies = await asyncio.gather(*(operator.StartSeason(number=2) for _ in range(5)))
    assert all(reply == replies[0] for reply in replies)
    second, third = replies[0].season, (await operator.StartSeason(number=3)).season
    for number in (0, 1, 2, 5, 2**32 - 1):
        with refusal("INVALID_REQUEST", f"the next is 4, not {number}"):
            await operator.StartSeason(number=number)

    listed = await pages(ada.ListSeasons, "seasons", page_size=2)
    assert listed == [
        [third, Season(number=2, start_time=second.start_time, end_time=third.start_time)],
        [Season(number=1, end_time=second.start_time)],
    ]


@pytest.mark.parametrize("season", [1, 2])
async def test_a_listing_stays_in_the_season_that_it_began_in(service, season):
    operator, ada, bob, _ = await service(None)
    if season == 2:
        await operator.StartSeason(number=2)
    await rated_game(ada, bob)
    token = (await ada.ListLeaderboard(page_size=1)).next_page_token
    await operator.StartSeason(number=season + 1)
    assert [p.name for p in (await ada.ListLeaderboard(page_token=token)).profiles] == ["bob"]


async def test_a_reset_takes_one_player_out_of_one_season(service, store_url):
    operator, ada, bob, _ = await service(store_url)
    await rated_game(ada, bob)
    await operator.StartSeason(number=2)
    await rated_game(ada, bob)
    rating = (await ada.GetProfile()).profile.rating

    removed = [(await operator.ResetRating(name="ADA")).removed for _ in range(2)]
    assert [(r.name, r.rated_games) for r in removed] == [("ada", 1), ("ada", 0)]
    assert removed[0].rating == rating
    assert await board(ada) == [(1, "bob", 1)]
    assert await board(ada, 1) == [(1, "ada", 1), (2, "bob", 1)]
    await operator.ResetRating(name="bob", season=1)
    assert await board(ada, 1) == [(1, "ada", 1)]
    await rated_game(ada, bob)
    games = (await ada.ListHistory()).games
    assert (len(games), games[0].rating_before.mu) == (3, 25)


async def test_a_past_season_keeps_expired_players_and_hides_banned_ones(
    service, redis_url, redis_server
):
    operator, ada, bob, cyd = await service(redis_url)
    await rated_game(ada, bob)
    await operator.StartSeason(number=2)
    await rated_game(ada, bob)
    assert redis_server.client.delete(f"seti:player:{ada.id.partition('-')[0]}")
    await operator.BanPlayer(name="bob")
    assert (await board(cyd), await board(cyd, 1)) == ([], [(1, "ada", 1)])


async def test_a_season_whose_start_is_damaged_loses_only_its_date(
    service, redis_url, redis_server
):
    operator, ada, *_ = await service(redis_url)
    await operator.StartSeason(number=2)
    redis_server.client.lset("seti:{p0}:ratings:seasons", 0, b"\1\xff")
    seasons = (await ada.ListSeasons()).seasons
    assert [(s.number, s.HasField("start_time")) for s in seasons] == [(2, False), (1, False)]


async def test_bad_requests_are_refused(service):
    operator, ada, *_ = await service(None)
    with refusal("INVALID_REQUEST", "the next is 2, not 1"):
        await operator.StartSeason(number=1)
    for call in (
        ada.ListLeaderboard(season=2),
        ada.GetProfile(season=2),
        operator.ResetRating(name="ada", season=2),
        ada.ListLeaderboard(page_token=page_token("leaderboard", "2/x")),
        ada.ListSeasons(page_token=page_token("seasons", "2/")),
    ):
        with refusal("INVALID_REQUEST", "no season 2"):
            await call
    with refusal("PLAYER_NOT_FOUND"):
        await operator.ResetRating(name="nobody")
    for call in (ada.StartSeason(number=2), ada.ResetRating(name="bob"), ada.ListPlayers()):
        with refusal("PERMISSION_DENIED"):
            await call
