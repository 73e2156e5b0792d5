"""The shared boards: stars, planets, techs and gold tiles, each in full and in brief."""

from rich.console import Group
from rich.text import Text

from seti.v1.catalog_pb2 import MoonInfo, PlanetInfo, TechInfo
from seti.v1.components_pb2 import Body, CraftKind, Resource, TechKind
from seti.v1.state_pb2 import TechStack
from seti_cli.drawing.scene import Scene, brief, inked, marker, markers, sector_colour, terse
from seti_cli.drawing.screen import FAINT, WIDTH, columns, faint, flow, heading
from seti_records.gains import tech_text


def star_title(scene: Scene, sector: int) -> Text:
    """The sector's number, its star and its colour."""
    star = scene.star(sector)
    colour = sector_colour(star.colour)
    return Text.assemble((str(sector), "bold"), " ", inked(f"{star.name} {colour}", colour))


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
        reward = terse((star.later_win if sector.wins else star.first_win).text)
        rows.append(
            [star_title(scene, number), data_slots(scene, number), markers(sector.wins), reward]
        )
    if scene.table.solar_system.oumuamua:
        tile = list(scene.view.spaces).index(Body.BODY_OUMUAMUA) % 8
        rows.append([f"{tile} 'Oumuamua tile", tile_slots(scene), "", "1 exofossil for each"])
    note = "the second slot scores 2 vp; ties go to the later signal"
    return Group(heading("Stars", note), columns(rows))


def draw_planets(scene: Scene, *, full: bool = True) -> Group:
    if not full:
        return Group(
            heading("Planets", "with a landing's vp; `planets` shows all rewards"),
            _planets_in_brief(scene),
        )
    rows: list[list[Text | str]] = []
    for planet in _planets(scene):
        orbiters, landers = _craft(scene, planet)
        orbit = terse(planet.orbit.text)
        if not _covered(scene, planet, CraftKind.CRAFT_KIND_ORBITER):
            orbit += f"; first: {terse(planet.first_orbiter.text)}"
        landing = terse(planet.landing.text)
        covered = _covered(scene, planet, CraftKind.CRAFT_KIND_LANDER)
        if free := [str(n) for at, n in enumerate(planet.lander_data, 1) if at not in covered]:
            landing += f"; first: {' or '.join(free)} data"
        rows.append([Text(planet.name, "bold"), Text.assemble("orbit ", orbiters), orbit])
        rows.append(["", Text.assemble("land ", landers), landing])
        for moon in planet.moons:
            name = Text.assemble(_moon_word(moon), " ", _moon_lander(scene, moon))
            rows.append(["", name, terse(moon.landing.text)])
    return Group(heading("Planets"), columns(rows))


def _planets_in_brief(scene: Scene) -> Text:
    items = []
    for planet in _planets(scene):
        orbiters, landers = _craft(scene, planet)
        places = [("orbit", orbiters), ("land", landers)]
        places += [(_moon_word(moon), _moon_lander(scene, moon)) for moon in planet.moons]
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


def _moon_word(moon: MoonInfo) -> str:
    return moon.name.split()[0]


def _moon_lander(scene: Scene, moon: MoonInfo) -> Text:
    return markers(craft.seat for craft in scene.table.craft if craft.moon == moon.moon)


def draw_techs(scene: Scene, *, full: bool = True) -> Group:
    rows: list[list[Text | str]] = []
    if full:
        for stack in scene.table.tech_stacks:
            tech = scene.tech(stack.tech)
            about = Text.assemble(_ability(scene, tech), " ", faint(f"[{_bonus(scene, stack)}]"))
            rows.append([Text.assemble(tech.name, " ", _owners(scene, stack)), about])
        return Group(
            heading("Techs", "[the top tile's bonus, with 2 vp for a stack's first]"), columns(rows)
        )
    kinds = (TechKind.TECH_KIND_PROBE, TechKind.TECH_KIND_TELESCOPE, TechKind.TECH_KIND_COMPUTER)
    by_kind = [[s for s in scene.table.tech_stacks if scene.tech(s.tech).kind == k] for k in kinds]
    rows.append([Text(scene.tech(s[0].tech).name.partition("-")[0], "bold") for s in by_kind])
    rows += [[_stack_in_brief(scene, s) for s in row] for row in zip(*by_kind, strict=True)]
    note = "top tile's bonus, * 2 vp more; `techs` explains them"
    return Group(heading("Techs", note), columns(rows))


def _stack_in_brief(scene: Scene, stack: TechStack) -> Text:
    name = Text.assemble(scene.tech(stack.tech).name.partition("-")[2], " ", _owners(scene, stack))
    name.append("" if stack.taken else "*")
    name.pad_right(12 - len(name))
    return Text.assemble(name, " ", faint(_top_tile(scene, stack)))


def _top_tile(scene: Scene, stack: TechStack) -> str:
    bonuses = scene.catalog.tile_bonuses
    return next((terse(b.reward.text) for b in bonuses if b.bonus == stack.top), "none left")


def _bonus(scene: Scene, stack: TechStack) -> str:
    return _top_tile(scene, stack) + ("" if stack.taken else " + 2 vp")


def _owners(scene: Scene, stack: TechStack) -> Text:
    return markers(s for s, player in enumerate(scene.table.players) if stack.tech in player.techs)


def _ability(scene: Scene, tech: TechInfo) -> str:
    text = tech_text(tech, scene.table.rules)
    return brief(f"{text} At once: {tech.immediate.text}." if tech.immediate.text else text)


def draw_gold_tiles(scene: Scene) -> Group:
    rows: list[list[Text | str]] = []
    for tile in scene.table.gold_tiles:
        side = next(info for info in scene.catalog.gold_sides if info.side == tile.side)
        places = []
        for place, points in enumerate(side.points):
            last = place == len(side.points) - 1
            seats = tile.markers[place:] if last else tile.markers[place : place + 1]
            places.append(Text.assemble(str(points), *map(marker, seats)))
        rows.append([inked(side.name, "yellow"), faint("/").join(places), side.text])
    return Group(heading("Gold tiles", "marked at 25, 50 and 70 vp"), columns(rows))
