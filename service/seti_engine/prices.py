"""What an action costs, read from the rules that charge it."""

from collections.abc import Iterable

from seti.v1.actions_pb2 import Action, MarkTrace
from seti.v1.components_pb2 import TRACE_PLACE_BOARD, Amount
from seti.v1.state_pb2 import PROMPT_KIND_MAIN_ACTION, GameState, SeatSecrets, Table, View
from seti_engine.card import CARDS
from seti_engine.game import Game
from seti_engine.pieces import DATA, ENERGY, MOVE, PUBLICITY, Resource
from seti_engine.rules.aliens import SPECIES
from seti_engine.rules.craft import landing_price
from seti_engine.rules.free_actions import CARD_PRICE, EXCHANGE_PRICE
from seti_engine.rules.logic import Pay
from seti_engine.rules.main_actions import MAIN_ACTIONS
from seti_engine.rules.probes import move_price
from seti_engine.rules.resources import Gain
from seti_engine.rules.scan import TELESCOPE_PRICES
from seti_engine.rules.traces import SIDES

_Price = list[tuple[Resource, int]]


def price_of(action: Action, view: View) -> list[Amount]:
    """What a legal action costs the seat to act. Empty if it is free. Any seat's view will do."""
    price = _price(action, view.table)
    return [Amount(resource=resource, count=count) for resource, count in price if count]


def _price(action: Action, table: Table) -> _Price:
    # An orbit or a landing that a card gives is free.
    as_main_action = table.prompt.kind == PROMPT_KIND_MAIN_ACTION
    match action.WhichOneof("kind"):
        case "play_card" if card := CARDS.get(action.play_card.card):
            return _of([card.cost])
        case "land" if as_main_action:
            return [(ENERGY, landing_price(_game(table), action.land.planet))]
        case "move":
            points, energy = move_price(_game(table), action.move.from_space)
            return [(MOVE, points), (ENERGY, energy)]
        case "buy_card":
            return [(PUBLICITY, CARD_PRICE)]
        case "exchange":
            return [(action.exchange.give, EXCHANGE_PRICE)]
        case "place_data":
            return [(DATA, 1)]
        case "complete_mission" if card := CARDS.get(action.complete_mission.card):
            reward = card.mission.reward if card.mission else ()
            return _of(effect.cost for effect in reward if isinstance(effect, Pay))
        case "use_telescope":
            return _of([TELESCOPE_PRICES.get(action.use_telescope.use)])
        case "mark_trace":
            return _of([_space_cost(action.mark_trace, table)])
        case "accept" | "play_exertian":
            return [(table.prompt.price.resource, table.prompt.price.count)]
        case kind if kind in MAIN_ACTIONS and (as_main_action or kind != "orbit"):
            return _of(MAIN_ACTIONS[kind].price)
    return []


def _of(costs: Iterable[Gain | None]) -> _Price:
    return [(cost.resource, cost.count) for cost in costs if cost]


def _space_cost(trace: MarkTrace, table: Table) -> Gain | None:
    if trace.place != TRACE_PLACE_BOARD:
        return None
    species = SPECIES[table.aliens[SIDES.index(trace.side)].species]
    return species.board[trace.colour][trace.space - 1].cost


def _game(table: Table) -> Game:
    """No price depends on a secret, so the table alone stands for the game."""
    game = Game(GameState(table=table, secrets=[SeatSecrets()] * len(table.players)))
    game.act_as(table.prompt.seat)
    return game
