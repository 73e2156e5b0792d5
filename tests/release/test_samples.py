"""What the release held itself to is only ever added to."""

import subprocess

import pytest

from loadtest.interface import released
from loadtest.release import COMMIT, ROOT

pytestmark = pytest.mark.slow


def git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=ROOT)


def test_every_released_sample_and_the_schemas_baseline_are_as_they_were():
    names = git("ls-tree", "-r", "--name-only", COMMIT, "tests/formats").decode().split()
    samples = [name for name in names if name.count("/") > 2 or not name.endswith(".py")]
    assert len(samples) > 10
    for name in (*samples, "proto/baseline.binpb"):
        assert (ROOT / name).read_bytes() == git("show", f"{COMMIT}:{name}"), name


def test_the_list_of_public_names_has_every_released_line():
    lines = git("show", f"{COMMIT}:tests/release/interface.txt").decode().splitlines()
    assert set(lines) <= released()
