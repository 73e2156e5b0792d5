import pytest

import seti_engine as engine
from seti_text import action_labels, action_text, catalog_in, event_text, parse_action, prompt_text
from seti_text.sentences import paragraph
from tests.engine.given import ME
from tests.engine.solo.positions import against_rival

NAMES = ["Ada", "Rival"]


@pytest.mark.parametrize("language", ["en", "th"])
def test_actions_and_tasks_that_differ_read_differently(language):
    pieces, meanings = catalog_in(language).solo, {}
    actions = [action for card in pieces.action_cards for action in card.actions]
    for each in [*actions, *(task for tile in pieces.objectives for task in tile.tasks)]:
        assert each.text
        assert each.text.isascii() == (language == "en")
        assert meanings.setdefault(each.text, each) == each


def test_cards_and_objectives_read_as_printed():
    pieces = engine.catalog().solo
    assert [action.text for action in pieces.action_cards[14].actions] == [
        "With no probe, launch. Gain 1 publicity.",
        "Fly to Saturn with 4 moves or Jupiter with 5 moves; land, and put a sample on the board.",
    ]
    assert [pieces.objectives[number].tasks[0].text for number in (1, 2, 7, 12)] == [
        "land or win any sector",
        "have 5 data in the pool",
        "win a red or yellow sector",
        "orbit or land at Mars, Uranus or Neptune",
    ]


def test_the_choice_of_a_task_is_asked_labelled_and_typed():
    table = against_rival(objectives=["III.1", "III.8"], credits=2)
    table.solo.objectives[0].marked.append(2)
    table.launch()
    view, legal = engine.view(table.state, ME), engine.legal_actions(table.state)
    tasks = [action for action in legal if action.HasField("mark_task")]
    assert prompt_text(view) == "Objectives: Choose the task to mark."
    assert action_labels(tasks, view) == [
        "Mark task 1 of objective III.1: that completes it",
        "Mark task 1 of objective III.8: still to do: mark a blue trace and scan",
    ]
    assert list(map(action_text, tasks)) == ["task iii.1 1", "task iii.8 1"]
    assert parse_action("task III.8", legal, view) == tasks[1]


def test_a_turn_of_the_rival_is_told():
    table = against_rival(rival={"progress": 12})
    table.rival_plays(10)
    turn = [event for event in table.events if event.seat == engine.RIVAL_SEAT][1:]
    assert paragraph(turn, NAMES) == (
        "Rival reveals the action card S.10; takes its action 2; launches a probe; gains "
        "1 publicity and 1 progress; completes a lap, and adds an advanced card to its deck."
    )
    assert event_text(turn[0], NAMES, language="th") == "Rival เปิดการ์ดแอ็กชัน S.10"
