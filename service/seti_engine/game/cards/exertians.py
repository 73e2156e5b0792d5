"""The cards of the Exertians: secret goals."""

from .. import enums as e
from ..core import ExertianCard
from ..pieces import BLACK, BLUE, COMPUTER, ET, PROBE, RED, TELESCOPE, YELLOW
from .goals import (
    COMPLETED_MISSIONS,
    CRAFT_AT_ONE_PLANET,
    NON_EXERTIAN_TRACES,
    TRACES_OF_ONE_COLOUR,
    has_landers,
    has_orbiters,
    has_techs,
    has_wins,
    traces_for,
    tucked,
    you_have,
)

# fmt: off
DECLARED = (
    ExertianCard(ET + 41, "Razor-edge Shuttle", danger=6, points=14,
                 condition=has_techs(3, PROBE)),
    ExertianCard(ET + 42, "Deflector", danger=7, points=15,
                 condition=has_techs(3, TELESCOPE)),
    ExertianCard(ET + 43, "Expender Core", danger=3, points=9,
                 condition=has_techs(3, COMPUTER)),
    ExertianCard(ET + 44, "Pierced Exoplanet", danger=4, points=12,
                 condition=has_wins(2, RED)),
    ExertianCard(ET + 45, "Core-breach Exoplanet", danger=4, points=12,
                 condition=has_wins(2, BLUE)),
    ExertianCard(ET + 46, "Vortex Exoplanet", danger=4, points=12,
                 condition=has_wins(2, YELLOW)),
    ExertianCard(ET + 47, "Fission-sun Exoplanet", danger=5, points=14,
                 condition=has_wins(2, BLACK)),
    ExertianCard(ET + 48, "Oscillating Probes", danger=3, points=11,
                 condition=has_orbiters(3)),
    ExertianCard(ET + 49, "Generative Infrastructure", danger=7, points=16,
                 condition=has_landers(4, moons=True)),
    ExertianCard(ET + 50, "Casette Deployment", danger=2, points=10,
                 condition=you_have(3, CRAFT_AT_ONE_PLANET)),
    ExertianCard(ET + 51, "Extractor", danger=8, points=18,
                 condition=you_have(8, tucked())),
    ExertianCard(ET + 52, "Automated Lab", danger=0, points=7,
                 condition=you_have(6, traces_for(e.SPECIES_EXERTIANS))),
    ExertianCard(ET + 53, "Neuralab", danger=9, points=20,
                 condition=you_have(6, NON_EXERTIAN_TRACES)),
    ExertianCard(ET + 54, "Nanowielder Node", danger=1, points=8,
                 condition=you_have(5, TRACES_OF_ONE_COLOUR)),
    ExertianCard(ET + 55, "Stratoelevator", danger=4, points=12,
                 condition=you_have(5, COMPLETED_MISSIONS)),
)
# fmt: on
