"""Every action by its id, as plain values: messages are too slow to read in a playout."""

from typing import Any, Final

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti_bots.playouts.worth import CARDS, CATALOG, DATA, NOTHING, worth_of

_PLANETS: Final = {planet.planet: planet for planet in CATALOG.planets}
_MOONS: Final = {moon.moon: moon for planet in CATALOG.planets for moon in planet.moons}
_SAMPLES: Final = {sample.sample: sample for sample in CATALOG.samples}


class PlayoutOption:
    """An action's fields, of which those that it lacks are zero."""

    def __init__(self, action: engine.Action) -> None:
        ((kind, details),) = action.ListFields()
        fields: dict[str, Any] = {field.name: value for field, value in details.ListFields()}
        self.id: Final[int] = engine.action_id(action)
        self.kind: Final[int] = kind.number
        self.is_free: Final = PLACE_DATA <= self.kind <= DELIVER
        self.number: Final[int] = fields.get("card", 0)
        self.card: Final = CARDS.get(self.number)
        self.planet: Final[int] = fields.get("planet", 0)
        self.sector: Final[int] = fields.get("sector", 0)
        self.space: Final[int] = fields.get("space", 0)
        self.position: Final[int] = fields.get("position", 0)
        self.lower: Final[bool] = fields.get("lower", False)
        self.on_tile: Final[bool] = fields.get("on_tile", False)
        self.side: Final[int] = fields.get("side", 0)
        self.colour: Final[int] = fields.get("colour", 0)
        self.place: Final[int] = fields.get("place", 0)
        self.tech: Final[int] = fields.get("tech", 0)
        self.use: Final[int] = fields.get("use", 0)
        self.reward: Final = _reward(action)
        """Of an orbit, a landing or a sample."""


def _reward(action: engine.Action) -> list[float]:
    if action.HasField("orbit"):
        return worth_of(_PLANETS[action.orbit.planet].orbit.effects)
    if action.HasField("choose_sample"):
        return worth_of(_SAMPLES[action.choose_sample.sample].reward.effects)
    if action.land.moon:
        return worth_of(_MOONS[action.land.moon].landing.effects)
    if not action.HasField("land"):
        return NOTHING
    planet = _PLANETS[action.land.planet]
    data = [0, *planet.lander_data][action.land.bonus_space]
    return [worth + data * DATA[now] for now, worth in enumerate(worth_of(planet.landing.effects))]


def _kind(name: str) -> int:
    return int(engine.Action.DESCRIPTOR.fields_by_name[name].number)


def id_of(kind: str, **fields: int) -> int:
    arguments: dict[str, Any] = {kind: fields}
    return engine.action_id(engine.Action(**arguments))


PLAY_CARD: Final = _kind("play_card")
LAUNCH: Final = _kind("launch")
SCAN: Final = _kind("scan")
ANALYZE: Final = _kind("analyze")
RESEARCH: Final = _kind("research")
PLACE_DATA: Final = _kind("place_data")
COMPLETE_MISSION: Final = _kind("complete_mission")
DELIVER: Final = _kind("deliver")
ACCEPT: Final = _kind("accept")
SKIP: Final = _kind("skip")
TUCK: Final = _kind("tuck")
DISCARD: Final = _kind("discard")
KEEP_CARD: Final = _kind("keep_card")
TAKE_CARD: Final = _kind("take_card")
SIGNAL_CARD: Final = _kind("signal_card")
MARK_SIGNAL: Final = _kind("mark_signal")
USE_TELESCOPE: Final = _kind("use_telescope")
CHOOSE_SECTOR: Final = _kind("choose_sector")
TAKE_TECH: Final = _kind("take_tech")
PLACE_TECH: Final = _kind("place_tech")
MARK_TRACE: Final = _kind("mark_trace")
MARK_GOLD_TILE: Final = _kind("mark_gold_tile")
PLAY_EXERTIAN: Final = _kind("play_exertian")

OPTIONS: Final = [PlayoutOption(engine.action_of(number)) for number in range(engine.ACTION_COUNT)]
CORNERS: Final = {each.number: each.id for each in OPTIONS if each.kind == _kind("use_corner")}
PASS: Final = id_of("pass_round")
BUY_FROM_DECK: Final = id_of("buy_card")
CREDITS_FOR_ENERGY: Final = id_of("exchange", give=pb.RESOURCE_CREDIT, gain=pb.RESOURCE_ENERGY)
ENERGY_FOR_CREDIT: Final = id_of("exchange", give=pb.RESOURCE_ENERGY, gain=pb.RESOURCE_CREDIT)
CARDS_FOR_ENERGY: Final = id_of("exchange", give=pb.RESOURCE_CARD, gain=pb.RESOURCE_ENERGY)
CARDS_FOR_CREDIT: Final = id_of("exchange", give=pb.RESOURCE_CARD, gain=pb.RESOURCE_CREDIT)
NONE: Final = -1
"""In place of an id."""
