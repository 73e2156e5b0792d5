"""Reading stored values so that a damaged one costs no more than what it held."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from google.protobuf.message import DecodeError, Message

from seti_server.logs import log
from seti_server.metrics import Metrics
from seti_server.store.packing import unpack

M = TypeVar("M", bound=Message)


class Damage:
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics

    def read(
        self, kind: type[M], data: bytes, is_sound: Callable[[M], object], **whose: str
    ) -> M | None:
        """The message; or None, and a fault, if it is damaged. A newer format is still refused.

        Many wrong bytes are a well-formed message, so `is_sound` must check what is relied on.
        """
        with suppress(DecodeError):
            if data and is_sound(message := unpack(kind, data)):
                return message
        self.report(kind.DESCRIPTOR.name, **whose)
        return None

    def report(self, what: str, **whose: str) -> None:
        self._metrics.faults.inc()
        log.error("damaged data was passed over", what=what, **whose)
