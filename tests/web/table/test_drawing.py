"""What the table shows of a position."""

import re

import pytest
from playwright.sync_api import expect

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from tests.support.browser import PHONE
from tests.web.table.drawn_table import discovered, late_position

pytestmark = pytest.mark.tools


def pictures(locator):
    return locator.locator(".icon").evaluate_all("all => all.map(icon => icon.dataset.picture)")


def test_every_card_has_its_name_its_text_and_known_icons(table):
    cards = engine.catalog().cards
    state = engine.new_game(2, seed=1)
    state.secrets[0].offer[:] = [card.card for card in cards]
    del state.table.row[:], state.secrets[0].hand[:]
    state.table.players[0].hand_size = 0
    table.show(state)
    faces = table.page.locator("#board-choices .card").all_text_contents()
    assert len(faces) == len(cards)
    assert all(
        card.name in face and card.text in face for card, face in zip(cards, faces, strict=True)
    )
    assert table.page.evaluate("picturesLacking()") == []
    assert {"probe", "publicity", "venus", "blueSignal"} <= set(pictures(table.thing("card:5")))


@pytest.mark.parametrize("game", ["mascamites,anomalies", "oumuamua,centaurians", "solo"])
def test_every_thing_has_a_name_and_details(table, game):
    table.show(late_position(game))
    told = table.page.evaluate("readEverything()")
    assert len(told) > 100
    for key, (name, details) in told.items():
        assert name, key
        assert details, key
        assert not re.search(r"undefined|NaN|\[object|[A-Z]+_[A-Z]+|\{\w+\}", name + details), key


def test_techs_stars_planets_and_species_are_read_by_touch(new_table):
    table = new_table(PHONE).show(discovered("oumuamua,exertians"))
    for tab, key, words in [
        ("techs", "tech:TECH_PROBE_MOONS", "You may land on free moons."),
        ("planets", "star:0", "First win"),
        ("planets", "planet:BODY_VENUS", "6 points"),
        ("species", "species:SIDE_LEFT", "Exofossils buy the best spaces"),
    ]:
        table.tab(tab)
        table.thing(key).tap()
        expect(table.details).to_contain_text(words)
        table.details.get_by_role("button", name="Close").tap()
        expect(table.details).to_be_hidden()


def test_a_stack_shows_its_tech_apart_from_the_bonus(table):
    state = engine.new_game(2, seed=1)
    state.table.tech_stacks[pb.TECH_COMPUTER_CREDIT - 1].top = pb.TILE_BONUS_ENERGY
    table.show(state).tab("techs")
    stack = table.thing("tech:TECH_COMPUTER_CREDIT")
    assert pictures(stack.locator(".tech-ability")) == ["credit"]
    assert pictures(stack.locator(".tech-bonus")) == ["energy"]
    expect(stack.locator(".tech-bonus")).to_contain_text("Bonus")


@pytest.mark.parametrize(("rules", "planet"), [("house", "Venus"), ("publisher", "Mercury")])
def test_a_tech_follows_the_games_rules(table, rules, planet):
    table.show(engine.new_game(2, seed=1, rules=rules)).open("tech:TECH_TELESCOPE_PLANET")
    expect(table.details).to_contain_text(f"sector of {planet}")


def test_a_mission_shows_which_spaces_are_covered(table):
    state = engine.new_game(2, seed=1)
    card = next(card.card for card in engine.catalog().cards if len(card.spaces) == 3)
    state.table.players[0].missions.add(card=card, covered=[2])
    table.show(state)
    shown = [pictures(table.thing(f"missionSpace:{card}:{space}")) for space in (1, 2, 3)]
    assert [icons == ["covered"] for icons in shown] == [False, True, False]
    table.thing(f"card:{card}").click()
    expect(table.details.get_by_text("Covered")).to_have_count(1)


def test_first_rewards_are_shown_until_they_are_taken(table):
    state = engine.new_game(2, seed=1)
    table.show(state)
    mars = table.thing("planet:BODY_MARS")
    spoken = "all => all.map(part => part.ariaLabel)"
    free = mars.locator(".bonus > [role=img]")
    assert free.evaluate_all(spoken) == ["3 points", "2 data", "1 data"]
    state.table.craft.add(seat=1, kind=pb.CRAFT_KIND_LANDER, planet=pb.BODY_MARS, bonus_space=1)
    table.show(state)
    assert free.evaluate_all(spoken) == ["3 points", "1 data"]
    expect(mars.locator(".marker")).to_have_text(["B"])


def test_income_includes_the_base_and_the_tucked_cards(table):
    state = engine.new_game(2, seed=1)
    state.table.players[0].tucked.append(5)
    table.show(state)
    expect(table.page.locator(".board-line").get_by_role("img", name="4 credits")).to_be_visible()
    table.thing("seat:0").click()
    expect(table.details).to_contain_text(re.compile("Base income.*3 credits, 2 energy"))
    expect(table.details).to_contain_text(re.compile("Tucked cards.*Venera Probe"))


def test_danger_and_repeatable_spaces_are_shown(table):
    state = discovered("oumuamua,exertians")
    state.table.aliens[1].traces.add(
        seat=1, colour=pb.TRACE_COLOUR_PINK, place=pb.TRACE_PLACE_BOARD, space=1
    )
    table.show(state).tab("species")
    space = "trace:SIDE_{}:TRACE_COLOUR_PINK:TRACE_PLACE_BOARD:{}".format
    dangers = [table.thing(space("RIGHT", n)).locator(".danger-count") for n in range(1, 6)]
    assert [danger.inner_text() for danger in dangers] == ["3", "3", "2", "2", "1"]
    expect(table.thing("seat:1").get_by_role("img", name="Danger 3")).to_be_visible()
    repeatable = ["repeat" in pictures(table.thing(space("LEFT", n))) for n in range(1, 6)]
    assert repeatable == [False, False, False, False, True]


@pytest.mark.parametrize(("players", "waiting"), [(2, ["20NN", "30NN"]), (3, ["20N", "30N"])])
def test_waiting_neutral_markers_are_shown(table, players, waiting):
    table.show(engine.new_game(players, seed=1)).tab("scores")
    expect(table.page.locator(".milestones .icons:has(.seat-neutral)")).to_have_text(waiting)


def test_probes_on_one_space_do_not_hide_each_other(table):
    state = engine.new_game(4, seed=1)
    earth = state.table.players[0].probes[0]
    for spaces in ([earth], [earth, earth], [9], [30, 30]):
        for player in state.table.players:
            player.probes[:] = spaces
        table.show(state)
        circles = table.page.locator(".piece .map-marker circle").evaluate_all(
            "all => all.map(circle => circle.getBoundingClientRect().toJSON())"
        )
        assert len(circles) == 4 * len(spaces)
        for index, one in enumerate(circles):
            for other in circles[:index]:
                apart = abs(complex(one["x"] - other["x"], one["y"] - other["y"]))
                assert apart >= 0.98 * one["width"]


def test_colours_have_shapes_of_their_own(table):
    table.show(engine.new_game(4, seed=1))
    outlines = "all => new Set(all.map(part => part.querySelector('path').getAttribute('d'))).size"
    assert table.page.locator(".on-discovery > .icon").evaluate_all(outlines) == 3
    assert table.page.locator(".star > g:first-of-type").evaluate_all(outlines) == 4
    whole = "all => new Set(all.map(icon => icon.children[1].getAttribute('d'))).size"
    assert table.page.locator(".tech-title .icon").evaluate_all(whole) == 3
    expect(table.page.locator(".piece text")).to_have_text(list("ABCD"))


def test_a_spectator_sees_the_backs_of_a_hand(table):
    table.show(engine.new_game(2, seed=1), seat=None)
    hand = table.page.get_by_role("group", name="Hand")
    expect(hand.get_by_role("img", name="A hidden card")).to_have_count(5)
    expect(hand.get_by_role("button")).to_have_count(0)


@pytest.mark.parametrize(("motion", "is_animated"), [("no-preference", True), ("reduce", False)])
def test_a_rotation_is_animated_unless_motion_is_reduced(table, motion, is_animated):
    table.page.emulate_media(reduced_motion=motion)
    state = engine.new_game(2, seed=1)
    state.table.solar_system.offsets[0] = 7
    table.show(state)
    expect(table.thing("rotation")).to_have_accessible_name(re.compile("1 disc turns next"))
    state.table.solar_system.offsets[0] = 0
    halfway = table.show(state, then="angleHalfway('.layer-1')")
    # Half a sector short of its end, so it doesn't spin back through all the others.
    assert halfway == (pytest.approx(22.5, abs=1) if is_animated else None)


def test_the_rivals_board_and_the_objectives_are_shown(table):
    state = late_position("solo")
    solo, printed = state.table.solo, engine.catalog().solo
    table.show(state).tab("rival")
    expect(table.thing("progressTrack")).to_have_accessible_name(
        re.compile(f"{solo.progress} / 12")
    )
    taken = printed.action_cards[solo.last_card - 1].actions[solo.last_action - 1]
    expect(table.thing(f"actionCard:{solo.last_card}").locator(".taken")).to_have_text(taken.text)
    table.tab("objectives")
    assert solo.objectives
    for objective in solo.objectives:
        for number, task in enumerate(printed.objectives[objective.objective - 1].tasks, 1):
            shown = table.thing(f"task:{objective.objective}:{number}")
            expect(shown).to_contain_text(task.text)
            assert ("covered" in pictures(shown)) == (number in objective.marked)


def test_a_small_card_shows_whole_lines_of_its_text(table):
    table.show(late_position("solo"))
    heights = table.page.locator(".card-text:visible").evaluate_all(
        """all => all.map(({ clientHeight, firstChild }) =>
            [firstChild.clientHeight, clientHeight, firstChild.scrollHeight])"""
    )
    assert any(whole > room for _, room, whole in heights), "some text is too long for its card"
    assert all(shown <= room + 2 for shown, room, _ in heights)
