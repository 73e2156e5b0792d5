"""The end of a game: who won, and where everyone's points came from."""

from rich.console import Group
from rich.text import Text

from seti_cli.drawing.scene import Scene
from seti_cli.drawing.screen import columns, heading
from seti_text.language import _
from seti_text.names import POINT_SOURCES, point_source_name
from seti_text.prose import listed, printable

_NAME_WIDTH = 13


def draw_result(scene: Scene) -> Group:
    """Points by source, totals and ranks. Seats in `scene.notes` are out."""
    players = scene.table.players
    seats = range(len(players))
    ranks = [result.rank for result in scene.results]
    width = _NAME_WIDTH * 4 // len(players)
    rows: list[list[Text | str]] = [["", *(scene.player(seat, width) for seat in seats)]]
    for source in POINT_SOURCES:
        points = [getattr(player.points, source) for player in players]
        if any(points):
            rows.append([point_source_name(source), *(str(count or "·") for count in points)])
    rows.append([Text(_("Total"), "bold"), *(Text(str(p.score), "bold") for p in players)])
    rows.append([_("Rank"), *(scene.notes.get(seat) or str(ranks[seat]) for seat in seats)])
    table = columns(rows, right=range(1, len(players) + 1))
    winners = [seat for seat in seats if ranks[seat] == 1 and seat not in scene.notes]
    return Group(heading(_("Final scores")), table, "", Text(_verdict(scene, winners), "bold"))


def _verdict(scene: Scene, winners: list[int]) -> str:
    if not winners:
        return _("Nobody stayed to win.")
    names = listed(printable(scene.names[seat]) for seat in winners)
    score = scene.table.players[winners[0]].score
    if len(winners) == 1:
        return _("{player} wins with {score} points.", player=names, score=score)
    return _("{players} share the win with {score} points.", players=names, score=score)
