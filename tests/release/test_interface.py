import importlib
import re
from pathlib import Path

from loadtest.interface import PACKAGES, current, released

PAGE = Path(__file__).parents[2] / "docs" / "compatibility.md"


def test_nothing_that_was_released_is_gone():
    assert len(released()) > 300
    assert sorted(released() - current()) == []


def test_the_manual_lists_exactly_the_public_names():
    rows = re.findall(r"^\| `(seti_[\w.]+)` \| (.*?) \|", PAGE.read_text("utf-8"), re.MULTILINE)
    listed = {package: set(re.findall(r"`(\w+)`", names)) for package, names in rows}
    assert listed == {name: set(importlib.import_module(name).__all__) for name in PACKAGES}
