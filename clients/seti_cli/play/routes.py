"""Moves of several steps: `move mars`."""

from rich.text import Text

import seti_engine as engine
from seti.v1.actions_pb2 import Move
from seti.v1.components_pb2 import Body
from seti_cli.drawing.scene import Scene
from seti_cli.play.seats import CommandError
from seti_engine import Action, Route, View
from seti_text import action_text
from seti_text.language import _
from seti_text.names import printed_amount, short_body_name, space_text
from seti_text.parsing import fitting_actions
from seti_text.prose import listed

_MOST_ROUTES = 6


def route_meant(line: str, scene: Scene) -> Route | None:
    """The route to the place that a line names. None if the line is no such move."""
    view = scene.view
    # Facts are lacking under rules that are newer than this version's.
    if not (view.table.prompt.free_actions and scene.facts.actions):
        return None
    if not (meant := fitting_actions(line, _moves_anywhere(view), view)):
        return None
    routes = [route for route in engine.routes(view) if _as_move(route) in meant]
    if not routes:
        raise CommandError(
            _(
                "you can't pay for the way there. A step costs 1 move or energy, "
                "or 2 out of asteroids."
            )
        )
    if len(routes) > 1:
        rows = [
            f"  {action_text(_as_move(route))}: {route_text(route, view)}"
            for route in routes[:_MOST_ROUTES]
        ]
        raise CommandError("\n".join([_("several routes fit. The cheapest are:"), *rows]))
    return routes[0]


def draw_route(route: Route, view: View) -> Text:
    """The way, its price and its gains, and where it pauses."""
    lines = [route_text(route, view)]
    if len(route.actions) < len(route.spaces):
        stop = route.actions[-1].move.to_space
        onward = Action(move=Move(capsule=route.capsule, from_space=stop, to_space=route.to_space))
        lines.append(
            _(
                "It stops at {place} for a decision. After that, `{command}` goes on.",
                place=_place(stop, view),
                command=action_text(onward),
            )
        )
    return Text("\n".join(lines), "bold")


def route_text(route: Route, view: View) -> str:
    way = " → ".join(_place(space, view) for space in [route.from_space, *route.spaces])
    cost, gain = (listed(map(printed_amount, amounts)) for amounts in (route.cost, route.gain))
    if gain:
        return _("{way}, for {cost}: {gain}", way=way, cost=cost, gain=gain)
    return _("{way}, for {cost}", way=way, cost=cost)


def _place(space: int, view: View) -> str:
    body = view.spaces[space]
    if body == Body.BODY_EMPTY:
        return space_text(space)
    name = short_body_name(body)
    return f"{space_text(space)} ({name})" if view.spaces[:].count(body) > 1 else name


def _as_move(route: Route) -> Action:
    """A route is named as a move is, by its two ends."""
    return Action(
        move=Move(capsule=route.capsule, from_space=route.from_space, to_space=route.to_space)
    )


def _moves_anywhere(view: View) -> list[Action]:
    player = view.table.players[view.seat]
    pieces = [(0, space) for space in set(player.probes)]
    pieces += [(capsule.id, capsule.space) for capsule in player.capsules]
    return [
        Action(move=Move(capsule=capsule, from_space=start, to_space=end))
        for capsule, start in pieces
        for end in range(len(view.spaces))
        if end != start
    ]
