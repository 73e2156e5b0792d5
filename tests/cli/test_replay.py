import json
import re
from pathlib import Path

import pytest
from google.protobuf.json_format import ParseDict

import seti_engine as engine
from seti_cli.main import main
from seti_records import action_text, read_record, replay_page, state_at, write_record
from seti_records.building import without_seed
from seti_text.names import card_title
from tests.support.recorded_games import recorded_game

BOTS = """
class Last:
    heard = 0
    def on_events(self, events):
        self.heard += len(events)
    def choose(self, view, actions):
        print("seat", view.seat, "heard", self.heard)
        return actions[-1]

class Broken:
    def choose(self, view, actions):
        return 1 / 0

class Confused:
    def choose(self, view, actions):
        return "launch"

class Awaited:
    async def choose(self, view, actions):
        return actions[0]
"""


@pytest.fixture(autouse=True)
def record(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("replayed_bots.py").write_text(BOTS)
    write_record(recorded_game(), "game.seti")
    return recorded_game()


@pytest.fixture
def replay(capsys):
    def replay(arguments, status=0):
        assert main(["replay", *arguments.split()]) == status
        return capsys.readouterr()

    return replay


def test_the_game_is_printed_with_every_decision_and_the_result(replay, record):
    text = replay("game.seti").out
    for number, made in enumerate(record.decisions, 1):
        assert f"\n{number:>4} {'AB'[made.seat]} {action_text(made.action)}" in text
    assert re.findall(r"Round (\d)", text) == list("12345")
    assert re.search(rf"Total +{record.results[0].score} +{record.results[1].score}\n", text)
    assert max(map(len, text.splitlines())) <= 80


def test_a_seat_is_shown_only_what_it_was_told(replay, record):
    number, kept = next(
        (n, made) for n, made in enumerate(record.decisions, 1) if made.action.HasField("keep_card")
    )

    def entry(seat):
        turns = json.loads(replay(f"game.seti --seat {seat} --json").out)["turns"]
        return next(e for turn in turns for e in turn["entries"] if e["number"] == number)

    title = card_title(kept.action.keep_card.card)
    assert title in entry(kept.seat)["sentences"][0]
    assert title not in str(entry(1 - kept.seat))
    assert entry(1 - kept.seat)["action"] == ""


def test_names_cannot_drive_the_terminal(replay, record):
    record.names[0], record.game_id = "[red]\x1b[2J", "\x1b]0;title\x07"
    write_record(record, "game.seti")
    for flags in ("", "--at 1", "--at 1 --seat 1"):
        text = replay(f"game.seti {flags}").out
        assert "[red]" in text
        assert "\x1b" not in text


def test_verify_passes_a_true_record_and_names_the_difference_in_an_edited_one(replay, record):
    assert f"{len(record.decisions)} decisions replay to" in replay("game.seti --verify").out
    replay("game.seti --save game.json")
    document = json.loads(Path("game.json").read_text())
    document["decisions"][1]["action"] = {"launch": {}}
    Path("game.json").write_text(json.dumps(document))
    assert replay("game.json --verify --html page.html", 1).err == (
        "seti replay: game.json: decision 2 (Bea: launch) is not legal.\n"
    )
    assert not Path("page.html").exists()


def test_verify_reports_on_each_record_of_a_tournament(replay, record):
    Path("out/games").mkdir(parents=True)
    Path("out/games/1.seti").write_bytes(Path("game.seti").read_bytes()[:500])
    write_record(record, "out/games/2.seti")
    printed = replay("out --verify", 1)
    assert "1.seti: the file is cut short" in printed.err
    assert printed.out.endswith("1 of 2 records verified.\n")
    rows = json.loads(replay("game.seti out/games/2.seti --verify --json").out)["records"]
    assert [row["verified"] for row in rows] == [True, True]


def test_html_writes_the_page_and_json_stays_one_document(replay, record):
    document = json.loads(replay("game.seti --verify --html page.html --json").out)
    assert Path("page.html").read_text("utf-8") == replay_page(record)
    assert document["verified"]
    assert [row["score"] for row in document["results"]] == [r.score for r in record.results]


@pytest.mark.parametrize("seat", ["--seat 1", "--seat bea", "--seat B", ""])
def test_at_shows_the_seats_view_and_legal_actions(replay, record, seat):
    state = state_at(record, 2)
    text = replay(f"game.seti {seat} --at 2").out
    assert all(action_text(action) in text for action in engine.legal_actions(state))
    assert f"Bea chose: {action_text(record.decisions[1].action)}" in text
    document = json.loads(replay(f"game.seti {seat} --at 2 --json").out)
    assert ParseDict(document["view"], engine.View()) == engine.view(state, 1)
    assert "solar_system" in document["view"]["table"]


def test_at_another_seats_decision_shows_no_actions_and_points_to_ones_own(replay):
    text = replay("game.seti --seat 0 --at 2").out
    assert "Decision 2 is Bea's. Ada decides at 1 and 3." in text
    assert "tuck " not in text


def test_ask_runs_a_bot_that_has_heard_what_the_seat_had(replay, record):
    state = state_at(record, 40)
    seat, last = engine.to_act(state), action_text(engine.legal_actions(state)[-1])
    told = engine.events_for([e for made in record.decisions[:39] for e in made.events], seat)
    printed = replay("game.seti --at 40 --ask replayed_bots.py:Last")
    assert f"replayed_bots.py:Last chooses: {last}" in printed.out
    assert printed.err.endswith(f"seat {seat} heard {len(told)}\n")
    assert printed.err.count("\n") == sum(made.seat == seat for made in record.decisions[:40])
    assert "With seed 0, it first chose otherwise at decision" in printed.out


def test_ask_prints_the_traceback_of_a_bot_that_fails(replay):
    err = replay("game.seti --at 40 --ask replayed_bots.py:Broken", 1).err
    assert "line 12, in choose\n    return 1 / 0" in err
    assert re.search(r"Broken failed at decision [12]: ZeroDivisionError", err.splitlines()[-1])


def test_a_page_replaces_a_page_and_no_other_file(replay, record):
    for _ in range(2):
        replay("game.seti --html page.html")
    Path("index.html").write_text("<!doctype html><title>Mine</title>")
    for name in ("replayed_bots.py", "index.html"):
        before = Path(name).read_text()
        assert "not a replay page" in replay(f"game.seti --html {name}", 1).err
        assert Path(name).read_text() == before


def test_ask_awaits_a_bot_that_is_async(replay):
    assert "Awaited chooses: tuck" in replay("game.seti --at 1 --ask replayed_bots.py:Awaited").out


@pytest.mark.parametrize(("source", "status"), [("game.seti", 0), ("replayed_bots.py", 1)])
def test_verifying_one_record_gives_the_same_document_as_several(replay, source, status):
    (row,) = json.loads(replay(f"{source} --verify --json", status).out)["records"]
    assert (row["source"], row["verified"]) == (source, status == 0)


def test_a_record_without_its_seed_is_printed_but_not_replayed(replay, record):
    write_record(without_seed(record), "game.seti")
    assert "Final scores" in replay("game.seti").out
    assert "has no seed" in replay("game.seti --at 5", 1).err


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("missing.seti", 1, "can't read missing.seti"),
        ("replayed_bots.py", 1, "not the record of a SETI game"),
        ("game.seti --at 9999", 1, "there is no decision 9999: this game has 1 to"),
        ("game.seti --seat 2", 1, "Give --seat 0 (Ada) or 1 (Bea)."),
        ("game.seti --ask random", 2, "--ask needs --at"),
        ("game.seti --at 1 --ask gredy", 1, 'Did you mean "greedy"?'),
        ("game.seti --at 1 --seat 1 --ask random", 1, "Bea decides at 2."),
        ("game.seti --at 1 --ask search --option positons=5", 1, 'Did you mean "positions"?'),
        ("game.seti --at 1 --ask search --option 5", 1, "takes KEY=VALUE"),
        ("game.seti --at 1 --bot-seed 0", 2, "for the bot of --ask"),
        ("gmae.seti", 1, 'Did you mean "game.seti"?'),
        ("game.seti --at 1 --ask replayed_bots.py:Confused", 1, "not one of the legal actions"),
        ("game.seti game.seti", 2, "Only --verify takes several"),
        ("game.seti --save replayed_bots.py", 1, "exists, and is not a record"),
        ("game.seti --save out --html ./out", 2, "the same file"),
        ("game.seti --html game.seti", 1, "is not a replay page"),
        ("game.seti --html missing/page.html", 1, "can't write missing/page.html"),
    ],
)
def test_a_mistake_gets_one_line_and_the_record_is_kept(replay, record, arguments, status, message):
    (line,) = replay(arguments, status).err.splitlines()
    assert message in line
    assert read_record("game.seti") == record


def test_a_seat_is_found_by_its_name_however_the_accent_is_typed(tmp_path, capsys):
    record = recorded_game()
    record.names[:2] = ["Jos\u00e9 Li", "x"]
    write_record(record, tmp_path / "game.seti")
    assert main(["replay", str(tmp_path / "game.seti"), "--seat", "JOSE\u0301  li"]) == 0
    assert "what Jos\u00e9 Li was told" in capsys.readouterr().out
