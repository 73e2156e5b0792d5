"""Lines break by cells, and Thai between its words."""

import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.table import Column, Table
from rich.text import Text

from seti_cli.drawing.wrapping import WrappingConsole, wrapped
from tests.cli.terminal.positions import text_of

WORDS = ["ทิ้ง", "การ์ด", "ใน", "มือ", "เพื่อ", "วาง", "สัญญาณ", "สี", "น้ำเงิน", "ของ", "คุณ"]


def in_a_cell(text, width):
    grid = Table.grid(Column(width=width, overflow="fold"))
    grid.add_row(text)
    return text_of(grid).splitlines()


@pytest.mark.parametrize("width", range(7, 30))
def test_thai_breaks_between_words(width):
    lines = in_a_cell("".join(WORDS), width)
    assert "".join(lines) == "".join(WORDS)
    assert all(re.fullmatch(f"({'|'.join(WORDS)})+", line) for line in lines)
    assert max(map(cell_len, lines)) <= width


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.sampled_from([*WORDS, " ", "Data", "李小龍", "ต่างๆ"]), min_size=1, max_size=30),
    st.integers(6, 40),
)
def test_no_letter_is_lost_or_parted_from_its_vowels_and_marks(words, width):
    text = "ก" + "".join(words)
    for lines in (in_a_cell(text, width), wrapped(text, width, 2)):
        assert "".join("".join(lines).split()) == "".join(text.split())
        assert max(map(cell_len, lines)) <= width
        for line in filter(None, map(str.strip, lines)):
            assert unicodedata.category(line[0]) != "Mn"
            assert line[0] not in "ะาำๆ"
            assert line[-1] not in "เแโใไ"


@pytest.mark.parametrize("width", range(7, 20))
def test_a_syllable_keeps_its_last_consonant(width):
    lines = in_a_cell("ต่อยานโคจรหรือยานลงจอดของคุณ", width)
    assert any("หรือ" in line for line in lines)


def test_a_short_term_stays_whole():
    assert in_a_cell("ลงจอดที่ ดาวพฤหัสบดี", 14) == ["ลงจอดที่", "ดาวพฤหัสบดี"]


def test_styles_and_line_breaks_survive():
    text = Text.assemble(("".join(WORDS), "bold"), "\nจบ", style="red")
    console = WrappingConsole(width=12)
    segments = [each for each in console.render(text) if each.text.strip()]
    assert all(each.style.color.name == "red" for each in segments)
    assert "".join(each.text for each in segments if each.style.bold) == "".join(WORDS)
    assert segments[-1].text == "จบ"
