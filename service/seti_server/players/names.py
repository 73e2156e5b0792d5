"""What a player may be called, and when two names are the same."""

import hashlib
import re
import unicodedata

from seti.v1.errors_pb2 import ERROR_REASON_NAME_TAKEN
from seti.v1.player_service_pb2 import Account
from seti_server.errors import RefusalError, invalid, quoted
from seti_server.settings import FIRST_BOTS

LONGEST_NAME = 40
SEAT_PLAYERS = 4
_SEAT_PLAYER = re.compile(r"\(seat \d of [0-9a-f]{8}\)$")
# Invisible, but part of how Thai, Persian, Indic scripts and emoji are written.
_JOINERS = "\u200b\u200c\u200d"
_CONTROLS = ("Cc", "Cf", "Zl", "Zp")
# These draw nothing, so they can't tell two names apart: Unicode's default ignorable code points,
# and a few fillers.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffc\U00016fe4\U0001bca0-\U0001bca3"
    "\U0001d159\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
# These draw a gap: the empty Braille cell, and two blank hieroglyphs.
_GAPS = re.compile("[\u2800\U00013441\U00013442]")
# The few that `earlier_name_key` leaves out.
_FIRST_INVISIBLE = dict.fromkeys(
    [*map(ord, _JOINERS), 0x34F, 0x115F, 0x1160, *range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)]
)


def checked_name(text: str) -> str:
    """The name as it is stored and shown."""
    name = checked_text(text, "name", LONGEST_NAME)
    folded = _folded(_visible(name))
    # Later bots have names that players may already use, so those stay free.
    if folded in FIRST_BOTS or _SEAT_PLAYER.search(folded):
        owner = "a built-in bot" if folded in FIRST_BOTS else "a seat player"
        raise RefusalError(
            ERROR_REASON_NAME_TAKEN, f"The name {quoted(name)} is {owner}'s. Choose another."
        )
    return name


def seat_player_names(organiser: Account) -> list[str]:
    """Nobody can register these, so nobody can take them first."""
    stem, tag = organiser.name[:16].strip(), organiser.id[-8:]
    return [f"{stem} (seat {seat} of {tag})" for seat in range(SEAT_PLAYERS)]


def checked_text(text: str, what: str, longest: int) -> str:
    """One visible line that drives no terminal. `what` is its noun in a refusal."""
    line = unicodedata.normalize("NFC", text.strip()[: 4 * longest])
    if len(line) > longest:
        raise invalid(f"The {what} can have at most {longest} characters. Choose a shorter one.")
    for character in set(text):
        if unicodedata.category(character) in _CONTROLS and character not in _JOINERS:
            raise invalid(
                f"The {what} {quoted(text)} has a control character (U+{ord(character):04X}). "
                "Leave it out."
            )
    if not _folded(_visible(line)):
        raise invalid(f"The {what} is empty. Give one with at least one visible character.")
    return line


def name_key(name: str) -> str:
    """The same for names that differ only in case, spacing, form or what draws nothing."""
    return earlier_name_key(_visible(name[: 8 * LONGEST_NAME]))


def earlier_name_key(name: str) -> str:
    """Where version 1.0 stored a player. It differs only if the name has something invisible."""
    return hashlib.sha256(_folded(name[: 8 * LONGEST_NAME]).encode()).hexdigest()[:20]


def _visible(name: str) -> str:
    return _GAPS.sub(" ", _INVISIBLE.sub("", name))


def _folded(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold()
    return " ".join(folded.translate(_FIRST_INVISIBLE).split())
