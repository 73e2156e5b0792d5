"""A server's lists, as tables. Names always go in as plain text."""

from collections.abc import AsyncGenerator, Iterable, Sequence
from contextlib import aclosing
from typing import TypeVar

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from seti_cli.shared.command_line import FROM_ONE, Decorator, flag
from seti_text.prose import printable

T = TypeVar("T")


def limit() -> Decorator:
    return flag("--limit N", "The most rows to show.", type=FROM_ONE, default=50)


async def first(items: AsyncGenerator[T, None], limit: int) -> tuple[list[T], bool]:
    """Up to `limit` items, and whether there are more."""
    taken: list[T] = []
    async with aclosing(items):
        async for item in items:
            if len(taken) == limit:
                return taken, True
            taken.append(item)
    return taken, False


def print_table(headers: Sequence[str], rows: Iterable[Sequence[str]], *, more: bool) -> None:
    print(table_text(headers, rows, more=more))


def table_text(headers: Sequence[str], rows: Iterable[Sequence[str]], *, more: bool) -> str:
    """A header that starts with ">" is that of a column of numbers."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header in headers:
        numbers = header.startswith(">")
        table.add_column(
            header.lstrip(">"), justify="right" if numbers else "left", overflow="fold"
        )
    table.columns[0].no_wrap = True
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    console = Console(width=None if Console().is_terminal else 1000)
    with console.capture() as printed:
        console.print(table)
    return printed.get().rstrip("\n") + "\nThere are more: raise --limit." * more
