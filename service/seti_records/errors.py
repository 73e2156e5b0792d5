"""The errors that callers are expected to handle."""

from collections.abc import Sequence

from seti_engine import SetiError


class RecordError(SetiError):
    """A record can't be built or read, or is not what a replay of its game gives."""


class ActionTextError(SetiError, ValueError):
    """A text names no legal action, or several."""

    def __init__(self, message: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.suggestions = list(suggestions)
        """The texts of the legal actions that may have been meant, likeliest first."""
