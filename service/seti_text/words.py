"""Typed text as the words of the notation, whatever script its numbers and places are in."""

import re
import unicodedata
from functools import cache

from seti.v1 import components_pb2 as parts
from seti_text import names
from seti_text.language import ENGLISH, current_language, languages, using

_FILLERS = {"a", "and", "at", "for", "from", "on", "the", "to"}
_SYNONYMS = {
    "analyse": "analyze",
    "cards": "card",
    "credits": "credit",
    "no": "skip",
    "yes": "accept",
}
_NUMBER = r"et\.\d+|(?<= )-\d+|\d+(?:\.\d+)*"


def words_of(text: str) -> list[str]:
    plain = re.sub("['\u2019]", "", unicodedata.normalize("NFKC", text).casefold())
    marks = ""
    if not plain.isascii():
        plain = re.sub(r"\d", lambda digit: str(int(digit[0])), plain)
        # To `re` a vowel mark is no letter, though it is a part of its word.
        marks = "".join(sorted({f"|{c}" for c in plain if unicodedata.category(c)[0] == "M"}))
    plain = re.sub(r"\bet[\s.\-]*0*(?=\d)", "et.", plain)
    words = re.findall(rf"{_NUMBER}|[^\W\d_](?:[^\W\d_]{marks})*", plain)
    words = [re.sub(r"^0+(?=\d)", "", word) for word in words]
    return [_SYNONYMS.get(w, w) for i, w in enumerate(words) if i == 0 or w not in _FILLERS]


def in_english(word: str) -> str:
    """The English for a word of a place's name in another language. Any other word stays.

    In another script the language doesn't matter, and a part that fits just one name is enough.
    """
    if word.isascii():
        return _places(current_language()).get(word, word)
    places = {native: english for code in languages() for native, english in _places(code).items()}
    fitting = {english for native, english in places.items() if word in native}
    return places.get(word) or (fitting.pop() if len(fitting) == 1 else word)


@cache
def _places(language: str) -> dict[str, str]:
    return {
        native: english
        for names_in_both in zip(_place_names(language), _place_names(ENGLISH), strict=True)
        for native, english in zip(*map(words_of, names_in_both), strict=False)
        if native != english
    }


def _place_names(language: str) -> list[str]:
    with using(language):
        return [
            *map(names.body_name, range(parts.BODY_EARTH, parts.BODY_COMET)),
            *map(names.short_body_name, range(parts.BODY_EARTH, parts.BODY_EMPTY)),
            *map(names.short_moon_name, parts.Moon.values()[1:]),
            *map(names.moon_name, parts.Moon.values()[1:]),
            *map(names.star_name, parts.Star.values()[1:]),
        ]
