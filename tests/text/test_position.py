"""A position as text."""

import pytest

import seti_engine as engine
from loadtest.soak.playouts import SETTINGS
from seti.v1 import components_pb2 as parts
from seti_text import action_text, parse_action, position_text
from seti_text.names import card_title
from seti_text.refusals import refusal_text
from tests.engine.given import ME, OPPONENT, given
from tests.text.games import played

NAMES = ["Ada", "Bea"]


def section(text, heading):
    """The lines below the first heading that starts so."""
    lines = text.splitlines()
    start = next(at for at, line in enumerate(lines) if line.startswith(heading)) + 1
    end = next((at for at in range(start, len(lines)) if lines[at][0] != " "), len(lines))
    return [line.strip() for line in lines[start:end]]


def test_it_gives_what_a_seat_has_how_its_missions_stand_and_what_it_can_do():
    table = given(credits=1, energy=1, hand=[5], missions=[111])
    table.add_orbiter(parts.BODY_MARS, bonus_space=1)
    text = position_text(engine.view(table.state, ME), NAMES)

    mine = section(text, "Seat 0 [Ada; this is you]")
    assert any(line.startswith("Has: 1 credit, 1 energy,") for line in mine)
    assert any("Roman Space Telescope (111) [progress: 1 of 2]" in line for line in mine)
    assert section(text, "Your hand")[0].startswith("Venera Probe (5) [costs 3 credits;")
    assert "play 5: Needs 3 credits (you have 1)." in section(text, "Not possible now")
    assert "corner 5 = Discard Venera Probe (5): 1 move" in section(text, "Your decision")
    (mars,) = (line for line in section(text, "Planets") if line.startswith("Mars"))
    assert "orbiters: seat 0" in mars
    assert "first orbiter" not in mars


def test_a_projected_score_counts_an_end_game_card():
    table = given(score=10, end_game_cards=[14])
    table.add_orbiter(parts.BODY_MARS, bonus_space=1)
    text = position_text(engine.view(table.state, ME))
    assert "Points so far: 10; 14 if the game ended now" in section(text, "Seat 0")


@pytest.mark.parametrize("viewer", [OPPONENT, None])
def test_others_see_neither_the_hand_nor_the_choices(viewer):
    table = given(hand=[5])
    text = position_text(engine.view(table.state, viewer), NAMES)
    assert "Venera" not in text
    assert text.endswith("Seat 0 is to decide.")


@pytest.mark.parametrize("language", ["en", "th"])
def test_its_last_lines_are_the_legal_actions_in_their_notation(language):
    for view, legal, *_ in list(played(1))[::25]:
        lines = position_text(view, language=language).splitlines()[-len(legal) :]
        typed = [line.split(" = ")[0].strip() for line in lines]
        assert typed == list(map(action_text, legal))
        assert parse_action(typed[-1], legal) == legal[-1]


@pytest.mark.parametrize(
    ("species", "heading"),
    [
        (parts.SPECIES_MASCAMITES, "Samples at Jupiter: "),
        (parts.SPECIES_ANOMALIES, "The pink anomaly: sector "),
        (parts.SPECIES_OUMUAMUA, "The 'Oumuamua tile: data left: "),
        (parts.SPECIES_CENTAURIANS, "Message that arrives at "),
        (parts.SPECIES_EXERTIANS, "Exertian card, held: "),
    ],
)
def test_each_species_is_shown_with_every_card_that_the_seat_knows_of(species, heading):
    number = next(number for number, (pair, *_) in enumerate(SETTINGS) if species in pair)
    views = [view for view, *_ in played(number)][::25]
    texts = list(map(position_text, views))
    assert any(heading in text for text in texts)
    for view, text in zip(views, texts, strict=True):
        secrets, table = view.secrets, view.table
        cards = [*secrets.hand, *secrets.offer, *secrets.exertians_held, *secrets.exertians_played]
        cards += [*table.row, *(alien.face_up_card for alien in table.aliens)]
        cards += [
            each.card for player in table.players for each in (*player.missions, *player.messages)
        ]
        assert all(card_title(card) in text for card in cards if card)


def test_a_capsules_sample_is_shown_to_its_owner_alone():
    table = given(species=("mascamites", "anomalies"), discovered=1)
    table.me.capsules.add(id=1, space=0, origin=parts.BODY_SATURN)
    table.state.secrets[ME].capsules.append(parts.SAMPLE_POINTS)
    own, other = (position_text(engine.view(table.state, seat)) for seat in (ME, OPPONENT))
    assert "from Saturn; its sample: 7 points\n" in own
    assert "from Saturn\n" in other


def test_a_solo_game_shows_the_rival_and_the_objectives():
    view = engine.view(engine.new_game(seed=1, solo=3), 0)
    text, solo = position_text(view), engine.catalog().solo
    assert not any("credit" in line for line in section(text, "Seat 1 [the rival]"))
    assert any(line.startswith("S.1: ") for line in section(text, "The rival's board"))
    shown = [line.split(":")[0] for line in section(text, "Your objectives")[:-1]]
    assert shown == [solo.objectives[it.objective - 1].id for it in view.table.solo.objectives]


def test_a_name_cannot_add_a_line():
    view = engine.view(given().state, ME)
    plain, forged = (position_text(view, [name]) for name in ("A", "A\nYour decision\x1b{seat}"))
    assert len(forged.splitlines()) == len(plain.splitlines())
    assert "\x1b" not in forged


def test_a_view_from_a_newer_version_is_shown_as_far_as_it_can_be():
    view = engine.view(given().state, ME)
    view.rules_revision = engine.RULES_REVISION + 1
    view.secrets.hand.append(999)
    assert section(position_text(view), "Your hand") == ["a card (ET.799)"]


def test_a_refusal_says_what_the_action_needs():
    view = engine.view((table := given(credits=1, hand=[5])).state, ME)
    text = refusal_text(
        engine.Action(play_card={"card": 5}), engine.legal_actions(table.state), view
    )
    assert text == '"play 5" is not legal now. Needs 3 credits (you have 1).'


def test_a_solo_game_shows_the_arrow_that_holds():
    view = engine.view(engine.new_game(seed=1, solo=3), 0)
    view.table.solo.last_card, view.table.solo.arrow = 2, parts.SIDE_RIGHT
    lines = section(position_text(view), "The rival's board")
    assert "Its last card: S.2, whose arrow points to the right" in lines
