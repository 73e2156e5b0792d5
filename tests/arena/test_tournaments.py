"""Whole tournaments, by the command, over gRPC."""

import json
import os
import pty
import re
import socket
import subprocess
from contextlib import suppress

import pytest

from seti_cli.main import main
from seti_records import read_record, verify_record
from tests.arena.running import (
    EXAMPLES,
    SETI,
    by_name,
    played_seats,
    read_csv,
    seti,
    tournament,
    with_bots,
    without_times,
)

FLAGS = ("--bots", "random,random,players.py:Casual", "--players", 2, "--games", 6, "--seed", 5)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = with_bots(tmp_path_factory.mktemp("played"))
    return folder, tournament(folder, *FLAGS, "--out", "out", "--concurrency", 3, "--replays", 2)


def test_the_json_has_the_promised_keys_and_agrees_with_the_records(played):
    folder, document = played
    records = [read_record(path) for path in sorted((folder / "out/games").iterdir())]
    assert document["games"] == len(records) == 6
    assert document["decisions"] == sum(len(record.decisions) for record in records)
    assert set(by_name(document)) == {"random", "random#2", "players.py:Casual"}
    for name, row in by_name(document).items():
        own = [r.results[list(r.names).index(name)] for r in records if name in r.names]
        assert (row["games"], row["failures"]) == (4, 0)
        assert row["mean_score"] == pytest.approx(sum(result.score for result in own) / 4)
        assert sum(row["mean_score_by_source"].values()) == pytest.approx(row["mean_score"])
    assert sum(row["wins"] for row in document["standings"]) == 6
    assert without_times(json.loads((folder / "out/results.json").read_text())) == document
    assert len(read_csv(folder / "out/games.csv")) == 12


def test_a_duplicate_set_is_one_seed_with_the_seats_rotated(played):
    records = [read_record(path) for path in sorted((played[0] / "out/games").iterdir())]
    for first, second in zip(records[::2], records[1::2], strict=True):
        verify_record(first)
        assert first.seed == second.seed
        assert list(first.names) == list(second.names)[::-1]
    assert len({record.seed for record in records}) == 3


def test_the_report_links_each_game_to_a_file_that_is_there(played):
    out = played[0] / "out"
    links = set(re.findall(r'href="([^"]+)"', (out / "report.html").read_text()))
    assert {"replays/0001.html", "replays/0002.html", "games/0003.seti"} <= links
    assert all((out / link).is_file() for link in links)


@pytest.mark.slow
def test_the_results_are_the_same_at_any_concurrency(played):
    folder, document = played
    again = tournament(folder, *FLAGS, "--concurrency", 1, "--replays", 0, PYTHONHASHSEED="9")
    assert again == document


def test_simulate_plays_the_same_games_in_process(played):
    folder, document = played
    done = seti(folder, "simulate", *FLAGS, "--json", PYTHONHASHSEED="0")
    assert without_times(json.loads(done.stdout)) == document


def test_an_existing_folder_is_never_overwritten(played, monkeypatch, capsys):
    folder, _ = played
    monkeypatch.chdir(folder)
    before = {path: path.read_bytes() for path in (folder / "out").rglob("*") if path.is_file()}
    for out, complaint in (
        ("out", "Add --resume"),
        (".", "is in use"),
        ("players.py", "is in use"),
    ):
        assert main(["tournament", *map(str, FLAGS), "--out", out]) == 1
        assert complaint in capsys.readouterr().err
    assert all(path.read_bytes() == content for path, content in before.items())


@pytest.mark.slow
def test_each_game_gets_a_fresh_process_its_hooks_and_no_secret(tmp_path):
    seed = 918273645546372819
    flags = ("--bots", "players.py:Witness", "--bots", "players.py:Witness", "--games", 2)
    more = ("--seed", seed, "--out", "out", "--clock", "500+3", "--replays", 0)
    tournament(with_bots(tmp_path), *flags, *more, SETI_TOKEN="a-token")
    logs = [path.read_text() for path in sorted((tmp_path / "out/logs").iterdir())]
    seen = [json.loads(log) for log in logs]
    assert [one["seat"] for one in seen] == [0, 1, 0, 1]
    assert len({one["pid"] for one in seen}) == len({one["seed"] for one in seen}) == 4
    for one in seen:
        assert (one["made"], one["over"]) == (1, True)
        assert one["events"] > 0
        assert one["clocks"]
        assert all(left > 400 and increment == 3 for left, increment in one["clocks"])
    deal = read_record(tmp_path / "out/games/0001.seti").seed
    assert not any(secret in "".join(logs) for secret in (str(seed), deal.hex(), "a-token"))


@pytest.mark.slow
def test_an_unreachable_server_gets_one_line_and_leaves_no_folder(tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        done = seti(tmp_path, "tournament", "--bots", "random,random", "--server", address)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert address in line
    assert not (tmp_path / "results").exists()


@pytest.mark.slow
def test_without_out_each_run_gets_a_folder_of_its_own(tmp_path):
    for _ in range(2):
        done = seti(tmp_path, "tournament", EXAMPLES / "tournament.toml", "--replays", 0)
        assert done.returncode == 0, done.stderr
        assert re.search(r"1 +greedy +4 +4 .* 0\n", done.stdout)
    assert len(list(tmp_path.glob("results/*/report.html"))) == 2


@pytest.mark.slow
def test_the_sprt_stops_early_and_at_the_same_game_at_any_concurrency(tmp_path):
    flags = ("--bots", "random,players.py:Raises", "--sprt", "--elo1", 200, "--seed", 1)
    first, second = (
        tournament(with_bots(tmp_path), *flags, "--concurrency", n, "--out", n, "--replays", 0)
        for n in (1, 5)
    )
    assert first == second
    assert first["sprt"]["verdict"] == "better"
    assert first["finished"]
    failed = first["forfeited_games"]
    assert failed == first["games"] / 2
    assert (
        f"with forfeits in {failed} of {2 * failed} games (players.py:Raises failed {failed} times)"
        in (tmp_path / "1/report.html").read_text()
    )
    assert first["games"] == 2 * first["sprt"]["deals"] < 100
    assert len(list((tmp_path / "5/games").iterdir())) == first["games"]
    assert tournament(tmp_path, "--resume", "--out", 5, "--replays", 0) == first


@pytest.mark.slow
def test_swiss_pairs_the_same_tables_at_any_concurrency(tmp_path):
    flags = ("--bots", ",".join(["random"] * 5), "--format", "swiss", "--players", 2, "--seed", 2)
    tables = []
    for n in (1, 4):
        tournament(tmp_path, *flags, "--games", 11, "--concurrency", n, "--out", n, "--replays", 0)
        tables.append(played_seats(tmp_path / str(n)))
    assert len(tables[0]) == 22
    assert tables[0] == tables[1]


@pytest.mark.slow
def test_a_terminal_shows_a_bar_and_live_standings_in_80_columns_with_names_as_text(tmp_path):
    ours, theirs = pty.openpty()
    flags = ["--bots", "[bold]x=random,ดาวเหนือ=random", "--games", "12"]
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "80"}
    command = [*SETI, "tournament", *flags, "--replays", "0"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=theirs, stderr=theirs):
        os.close(theirs)
        shown = b""
        with suppress(OSError):
            while chunk := os.read(ours, 65536):
                shown += chunk
    os.close(ours)
    text = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", shown.decode())
    live, _, final = text.partition("Win rate")
    assert re.search(r"━+.* 0/12 games", live)
    assert "Failed" in live
    assert "[bold]x" in final
    assert "ดาวเหนือ" in final


@pytest.mark.slow
def test_a_folder_that_cannot_be_made_gets_the_way_out(tmp_path):
    (tmp_path / "file").touch()
    done = seti(tmp_path, "tournament", "--bots", "random,random", "--out", "file/out")
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert "can't be written to file/out" in line
    assert "--out" in line
