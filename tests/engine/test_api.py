"""The engine's public functions, with good and bad input."""

import pytest

import seti_engine as engine
from loadtest.soak.invariants import refusal
from seti.v1 import components_pb2 as pb
from tests.engine.given import ME, et, given


@pytest.mark.parametrize(("settings", "message"), [
    ({"players": 1}, "2 to 4 players, not 1"),
    ({"players": 5}, "2 to 4 players, not 5"),
    ({"players": "4"}, "2 to 4 players, not '4'"),
    ({"seed": "seven"}, "integer, bytes or None"),
    ({"rules": "publsher"}, 'Did you mean "publisher"'),
    ({"rules": ""}, "Choose from house, publisher"),
    ({"rules": None}, "a preset's name or a Rules message"),
    ({"rules": "house,starting-prob=on"}, 'Did you mean "starting-probe"'),
    ({"rules": "house,starting-probe"}, "starting-probe=on or starting-probe=off"),
    ({"rules": "house,revision=3"}, "revisions 1 to 2, not '3'"),
    ({"rules": "revision=0"}, "revisions 1 to 2, not '0'"),
    ({"rules": "house,revison=1"}, 'Did you mean "revision"'),
    ({"rules": engine.Rules(revision=9)}, "revisions 1 to 2, not '9'"),
    ({"players": 2.0}, "2 to 4 players, not 2.0"),
    ({"seed": 1.5}, "integer, bytes or None, not float"),
    ({"species": "anomalies"}, "two different species"),
    ({"species": ["anomalies", "Anomalies"]}, "two different species"),
    ({"species": "anomalies,centaurs"}, 'Did you mean "centaurians"'),
    ({"species": [1, 9]}, "unknown species '9'"),
])  # fmt: skip
def test_a_bad_set_up_is_refused_with_its_cause(settings, message):
    with pytest.raises(engine.SetupError, match=message):
        engine.new_game(**settings)


@pytest.mark.parametrize("names", [
    "mascamites,oumuamua", "Mascamide, 'Oumuamua", " MASCAMIDES \u02bbOUMUAMUA ",
    ["Mascamite", "\u2019Oumuamua"], [pb.SPECIES_MASCAMITES, "SPECIES_OUMUAMUA"],
])  # fmt: skip
def test_species_may_be_spelt_as_people_spell_them(names):
    hidden = engine.new_game(species=names).hidden
    assert hidden.species == [pb.SPECIES_MASCAMITES, pb.SPECIES_OUMUAMUA]


@pytest.mark.parametrize("switches", range(32))
def test_every_set_of_switches_has_a_name_that_reads_back(switches):
    fields = [field for field in engine.Rules.DESCRIPTOR.fields if field.type == field.TYPE_BOOL]
    rules = engine.Rules(**{field.name: bool(switches >> n & 1) for n, field in enumerate(fields)})
    assert engine.parse_rules(engine.rules_name(rules).upper()) == rules
    assert len(engine.rule_differences(rules)) == switches.bit_count()


def test_seeds():
    assert engine.new_game(seed=7) == engine.new_game(seed=engine.seed_bytes(7))
    seeds = [7, -7, 2**80, b"7", b"", None, None]
    assert len({engine.seed_bytes(seed) for seed in seeds}) == len(seeds)
    assert {len(engine.seed_bytes(seed)) for seed in seeds} == {32}


@pytest.mark.parametrize(("action", "message"), [
    (engine.Action(), "the action is empty, or of an unknown kind"),
    (engine.Action(launch={}), "launch is not legal: it needs 2 credits"),
    (engine.Action(buy_card={}), "buy_card is not legal: it needs 3 publicity"),
    (engine.Action(end_turn={}), 'not among the choices of the open decision, "main action"'),
    (engine.Action(play_card={"card": 9999}), "it needs the card in your hand"),
    (None, "expected an Action, not NoneType"),
])  # fmt: skip
def test_an_illegal_action_is_refused_with_its_cause(action, message):
    assert message in refusal(given().state, action)


@pytest.mark.parametrize(("action", "message"), [
    (engine.Action(play_card={"card": 5}), "it needs 3 credits (you have 1)"),
    (engine.Action(use_corner={"card": 9999}), "its card is 9999, and the choices are 1, 5"),
    (engine.Action(move={"to_space": 2}), "its to_space is 2, and the choices are 1, 7, 8"),
    (engine.Action(move={"from_space": 3}), "its from_space is 3, and the choices are 0"),
    (engine.Action(exchange={"give": 1, "gain": 2}),
     "its give is RESOURCE_CREDIT, and the choices are RESOURCE_CARD"),
    (engine.Action(orbit={"planet": 4}), "it needs a probe at a planet other than Earth"),
    (engine.Action.FromString(b"\x42\x02\x08\x01"), "fields that this version doesn't know"),
])  # fmt: skip
def test_a_refusal_names_what_was_wrong(action, message):
    assert message in refusal(given(hand=[1, 5], credits=1, energy=1, probes=[0]).state, action)


def test_the_right_kind_of_answer_with_a_wrong_card_is_told_the_cards():
    state = engine.new_game(seed=1)
    hand = ", ".join(map(str, state.secrets[0].hand))
    wrong = f"tuck is not legal: its card is 9999, and the choices are {hand}"
    assert refusal(state, engine.Action(tuck={"card": 9999})) == wrong


def test_the_prompt_holds_the_price_of_an_offer_until_it_is_answered():
    table = given(species=("oumuamua", "anomalies"), discovered=1, exofossils=1, credits=1)
    table.give(ME, hand=[et(25)], energy=2)
    table.play_card(card=et(25))
    assert table.public.prompt.price == pb.Amount(resource=pb.RESOURCE_EXOFOSSIL, count=1)
    table.skip()
    assert not table.public.prompt.HasField("price")


def test_a_free_action_is_refused_where_none_is_allowed():
    table = given(credits=2)
    table.pass_round()
    exchange = engine.Action(exchange={"give": pb.RESOURCE_CREDIT, "gain": pb.RESOURCE_ENERGY})
    assert "no free action is allowed" in refusal(table.state, exchange)


def test_a_finished_game_takes_no_action():
    table = given()
    table.finish_game()
    assert refusal(table.state, engine.Action(pass_round={})) == "the game is over"
    with pytest.raises(engine.SetiError, match="the game is over"):
        engine.to_act(table.state)


@pytest.mark.parametrize("seat", [-1, 2])
def test_there_is_no_view_for_a_seat_that_does_not_exist(seat):
    with pytest.raises(engine.SetiError, match="seats 0 to 1"):
        engine.view(engine.new_game(2), seat)


def test_callers_share_no_message():
    state = engine.new_game(seed=1)
    actions = engine.legal_actions(state)
    actions[0].Clear()
    engine.view(state, 0).table.Clear()
    engine.catalog().Clear()
    engine.apply(engine.new_game(seed=1), actions[0])[0].Clear()
    assert engine.apply(state, actions[0])[0].HasField("card_tucked")
    assert len(engine.catalog().cards) == 193


def test_legal_actions_read_like_a_list():
    actions = engine.legal_actions(engine.new_game(seed=1))
    assert actions[1:3] == list(actions)[1:3]
    assert actions.index(actions[-1]) == len(actions) - 1 == 4
    assert engine.Action(launch={}) not in actions


def test_serialized_views_are_the_views():
    state = engine.new_game(3, 5)
    while not engine.is_over(state):
        engine.apply(state, engine.legal_actions(state)[-1 if state.table.round > 1 else 0])
        views = engine.SerializedViews(state)
        for seat in (0, None, 2, 1):
            sent = engine.View.FromString(views.of(seat))
            engine.restore_steps(sent.table)
            assert sent == engine.view(state, seat)
    with pytest.raises(engine.SetiError, match="seats 0 to 2, not -1"):
        views.of(-1)
