"""The catalog states everything as typed data. seti_text words it from that alone."""

import pytest

import seti_engine as engine
from seti.v1 import catalog_pb2 as info
from seti.v1 import components_pb2 as pb
from seti.v1 import goals_pb2 as goals
from tests.engine.given import et, given

CATALOG = engine.catalog()
CARDS = {card.card: card for card in CATALOG.cards}


def parts_of(message, kind):
    for field, value in message.ListFields():
        for part in (value if field.is_repeated else [value]) if field.message_type else ():
            yield from [part] * isinstance(part, kind)
            yield from parts_of(part, kind)


@pytest.mark.parametrize("kind", [info.Effect, goals.Count, goals.Trigger])
def test_everything_has_a_kind_and_every_kind_is_in_use(kind):
    known = set(kind.DESCRIPTOR.fields_by_name["kind"].enum_type.values_by_number) - {0}
    if kind is info.Effect:
        known = {each for each in known if each < info.EFFECT_KIND_ROTATE}
    assert {part.kind for part in parts_of(CATALOG, kind)} == known


def test_every_sentence_of_a_card_has_its_typed_field():
    for card in CATALOG.cards:
        assert bool(card.condition) == card.HasField("goal")
        assert bool(card.scoring or card.points) == card.HasField("score")
        assert all(space.trigger and space.when.kind for space in card.spaces)
    assert sum(card.HasField("goal") for card in CATALOG.cards) == 61
    assert sum(len(card.spaces) for card in CATALOG.cards) == 58


def test_effects_that_read_differently_differ_in_their_data():
    texts = {}
    for effect in list(parts_of(engine.catalog(), info.Effect)):
        text = effect.text
        effect.ClearField("text")
        assert texts.setdefault(effect.SerializeToString(), text) == text


def test_a_card_can_be_drawn_from_its_fields():
    landing, bonus = CARDS[13].play.effects
    assert landing.land == info.LandEffect()
    on_mars = goals.Count(
        kind=goals.COUNT_KIND_LANDED_ON, bodies=[pb.BODY_MARS, pb.BODY_MERCURY], moons=True
    )
    assert bonus.conditional.condition == goals.Condition(count=on_mars, at_least=1)
    assert bonus.conditional.effects[0].gain == pb.Amount(resource=pb.RESOURCE_POINT, count=4)
    assert CARDS[38].score == goals.Scoring(
        points=3, for_each={"kind": goals.COUNT_KIND_WINS, "sector_colour": pb.SECTOR_COLOUR_RED}
    )
    assert CARDS[106].spaces[1].when == goals.Trigger(kind=goals.TRIGGER_KIND_PAYMENT, credits=2)


def test_each_revision_has_its_own_catalog():
    for revision, corrected in ((1, False), (2, True)):
        cards = {card.card: card for card in engine.catalog(revision).cards}
        assert cards[27].play.effects[0].gaining.expiring == corrected
        assert cards[et(32)].reward.effects[0].tuck.optional == corrected


def test_the_layers_say_where_oumuamua_appears():
    (cell,) = [layer.oumuamua_cell for layer in CATALOG.layers if layer.HasField("oumuamua_cell")]
    table = given(species=("oumuamua", "anomalies"), discovered=1)
    assert table.space_of(pb.BODY_OUMUAMUA) == cell == CATALOG.layers[2].oumuamua_cell
