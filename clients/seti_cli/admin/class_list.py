"""Reading a class list: one name a line, or a spreadsheet's CSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from seti_bots.spelling import unreadable
from seti_engine import SetiError
from seti_records.whole_files import read_limited
from seti_text.prose import folded

MOST_STUDENTS = 2000
_LARGEST = 1 << 20
_MOST_COLUMNS = 1000
_LONGEST_HEADING = 100
_HEADINGS_WITHIN = 20
_SEPARATORS = ",;\t"
_FIRST = {"firstname", "givenname", "forename"}
_LAST = {"lastname", "familyname", "surname"}
_WHOLE = ("fullname", "studentname", "playername", "name", "names")
_VAGUE = ("student", "students", "player", "players", "username")
_KNOWN = {*_FIRST, *_LAST, *_WHOLE, *_VAGUE}
_CHOOSE = "Give --column the heading or number of each column that is part of the name."


class Student(NamedTuple):
    line: int
    name: str


class CsvRow(NamedTuple):
    line: int
    cells: list[str]


def read_class_list(path: Path, columns: Sequence[str], encoding: str) -> list[Student]:
    """`columns` are the headings or numbers of those that make the name, if the user gave any."""
    text = read_text(path, encoding)
    try:
        is_table = columns or path.suffix.lower() in (".csv", ".tsv") or _has_columns(text)
        found = _from_table(text, columns) if is_table else _from_lines(text)
        students = list(islice(found, MOST_STUDENTS + 1))
    except SetiError as error:
        raise SetiError(f"{path}: {error}") from None
    if not students:
        raise SetiError(f"{path} has no names in it.")
    if len(students) > MOST_STUDENTS:
        raise SetiError(f"{path} has more than {MOST_STUDENTS:,} names. Split it.")
    return students


def read_text(path: Path, encoding: str = "utf-8") -> str:
    too_large = SetiError(f"{path} is over 1 MB, too large for a list of players.")
    try:
        data = read_limited(path, _LARGEST, too_large)
    except OSError as error:
        raise SetiError(f"can't read {path}: {unreadable(path, error)}") from None
    try:
        if "\0" not in (text := data.decode(encoding)):
            return text.replace("\ufeff", "").rstrip("\x1a")
    except LookupError:
        raise SetiError(f'unknown encoding "{encoding}". One is cp1252.') from None
    except UnicodeError:
        pass
    raise SetiError(
        f'{path} is not {encoding} text. Save it as "CSV UTF-8", or name its encoding, as in'
        " --encoding cp1252 or --encoding utf-16."
    )


def rows_of(text: str, separator: str) -> Iterator[CsvRow]:
    """Those that are not blank, without the blank cells at their ends."""
    lines = (line.rstrip(" \n") + "\n" for line in io.StringIO(text, newline=None))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for raw in reader:
            if len(raw) > _MOST_COLUMNS:
                raise SetiError(f"line {line} has more than {_MOST_COLUMNS:,} columns.")
            cells = [" ".join(cell.split()) for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield CsvRow(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise SetiError(f"line {line} is not CSV ({error}). Check its quotes.") from None


def _has_columns(text: str) -> bool:
    """As when cells are pasted into a text file. A comma alone may be that of "Lovelace, Ada"."""
    _, headings = _layout(text, _KNOWN)
    return bool(re.search(r"\S *+\t[ \t]*+\S", text) or (headings and len(headings.cells) > 1))


def _from_lines(text: str) -> Iterator[Student]:
    lines = enumerate(io.StringIO(text, newline=None), 1)
    students = (Student(number, " ".join(line.split())) for number, line in lines)
    for index, student in enumerate(s for s in students if s.name and s.name[0] != "#"):
        if index or _heading(student.name) not in _KNOWN:
            yield student


def _from_table(text: str, columns: Sequence[str]) -> Iterator[Student]:
    named = {_heading(column) for column in columns if not _is_number(column)}
    separator, headings = _layout(text, named or _KNOWN)
    if named and not headings:
        raise SetiError(f'no column has the heading "{columns[0]}". {_CHOOSE}')
    chosen = [_column(column, headings) for column in columns] or _name_columns(headings)
    for row in rows_of(text, separator):
        # A long list may repeat its headings on each page.
        if headings and (row.line < headings.line or row.cells == headings.cells):
            continue
        if not (headings or columns) and len(row.cells) > 1:
            raise SetiError(f'line {row.line} has several columns, and none is "Name". {_CHOOSE}')
        if headings and len(row.cells) > len(headings.cells):
            raise SetiError(
                f"line {row.line} has more cells than there are headings. Put a name that has"
                f" {separator!r} in it in quotes, or give each column a heading."
            )
        parts = (row.cells[index] for index in chosen if index < len(row.cells))
        yield Student(row.line, " ".join(filter(None, parts)))


def _layout(text: str, wanted: set[str]) -> tuple[str, CsvRow | None]:
    """The separator, and the row of headings below any title, if there is one."""
    found = []
    for separator in _SEPARATORS:
        with suppress(SetiError):
            top = islice(rows_of(text, separator), _HEADINGS_WITHIN)
            if row := next((r for r in top if wanted & set(map(_heading, r.cells))), None):
                found.append((separator, row))
    if not found:
        return max(_SEPARATORS, key=text.count), None
    # Under a single heading, "Lovelace, Ada" is one name.
    return max(found, key=lambda each: (len(each[1].cells), -text.count(each[0])))


def _name_columns(headings: CsvRow | None) -> list[int]:
    if not headings:
        return [0]
    keys = [_heading(cell) for cell in headings.cells]
    first, last = ([i for i, key in enumerate(keys) if key in kind] for kind in (_FIRST, _LAST))
    if len(first) == len(last) == 1:
        return first + last
    # Beside a surname, "Name" may be the whole name or the first.
    best = next((key for key in (*_WHOLE, *_VAGUE) if key in keys), None)
    if best and keys.count(best) == 1 and not (first or last):
        return [keys.index(best)]
    if len(keys) == 1:
        return [0]
    raise SetiError(f"the headings in line {headings.line} leave the name in doubt. {_CHOOSE}")


def _column(typed: str, headings: CsvRow | None) -> int:
    if _is_number(typed):
        return int(typed) - 1
    keys = [_heading(cell) for cell in headings.cells] if headings else []
    if keys.count(_heading(typed)) != 1:
        raise SetiError(f'there is not exactly one column "{typed}". {_CHOOSE}')
    return keys.index(_heading(typed))


def _is_number(column: str) -> bool:
    return bool(re.fullmatch("[1-9][0-9]{0,3}", column))


def _heading(cell: str) -> str:
    return re.sub("[ _:*-]", "", folded(cell[:_LONGEST_HEADING]))
