"""Phrases follow the typed fields, also in combinations that no card has."""

import pytest

import seti_engine as engine
from seti.v1 import catalog_pb2 as info
from seti.v1 import components_pb2 as parts
from seti.v1.goals_pb2 import Condition, Trigger
from seti_text.catalog import tech_text
from seti_text.effects import effect_text
from seti_text.goals import condition_text, trigger_text
from seti_text.rewards import short_reward, shortest_reward

MARS, VENUS = parts.BODY_MARS, parts.BODY_VENUS


@pytest.mark.parametrize(
    ("count", "at_least", "text"),
    [
        ({"kind": "COUNT_KIND_PROBES", "bodies": [MARS]}, 2, "at least 2 probes on Mars"),
        (
            {"kind": "COUNT_KIND_CRAFT", "bodies": [MARS], "craft": "CRAFT_KIND_ORBITER"},
            1,
            "an orbiter of Mars",
        ),
        (
            {"kind": "COUNT_KIND_CRAFT", "bodies": [MARS], "craft": "CRAFT_KIND_LANDER"},
            2,
            "at least 2 landers at Mars (moons not counted)",
        ),
        ({"kind": "COUNT_KIND_RESOURCE", "resource": "RESOURCE_DATA"}, 3, "at least 3 data"),
        ({"kind": "COUNT_KIND_SIGNALS_ON_TILE"}, 2, "at least 2 signals on the 'Oumuamua tile"),
        ({"kind": "COUNT_KIND_TRACE_COLOURS"}, 2, "traces of at least 2 colours for one species"),
    ],
)
def test_a_condition_reads_its_fields(count, at_least, text):
    assert condition_text(Condition(count=count, at_least=at_least)) == f"you have {text}"


def test_a_trigger_names_its_bodies():
    visit = Trigger(kind="TRIGGER_KIND_VISIT", bodies=[MARS, VENUS])
    assert trigger_text(visit) == "you visit Mars or Venus"


def test_signals_say_that_they_are_optional_and_give_no_data():
    signal = {"place": "SIGNAL_PLACE_ANY", "count": 2, "optional": True, "without_data": True}
    text = effect_text(info.Effect(kind="EFFECT_KIND_SIGNAL", signal=signal))
    assert text == "you may mark up to 2 signals in any sector, for no data"


def test_every_kind_of_effect_has_a_short_form_of_its_own():
    details = {"gain": {"resource": parts.RESOURCE_DATA, "count": 1}}
    printed = [card.play.effects for card in engine.catalog().cards]
    by_kind = {effect.kind: effect for effects in printed for effect in effects}
    effects = [
        by_kind.get(k) or info.Effect(kind=k, **details) for k in info.EffectKind.values()[1:]
    ]
    assert len({short_reward(info.Reward(effects=[each])) for each in effects}) == len(effects)


def test_rewards_are_short_as_on_the_board():
    catalog = engine.catalog()
    planets = {planet.planet: planet for planet in catalog.planets}
    assert short_reward(planets[MARS].orbit) == "any card, a signal at Mars, a tuck"
    assert short_reward(planets[MARS].landing) == "6 vp, a yellow trace"
    words = [shortest_reward(space.reward) for space in catalog.computer]
    assert words == ["", "1 pub", "", "tuck", "", ""]


@pytest.mark.parametrize(("rules", "planet"), [("publisher", "Mercury"), ("house", "Venus")])
def test_a_tech_is_explained_by_the_games_rules(rules, planet):
    tech = next(t for t in engine.catalog().techs if t.tech == parts.TECH_TELESCOPE_PLANET)
    assert tech_text(tech, engine.parse_rules(rules)).endswith(f"{planet}.")
