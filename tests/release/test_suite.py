"""Parallel workers each collect the tests, and refuse to run unless they find the same ones."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def collected(hash_seed):
    command = [sys.executable, "-m", "pytest", "--collect-only", "-q", "-p", "no:cacheprovider"]
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    listing = subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, text=True, check=True
    )
    return [line for line in listing.stdout.splitlines() if "::" in line]


@pytest.mark.slow
def test_no_test_is_named_by_the_time_or_by_chance():
    first = collected("1")
    assert len(first) > 1000
    assert collected("2") == first
