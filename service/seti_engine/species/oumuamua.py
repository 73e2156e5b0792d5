"""'Oumuamua: a visitor that pays in exofossils.

Once in place, its tile is a planet like the others (rules/planets.py) and a signal target like the
stars (rules/stars.py).
"""

from seti.v1 import components_pb2 as pb
from seti_engine.card import ET, Card, Condition, Count, When
from seti_engine.game import Game
from seti_engine.pieces import (
    BLACK,
    BLUE,
    CARD,
    COMPUTER,
    CREDIT,
    ENERGY,
    LANDER,
    OUMUAMUA,
    PUBLICITY,
    RED,
    TRACE_COLOURS,
    YELLOW,
)
from seti_engine.rules.aliens import AlienCard, Space, SpeciesRules, side_of
from seti_engine.rules.conditions import has_every_colour_for, landed_on, you_have
from seti_engine.rules.counts import points_for_each, traces_for
from seti_engine.rules.craft import Land, own_craft
from seti_engine.rules.lasting import FirstVisit
from seti_engine.rules.logic import ForEach, If, MayPay, Pay
from seti_engine.rules.missions import YOU_MARK_TRACE
from seti_engine.rules.probes import Launch, piece_spaces
from seti_engine.rules.resources import Credits, Data, Exofossils, Move, Points, Publicity, gain
from seti_engine.rules.scan import Scan
from seti_engine.rules.signals import Signal, SignalAt
from seti_engine.rules.techs import Research

_CARD = AlienCard(pb.SPECIES_OUMUAMUA)
_COLUMN = (
    Space((Points(25),), cost=Exofossils(4)),
    Space((Points(3), _CARD, Exofossils(1))),
    Space((Points(3), _CARD)),
    Space((Points(2), Exofossils(1))),
    Space((Points(6),), cost=Exofossils(1), repeatable=True),
)


class Oumuamua(SpeciesRules):
    species = pb.SPECIES_OUMUAMUA
    text = (
        "'Oumuamua joins ring 3 as a planet. A signal in its sector may go on its tile, whose "
        "three slots give data and 1, 0 and 2 points; a full tile gives an exofossil to everyone "
        "on it. Exofossils buy the best spaces of the board."
    )
    card_numbers = range(ET + 21, ET + 31)
    board = dict.fromkeys(TRACE_COLOURS, _COLUMN)

    def discover(self, game: Game, side: int) -> None:
        super().discover(game, side)
        game.table.solar_system.oumuamua = True
        game.discs_changed()
        space = game.layout.space_of(OUMUAMUA)
        for seat in game.clockwise():
            game.act_as(seat)
            gain(game, PUBLICITY, piece_spaces(game.player).count(space))


def _paid_for_a_space(game: Game) -> bool:
    alien = game.table.aliens[side_of(game.table, pb.SPECIES_OUMUAMUA)]
    on_board = (each for each in alien.traces if each.place == pb.TRACE_PLACE_BOARD)
    return any(trace.seat == game.seat and _COLUMN[trace.space - 1].cost for trace in on_board)


_JUST_MARKED_ON_TILE = Count(
    "signal that this scan marks on the 'Oumuamua tile",
    lambda game: sum(signal.on_tile for signal in game.step.signals),
)
_MARKED_THE_TILE = Condition("this scan marks the 'Oumuamua tile", _JUST_MARKED_ON_TILE.of)
_PAID_FOR_A_SPACE = Condition(
    "you have a trace on a space that costs exofossils", _paid_for_a_space
)
_LANDER_THERE = Condition(
    "you have a lander on 'Oumuamua",
    lambda game: any(each.planet == OUMUAMUA and each.kind == LANDER for each in own_craft(game)),
)
_SIGNAL_ON_TILE = Condition(
    "you have a signal on the 'Oumuamua tile", lambda game: game.seat in game.table.oumuamua_signals
)

# fmt: off
DECLARED = (
    Card(ET + 21, "Visitor in the Sky",
         cost=Credits(2), corner=Publicity(2), sector=BLUE, income=CARD,
         play=(Scan(), ForEach(_JUST_MARKED_ON_TILE, Points(2))),
         mission=When(_PAID_FOR_A_SPACE, (Data(1),))),
    Card(ET + 22, "Altered Trajectory",
         cost=Credits(2), corner=Move(1), corner_points=1, sector=RED, income=ENERGY,
         play=(Scan(), If(_MARKED_THE_TILE, Exofossils(1))),
         mission=When(_LANDER_THERE, (Points(4),))),
    Card(ET + 23, "Exofossil Discovery",
         cost=Credits(1), corner=Publicity(2), sector=YELLOW, income=ENERGY,
         play=(SignalAt(OUMUAMUA),),
         mission=When(you_have(3, "exofossils", lambda game: game.player.exofossils),
                      (Pay(Exofossils(2)), Points(11)))),
    Card(ET + 24, "Terrain Mapping",
         cost=Credits(3), corner=Move(1), corner_points=1, sector=YELLOW, income=CREDIT,
         play=(Signal(YELLOW), Signal(RED), Signal(BLUE), MayPay(Exofossils(1), Signal())),
         score=points_for_each(1, traces_for(pb.SPECIES_OUMUAMUA))),
    Card(ET + 25, "Probe Customisation",
         cost=Credits(1), corner=Data(1), corner_points=1, sector=BLUE, income=CREDIT,
         play=(MayPay(Exofossils(1), Move(2), repeatedly=True), Land())),
    Card(ET + 26, "Race Against Time",
         cost=Credits(1), corner=Publicity(2), sector=RED, income=ENERGY,
         play=(Launch(), Exofossils(1))),
    Card(ET + 27, "Perfect Timing",
         cost=Credits(2), corner=Data(1), corner_points=1, sector=YELLOW, income=CREDIT,
         play=(Move(4), FirstVisit(OUMUAMUA, Exofossils(1))),
         mission=When(_SIGNAL_ON_TILE, (Exofossils(1),))),
    Card(ET + 28, "Exofossil Samples",
         cost=Credits(2), corner=Move(1), corner_points=1, sector=BLUE, income=CARD,
         play=(Research(COMPUTER), MayPay(Exofossils(1), Data(1)))),
    Card(ET + 29, "Comparative Analysis",
         cost=Credits(1), corner=Move(1), corner_points=1, sector=RED, income=ENERGY,
         play=(Exofossils(1),),
         spaces=((YOU_MARK_TRACE, Data(1)), (YOU_MARK_TRACE, Publicity(1)),
                 (YOU_MARK_TRACE, Points(3)))),
    Card(ET + 30, "Excavation Rover",
         cost=Credits(1), corner=Data(1), corner_points=1, sector=BLACK, income=CARD,
         play=(Land(), If(landed_on(OUMUAMUA), Points(3))),
         mission=When(has_every_colour_for(pb.SPECIES_OUMUAMUA), (Exofossils(1),))),
)
# fmt: on
