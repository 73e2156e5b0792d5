"""How one game changes its players' skill, by openskill's Plackett-Luce model."""

from collections.abc import Sequence
from itertools import pairwise, permutations
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

# Each game first adds a little uncertainty. Unless that is limited, an expected win costs rating.
_MODEL = PlackettLuce(limit_sigma=True)


class Skill(NamedTuple):
    """A belief about a player's strength: its mean and standard deviation."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> float:
        """A strength that the player almost surely has."""
        return self.mu - 3 * self.sigma


def after_game(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """The new skills, by seat. Rank 1 is best, and equal ranks are a tie.

    A tie counts as the mean of every order that would break it. The library's own treatment gives
    two tied winners no more than the player whom they both beat.
    """
    seats = range(len(skills))
    outcomes = [
        _after_order(skills, order)
        for order in permutations(seats)
        if all(ranks[ahead] <= ranks[behind] for ahead, behind in pairwise(order))
    ]
    return [
        Skill(fmean(o[seat].mu for o in outcomes), fmean(o[seat].sigma for o in outcomes))
        for seat in seats
    ]


def after_leaving(skills: Sequence[Skill], seat: int) -> Skill:
    """The new skill of a seat that left before it had shown any: last place, and no less uncertain.

    A tie with others who left, or a smaller `sigma`, could raise its rating.
    """
    ranks = [1 + (other == seat) for other in range(len(skills))]
    return Skill(after_game(skills, ranks)[seat].mu, skills[seat].sigma)


def _after_order(skills: Sequence[Skill], order: Sequence[int]) -> dict[int, Skill]:
    teams = _MODEL.rate([[_MODEL.rating(*skills[seat])] for seat in order])
    return {seat: Skill(team[0].mu, team[0].sigma) for seat, team in zip(order, teams, strict=True)}
