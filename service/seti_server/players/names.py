"""What a player may be called, and when two names are the same."""

import hashlib
import unicodedata

from seti_server.errors import invalid, quoted

LONGEST_NAME = 40
# Invisible, but part of how Thai, Persian, Indic scripts and emoji are written.
_JOINERS = "\u200b\u200c\u200d"
_CONTROLS = ("Cc", "Cf", "Zl", "Zp")
# Variation selectors and Hangul fillers draw nothing, so they can't tell two names apart.
_BLANKS = dict.fromkeys(
    [*map(ord, _JOINERS), 0x34F, 0x115F, 0x1160, *range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)]
)


def checked_name(text: str) -> str:
    """The name as it is stored and shown."""
    name = unicodedata.normalize("NFC", text.strip()[: 4 * LONGEST_NAME])
    if len(name) > LONGEST_NAME:
        raise invalid(f"A name has at most {LONGEST_NAME} characters. Choose a shorter one.")
    for character in set(text):
        if unicodedata.category(character) in _CONTROLS and character not in _JOINERS:
            raise invalid(
                f"The name {quoted(text)} has a control character (U+{ord(character):04X}). "
                "Leave it out."
            )
    if not _folded(name):
        raise invalid("The name is empty. Give one with at least one visible character.")
    return name


def name_key(name: str) -> str:
    """The same for names that differ only in case, spacing or form; and safe in any key."""
    return hashlib.sha256(_folded(name[: 8 * LONGEST_NAME]).encode()).hexdigest()[:20]


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().translate(_BLANKS).split())
