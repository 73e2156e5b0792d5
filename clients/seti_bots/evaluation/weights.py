"""The weights of the evaluation's terms, and the file that holds them."""

from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import TypeAlias

from seti_bots.toml_text import parse_toml
from seti_engine import SetiError

Terms: TypeAlias = list[tuple[str, float]]
"""Named amounts, each to be multiplied by its weight."""

STAGES = 6
"""A term has a weight for the start of each of the five rounds, and one for the game's end."""

POINTS = "points"
"""The one term that is never tuned: what the seat would score if the game ended now."""

_HEADER = """\
# What each term is worth, in points: at the start of rounds 1 to 5, and at the end.
# Tuned by self-play: see docs/bots.md. A term that is not listed is worth nothing.
"""


class Weights:
    def __init__(self, by_name: Mapping[str, Sequence[float]]) -> None:
        self.by_name = by_name
        self.by_stage = [
            {name: row[stage] for name, row in by_name.items()} | {POINTS: 1.0}
            for stage in range(STAGES)
        ]
        self.by_round = [
            {name: (float(row[stage]), float(row[stage + 1])) for name, row in by_name.items()}
            for stage in range(STAGES - 1)
        ]
        """Each term's weights at the round's start and at its end."""

    @classmethod
    def parse(cls, text: str) -> "Weights":
        try:
            rows = parse_toml(text)
        except ValueError as error:
            raise SetiError(f"the weights are not TOML: {error}") from None
        for name, row in rows.items():
            numbers = isinstance(row, list) and all(isinstance(each, int | float) for each in row)
            if not (name and numbers and len(row) == STAGES and all(abs(w) < 1e100 for w in row)):
                raise SetiError(f"the weight {name!r} must be a list of {STAGES} numbers")
        return cls(rows)

    def text(self) -> str:
        rows = sorted(self.by_name.items(), key=lambda row: (row[0][-1].isdigit(), row[0]))
        return _HEADER + "".join(
            f"{name:<28} = [{', '.join(f'{weight:6.2f}' for weight in row)}]\n"
            for name, row in rows
        )


TUNED = Weights.parse(files(__package__).joinpath("weights.toml").read_text(encoding="utf-8"))
