"""What an action costs the seat to act. It needs the public table alone."""

from . import enums as e
from .actions import Option
from .core import Context, Quantity
from .rules.scan import telescope_cost
from .rules.traces import trace_cost
from .turns.free_actions import FREE_ACTIONS
from .turns.main_actions import MAIN_ACTIONS


def cost_of(game: Context, option: Option) -> list[Quantity]:
    kind, prompt = option.kind, game.table.prompt
    if option.free:
        return FREE_ACTIONS[kind].cost(game, option)
    if kind in (e.ORBIT, e.LAND) and prompt.kind == e.PROMPT_KIND_ORBIT_OR_LAND:
        # A card grants it (PLAY-1).
        return []
    if kind <= e.PASS_ROUND:
        return MAIN_ACTIONS[kind - 1].cost(game, option)
    if kind == e.USE_TELESCOPE:
        return telescope_cost(option)
    if kind == e.MARK_TRACE:
        return trace_cost(game, option)
    if kind in (e.ACCEPT, e.PLAY_EXERTIAN):
        return [Quantity(prompt.price.resource, prompt.price.count)]
    return []
