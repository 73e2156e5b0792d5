"""Before a game on a server starts, and if it never does."""

from collections.abc import Sequence

from seti.v1.game_pb2 import AbortReason, Game, SeatStatus
from seti.v1.matchmaking_service_pb2 import QueueStatus
from seti_cli.drawing.scene import clock_text
from seti_cli.drawing.screen import Screen, faint
from seti_cli.shared.messages import unrated_notice
from seti_engine import SetiError
from seti_text.language import N_, _, ngettext
from seti_text.prose import joined_clauses, joined_sentences, listed, printable

_ABORTED = {
    AbortReason.ABORT_REASON_NOT_STARTED: N_(
        "game {code} was called off: not everyone joined in time."
    ),
    AbortReason.ABORT_REASON_DECLINED: N_(
        "game {code} was called off: an invited player declined."
    ),
    AbortReason.ABORT_REASON_CANCELLED: N_("game {code} was called off: its creator cancelled it."),
    AbortReason.ABORT_REASON_ABANDONED: N_(
        "game {code} was called off: nobody had acted for too long."
    ),
    AbortReason.ABORT_REASON_OPERATOR: N_(
        "game {code} was called off: the server's operator stopped it."
    ),
    AbortReason.ABORT_REASON_FAULT: N_("game {code} was called off: the server failed."),
}
_MS_BETWEEN_REPORTS = 30_000


def aborted(game: Game) -> SetiError:
    message = _ABORTED.get(
        game.abort_reason, N_("game {code} was called off: the server stopped it.")
    )
    return SetiError(_(message, code=game.id))


def queueing_text(sizes: Sequence[int], clock: str, pool: str | None) -> str:
    size = listed(map(str, sizes), "or")
    if pool is None:
        search = _("Looking for a table of {size} with the clock {clock}.", size=size, clock=clock)
    else:
        search = _("Looking for a table of {size} in the pool {pool}.", size=size, pool=pool)
    return printable(joined_sentences([search, _("Ctrl-C leaves the queue.")]))


def waiting_text(game: Game) -> str:
    """Who sits at a table that has not started, and who is missing."""
    seated = [s.name for s in game.seats if s.status == SeatStatus.SEAT_STATUS_JOINED]
    missing = [s.name for s in game.seats if s.status == SeatStatus.SEAT_STATUS_INVITED]
    if free := sum(s.status == SeatStatus.SEAT_STATUS_OPEN for s in game.seats):
        missing.append(ngettext("{count} more player", "{count} more players", free))
    return printable(
        _(
            "Seated: {seated}. Waiting for {missing}…",
            seated=listed(seated) or _("nobody"),
            missing=listed(missing),
        )
    )


def terms_text(game: Game) -> str:
    """A game's code, clock and standing, in a line."""
    control = game.settings.time_control
    clock = _("no clock")
    if control.bank_ms:
        bank, increment = clock_text(control.bank_ms / 1000), control.increment_ms / 1000
        clock = _("{time} each, plus {seconds} s a turn", time=bank, seconds=f"{increment:g}")
    terms = [clock, _("rated") if game.rated else _("unrated")]
    if game.seed_chosen:
        terms.append(_("its creator chose the seed, and can know every shuffle"))
    return _("Game {code}: {terms}.", code=printable(game.id), terms=joined_clauses(terms))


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
        line = _(
            "Waited {time}; {count} in the queue.",
            time=clock_text(status.waited_ms // 1000),
            count=status.queue_length,
        )
        if status.HasField("fill_in_ms"):
            line = joined_sentences(
                [
                    line,
                    _("Bots fill the table in {time}.", time=clock_text(status.fill_in_ms / 1000)),
                ]
            )
        self._screen.show(faint(line))
