"""What planets and moons give to orbiters and landers."""

from collections.abc import Sequence

from seti.v1 import components_pb2 as pb
from seti.v1.steps_pb2 import SCRIPT_KIND_LANDING, SCRIPT_KIND_MOON, SCRIPT_KIND_ORBIT
from seti_engine.pieces import (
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
    Body,
)
from seti_engine.rules.aliens import AlienCard
from seti_engine.rules.hand import AnyCard, Tuck
from seti_engine.rules.resources import Data, Energy, Exofossils, Points, Publicity, RandomCards
from seti_engine.rules.signals import Signal, SignalAt
from seti_engine.rules.traces import Trace
from seti_engine.script import Effect, Script


class Moon:
    def __init__(self, moon: pb.Moon.ValueType, *landing: Effect) -> None:
        self.moon = moon
        self.name = pb.Moon.Name(moon)[len("MOON_") :].title().replace("_And_", " and ")
        self.landing = Script(SCRIPT_KIND_MOON, moon, landing, "landings")


class Planet:
    def __init__(
        self,
        body: Body,
        *,
        orbit: Sequence[Effect],
        landing: Sequence[Effect],
        lander_data: Sequence[int],
        moons: Sequence[Moon] = (),
        first_orbiter: Effect | None = None,
    ) -> None:
        self.body = body
        self.first_orbiter = first_orbiter or Points(3)
        self.lander_data = lander_data
        self.moons = {moon.moon: moon for moon in moons}
        # Both are indexed by the bonus space that the craft covers, with 0 for none.
        self.orbits = [
            Script(SCRIPT_KIND_ORBIT, body, [*orbit, *bonus], "orbits", space)
            for space, bonus in enumerate([[], [self.first_orbiter]])
        ]
        self.landings = [
            Script(SCRIPT_KIND_LANDING, body, [*landing, *bonus], "landings", space)
            for space, bonus in enumerate([[], *([Data(count)] for count in lander_data)])
        ]


_YELLOW = Trace(YELLOW_TRACE)
# fmt: off
PLANETS = {planet.body: planet for planet in [
    Planet(MERCURY, orbit=[RandomCards(1), SignalAt(MERCURY, 2), Tuck()],
           landing=[Points(12), _YELLOW], lander_data=[3]),
    Planet(VENUS, orbit=[Points(6), Tuck()],
           landing=[Points(5), _YELLOW], lander_data=[2]),
    Planet(MARS, orbit=[AnyCard(), SignalAt(MARS), Tuck()],
           landing=[Points(6), _YELLOW], lander_data=[2, 1],
           moons=[Moon(pb.MOON_PHOBOS_AND_DEIMOS, Points(8), Tuck(), Tuck())]),
    Planet(JUPITER, orbit=[Data(1), SignalAt(JUPITER), Tuck()],
           landing=[Points(7), _YELLOW], lander_data=[2],
           moons=[Moon(pb.MOON_IO, Points(10), Energy(4)),
                  Moon(pb.MOON_EUROPA, Points(7), _YELLOW, _YELLOW),
                  Moon(pb.MOON_GANYMEDE, Points(12), Publicity(5)),
                  Moon(pb.MOON_CALLISTO, Points(13), Data(4))]),
    Planet(SATURN, orbit=[Publicity(2), SignalAt(SATURN), Tuck()],
           landing=[Points(8), _YELLOW], lander_data=[2],
           moons=[Moon(pb.MOON_ENCELADUS, Points(12), Signal(RED), Signal(BLUE), Signal(YELLOW)),
                  Moon(pb.MOON_TITAN, Points(7), Trace(), Trace())]),
    Planet(URANUS, orbit=[Points(8), RandomCards(3), Signal(BLACK)],
           landing=[Points(9), _YELLOW], lander_data=[3],
           moons=[Moon(pb.MOON_TITANIA, Points(25))]),
    Planet(NEPTUNE, orbit=[Points(7), Data(4), Signal(BLACK)],
           landing=[Points(10), _YELLOW], lander_data=[3],
           moons=[Moon(pb.MOON_TRITON, Points(26))]),
    Planet(OUMUAMUA, orbit=[Points(10), Exofossils(1), SignalAt(OUMUAMUA)],
           first_orbiter=AlienCard(pb.SPECIES_OUMUAMUA),
           landing=[Points(9), Exofossils(2)], lander_data=[3, 2, 1]),
]}
# fmt: on
