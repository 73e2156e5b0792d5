"""Before a game on a server starts, and if it never does."""

from seti.v1.game_pb2 import AbortReason, Game, SeatStatus
from seti.v1.matchmaking_service_pb2 import QueueStatus
from seti_cli.drawing.scene import clock_text
from seti_cli.drawing.screen import Screen, faint
from seti_cli.messages import unrated_notice
from seti_engine import SetiError
from seti_text.prose import listed, printable

_ABORTED = {
    AbortReason.ABORT_REASON_NOT_STARTED: "not everyone joined in time",
    AbortReason.ABORT_REASON_DECLINED: "an invited player declined",
    AbortReason.ABORT_REASON_CANCELLED: "its creator cancelled it",
    AbortReason.ABORT_REASON_ABANDONED: "nobody had acted for too long",
    AbortReason.ABORT_REASON_OPERATOR: "the server's operator stopped it",
    AbortReason.ABORT_REASON_FAULT: "the server failed",
}
_MS_BETWEEN_REPORTS = 30_000


def aborted(game: Game) -> SetiError:
    reason = _ABORTED.get(game.abort_reason, "the server stopped it")
    return SetiError(f"game {game.id} was called off: {reason}.")


def waiting_text(game: Game) -> str:
    """Who sits at a table that has not started, and who is missing."""
    seated = [s.name for s in game.seats if s.status == SeatStatus.SEAT_STATUS_JOINED]
    missing = [s.name for s in game.seats if s.status == SeatStatus.SEAT_STATUS_INVITED]
    if free := sum(s.status == SeatStatus.SEAT_STATUS_OPEN for s in game.seats):
        missing.append(f"{free} more player{'s' * (free != 1)}")
    return printable(f"Seated: {listed(seated) or 'nobody'}. Waiting for {listed(missing)}…")


def terms_text(game: Game) -> str:
    """A game's code, clock and standing, in a line."""
    control = game.settings.time_control
    clock = "no clock"
    if control.bank_ms:
        bank, increment = clock_text(control.bank_ms / 1000), control.increment_ms / 1000
        clock = f"{bank} each, plus {increment:g} s a turn"
    terms = [clock, "rated" if game.rated else "unrated"]
    if game.seed_chosen:
        terms.append("its creator chose the seed, and can know every shuffle")
    return f"Game {printable(game.id)}: {'; '.join(terms)}."


class QueueReport:
    """Says now and then that the wait goes on."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._due_ms = 0

    def __call__(self, status: QueueStatus) -> None:
        if status.waited_ms < self._due_ms:
            return
        if not self._due_ms and (notice := unrated_notice(status)):
            self._screen.show(notice)
        self._due_ms = status.waited_ms + _MS_BETWEEN_REPORTS
        line = f"Waited {clock_text(status.waited_ms // 1000)}; {status.queue_length} in the queue."
        if status.HasField("fill_in_ms"):
            line += f" Bots fill the table in {clock_text(status.fill_in_ms / 1000)}."
        self._screen.show(faint(line))
