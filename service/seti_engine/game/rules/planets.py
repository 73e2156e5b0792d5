"""What planets and moons give to orbiters and landers."""

from typing import Final

from .. import causes
from .. import enums as e
from ..core import Effect, Script
from ..pieces import (
    BLACK,
    BLUE,
    JUPITER,
    MARS,
    MERCURY,
    NEPTUNE,
    OUMUAMUA,
    RED,
    SATURN,
    URANUS,
    VENUS,
    YELLOW,
    YELLOW_TRACE,
)
from .aliens import AlienCard
from .hand import AnyCard, Tuck
from .resources import Data, Energy, Exofossils, Points, Publicity, RandomCards
from .signals import Signal, SignalAt
from .traces import Trace


class Planet:
    def __init__(
        self,
        body: e.Body,
        *,
        orbit: list[Effect],
        landing: list[Effect],
        lander_data: list[int],
        moons: dict[e.Moon, list[Effect]] | None = None,
        first_orbiter: Effect | None = None,
    ) -> None:
        self.body: Final = body
        self.first_orbiter: Final = first_orbiter or Points(3)
        self.lander_data: Final = lander_data
        self.moons: Final = {
            moon: Script(e.SCRIPT_KIND_MOON, moon, effects, causes.moon_landing(body, moon))
            for moon, effects in (moons or {}).items()
        }
        # Both are indexed by the bonus space that the craft covers, with 0 for none.
        self.orbits: Final = [
            Script(e.SCRIPT_KIND_ORBIT, body, effects, causes.ORBIT[body], space)
            for space, effects in enumerate([orbit, [*orbit, self.first_orbiter]])
        ]
        self.landings: Final = [
            Script(e.SCRIPT_KIND_LANDING, body, effects, causes.LANDING[body], space)
            for space, effects in enumerate([landing] + [[*landing, Data(n)] for n in lander_data])
        ]


_YELLOW: Final = Trace(YELLOW_TRACE)
# fmt: off
PLANETS: Final = {planet.body: planet for planet in [
    Planet(MERCURY, orbit=[RandomCards(1), SignalAt(MERCURY, 2), Tuck()],
           landing=[Points(12), _YELLOW], lander_data=[3]),
    Planet(VENUS, orbit=[Points(6), Tuck()],
           landing=[Points(5), _YELLOW], lander_data=[2]),
    Planet(MARS, orbit=[AnyCard(), SignalAt(MARS), Tuck()],
           landing=[Points(6), _YELLOW], lander_data=[2, 1],
           moons={e.MOON_PHOBOS_AND_DEIMOS: [Points(8), Tuck(), Tuck()]}),
    Planet(JUPITER, orbit=[Data(1), SignalAt(JUPITER), Tuck()],
           landing=[Points(7), _YELLOW], lander_data=[2],
           moons={e.MOON_IO: [Points(10), Energy(4)],
                  e.MOON_EUROPA: [Points(7), _YELLOW, _YELLOW],
                  e.MOON_GANYMEDE: [Points(12), Publicity(5)],
                  e.MOON_CALLISTO: [Points(13), Data(4)]}),
    Planet(SATURN, orbit=[Publicity(2), SignalAt(SATURN), Tuck()],
           landing=[Points(8), _YELLOW], lander_data=[2],
           moons={e.MOON_ENCELADUS: [Points(12), Signal(RED), Signal(BLUE), Signal(YELLOW)],
                  e.MOON_TITAN: [Points(7), Trace(), Trace()]}),
    Planet(URANUS, orbit=[Points(8), RandomCards(3), Signal(BLACK)],
           landing=[Points(9), _YELLOW], lander_data=[3],
           moons={e.MOON_TITANIA: [Points(25)]}),
    Planet(NEPTUNE, orbit=[Points(7), Data(4), Signal(BLACK)],
           landing=[Points(10), _YELLOW], lander_data=[3],
           moons={e.MOON_TRITON: [Points(26)]}),
    Planet(OUMUAMUA, orbit=[Points(10), Exofossils(1), SignalAt(OUMUAMUA)],
           first_orbiter=AlienCard(e.SPECIES_OUMUAMUA),
           landing=[Points(9), Exofossils(2)], lander_data=[3, 2, 1]),
]}
# fmt: on
