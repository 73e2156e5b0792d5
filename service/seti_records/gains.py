"""What a choice gives in the present position, as a phrase for its label."""

from seti.v1 import actions_pb2 as actions
from seti.v1 import catalog_pb2 as info
from seti.v1 import components_pb2 as parts
from seti.v1.state_pb2 import Table
from seti_engine import View
from seti_records.names import amount_text, facts, sample_text

_LAST_ROUND = 5


def of_orbit(table: Table, planet: int) -> str:
    rewards = facts().planets.get(planet, info.PlanetInfo())
    orbiters = [c for c in table.craft if c.planet == planet and c.kind == parts.CRAFT_KIND_ORBITER]
    taken = any(orbiter.bonus_space for orbiter in orbiters)
    first = "" if taken else f"{rewards.first_orbiter.text} as the first orbiter"
    return _joined(rewards.orbit.text, first)


def of_landing(landing: actions.Land) -> str:
    if landing.moon:
        return facts().moons.get(landing.moon, info.MoonInfo()).landing.text
    planet = facts().planets.get(landing.planet, info.PlanetInfo())
    data = sum(planet.lander_data[landing.bonus_space - 1 : landing.bonus_space])
    return _joined(planet.landing.text, _some(parts.RESOURCE_DATA, data))


def of_visit(view: View, space: int) -> str:
    body = view.spaces[space]
    techs = view.table.players[view.table.prompt.seat].techs
    mined = body == parts.BODY_ASTEROIDS and parts.TECH_PROBE_ASTEROIDS in techs
    return "1 publicity" if mined or body == parts.BODY_COMET or body in facts().planets else ""


def of_signal(table: Table, signal: actions.MarkSignal) -> str:
    if signal.on_tile:
        free = facts().catalog.oumuamua_slot_points[len(table.oumuamua_signals) :]
    else:
        sector = table.sectors[signal.sector]
        free = facts().stars.get(sector.star, info.StarInfo()).slot_points[len(sector.signals) :]
    if not free:
        return "a marker alone, as no data is left"
    data = "" if table.steps and table.steps[-1].without_data else "1 data"
    left = f"{len(free) - 1} left" if len(free) > 1 else "the last slot"
    return f"{_joined(data, _some(parts.RESOURCE_POINT, free[0])) or 'a marker'} ({left})"


def of_data(table: Table, position: int, lower: bool) -> str:
    slots = table.players[table.prompt.seat].tech_slots
    tech = next((slot.tech for slot in slots if slot.position == position), None)
    if lower and tech:
        return facts().techs.get(tech, info.TechInfo()).lower.text
    space = facts().catalog.computer[position - 1]
    return (space.with_tech if tech else space.reward).text


def of_tech(table: Table, tech: int) -> str:
    tile = facts().techs.get(tech, info.TechInfo())
    stack = next(stack for stack in table.tech_stacks if stack.tech == tech)
    bonus = facts().tile_bonuses.get(stack.top, info.Reward()).text
    at_once = _joined("" if stack.taken else "2 points", tile.immediate.text, bonus)
    return f"{at_once}. {tech_text(tile, table.rules)}"


def tech_text(tech: info.TechInfo, rules: parts.Rules) -> str:
    switches = {
        parts.TECH_TELESCOPE_PLANET: rules.venus_signal,
        parts.TECH_TELESCOPE_HAND: rules.hand_signal_instead,
    }
    return tech.house_text if switches.get(tech.tech) else tech.text


def of_gold_tile(table: Table, side: int) -> str:
    tile = facts().gold_sides.get(side, info.GoldSideInfo(points=[0]))
    markers = sum(len(marked.markers) for marked in table.gold_tiles if marked.side == side)
    points = tile.points[min(markers, len(tile.points) - 1)]
    return f"at the end, {amount_text(parts.RESOURCE_POINT, points)} for {tile.text}"


def of_alien_space(table: Table, space: info.AlienSpaceInfo) -> str:
    if not space.sample_space:
        return _joined(space.reward.text, f"{space.danger} danger" if space.danger else "")
    samples = table.mascamites.board[space.sample_space - 1 : space.sample_space]
    return "".join(map(sample_text, samples))


def of_capsule(view: View, capsule: int) -> str:
    capsules = view.table.players[view.table.prompt.seat].capsules
    held = zip(capsules, view.secrets.capsules, strict=False)
    return sample_text(next((sample for own, sample in held if own.id == capsule), 0))


def of_passing(table: Table) -> str:
    rotation = "" if any(player.passed for player in table.players) else "a rotation"
    if table.round >= _LAST_ROUND:
        return rotation
    return _joined("an end-of-round card", rotation, "income" if table.rules.income_on_pass else "")


def _some(resource: int, count: int) -> str:
    return amount_text(resource, count) if count else ""


def _joined(*phrases: str) -> str:
    return ", ".join(filter(None, phrases))
