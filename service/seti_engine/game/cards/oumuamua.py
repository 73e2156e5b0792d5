"""The cards of 'Oumuamua."""

from .. import enums as e
from ..core import Card, When
from ..pieces import (
    BLACK,
    BLUE,
    CARD,
    COMPUTER,
    CREDIT,
    ENERGY,
    ET,
    EXOFOSSIL,
    OUMUAMUA,
    RED,
    YELLOW,
)
from ..rules.craft import Land
from ..rules.lasting import FirstVisit
from ..rules.logic import ForEach, If, MayPay, Pay
from ..rules.probes import Launch
from ..rules.resources import Credits, Data, Exofossils, Move, MoveFirst, Points, Publicity
from ..rules.scan import Scan
from ..rules.signals import Signal, SignalAt
from ..rules.techs import Research
from .goals import (
    JUST_MARKED_ON_TILE,
    LANDER_ON_OUMUAMUA,
    MARKED_THE_TILE,
    PAID_FOR_A_SPACE,
    SIGNAL_ON_TILE,
    YOU_MARK_TRACE,
    has_every_colour_for,
    held,
    landed_on,
    points_for_each,
    traces_for,
    you_have,
)

# fmt: off
DECLARED = (
    Card(ET + 21, "Visitor in the Sky",
         cost=Credits(2), corner=Publicity(2), sector=BLUE, income=CARD,
         play=(Scan(), ForEach(JUST_MARKED_ON_TILE, Points(2))),
         mission=When(PAID_FOR_A_SPACE, (Data(1),))),
    Card(ET + 22, "Altered Trajectory",
         cost=Credits(2), corner=Move(1), corner_points=1, sector=RED, income=ENERGY,
         play=(Scan(), If(MARKED_THE_TILE, Exofossils(1))),
         mission=When(LANDER_ON_OUMUAMUA, (Points(4),))),
    Card(ET + 23, "Exofossil Discovery",
         cost=Credits(1), corner=Publicity(2), sector=YELLOW, income=ENERGY,
         play=(SignalAt(OUMUAMUA),),
         mission=When(you_have(3, held(EXOFOSSIL)), (Pay(Exofossils(2)), Points(11)))),
    Card(ET + 24, "Terrain Mapping",
         cost=Credits(3), corner=Move(1), corner_points=1, sector=YELLOW, income=CREDIT,
         play=(Signal(YELLOW), Signal(RED), Signal(BLUE), MayPay(Exofossils(1), Signal())),
         score=points_for_each(1, traces_for(e.SPECIES_OUMUAMUA))),
    Card(ET + 25, "Probe Customisation",
         cost=Credits(1), corner=Data(1), corner_points=1, sector=BLUE, income=CREDIT,
         play=(MayPay(Exofossils(1), MoveFirst(2), repeatedly=True), Land())),
    Card(ET + 26, "Race Against Time",
         cost=Credits(1), corner=Publicity(2), sector=RED, income=ENERGY,
         play=(Launch(), Exofossils(1))),
    Card(ET + 27, "Perfect Timing",
         cost=Credits(2), corner=Data(1), corner_points=1, sector=YELLOW, income=CREDIT,
         play=(Move(4), FirstVisit(OUMUAMUA, Exofossils(1))),
         mission=When(SIGNAL_ON_TILE, (Exofossils(1),))),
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
         mission=When(has_every_colour_for(e.SPECIES_OUMUAMUA), (Exofossils(1),))),
)
# fmt: on
