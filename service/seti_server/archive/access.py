"""The archive for the operator's removals, which must not miss it."""

from typing import TYPE_CHECKING

from seti.v1.errors_pb2 import ERROR_REASON_NO_ARCHIVE
from seti_server.archive.store import Backlog
from seti_server.errors import RefusalError

if TYPE_CHECKING:
    from seti_server.archive.archive import Archive


class ArchiveAccess:
    def __init__(self, archive: "Archive | None", backlog: Backlog) -> None:
        self.archive = archive
        self._backlog = backlog

    async def for_operator(self) -> "Archive | None":
        """None if the service keeps none. Refuses if it does, and this replica can't reach it."""
        if self.archive:
            self.archive.database.require_up()
        elif (await self._backlog.survey(mark=False)).marked:
            raise RefusalError(
                ERROR_REASON_NO_ARCHIVE,
                "This service keeps an archive, which this replica would miss. "
                "Ask a replica that has --archive.",
            )
        return self.archive
