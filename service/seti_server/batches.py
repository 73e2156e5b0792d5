"""Doing many things a few at a time, so that moves are served in between."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

_BATCH = 32

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


async def in_batches(
    work: Callable[[_Item], Awaitable[_Result]], items: Iterable[_Item]
) -> list[_Result]:
    """The results, in order. One item's failure is raised only after the others' turns."""
    listed = list(items)
    outcomes: list[_Result | BaseException] = []
    for start in range(0, len(listed), _BATCH):
        batch = map(work, listed[start : start + _BATCH])
        outcomes += await asyncio.gather(*batch, return_exceptions=True)
    results = []
    for outcome in outcomes:
        if isinstance(outcome, BaseException):
            raise outcome
        results.append(outcome)
    return results
