"""After a change of the rules that is meant, run `python -m loadtest.soak.playthroughs`."""

import pytest

from loadtest.soak.playthroughs import FOLDER, GAMES, playthrough


@pytest.mark.parametrize("name", GAMES)
def test_the_game_goes_as_written(name):
    written = (FOLDER / f"{name}.txt").read_text("utf-8")
    assert playthrough(GAMES[name]).splitlines() == written.splitlines()
