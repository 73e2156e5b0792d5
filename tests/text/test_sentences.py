import pytest

from seti.v1 import components_pb2 as parts
from seti_engine import Event
from seti_text import event_text
from seti_text.sentences import narrate, paragraph

NAMES = ["Ada", "Bea"]
KINDS = [field.name for field in Event.DESCRIPTOR.oneofs_by_name["kind"].fields]
ON_TITAN = {"kind": "CRAFT_KIND_LANDER", "planet": "BODY_SATURN", "moon": "MOON_TITAN"}
PINK = {"colour": "TRACE_COLOUR_PINK", "place": "TRACE_PLACE_DISCOVERY"}


def test_every_kind_of_event_has_a_sentence_of_its_own():
    sentences = {event_text(Event(seat=1, **{kind: {}}), NAMES) for kind in KINDS}
    assert len(sentences) == len(KINDS)
    assert all(sentence.endswith(".") for sentence in sentences)


@pytest.mark.parametrize(
    ("event", "sentence"),
    [
        (Event(seat=0, card_played={"card": 5}), "Ada plays Venera Probe (5)."),
        (Event(seat=1, craft_placed={"craft": ON_TITAN}), "Bea lands on Titan."),
        (Event(seat=3, passed={}), "Seat 3 passes."),
        (Event(seat=0, card_gained={"source": "CARD_SOURCE_DECK"}), "Ada draws a card."),
        (
            Event(seat=0, moved={"from_space": 0, "to_space": 8, "body": "BODY_MARS"}),
            "Ada moves a probe from 1.0 to Mars at 2.0.",
        ),
        (
            Event(seat=1, moved={"to_space": 2, "body": "BODY_COMET", "pushed": True}),
            "Bea's probe is pushed to a comet at 1.2.",
        ),
        (
            Event(trace_marked={"side": "SIDE_LEFT", "trace": PINK}),
            "A neutral marker marks a pink trace on a discovery space of the left species.",
        ),
        (Event(seat=1, sector_completed={"star": "STAR_VEGA"}), "Bea wins the sector of Vega."),
        (Event(sector_completed={"on_tile": True}), "The signals on 'Oumuamua are complete."),
        (Event(game_ended={"scores": [71, 90]}), "The game ends: Ada 71, Bea 90."),
    ],
)
def test_an_event_reads_as_a_sentence(event, sentence):
    assert event_text(event, NAMES) == sentence


def test_events_and_things_from_a_newer_server_do_no_harm():
    unknown = Event.FromString(b"\xfa\x07\x00")
    assert event_text(unknown, NAMES) == ""
    assert narrate([unknown, Event(seat=0, card_played={"card": 999})], NAMES) == [
        "Ada plays a card (ET.799)."
    ]


def test_a_paragraph_names_a_player_once_for_deeds_in_a_row():
    events = [
        Event(seat=0, launched={}),
        Event(seat=0, passed={}),
        Event(rotated={"disc": 1}),
        Event(seat=0, income_taken={}),
    ]
    assert paragraph(events, ["The"]) == (
        "The launches a probe; passes. The solar system rotates: disc 1 turns. The takes income."
    )


def test_a_run_of_payments_and_gains_is_one_sentence_for_each_seat():
    def gain(seat, resource, count):
        return Event(seat=seat, gained={"resource": resource, "count": count})

    events = [
        Event(seat=0, paid={"resource": parts.RESOURCE_CREDIT, "count": 1}),
        gain(0, parts.RESOURCE_POINT, 2),
        gain(0, parts.RESOURCE_DATA, 1),
        gain(0, parts.RESOURCE_POINT, 3),
        gain(1, parts.RESOURCE_POINT, 1),
        Event(seat=1, passed={}),
    ]
    assert narrate(events, NAMES) == [
        "Ada pays 1 credit, and gains 5 points and 1 data.",
        "Bea gains 1 point.",
        "Bea passes.",
    ]
