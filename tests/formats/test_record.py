import seti_engine as engine
from seti_records import read_record, replay_page, state_at, verify_record
from tests.formats.write_record import NAMES, SAMPLE


def test_the_sample_record_opens_and_is_drawn():
    record = read_record(SAMPLE)
    assert (record.format_version, tuple(record.names)) == (1, NAMES)
    assert f"<title>SETI replay: Ada {record.results[0].score}, " in replay_page(record)


def test_the_sample_record_verifies_and_its_game_can_be_continued():
    record = read_record(SAMPLE)
    verify_record(record)
    state = state_at(record, 200)
    for decision in record.decisions[199:]:
        engine.apply(state, decision.action)
    assert list(engine.scores(state)) == [result.score for result in record.results]
