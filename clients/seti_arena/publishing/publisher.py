"""Opening a tournament's competition, and keeping it up to date while the games are played."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress

from seti.v1.competition_service_pb2 import Competition
from seti_arena.director import Observer
from seti_arena.errors import TournamentError
from seti_arena.finished_game import FinishedGame
from seti_arena.folder import ResultsFolder
from seti_arena.publishing.publication import FILE, TO_STOP, Publication
from seti_arena.publishing.unpublished import UnpublishedGames
from seti_arena.reports.summary import count
from seti_arena.statistics.sprt import SequentialTest
from seti_arena.tournament_server import TournamentServer
from seti_client import ServerFaultError

_SHORTEST_PAUSE = 1.0
# The figures take longer as games add up. This keeps them to a twentieth of the time.
_PAUSE_PER_SECOND = 20
_HARD_TO_GUESS = 2**32


class Publisher:
    """It works on the referee's event loop, so it never sees the director in mid-step."""

    def __init__(
        self,
        runner: asyncio.Runner,
        server: TournamentServer,
        publication: Publication,
        say: Callable[[str], object],
    ) -> None:
        """Refuses what the server would refuse, before anything is written."""
        self._runner = runner
        self._server = server
        self._publication = publication
        self._say = say
        self._exists = self._open(validate_only=True).revision > 0
        self._finished = asyncio.Event()

    def begin(
        self, folder: ResultsFolder, test: SequentialTest | None
    ) -> AbstractContextManager[Sequence[Observer]]:
        """Open the competition. The context publishes, and gives the director's observers."""
        server, name = self._server, self._publication.name
        if folder.results and not self._exists:
            raise TournamentError(
                f'the server has no competition "{name}": it was deleted, or this is another'
                f" server. {TO_STOP}"
                if (folder.path / FILE).exists()
                else f"{folder.path} has games that were played without --publish, and those can't"
                " be published. Start anew with another --out."
            )
        # First, so that no competition is ever made whose key is lost.
        self._publication.save(folder.path)
        server.competition = self._open(validate_only=False)
        self._say(f'Publishing as "{server.competition.name}".')
        if server.settings.seed < _HARD_TO_GUESS:
            self._say(
                "The seed is easy to guess, and a published game confirms a guess. That would give"
                " away the deals that are still to be played. Without --seed it is random."
            )
        unpublished = UnpublishedGames(server.organiser, server.competition, folder, test)
        self._runner.run(unpublished.read())
        return self._publishing(unpublished)

    @contextmanager
    def _publishing(self, unpublished: UnpublishedGames) -> Iterator[Sequence[Observer]]:
        sending = self._runner.get_loop().create_task(self._keep_sending(unpublished))

        def stop_if_failed(_: FinishedGame) -> None:
            if sending.done():
                sending.result()

        try:
            yield [stop_if_failed]
            self._finished.set()
            self._runner.run(asyncio.wait_for(sending, None))
        finally:
            sending.cancel()
        if lacking := unpublished.lacking():
            self._say(
                f"The competition lacks {count(lacking, 'game')} of this folder, whose sets were"
                " not played for it, or are no longer whole on the server."
            )

    async def _keep_sending(self, unpublished: UnpublishedGames) -> None:
        while not self._finished.is_set():
            await unpublished.send()
            pause = max(_SHORTEST_PAUSE, _PAUSE_PER_SECOND * unpublished.computing_seconds)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._finished.wait(), pause)
        await unpublished.send(finished=True)

    def _open(self, *, validate_only: bool) -> Competition:
        settings = self._server.settings
        opening = self._server.organiser.open_competition(
            self._publication.name,
            self._publication.key,
            {entrant.name: entrant.remote for entrant in settings.entrants},
            games=settings.games,
            players=settings.players,
            title=settings.title,
            rules=settings.game_rules,
            clock=(settings.clock.bank, settings.clock.increment),
            validate_only=validate_only,
        )
        try:
            return self._runner.run(opening)
        except ServerFaultError as error:
            if error.reason:
                raise
            raise TournamentError(
                f"--publish needs a server of version 1.1 or later, and {error}"
            ) from None
