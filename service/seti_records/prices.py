"""The prices that depend on the position, asked of the rules so that a label can't disagree."""

from seti.v1 import components_pb2 as parts
from seti.v1 import steps_pb2 as steps
from seti.v1.state_pb2 import Table
from seti_engine import GameState
from seti_engine.game import Game
from seti_engine.rules.craft import landing_price
from seti_engine.rules.logic import MayPay
from seti_engine.rules.probes import move_cost
from seti_engine.script import SCRIPTS
from seti_records.names import amount_text, listed


def of_landing(table: Table, planet: parts.Body.ValueType) -> str:
    return amount_text(parts.RESOURCE_ENERGY, landing_price(_game(table), planet))


def of_move(table: Table, start: int) -> str:
    cost = move_cost(_game(table), start)
    points = min(cost, table.turn.move_points)
    paid = [(parts.RESOURCE_MOVE, points), (parts.RESOURCE_ENERGY, cost - points)]
    return listed(amount_text(resource, count) for resource, count in paid if count)


def of_exertian_card(table: Table) -> str:
    price = table.steps[-1].part if _is_at(table, steps.PROCEDURE_EXERTIAN_CARD) else 0
    return amount_text(parts.RESOURCE_CREDIT, price) if price else ""


def is_slingshot(table: Table) -> bool:
    """Whether the open offer is a move in place of a visit's publicity."""
    return _is_at(table, steps.PROCEDURE_SLINGSHOT)


def of_offer(table: Table) -> tuple[str, str]:
    """What accepting the open offer costs and does, or nothing if it has no price."""
    for step in table.steps[-1:]:
        script = SCRIPTS.get((step.script, step.subject, step.part))
        for offer in script.operations[step.position : step.position + 1] if script else ():
            if isinstance(offer, MayPay):
                return offer.cost.text, offer.text.partition(f"{offer.cost.text} to ")[2]
    return "", ""


def _is_at(table: Table, procedure: int) -> bool:
    wanted = (steps.SCRIPT_KIND_PROCEDURE, procedure)
    return any((step.script, step.subject) == wanted for step in table.steps[-1:])


def _game(table: Table) -> Game:
    game = Game(GameState(table=table))
    game.act_as(table.prompt.seat)
    return game
