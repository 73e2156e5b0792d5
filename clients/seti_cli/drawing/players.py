"""Everyone's scores, resources and clocks."""

from rich.console import Group, RenderableType
from rich.text import Text

from seti.v1.components_pb2 import Resource
from seti_cli.drawing.player_area import draw_area
from seti_cli.drawing.scene import Scene, clock_text
from seti_cli.drawing.screen import columns, faint, heading
from seti_text.language import _, pgettext
from seti_text.names import amount_text


def draw_players(scene: Scene, *, full: bool = True) -> Group:
    """Everyone's resources; in full, also what lies in front of the other players."""
    table = scene.table
    titles = _column_titles()
    rows: list[list[Text | str]] = [list(map(faint, ("", *titles, "")))]
    for seat, player in enumerate(table.players):
        counts: list[object] = [
            player.credits,
            player.energy,
            player.publicity,
            player.data,
            player.hand_size,
        ]
        if scene.is_rival(seat):
            counts = ["·", "·", player.publicity, player.data, "·"]
        score = Text(str(player.score), "bold")
        rows.append(
            [
                scene.player(seat),
                score,
                _projection(scene, seat),
                *map(str, counts),
                _status(scene, seat),
            ]
        )
    stage = (
        _("game over")
        if table.over
        else _(
            "round {round} of {rounds}; final: the vp if the game ended now",
            round=table.round,
            rounds=scene.catalog.figures.rounds,
        )
    )
    parts: list[RenderableType] = [
        heading(_("Players"), stage),
        columns(rows, right=range(1, len(titles) + 1)),
    ]
    if full:
        others = (seat for seat in range(len(table.players)) if seat != scene.seat)
        parts += [draw_area(scene, seat) for seat in others if not scene.is_rival(seat)]
    return Group(*parts)


def _column_titles() -> list[str]:
    return [
        pgettext("column", "vp"),
        pgettext("column", "final"),
        pgettext("column", "credits"),
        pgettext("column", "energy"),
        pgettext("column", "pub"),
        pgettext("column", "data"),
        pgettext("column", "cards"),
    ]


def _projection(scene: Scene, seat: int) -> str:
    if not scene.facts.seats:
        return ""
    standing = scene.standing(seat)
    return f"{standing.projected_score}{'' if standing.projection_is_exact else '?'}"


def _status(scene: Scene, seat: int) -> str:
    table = scene.table
    words = [clock_text(scene.clocks[seat])] if scene.clocks and seat not in scene.notes else []
    if seat in scene.notes:
        words.append(scene.notes[seat])
    elif table.HasField("prompt") and table.prompt.seat == seat:
        words.append(_("to act"))
    elif table.players[seat].passed and not table.over:
        words.append(_("passed"))
    return " ".join(filter(None, words))


def resources_text(scene: Scene, seat: int) -> str:
    """What a seat can spend, in one line."""
    player, turn = scene.table.players[seat], scene.table.turn
    always: dict[int, int] = {
        Resource.RESOURCE_CREDIT: player.credits,
        Resource.RESOURCE_ENERGY: player.energy,
        Resource.RESOURCE_PUBLICITY: player.publicity,
        Resource.RESOURCE_DATA: player.data,
    }
    if_any: dict[int, int] = {
        Resource.RESOURCE_EXOFOSSIL: player.exofossils,
        Resource.RESOURCE_MOVE: turn.move_points if turn.seat == seat else 0,
    }
    held = always | {resource: count for resource, count in if_any.items() if count}
    return ", ".join(
        [_("{points} vp", points=player.score), *(amount_text(*each) for each in held.items())]
    )
