"""What all the open streams of one client cost together."""

from typing import TYPE_CHECKING

from seti_server.limits import RateLimit

if TYPE_CHECKING:
    from seti_server.rpc.calls import Call


class ClientStreams:
    def __init__(self, client: str, copies: RateLimit) -> None:
        self.calls: set[Call] = set()
        # Unsent bytes.
        self.backlog = 0
        self._client = client
        self._copies = copies
        self._newest: dict[str, Call] = {}

    def follow(self, call: "Call", subject: str) -> None:
        """Say what a stream reports on: a game, or the inbox."""
        call.subject = subject
        self._newest[subject] = call

    def charge(self, call: "Call", count: int = 1) -> None:
        """Charge for a message, or refuse it. The newest stream on each subject is free."""
        if self._newest.setdefault(call.subject, call) is not call:
            self._copies.overdraw(self._client, count)

    def remove(self, call: "Call") -> None:
        self.calls.remove(call)
        if self._newest.get(call.subject) is call:
            del self._newest[call.subject]
