"""What a game does to its players' skill."""

import random
from itertools import permutations

import pytest
from openskill.models import PlackettLuce

from seti_server.ratings.skill import Skill, after_game

MIXED = [Skill(30, 2), Skill(20, 8), Skill(25, 5), Skill(28, 3)]


def test_without_ties_the_result_is_openskills():
    model, ranks = PlackettLuce(limit_sigma=True), [3, 1, 4, 2]
    expected = model.rate([[model.rating(*skill)] for skill in MIXED], ranks=ranks)
    assert after_game(MIXED, ranks) == [pytest.approx((t[0].mu, t[0].sigma)) for t in expected]


@pytest.mark.parametrize("ranks", [[1, 2, 3, 4], [1, 1, 3, 4], [1, 2, 2, 2], [1, 1, 1, 1]])
def test_seat_order_makes_no_difference(ranks):
    expected = after_game(MIXED, ranks)
    for seats in permutations(range(4)):
        moved = after_game([MIXED[s] for s in seats], [ranks[s] for s in seats])
        assert moved == [pytest.approx(expected[s]) for s in seats]


def test_tied_winners_share_the_gains_of_first_and_second_place():
    first, second, third, last = after_game([Skill()] * 4, [1, 2, 3, 4])
    shared = (first.mu + second.mu) / 2
    tied = after_game([Skill()] * 4, [1, 1, 3, 4])
    assert [skill.mu for skill in tied] == pytest.approx([shared, shared, third.mu, last.mu])


def test_a_tie_between_equals_moves_nobody_and_one_between_unequals_draws_them_together():
    assert [skill.mu for skill in after_game([Skill()] * 3, [1, 1, 1])] == pytest.approx([25] * 3)
    strong, weak = after_game([Skill(35, 5), Skill(15, 5)], [1, 1])
    assert 15 < weak.mu < strong.mu < 35


def test_a_win_never_lowers_a_rating():
    rng = random.Random(1)
    for _ in range(300):
        skills = [Skill(rng.uniform(0, 70), rng.uniform(0.3, 8)) for _ in range(rng.randint(2, 4))]
        ranks = [1, *(rng.randint(2, 3) for _ in skills[1:])]
        assert after_game(skills, ranks)[0].rating >= skills[0].rating
