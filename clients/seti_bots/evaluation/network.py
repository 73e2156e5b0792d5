"""A network with one hidden layer, which corrects the weighted sum of the terms.

It learns what terms are worth together: energy with a probe, or data with computer techs.

All the hidden units' inputs are packed into one integer, 32 bits to a unit. So one addition adds a
term to all of them, which is about ten times as fast as a loop, and needs no numpy.
"""

from collections.abc import Mapping, Sequence
from struct import Struct
from typing import Final

UNITS: Final = 64
WEIGHT_SCALE: Final = 4096
"""Weights are whole numbers: so many stand for 1."""

_AMOUNT_SCALE: Final = 256
_LAYOUT: Final = Struct(f"<{UNITS}i")
_SIGN_BITS: Final = int.from_bytes(_LAYOUT.pack(*[-(1 << 31)] * UNITS), "little")


class Network:
    """`inputs` has each term's weight for each unit, and `outputs` each unit's for each round."""

    def __init__(
        self, inputs: Mapping[str, Sequence[int]], outputs: Sequence[Sequence[int]]
    ) -> None:
        self.inputs = inputs
        self.outputs = outputs
        self.packed = {name: _pack(row) for name, row in inputs.items()}
        scale = WEIGHT_SCALE * WEIGHT_SCALE * _AMOUNT_SCALE
        self._outputs = [[weight / scale for weight in row] for row in outputs]

    def points(self, packed: int, round_number: int) -> float:
        """The correction for a sum of `scaled` terms."""
        if not self._outputs:
            return 0.0
        # Adding the sign bits keeps a negative unit from borrowing from the next.
        data = ((packed + _SIGN_BITS) ^ _SIGN_BITS).to_bytes(4 * UNITS, "little")
        units: tuple[int, ...] = _LAYOUT.unpack(data)
        weights, total = self._outputs[round_number - 1], 0.0
        for index in range(UNITS):
            unit = units[index]
            if unit > 0:
                total += unit * weights[index]
        return total


def scaled(packed: int, amount: float) -> int:
    """What so much of a term adds to the units."""
    return packed * int(amount * _AMOUNT_SCALE)


def _pack(row: Sequence[int]) -> int:
    return (int.from_bytes(_LAYOUT.pack(*row), "little") ^ _SIGN_BITS) - _SIGN_BITS
