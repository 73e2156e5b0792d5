"""The cards of the Anomalies."""

from .. import enums as e
from ..core import Card, When
from ..pieces import BLACK, BLUE, CARD, CREDIT, ENERGY, ET, RED, YELLOW
from ..rules.hand import AnyCard, TakeWholeRow
from ..rules.lasting import NoPublicityForMoving
from ..rules.logic import ForEach, If
from ..rules.probes import Launch
from ..rules.resources import Credits, Data, Energy, Move, Points, Publicity
from ..rules.scan import Scan
from ..rules.signals import Signal
from ..rules.techs import Research
from ..rules.traces import Trace
from ..species.anomalies import DrawAndChoose, RewardOfNextAnomaly, SignalAtNextAnomaly
from .goals import LAUNCHED_AT_ANOMALY, SIGNALS_AT_ANOMALIES, YOU_RESEARCH, has_every_colour_for

# fmt: off
DECLARED = (
    Card(ET + 11, "Signs of Life",
         cost=Credits(1), corner=Publicity(2), sector=BLUE, income=CARD,
         play=(Launch(), If(LAUNCHED_AT_ANOMALY, Move(1)))),
    Card(ET + 12, "Close-up View",
         cost=Credits(1), corner=Publicity(2), sector=RED, income=CREDIT,
         play=(Move(5), NoPublicityForMoving())),
    Card(ET + 13, "Concerned People",
         cost=Credits(1), corner=Data(1), corner_points=1, sector=YELLOW, income=CREDIT,
         play=(Publicity(1),),
         spaces=((YOU_RESEARCH, Energy(1)), (YOU_RESEARCH, AnyCard()), (YOU_RESEARCH, Points(3)))),
    Card(ET + 14, "Listening Carefully",
         cost=Credits(2), corner=Move(1), corner_points=1, sector=RED, income=CARD,
         play=(Scan(), SignalAtNextAnomaly())),
    Card(ET + 15, "Part of Everyday Life",
         cost=Credits(1), corner=Move(1), corner_points=1, sector=BLUE, income=ENERGY,
         play=(DrawAndChoose(3),)),
    Card(ET + 16, "Flooding the Media Space",
         cost=Credits(1), corner=Data(1), corner_points=1, sector=RED, income=CREDIT,
         play=(TakeWholeRow(),)),
    Card(ET + 17, "Are we Being Observed?",
         cost=Credits(1), corner=Move(1), corner_points=1, sector=YELLOW, income=CARD,
         play=(RewardOfNextAnomaly(),),
         mission=When(has_every_colour_for(e.SPECIES_ANOMALIES), (Points(3), Publicity(2)))),
    Card(ET + 18, "Message Capsule",
         cost=Credits(2), corner=Data(1), corner_points=1, sector=BLUE, income=CREDIT,
         play=(Research(),)),
    Card(ET + 19, "New Physics",
         cost=Credits(1), corner=Publicity(2), sector=BLACK, income=ENERGY,
         play=(Trace(),)),
    Card(ET + 20, "Amazing Uncertainty",
         cost=Credits(1), corner=Publicity(2), sector=YELLOW, income=ENERGY,
         play=(Signal(), ForEach(SIGNALS_AT_ANOMALIES, Points(1)))),
)
# fmt: on
