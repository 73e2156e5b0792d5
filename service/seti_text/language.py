"""The language in use, and messages in it. See docs/languages.md.

English is the source text. Every other language is one gettext file in `languages/`, which is read
when it is first used, so English never loads Babel's catalogues or locale data.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, TypeVarTuple

from seti_engine import SetiError

if TYPE_CHECKING:
    from babel.messages import Catalog

ENGLISH = "en"
FOLDER = Path(__file__).with_name("languages")
# The extracted comment on the messages that scripts use.
FOR_BROWSER = "browser"

_Keys = TypeVarTuple("_Keys")
_MOST_CACHED = 4096
_LONGEST_TAG = 35
_MOST_PREFERENCES = 20
_PREFERENCE = re.compile(r"\s*([\w-]+)\s*(?:;\s*q=([01](?:\.\d*)?))?\s*", re.ASCII)

_IN_ENGLISH = (ENGLISH, NullTranslations())
_in_use: ContextVar[tuple[str, NullTranslations]] = ContextVar("language", default=_IN_ENGLISH)


class UnknownLanguageError(SetiError, ValueError):
    """There is no file for a language."""


def _(message: str, /, **values: object) -> str:
    """The message in the language in use, with its `{placeholders}` filled in."""
    text = _in_use.get()[1].gettext(message)
    return text.format_map(values) if values else text


def pgettext(context: str, message: str, /, **values: object) -> str:
    """For English that could mean several things. Only translators see the context."""
    text = _in_use.get()[1].pgettext(context, message)
    return text.format_map(values) if values else text


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """The form of a message that fits the number, which also fills in `{count}`."""
    values.setdefault("count", count)
    return plural_form(singular, plural, count).format_map(values)


def plural_form(singular: str, plural: str, count: int) -> str:
    return _in_use.get()[1].ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a message in a table, for `_` to translate when it is looked up."""
    return message


def NP_(context: str, message: str) -> str:
    """The same for `pgettext`."""
    return message


def NN_(singular: str, plural: str) -> tuple[str, str]:
    """The same for `ngettext`."""
    return singular, plural


def current_language() -> str:
    """The code of the language in use. Whatever caches text must have it in its key."""
    return _in_use.get()[0]


def cached_text(function: Callable[[*_Keys], str]) -> Callable[[*_Keys], str]:
    """Remember a function's latest texts, for each language. Its arguments go by position."""
    remembered = lru_cache(_MOST_CACHED)(lambda _language, keys: function(*keys))

    @wraps(function)
    def text(*keys: *_Keys) -> str:
        return remembered(_in_use.get()[0], keys)

    return text


@contextmanager
def using(language: str | None) -> Iterator[None]:
    """Word things in this language. None, or an empty text, keeps the language in use.

    Tasks and `asyncio.to_thread` inherit it. Other threads and processes start in English.
    """
    token = _in_use.set(_load(find_language(language)) if language else _in_use.get())
    try:
        yield
    finally:
        _in_use.reset(token)


@cache
def languages() -> tuple[str, ...]:
    """The codes of all the languages that there are, English first."""
    return (ENGLISH, *sorted(path.stem.replace("_", "-") for path in FOLDER.glob("*.po")))


def find_language(tag: str) -> str:
    """The code that a tag such as "th", "th-TH" or "th_TH.UTF-8" stands for."""
    if code := tag if tag in languages() else _first_known([tag]):
        return code
    raise UnknownLanguageError(
        f"There is no language {tag[:_LONGEST_TAG]!r}. Choose one of: {', '.join(languages())}."
    )


def accepted_language(header: str) -> str:
    """The best language for an Accept-Language header, or else English."""
    found = map(_PREFERENCE.fullmatch, header.split(",")[:_MOST_PREFERENCES])
    weighted = [(each[1], float(each[2] or 1)) for each in found if each]
    weighted.sort(key=lambda pair: -pair[1])
    return _first_known(tag for tag, weight in weighted if weight) or ENGLISH


def locale_language() -> str:
    """The language of the user's locale, or else English."""
    from babel import default_locale

    in_order = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    return _first_known([default_locale(in_order) or ""]) or ENGLISH


def language_name(language: str) -> str:
    """What a language calls itself."""
    from babel import Locale

    code = find_language(language)
    return Locale.parse(code, sep="-").get_display_name() or code


def browser_messages(language: str) -> dict[str, object]:
    """The messages that scripts use, ready for JSON. English has none.

    A key is the English, after its context and U+0004 if it has one. A message with a number is a
    list of forms, and the entry "" says which of them each category of Intl.PluralRules takes.
    """
    from babel import Locale

    if (code := find_language(language)) == ENGLISH:
        return {}
    category, form = Locale.parse(code, sep="-").plural_form, vars(_load(code)[1])["plural"]
    messages: dict[str, object] = {"": {category(count): form(count) for count in range(200)}}
    for each in _read(code):
        if FOR_BROWSER in each.auto_comments:
            english = each.id if isinstance(each.id, str) else each.id[0]
            messages[f"{each.context}\x04{english}" if each.context else english] = each.string
    return messages


def _first_known(tags: Iterable[str]) -> str | None:
    from babel import negotiate_locale

    codes = {code.lower(): code for code in languages()}
    wanted = [re.split("[.@]", tag.strip())[0].replace("_", "-").lower() for tag in tags]
    return codes.get(negotiate_locale(wanted, codes, sep="-", aliases={}) or "")


def _read(code: str) -> "Catalog":
    from babel.messages.pofile import read_po

    with (FOLDER / f"{code.replace('-', '_')}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


@cache
def _load(code: str) -> tuple[str, NullTranslations]:
    if code == ENGLISH:
        return _IN_ENGLISH
    from babel.messages.mofile import write_mo

    compiled = BytesIO()
    write_mo(compiled, _read(code))
    return code, GNUTranslations(BytesIO(compiled.getvalue()))
