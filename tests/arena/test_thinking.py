"""Each bot's thinking time, in every place that shows it."""

import json
import math
import re

import pytest

from seti_cli.main import main
from seti_records import RecordError, read_record, write_record
from seti_text.prose import duration
from tests.arena.running import read_csv, seti, with_bots

PAUSE = 0.05
PONDERS = f"""
import time
from players import Passer

class Ponders(Passer):
    def choose(self, view, actions):
        time.sleep({PAUSE})
        return super().choose(view, actions)
"""


@pytest.fixture(
    scope="module", params=["simulate", pytest.param("tournament", marks=pytest.mark.slow)]
)
def played(request, tmp_path_factory):
    """The folder, what was printed, and how many decisions the slow bot made in each game."""
    folder = with_bots(tmp_path_factory.mktemp("thinking"))
    (folder / "ponders.py").write_text(PONDERS)
    flags = ("--bots", "slow=ponders.py,random", "--games", 2, "--out", "out", "--replays", 0)
    done = seti(folder, request.param, *flags)
    assert done.returncode == 0, done.stderr
    records = map(read_record, sorted((folder / "out/games").iterdir()))
    made = [sum(r.names[d.seat] == "slow" for d in r.decisions) for r in records]
    return folder / "out", done.stdout, made


def test_the_json_the_csv_files_and_the_records_agree(played):
    out, _, made = played
    total = json.loads((out / "results.json").read_text())["thinking"]["slow"]
    assert total["decisions"] == sum(made)
    assert PAUSE <= total["mean_seconds"] <= total["longest_seconds"] < total["seconds"]
    (row,) = (row for row in read_csv(out / "standings.csv") if row["name"] == "slow")
    assert float(row["thinking_seconds"]) == total["seconds"]
    lines = [line for line in read_csv(out / "games.csv") if line["name"] == "slow"]
    assert sum(float(line["thinking_seconds"]) for line in lines) == pytest.approx(total["seconds"])
    for line, decisions in zip(lines, made, strict=True):
        kept = read_record(out / f"games/000{line['game']}.seti").thinking[int(line["seat"])]
        assert kept.seconds == float(line["thinking_seconds"]) >= decisions * PAUSE
        assert kept.longest_seconds == float(line["longest_seconds"])


def test_the_terminal_the_page_and_the_replay_show_it(played, capsys):
    out, printed, _ = played
    mean = json.loads((out / "results.json").read_text())["thinking"]["slow"]["mean_seconds"]
    (shown,) = re.findall(r" slow +\d+ +([\d.]+) (m?)s ", printed)
    assert float(shown[0]) / (1000 if shown[1] else 1) == pytest.approx(mean, rel=0.01)
    assert f">{shown[0]} {shown[1]}s<" in (out / "report.html").read_text()
    seconds = read_record(out / "games/0001.seti").thinking[0].seconds
    assert main(["replay", str(out / "games/0001.seti")]) == 0
    assert f"slow (thought for {duration(seconds)}," in capsys.readouterr().out
    assert main(["replay", str(out / "games/0001.seti"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["results"][0]["thinking"]["seconds"] == seconds


@pytest.mark.parametrize("seconds", [math.nan, math.inf, -1])
def test_a_record_with_an_impossible_time_is_refused(played, tmp_path, seconds):
    record = read_record(played[0] / "games/0001.seti")
    record.thinking[0].seconds = seconds
    write_record(record, tmp_path / "game.seti")
    with pytest.raises(RecordError, match="thinking times"):
        read_record(tmp_path / "game.seti")


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (0.000012, "0.012 ms"),
        (0.25, "250 ms"),
        (0.99999, "1 s"),
        (3.254, "3.25 s"),
        (4e4, "40,000 s"),
    ],
)
def test_a_duration_has_three_digits(seconds, text):
    assert duration(seconds) == text
