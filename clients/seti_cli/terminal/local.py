"""A game on this machine: every seat is played from here, on an embedded server, and is saved."""

import shlex
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import seti_engine as engine
from seti.v1.game_pb2 import GameStatus
from seti.v1.game_service_pb2 import Answer, GetUpdateRequest, SubmitActionRequest, Update
from seti_bots.loading import is_built_in
from seti_bots.play import bot_seed
from seti_cli.drawing.result import draw_result
from seti_cli.drawing.screen import Screen
from seti_cli.terminal.commands import draw_rules
from seti_cli.terminal.desk import Desk
from seti_cli.terminal.following import Following
from seti_cli.terminal.person import Person
from seti_cli.terminal.saves import SavedGame, SaveError, games_folder, new_save_path, write_save
from seti_cli.terminal.script import Script, ScriptSeat
from seti_cli.terminal.seats import RESIGN, BotSeat, Decision, Seat, decision_text
from seti_client import Client
from seti_engine import Action, SetiError
from seti_records import write_record
from seti_records.files import RECORD_SUFFIX
from seti_server import embedded_server
from seti_text import action_text
from seti_text.prose import printable

# The embedded server gives up on an untimed game that stands still. A person may well sleep on one.
_A_YEAR = 365 * 24 * 3600


@dataclass
class LocalGame:
    saved: SavedGame
    path: Path
    script: Script | None = None
    then: str | None = None
    """The bot that plays on when the script ends."""
    record_path: Path | None = None
    is_saved: bool = False
    """Whether the game broke off, and is in its file."""

    async def play(self, screen: Screen) -> None:
        """Play on from where the save stops. However that breaks off, the game is saved."""
        seats = self._seats(screen)
        async with (
            embedded_server(abandon_timeout=_A_YEAR) as server,
            Client(server.address) as client,
        ):
            table = await _Table.set_up(client, self.saved, seats)
            await self._catch_up(table)
            if not (self.script and self._is_automatic):
                # A file that can't be written should come to light now, not an hour in.
                write_save(self.saved, self.path)
            try:
                with ExitStack() as closing:
                    for seat in seats:
                        closing.callback(seat.close)
                    await self._play_on(table)
            except BaseException:
                write_save(self.saved, self.path)
                self.is_saved = True
                raise
            screen.show("", draw_result(seats[0].following.scene))
            await self._keep_record(table, screen)

    def way_back(self) -> str:
        """How to go on with the game, if it has broken off."""
        if not self.is_saved:
            return ""
        words = ["seti", "play", "--resume", str(self.path)]
        bots = [seat.bot for seat in self.saved.seats if seat.bot]
        if not all(map(is_built_in, bots)):
            words += ["--bots", ",".join(bots)]
        return f"The game is saved. To go on:\n  {printable(shlex.join(words))}"

    @property
    def _is_automatic(self) -> bool:
        return self.path.parent == games_folder()

    def _seats(self, screen: Screen) -> list[Seat]:
        names = [seat.name for seat in self.saved.seats]
        desk = Desk(screen, shared=sum(not seat.bot for seat in self.saved.seats) > 1)
        rules = draw_rules(self.saved.game_rules())
        if self.script:
            screen.show(rules)
        desk.opening = ["The saved game goes on." if self.saved.actions else rules]
        seats: list[Seat] = []
        for number, seat in enumerate(self.saved.seats):
            following = Following(engine.catalog(self.saved.rules_revision), names)
            spec = seat.bot or self.then
            seed = bot_seed(bytes.fromhex(self.saved.seed), number)
            bot = BotSeat(spec, seed, following) if spec else None
            if bot and seat.bot:
                seats.append(bot)
            elif self.script:
                seats.append(ScriptSeat(self.script, screen, following, bot))
            else:
                seats.append(Person(desk, following))
        return seats

    async def _catch_up(self, table: "_Table") -> None:
        for number, text in enumerate(self.saved.actions, 1):
            update = await table.next_decision()
            choices: dict[str, Decision] = {action_text(a): a for a in update.legal_actions}
            if choices:
                choices[RESIGN.value] = RESIGN
            if text not in choices:
                raise SaveError(
                    f'{self.path}: action {number}, "{text}", is not legal. '
                    "The file has been changed."
                )
            await table.answer(update, choices[text])

    async def _play_on(self, table: "_Table") -> None:
        while (update := await table.next_decision(notify=True)).legal_actions:
            seat = table.seats[update.seat]
            decision = await seat.decide()
            self.saved.actions.append(decision_text(decision))
            await table.answer(update, decision)
            if isinstance(seat, Person):
                write_save(self.saved, self.path)
        for number in range(len(table.seats)):
            await table.refresh(number)

    async def _keep_record(self, table: "_Table", screen: Screen) -> None:
        """Put the record in the place of a save that nobody asked for by name."""
        automatic = self._is_automatic
        if not automatic:
            write_save(self.saved, self.path)
        path = self.record_path
        if not path and not self.script:
            path = (self.path if automatic else new_save_path()).with_suffix(RECORD_SUFFIX)
            path.parent.mkdir(parents=True, exist_ok=True)
        if path:
            record = await table.players[0].get_record(table.game_id)
            record.names[:] = [seat.name for seat in self.saved.seats]
            write_record(record, path)
            screen.write(f"\nTo look back on it: seti replay {printable(shlex.quote(str(path)))}\n")
        if automatic:
            self.path.unlink(missing_ok=True)


class _Table:
    """The server's game, with a player for each seat. Seats act strictly one after another."""

    def __init__(self, game_id: str, players: Sequence[Client], seats: Sequence[Seat]) -> None:
        self.game_id = game_id
        self.players = players
        self.seats = seats
        self._last = 0

    @classmethod
    async def set_up(cls, client: Client, saved: SavedGame, seats: Sequence[Seat]) -> "_Table":
        players = [client.with_token(None) for _ in seats]
        for number, player in enumerate(players):
            await player.register(f"seat-{number}")
        game = await players[0].create_game(
            players=len(seats),
            rules=saved.game_rules(),
            species=saved.species,
            seed=bytes.fromhex(saved.seed),
        )
        for player in players[1:]:
            await player.join_game(game.id)
        return cls(game.id, players, seats)

    async def next_decision(self, *, notify: bool = False) -> Update:
        """The update of the seat to act, or the game's last one."""
        while True:
            update = await self.refresh(self._last)
            if notify:
                self.seats[self._last].notice()
            if update.legal_actions or update.view.table.over:
                return update
            if update.status != GameStatus.GAME_STATUS_RUNNING:
                raise SetiError("a fault in the server has stopped the game.")
            self._last = update.view.table.prompt.seat

    async def refresh(self, seat: int) -> Update:
        player, following = self.players[seat], self.seats[seat].following
        request = GetUpdateRequest(game_id=self.game_id, after_version=following.update.version)
        update = (await player.call(lambda s: s.games.GetUpdate, request)).update
        following.hear(update)
        return update

    async def answer(self, update: Update, decision: Decision) -> None:
        player = self.players[update.seat]
        if isinstance(decision, Action):
            answer = Answer(version=update.version, action=decision)
            request = SubmitActionRequest(game_id=self.game_id, answer=answer)
            await player.call(lambda s: s.games.SubmitAction, request)
        else:
            await player.resign(self.game_id)
