"""The pages for authors of clients agree with the code."""

import re
import runpy
from pathlib import Path

import pytest

import seti_client
import seti_records
from seti.v1.errors_pb2 import ErrorReason
from seti_cli.check_client.checks import CHECKS
from seti_server.errors import RefusalError

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def test_the_reference_is_current():
    written = runpy.run_path(ROOT / "proto" / "reference.py")["reference"]()
    is_current = written == page("reference.md")
    assert is_current, "run `python proto/reference.py`"


def test_every_error_is_listed_with_its_status():
    listed = dict(re.findall(r"^\| `(\w+)` \| `([A-Z_]+)` \|", page("errors.md"), re.MULTILINE))
    assert listed == {
        name.removeprefix("ERROR_REASON_"): RefusalError(reason, "").code.name
        for name, reason in ErrorReason.items()
        if reason
    }


def test_every_check_is_described():
    assert all(f"| `{check.name}` |" in page("protocol.md") for check in CHECKS)


@pytest.mark.parametrize(
    ("package", "name"), [(seti_client, "sdk.md"), (seti_records, "records.md")]
)
def test_every_public_name_is_described(package, name):
    assert [word for word in package.__all__ if not re.search(rf"\b{word}\b", page(name))] == []
