"""A game's next commit, in the making. These are the rules of seats and clocks; there is no I/O."""

import seti_engine as engine
from seti.v1.errors_pb2 import ErrorReason
from seti.v1.events_pb2 import OutReason
from seti.v1.game_pb2 import AbortReason, GameStatus, SeatStatus
from seti.v1.player_service_pb2 import Account
from seti.v1.storage_pb2 import StoredEntry, StoredGame
from seti_records.building import seat_results
from seti_records.endings import ENDINGS, endings_in
from seti_records.first_revision import trim_events
from seti_records.replaying import set_up
from seti_server.errors import RefusalError, invalid
from seti_server.games.clock import LONGEST_MS
from seti_server.games.snapshots import OVER, clocks_at, note_rules_revision, seat_of
from seti_text.language import N_, _

# How long the replica that committed has to move for a built-in bot, before any other may.
BOT_TAKEOVER_MS = 5000
_OUT_REASONS = {
    SeatStatus.SEAT_STATUS_RESIGNED: OutReason.OUT_REASON_RESIGNED,
    SeatStatus.SEAT_STATUS_TIMED_OUT: OutReason.OUT_REASON_TIMED_OUT,
    SeatStatus.SEAT_STATUS_FORFEITED: OutReason.OUT_REASON_FORFEITED,
}
_WAITING = GameStatus.GAME_STATUS_WAITING
_RUNNING = GameStatus.GAME_STATUS_RUNNING
_OPEN = SeatStatus.SEAT_STATUS_OPEN
_INVITED = SeatStatus.SEAT_STATUS_INVITED
# Far more than passing through a whole game takes.
_MOST_AUTOPILOT_DECISIONS = 5000


class PendingCommit:
    """Changes `stored` in place. A repeat of a change that has been made changes nothing."""

    __slots__ = ("asked_at", "changed", "entry", "events", "game", "now", "stored", "timed_out")

    def __init__(self, stored: StoredGame, now: int, delay: int = 0) -> None:
        """`delay` is how long the service itself kept things waiting, which no seat pays for."""
        self.stored = stored
        self.game = stored.game
        self.now = now
        self.asked_at = now - delay
        # The log's next entry, if this makes a new version.
        self.entry: StoredEntry | None = None
        self.events: list[engine.Event] = []
        # Whether the seats or the status have changed, of which the outbox is told.
        self.changed = False
        self.timed_out: int | None = None

    @property
    def touched(self) -> bool:
        return self.changed or self.entry is not None

    def join(self, player: Account) -> None:
        seats = self.game.seats
        number = seat_of(self.game, player.id)
        if number is not None and seats[number].status != _INVITED:
            if seats[number].status == SeatStatus.SEAT_STATUS_DECLINED:
                self.require_live()
            return
        self.require_live()
        if number is None:
            number = next((i for i, seat in enumerate(seats) if seat.status == _OPEN), None)
        if number is None:
            raise RefusalError(
                ErrorReason.ERROR_REASON_GAME_FULL,
                f"Game {self.game.id} has no open seat. Join another, or watch this one.",
            )
        seat = seats[number]
        seat.status, seat.player_id = SeatStatus.SEAT_STATUS_JOINED, player.id
        # A reserved seat has its name, which in a competition is the entrant's.
        seat.name = seat.name or player.name
        self.changed = True
        self.start_if_full()

    def leave(self, player: Account) -> None:
        number = seat_of(self.game, player.id)
        if number is None or self.game.status == GameStatus.GAME_STATUS_ABORTED:
            return
        self.require_live()
        if self.game.status == _RUNNING:
            raise RefusalError(
                ErrorReason.ERROR_REASON_GAME_STARTED,
                f"Game {self.game.id} has started. To get out of it, resign.",
            )
        seat = self.game.seats[number]
        if seat.status in ENDINGS:
            return
        self.changed = True
        if seat.reserved:
            seat.status = SeatStatus.SEAT_STATUS_DECLINED
            self.abort(AbortReason.ABORT_REASON_DECLINED)
            return
        seat.Clear()
        seat.status = _OPEN
        if player.id == self.game.creator_id and not any(s.player_id for s in self.game.seats):
            self.abort(AbortReason.ABORT_REASON_CANCELLED)

    def start_if_full(self) -> None:
        stored, game = self.stored, self.game
        if game.status != _WAITING or any(s.status in (_OPEN, _INVITED) for s in game.seats):
            return
        settings, seats = game.settings, len(game.seats)
        note_rules_revision(stored)
        stored.state.CopyFrom(
            set_up(seats, stored.seed, settings.rules, game.rules_revision, stored.species)
        )
        if settings.HasField("time_control"):
            stored.clocks_ms.extend([settings.time_control.bank_ms] * seats)
        stored.charged_at = self.now
        game.status = _RUNNING
        game.start_time.GetCurrentTime()
        self.changed = True
        self._new_version()
        for number, seat in enumerate(game.seats):
            if seat.status in ENDINGS:
                self._tell_out(number)
        self._go_on()

    def answer(self, action: engine.Action, index: int, text_checksum: int | None = None) -> None:
        """Apply a legal action of the seat to act."""
        entry = self._new_version()
        entry.action_index = index
        if text_checksum is not None:
            entry.text_checksum = text_checksum
        self._apply(action, autopilot=False)
        self._go_on()

    def put_out(self, number: int, status: SeatStatus.ValueType) -> None:
        seat = self.game.seats[number]
        if seat.status in ENDINGS:
            return
        if self._has_outlasted_all(number):
            self._finish_for(number)
            return
        self.require_live()
        if seat.status == _OPEN:
            raise invalid(f"Seat {number} is open. Only a seat that has a player can be put out.")
        if self.game.settings.rules.solo and number == engine.RIVAL_SEAT:
            raise invalid(f"Seat {number} is the rival's, which can't be put out.")
        self.changed = True
        if self.game.status == _WAITING:
            seat.status = status
            self.start_if_full()
            return
        self._new_version()
        seat.status, seat.out_in_round = status, self.stored.state.table.round
        self._tell_out(number)
        if engine.to_act(self.stored.state) == number:
            self._go_on()

    def abort(self, reason: AbortReason.ValueType) -> None:
        """This runs no rules, so that it works on a game that the engine can't handle."""
        if self.game.status == GameStatus.GAME_STATUS_ABORTED:
            return
        self.require_live()
        started = self.game.status == _RUNNING
        self.game.abort_reason, self.game.rated = reason, False
        self._end(GameStatus.GAME_STATUS_ABORTED)
        if started:
            self._new_version()

    def enforce_deadline(self) -> bool:
        """Expire the game or time a seat out, if that is due."""
        if self.asked_at < self.stored.deadline or self.game.status in OVER:
            return False
        if self.game.status == _WAITING:
            self.abort(AbortReason.ABORT_REASON_NOT_STARTED)
            return True
        seat = engine.to_act(self.stored.state)
        if self.game.seats[seat].built_in_bot:
            return False
        # Otherwise, walking away from an untimed game would be a way to escape a rated loss.
        if self.stored.clocks_ms or self.game.rated:
            self.timed_out = None if self._has_outlasted_all(seat) else seat
            self.put_out(seat, SeatStatus.SEAT_STATUS_TIMED_OUT)
        else:
            self.abort(AbortReason.ABORT_REASON_ABANDONED)
        return True

    def seal(self, abandon_ms: int) -> int | None:
        """Count the revision, and return the next deadline; None if the game is over."""
        stored, game = self.stored, self.game
        game.revision += 1
        note_rules_revision(stored)
        if self.changed:
            stored.changed_revision = game.revision
        if game.status == _RUNNING:
            seat = engine.to_act(stored.state)
            if game.seats[seat].built_in_bot:
                allowed = BOT_TAKEOVER_MS
            else:
                allowed = stored.clocks_ms[seat] if stored.clocks_ms else abandon_ms
            stored.deadline = self.now + allowed
        return None if game.status in OVER else stored.deadline

    def require_live(self) -> None:
        if self.game.status in OVER:
            finished, aborted = N_("Game {game} has finished."), N_("Game {game} was aborted.")
            message = _(finished if self.game.results else aborted, game=self.game.id)
            raise RefusalError(ErrorReason.ERROR_REASON_GAME_OVER, message)

    def require_started(self) -> None:
        if self.game.status == _WAITING:
            raise RefusalError(
                ErrorReason.ERROR_REASON_GAME_NOT_STARTED,
                _(
                    "Game {game} is still waiting for players. Wait for it, or leave it.",
                    game=self.game.id,
                ),
            )

    def _has_outlasted_all(self, number: int) -> bool:
        """The last seat left in a rated game has won it, whatever it does next."""
        others = (seat for other, seat in enumerate(self.game.seats) if other != number)
        return self.game.rated and all(seat.status in ENDINGS for seat in others)

    def _finish_for(self, winner: int) -> None:
        if self.game.status == _RUNNING:
            self._new_version()
            self._go_on(passing_for=winner)

    def _tell_out(self, number: int) -> None:
        """The engine knows nothing of it, so it is no event of any decision, nor of the record."""
        assert self.entry is not None
        event = self.entry.events.add(seat=number)
        event.seat_out.reason = _OUT_REASONS[self.game.seats[number].status]
        self.events.append(event)

    def _new_version(self) -> StoredEntry:
        stored = self.stored
        if stored.clocks_ms:
            stored.clocks_ms[:] = clocks_at(stored, self.asked_at)
            stored.charged_at = self.now
        self.game.version += 1
        self.entry = StoredEntry()
        return self.entry

    def _apply(self, action: engine.Action, *, autopilot: bool) -> None:
        assert self.entry is not None
        state, clocks = self.stored.state, self.stored.clocks_ms
        seat, turn_before = engine.to_act(state), state.table.turn.number
        events = engine.apply(state, action)
        # A replica of version 1.0 may build the record from this log.
        trim_events(events, state.rules_revision)
        self.entry.decisions.add(seat=seat, action=action, events=events, autopilot=autopilot)
        self.events += events
        if clocks and (turn := state.table.turn).number != turn_before:
            seat_in_turn = self.game.seats[turn.seat]
            if seat_in_turn.status not in ENDINGS and not seat_in_turn.built_in_bot:
                increment = self.game.settings.time_control.increment_ms
                clocks[turn.seat] = min(clocks[turn.seat] + increment, LONGEST_MS)

    def _go_on(self, passing_for: int | None = None) -> None:
        """Pass for the seats that are out, until another must decide or the game ends."""
        state, seats = self.stored.state, self.game.seats
        self.stored.decision_version = self.game.version
        for _step in range(_MOST_AUTOPILOT_DECISIONS):
            if engine.is_over(state):
                self.game.results.extend(seat_results(state, endings_in(self.game)))
                self._end(GameStatus.GAME_STATUS_FINISHED)
                return
            seat = engine.to_act(state)
            is_out = seats[seat].status in ENDINGS
            if not is_out and seat != passing_for:
                return
            # In a record, only a seat that is out has decisions of the autopilot.
            self._apply(engine.autopilot(state), autopilot=is_out)
        raise RuntimeError("the autopilot makes no progress")

    def _end(self, status: GameStatus.ValueType) -> None:
        self.game.status = status
        self.game.end_time.GetCurrentTime()
        self.changed = True
