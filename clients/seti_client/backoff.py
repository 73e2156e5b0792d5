"""When to try again, and when to give up."""

import asyncio
import logging
import random
import time

from seti.v1.errors_pb2 import ErrorReason
from seti_client.errors import ClientError, UnavailableError

_FIRST_WAIT = 0.05
_LONGEST_WAIT = 3.0
# A caller would rather hear of a limit than sit out a longer wait.
_LONGEST_ADVICE = 10.0

_log = logging.getLogger("seti_client")
# Not the shared generator, which a bot may have seeded alike in every process.
_jitter = random.SystemRandom()


def is_passing(error: ClientError) -> bool:
    """Whether the same request may well succeed in a moment."""
    if error.reason == ErrorReason.ERROR_REASON_RATE_LIMITED:
        return error.retry_after <= _LONGEST_ADVICE
    return isinstance(error, UnavailableError)


class Backoff:
    """The failures of one call or stream since it last worked."""

    def __init__(self, addresses: int) -> None:
        self._addresses = addresses
        self._failures = 0
        self._since = 0.0

    def reset(self) -> None:
        self._failures = 0

    async def wait(self, error: ClientError, patience: float) -> None:
        """Sleep until the next try, or raise `error` after `patience` seconds of failures.

        Every address gets one try, however long that takes.
        """
        if not self._failures:
            self._since = time.monotonic()
            _log.info("trying again: %s", error)
        self._failures += 1
        rounds = self._failures // self._addresses
        if rounds and time.monotonic() - self._since >= patience:
            raise error
        # Full jitter, so that the clients of a dead replica don't all come back at once.
        ceiling = min(_LONGEST_WAIT, _FIRST_WAIT * 2 ** min(rounds, 10))
        await asyncio.sleep(error.retry_after + _jitter.uniform(0, ceiling))
