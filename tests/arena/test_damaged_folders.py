"""Whatever has happened to a file of the folder, resuming gives the same results."""

import json
import shutil
from contextlib import closing

import pytest

from seti_arena.director import Director
from seti_arena.errors import TournamentError
from seti_arena.opening import open_folder, resolve_settings
from seti_arena.reports.data import document
from seti_arena.reports.files import write_replays, write_reports
from seti_arena.settings import Entrant, Format, RunOptions
from seti_arena.simulation.engine_referee import EngineReferee, Job
from tests.arena.running import without_times

GIVEN = {"entrants": [Entrant(name, "random") for name in "abc"], "players": 2, "games": 4}


def run(out, *, resume=True):
    """The results, and the games that had to be played."""
    settings = resolve_settings(GIVEN | {"format": Format.SWISS, "seed": 1}, out, resume=resume)
    played = []
    with (
        closing(open_folder(out, settings, ("",) * 3, resume=resume)) as folder,
        closing(EngineReferee(Job(settings, RunOptions(), recording=True))) as referee,
    ):
        director = Director(settings, folder)
        director.run(referee, [lambda game: played.append(game.result.number)])
        write_replays(folder, 1)
        write_reports(summary := director.summary(), out)
    return without_times(document(summary)), played


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    out = tmp_path_factory.mktemp("whole")
    return out, run(out, resume=False)[0]


@pytest.fixture
def out(whole, tmp_path):
    return shutil.copytree(whole[0], tmp_path / "out")


def cut(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


def zero(file):
    file.write_bytes(bytes(file.stat().st_size))


def remove(file):
    file.unlink()


def swap(file):
    shutil.copy(file.with_name("0003.seti"), file)


def make_folder(file):
    file.unlink()
    file.mkdir()


def edit(old, new):
    def apply(file):
        assert old in file.read_text()
        file.write_text(file.read_text().replace(old, new, 1))

    return apply


@pytest.mark.parametrize("damage", [cut, remove, swap, make_folder])
def test_a_game_without_its_record_is_played_again(whole, out, damage):
    damage(out / "games/0001.seti")
    assert run(out) == (whole[1], [1])
    assert (out / "replaced/0001.seti").exists() == (damage is not remove)
    assert run(out) == (whole[1], [])


@pytest.mark.parametrize(
    ("file", "damage"),
    [
        *(("journal.jsonl", damage) for damage in (cut, zero, remove)),
        ("journal.jsonl", edit('"entrant":0', '"entrant":7')),
        ("journal.jsonl", edit('"number":2', '"number":99999999999')),
        ("journal.jsonl", edit('"score":', '"score":1')),
        ("journal.jsonl", edit("{", "[" * 200_000)),
        *(("tournament.json", damage) for damage in (cut, zero, remove)),
        ("tournament.json", edit('"players": 2', '"players": 0')),
        ("tournament.json", edit("{", "[" * 200_000)),
        (".tournament.json", cut),
        ("replays/0001.html", cut),
        ("results.json", cut),
    ],
)
def test_other_files_are_mended_without_playing(whole, out, file, damage):
    damage(out / file)
    assert run(out) == (whole[1], [])
    for name in ("tournament.json", ".tournament.json", "replays/0001.html"):
        assert (out / name).read_bytes() == (whole[0] / name).read_bytes()
    assert json.loads((out / "results.json").read_text())["finished"]


def test_without_either_copy_of_the_settings_nothing_is_touched(out):
    cut(out / "tournament.json")
    remove(out / ".tournament.json")
    before = {file: file.read_bytes() for file in out.rglob("*.*")}
    with pytest.raises(TournamentError, match=r"tournament\.json is damaged"):
        run(out)
    assert {file: file.read_bytes() for file in out.rglob("*.*")} == before
