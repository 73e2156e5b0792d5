"""A bot's output, kept up to a cap."""

_HALF = 32 * 1024
FLOOD = 16 * 1024 * 1024


class BotLog:
    """Keeps the start, and the end, where a traceback would be."""

    def __init__(self) -> None:
        self.size = 0
        self._kept = bytearray()

    def add(self, chunk: bytes) -> None:
        self.size += len(chunk)
        self._kept += chunk
        del self._kept[_HALF:-_HALF]

    def last_line(self) -> str:
        return self.text().strip().rpartition("\n")[2][-200:]

    def text(self) -> str:
        head, tail = self._kept[:_HALF], self._kept[_HALF:]
        left_out = self.size - len(self._kept)
        gap = b"\n[%d bytes left out]\n" % left_out if left_out else b""
        return (head + gap + tail).decode(errors="replace")
