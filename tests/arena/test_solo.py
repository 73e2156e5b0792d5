"""Tournaments and simulations of the solo game."""

import json
from statistics import stdev

import pytest

from loadtest.calibration.made_up import settings_for
from seti_arena.reports.data import document
from seti_arena.reports.summary import Summary
from seti_arena.results import GameResult, SeatResult
from seti_arena.scheduling.formats import rounds
from seti_arena.settings import RIVAL, Stage
from seti_arena.statistics.standings import Standings
from seti_cli.main import main
from seti_records import read_record, verify_record
from tests.arena.running import (
    by_name,
    played_seats,
    program,
    read_csv,
    seti,
    simulation,
    tournament,
    with_bots,
    without_times,
)

SOLO = ("--solo", 3, "--seed", 1, "--replays", 0)


def schedule(settings):
    return [table for tables in rounds(settings, {}) for table in tables]


def results(settings, margins):
    """The JSON of games that end with these margins, by entrant and then by deal."""
    games = []
    for table in schedule(settings):
        margin = margins[table.seats[0]][table.deal - 1]
        player = SeatResult(table.seats[0], 100 + margin, {}, 1 if margin > 0 else 2)
        rival = SeatResult(RIVAL, 100, {}, 3 - player.rank)
        games.append(GameResult(table.number, table.deal, 1, (player, rival)))
    return document(Summary(Standings(settings, games)))


def test_late_entrants_first_play_the_deals_that_they_missed():
    settings = settings_for(3, 1, 9, solo=2, earlier=(Stage(2, 4, 4),))
    played = [(*table.seats, table.deal) for table in schedule(settings)]
    assert played == [(0, 1), (1, 1), (0, 2), (1, 2), (2, 1), (2, 2), (0, 3), (1, 3), (2, 3)]


def test_margins_are_compared_deal_by_deal():
    margins = [[-40, 0, 30, 70], [-43, -1, 26, 68]]
    found = results(settings_for(2, 1, 8, solo=2), margins)
    first, second, rival = (by_name(found)[name] for name in ("bot0", "bot1", "rival"))
    assert [row["win_rate"] for row in (first, second, rival)] == [0.5, 0.5, 0.5]
    assert [row["margin"] for row in found["standings"]] == [15, 12.5, -13.75]
    half = 3.182 * stdev(margins[0]) / 2
    assert first["margin_interval"] == pytest.approx([15 - half, 15 + half], abs=1e-3)
    half = 3.182 * stdev([3, 1, 4, 2]) / 2
    assert first["paired"] == {
        "bot1": {
            "deals": 4,
            "margin_difference": 2.5,
            "margin_difference_interval": pytest.approx([2.5 - half, 2.5 + half], abs=1e-3),
        }
    }
    assert (second["paired"]["bot0"]["margin_difference"], rival["paired"]) == (-2.5, {})
    late = results(settings_for(2, 1, 8, solo=2, earlier=(Stage(1, 4, 4),)), margins)
    assert late == found


def test_entrants_with_unequal_games_are_compared_on_the_deals_of_both():
    found = by_name(results(settings_for(2, 1, 5, solo=2), [[5, 9, 900], [4, 6]]))
    paired = found["bot0"]["paired"]["bot1"]
    assert (paired["deals"], paired["margin_difference"]) == (2, 2)


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--solo 0", "--solo: 0 is not a whole number from 1 to 5"),
        ("--solo 6", "--solo: 6 is not a whole number from 1 to 5"),
        ("--rules house,solo=6", "a difficulty of 1 to 5 stars"),
        ("--solo 2 --rules house,solo=3", "the difficulty can't be 2"),
        ("--solo 2 --rules house,revision=1", "has no solo game"),
        ("--solo 2 --players 2", "1 player, against the rival, not 2"),
        ("--solo 2 --format swiss", "the swiss format has nobody to pair"),
        ("--solo 2 --format gauntlet", "the gauntlet format has nobody to pair"),
        ("--solo 2 --sprt", "can't test solo games"),
        ("--solo 2 --publish cup", "no solo competitions"),
        ("--solo 2 --bots Rival=random", 'entrant 2: in a solo game, "rival" is the name'),
        ("--players 1 --bots random", "For the solo game, give --solo"),
    ],
)
def test_what_makes_no_sense_gets_one_line(tmp_path, monkeypatch, capsys, flags, complaint):
    monkeypatch.chdir(tmp_path)
    assert main(["tournament", "--bots", "random", *flags.split()]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert complaint in line
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("setting", ['solo = 4\nrules = "publisher"', 'rules = "publisher,solo=4"'])
def test_one_entrant_of_a_file_is_enough(tmp_path, capsys, setting):
    (tmp_path / "cup.toml").write_text(f'{setting}\nbots = ["random"]\ngames = 2')
    assert main(["simulate", str(tmp_path / "cup.toml"), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["solo"], found["rules"], found["players"]) == (4, "publisher", 1)
    rival, entrant = found["standings"]
    assert (rival["name"], rival["wins"], entrant["games"]) == ("rival", 2, 2)
    assert entrant["margin"] == entrant["mean_score"] - rival["mean_score"]
    assert rival["mean_score_by_source"]["objectives"] > 0


def test_other_results_have_nothing_of_the_solo_game(capsys):
    assert main(["simulate", "--bots", "random,random", "--games", "1", "--json"]) == 0
    printed = capsys.readouterr().out
    assert not [word for word in ("solo", "margin", "paired", "objectives") if word in printed]


@pytest.mark.slow
def test_a_server_and_worker_processes_play_the_same_games(tmp_path):
    bots = f"random,{program('behaves')},{program('quits')}"
    flags = ("--bots", bots, "--games", 6, *SOLO, "--clock", "1h")
    served = tournament(with_bots(tmp_path), *flags, "--out", "served")
    assert served == simulation(tmp_path, *flags, "--concurrency", 2, "--out", "pool", status=1)
    assert played_seats(tmp_path / "served") == played_seats(tmp_path / "pool")
    assert by_name(served)["quits"]["failures_by_fault"] == {"crash": 2}
    for folder in ("served", "pool"):
        records = [read_record(file) for file in sorted((tmp_path / folder / "games").iterdir())]
        assert [list(record.names) for record in records[:2]] == [
            ["random", "rival"],
            ["behaves", "rival"],
        ]
        assert [record.seed for record in records] == [records[0].seed] * 3 + [records[3].seed] * 3
        assert records[0].seed != records[3].seed
        verify_record(records[0])
    lines = read_csv(tmp_path / "served/standings.csv")
    assert [float(line["margin"]) for line in lines] == [r["margin"] for r in served["standings"]]
    page = (tmp_path / "served/report.html").read_text()
    difference = by_name(served)["random"]["paired"]["behaves"]["margin_difference"]
    assert f"<b>{by_name(served)['random']['margin']:+.1f}</b>" in page
    assert f"<b>{difference:+z.1f}</b>" in page.partition('id="paired"')[2]


@pytest.mark.slow
def test_a_folder_is_resumed_extended_and_combined(tmp_path):
    flags = ("--out", "cup", "--replays", 0)
    first = simulation(with_bots(tmp_path), "--bots", "random", "--games", 3, *SOLO, *flags)
    (tmp_path / "cup/journal.jsonl").unlink()
    (tmp_path / "cup/games/0002.seti").unlink()
    assert simulation(tmp_path, "--resume", "--rules", "solo=3", *flags) == first
    assert "solo was 3" in seti(tmp_path, "simulate", "--resume", "--solo", 4, *flags).stderr
    refused = seti(tmp_path, "simulate", "--extend", "--bots", "rival=random", *flags)
    assert "the name of the opponent" in refused.stderr

    extended = simulation(tmp_path, "--extend", "--bots", "late=players.py:Passer", *flags)
    assert (extended["games"], extended["deals"]) == (6, 3)
    rows = by_name(extended)
    assert rows["random"]["margin"] == by_name(first)["random"]["margin"]
    assert rows["late"]["paired"]["random"]["deals"] == 3

    apart = ("--bots", "late=players.py:Passer", "--games", 4, *SOLO, "--out", "apart")
    alone = by_name(simulation(tmp_path, *apart))["late"]
    both = without_times(json.loads(seti(tmp_path, "report", "cup", "apart", "--json").stdout))
    assert [folder["repeated_games"] for folder in both["folders"]] == [0, 3]
    assert by_name(both)["late"]["margin_interval"] == alone["margin_interval"]
    assert by_name(both)["late"]["paired"] == rows["late"]["paired"]

    simulation(tmp_path, "--bots", "random", "--games", 1, *SOLO, "--solo", 1, "--out", "easy")
    assert "stars: 3 and 1" in seti(tmp_path, "report", "cup", "easy").stderr
    asked = seti(tmp_path, "replay", "cup/games/0004.seti", "--at", 2, "--ask", "late")
    assert asked.returncode == 0, asked.stderr
