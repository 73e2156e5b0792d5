"""Means with 95% intervals, from samples that come in correlated sets."""

import math
from dataclasses import dataclass
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)
_T_FOR_FEW = (12.706, 4.303, 3.182, 2.776)


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval, which is None where one set is all there is to go by."""

    value: float
    interval: tuple[float, float] | None


def student_t(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by the Cornish-Fisher expansion."""
    if freedom <= len(_T_FOR_FEW):
        return _T_FOR_FEW[freedom - 1]
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    )
    return Z + sum(term / freedom**power for power, term in enumerate(terms, 1))


class SetMean:
    """A mean whose error is judged from the differences between sets, never within one.

    Add the values of one set together: only sums are kept of those before it.
    """

    def __init__(self) -> None:
        self.total = 0.0
        self.count = self._sets = 0
        self._deal: int | None = None
        self._set_total, self._set_count = 0.0, 0
        # Over the sets: total * total, total * count, and count * count.
        self._totals = self._products = self._counts = 0.0

    def add(self, deal: int, value: float) -> None:
        if deal != self._deal:
            self._deal, self._set_total, self._set_count = deal, 0.0, 0
            self._sets += 1
        self._totals += value * (2 * self._set_total + value)
        self._products += self._set_total + value * (self._set_count + 1)
        self._counts += 2 * self._set_count + 1
        self._set_total += value
        self._set_count += 1
        self.total += value
        self.count += 1

    def estimate(self) -> Estimate | None:
        """With Student's interval, for a quantity without bounds."""
        if not self.count:
            return None
        mean, sets = self.total / self.count, self._sets
        if sets == 1:
            return Estimate(mean, None)
        margin = student_t(sets - 1) * math.sqrt(self._scatter() * sets / (sets - 1))
        return Estimate(mean, (mean - margin, mean + margin))

    def bounded(self, low: float = 0, high: float = 1) -> Estimate | None:
        """With Wilson's interval for the effective sample size, which holds near the bounds too."""
        if not self.count:
            return None
        mean, sets, span = self.total / self.count, self._sets, high - low
        share = min(1.0, max(0.0, (mean - low) / span))
        widest = share * (1 - share)
        # The variance of a set, as a part of the most that it could be. A few sets that happen to
        # agree prove little, so one and a half sets of the widest kind are mixed in.
        seen = self._scatter() / span**2 * sets / widest if widest > 1e-12 else 1.0
        size = sets * (sets + 0.5) / min(sets * seen + 1.5, sets + 0.5)
        centre = (share + Z**2 / (2 * size)) / (1 + Z**2 / size)
        margin = Z * math.sqrt(widest / size + Z**2 / (4 * size**2)) / (1 + Z**2 / size)
        ends = max(0.0, min(share, centre - margin)), min(1.0, max(share, centre + margin))
        return Estimate(mean, (low + span * ends[0], low + span * ends[1]))

    def _scatter(self) -> float:
        mean = self.total / self.count
        squares = self._totals - 2 * mean * self._products + mean**2 * self._counts
        return max(squares, 0.0) / self.count**2
