"""Information states: a digest of all that a seat has seen and done."""

from copy import copy
from hashlib import blake2b

from seti_engine import FastState, SerializedViews


class Recall:
    """It follows a game only when it is asked, so that playouts pay nothing for it."""

    def __init__(self, state: FastState, players: int) -> None:
        self._state = state.clone()
        self._pending: list[int] = []
        self._digests = _extended(state, [b""] * players)

    def __deepcopy__(self, _: object) -> "Recall":
        twin = copy(self)
        twin._pending = self._pending.copy()
        return twin

    def add(self, action_id: int) -> None:
        self._pending.append(action_id)

    def digest(self, seat: int) -> bytes:
        if self._pending:
            # Copies share the state and the digests, so neither is changed in place.
            state, digests = self._state.clone(), self._digests.copy()
            for action_id in self._pending:
                digests[state.to_act()] += b"%d;" % action_id
                state.apply(action_id)
                digests = _extended(state, digests)
            self._state, self._digests, self._pending = state, digests, []
        return self._digests[seat]

    def as_imagined_by(self, seat: int, sample: FastState) -> "Recall":
        """That seat remembers its past. The others' would hold their real secrets."""
        imagined = Recall(sample, len(self._digests))
        imagined._digests[seat] = self.digest(seat)
        return imagined


def _extended(state: FastState, digests: list[bytes]) -> list[bytes]:
    views = SerializedViews(state.to_state())
    return [
        blake2b(past + views.of(seat), digest_size=16).digest() for seat, past in enumerate(digests)
    ]
