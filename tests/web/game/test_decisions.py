"""Every kind of decision and action, and every species, on the table and from the list.

The SDK plays seeded games, and a person takes each step that is the first of its kind.
"""

from functools import cache, partial

import pytest
from google.protobuf.json_format import ParseDict

import seti_engine as engine
from loadtest.soak.playouts import SPECIES_PAIRS, decisions
from seti.v1.components_pb2 import Species
from seti.v1.state_pb2 import PromptKind
from tests.support.browser import LAPTOP, PHONE
from tests.web.game.people import Person

pytestmark = pytest.mark.tools

# Few games have the rarest decisions. If a kind is missing, look for a seed that has it.
SOLO_SEED = 19
SEEDS = (372, 212, 34, 9, SOLO_SEED)
FREE_KINDS = {
    "place_data",
    "complete_mission",
    "use_corner",
    "move",
    "buy_card",
    "exchange",
    "deliver",
}
SPECIAL_PLACES = {"a moon", "a capsule", "the tile", "a lower space", "the deck", "an alien deck"}


def set_up(seed):
    players, rules = (1, "house,solo=3") if seed == SOLO_SEED else (4, "house")
    return players, seed, rules, SPECIES_PAIRS[seed % len(SPECIES_PAIRS)]


def kinds_of(action, state):
    prompt = PromptKind.Name(state.table.prompt.kind)
    unseen = action.HasField("take_card") and not action.take_card.card
    trace = action.mark_trace
    kinds = {
        action.WhichOneof("kind"): True,
        prompt: action.WhichOneof("kind") not in FREE_KINDS,
        Species.Name(state.table.aliens[trace.side - 1].species): trace.space,
        "a moon": action.land.moon,
        "a capsule": action.move.capsule,
        "the tile": action.mark_signal.on_tile,
        "a lower space": action.place_data.lower,
        "the deck": unseen and prompt == "PROMPT_KIND_TAKE_CARD",
        "an alien deck": unseen and prompt == "PROMPT_KIND_TAKE_ALIEN_CARD",
    }
    return {kind for kind, holds in kinds.items() if holds}


@cache
def scripts():
    """For each seed its actions, each with the kinds that it is the first of."""
    found, seen = {}, set()
    for seed in SEEDS:
        state, script = engine.new_game(*set_up(seed)), []
        for _, action in decisions(state, seed):
            script.append((action, kinds_of(action, state) - seen))
            seen |= script[-1][1]
            engine.apply(state, action)
        while script and not script[-1][1]:
            script.pop()
        found[seed] = script
    return found


def carries(action, request):
    """Whether a page previews or submits exactly that action."""
    if not request.url.endswith(("/PreviewActions", "/SubmitAction")):
        return False
    body = request.post_data_json
    sent = [body["answer"]["action"]] if "answer" in body else body["actions"]
    return [ParseDict(each, engine.Action()) for each in sent] == [action]


def test_the_games_have_every_kind_in_the_schemas():
    actions = [field.name for field in engine.Action.DESCRIPTOR.oneofs_by_name["kind"].fields]
    wanted = {*PromptKind.keys()[1:], *actions, *Species.keys()[1:], *SPECIAL_PLACES}
    met = {kind for script in scripts().values() for _, kinds in script for kind in kinds}
    assert met == wanted


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("way", "device", "take"),
    [
        ("touch", PHONE, Person.take_on_the_table),
        ("keyboard", LAPTOP, Person.take_from_the_list),
    ],
    ids=["table by touch", "list by keyboard"],
)
def test_a_person_makes_each_kind_of_decision(new_game, sit_down, seed, way, device, take):
    game, people = new_game(*set_up(seed)), {}
    for action, kinds in scripts()[seed]:
        if kinds:
            if game.seat not in people:
                people[game.seat] = sit_down(game, game.seat, way, device, reduced_motion="reduce")
            person = people[game.seat]
            person.page.context.set_offline(False)
            person.sees(game.version)
            with person.page.expect_request_finished(partial(carries, action)):
                take(person, action, game)
            # Drawing all the steps between would take most of the time.
            person.page.context.set_offline(True)
        game.submit(action)
