"""The weights of the evaluation's terms, and the file that holds them."""

import tomllib
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import TypeAlias

Terms: TypeAlias = list[tuple[str, float]]
"""Named amounts, each to be multiplied by its weight."""

STAGES = 6
"""A term has a weight for the start of each of the five rounds, and one for the game's end."""

POINTS = "points"
"""The one term that is never tuned: what the seat would score if the game ended now."""

_HEADER = """\
# What each term is worth, in points: at the start of rounds 1 to 5, and at the end.
# Written by `python -m seti_bots.tuning`. A term that is not listed is worth nothing.
"""


class Weights:
    def __init__(self, by_name: Mapping[str, Sequence[float]]) -> None:
        self.by_name = by_name
        self.by_stage = [
            {POINTS: 1.0} | {name: row[stage] for name, row in by_name.items()}
            for stage in range(STAGES)
        ]

    @classmethod
    def parse(cls, text: str) -> "Weights":
        return cls(tomllib.loads(text))

    def text(self) -> str:
        rows = sorted(self.by_name.items(), key=lambda row: (row[0][-1].isdigit(), row[0]))
        return _HEADER + "".join(
            f"{name:<28} = [{', '.join(f'{weight:6.2f}' for weight in row)}]\n"
            for name, row in rows
        )


TUNED = Weights.parse(files(__package__).joinpath("weights.toml").read_text(encoding="utf-8"))
