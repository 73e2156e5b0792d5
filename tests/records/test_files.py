import gzip
import json
import random
import zlib

import pytest
from google.protobuf.json_format import MessageToDict

from seti_records import RecordError, read_record, replay_page, verify_record, write_record
from tests.support.recorded_games import recorded_game


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.seti"


def complaint(path, content):
    path.write_bytes(content)
    with pytest.raises(RecordError) as caught:
        read_record(path)
    assert str(caught.value).startswith(f"{path}: ")
    return str(caught.value)


@pytest.mark.parametrize("name", ["game.seti", "game.json", "เกม"])
def test_a_record_comes_back_as_it_was_written(tmp_path, name):
    record = recorded_game()
    record.names[0] = "สมชาย"
    write_record(record, tmp_path / name)
    assert read_record(tmp_path / name) == record
    assert [file.name for file in tmp_path.iterdir()] == [name]


def test_a_file_is_the_message_gzipped_and_the_bare_message_opens_too(path):
    record = recorded_game()
    write_record(record, path)
    assert gzip.decompress(path.read_bytes()) == record.SerializeToString()
    path.write_bytes(record.SerializeToString())
    assert read_record(path) == record


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_json_of_a_get_record_response_opens_as_a_shell_saves_it(path, encoding):
    record = recorded_game()
    text = json.dumps({"record": MessageToDict(record)}, indent=2)
    path.write_text(text, encoding, newline="\r\n")
    assert read_record(path) == record


@pytest.mark.parametrize("form", ["gzip", "bare", "json"])
def test_a_file_that_is_cut_short_anywhere_is_refused(path, form):
    record = recorded_game()
    bare = record.SerializeToString()
    whole = {
        "gzip": gzip.compress(bare),
        "bare": bare,
        "json": json.dumps(MessageToDict(record)).encode(),
    }[form]
    for length in [*range(2, len(whole), len(whole) // 40), *range(len(whole) - 80, len(whole))]:
        assert "cut short" in complaint(path, whole[:length])


@pytest.mark.parametrize(
    "content",
    [
        b"launch\nland mars\n",
        b"\x89PNG\r\n\x1a\n",
        b'{"games": 3, "standings": []}',
        b'{"format_version": 7, "games": 3}',
        b'{"record": 1}',
        b"[]",
        b'{"a":' * 100_000,
        b'{"\xff": 1}',
        gzip.compress(b"<html>", mtime=0),
    ],
    ids=lambda content: repr(content[:12]),
)
def test_a_foreign_file_is_refused(path, content):
    assert "not the record of a SETI game" in complaint(path, content)


def test_a_key_that_is_no_text_is_refused(path):
    assert "damaged" in complaint(path, rb'{"formatVersion": 1, "decisions": [{"\ud800": 1}]}')


def test_an_empty_file_is_refused(path):
    assert "empty" in complaint(path, b"")


def test_an_enormous_file_is_refused_without_being_read(path):
    with path.open("wb") as file:
        file.truncate(1 << 36)
    with pytest.raises(RecordError, match="far too large"):
        read_record(path)


def test_what_would_unpack_to_an_enormous_size_is_refused(path):
    assert "far too large" in complaint(path, gzip.compress(b"\x08\x01" * (5 << 20), 1))
    record = recorded_game()
    record.positions = zlib.compress(b"\x10\x01" * (9 << 20), 1)
    assert "bytes of positions, and is far too large" in complaint(path, record.SerializeToString())


@pytest.mark.parametrize("name", ["game.seti", "game.json"])
def test_a_newer_format_is_refused_by_its_number(tmp_path, name):
    record = recorded_game()
    record.format_version = 300
    write_record(record, tmp_path / name)
    with pytest.raises(RecordError, match=r"has format 300, .* Upgrade seti"):
        read_record(tmp_path / name)


def test_a_flipped_bit_in_a_file_is_noticed(path):
    write_record(recorded_game(), path)
    content = bytearray(path.read_bytes())
    content[-100] ^= 1
    assert "Copy or fetch it again" in complaint(path, content)


def test_random_damage_is_never_worse_than_a_record_error(path):
    rng, refused = random.Random(1), 0
    for _ in range(60):
        content = bytearray(recorded_game().SerializeToString())
        content[rng.randrange(len(content))] ^= rng.randrange(1, 256)
        path.write_bytes(content)
        try:
            record = read_record(path)
            replay_page(record)
            verify_record(record)
        except RecordError:
            refused += 1
    assert refused > 50


def test_a_path_that_cannot_be_used_is_named_and_nothing_is_left_behind(tmp_path):
    (tmp_path / "folder").mkdir()
    for name in ("folder", "missing/game.seti"):
        with pytest.raises(RecordError, match=f"can't write .*{name}"):
            write_record(recorded_game(), tmp_path / name)
        with pytest.raises(RecordError, match=f"can't read .*{name}"):
            read_record(tmp_path / name)
    assert [file.name for file in tmp_path.iterdir()] == ["folder"]
