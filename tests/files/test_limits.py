"""A file past a limit is refused in one line, with 2 GB of memory and five CPU-seconds."""

import gzip
import json
import os
import re
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
from google.protobuf.json_format import MessageToDict

from seti_bots.tuning.__main__ import read_weights
from seti_cli.play.saves import SavedGame, SavedSeat
from seti_client import TokenFileError
from seti_client.tokens import SavedTokens
from seti_engine import SetiError
from seti_records import Record, record_positions
from seti_records.files import record_bytes
from seti_records.positions import pack_positions
from tests.support.recorded_games import recorded_game

EMPTY_DECISION, EMPTY_POSITION = b"\x6a\x00", b"\x0a\x00"
FORMATS = Path(__file__).parents[1] / "formats"
ENTRANT = '[[entrant]]\nbot = "random"\n'
ACCENTS = "a" + "\u0301\u0316" * 200_000


def record_with(**fields):
    record = recorded_game()
    for name in fields:
        record.ClearField(name)
    record.MergeFrom(Record(**fields))
    return record_bytes(record)


def crowded_position():
    positions = record_positions(recorded_game())
    positions[-1].table.players[0].probes.extend([1] * 1_000_000)
    return record_with(positions=pack_positions(positions))


def as_json(**fields):
    return json.dumps(MessageToDict(recorded_game()) | fields)


def save_with(**fields):
    game = SavedGame(seed="01", rules="house", seats=[SavedSeat(name=name) for name in "ab"])
    return json.dumps(game.model_dump() | fields)


def manifest_with(**settings):
    manifest = json.loads((FORMATS / "tournament-1/out/tournament.json").read_text())
    manifest["settings"] |= settings
    return json.dumps(manifest, separators=(",", ":"))


CASES = {
    "replay": [
        (lambda: record_with(packed_decisions=zlib.compress(EMPTY_DECISION * 8_000_000)), "bytes"),
        (lambda: record_with(packed_decisions=zlib.compress(EMPTY_DECISION * 2**21)), "decisions"),
        (lambda: gzip.compress(b"\x08\x01" + EMPTY_DECISION * 2_000_000), "20,000 decisions"),
        (lambda: record_with(decisions=[{"events": [{}] * 60_000}]), "50,000 events"),
        (lambda: record_with(names=["a" * 4_000_000, "b"]), "1,000 characters in a name"),
        (lambda: record_with(game_id="a" * 4_000_000), "bytes in its id"),
        (lambda: record_with(positions=zlib.compress(EMPTY_POSITION * 2**21)), "2,000 positions"),
        (crowded_position, "bytes in a position"),
        (lambda: as_json(decisions=[{}] * 2_000_000), "300,000 values"),
        (lambda: as_json(names=["a" * 4_000_000, "b"]), "1,000 characters in a name"),
    ],
    "tournament": [
        (lambda: "a." * 40_000 + "a = 1", "line 1: a key has more than 32 parts"),
        (lambda: f"{ENTRANT}options = {'{a=' * 2000}1{'}' * 2000}", "line 3: tables and lists"),
        (lambda: f"{ENTRANT}options = {('{' + 'a.' * 30 + 'a=') * 30}1{'}' * 30}", "32 deep"),
        (lambda: "".join(f"k{n}{'.a' * 30}=1\n" for n in range(14_000)), "100,000 keys"),
        (lambda: "seed = 0x" + "f" * 100_000, "over 1,000 characters"),
        (lambda: ENTRANT * 5000, "128 entrants"),
        (lambda: " " * 1_000_000 + "\ngame = 1", "line 2: unknown key"),
        (lambda: f'title = "{ACCENTS}"', "longer than 1,000"),
        (lambda: f'"{ACCENTS}" = 1', "unknown key"),
        (lambda: f'bots = "a{" " * 1_000_000}b"', "longer than 100,000"),
    ],
    "play --script": [
        (lambda: "\r" * 1_000_000, "has no commands"),
        (lambda: ACCENTS, "at most 1,000 characters"),
        (lambda: "help\n" * 200_000, "at most 20,000 commands"),
    ],
    "play": [
        (lambda: save_with(seats=[{"name": "a" * 1_000_000}]), "at most 1000 characters"),
        (lambda: save_with(actions=[0] * 300_000), 'damaged at "actions.0"'),
        (lambda: "[" * 1_000_000, "not a saved game"),
    ],
    "admin create-player --list": [
        (lambda: "a\n" * 500_000, "more than 2,000 names"),
        (lambda: ACCENTS, "at most 40 characters"),
        (lambda: "a\tb" + "\t" * 100_000, "more than 1,000 columns"),
    ],
    "admin ban ada --token-file": [],
    "games --ca": [],
    "serve --listen 127.0.0.1:0 --tls-key /dev/zero --tls-cert": [],
}


def check_refusals(folder, command, complaints):
    own = {"SETI_CONFIG_DIR": ".", "SETI_ADMIN_TOKEN": "a" * 16, "SETI_SERVER": "127.0.0.1:1"}
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("limited.py"), *command.split()],
        input="\n".join(complaints),
        cwd=folder,
        env=os.environ | own,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    for answer, complaint in zip(done.stdout.splitlines(), complaints.values(), strict=True):
        status, said = json.loads(answer)
        assert (status, said.count("\n")) == (1, 1)
        assert re.search(complaint, said)
        assert len(said) < 1000


@pytest.mark.slow
@pytest.mark.parametrize("command", CASES)
def test_files_past_a_limit_and_one_without_an_end(tmp_path, command):
    complaints = {"/dev/zero": "MB|too l"}
    for number, (make, complaint) in enumerate(CASES[command]):
        content = make()
        content = content if isinstance(content, bytes) else content.encode()
        (tmp_path / f"file-{number}").write_bytes(content)
        complaints[f"file-{number}"] = complaint
    check_refusals(tmp_path, command, complaints)


@pytest.mark.slow
def test_results_folders_past_a_limit(tmp_path):
    manifests = {
        "many": manifest_with(entrants=[0] * 7_000_000),
        "long": manifest_with(title="a" * 4_000_000),
        "deep": "[" * 1_000_000,
    }
    for name, manifest in manifests.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "tournament.json").write_text(manifest)
    check_refusals(tmp_path, "report", dict.fromkeys(manifests, "is damaged"))


def test_weights_that_are_too_deep_or_too_large(tmp_path):
    for content, complaint in {"a." * 40_000 + "a = 1": "32 parts", " " * 2**21: "1 MB"}.items():
        (tmp_path / "weights.toml").write_text(content)
        with pytest.raises(SetiError, match=complaint):
            read_weights(tmp_path / "weights.toml")


@pytest.mark.parametrize(
    "content", ["[" * 50_000, '{"format": 1, "tokens": [' + " " * 2**16 + "]}"], ids=len
)
def test_a_token_file_that_is_too_deep_or_too_large(tmp_path, monkeypatch, content):
    monkeypatch.setenv("SETI_CONFIG_DIR", str(tmp_path))
    tokens = SavedTokens(["127.0.0.1:1"], "ada")
    tokens.save("seti_1")
    next(tokens.folder.iterdir()).write_text(content)
    with pytest.raises(TokenFileError, match="is damaged"):
        tokens.read()
