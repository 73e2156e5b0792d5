import pytest

import seti_engine as engine
from seti_engine.game.pieces import (
    ANY_CARD,
    BLUE_TRACE,
    CREDIT,
    DATA,
    ENERGY,
    PINK_TRACE,
    POINT,
    PUBLICITY,
    TRACE_COLOURS,
    YELLOW_TRACE,
)
from tests.engine.given import ME, OPPONENT, at, et
from tests.engine.species.positions import about_to_discover, end_a_turn, rotate, with_species


def anomalies(reward=(POINT, 4), colour=PINK_TRACE, **position):
    """The next rotation brings Earth to an anomaly in sector 1."""
    table = with_species("anomalies", **position)
    for anomaly, sector in zip(table.public.anomalies, (1, 4, 6), strict=True):
        anomaly.sector = sector
    first = table.public.anomalies[0]
    first.colour, (first.reward.resource, first.reward.count) = colour, reward
    return table


def test_ano_1_three_tokens_lie_at_earth_and_three_sectors_to_each_side():
    seen = set()
    for seed in range(60):
        tokens = with_species("anomalies", seed=seed, offsets=(6, 0, 0)).public.anomalies
        assert {token.sector for token in tokens} == {6, 1, 3}
        assert {token.colour for token in tokens} == set(TRACE_COLOURS)
        seen |= {(t.colour, t.reward.resource, t.reward.count) for t in tokens if t.sector == 6}
    assert seen == {
        (PINK_TRACE, CREDIT, 1), (PINK_TRACE, POINT, 4), (YELLOW_TRACE, PUBLICITY, 2),
        (YELLOW_TRACE, ANY_CARD, 1), (BLUE_TRACE, DATA, 1), (BLUE_TRACE, ENERGY, 1),
    }  # fmt: skip


def test_ano_2_a_token_stays_and_changes_nothing_about_its_space():
    table = anomalies(probes=[at(4, 5)], energy=1)
    before = [token.SerializeToString() for token in table.public.anomalies]
    table.move(to_space=at(4, 4))
    assert (table.me.probes, table.me.publicity, table.me.score) == ([at(4, 4)], 0, 0)
    rotate(table, 3)
    assert [token.SerializeToString() for token in table.public.anomalies] == before


@pytest.mark.parametrize("cause", ["pass", "research"])
def test_ano_3_any_rotation_triggers_the_anomaly_at_earth(cause):
    table = anomalies()
    table.add_trace(PINK_TRACE, seat=OPPONENT, space=1)
    table.pass_round() if cause == "pass" else rotate(table)
    assert table.opponent.score == 4


def test_ano_3_placing_the_tokens_triggers_nothing():
    table = about_to_discover("anomalies", [ME] * 3)
    end_a_turn(table)
    assert len(table.public.anomalies) == 3
    assert not table.told("anomaly_triggered")


@pytest.mark.parametrize(("column", "scores"), [
    ([], [0, 0]), ([(ME, 1), (ME, 2), (OPPONENT, 3)], [0, 4]), ([(ME, 4), (OPPONENT, 3)], [4, 0]),
    ([(ME, 0)], [0, 0]),
])  # fmt: skip
def test_ano_4_the_highest_marker_of_the_column_gains_the_reward(column, scores):
    table = anomalies()
    table.add_trace(BLUE_TRACE, space=5)
    for seat, space in column:
        table.add_trace(PINK_TRACE, seat=seat, space=space)
    table.pass_round()
    assert engine.scores(table.state) == scores


def test_ano_5_the_latest_marker_on_the_top_space_leads():
    table = anomalies()
    for seat in (ME, ME, OPPONENT):
        table.add_trace(PINK_TRACE, seat=seat, space=5)
    table.pass_round()
    assert engine.scores(table.state) == [0, 4]


def test_ano_6_the_reward_comes_after_pushes_and_before_the_next_step():
    table = anomalies(
        (ANY_CARD, 1), YELLOW_TRACE, hand=[5, 6, 7, 8], probes=[at(1, 1)], row=[1, 2, 3]
    )
    table.add_trace(YELLOW_TRACE, space=1)
    table.pass_round()
    assert (table.prompt, table.me.publicity) == ("take_card", 1)
    table.take_card(card=1)
    assert (table.prompt, table.hand()) == ("keep_card", [1, 5, 6, 7, 8])


def test_ano_6_a_player_who_has_passed_chooses_out_of_turn():
    table = anomalies((ANY_CARD, 1), YELLOW_TRACE, publicity=6)
    table.give(OPPONENT, passed=True)
    table.add_trace(YELLOW_TRACE, seat=OPPONENT, space=1)
    table.research()
    assert (table.to_act, table.kinds()) == (OPPONENT, {"take_card"})


def test_ano_7_anomalies_trigger_on_the_third_fifth_and_eighth_rotation():
    table, triggered = with_species("anomalies"), []
    for number in range(1, 12):
        table.events.clear()
        rotate(table)
        triggered += [number] * len(table.told("anomaly_triggered"))
    assert triggered == [3, 5, 8, 11]


def test_ano_7_the_next_anomaly_is_never_the_one_at_earth():
    table = with_species("anomalies", hand=[et(14)], credits=2)
    table.play_card(card=et(14))
    table.settle()
    assert table.told("signal_marked")[-1].sector == 3


def test_ano_8_there_is_no_final_scoring():
    table = with_species("anomalies")
    for colour in TRACE_COLOURS:
        table.add_trace(colour, space=5)
    table.finish_game()
    assert table.me.score == 0
