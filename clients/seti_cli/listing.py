"""A server's lists, as tables and as JSON. Names always go in as plain text."""

from collections.abc import AsyncGenerator, Iterable, Sequence
from contextlib import aclosing
from typing import Annotated, Any, TypeVar

import typer
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

DEFAULT_LIMIT = 50
Limit = Annotated[int, typer.Option("--limit", min=1, metavar="N", help="The most rows to show.")]

T = TypeVar("T")


async def first(items: AsyncGenerator[T, None], limit: int) -> tuple[list[T], bool]:
    """Up to `limit` items, and whether there are more."""
    taken: list[T] = []
    async with aclosing(items):
        async for item in items:
            if len(taken) == limit:
                return taken, True
            taken.append(item)
    return taken, False


def document(message: Message) -> dict[str, Any]:
    return MessageToDict(
        message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
    )


def plain(text: str) -> str:
    """Text from a server, which may not be ours, without the codes that steer a terminal."""
    return "".join("\ufffd" if c < " " or "\x7f" <= c <= "\x9f" else c for c in text)


def print_table(headers: Sequence[str], rows: Iterable[Sequence[str]], *, more: bool) -> None:
    """A header that starts with ">" is that of a column of numbers."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header in headers:
        numbers = header.startswith(">")
        table.add_column(
            header.lstrip(">"), justify="right" if numbers else "left", overflow="fold"
        )
    table.columns[0].no_wrap = True
    for row in rows:
        table.add_row(*(Text(plain(cell)) for cell in row))
    Console(width=None if Console().is_terminal else 1000).print(table)
    if more:
        print("There are more: raise --limit.")
