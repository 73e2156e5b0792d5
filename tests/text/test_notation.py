"""The text form of actions, and how forgiving its reading is."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import seti_engine as engine
from seti.v1 import components_pb2 as parts
from seti_engine import Action
from seti_text import ActionTextError, action_text, parse_action
from tests.engine.given import given as position

MARS, SATURN, URANUS = parts.BODY_MARS, parts.BODY_SATURN, parts.BODY_URANUS
LANDER = {"kind": parts.CRAFT_KIND_LANDER, "planet": MARS, "bonus_space": 2}
PINK = {"side": parts.SIDE_LEFT, "colour": parts.TRACE_COLOUR_PINK}

FORMS = {
    "play 12": Action(play_card={"card": 12}),
    "play 1": Action(play_card={"card": 1}),
    "play et.3": Action(play_card={"card": 203}),
    "launch": Action(launch={}),
    "orbit oumuamua": Action(orbit={"planet": parts.BODY_OUMUAMUA}),
    "land mars": Action(land={"planet": MARS, "bonus_space": 1}),
    "land mars 2": Action(land={"planet": MARS, "bonus_space": 2}),
    "land mars 0": Action(land={"planet": MARS}),
    "land phobos": Action(land={"planet": MARS, "moon": parts.MOON_PHOBOS_AND_DEIMOS}),
    "land titan": Action(land={"planet": SATURN, "moon": parts.MOON_TITAN}),
    "land titania": Action(land={"planet": URANUS, "moon": parts.MOON_TITANIA}),
    "scan": Action(scan={}),
    "analyze": Action(analyze={}),
    "research": Action(research={}),
    "pass": Action(pass_round={}),
    "data": Action(place_data={"position": 4}),
    "data lower 3": Action(place_data={"position": 3, "lower": True}),
    "complete 5": Action(complete_mission={"card": 5}),
    "corner 12": Action(use_corner={"card": 12}),
    "move 1.0 2.0": Action(move={"from_space": 0, "to_space": 8}),
    "move 1.0 1.7": Action(move={"from_space": 0, "to_space": 7}),
    "move 2.0 2.1": Action(move={"from_space": 8, "to_space": 9}),
    "move capsule 1 4.7 3.7": Action(move={"from_space": 31, "to_space": 23, "capsule": 1}),
    "buy 7": Action(buy_card={"card": 7}),
    "buy deck": Action(buy_card={}),
    "exchange credits card": Action(
        exchange={"give": parts.RESOURCE_CREDIT, "gain": parts.RESOURCE_ANY_CARD}
    ),
    "exchange cards credit": Action(
        exchange={"give": parts.RESOURCE_CARD, "gain": parts.RESOURCE_CREDIT}
    ),
    "deliver et.4 capsule 2": Action(deliver={"card": 204, "capsule": 2}),
    "end": Action(end_turn={}),
    "proceed": Action(proceed={}),
    "accept": Action(accept={}),
    "skip": Action(skip={}),
    "tuck 9": Action(tuck={"card": 9}),
    "discard 9": Action(discard={"card": 9}),
    "keep 9": Action(keep_card={"card": 9}),
    "take deck": Action(take_card={}),
    "signal card 3": Action(signal_card={"card": 3}),
    "signal 3": Action(mark_signal={"sector": 3}),
    "signal oumuamua": Action(mark_signal={"sector": 3, "on_tile": True}),
    "telescope signal": Action(use_telescope={"use": "TELESCOPE_USE_PLANET_SIGNAL"}),
    "sector 0": Action(choose_sector={}),
    "probe 2.5 seat 1": Action(choose_probe={"seat": 1, "space": 13}),
    "complete sector 5": Action(complete_sector={"sector": 5}),
    "tech probe-limit": Action(take_tech={"tech": parts.TECH_PROBE_LIMIT}),
    "slot 6": Action(place_tech={"position": 6}),
    "trace left pink discovery": Action(mark_trace={**PINK, "place": "TRACE_PLACE_DISCOVERY"}),
    "trace left pink overflow": Action(mark_trace={**PINK, "place": "TRACE_PLACE_OVERFLOW"}),
    "trace left pink 2": Action(mark_trace={**PINK, "place": "TRACE_PLACE_BOARD", "space": 2}),
    "cover 1 2": Action(cover_space={"card": 1, "space": 2}),
    "gold wins-and-craft": Action(mark_gold_tile={"side": parts.GOLD_SIDE_WINS_AND_CRAFT}),
    "remove lander mars 2": Action(remove_craft={"craft": LANDER}),
    "show 9": Action(show_card={"card": 9}),
    "choose 9": Action(choose_card={"card": 9}),
    "planet saturn": Action(choose_planet={"planet": SATURN}),
    "sample points": Action(choose_sample={"sample": parts.SAMPLE_POINTS}),
    "sample mixed": Action(choose_sample={"sample": parts.SAMPLE_POINTS_AND_CARD}),
    "reward 4": Action(take_message_reward={"place": 4}),
    "exertian et.41": Action(play_exertian={"card": 241}),
    "task ii.3 1": Action(mark_task={"objective": 7, "task": 1}),
    "task iii.3 1": Action(mark_task={"objective": 18, "task": 1}),
}
EVERYTHING = list(FORMS.values())


def refusal(text, *legal):
    with pytest.raises(ActionTextError) as caught:
        parse_action(text, [FORMS[form] for form in legal or FORMS])
    return caught.value


def test_every_kind_of_action_has_its_form_and_is_read_back():
    kinds = {action.WhichOneof("kind") for action in EVERYTHING}
    assert kinds == {field.name for field in Action.DESCRIPTOR.fields}
    assert [action_text(action) for action in EVERYTHING] == list(FORMS)
    assert [parse_action(text, EVERYTHING) for text in FORMS] == EVERYTHING


def test_the_manuals_examples_are_real_actions_of_every_kind():
    manual = (Path(__file__).parents[2] / "docs" / "records.md").read_text("utf-8")
    section = manual.partition("## The text of actions")[2].partition("\n## ")[0]
    cells = " ".join(re.findall(r"^\| (`.*?) \|", section, re.MULTILINE))
    actions = {action_text(it): it for it in map(engine.action_of, range(engine.ACTION_COUNT))}
    kinds = {actions[text].WhichOneof("kind") for text in re.findall(r"`(.*?)`", cells)}
    assert kinds == {field.name for field in Action.DESCRIPTOR.fields}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("\ufeff  LAND \t Mars \r\n", "land mars"),
        ("land on mars", "land mars"),
        ("lan ma", "land mars"),
        ("land deimos", "land phobos"),
        ("orbit", "orbit oumuamua"),
        ("orbit 'Oumuamua", "orbit oumuamua"),
        ("play ET 3", "play et.3"),
        ("play et3", "play et.3"),
        ("play 012", "play 12"),
        ("play \uff11\uff12", "play 12"),
        ("play Pioneer 11", "play 1"),
        ("complete venera", "complete 5"),
        ("move 2.0", "move 1.0 2.0"),
        ("move 1.0 -> 1.7", "move 1.0 1.7"),
        ("move out", "move 1.0 2.0"),
        ("move cw", "move 1.0 1.7"),
        ("move capsule in", "move capsule 1 4.7 3.7"),
        ("tech limit", "tech probe-limit"),
        ("exchange credits for a card", "exchange credits card"),
        ("trace over", "trace left pink overflow"),
        ("analyse", "analyze"),
        ("end turn", "end"),
        ("yes", "accept"),
    ],
)
def test_a_loose_or_short_form_is_understood(typed, meant):
    assert parse_action(typed, EVERYTHING) == FORMS[meant]


@pytest.mark.parametrize(
    ("typed", "legal"),
    [
        ("play 1", "play 12"),
        ("play 3", "play et.3"),
        ("play 11", "play 1"),
        ("play -12", "play 12"),
        ("land titan", "land titania"),
        ("land mars 2", "land mars"),
        ("land mars", "land phobos"),
        ("signal 3", "signal card 3"),
        ("complete 5", "complete sector 5"),
        ("cover 2", "cover 1 2"),
        ("move 2.0 1.0", "move 1.0 2.0"),
        ("move 4.7 3.7", "move capsule 1 4.7 3.7"),
        ("sample points", "sample mixed"),
        ("exchange cards credit", "exchange credits card"),
        ("launch twice", "launch"),
    ],
)
def test_one_action_is_never_taken_for_another(typed, legal):
    assert refusal(typed, legal).suggestions == [legal]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("land ดาวศุกร์", "land venus"),
        ("land ศุกร์", "land venus"),
        ("orbit ดาวพฤหัส", "orbit jupiter"),
        ("land ดาวอังคาร ๒", "land mars 2"),
        ("land\u200bไททัน", "land titan"),
        ("land โฟบอสและดีมอส", "land phobos"),
        ("play ๑๒", "play 12"),
        ("play et.๐๓", "play et.3"),
        ("move ๑.๗", "move 1.0 1.7"),
        ("move ดาวอังคาร", "move 1.0 2.0"),
        ("move ดาวเคราะห์น้อย", "move 1.0 1.1"),
        ("signal พร็อกซิมา เซนทอรี", "signal 4"),
    ],
)
@pytest.mark.parametrize("language", ["en", "th"])
def test_thai_digits_and_names_of_places_are_understood_in_any_language(typed, meant, language):
    legal = [
        *(
            Action(land={"planet": planet, "bonus_space": 1})
            for planet in ("BODY_VENUS", "BODY_MARS")
        ),
        Action(land={"planet": "BODY_MARS", "bonus_space": 2}),
        *(Action(land={"moon": moon}) for moon in parts.Moon.values()[1:]),
        *(Action(orbit={"planet": planet}) for planet in ("BODY_JUPITER", "BODY_MERCURY")),
        *(Action(play_card={"card": card}) for card in (1, 12, 203)),
        *(Action(move={"to_space": space}) for space in (1, 7, 8)),
        *(Action(mark_signal={"sector": sector}) for sector in range(8)),
    ]
    view = engine.view(position().state, 0)
    assert action_text(parse_action(typed, legal, view, language=language)) == meant


def test_a_thai_word_that_fits_several_places_is_refused_in_the_language_asked_for():
    legal = [Action(land={"planet": "BODY_VENUS", "bonus_space": 1})]
    with pytest.raises(ActionTextError) as refused:
        parse_action("land ดาว", legal, language="th")
    assert str(refused.value) == 'ตอนนี้ทำ "land ดาว" ไม่ได้ · หมายถึง "land venus" หรือเปล่า'


def test_a_view_lets_stars_and_planets_be_named():
    view = engine.view(engine.new_game(players=2, seed=1), 0)
    vega = [sector.star for sector in view.table.sectors].index(parts.STAR_VEGA)
    signals = [Action(mark_signal={"sector": sector}) for sector in range(8)]
    assert parse_action("signal vega", signals, view) == signals[vega]
    moves = [Action(move={"from_space": 25, "to_space": space}) for space in (17, 24, 26)]
    assert parse_action("move to uranus", moves, view) == moves[1]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("lanch", '"lanch" is not an action. Did you mean "launch"?'),
        ("land marz", '"land marz" is not legal now. Did you mean "land mars"?'),
        ("la", '"la" could be "launch", "land mars" or "land titan".'),
        ("scan", '"scan" is not legal now. Legal now: launch, land, pass.'),
        ("scna", '"scna" is not an action, and "scan" is not legal now.'),
        ("", '"" is not an action. Legal now: launch, land, pass.'),
        ("\x1b[2Jxyzzy", '"\\x1b[2Jxyzzy" is not an action. Legal now: launch, land, pass.'),
    ],
)
def test_a_refusal_names_the_cause_and_the_way_out(typed, message):
    assert str(refusal(typed, "launch", "land mars", "land titan", "pass")).startswith(message)


def test_an_enormous_line_gets_a_short_answer():
    assert len(str(refusal("launch" + " " * 500 + "x" * 1_000_000))) < 500


def test_an_action_from_a_newer_server_can_still_be_chosen():
    newer = [Action.FromString(bytes([0xFA, 0x07, 2, 8, number])) for number in (1, 2, 17)]
    assert [parse_action(action_text(action), newer) for action in newer] == newer


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.one_of(st.text(), st.builds("{} {}".format, st.sampled_from(list(FORMS)), st.text())))
def test_any_text_is_a_legal_action_or_one_line_of_error(text):
    try:
        outcome = parse_action(text, EVERYTHING)
    except ActionTextError as error:
        outcome = str(error)
    assert outcome in EVERYTHING or (len(outcome.splitlines()) == 1 and "\x1b" not in outcome)
