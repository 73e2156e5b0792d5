"""The shared boards: stars, planets, techs and gold tiles, each in full and in brief."""

from collections.abc import Callable

from rich.console import Group
from rich.text import Text

from seti.v1.catalog_pb2 import MoonInfo, PlanetInfo, Reward, TechInfo
from seti.v1.components_pb2 import Body, CraftKind, Resource, TechKind
from seti.v1.state_pb2 import TechStack
from seti_cli.drawing.scene import Scene, marker, markers, sector_colour
from seti_cli.drawing.screen import FAINT, WIDTH, columns, faint, flow, heading
from seti_text.catalog import tech_text
from seti_text.language import _, pgettext
from seti_text.names import SECTORS, short_moon_name, short_tech_name, tech_kind_name
from seti_text.prose import listed
from seti_text.rewards import short_reward, shortest_reward


def star_title(scene: Scene, sector: int) -> Text:
    """The sector's number and its star."""
    star = scene.star(sector)
    return Text.assemble((str(sector), "bold"), " ", sector_colour(star.colour, star.name))


def star_colour(scene: Scene, sector: int) -> Text:
    return sector_colour(scene.star(sector).colour)


def data_slots(scene: Scene, sector: int) -> Text:
    """A star's signals, and then the data that is left."""
    signals = scene.table.sectors[sector].signals
    return markers(signals) + "●" * (len(scene.star(sector).slot_points) - len(signals))


def tile_slots(scene: Scene) -> Text:
    signals = scene.table.oumuamua_signals
    return markers(signals) + "●" * (len(scene.catalog.oumuamua_slot_points) - len(signals))


def draw_stars(scene: Scene) -> Group:
    titles = "", pgettext("column", "signals"), _("won by"), _("next win")
    rows: list[list[Text | str]] = [list(map(faint, titles))]
    for number, sector in enumerate(scene.table.sectors):
        star = scene.star(number)
        title = Text(" ").join([star_title(scene, number), star_colour(scene, number)])
        reward = short_reward(star.later_win if sector.wins else star.first_win)
        rows.append([title, data_slots(scene, number), markers(sector.wins), reward])
    if scene.table.solar_system.oumuamua:
        tile = list(scene.view.spaces).index(Body.BODY_OUMUAMUA) % SECTORS
        reward = _("{reward} for each", reward=short_reward(scene.catalog.oumuamua_reward))
        rows.append([_("{sector} 'Oumuamua tile", sector=tile), tile_slots(scene), "", reward])
    slots = {slot for star in scene.catalog.stars for slot in enumerate(star.slot_points, 1)}
    scoring = ", ".join(
        _("slot {slot} scores {points} vp", slot=at, points=points)
        for at, points in sorted(slots)
        if points
    )
    note = _("{scoring}; ties go to the later signal", scoring=scoring)
    return Group(heading(_("Stars"), note), columns(rows))


def draw_planets(scene: Scene, *, full: bool = True) -> Group:
    if not full:
        return Group(
            heading(_("Planets"), _("with a landing's vp; `planets` shows all rewards")),
            _planets_in_brief(scene),
        )
    rows: list[list[Text | str]] = []
    for planet in _planets(scene):
        orbiters, landers = _craft(scene, planet)
        orbit = short_reward(planet.orbit)
        if not _covered(scene, planet, CraftKind.CRAFT_KIND_ORBITER):
            orbit = _with_first(orbit, short_reward(planet.first_orbiter))
        landing = short_reward(planet.landing)
        covered = _covered(scene, planet, CraftKind.CRAFT_KIND_LANDER)
        if free := [str(n) for at, n in enumerate(planet.lander_data, 1) if at not in covered]:
            landing = _with_first(landing, _("{numbers} data", numbers=listed(free, "or")))
        rows.append([Text(planet.name, "bold"), Text.assemble(_orbit(), " ", orbiters), orbit])
        rows.append(["", Text.assemble(_land(), " ", landers), landing])
        for moon in planet.moons:
            name = Text.assemble(short_moon_name(moon.moon), " ", _moon_lander(scene, moon))
            rows.append(["", name, short_reward(moon.landing)])
    return Group(heading(_("Planets")), columns(rows))


def _orbit() -> str:
    return pgettext("place at a planet", "orbit")


def _land() -> str:
    return pgettext("place at a planet", "land")


def _with_first(reward: str, bonus: str) -> str:
    return _("{reward}; first: {bonus}", reward=reward, bonus=bonus)


def _planets_in_brief(scene: Scene) -> Text:
    items = []
    for planet in _planets(scene):
        orbiters, landers = _craft(scene, planet)
        places = [(_orbit(), orbiters), (_land(), landers)]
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
        note = _("[the top tile's bonus, with {reward} for a stack's first]", reward=first)
        return Group(heading(_("Techs"), note), columns(rows))
    kinds = (TechKind.TECH_KIND_PROBE, TechKind.TECH_KIND_TELESCOPE, TechKind.TECH_KIND_COMPUTER)
    by_kind = [[s for s in scene.table.tech_stacks if scene.tech(s.tech).kind == k] for k in kinds]
    rows.append([cell for kind in kinds for cell in (Text(tech_kind_name(kind), "bold"), "")])
    for stacks in zip(*by_kind, strict=True):
        rows.append([cell for stack in stacks for cell in _stack_in_brief(scene, stack)])
    note = _("top tile's bonus, * {reward} more; `techs` explains them", reward=first)
    return Group(heading(_("Techs"), note), columns(rows))


def _stack_in_brief(scene: Scene, stack: TechStack) -> tuple[Text, Text]:
    name = short_tech_name(stack.tech, scene.tech(stack.tech).kind)
    title = Text.assemble(name, " ", _owners(scene, stack), "" if stack.taken else "*")
    return title, faint(_top_tile(scene, stack, shortest_reward))


def _top_tile(scene: Scene, stack: TechStack, worded: Callable[[Reward], str]) -> str:
    return worded(scene.index.tile_bonuses[stack.top]) if stack.top else _("none left")


def _bonus(scene: Scene, stack: TechStack) -> str:
    first = "" if stack.taken else f" + {short_reward(scene.catalog.first_tech_reward)}"
    return _top_tile(scene, stack, short_reward) + first


def _owners(scene: Scene, stack: TechStack) -> Text:
    return markers(s for s, player in enumerate(scene.table.players) if stack.tech in player.techs)


def _ability(scene: Scene, tech: TechInfo) -> str:
    text = tech_text(tech, scene.table.rules)
    if not tech.immediate.effects:
        return text
    return _("{ability} At once: {reward}.", ability=text, reward=tech.immediate.text)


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
        about = Text(side.text)
        if own:
            about += Text(" ") + faint(_("(you have {count})", count=own))
        rows.append([Text(side.name, "yellow"), faint("/").join(places), about])
    milestones = listed(map(str, scene.catalog.figures.gold_milestones))
    note = _("marked at {scores} vp", scores=milestones)
    return Group(heading(_("Gold tiles"), note), columns(rows))
