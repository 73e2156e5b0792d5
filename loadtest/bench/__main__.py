"""Run benchmarks on loopback, each beside its baseline or target. With no row named, run all."""

import argparse
import dataclasses
import math
import os
import platform
import sys
from collections.abc import Callable
from functools import partial

from loadtest.bench import (
    archive,
    crowd,
    learning,
    moves,
    overload,
    round_trips,
    rules,
    scaling,
    snapshot,
    tournament,
    web,
)
from loadtest.bench.loop import RUNNER
from loadtest.bench.plan import QUICK, Plan
from loadtest.service import LoadError, child, run_to_the_end, service


def _in_its_own_process(row: str, *arguments: str) -> None:
    with child([sys.executable, "-m", f"loadtest.bench.{row}", *arguments]) as process:
        if process.wait():
            raise LoadError(f"the row {row} failed.")


def _matching(_: Plan) -> None:
    with service(replicas=0) as running:
        _in_its_own_process("matching", running.redis_url)


ROWS: dict[str, Callable[[Plan], None]] = {
    "engine": rules.main,
    "bots": rules.bots,
    "learning": learning.main,
    "moves": moves.main,
    "release": moves.beside_the_release,
    "round-trips": round_trips.main,
    "snapshot": snapshot.main,
    "crowd": crowd.main,
    "crowd-release": crowd.beside_the_release,
    "scaling": scaling.main,
    "overload": overload.main,
    "web": web.main,
    "archive": archive.main,
    "matching": _matching,
    "tournament": tournament.main,
}
_MAY_BE_ZERO = ("reconnects_per_second", "head_start")


def _size(kind: type[int] | type[float], may_be_zero: bool, text: str) -> float:
    least = "zero or more" if may_be_zero else "above zero"
    whole = "whole " if kind is int else ""
    problem = argparse.ArgumentTypeError(f'"{text}" is not a {whole}number {least}')
    try:
        size = kind(text)
    except ValueError:
        raise problem from None
    if not math.isfinite(size) or size < 0 or (size == 0 and not may_be_zero):
        raise problem
    return size


def main() -> int:
    parser = argparse.ArgumentParser("python -m loadtest.bench", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    parser.add_argument("--quick", action="store_true", help="tiny sizes, but for the row matching")
    for size in dataclasses.fields(Plan):
        parser.add_argument(
            f"--{size.name.replace('_', '-')}",
            type=partial(_size, int if size.type is int else float, size.name in _MAY_BE_ZERO),
            metavar="N",
            help=f"default: {size.default}",
        )
    given = vars(parser.parse_intermixed_args())
    rows, plan = given.pop("rows") or list(ROWS), QUICK if given.pop("quick") else Plan()
    if unknown := [row for row in rows if row not in ROWS]:
        parser.error(f'there is no row "{unknown[0]}". Choose from {", ".join(ROWS)}.')
    plan = dataclasses.replace(plan, **{k: v for k, v in given.items() if v is not None})
    if plan.moves_per_second * min(plan.crowd_seconds, plan.run_seconds) < 1:
        parser.error("no move would fall within a run. Raise --moves-per-second.")
    if plan.web_moves_per_second * plan.web_seconds < 1:
        parser.error("no move would fall within a run. Raise --web-moves-per-second.")
    print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores")
    with RUNNER:
        for row in rows:
            print(f"\n== {row} (load average {os.getloadavg()[0]:.1f})", flush=True)
            ROWS[row](plan)
    return 0


if __name__ == "__main__":
    sys.exit(run_to_the_end(main))
