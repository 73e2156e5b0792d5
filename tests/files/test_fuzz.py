"""However a user's file is damaged, it is read or is refused with a `SetiError`.

SETI_FUZZ multiplies the number of cases.
"""

import json
import os
import random
import shutil
from pathlib import Path

import pytest
from google.protobuf.json_format import MessageToDict

from seti_arena.combining import combine
from seti_arena.entry.defaults import complete_settings, read_flags
from seti_arena.entry.tournament_file import read_tournament_file
from seti_arena.publishing.publication import settle_publication
from seti_arena.reports.combined import CombinedSummary
from seti_arena.reports.files import write_reports
from seti_bots.tuning.__main__ import read_weights
from seti_cli.admin.class_list import read_class_list
from seti_cli.admin.enrolment import TokenSheet
from seti_cli.play.saves import read_save
from seti_cli.play.script import read_script
from seti_cli.replay.transcript import print_game
from seti_client.tokens import SavedTokens
from seti_engine import SetiError
from seti_records import read_record, record_positions, replay_page, verify_record
from seti_records.files import record_bytes
from seti_records.positions import pack_positions
from tests.arena.running import EXAMPLES
from tests.arena.test_tournament_file import CLEAN
from tests.files.damage import damage_message, damaged_bytes, damaged_documents
from tests.support.recorded_games import recorded_game

TIMES = int(os.environ.get("SETI_FUZZ", "1"))
FORMATS = Path(__file__).parents[1] / "formats"
OPTIONS = '[[entrant]]\nbot = "a.py:b=[1,2]"\n[entrant.options]\nc = {d = [1.5, """e\n"""]}\n'


def check(read, path, contents):
    """Some must be read and some refused, or the damage has tested only one side."""
    outcomes = set()
    for content in contents:
        path.write_bytes(content)
        try:
            read(path)
            outcomes.add("read")
        except SetiError as error:
            assert len(str(error)) < 5000  # noqa: PT017
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


def both_ways(whole, count):
    yield from damaged_bytes(whole, count * TIMES)
    for document in damaged_documents(json.loads(whole), count * TIMES):
        yield json.dumps(document).encode()


def read_tournament(path):
    complete_settings(read_tournament_file(path))


def read_bots(path):
    complete_settings(read_flags({}, [path.read_text(errors="surrogateescape")]))


TEXTS = {
    "cup.toml": (read_tournament, (CLEAN + OPTIONS).encode()),
    "bots.txt": (read_bots, b"a=b.py:C:d=[1,{e='f'}]:g=\"h\",exec:i 'j,k',search:positions=1"),
    "script.txt": (lambda p: read_script(str(p)), (EXAMPLES / "venus_opening.txt").read_bytes()),
    "weights.toml": (read_weights, b"# Guesses\ncredit = [1, 2.5, 3, 4, 5, 0]\n"),
    "class.txt": (lambda p: read_class_list(p, (), "utf-8"), b"Name\nAda\nLi, Bo\n"),
    "class.csv": (lambda p: read_class_list(p, (), "utf-8"), b'5b\nNo;Name\n1;Ada\n2;"Li; Bo"\n'),
    "tokens.csv": (TokenSheet, b"name,token\r\nAda,seti_1\r\n'=Bo,\r\n"),
}


@pytest.mark.parametrize("name", TEXTS)
def test_a_text_file(name, tmp_path):
    read, whole = TEXTS[name]
    check(read, tmp_path / name, damaged_bytes(whole, 200 * TIMES))


def test_a_saved_game(tmp_path):
    contents = both_ways((FORMATS / "saved-game-1.json").read_bytes(), 100)
    check(lambda path: read_save(path).game_rules(), tmp_path / "save.json", contents)


def test_a_token_file(tmp_path, monkeypatch):
    monkeypatch.setenv("SETI_CONFIG_DIR", str(tmp_path))
    tokens = SavedTokens(["127.0.0.1:1"], "ada")
    tokens.save("seti_1")
    (path,) = tokens.folder.iterdir()
    check(lambda _: tokens.read(), path, both_ways(path.read_bytes(), 100))


@pytest.mark.parametrize("name", ["tournament.json", "journal.jsonl"])
def test_a_results_folder(tmp_path, name):
    def report(_):
        combination = combine([folder])
        write_reports(CombinedSummary.of(combination), tmp_path)
        if len(combination.games) < len(journal):
            raise SetiError("a line was passed over.")

    folder = shutil.copytree(FORMATS / "tournament-1" / "out", tmp_path / "out")
    journal = (folder / "journal.jsonl").read_bytes().splitlines()
    if name == "journal.jsonl":
        contents = (b"\n".join([first, *journal[1:]]) for first in both_ways(journal[0], 10))
    else:
        contents = both_ways((folder / name).read_bytes(), 20)
    check(report, folder / name, contents)


def short_record():
    """Sound, and quick to read, though the game is not over."""
    record = recorded_game()
    del record.decisions[12:]
    first, *_, last = record_positions(record)
    record.positions = pack_positions([first, last])
    return record


def test_a_record_as_json(tmp_path):
    whole = json.dumps(MessageToDict(short_record())).encode()
    check(read_record, tmp_path / "game.json", both_ways(whole, 60))


def test_a_folders_competition(tmp_path):
    def read(path):
        settle_publication(None, path.parent, on_a_server=True)

    whole = (FORMATS / "publication-1/competition.json").read_bytes()
    check(read, tmp_path / "competition.json", both_ways(whole, 50))


def test_a_record_whose_numbers_are_wrong_in_all_that_shows_or_replays_it(tmp_path, capsys):
    def damaged():
        rng = random.Random(1)
        for _ in range(15 * TIMES):
            record = recorded_game()
            first, *others = record_positions(record)
            positions = [first, rng.choice(others)]
            record.decisions.sort(key=lambda _: rng.random())
            del record.decisions[12:]
            for _ in range(3):
                damage_message(rng.choice([record, *positions, *record.decisions[:1]]), rng)
            record.positions = pack_positions(positions)
            yield record_bytes(record)

    def show(path):
        record = read_record(path)
        print_game(record, None)
        replay_page(record)
        capsys.readouterr()
        with pytest.raises(SetiError):
            verify_record(record)

    check(show, tmp_path / "game.seti", damaged())
