"""Why an action is refused, for a person. The engine's own errors speak to programmers."""

from collections.abc import Iterable, Sequence

from seti_engine import Action, View
from seti_text.language import _
from seti_text.lookup import facts_of
from seti_text.notation import action_text, first_word, unavailable_command
from seti_text.prose import joined, joined_sentences, printable
from seti_text.requirements import needs_sentence

_LONGEST_QUOTE = 60


def refusal_text(action: Action, legal: Sequence[Action], view: View) -> str:
    """That the action is not legal, and what it needs, or else what is legal."""
    text = action_text(action)
    lacking = {unavailable_command(each): each for each in facts_of(view).unavailable}
    found = lacking.get(text) or lacking.get(first_word(action))
    problem = _("{text} is not legal now.", text=quoted(text))
    return joined_sentences([problem, needs_sentence(found) if found else legal_now(legal)])


def legal_now(legal: Iterable[Action]) -> str:
    verbs = joined(dict.fromkeys(map(first_word, legal)))
    return _("Legal now: {verbs}.", verbs=verbs) if verbs else _("Nothing is legal now.")


def quoted(text: str) -> str:
    """A person's text for a message: short, on one line, and safe to print."""
    plain = " ".join(text[: 8 * _LONGEST_QUOTE].split()).lstrip("\ufeff")
    cut = plain if len(plain) <= _LONGEST_QUOTE else f"{plain[:_LONGEST_QUOTE]}..."
    return f'"{printable(cut)}"'
