"""What the table and the menu tell of the engine's facts."""

import re

import pytest

import seti_engine as engine
from seti.v1 import components_pb2 as parts
from seti.v1.game_pb2 import Game
from seti.v1.game_service_pb2 import Update
from seti_cli.drawing.menu import draw_menu
from seti_cli.drawing.players import draw_players
from seti_cli.drawing.scene import Scene
from seti_cli.drawing.species import draw_species
from seti_cli.drawing.table import draw_own, draw_table
from seti_cli.play.history import GameHistory
from seti_cli.play.interpreter import interpret
from seti_cli.play.seats import CommandError
from tests.cli.terminal.positions import NAMES, scene_of, text_of
from tests.engine.given import BOARD, ME, OPPONENT, at, given


def prose(*drawings):
    return " ".join(text_of(*drawings).split())


def history(table):
    told = GameHistory(engine.catalog(), NAMES[:2])
    told.hear(
        Update(view=engine.view(table.state, ME), legal_actions=engine.legal_actions(table.state))
    )
    return told


def test_missions_show_their_progress_in_play_and_in_the_hand():
    table = given(missions=[51], hand=[5], publicity=3)
    table.add_orbiter(parts.BODY_VENUS)
    drawn = prose(draw_own(scene_of(table.state, ME)))
    assert "once you have at least 8 publicity [3/8]: 3 vp, any card" in drawn
    assert "gain 7 points and 1 publicity. [1/1 ✓]" in drawn


def test_the_final_score_counts_end_game_cards():
    table = given(score=10, end_game_cards=[127], probes=[at(1, 1)])
    assert re.search(r"A Ada 10 23 ", prose(draw_players(scene_of(table.state, OPPONENT))))


def test_a_long_name_and_a_clock_share_one_line():
    scene = scene_of(given(score=120).state, ME, NAMES[2:], clocks=[290, 290])
    assert "4:50 to act\n" in text_of(draw_players(scene, full=False))


def test_an_anomaly_names_the_leader_of_its_column():
    table = given(species=("anomalies", "oumuamua"), discovered=1)
    for seat, space in ((OPPONENT, 3), (ME, 1)):
        pink = parts.TRACE_COLOUR_PINK
        table.public.aliens[0].traces.add(seat=seat, colour=pink, place=BOARD, space=space)
    drawn = prose(draw_species(scene_of(table.state, ME)))
    assert "leader of pink, now B" in drawn
    assert "leader of blue, now nobody" in drawn


def test_the_menu_says_what_the_missing_actions_need():
    table = given(hand=[5], credits=1, energy=3)
    drawn = prose(draw_menu(scene_of(table.state, ME), engine.legal_actions(table.state)))
    assert "launch needs 2 credits (you have 1); orbit, land need a probe at a planet" in drawn
    assert "play 5 needs 3 credits (you have 1)." in drawn
    assert "scan need" not in drawn


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("land", '"land" is not legal now: it needs 3 energy (you have 2).'),
        ("res", '"research" is not legal now: it needs 6 publicity (you have 0).'),
        ("play venera", '"play 5" is not legal now: it needs 3 credits (you have 1).'),
    ],
)
def test_a_refusal_says_what_is_lacking(line, refusal):
    table = given(hand=[5, 19], credits=1, energy=2, probes=[at(2, 0)])
    with pytest.raises(CommandError) as refused:
        interpret(line, history(table), short_commands=True)
    assert str(refused.value) == refusal


@pytest.mark.parametrize(("revision", "first"), [(1, False), (2, True)])
def test_cards_read_as_the_games_revision_has_them(revision, first):
    table = given(hand=[27], rules=f"publisher,revision={revision}")
    assert ("to use first" in prose(draw_own(history(table).scene))) == first


def test_a_game_under_newer_rules_is_drawn_from_the_servers_catalog():
    table = given(
        hand=[5], missions=[51], credits=3, species=("anomalies", "exertians"), discovered=2
    )
    view, catalog = engine.view(table.state, ME), engine.catalog()
    view.rules_revision = catalog.rules_revision = engine.RULES_REVISION + 1
    catalog.cards[4].text = "Do something new."
    scene = Scene(view, NAMES[:2], catalog)
    assert "3 credits: Do something new." in prose(draw_table(scene))
    menu = prose(draw_menu(scene, engine.legal_actions(table.state)))
    assert "play 5 Play Venera Probe: Do something new." in menu


def test_a_seat_that_goes_out_is_told_of_once():
    told = history(given())
    game = Game(seats=[{}, {"status": "SEAT_STATUS_RESIGNED"}])
    told.hear(
        Update(game=game, events=[{"seat": 1, "seat_out": {"reason": "OUT_REASON_RESIGNED"}}])
    )
    assert prose(told.tell()).count("resign") == 1
