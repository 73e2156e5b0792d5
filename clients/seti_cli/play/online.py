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
from seti_cli.drawing.result import draw_result
from seti_cli.drawing.screen import Screen, faint
from seti_cli.play.display_commands import draw_rules
from seti_cli.play.history import GameHistory
from seti_cli.play.lobby import QueueReport, aborted, queueing_text, terms_text, waiting_text
from seti_cli.play.person import Person
from seti_cli.play.script import PlayScript, ScriptSeat
from seti_cli.play.seats import RESIGN, BotSeat, Occupant, SeatAnswer
from seti_cli.play.terminal import Terminal
from seti_cli.shared.accounts import come_back
from seti_client import BuiltIn, Client, Seat, WrongStateError
from seti_client.waiting import SEATED
from seti_engine import Rules, SetiError
from seti_records import write_record
from seti_text.endings import out_text
from seti_text.language import _
from seti_text.prose import listed, printable

_SLOW_SECONDS = 3


@dataclass(frozen=True)
class Queueing:
    players: Sequence[int]
    rules: str
    clock: str
    pool: str | None
    fill_after: float | None
    unless_seated: bool
    """Go back to a game of one's own instead, if there is one."""


@dataclass(frozen=True)
class Creating:
    seats: Sequence[str | None]
    """A built-in bot's name, or None for a person."""
    own_seat: int
    rules: Rules
    species: str | None
    seed: int | None
    clock: str | None
    listed: bool


@dataclass(frozen=True)
class Joining:
    code: str | None
    """None for the game in which one already has a seat."""


@dataclass
class OnlineGame:
    server: str
    tls: bool
    ca: Path | None
    name: str
    way: Queueing | Creating | Joining
    script: PlayScript | None = None
    then: str | None = None
    record_path: Path | None = None
    _held: str = ""
    """The id of the unfinished game in which the player has a seat."""
    _timed: bool = False

    async def play(self, screen: Screen) -> None:
        async with Client(self.server, tls=self.tls, ca=self.ca) as client:
            if self.way == Joining(None):
                account = await come_back(client, self.server, self.name)
            else:
                account = await client.login(self.name)
            self.name = account.name
            history = GameHistory(Catalog())
            terminal = Terminal(screen, online=True)
            seat = self._seat(terminal, history)
            code = await self._find_table(client, screen)
            game = await client.get_game(code)
            history.catalog = await client.get_catalog(game.rules_revision)
            async with client.play(code) as stream:
                try:
                    await self._wait_for_start(stream, history, terminal)
                    await _play_seat(stream, seat, screen)
                finally:
                    seat.close()
            self._held = ""
            await self._conclude(client, history, screen)

    def way_back(self) -> str:
        """How to go on with the game, if it has broken off."""
        if not self._held:
            return ""
        command = self._command("play", "--join", self._held, "--name", self.name)
        if self._timed:
            kept = _("Your seat is kept, and your clock runs when it is your turn. To go on:")
        else:
            kept = _("Your seat is kept. To go on:")
        return f"{kept}\n  {command}"

    def _command(self, verb: str, *arguments: str) -> str:
        security = ["--ca", str(self.ca)] if self.ca else ["--tls"] * self.tls
        return printable(shlex.join(["seti", verb, "--server", self.server, *security, *arguments]))

    def _seat(self, terminal: Terminal, history: GameHistory) -> Occupant:
        if self.script is None:
            return Person(terminal, history)
        bot = BotSeat(self.then, secrets.randbits(48), history) if self.then else None
        return ScriptSeat(self.script, terminal.screen, history, bot)

    async def _find_table(self, client: Client, screen: Screen) -> str:
        way = self.way
        if isinstance(way, Creating):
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
        if isinstance(way, Joining) and way.code is not None:
            game = await client.get_game(way.code)
            if all(seat.name != self.name or seat.built_in_bot for seat in game.seats):
                await client.join_game(game.id)
            return game.id
        if isinstance(way, Joining) or way.unless_seated:
            own = [entry.game.id for entry in await client.my_games() if entry.state in SEATED]
            if len(own) > 1:
                raise SetiError(
                    _("you have seats in {games}. Choose one with --join CODE.", games=listed(own))
                )
            if own:
                screen.show(_("Going back to your game {code}.", code=printable(own[0])))
                return own[0]
        if isinstance(way, Joining):
            raise SetiError(
                _(
                    "{name} has no game on {server}. --matchmake finds one.",
                    name=self.name,
                    server=self.server,
                )
            )
        screen.show(queueing_text(way.players, way.clock, way.pool))
        game = await client.find_match(
            way.players,
            rules=way.rules,
            clock=way.clock,
            pool=way.pool,
            fill_after=way.fill_after,
            on_status=QueueReport(screen),
        )
        return game.id

    async def _wait_for_start(self, stream: Seat, history: GameHistory, terminal: Terminal) -> None:
        async for update in stream:
            history.hear(update)
            game = history.game
            if update.status != GameStatus.GAME_STATUS_WAITING:
                break
            if not self._held:
                command = self._command("play", "--join", game.id)
                terminal.screen.write(
                    f"{terms_text(game)}\n{_('Others join with:')}\n  {command}\n"
                )
            self._held, self._timed = game.id, game.settings.HasField("time_control")
            terminal.screen.show(waiting_text(game))
        game = history.game
        self._held, self._timed = game.id, game.settings.HasField("time_control")
        if history.update.status == GameStatus.GAME_STATUS_RUNNING:
            terminal.opening = [terms_text(game), draw_rules(game.settings.rules)]
            if self.script:
                terminal.screen.show(*terminal.opening)

    async def _conclude(self, client: Client, history: GameHistory, screen: Screen) -> None:
        game, update = history.game, history.update
        if update.status == GameStatus.GAME_STATUS_ABORTED:
            raise aborted(game)
        if update.status != GameStatus.GAME_STATUS_FINISHED:
            command = self._command("watch", game.id)
            out = out_text(game.seats[update.seat].status, game.id)
            screen.write(f"{out}\n{_('To watch the others finish:')}\n  {command}\n")
            return
        screen.show("", draw_result(history.scene))
        command = self._command("replay", game.id)
        screen.write(f"\n{_('To look back on it: {command}', command=command)}\n")
        if self.record_path:
            write_record(await client.get_record(game.id), self.record_path)


async def _play_seat(stream: Seat, seat: Occupant, screen: Screen) -> None:
    """Play until the game is over or the seat is out. Updates go on arriving during a decision."""
    history = seat.history
    arriving = asyncio.ensure_future(anext(stream))
    deciding: asyncio.Task[SeatAnswer] | None = None
    asked = None
    try:
        while _is_playing(history):
            update = history.update
            open_decision = update.decision_version if update.legal_actions else None
            if open_decision is None or open_decision != asked or deciding is None:
                await _drop(deciding)
                seat.notice()
                asked = open_decision
                deciding = _ask(seat)
            waits: list[asyncio.Future[Any]] = [arriving, *filter(None, [deciding])]
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
            if deciding and deciding.done():
                await _send(stream, deciding.result(), screen)
                deciding = None
            history.hear(await arriving)
            arriving = asyncio.ensure_future(anext(stream))
    finally:
        await _drop(deciding)
        await _drop(arriving)


def _ask(seat: Occupant) -> asyncio.Task[SeatAnswer] | None:
    if seat.history.update.legal_actions:
        return asyncio.create_task(seat.decide())
    return asyncio.create_task(seat.look_around()) if isinstance(seat, Person) else None


def _is_playing(history: GameHistory) -> bool:
    running = history.update.status == GameStatus.GAME_STATUS_RUNNING
    return running and history.update.seat not in history.scene.notes


async def _send(stream: Seat, decision: SeatAnswer, screen: Screen) -> None:
    notice = faint(_("The server has not answered yet. Still trying…"))
    if_slow = asyncio.get_running_loop().call_later(_SLOW_SECONDS, screen.show, notice)
    try:
        # A clock may have run out meanwhile, which the next update tells.
        with suppress(WrongStateError):
            await (stream.resign() if decision is RESIGN else stream.act_all(decision))
    finally:
        if_slow.cancel()


async def _drop(task: "asyncio.Future[Any] | None") -> None:
    if task is not None:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
