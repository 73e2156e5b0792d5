"""The cards of the Centaurians: messages."""

from ..core import Card
from ..pieces import (
    BLACK,
    BLUE,
    BLUE_TRACE,
    CARD,
    COMPUTER,
    CREDIT,
    DATA,
    ENERGY,
    ET,
    PINK_TRACE,
    PUBLICITY,
    RED,
    TELESCOPE,
    YELLOW,
    YELLOW_TRACE,
)
from ..rules.hand import AnyCard
from ..rules.probes import Launch
from ..rules.resources import Credits, Data, Energy, Move, Publicity, RandomCards
from ..rules.signals import SignalsInOneSector
from ..rules.techs import Research
from ..rules.traces import Trace
from ..species.centaurians import Send, TuckThisMessage

# fmt: off
DECLARED = (
    Card(ET + 31, "Vessel Designs",
         cost=Energy(1), corner=Data(1), corner_points=1, sector=BLUE, income=PUBLICITY,
         play=(Send(), Launch()),
         arrival=(TuckThisMessage(),)),
    Card(ET + 32, "Exocomputers",
         cost=Energy(1), corner=Move(1), corner_points=1, sector=RED, income=DATA,
         play=(Send(), Data(2)),
         arrival=(TuckThisMessage(),)),
    Card(ET + 33, "Infocluster",
         cost=Energy(1), corner=Publicity(2), sector=YELLOW, income=PUBLICITY,
         play=(Send(), Publicity(1), Credits(1)),
         arrival=(TuckThisMessage(),)),
    Card(ET + 34, "A Message from Afar",
         cost=Energy(1), corner=Move(1), corner_points=1, sector=RED, income=ENERGY,
         play=(Send(), RandomCards(1)),
         arrival=(Trace(PINK_TRACE),)),
    Card(ET + 35, "Synthesis Instructions",
         cost=Energy(1), corner=Publicity(2), sector=YELLOW, income=CARD,
         play=(Send(), Data(1)),
         arrival=(Trace(YELLOW_TRACE),)),
    Card(ET + 36, "Alien Schematics",
         cost=Energy(1), corner=Data(1), corner_points=1, sector=BLUE, income=CREDIT,
         play=(Send(), Publicity(2)),
         arrival=(Trace(BLUE_TRACE),)),
    Card(ET + 37, "Music of the Spheres",
         cost=Energy(2), corner=Data(1), corner_points=1, sector=BLACK, income=ENERGY,
         play=(Send(), AnyCard()),
         arrival=(Credits(1), Trace())),
    Card(ET + 38, "Hivemind Concept",
         cost=Energy(2), corner=Publicity(2), sector=BLUE, income=DATA,
         play=(Send(), Research(COMPUTER)),
         arrival=(TuckThisMessage(),)),
    Card(ET + 39, "Telescope Blueprints",
         cost=Energy(2), corner=Move(1), corner_points=1, sector=RED, income=PUBLICITY,
         play=(Send(), Research(TELESCOPE)),
         arrival=(TuckThisMessage(),)),
    Card(ET + 40, "Torrent-chain Signal",
         cost=Energy(2), corner=Publicity(2), sector=YELLOW, income=DATA,
         play=(Send(), SignalsInOneSector(2)),
         arrival=(TuckThisMessage(),)),
)
# fmt: on
