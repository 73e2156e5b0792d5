"""What is printed around a card's effect: name, price, corner, sector colour, income and kind."""

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti.v1.catalog_pb2 import CardKind
from tests.engine.cards.playing import LEFT, SECTORS, CardTable, cards, do, holding
from tests.engine.cards.printed import PRINTED
from tests.engine.given import ME, et

CATALOG = {info.card: info for info in engine.catalog().cards}
INCOMES = {
    "credit": {"credits": 1},
    "energy": {"energy": 1},
    "card": {"random_cards": 1},
    "publicity": {"publicity": 1},
    "data": {"data": 1},
}


@cards(*PRINTED)
def test_a_card_is_played_for_its_price_and_stays_where_its_kind_belongs(card):
    name, price, *_, kind = printed = PRINTED[card]
    table = holding(card, **{printed.currency: max(price - 1, 0)})
    assert bool(table.offered("play_card")) == (price == 0)

    table.give(ME, **{printed.currency: price})
    table.play(card)

    resource = pb.RESOURCE_ENERGY if kind == "message" else pb.RESOURCE_CREDIT
    paid = [(each.resource, each.count) for each in table.told("paid")]
    assert paid == ([(resource, price)] if price else [])
    places = {
        "instant": [*table.public.discards, *table.public.aliens[LEFT].discards],
        "mission": table.open_missions(),
        "end_game": table.me.end_game_cards,
        "message": [message.card for message in table.me.messages],
    }
    assert [place for place in places if card in places[place]] == [
        kind if kind in places else "mission"
    ]
    assert CATALOG[card].name == name
    assert CATALOG[card].id == (f"ET.{card - et(0)}" if card > et(0) else str(card))
    assert CardKind.Name(CATALOG[card].kind).startswith(f"CARD_KIND_{kind.upper()}")


@cards(*PRINTED)
def test_a_card_serves_for_its_corner_its_income_or_its_sector_colour(card):
    printed = PRINTED[card]
    table = holding(card, data=1, computer_data=3, techs=[pb.TECH_TELESCOPE_HAND])
    start = table.state.SerializeToString()
    assert table.resolve(do("use_corner", card=card)) == printed.corner

    table = CardTable(engine.GameState.FromString(start))
    table.place_data(position=4)
    assert table.resolve(do("tuck", card=card)) == {"tucked": 1, **INCOMES[printed.income]}

    table = CardTable(engine.GameState.FromString(start))
    table.scan()
    table.signal_card(card=card)
    assert {each.sector for each in table.offered("mark_signal")} == SECTORS[printed.sector]
