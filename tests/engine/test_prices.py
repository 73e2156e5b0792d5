"""The prices that the engine quotes, held against what it then charges."""

import pytest

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from tests.engine.given import ME, et, given
from tests.engine.playouts import Playout, decisions

# Placed data, spent movement points and exchanged cards have no event of payment.
UNTOLD = ("place_data", "move", "exchange")


def pairs(amounts):
    return [(amount.resource, amount.count) for amount in amounts]


@pytest.mark.parametrize("number", range(0, 60, 3))
def test_a_spectator_is_quoted_what_the_seat_then_pays(number):
    state = Playout(number).start()
    for _, action in decisions(state, number):
        quoted = pairs(engine.price_of(action, engine.view(state, None)))
        paid = pairs(event.paid for event in engine.apply(state, action) if event.HasField("paid"))
        if action.WhichOneof("kind") in UNTOLD:
            assert quoted
            assert all(amount in quoted for amount in paid)
        else:
            assert quoted == paid, action


def test_the_prompt_holds_the_price_of_an_offer_until_it_is_answered():
    table = given(species=("oumuamua", "anomalies"), discovered=1, exofossils=1, credits=1)
    table.give(ME, hand=[et(25)], energy=2)
    table.play_card(card=et(25))
    assert table.public.prompt.price == pb.Amount(resource=pb.RESOURCE_EXOFOSSIL, count=1)
    table.skip()
    assert not table.public.prompt.HasField("price")
