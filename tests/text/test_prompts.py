import seti_engine as engine
from seti.v1 import components_pb2 as parts
from seti.v1.state_pb2 import PromptKind
from seti_engine import View
from seti_text import prompt_text
from tests.engine.given import ME, at, given


def asked(table):
    return prompt_text(engine.view(table.state, ME))


def test_every_kind_of_prompt_has_a_request_of_its_own():
    texts = {prompt_text(View(table={"prompt": {"kind": kind}})) for kind in PromptKind.values()}
    assert len(texts) == len(PromptKind.values())


def test_every_kind_of_cause_is_told_apart_and_a_newer_one_is_left_out():
    def text(kind):
        return prompt_text(View(table={"prompt": {"cause": {"kind": kind, "card": 5}}}))

    assert len(set(map(text, parts.CauseKind.values()))) == len(parts.CauseKind.values())
    assert text(999) == text(parts.CAUSE_KIND_UNSPECIFIED)


def test_a_request_from_the_first_release_names_the_card_that_makes_it():
    view = View(table={"prompt": {"kind": "PROMPT_KIND_SIGNAL", "card": 5}})
    assert prompt_text(view) == "Venera Probe (5): Choose where the signal goes."


def test_a_request_names_its_cause():
    table = given(energy=3, probes=[at(2, 0)])
    table.land(planet=parts.BODY_MARS, bonus_space=1)
    assert asked(table) == "Landing on Mars: Choose where the life trace goes."


def test_a_request_counts_down_what_is_still_due():
    table = given(hand=[1, 2, 3, 4, 5, 6])
    table.pass_round()
    assert asked(table) == "Passing: Choose a card to discard. (2 left)"
    table.discard(card=1)
    assert asked(table) == "Passing: Choose a card to discard."
