"""The rival's 19 action cards. It takes the first action of a card that is possible."""

from typing import Final

from .. import enums as e
from ..core import Effect
from ..pieces import (
    EARTH,
    JUPITER,
    LANDER,
    MARS,
    MERCURY,
    NEPTUNE,
    ORBITER,
    OUMUAMUA,
    SATURN,
    URANUS,
    VENUS,
)
from ..rules.resources import Points, Publicity
from ..rules.signals import SignalAt, SignalFromRow
from .actions import (
    ActionCard,
    MarkAnomaly,
    PlayExertian,
    RivalAnalyze,
    RivalLaunch,
    RivalResearch,
    RivalScan,
    SendMessage,
    SwapForSpecies,
)
from .board import Progress
from .flights import Fly

LEFT: Final = e.SIDE_LEFT
RIGHT: Final = e.SIDE_RIGHT
AT_EARTH: Final[Effect] = SignalAt(EARTH)
FROM_ROW: Final[Effect] = SignalFromRow()

# fmt: off
BASIC: Final = [
    ActionCard(1, LEFT,
               RivalAnalyze(),
               RivalLaunch(gain=(Publicity(1),)),
               RivalResearch(cost=Publicity(6)),
               Fly({SATURN: 3, MARS: 3, JUPITER: 3, VENUS: 3}, prefer=ORBITER)),
    ActionCard(2, RIGHT,
               RivalAnalyze(),
               RivalResearch(cost=Publicity(6)),
               RivalScan(AT_EARTH, FROM_ROW, FROM_ROW)),
    ActionCard(3, LEFT,
               SwapForSpecies(LEFT),
               RivalResearch(cost=Publicity(6)),
               RivalScan(AT_EARTH, FROM_ROW, FROM_ROW)),
    ActionCard(4, RIGHT,
               SwapForSpecies(RIGHT),
               Fly({JUPITER: 3, MARS: 3, SATURN: 3, VENUS: 3}, prefer=ORBITER),
               RivalResearch(gain=(Progress(1),))),
]

# The advanced cards share these four.
ANALYZE: Final = RivalAnalyze(gain=(Points(3),))
LAUNCH: Final = RivalLaunch(gain=(Publicity(1), Progress(1)))
RESEARCH: Final = RivalResearch(cost=Publicity(6), gain=(Progress(1),))
SCAN: Final = RivalScan(AT_EARTH, AT_EARTH, FROM_ROW)
ADVANCED: Final = [
    ActionCard(5, LEFT, ANALYZE, RESEARCH, SCAN),
    ActionCard(6, LEFT, RESEARCH, LAUNCH, SCAN),
    ActionCard(7, RIGHT,
               RESEARCH, Fly({NEPTUNE: 4, SATURN: 4, MERCURY: 4, VENUS: 4}, prefer=LANDER), SCAN),
    ActionCard(8, LEFT,
               ANALYZE, Fly({URANUS: 4, JUPITER: 4, MERCURY: 4, VENUS: 4}, prefer=LANDER), SCAN),
    ActionCard(9, RIGHT,
               ANALYZE, LAUNCH, Fly({NEPTUNE: 4, URANUS: 4, MERCURY: 4, VENUS: 4}, prefer=ORBITER)),
    ActionCard(10, RIGHT, ANALYZE, LAUNCH, SCAN),
    ActionCard(11, RIGHT, RESEARCH, ANALYZE, SCAN),
    ActionCard(12, LEFT,
               RESEARCH, LAUNCH, Fly({MERCURY: 4, SATURN: 4, JUPITER: 4, VENUS: 4}, prefer=LANDER)),
    ActionCard(13, LEFT,
               Fly({NEPTUNE: 4, URANUS: 4, MARS: 4, VENUS: 4}, prefer=LANDER), ANALYZE, SCAN),
    ActionCard(14, RIGHT, LAUNCH, RESEARCH, SCAN),
]

OF_SPECIES: Final = {card.species: card for card in [
    ActionCard(15, RIGHT,
               RivalLaunch(gain=(Publicity(1),)),
               Fly({SATURN: 4, JUPITER: 5}, prefer=LANDER, only_lands=True, takes_sample=True),
               species=e.SPECIES_MASCAMITES),
    ActionCard(16, LEFT,
               MarkAnomaly(gain=(Points(3),)),
               RivalResearch(gain=(Progress(1),)),
               species=e.SPECIES_ANOMALIES),
    ActionCard(17, LEFT,
               Fly({OUMUAMUA: 4}, prefer=LANDER),
               RivalScan(AT_EARTH, FROM_ROW, SignalAt(OUMUAMUA)),
               species=e.SPECIES_OUMUAMUA),
    ActionCard(18, RIGHT,
               SendMessage(gain=(Progress(1),)),
               RivalScan(AT_EARTH, FROM_ROW, FROM_ROW),
               species=e.SPECIES_CENTAURIANS),
    ActionCard(19, RIGHT,
               PlayExertian(),
               RivalScan(AT_EARTH, FROM_ROW, FROM_ROW),
               species=e.SPECIES_EXERTIANS),
]}
# fmt: on
ACTION_CARDS: Final = {card.number: card for card in [*BASIC, *ADVANCED, *OF_SPECIES.values()]}
