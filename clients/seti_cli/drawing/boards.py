"""The shared boards: stars, planets, techs and gold tiles, each in full and in brief."""

from rich.console import Group
from rich.text import Text

from seti.v1.catalog_pb2 import MoonInfo, PlanetInfo, TechInfo
from seti.v1.components_pb2 import Body, CraftKind, Resource, TechKind
from seti.v1.state_pb2 import TechStack
from seti_cli.drawing.scene import Scene, inked, marker, markers
from seti_cli.drawing.screen import FAINT, WIDTH, columns, faint, flow, heading
from seti_text.catalog import tech_text
from seti_text.names import SECTORS, colour_name, short_moon_name, short_tech_name, tech_kind_name
from seti_text.prose import listed
from seti_text.rewards import short_reward


def star_title(scene: Scene, sector: int) -> Text:
    """The sector's number and its star."""
    star = scene.star(sector)
    return Text.assemble((str(sector), "bold"), " ", inked(star.name, colour_name(star.colour)))


def star_colour(scene: Scene, sector: int) -> Text:
    colour = colour_name(scene.star(sector).colour)
    return inked(colour, colour)


def data_slots(scene: Scene, sector: int) -> Text:
    """A star's signals, and then the data that is left."""
    signals = scene.table.sectors[sector].signals
    return markers(signals) + "●" * (len(scene.star(sector).slot_points) - len(signals))


def tile_slots(scene: Scene) -> Text:
    signals = scene.table.oumuamua_signals
    return markers(signals) + "●" * (len(scene.catalog.oumuamua_slot_points) - len(signals))


def draw_stars(scene: Scene) -> Group:
    rows: list[list[Text | str]] = [list(map(faint, ("", "signals", "won by", "next win")))]
    for number, sector in enumerate(scene.table.sectors):
        star = scene.star(number)
        title = Text(" ").join([star_title(scene, number), star_colour(scene, number)])
        reward = short_reward(star.later_win if sector.wins else star.first_win)
        rows.append([title, data_slots(scene, number), markers(sector.wins), reward])
    if scene.table.solar_system.oumuamua:
        tile = list(scene.view.spaces).index(Body.BODY_OUMUAMUA) % SECTORS
        reward = f"{short_reward(scene.catalog.oumuamua_reward)} for each"
        rows.append([f"{tile} 'Oumuamua tile", tile_slots(scene), "", reward])
    slots = {slot for star in scene.catalog.stars for slot in enumerate(star.slot_points, 1)}
    scoring = ", ".join(f"slot {at} scores {points} vp" for at, points in sorted(slots) if points)
    return Group(heading("Stars", f"{scoring}; ties go to the later signal"), columns(rows))


def draw_planets(scene: Scene, *, full: bool = True) -> Group:
    if not full:
        return Group(
            heading("Planets", "with a landing's vp; `planets` shows all rewards"),
            _planets_in_brief(scene),
        )
    rows: list[list[Text | str]] = []
    for planet in _planets(scene):
        orbiters, landers = _craft(scene, planet)
        orbit = short_reward(planet.orbit)
        if not _covered(scene, planet, CraftKind.CRAFT_KIND_ORBITER):
            orbit += f"; first: {short_reward(planet.first_orbiter)}"
        landing = short_reward(planet.landing)
        covered = _covered(scene, planet, CraftKind.CRAFT_KIND_LANDER)
        if free := [str(n) for at, n in enumerate(planet.lander_data, 1) if at not in covered]:
            landing += f"; first: {' or '.join(free)} data"
        rows.append([Text(planet.name, "bold"), Text.assemble("orbit ", orbiters), orbit])
        rows.append(["", Text.assemble("land ", landers), landing])
        for moon in planet.moons:
            name = Text.assemble(short_moon_name(moon.moon), " ", _moon_lander(scene, moon))
            rows.append(["", name, short_reward(moon.landing)])
    return Group(heading("Planets"), columns(rows))


def _planets_in_brief(scene: Scene) -> Text:
    items = []
    for planet in _planets(scene):
        orbiters, landers = _craft(scene, planet)
        places = [("orbit", orbiters), ("land", landers)]
        places += [(short_moon_name(moon.moon), _moon_lander(scene, moon)) for moon in planet.moons]
        taken = [Text.assemble(" ", (place, FAINT), " ", who) for place, who in places if who]
        gains = (effect.gain for effect in planet.landing.effects)
        points = sum(gain.count for gain in gains if gain.resource == Resource.RESOURCE_POINT)
        items.append(Text.assemble((planet.name, "bold"), f" {points}", *taken))
    return flow(items, WIDTH, gap="  ")


def _planets(scene: Scene) -> list[PlanetInfo]:
    return [planet for planet in scene.catalog.planets if planet.planet in scene.view.spaces]


def _craft(scene: Scene, planet: PlanetInfo) -> tuple[Text, Text]:
    """The markers of a planet's orbiters, and of the landers on the planet itself."""
    here = [c for c in scene.table.craft if c.planet == planet.planet and not c.moon]
    return (
        markers(c.seat for c in here if c.kind == CraftKind.CRAFT_KIND_ORBITER),
        markers(c.seat for c in here if c.kind == CraftKind.CRAFT_KIND_LANDER),
    )


def _covered(scene: Scene, planet: PlanetInfo, kind: int) -> set[int]:
    here = (c for c in scene.table.craft if c.planet == planet.planet and c.kind == kind)
    return {craft.bonus_space for craft in here if craft.bonus_space}


def _moon_lander(scene: Scene, moon: MoonInfo) -> Text:
    return markers(craft.seat for craft in scene.table.craft if craft.moon == moon.moon)


def draw_techs(scene: Scene, *, full: bool = True) -> Group:
    rows: list[list[Text | str]] = []
    first = short_reward(scene.catalog.first_tech_reward)
    if full:
        for stack in scene.table.tech_stacks:
            tech = scene.tech(stack.tech)
            about = Text.assemble(_ability(scene, tech), " ", faint(f"[{_bonus(scene, stack)}]"))
            rows.append([Text.assemble(tech.name, " ", _owners(scene, stack)), about])
        return Group(
            heading("Techs", f"[the top tile's bonus, with {first} for a stack's first]"),
            columns(rows),
        )
    kinds = (TechKind.TECH_KIND_PROBE, TechKind.TECH_KIND_TELESCOPE, TechKind.TECH_KIND_COMPUTER)
    by_kind = [[s for s in scene.table.tech_stacks if scene.tech(s.tech).kind == k] for k in kinds]
    rows.append([Text(tech_kind_name(kind), "bold") for kind in kinds])
    rows += [[_stack_in_brief(scene, s) for s in row] for row in zip(*by_kind, strict=True)]
    note = f"top tile's bonus, * {first} more; `techs` explains them"
    return Group(heading("Techs", note), columns(rows))


def _stack_in_brief(scene: Scene, stack: TechStack) -> Text:
    name = Text.assemble(
        short_tech_name(stack.tech, scene.tech(stack.tech).kind), " ", _owners(scene, stack)
    )
    name.append("" if stack.taken else "*")
    name.pad_right(12 - len(name))
    return Text.assemble(name, " ", faint(_top_tile(scene, stack)))


def _top_tile(scene: Scene, stack: TechStack) -> str:
    return short_reward(scene.index.tile_bonuses[stack.top]) if stack.top else "none left"


def _bonus(scene: Scene, stack: TechStack) -> str:
    first = "" if stack.taken else f" + {short_reward(scene.catalog.first_tech_reward)}"
    return _top_tile(scene, stack) + first


def _owners(scene: Scene, stack: TechStack) -> Text:
    return markers(s for s, player in enumerate(scene.table.players) if stack.tech in player.techs)


def _ability(scene: Scene, tech: TechInfo) -> str:
    text = tech_text(tech, scene.table.rules)
    return f"{text} At once: {tech.immediate.text}." if tech.immediate.effects else text


def draw_gold_tiles(scene: Scene) -> Group:
    rows: list[list[Text | str]] = []
    for tile in scene.table.gold_tiles:
        side = scene.index.gold_sides[tile.side]
        places = []
        for place, points in enumerate(side.points):
            last = place == len(side.points) - 1
            seats = tile.markers[place:] if last else tile.markers[place : place + 1]
            places.append(Text.assemble(str(points), *map(marker, seats)))
        counts = next(
            (each.counts for each in scene.facts.gold_tiles if each.side == tile.side), ()
        )
        own = counts[scene.seat] if counts and scene.seat is not None else 0
        about = Text.assemble(side.text, faint(f" (you have {own})" if own else ""))
        rows.append([inked(side.name, "yellow"), faint("/").join(places), about])
    milestones = listed(map(str, scene.catalog.figures.gold_milestones))
    return Group(heading("Gold tiles", f"marked at {milestones} vp"), columns(rows))
