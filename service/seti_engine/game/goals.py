"""What cards and tiles count, ask for and wait for, as plain data: see goals.proto.

rules/counts.py works a count out, and rules/triggers.py matches a trigger.
"""

from dataclasses import dataclass
from typing import Final

from . import enums as e


@dataclass(frozen=True)
class Count:
    kind: e.CountKind
    bodies: tuple[e.Body, ...] = ()
    craft: e.CraftKind = e.CRAFT_KIND_UNSPECIFIED
    moons: bool = False
    sector_colour: e.SectorColour = e.SECTOR_COLOUR_UNSPECIFIED
    trace_colour: e.TraceColour = e.TRACE_COLOUR_UNSPECIFIED
    species: e.Species = e.SPECIES_UNSPECIFIED
    tech_kind: e.TechKind = e.TECH_KIND_UNSPECIFIED
    resource: e.Resource = e.RESOURCE_UNSPECIFIED
    parts: "tuple[Count, ...]" = ()

    def is_volatile(self) -> bool:
        """Whether an effect that looks at it waits for free actions, which could raise it."""
        return self.kind in (e.COUNT_KIND_RESOURCE, e.COUNT_KIND_PROBES)


class Condition:
    def __init__(self, count: Count, at_least: int = 1) -> None:
        self.count: Final = count
        self.at_least: Final = at_least


class Scoring:
    def __init__(self, points: int, basis: Count | Condition) -> None:
        self.points: Final = points
        self.basis: Final = basis


class Trigger:
    def __init__(
        self, kind: e.OccurrenceKind, *details: int, planets: tuple[e.Body, ...] = ()
    ) -> None:
        self.kind: Final = kind
        self.details: Final = details
        """Those that it reacts to. Empty for all."""
        self.planets: Final = planets
        """Where an orbit or a landing must be, for a task. Empty for anywhere."""
