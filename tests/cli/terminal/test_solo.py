"""The rival's board, its cards and the objectives."""

import json
import random
import re

import pytest
from rich.cells import cell_len

import seti_engine as engine
from seti_cli.drawing.players import draw_players
from seti_cli.drawing.solo import draw_solo
from seti_cli.drawing.table import draw_table
from seti_cli.main import main
from seti_records import build_record, write_record
from tests.cli.terminal.positions import scene_of, squeezed, text_of
from tests.support.recorded_games import play_out

NAMES = ["Ada", "rival"]


def in_round(number, stars=3):
    """The first position of that round in which the rival has played a card."""
    state, rng = engine.new_game(seed=4, solo=stars), random.Random(1)
    while state.table.round < number or not state.table.solo.played:
        engine.apply(state, rng.choice(engine.legal_actions(state)))
    return state


@pytest.mark.parametrize("seat", [0, None])
def test_the_table_has_the_last_card_and_the_objectives(seat, language):
    scene = scene_of(in_round(3), seat, NAMES)
    solo, pieces = scene.table.solo, scene.catalog.solo
    text = text_of(draw_table(scene, full=False))
    assert max(map(cell_len, text.splitlines())) <= 80
    card = pieces.action_cards[solo.last_card - 1]
    assert card.id in text
    for number, action in enumerate(card.actions, 1):
        assert action.text
        assert ("✓" if number == solo.last_action else "-") + squeezed(action.text) in squeezed(
            text
        )
    assert len(solo.objectives) == 3
    for info in (pieces.objectives[each.objective - 1] for each in solo.objectives):
        assert f" {info.id} " in text
        assert all(task.text and squeezed(task.text) in squeezed(text) for task in info.tasks)


def test_the_board_shows_the_track_the_computer_and_what_is_due():
    state = in_round(2)
    state.table.solo.progress = 5
    state.table.players[engine.RIVAL_SEAT].computer_data = 2
    del state.table.solo.pile[:]
    text = text_of(draw_solo(scene_of(state, 0, NAMES)))
    assert "○○○○B○○○○○○○ 5 of 12" in text
    assert re.search(r"\[●\] \[● 1 pub\] \[○\] \[○ 4 progress\] \[○\] \[○\]", text)
    assert "Due when this round ends: 2. Still missing: 2." in text


def test_only_the_cards_that_everyone_has_seen_are_listed():
    state = engine.new_game(seed=4, solo=5)
    while not state.table.turn.number:
        engine.apply(state, engine.legal_actions(state)[0])
    listed = set(re.findall(r"S\.(\d+) [←→]", text_of(draw_solo(scene_of(state, 0, NAMES)))))
    unseen = {str(card) for card in state.hidden.solo.deck if card > 4}
    assert unseen
    assert {"1", "2", "3", "4"} <= listed
    assert not listed & unseen


def test_the_rival_has_no_credits_energy_or_hand():
    text = text_of(draw_players(scene_of(in_round(1), 0, NAMES)))
    assert re.search(r"B rival +\d+ +\d+ +· +· +\d+ +\d+ +·", text)
    assert "income" not in text


def test_a_replay_gives_each_turn_of_the_rival_a_heading_and_draws_its_board(tmp_path, capsys):
    actions = [action for action, _ in play_out(engine.new_game(seed=4, solo=3), seed=1)]
    file = tmp_path / "solo.seti"
    write_record(build_record(names=["Ada"], seed=4, decisions=actions, rules="house,solo=3"), file)
    assert main(["replay", str(file)]) == 0
    _, *turns = re.split(r"\n(?=Turn \d+: )", capsys.readouterr().out)
    assert [turn.split(":")[0] for turn in turns] == [f"Turn {n + 1}" for n in range(len(turns))]
    for turn in turns:
        by_rival = re.match(r"Turn \d+: Rival\n +B +Rival (reveals|passes)", turn)
        assert by_rival or (re.match(r"Turn \d+: Ada\n", turn) and "Rival reveals" not in turn)
    assert main(["replay", str(file), "--lang", "th"]) == 0
    told = capsys.readouterr().out
    assert ": คู่แข่ง\n" in told
    assert "rival" not in told.lower()
    assert main(["replay", str(file), "--json", "--lang", "th"]) == 0
    results = json.loads(capsys.readouterr().out)["results"]
    assert [result["name"] for result in results] == NAMES
    assert main(["replay", str(file), "--at", "20", "--lang", "th"]) == 0
    assert re.search(r"การ์ดใบล่าสุดของคู่แข่ง:\n +S\.\d+ .*── เป้าหมาย", capsys.readouterr().out, re.S)


def test_the_easiest_game_has_no_objectives_and_other_games_no_rival():
    assert "Objectives" not in text_of(draw_solo(scene_of(in_round(1, stars=1), 0, NAMES)))
    assert "Only a solo game" in text_of(draw_solo(scene_of(engine.new_game(players=2), 0)))
