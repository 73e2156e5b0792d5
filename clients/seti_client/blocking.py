"""The client for plain scripts: the same calls, which block."""

import asyncio
import copy
import threading
from collections.abc import (
    AsyncGenerator,
    Awaitable,
    Callable,
    Coroutine,
    Generator,
    Iterable,
    Sequence,
)
from functools import update_wrapper
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from seti.v1.actions_pb2 import Action
from seti.v1.game_pb2 import Game
from seti.v1.game_service_pb2 import Update
from seti_client.client import Client
from seti_client.connection import DEFAULT_PATIENCE, DEFAULT_SERVER
from seti_client.errors import ClientError
from seti_client.seat import Seat
from seti_client.updates import Updates
from seti_engine import Draft

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_lock = threading.Lock()
_loop: asyncio.AbstractEventLoop | None = None


def _wait(work: Awaitable[Result]) -> Result:
    """Run `work` on the loop that all blocking clients share, where streams are read meanwhile."""
    global _loop
    with _lock:
        if _loop is None:
            _loop = asyncio.new_event_loop()
            threading.Thread(target=_loop.run_forever, name="seti-client", daemon=True).start()
    if threading.current_thread().name == "seti-client":
        raise ClientError("a blocking call can't be made from a callback of the client.")
    unwound = threading.Event()

    async def run() -> Result:
        try:
            return await work
        finally:
            unwound.set()

    future = asyncio.run_coroutine_threadsafe(run(), _loop)
    try:
        return future.result()
    except KeyboardInterrupt:
        # The work gets to take its ticket back, or close its bot, before the script goes on.
        future.cancel()
        unwound.wait(timeout=10)
        raise


def _blocking(
    method: Callable[Concatenate[Client, Arguments], Coroutine[Any, Any, Result]],
) -> Callable[Concatenate["SyncClient", Arguments], Result]:
    def call(self: "SyncClient", /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return _wait(method(self._client, *args, **kwargs))

    update_wrapper(call, method)
    return call


def _iterating(
    method: Callable[Concatenate[Client, Arguments], AsyncGenerator[Result, None]],
) -> Callable[Concatenate["SyncClient", Arguments], Generator[Result, None, None]]:
    def iterate(
        self: "SyncClient", /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Generator[Result, None, None]:
        # The loop closes an abandoned generator when it is collected.
        items = method(self._client, *args, **kwargs)
        while (item := _wait(anext(items, None))) is not None:
            yield item

    update_wrapper(iterate, method)
    return iterate


class SyncUpdates:
    """`Updates`, for `with` and `for`."""

    def __init__(self, updates: Updates) -> None:
        self._updates = updates

    def __enter__(self) -> Self:
        _wait(self._updates.__aenter__())
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Update:
        update = _wait(anext(self._updates, None))
        if update is None:
            raise StopIteration
        return update

    @property
    def game(self) -> Game:
        """The seats, settings and results, as of the latest update taken."""
        return self._updates.game

    def close(self) -> None:
        _wait(self._updates.close())


class SyncSeat(SyncUpdates):
    """`Seat`, for `with` and `for`."""

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self._seat = seat

    def act(self, choice: Action | int | str) -> int:
        """Answer the latest update taken, as `Seat.act` does."""
        return _wait(self._seat.act(choice))

    def act_all(self, actions: Iterable[Action]) -> int:
        """Answer several decisions in a row, as `Seat.act_all` does."""
        return _wait(self._seat.act_all(actions))

    def draft(self) -> Draft:
        """An empty draft at the decision of the latest update taken."""
        return self._seat.draft()

    def submit(self, draft: Draft, last: Action | None = None) -> int:
        """Commit a draft, as `Seat.submit` does."""
        return _wait(self._seat.submit(draft, last))

    def resign(self) -> Game:
        """Leave the game for good, ranking last."""
        return _wait(self._seat.resign())


class SyncClient:
    """`Client` without `await`. It works from any thread, and in a notebook."""

    def __init__(
        self,
        server: str | Sequence[str] = DEFAULT_SERVER,
        token: str | None = None,
        *,
        tls: bool = False,
        ca: str | Path | None = None,
        patience: float = DEFAULT_PATIENCE,
    ) -> None:
        self._client = Client(server, token, tls=tls, ca=ca, patience=patience)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def token(self) -> str | None:
        return self._client.token

    def with_token(self, token: str | None) -> Self:
        """Another player, or nobody yet, on the same connection."""
        other = copy.copy(self)
        other._client = self._client.with_token(token)
        return other

    def play(
        self,
        game_id: str,
        *,
        every_update: bool = True,
        labels: bool = False,
        facts: bool = False,
        position_text: bool = False,
        language: str = "",
        after_version: int = 0,
    ) -> SyncSeat:
        """One's seat in a game, as `Client.play` gives it."""
        seat = self._client.play(
            game_id,
            every_update=every_update,
            labels=labels,
            facts=facts,
            position_text=position_text,
            language=language,
            after_version=after_version,
        )
        return SyncSeat(seat)

    def watch(
        self,
        game_id: str,
        *,
        labels: bool = False,
        facts: bool = False,
        position_text: bool = False,
        language: str = "",
        after_version: int = 0,
    ) -> SyncUpdates:
        """A game's updates as a spectator sees them."""
        return SyncUpdates(
            self._client.watch(
                game_id,
                labels=labels,
                facts=facts,
                position_text=position_text,
                language=language,
                after_version=after_version,
            )
        )

    close = _blocking(Client.close)
    call = _blocking(Client.call)
    register = _blocking(Client.register)
    login = _blocking(Client.login)
    rotate_token = _blocking(Client.rotate_token)
    get_player = _blocking(Client.get_player)
    get_seat_player = _blocking(Client.get_seat_player)
    create_game = _blocking(Client.create_game)
    join_game = _blocking(Client.join_game)
    leave_game = _blocking(Client.leave_game)
    find_match = _blocking(Client.find_match)
    list_pools = _blocking(Client.list_pools)
    inbox = _iterating(Client.inbox)
    my_games = _blocking(Client.my_games)
    play_bot = _blocking(Client.play_bot)
    preview_actions = _blocking(Client.preview_actions)
    resign = _blocking(Client.resign)
    forfeit_seat = _blocking(Client.forfeit_seat)
    abort_game = _blocking(Client.abort_game)
    get_game = _blocking(Client.get_game)
    get_record = _blocking(Client.get_record)
    list_competitions = _iterating(Client.list_competitions)
    get_competition = _blocking(Client.get_competition)
    competition_games = _iterating(Client.competition_games)
    open_competition = _blocking(Client.open_competition)
    create_competition_game = _blocking(Client.create_competition_game)
    publish_games = _blocking(Client.publish_games)
    delete_competition = _blocking(Client.delete_competition)
    get_catalog = _blocking(Client.get_catalog)
    get_profile = _blocking(Client.get_profile)
    list_games = _iterating(Client.list_games)
    finished_games = _iterating(Client.finished_games)
    leaderboard = _iterating(Client.leaderboard)
    seasons = _iterating(Client.seasons)
    history = _iterating(Client.history)
