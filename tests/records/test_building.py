import pytest

import seti_engine as engine
from seti.v1.record_pb2 import SEAT_ENDING_RESIGNED, SEAT_ENDING_TIMED_OUT, Decision
from seti_engine import Action, Event
from seti_records import (
    RecordError,
    build_record,
    record_positions,
    replay_page,
    seed_hash,
    state_at,
    verify_record,
)
from seti_records.building import seat_results, without_seed
from tests.support.recorded_games import NAMES, play_out, recorded_game
from tests.support.replay_pages import replay_in


def logged_game(players=2):
    """The decisions as a server has them, and the last state."""
    state = engine.new_game(players=players, seed=1)
    seat, decisions = engine.to_act(state), []
    for action, events in play_out(state, 1):
        decisions.append(Decision(seat=seat, action=action, events=events))
        seat = state.table.prompt.seat
    return decisions, state


@pytest.mark.parametrize(
    ("players", "rules", "species"),
    [(2, "house", None), (3, "publisher", ("exertians", "anomalies")), (4, "house", None)],
)
def test_a_record_verifies_and_has_a_position_for_each_turn(players, rules, species):
    record = recorded_game(5, players, rules, species)
    verify_record(record)
    *turns, end = record_positions(record)
    assert [position.table.turn.number for position in turns] == list(range(len(turns)))
    assert end.table.over
    assert [player.score for player in end.table.players] == [r.score for r in record.results]
    assert record.ByteSize() <= 100_000


def test_the_seeds_hash_is_hmac_sha256():
    # Test case 2 of RFC 4231.
    assert seed_hash(b"Jefe", b"what do ya want for nothing?").hex() == (
        "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"
    )


def test_bare_actions_and_logged_decisions_give_the_same_record():
    decisions, final = logged_game()
    bare = build_record(names=NAMES[:2], seed=1, decisions=[made.action for made in decisions])
    assert build_record(names=NAMES[:2], seed=1, decisions=decisions, final=final) == bare
    assert list(bare.decisions) == decisions
    decisions[40].ClearField("events")
    assert build_record(names=NAMES[:2], seed=1, decisions=decisions, final=final) == bare


def test_seats_that_are_out_share_the_last_rank_whatever_they_scored():
    _, state = logged_game(players=4)
    for player, score in zip(state.table.players, (90, 50, 50, 70), strict=True):
        player.score = score
    assert [result.rank for result in seat_results(state)] == [1, 3, 3, 2]
    endings = {0: SEAT_ENDING_RESIGNED, 3: SEAT_ENDING_TIMED_OUT}
    assert [result.rank for result in seat_results(state, endings)] == [3, 1, 1, 3]


def test_a_game_that_is_unfinished_or_illegal_is_not_recorded():
    actions = [made.action for made in recorded_game().decisions]
    with pytest.raises(RecordError, match="not over"):
        build_record(names=NAMES[:2], seed=1, decisions=actions[:-1])
    with pytest.raises(RecordError, match="decision 1 is not legal"):
        build_record(names=NAMES[:2], seed=1, decisions=[Action(launch={}), *actions])


def test_a_game_whose_rules_changed_under_it_is_recorded_as_it_was_played():
    decisions, final = logged_game()
    decisions[40].events.append(Event(seat=0, gained={"resource": "RESOURCE_POINT", "count": 1}))
    final.table.players[0].score += 1
    record = build_record(names=NAMES[:2], seed=1, decisions=decisions, final=final)
    assert list(record.decisions) == decisions
    *true, end = record_positions(record)
    assert true[-1].decisions <= 40
    assert end.table.players[0].score == record.results[0].score == final.table.players[0].score
    assert replay_in(replay_page(record)).steps[-1].view.table == end.table


def test_a_copy_without_the_seed_can_be_shown_but_not_replayed():
    record = recorded_game()
    copy = without_seed(record)
    assert record.seed not in copy.SerializeToString()
    assert record.salt not in copy.SerializeToString()
    assert replay_page(copy) == replay_page(record)
    with pytest.raises(RecordError, match="has no seed"):
        verify_record(copy)


def test_the_state_at_a_decision_is_the_one_in_which_it_was_made():
    record = recorded_game()
    for number in (1, 50, len(record.decisions)):
        decision = record.decisions[number - 1]
        assert engine.apply(state_at(record, number), decision.action) == list(decision.events)
    for number in (0, len(record.decisions) + 1):
        with pytest.raises(RecordError, match=f"there is no decision {number}"):
            state_at(record, number)
