import seti_engine as engine
from seti_records import build_record, read_record, replay_page, state_at, verify_record
from tests.formats.write_record import NAMES, SAMPLE


def test_the_sample_record_opens_and_is_drawn():
    record = read_record(SAMPLE)
    assert (record.format_version, tuple(record.names)) == (1, NAMES)
    assert f"<title>SETI replay: Ada {record.results[0].score}, " in replay_page(record)


def test_the_sample_records_own_fields_set_its_game_up_again():
    record = read_record(SAMPLE)
    set_up = {"seed": record.seed, "rules": record.rules, "species": record.species or None}
    state = engine.new_game(len(record.names), **set_up)
    actions = [decision.action for decision in record.decisions]
    for action in actions:
        engine.apply(state, action)
    assert engine.scores(state) == [result.score for result in record.results]
    assert build_record(names=record.names, decisions=actions, **set_up).results == record.results


def test_the_sample_record_verifies_and_its_game_can_be_continued():
    record = read_record(SAMPLE)
    verify_record(record)
    state = state_at(record, 200)
    for decision in record.decisions[199:]:
        engine.apply(state, decision.action)
    assert list(engine.scores(state)) == [result.score for result in record.results]
