"""Positions that the species' tests share."""

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti_engine.game.pieces import PINK_TRACE, TRACE_COLOURS
from tests.engine.given import BOARD, DISCOVERY, ME, given


def with_species(name, other="centaurians", **position):
    """That species is on the left, discovered by neutral markers. The other is face down."""
    other = "anomalies" if name == other else other
    return given(**{"species": (name, other), "discovered": 1, **position})


def about_to_discover(name, markers, **position):
    """The left discovery spaces hold these seats' markers, with None for a neutral one."""
    table = with_species(name, discovered=0, **position)
    for colour, seat in zip(TRACE_COLOURS, markers, strict=True):
        table.add_trace(colour, seat=seat, place=DISCOVERY)
    return table


def end_a_turn(table):
    """The seat to act takes a main action that changes little, and ends its turn."""
    seat = table.to_act
    card = next(card for card in (1, 2, 3, 4, 129) if card in table.state.hidden.deck)
    table.give(seat, hand=[card])
    table.play_card(card=card)
    if table.prompt == "end_turn":
        table.end_turn()


def marking_any_trace(table):
    """Seat 0 plays a card for a trace of any colour. Its own points are put down to cards."""
    table.give(ME, hand=[75], credits=table.me.credits + 2)
    table.play_card(card=75)
    return table


def board_spaces(table, colour=PINK_TRACE):
    return [each.space for each in table.offered("mark_trace", place=BOARD, colour=colour)]


def rotate(table, times=1):
    """The seat to act researches, and so rotates, without touching anything else."""
    for _ in range(times):
        table.give(table.to_act, publicity=6)
        table.research()
        useful = (pb.TECH_PROBE_LIMIT, pb.TECH_PROBE_ASTEROIDS, pb.TECH_TELESCOPE_ADJACENT)
        while table.prompt != "tech":
            table.events += engine.apply(table.state, engine.autopilot(table.state))
        table.take_tech(
            tech=next(t.tech for t in table.offered("take_tech") if t.tech not in useful)
        )
        table.settle()
