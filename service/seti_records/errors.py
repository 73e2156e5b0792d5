"""The errors that callers are expected to handle."""

from seti_engine import SetiError


class RecordError(SetiError):
    """A record can't be built or read, or is not what a replay of its game gives."""
