"""Nobody gains from a seat that leaves in the first round, and leaving always costs."""

import random

import pytest

from seti.v1.game_pb2 import SEAT_STATUS_TIMED_OUT, Game
from seti_server.ratings.skill import Skill, after_game
from seti_server.ratings.walkovers import skills_after
from tests.support.matchmaking import (
    finish,
    pass_first_round,
    players_on,
    rated_game,
    recorded,
    started,
)
from tests.support.server_clients import register


async def standing(player):
    return (await player.GetProfile()).profile


async def test_ten_instant_resignations_by_fresh_accounts_win_nothing(start_server, store_url):
    _, (farmer, ada, bob) = await players_on(start_server, store_url, "farmer ada bob")
    await rated_game(ada, bob)
    before = await standing(farmer)
    for number in range(10):
        puppet = await register(farmer.address, f"puppet{number}")
        await finish((await started([farmer, puppet])).id, farmer, puppet)

    assert await standing(farmer) == before
    assert (before.place, before.rated_games) == (0, 0)
    board = {profile.name: profile for profile in (await ada.ListLeaderboard()).profiles}
    assert (board["ada"].place, "farmer" in board) == (1, False)
    assert all(board[f"puppet{number}"].rating.value < 0 for number in range(10))
    won = (await farmer.ListHistory()).games
    assert [(g.walkover, g.rating_after) for g in won] == [(True, before.rating)] * 10
    [lost] = (await puppet.ListHistory()).games
    assert (lost.walkover, lost.rating_after) == (False, board[puppet.name].rating)


async def test_running_out_of_time_in_the_first_round_is_a_walkover_too(start_server):
    _, players = await players_on(start_server, None, "ada bob", rated_pools="bullet:100ms")
    game = await started(players, time_control={"bank_ms": 100})
    await recorded(game.id, *players)

    seats = (await players[0].GetGame(game_id=game.id)).game.seats
    [loser] = (await players[0].ListLeaderboard()).profiles
    assert [seat.name for seat in seats if seat.status == SEAT_STATUS_TIMED_OUT] == [loser.name]


async def test_those_who_stay_at_a_table_of_four_are_rated_among_themselves(start_server):
    _, players = await players_on(start_server, None, "ada bob cyd dan")
    ada, bob, cyd, dan = players
    game = await started(players)
    for early in (cyd, dan):
        await early.Resign(game_id=game.id)
    await pass_first_round(game.id, [ada, bob])
    await finish(game.id, ada, bob)

    seats = (await ada.GetGame(game_id=game.id)).game.seats
    assert {s.name: s.out_in_round for s in seats} == {"ada": 0, "bob": 2, "cyd": 1, "dan": 1}
    first, second, *early = [(await standing(player)).rating for player in players]
    assert [(r.mu, r.sigma) for r in (first, second)] == after_game([Skill()] * 2, [1, 2])
    assert early[0].value == pytest.approx(early[1].value)
    assert early[0].value < second.value
    assert not (await ada.ListHistory()).games[0].walkover


def test_whatever_the_skills_leaving_costs_and_the_others_gain_nothing_by_it():
    rng = random.Random(1)
    for _ in range(300):
        size = rng.randint(2, 4)
        skills = [Skill(rng.uniform(0, 50), rng.uniform(1, 25 / 3)) for _ in range(size)]
        left = rng.sample(range(size), rng.randint(1, size - 1))
        stayed = [seat for seat in range(size) if seat not in left]
        ranks = [size if seat in left else rng.randint(1, size) for seat in range(size)]
        game = Game(
            seats=[{"out_in_round": int(seat in left)} for seat in range(size)],
            results=[{"rank": rank} for rank in ranks],
        )
        after = skills_after(game, skills)

        assert all(after.pop(seat).rating < skills[seat].rating for seat in left)
        if len(stayed) == 1:
            assert after == {}
        else:
            alone = after_game([skills[s] for s in stayed], [ranks[s] for s in stayed])
            assert after == dict(zip(stayed, alone, strict=True))
