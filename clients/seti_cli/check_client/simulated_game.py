"""The one game that a client under test plays: the real rules, without a store or a clock."""

import random
from collections.abc import Sequence

import seti_engine as engine
from seti.v1.game_pb2 import Game, GameOrigin, GameSeat, GameStatus, SeatStatus
from seti.v1.game_service_pb2 import Update
from seti_cli.check_client.sample_positions import PLAYERS, SEAT, SamplePosition
from seti_records.building import seat_results
from seti_server.games.extras import Extras
from seti_server.games.labels import labels_for

GAME_ID = "check00001"
HOST = "check-client"
PLAYER_ID = "under-test"

_SEED = 1
_BANK_MS = 300_000


class SimulatedGame:
    """The other seats move at once, so until the end the client always has a decision.

    `samples` are put to the client first, and lead nowhere.
    """

    def __init__(self, samples: Sequence[SamplePosition] = ()) -> None:
        self.name = "client"
        self.version = 0
        self.decision_version = 0
        self.decisions = 0
        """How many decisions the client has been given, the open one included."""
        self.view = engine.View()
        self.actions: list[engine.Action] = []
        self._samples = list(samples)
        self._is_sample = False
        self._state = engine.new_game(players=PLAYERS, seed=_SEED)
        self._rng = random.Random(_SEED)
        self._log: list[list[engine.Event]] = []
        self._commit([])
        self._next_decision()

    @property
    def over(self) -> bool:
        return not self.actions

    def apply(self, action: engine.Action) -> None:
        self._commit([] if self._is_sample else engine.apply(self._state, action))
        self._next_decision()

    def idle(self, events: Sequence[engine.Event] = ()) -> None:
        """Add a version that leaves the decision open, as another seat's resignation does."""
        self._commit(events)

    def game(self, joined: bool = True) -> Game:
        game = Game(
            id=GAME_ID,
            status=self._status() if joined else GameStatus.GAME_STATUS_WAITING,
            creator_id=HOST,
            creator_name=HOST,
            origin=GameOrigin.GAME_ORIGIN_INVITATION,
            listed=True,
            rules_revision=self._state.rules_revision,
            version=self.version if joined else 0,
            revision=self.version + 1 if joined else 1,
            results=seat_results(self._state) if self.over else (),
        )
        game.settings.players = PLAYERS
        game.settings.rules.CopyFrom(self._state.table.rules)
        game.settings.time_control.bank_ms = _BANK_MS
        mine = SeatStatus.SEAT_STATUS_JOINED if joined else SeatStatus.SEAT_STATUS_INVITED
        other = GameSeat(status=SeatStatus.SEAT_STATUS_JOINED, name="random", built_in_bot=True)
        game.seats.add(status=mine, player_id=PLAYER_ID, name=self.name, reserved=True)
        game.seats.extend([other] * (PLAYERS - 1))
        return game

    def update(self, after_version: int, extras: Extras, with_game: bool) -> Update:
        update = Update(
            version=self.version,
            previous_version=after_version,
            status=self._status(),
            game=self.game() if with_game or self.over else None,
            seat=SEAT,
            view=self.view,
            events=[event for events in self._log[after_version:] for event in events],
            legal_actions=self.actions,
            clocks_ms=[_BANK_MS] * PLAYERS,
            decision_version=0 if self.over else self.decision_version,
        )
        if extras.facts:
            update.facts.CopyFrom(engine.facts(self.view))
        if extras.has_words:
            update.MergeFrom(labels_for(update, self.game(), extras))
        return update

    def _status(self) -> GameStatus.ValueType:
        return GameStatus.GAME_STATUS_FINISHED if self.over else GameStatus.GAME_STATUS_RUNNING

    def _commit(self, events: Sequence[engine.Event]) -> None:
        self._log.append(engine.events_for(events, SEAT))
        self.version += 1

    def _next_decision(self) -> None:
        state = self._state
        self._is_sample = bool(self._samples)
        if self._is_sample:
            self.view, self.actions, events = self._samples.pop(0)
            self._commit(events)
        else:
            while not engine.is_over(state) and engine.to_act(state) != SEAT:
                self._commit(engine.apply(state, self._rng.choice(engine.legal_actions(state))))
            self.view = engine.view(state, SEAT)
            self.actions = [] if engine.is_over(state) else list(engine.legal_actions(state))
        self.decision_version = self.version
        self.decisions += 1
