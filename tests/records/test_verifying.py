"""Each way to alter a record is found, and the first difference is named."""

import zlib

import pytest

import seti_engine as engine
from loadtest.soak.playouts import eager_game
from seti.v1.record_pb2 import Positions
from seti_engine import Action
from seti_records import (
    RecordError,
    build_record,
    record_positions,
    seed_hash,
    state_at,
    verify_record,
)
from tests.support.recorded_games import recorded_game


@pytest.fixture
def record():
    return recorded_game()


def complaint(record):
    with pytest.raises(RecordError) as caught:
        verify_record(record)
    return str(caught.value)


def first_event(record, kind):
    numbered = ((n, e) for n, made in enumerate(record.decisions, 1) for e in made.events)
    return next((number, event) for number, event in numbered if event.HasField(kind))


@pytest.mark.parametrize("field", ["seed", "salt", "seed_hash"])
def test_a_seed_that_was_not_the_published_one(record, field):
    setattr(record, field, getattr(record, field)[:-1] + b"?")
    assert "don't give the hash that the game published" in complaint(record)


def test_another_seed_with_a_hash_to_match(record):
    record.seed = engine.seed_bytes(2)
    record.seed_hash = seed_hash(record.salt, record.seed)
    assert complaint(record).startswith("the set-up differs: table.")


def test_other_rules(record):
    record.rules.venus_signal = False
    assert "the set-up differs: table.rules.venus_signal is True" in complaint(record)


def test_an_impossible_set_up(record):
    record.species.extend([1, 1])
    assert "set-up is impossible" in complaint(record)


def test_an_illegal_action(record):
    record.decisions[1].action.CopyFrom(Action(launch={}))
    assert complaint(record) == "decision 2 (Bea: launch) is not legal."


def test_another_legal_action(record):
    first = record.decisions[0].action
    first.CopyFrom(next(a for a in engine.legal_actions(state_at(record, 1)) if a != first))
    text = complaint(record)
    assert text.startswith("decision 1 (Ada: tuck ")
    assert 'differs: the record has "Ada tucks' in text


def test_an_action_by_another_seat(record):
    record.decisions[0].seat = 1
    assert "is out of turn: seat 0 is to act" in complaint(record)


def test_an_action_blamed_on_the_autopilot(record):
    record.decisions[9].autopilot = True
    assert "is the autopilot's, but that seat played to the end" in complaint(record)


def test_a_larger_gain_is_named_before_the_score_that_follows_from_it(record):
    number, event = first_event(record, "gained")
    event.gained.count += 40
    record.results[0].score += 40
    assert complaint(record).startswith(f"decision {number} (")
    assert f"gains {event.gained.count} " in complaint(record)


def test_a_difference_that_the_sentence_does_not_show(record):
    _, event = first_event(record, "signal_marked")
    event.signal_marked.sector += 1
    assert f"signal_marked.sector is {event.signal_marked.sector} in the rec" in complaint(record)


def test_a_missing_event(record):
    del record.decisions[-1].events[-1]
    assert 'has no more events where the replay gives "The game ends' in complaint(record)


def test_a_missing_decision(record):
    del record.decisions[-1]
    assert f"end after {len(record.decisions)}, but the game is not over" in complaint(record)


def test_a_decision_too_many(record):
    record.decisions.add(action=Action(launch={}))
    assert "comes after the end of the game" in complaint(record)


def test_an_altered_position(record):
    positions = record_positions(record)
    positions[7].table.players[1].credits = 99
    record.positions = zlib.compress(Positions(positions=positions).SerializeToString())
    assert complaint(record).startswith(
        f"the position after decision {positions[7].decisions} differs: "
        "table.players[1].credits is 99 in the record"
    )


@pytest.mark.parametrize("field", ["score", "rank"])
def test_an_altered_result(record, field):
    true = getattr(record.results[1], field)
    setattr(record.results[1], field, 500)
    assert complaint(record) == (
        f"the result of seat 1 differs: {field} is 500 in the record and {true} in the replay."
    )


def test_a_record_of_a_later_revision_of_the_rules_asks_for_an_upgrade(record):
    record.rules_revision += 1
    assert f"played under revision {record.rules_revision} of the rules" in complaint(record)
    assert "Upgrade seti" in complaint(record)


@pytest.mark.parametrize("revision", [1, 2])
def test_a_record_verifies_under_its_own_revision_and_not_under_the_other(revision):
    rules = f"publisher,revision={revision}"
    actions = eager_game(engine.new_game(2, seed=3, rules=rules))
    record = build_record(names=["a", "b"], seed=3, rules=rules, decisions=actions)
    verify_record(record)
    assert record.rules_revision == state_at(record, 9).rules_revision == revision
    record.rules_revision = 3 - revision
    assert "differs" in complaint(record)
    other = f"publisher,revision={3 - revision}"
    with pytest.raises(RecordError, match=r"decision \d+ is not legal"):
        build_record(names=["a", "b"], seed=3, rules=other, decisions=actions)


def test_a_missing_cause_is_a_difference(record):
    gains = (e.gained for each in record.decisions for e in each.events if e.HasField("gained"))
    next(gains).ClearField("cause")
    assert "gained.cause" in complaint(record)


def test_a_name_cannot_drive_the_terminal(record):
    record.names[1] = "\x1b[2J"
    record.decisions[1].action.CopyFrom(Action(launch={}))
    assert "\x1b" not in complaint(record)
