"""What the release held itself to is only ever added to."""

import subprocess
from pathlib import Path

import pytest

from loadtest.interface import released
from loadtest.release import COMMIT, ROOT

pytestmark = pytest.mark.slow

_LISTINGS = sorted(Path(__file__).parent.glob("samples-*.txt"))


def git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=ROOT)


def test_every_released_sample_and_the_schemas_baseline_are_as_they_were():
    names = git("ls-tree", "-r", "--name-only", COMMIT, "tests/formats").decode().split()
    samples = [name for name in names if name.count("/") > 2 or not name.endswith(".py")]
    assert len(samples) > 10
    for name in (*samples, "proto/baseline.binpb"):
        assert (ROOT / name).read_bytes() == git("show", f"{COMMIT}:{name}"), name


@pytest.mark.parametrize("listing", _LISTINGS, ids=lambda listing: listing.stem)
def test_so_are_those_of_each_later_release(listing):
    """`make baseline` lists them with their ids in git."""
    _, ids, _, names = zip(*map(str.split, listing.read_text().splitlines()), strict=True)
    found = git("hash-object", *names).decode().split()
    assert dict(zip(names, found, strict=True)) == dict(zip(names, ids, strict=True))


def test_the_list_of_public_names_has_every_released_line():
    lines = git("show", f"{COMMIT}:tests/release/interface.txt").decode().splitlines()
    assert set(lines) <= released()
