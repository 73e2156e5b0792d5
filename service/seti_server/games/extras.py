"""What a client has asked to have in its updates."""

from typing import NamedTuple, Protocol, Self

from seti_server.errors import invalid
from seti_text.language import ENGLISH, UnknownLanguageError, find_language


class _RequestWithExtras(Protocol):
    include_labels: bool
    include_facts: bool
    include_position_text: bool
    language: str


class Extras(NamedTuple):
    labels: bool = False
    facts: bool = False
    position_text: bool = False
    language: str = ENGLISH

    @property
    def has_words(self) -> bool:
        return self.labels or self.position_text

    @classmethod
    def asked_by(cls, request: _RequestWithExtras) -> Self:
        language = checked_language(request.language)
        return cls(
            request.include_labels, request.include_facts, request.include_position_text, language
        )


def checked_language(tag: str) -> str:
    """A call that names none gets English, whatever the language of the server's process."""
    try:
        return find_language(tag or ENGLISH)
    except UnknownLanguageError as error:
        raise invalid(str(error)) from None
