"""The cards of the Mascamites."""

from .. import enums as e
from ..core import Card, Delivery, When
from ..pieces import (
    BLACK,
    BLUE,
    BLUE_TRACE,
    CARD,
    COMPUTER,
    CREDIT,
    EARTH,
    ENERGY,
    ET,
    MARS,
    PINK_TRACE,
    PROBE,
    RED,
    TELESCOPE,
    YELLOW,
    YELLOW_TRACE,
)
from ..rules.craft import Land
from ..rules.hand import AnyCard
from ..rules.resources import Credits, Data, Move, MoveFirst, Points, Publicity
from ..rules.techs import Research
from ..species.mascamites import CollectSample, SampleReward, StudySamples
from .goals import points_for_each, traces_for, you_have

# fmt: off
DECLARED = (
    Card(ET + 1, "First Contact",
         cost=Credits(1), corner=Publicity(2), sector=BLUE, income=CARD,
         play=(MoveFirst(1), Land(), CollectSample()),
         mission=Delivery(EARTH, (SampleReward(), Data(2)))),
    Card(ET + 2, "Rover Exploration",
         cost=Credits(2), corner=Publicity(2), sector=BLACK, income=ENERGY,
         play=(Land(moons=True), CollectSample()),
         mission=Delivery(EARTH, (SampleReward(), Points(3), Data(3)))),
    Card(ET + 3, "Mass Sample Collection",
         cost=Credits(1), corner=Data(1), corner_points=1, sector=YELLOW, income=ENERGY,
         play=(Land(or_orbit=True), CollectSample()),
         mission=Delivery(EARTH, (SampleReward(), Points(3), Credits(1)))),
    Card(ET + 4, "Martian Quarantine Lab",
         cost=Credits(1), corner=Data(1), corner_points=1, sector=RED, income=CREDIT,
         play=(Land(), CollectSample()),
         mission=Delivery(MARS, (SampleReward(), Points(2), AnyCard()))),
    Card(ET + 5, "Ecosystem Study",
         cost=Credits(1), corner=Move(1), corner_points=1, sector=BLUE, income=CARD,
         play=(StudySamples(at_probe=True),),
         score=points_for_each(1, traces_for(e.SPECIES_MASCAMITES))),
    Card(ET + 6, "The Queen",
         cost=Credits(2), corner=Move(1), corner_points=1, sector=RED, income=CREDIT,
         play=(Land(moons=True), CollectSample()),
         mission=Delivery(EARTH, (SampleReward(), Points(6), Publicity(2)))),
    Card(ET + 7, "Breeding Sample",
         cost=Credits(1), corner=Publicity(2), sector=RED, income=ENERGY,
         play=(Land(), CollectSample()),
         mission=Delivery(EARTH, (SampleReward(times=2),))),
    Card(ET + 8, "Hive Sample",
         cost=Credits(3), corner=Move(1), corner_points=1, sector=BLUE, income=ENERGY,
         play=(Publicity(1), Research(PROBE)),
         mission=When(you_have(2, traces_for(e.SPECIES_MASCAMITES, YELLOW_TRACE)),
                      (StudySamples(),))),
    Card(ET + 9, "Orbital Monitoring",
         cost=Credits(3), corner=Move(1), corner_points=1, sector=YELLOW, income=CREDIT,
         play=(Publicity(1), Research(TELESCOPE)),
         mission=When(you_have(2, traces_for(e.SPECIES_MASCAMITES, PINK_TRACE)),
                      (StudySamples(),))),
    Card(ET + 10, "Computer Simulations",
         cost=Credits(3), corner=Data(1), corner_points=1, sector=YELLOW, income=CARD,
         play=(Publicity(1), Research(COMPUTER)),
         mission=When(you_have(2, traces_for(e.SPECIES_MASCAMITES, BLUE_TRACE)),
                      (StudySamples(),))),
)
# fmt: on
