"""The prices that depend on the position. Tests hold them against what the engine charges."""

import re

from seti.v1 import components_pb2 as parts
from seti.v1 import steps_pb2 as steps
from seti.v1.state_pb2 import Table
from seti_engine import View
from seti_records.names import amount_text, card_info
from seti_records.prose import listed

_LANDING_PRICE = 3
_THROUGH_THE_ASTEROID_BELT = 26
_OFFER = re.compile(r"may pay (.+?) to ([^;.]+)")


def of_landing(table: Table, planet: int) -> str:
    orbited = any(c.planet == planet and c.kind == parts.CRAFT_KIND_ORBITER for c in table.craft)
    has_tech = parts.TECH_PROBE_LANDING in table.players[table.prompt.seat].techs
    return amount_text(parts.RESOURCE_ENERGY, _LANDING_PRICE - orbited - has_tech)


def of_move(view: View, start: int) -> str:
    table = view.table
    hindered = (
        view.spaces[start] == parts.BODY_ASTEROIDS
        and parts.TECH_PROBE_ASTEROIDS not in table.players[table.prompt.seat].techs
        and all(effect.card != _THROUGH_THE_ASTEROID_BELT for effect in table.turn.effects)
    )
    points = min(1 + hindered, table.turn.move_points)
    paid = [(parts.RESOURCE_MOVE, points), (parts.RESOURCE_ENERGY, 1 + hindered - points)]
    return listed(amount_text(resource, count) for resource, count in paid if count)


def of_exertian_card(table: Table) -> str:
    price = table.steps[-1].part if _is_at(table, steps.PROCEDURE_EXERTIAN_CARD) else 0
    return amount_text(parts.RESOURCE_CREDIT, price) if price else ""


def is_slingshot(table: Table) -> bool:
    """Whether the open offer is a move in place of a visit's publicity."""
    return _is_at(table, steps.PROCEDURE_SLINGSHOT)


def of_offer(table: Table) -> tuple[str, str]:
    """What accepting the open offer costs and does, in the words of its card."""
    offer = _OFFER.search(card_info(table.prompt.card).text)
    return (offer[1], offer[2]) if offer else ("", "")


def _is_at(table: Table, procedure: int) -> bool:
    wanted = (steps.SCRIPT_KIND_PROCEDURE, procedure)
    return any((step.script, step.subject) == wanted for step in table.steps[-1:])
