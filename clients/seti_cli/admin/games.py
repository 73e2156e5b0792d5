"""The operator's commands for games."""

from seti.v1.admin_service_pb2 import InspectGameResponse
from seti.v1.game_pb2 import AbortReason, Game, GameOrigin, GameStatus, SeatStatus
from seti.v1.state_pb2 import PromptKind
from seti_cli.admin.subcommand import CommandResult, player_name, subcommand
from seti_cli.shared.command_line import Decorator, argument
from seti_cli.shared.messages import document, enum_words, rules_of
from seti_client import Admin
from seti_text.prose import printable


def _code() -> Decorator:
    return argument("game_id", "CODE", "The game's code.")


@subcommand
@player_name()
async def games(admin: Admin, name: str) -> CommandResult:
    """List a player's unfinished games, and then the ended ones that are still kept."""
    found = await admin.games_of(name)
    lines = "\n".join(map(_summary, found))
    return CommandResult(
        [document(game) for game in found], lines or f"{printable(name)} has no games."
    )


@subcommand
@player_name()
async def end_games(admin: Admin, name: str) -> CommandResult:
    """Abort the games that a player created, and take them out of all others."""
    ended = await admin.end_games_of(name)
    return CommandResult({"ended": ended}, f"Games ended: {ended}.")


@subcommand
@player_name()
async def purge_games(admin: Admin, name: str) -> CommandResult:
    """End a player's games, and delete them for good, unless they are another player's too."""
    done = await admin.purge_games_of(name)
    return CommandResult(
        document(done),
        f"Games ended: {done.ended}. Deleted: {done.deleted}. "
        f"Kept for other players: {done.kept_for_others}.",
    )


@subcommand
@_code()
async def inspect(admin: Admin, game_id: str) -> CommandResult:
    """Show a game's seats, clocks and open decision. No secret of the game is shown."""
    report = await admin.inspect_game(game_id)
    return CommandResult(document(report), _describe(report))


@subcommand
@_code()
async def abort(admin: Admin, game_id: str) -> CommandResult:
    """Stop a game, which then has no result and is not rated."""
    game = await admin.abort_game(game_id)
    return CommandResult(document(game), f"Game {printable(game.id)} is aborted.")


def _summary(game: Game) -> str:
    created = f"{game.create_time.ToDatetime():%Y-%m-%d %H:%M} UTC"
    names = ", ".join(printable(seat.name) or "-" for seat in game.seats)
    return f"{printable(game.id)}  {enum_words(GameStatus, game.status):<8}  {created}  {names}"


def _describe(report: InspectGameResponse) -> str:
    game, table = report.game, report.view.table
    status = enum_words(GameStatus, game.status)
    if game.abort_reason:
        status += f" ({enum_words(AbortReason, game.abort_reason)})"
    facts = [
        status,
        f"from the {enum_words(GameOrigin, game.origin)}",
        "rated" if game.rated else "unrated",
        f"{rules_of(game)} rules",
    ]
    lines = [f"Game {game.id}: {', '.join(facts)}"]
    for number, seat in enumerate(game.seats):
        facts = ["built-in bot" if seat.built_in_bot else enum_words(SeatStatus, seat.status)]
        if table.players:
            facts.append(f"score {table.players[number].score}")
        if report.clocks_ms:
            facts.append(f"{report.clocks_ms[number] / 1000:.1f} s left")
        if game.results:
            facts.append(f"rank {game.results[number].rank}")
        lines.append(f"  seat {number}  {seat.name or '-'}: {', '.join(facts)}")
    if report.HasField("seat_to_act"):
        decision = enum_words(PromptKind, table.prompt.kind)
        lines.append(f"Round {table.round}: seat {report.seat_to_act} decides ({decision}).")
    if report.deadline_in_ms:
        lines.append(f"The server steps in after {report.deadline_in_ms / 1000:.1f} s.")
    lines.append(
        f"Version {game.version}, {report.snapshot_bytes} bytes in partition {report.partition}."
    )
    return "\n".join(map(printable, lines))
