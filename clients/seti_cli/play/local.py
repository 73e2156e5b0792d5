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
from seti_cli.play.display_commands import draw_rules
from seti_cli.play.history import GameHistory
from seti_cli.play.keyboard import is_typed_by_hand
from seti_cli.play.person import Person
from seti_cli.play.saves import SavedGame, SaveError, games_folder, new_save_path, write_save
from seti_cli.play.script import PlayScript, ScriptSeat
from seti_cli.play.seats import RESIGN, BotSeat, Occupant, SeatAnswer, decision_lines
from seti_cli.play.terminal import Terminal
from seti_client import Client
from seti_engine import Action, SetiError
from seti_records import write_record
from seti_records.files import RECORD_SUFFIX
from seti_server import embedded_server
from seti_text import ActionTextError, action_text, parse_action
from seti_text.language import _
from seti_text.prose import printable

# The embedded server gives up on an untimed game that stands still. A person may well sleep on one.
_A_YEAR = 365 * 24 * 3600


@dataclass
class LocalGame:
    saved: SavedGame
    path: Path
    script: PlayScript | None = None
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
            table = await _EmbeddedGame.set_up(client, self.saved, seats)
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
            screen.show("", draw_result(seats[0].history.scene))
            await self._keep_record(table, screen)

    def way_back(self) -> str:
        """How to go on with the game, if it has broken off."""
        if not self.is_saved:
            return ""
        words = ["seti", "play", "--resume", str(self.path)]
        bots = [seat.bot for seat in self.saved.seats if seat.bot]
        if not all(map(is_built_in, bots)):
            words += ["--bots", ",".join(bots)]
        return f"{_('The game is saved. To go on:')}\n  {printable(shlex.join(words))}"

    @property
    def _is_automatic(self) -> bool:
        return self.path.parent == games_folder()

    def _seats(self, screen: Screen) -> list[Occupant]:
        names = [seat.name for seat in self.saved.seats]
        played = self.saved.played_seats()
        terminal = Terminal(screen, shared=sum(not seat.bot for seat in played) > 1)
        rules = draw_rules(self.saved.game_rules())
        if self.script:
            screen.show(rules)
        terminal.opening = [_("The saved game goes on.") if self.saved.actions else rules]
        seats: list[Occupant] = []
        for number, seat in enumerate(played):
            history = GameHistory(engine.catalog(self.saved.rules_revision), names)
            spec = seat.bot or self.then
            seed = bot_seed(bytes.fromhex(self.saved.seed), number)
            bot = BotSeat(spec, seed, history) if spec else None
            if bot and seat.bot:
                seats.append(bot)
            elif self.script:
                seats.append(ScriptSeat(self.script, screen, history, bot))
            else:
                seats.append(Person(terminal, history, self._keep_draft))
        return seats

    async def _catch_up(self, table: "_EmbeddedGame") -> None:
        if self.script or not is_typed_by_hand():
            self.saved.actions, self.saved.draft = self.saved.actions + self.saved.draft, []
        for number, text in enumerate(self.saved.actions, 1):
            update = await table.next_decision()
            choices: dict[str, SeatAnswer] = {action_text(a): [a] for a in update.legal_actions}
            if choices:
                choices[RESIGN.value] = RESIGN
            if text not in choices:
                raise self._changed(number, text)
            await table.answer(update, choices[text])
        if self.saved.draft:
            self._restore_draft(await table.next_decision(), table.seats)

    def _restore_draft(self, update: Update, seats: Sequence[Occupant]) -> None:
        person, number = seats[update.seat], len(self.saved.actions) + 1
        if not (update.legal_actions and isinstance(person, Person)):
            raise self._changed(number, self.saved.draft[0])
        draft = engine.Draft(update.view)
        for text in self.saved.draft:
            try:
                draft.take(parse_action(text, draft.legal_actions))
            except (ActionTextError, engine.IllegalActionError):
                raise self._changed(number + len(draft.actions), text) from None
        person.saved_draft = draft.actions

    def _changed(self, number: int, text: str) -> SaveError:
        return SaveError(
            f'{self.path}: action {number}, "{text}", is not legal. The file has been changed.'
        )

    def _keep_draft(self, actions: list[Action]) -> None:
        self.saved.draft = decision_lines(actions)
        write_save(self.saved, self.path)

    async def _play_on(self, table: "_EmbeddedGame") -> None:
        while (update := await table.next_decision(notify=True)).legal_actions:
            seat = table.seats[update.seat]
            decision = await seat.decide()
            self.saved.actions += decision_lines(decision)
            self.saved.draft = []
            await table.answer(update, decision)
            if isinstance(seat, Person):
                write_save(self.saved, self.path)
        for number in range(len(table.seats)):
            await table.refresh(number)

    async def _keep_record(self, table: "_EmbeddedGame", screen: Screen) -> None:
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
            command = f"seti replay {printable(shlex.quote(str(path)))}"
            screen.write(f"\n{_('To look back on it: {command}', command=command)}\n")
        if automatic:
            self.path.unlink(missing_ok=True)


class _EmbeddedGame:
    """The server's game, with a player for each seat. Seats act strictly one after another."""

    def __init__(self, game_id: str, players: Sequence[Client], seats: Sequence[Occupant]) -> None:
        self.game_id = game_id
        self.players = players
        self.seats = seats
        self._last = 0

    @classmethod
    async def set_up(
        cls, client: Client, saved: SavedGame, seats: Sequence[Occupant]
    ) -> "_EmbeddedGame":
        players = [client.with_token(None) for _seat in seats]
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
                raise SetiError(_("a fault in the server has stopped the game."))
            self._last = update.view.table.prompt.seat

    async def refresh(self, seat: int) -> Update:
        player, history = self.players[seat], self.seats[seat].history
        request = GetUpdateRequest(game_id=self.game_id, after_version=history.update.version)
        update = (await player.call(lambda s: s.games.GetUpdate, request)).update
        history.hear(update)
        return update

    async def answer(self, update: Update, decision: SeatAnswer) -> None:
        player, version = self.players[update.seat], update.version
        if decision is RESIGN:
            await player.resign(self.game_id)
            return
        for action in decision:
            answer = Answer(version=version, action=action)
            request = SubmitActionRequest(game_id=self.game_id, answer=answer)
            version = (await player.call(lambda s: s.games.SubmitAction, request)).accepted.version
