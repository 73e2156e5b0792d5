"""Turning the discs, with the pieces that they carry and push."""

from seti.v1 import steps_pb2 as steps
from seti_engine.game import Game
from seti_engine.pieces import Body
from seti_engine.rules.aliens import discovered
from seti_engine.rules.missions import occur
from seti_engine.rules.probes import visit
from seti_engine.script import Do, procedure
from seti_engine.solar_system import DISCS, SECTORS, Layout, after_rotation


def rotate(game: Game) -> None:
    system = game.table.solar_system
    disc, before, acting = system.next_disc, game.layout, game.seat
    for turning in range(disc):
        system.offsets[turning] = (system.offsets[turning] + 1) % SECTORS
    system.next_disc = disc % DISCS + 1
    game.discs_changed()
    game.announce("rotated", disc=disc)

    visits = {seat: _shift(game, seat, before, disc) for seat in game.clockwise()}
    game.act_as(acting)
    if discovered(game.table):
        game.push(_AFTER_ROTATION)
    # No mission waits for a visit out of turn: pushes reach no planet, and the one mission that
    # counts asteroids does so on its owner's turn alone.
    for body in reversed(visits[acting]):
        occur(game, steps.OCCURRENCE_KIND_VISIT, body)


def _shift(game: Game, seat: int, before: Layout, disc: int) -> list[Body]:
    """Move a seat's pieces with the discs. Returns what the pushed ones visit."""
    player = game.players[seat]
    probes, capsules = player.probes[:], player.capsules[:]
    if not probes and not capsules:
        return []
    game.act_as(seat)
    after, visited = game.layout, []

    def shifted(space: int, capsule: int) -> int:
        end, pushed = after_rotation(space, before, after, disc)
        if pushed:
            body = after.bodies[end]
            game.tell(
                "moved", from_space=space, to_space=end, capsule=capsule, body=body, pushed=True
            )
            visit(game, body)
            visited.append(body)
        return end

    player.probes[:] = sorted([shifted(space, 0) for space in probes])
    for capsule in capsules:
        capsule.space = shifted(capsule.space, capsule.id)
    return visited


def _species_react(game: Game) -> None:
    for species in discovered(game.table):
        species.after_rotation(game)


_AFTER_ROTATION = procedure(steps.PROCEDURE_AFTER_ROTATION, Do(_species_react))
