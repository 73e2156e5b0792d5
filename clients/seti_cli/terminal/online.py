"""A game on a server: getting to its table, and playing one seat of it."""

import asyncio
import secrets
import shlex
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from seti.v1.catalog_pb2 import Catalog
from seti.v1.game_pb2 import GameStatus
from seti_cli.accounts import come_back
from seti_cli.drawing.result import draw_result
from seti_cli.drawing.screen import Screen
from seti_cli.terminal.commands import draw_rules
from seti_cli.terminal.desk import Desk
from seti_cli.terminal.following import Following
from seti_cli.terminal.lobby import QueueReport, aborted, terms_text, waiting_text
from seti_cli.terminal.person import Person
from seti_cli.terminal.script import Script, ScriptSeat
from seti_cli.terminal.seats import BotSeat, Decision, Seat
from seti_client import BuiltIn, Client, WrongStateError
from seti_client import Seat as Stream
from seti_client.settings import QUEUE_CLOCK
from seti_client.waiting import SEATED
from seti_engine import Action, SetiError
from seti_records import write_record
from seti_text.prose import listed, printable


@dataclass(frozen=True)
class Queue:
    players: Sequence[int]
    rules: str
    clock: str | None
    pool: str | None
    fill_after: float | None
    unless_seated: bool
    """Go back to a game of one's own instead, if there is one."""


@dataclass(frozen=True)
class Create:
    seats: Sequence[str | None]
    """A built-in bot's name, or None for a person."""
    own_seat: int
    rules: str
    species: str | None
    seed: int | None
    clock: str | None
    listed: bool


@dataclass(frozen=True)
class Join:
    code: str | None
    """None for the game in which one already has a seat."""


@dataclass
class OnlineGame:
    server: str
    tls: bool
    ca: Path | None
    name: str
    way: Queue | Create | Join
    script: Script | None = None
    then: str | None = None
    record_path: Path | None = None
    _held: str = ""
    """The id of the unfinished game in which the player has a seat."""
    _timed: bool = False

    async def play(self, screen: Screen) -> None:
        async with Client(self.server, tls=self.tls, ca=self.ca) as client:
            if self.way == Join(None):
                account = await come_back(client, self.server, self.name)
            else:
                account = await client.login(self.name)
            self.name = account.name
            following = Following(Catalog())
            desk = Desk(screen)
            seat = self._seat(desk, following)
            code = await self._find_table(client, screen)
            game = await client.get_game(code)
            following.catalog = await client.get_catalog(game.rules_revision)
            async with client.play(code) as stream:
                try:
                    await self._wait_for_start(stream, following, desk)
                    await _play_seat(stream, seat)
                finally:
                    seat.close()
            self._held = ""
            await self._conclude(client, following, screen)

    def way_back(self) -> str:
        """How to go on with the game, if it has broken off."""
        if not self._held:
            return ""
        command = self._command("play", "--join", self._held, "--name", self.name)
        clock = ", and your clock runs when it is your turn" if self._timed else ""
        return f"Your seat is kept{clock}. To go on:\n  {command}"

    def _command(self, verb: str, *arguments: str) -> str:
        security = ["--ca", str(self.ca)] if self.ca else ["--tls"] * self.tls
        return printable(shlex.join(["seti", verb, "--server", self.server, *security, *arguments]))

    def _seat(self, desk: Desk, following: Following) -> Seat:
        if self.script is None:
            return Person(desk, following, online=True)
        bot = BotSeat(self.then, secrets.randbits(48), following) if self.then else None
        return ScriptSeat(self.script, desk.screen, following, bot)

    async def _find_table(self, client: Client, screen: Screen) -> str:
        way = self.way
        if isinstance(way, Create):
            seats = [
                BuiltIn(bot) if bot else self.name if number == way.own_seat else None
                for number, bot in enumerate(way.seats)
            ]
            game = await client.create_game(
                seats=seats,
                rules=way.rules,
                species=way.species,
                seed=way.seed,
                clock=way.clock,
                listed=way.listed,
            )
            return game.id
        if isinstance(way, Join) and way.code is not None:
            game = await client.get_game(way.code)
            if all(seat.name != self.name or seat.built_in_bot for seat in game.seats):
                await client.join_game(game.id)
            return game.id
        if isinstance(way, Join) or way.unless_seated:
            own = [entry.game.id for entry in await client.my_games() if entry.state in SEATED]
            if len(own) > 1:
                raise SetiError(f"you have seats in {listed(own)}. Choose one with --join CODE.")
            if own:
                screen.show(f"Going back to your game {printable(own[0])}.")
                return own[0]
        if isinstance(way, Join):
            raise SetiError(f"{self.name} has no game on {self.server}. --matchmake finds one.")
        clock = way.clock or QUEUE_CLOCK
        terms = f"with the clock {clock}" if way.pool is None else f"in the pool {way.pool}"
        screen.show(
            f"Looking for a table of {listed(map(str, way.players), 'or')} {printable(terms)}. "
            "Ctrl-C leaves the queue."
        )
        game = await client.find_match(
            way.players,
            rules=way.rules,
            clock=clock,
            pool=way.pool,
            fill_after=way.fill_after,
            on_status=QueueReport(screen),
        )
        return game.id

    async def _wait_for_start(self, stream: Stream, following: Following, desk: Desk) -> None:
        async for update in stream:
            following.hear(update)
            game = following.game
            if update.status != GameStatus.GAME_STATUS_WAITING:
                break
            if not self._held:
                command = self._command("play", "--join", game.id)
                desk.screen.write(f"{terms_text(game)} Others join with:\n  {command}\n")
            self._held, self._timed = game.id, game.settings.HasField("time_control")
            desk.screen.show(waiting_text(game))
        game = following.game
        self._held, self._timed = game.id, game.settings.HasField("time_control")
        if following.update.status == GameStatus.GAME_STATUS_RUNNING:
            desk.opening = [terms_text(game), draw_rules(game.settings.rules)]
            if self.script:
                desk.screen.show(*desk.opening)

    async def _conclude(self, client: Client, following: Following, screen: Screen) -> None:
        game, update = following.game, following.update
        if update.status == GameStatus.GAME_STATUS_ABORTED:
            raise aborted(game)
        if update.status != GameStatus.GAME_STATUS_FINISHED:
            command = self._command("watch", game.id)
            note = following.scene.notes[update.seat]
            screen.write(f"You have {note}. To watch the others finish:\n  {command}\n")
            return
        screen.show("", draw_result(following.scene))
        screen.write(f"\nTo look back on it: {self._command('replay', game.id)}\n")
        if self.record_path:
            write_record(await client.get_record(game.id), self.record_path)


async def _play_seat(stream: Stream, seat: Seat) -> None:
    """Play until the game is over or the seat is out. Updates go on arriving during a decision."""
    following = seat.following
    arriving = asyncio.ensure_future(anext(stream))
    deciding: asyncio.Task[Decision] | None = None
    asked = None
    try:
        while _is_playing(following):
            update = following.update
            open_decision = update.decision_version if update.legal_actions else None
            if open_decision is None or open_decision != asked or deciding is None:
                await _drop(deciding)
                seat.notice()
                asked = open_decision
                deciding = _ask(seat)
            waits: list[asyncio.Future[Any]] = [arriving, *filter(None, [deciding])]
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
            if deciding and deciding.done():
                await _send(stream, deciding.result())
                deciding = None
            following.hear(await arriving)
            arriving = asyncio.ensure_future(anext(stream))
    finally:
        await _drop(deciding)
        await _drop(arriving)


def _ask(seat: Seat) -> asyncio.Task[Decision] | None:
    if seat.following.update.legal_actions:
        return asyncio.create_task(seat.decide())
    return asyncio.create_task(seat.look_around()) if isinstance(seat, Person) else None


def _is_playing(following: Following) -> bool:
    running = following.update.status == GameStatus.GAME_STATUS_RUNNING
    return running and following.update.seat not in following.scene.notes


async def _send(stream: Stream, decision: Decision) -> None:
    # A clock may have run out meanwhile, which the next update tells.
    with suppress(WrongStateError):
        await (stream.act(decision) if isinstance(decision, Action) else stream.resign())


async def _drop(task: "asyncio.Future[Any] | None") -> None:
    if task is not None:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
