"""A record of any length is stored and sent in 100 KB."""

import pytest

from seti_records import RecordError, read_record, record_positions, verify_record, write_record
from seti_records.packing import packed, unpacked
from tests.support.recorded_games import recorded_game


def test_a_usual_record_is_left_as_it_is():
    assert packed(recorded_game()) == recorded_game()


def test_five_thousand_decisions_fit_and_none_is_lost():
    record, seed = recorded_game(players=4), 1
    while len(record.decisions) < 5000:
        record.decisions.extend(recorded_game(seed := seed + 1, players=4).decisions)
    assert record.ByteSize() > 150_000
    assert packed(record).ByteSize() <= 100_000
    assert unpacked(packed(record)) == record


def test_positions_are_thinned_out_if_packing_is_not_enough(tmp_path):
    whole = recorded_game()
    whole.game_id = "x" * 100_000
    rest = packed(whole).ByteSize() - len(whole.game_id)
    whole.game_id = "x" * (100_000 - rest - len(whole.positions) // 4)
    small = packed(whole)
    assert small.ByteSize() <= 100_000
    assert 2 < len(record_positions(small)) < len(record_positions(whole))
    verify_record(small)
    write_record(small, tmp_path / "long.seti")
    assert read_record(tmp_path / "long.seti").decisions == whole.decisions


def test_damaged_packed_decisions_are_refused():
    record = recorded_game()
    record.packed_decisions = b"nonsense"
    with pytest.raises(RecordError, match="decisions can't be unpacked"):
        verify_record(record)
