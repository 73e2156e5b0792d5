"""The five species by their enum value, which is also the order of their milestones (ALIEN-11)."""

from typing import Final

from ..rules.aliens import SpeciesRules
from ..state import Table
from .anomalies import Anomalies
from .centaurians import Centaurians
from .exertians import Exertians
from .mascamites import Mascamites
from .oumuamua import Oumuamua

_ALL: Final[list[SpeciesRules]] = [
    Mascamites(),
    Anomalies(),
    Oumuamua(),
    Centaurians(),
    Exertians(),
]
SPECIES: Final = {rules.species: rules for rules in _ALL}
_BY_PAIR: Final = [
    [[rules for rules in _ALL if rules.species in (left, right)] for right in range(len(_ALL) + 1)]
    for left in range(len(_ALL) + 1)
]


def discovered(table: Table) -> list[SpeciesRules]:
    aliens = table.aliens
    return _BY_PAIR[aliens[0].species][aliens[1].species]
