"""'Oumuamua: a visitor that pays in exofossils.

Once in place, its tile is a planet like the others (rules/planets.py) and a signal target like the
stars (rules/stars.py).
"""

from typing import Final

from .. import causes
from .. import enums as e
from ..core import Context, Space
from ..pieces import ET, OUMUAMUA, PUBLICITY, TRACE_COLOURS
from ..rules.aliens import AlienCard, SpeciesRules
from ..rules.probes import piece_spaces
from ..rules.resources import Exofossils, Points, gain

_CARD: Final = AlienCard(e.SPECIES_OUMUAMUA)
_COLUMN: Final[tuple[Space, ...]] = (
    Space((Points(25),), cost=Exofossils(4)),
    Space((Points(3), _CARD, Exofossils(1))),
    Space((Points(3), _CARD)),
    Space((Points(2), Exofossils(1))),
    Space((Points(6),), cost=Exofossils(1), repeatable=True),
)


class Oumuamua(SpeciesRules):
    def __init__(self) -> None:
        board = dict.fromkeys(TRACE_COLOURS, _COLUMN)
        super().__init__(e.SPECIES_OUMUAMUA, range(ET + 21, ET + 31), board)

    def discover(self, game: Context, side: int) -> None:
        super().discover(game, side)
        game.table.solar_system.oumuamua = True
        game.discs_changed()
        space, cause = game.layout().space_of(OUMUAMUA), causes.SPECIES[self.species]
        for seat in game.clockwise(game.turn.seat):
            game.act_as(seat)
            gain(game, PUBLICITY, piece_spaces(game.player).count(space), cause)
