"""The boards that all share: the solar system, stars, planets, techs and gold tiles."""

from collections.abc import Iterator

from seti.v1 import components_pb2 as parts
from seti.v1.catalog_pb2 import MoonInfo, PlanetInfo
from seti.v1.state_pb2 import Sector, TechStack
from seti_text import names
from seti_text.catalog import tech_text
from seti_text.language import _
from seti_text.position.lines import ViewedPosition, entry, noted, seats, section
from seti_text.prose import joined, listed
from seti_text.rewards import short_reward
from seti_text.titles import space_title


def sections(position: ViewedPosition) -> Iterator[str]:
    table, catalog = position.table, position.catalog
    yield section(
        _("Solar system (a space is ring.sector; those not listed are empty)"), _rings(position)
    )
    stars = (_star(position, number, sector) for number, sector in enumerate(table.sectors))
    yield section(_("Stars, by sector"), stars)
    planets = (each for each in catalog.planets if each.planet in position.view.spaces)
    yield section(_("Planets"), (_planet(position, planet) for planet in planets))
    yield section(_("Tech stacks"), (_tech(position, stack) for stack in table.tech_stacks))
    milestones = listed(map(str, catalog.figures.gold_milestones))
    yield section(_("Gold tiles (marked at {scores} points)", scores=milestones), _gold(position))


def _rings(position: ViewedPosition) -> Iterator[str]:
    view = position.view
    for first in range(0, len(view.spaces), names.SECTORS):
        ring = range(first, first + names.SECTORS)
        yield joined(space_title(view, at) for at in ring if view.spaces[at] != parts.BODY_EMPTY)
    turning = joined(map(names.space_text, position.facts.turning_spaces))
    yield entry(_("The next rotation carries these to the next sector"), turning)


def _star(position: ViewedPosition, number: int, sector: Sector) -> str:
    if (star := position.index.stars.get(sector.star)) is None:
        return ""
    return entry(
        noted(f"{number} {star.name}", names.colour_name(star.colour)),
        free_slots(list(star.slot_points), len(sector.signals)),
        entry(_("signals"), seats(sector.signals)),
        entry(_("won by"), seats(sector.wins)),
        entry(_("next win"), short_reward(star.later_win if sector.wins else star.first_win)),
    )


def free_slots(slot_points: list[int], signals: int) -> str:
    free = slot_points[signals:]
    text = _("data left: {number} of {slots}", number=len(free), slots=len(slot_points))
    if any(free):
        return _("{slots} (their points: {points})", slots=text, points=joined(map(str, free)))
    return text


def _planet(position: ViewedPosition, planet: PlanetInfo) -> str:
    here = [craft for craft in position.table.craft if craft.planet == planet.planet]
    orbiters = [craft for craft in here if craft.kind == parts.CRAFT_KIND_ORBITER]
    landers = [craft for craft in here if craft.kind == parts.CRAFT_KIND_LANDER and not craft.moon]
    first_orbit = not any(craft.bonus_space for craft in orbiters)
    taken = {craft.bonus_space for craft in landers}
    data = (count for space, count in enumerate(planet.lander_data, 1) if space not in taken)
    line = entry(
        planet.name,
        entry(_("orbiting gives"), short_reward(planet.orbit)),
        entry(_("first orbiter"), short_reward(planet.first_orbiter) if first_orbit else ""),
        entry(_("landing gives"), short_reward(planet.landing)),
        entry(_("data for the next landers"), joined(map(str, data))),
        entry(_("orbiters"), seats(craft.seat for craft in orbiters)),
        entry(_("landers"), seats(craft.seat for craft in landers)),
    )
    return section(line, (_moon(moon, here) for moon in planet.moons)) or line


def _moon(moon: MoonInfo, craft: list[parts.Craft]) -> str:
    taken = entry(_("landers"), seats(each.seat for each in craft if each.moon == moon.moon))
    return entry(moon.name, taken or short_reward(moon.landing))


def _tech(position: ViewedPosition, stack: TechStack) -> str:
    if (tech := position.index.techs.get(stack.tech)) is None:
        return ""
    bonuses = [
        position.index.tile_bonuses.get(stack.top),
        None if stack.taken else position.catalog.first_tech_reward,
        tech.immediate,
    ]
    gain = joined(short_reward(each) for each in bonuses if each and each.effects)
    note = entry(_("taking it gives"), gain) if stack.top else _("none left")
    return entry(noted(tech.name, note), tech_text(tech, position.table.rules))


def _gold(position: ViewedPosition) -> Iterator[str]:
    for tile, facts in zip(position.table.gold_tiles, position.facts.gold_tiles, strict=False):
        side = position.index.gold_sides[tile.side]
        points = names.amount_text(parts.RESOURCE_POINT, facts.next_points)
        yield entry(
            side.name,
            _("the next marker scores {points} for {counted}", points=points, counted=side.text),
            entry(_("counts by seat"), joined(map(str, facts.counts))),
            entry(_("markers"), seats(tile.markers)),
        )
