"""Turning the discs, with the pieces that they carry and push."""

from .. import enums as e
from .. import events
from ..core import Context
from ..pieces import PLAYER
from ..solar_system import DISCS, SECTORS, Layout, after_rotation
from ..state import each
from .probes import place_capsule, visit
from .triggers import occur


def rotate(game: Context) -> None:
    table = game.table
    system = table.solar_system
    disc, before, acting = system.next_disc, game.layout(), game.seat
    for turning in range(disc):
        system.offsets[turning] = (system.offsets[turning] + 1) % SECTORS
    system.next_disc = disc % DISCS + 1
    game.discs_changed()
    if game.recording:
        game.events.append(events.rotated(disc))

    visits: list[e.Body] = []
    visitor = PLAYER if acting == game.rival else acting
    for seat in game.clockwise(game.turn.seat):
        player = game.players[seat]
        if player.probes or player.capsules:
            game.act_as(seat)
            _shift_pieces(game, before, disc, visits if seat == visitor else [])
    game.act_as(acting)
    if table.aliens[0].species or table.aliens[1].species:
        game.push(game.find(e.SCRIPT_KIND_PROCEDURE, e.PROCEDURE_AFTER_ROTATION))
    # No mission waits for a visit out of turn: pushes reach no planet, and the one mission that
    # counts asteroids does so on its owner's turn alone. A task does (SOLO-48).
    for body in reversed(visits):
        if visitor == acting:
            occur(game, e.OCCURRENCE_KIND_VISIT, body)
        elif game.solo is not None:
            game.act_as(visitor)
            game.solo.occur(game, e.OCCURRENCE_KIND_VISIT, body, e.BODY_UNSPECIFIED)
            game.act_as(acting)


def _shift_pieces(game: Context, before: Layout, disc: int, visits: list[e.Body]) -> None:
    """Move the acting seat's pieces with the discs, and note what the pushed ones visit."""
    player = game.player
    spaces = [_shifted(game, before, disc, space, 0, visits) for space in each(player.probes)]
    spaces.sort()
    player.probes.clear()
    player.probes.extend(spaces)
    for index, capsule in enumerate(each(player.capsules)):
        place_capsule(
            player, index, _shifted(game, before, disc, capsule.space, capsule.id, visits)
        )


def _shifted(
    game: Context, before: Layout, disc: int, space: int, capsule: int, visits: list[e.Body]
) -> int:
    after = game.layout()
    end, pushed = after_rotation(space, before, after, disc)
    if pushed:
        body = after.bodies[end]
        if game.recording:
            game.events.append(events.moved(game.seat, space, end, capsule, body, True))
        visit(game, body, False)
        visits.append(body)
    return end
