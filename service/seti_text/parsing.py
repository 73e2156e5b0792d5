"""Finding the legal action that a person's text means."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass

from seti.v1 import components_pb2 as parts
from seti_engine import Action, SetiError, View
from seti_text import names
from seti_text.language import ENGLISH, N_, _, using
from seti_text.notation import FIRST_WORDS, card_of, verb_and_arguments
from seti_text.prose import joined_sentences, listed
from seti_text.refusals import legal_now, quoted
from seti_text.words import in_english, words_of

Words = Sequence[str]

_LONGEST_TEXT = 200
_MOST_SUGGESTIONS = 6
# Titan is a moon in its own right, and never short for Titania.
_NEVER_SHORT = {"titan"}
_DIRECTIONS = {names.SECTORS: "out", -names.SECTORS: "in", 1: "ccw", 1 - names.SECTORS: "ccw"}


class ActionTextError(SetiError, ValueError):
    """A text names no legal action, or several."""

    def __init__(self, message: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.suggestions = list(suggestions)
        """The texts of the legal actions that may have been meant, likeliest first."""


@dataclass(frozen=True)
class _Choice:
    action: Action
    text: str
    verb: Words
    arguments: Words
    spelt_out: Words
    """The arguments together with the names of what they stand for."""


def parse_action(
    text: str, legal: Sequence[Action], view: View | None = None, *, language: str | None = None
) -> Action:
    """The one action of `legal` that the text means, or else an `ActionTextError`.

    Case and spacing don't matter. Words may be cut short and arguments left out while only one
    action fits, but numbers are always whole. A card may go by its name. With the view, so may a
    star, a species and what a move leads to. Digits and places' names may be in another script.
    `language` is that of the error.
    """
    with using(language):
        return _parse(text, legal, view)


def _parse(text: str, legal: Sequence[Action], view: View | None) -> Action:
    typed, choices = _typed(text), _choices(legal, view)
    if not typed or len(text.strip()) > _LONGEST_TEXT:
        raise _error(_("{text} is not an action.", text=quoted(text)), legal_now(legal))
    fitting = _best_fits(typed, choices)
    if len(fitting) == 1:
        return fitting[0].action
    if fitting:
        texts = [choice.text for choice in fitting]
        problem = _("{text} could be {actions}.", text=quoted(text), actions=_either(texts))
        raise ActionTextError(problem, texts)
    raise _no_fit(quoted(text), typed, choices)


def fitting_actions(text: str, actions: Sequence[Action], view: View) -> list[Action]:
    """All of the actions that `parse_action` could take the text to mean."""
    typed = _typed(text)
    return [each.action for each in _best_fits(typed, _choices(actions, view))] if typed else []


def _typed(text: str) -> Words:
    return list(map(in_english, words_of(text[:_LONGEST_TEXT])))


def _choices(actions: Sequence[Action], view: View | None) -> list[_Choice]:
    with using(ENGLISH):
        return [_choice(action, view) for action in actions]


def _error(problem: str, advice: str, suggestions: Sequence[str] = ()) -> ActionTextError:
    return ActionTextError(joined_sentences([problem, advice]), suggestions)


def _is_number(word: str) -> bool:
    return word[-1].isdigit()


def _choice(action: Action, view: View | None) -> _Choice:
    verb, arguments = verb_and_arguments(action)
    text = " ".join([verb, *arguments])
    skipped = len(verb.split())
    spelt_out = " ".join([verb, *_spelt_out(action, arguments, view)])
    return _Choice(
        action, text, verb.split(), words_of(text)[skipped:], words_of(spelt_out)[skipped:]
    )


def _spelt_out(action: Action, arguments: list[str], view: View | None) -> list[str]:
    if card := card_of(action):
        return [arguments[0], names.card_name(card), *arguments[1:]]
    match kind := action.WhichOneof("kind"):
        case "end_turn":
            return ["turn"]
        case "pass_round":
            return ["round"]
        case "launch":
            return ["probe"]
        case "place_data" if not arguments:
            return ["top"]
        case "land" if action.land.moon:
            return [names.moon_name(action.land.moon)]
        case "move":
            *piece, start, end = arguments
            move = action.move
            found = view.spaces[move.to_space : move.to_space + 1] if view else []
            bodies = [names.slug(parts.Body.DESCRIPTOR, body) for body in found]
            direction = _DIRECTIONS.get(move.to_space - move.from_space, "cw")
            return [*piece, start, direction, end, *bodies]
        case "mark_signal" | "choose_sector" | "complete_sector" if view:
            sector = getattr(action, kind).sector
            if arguments == [str(sector)]:
                return [*arguments, names.star_name(view.table.sectors[sector].star)]
        case "mark_trace" if view:
            if species := view.table.aliens[action.mark_trace.side - 1].species:
                return [arguments[0], names.species_name(species), *arguments[1:]]
    return arguments


def _best_fits(typed: Words, choices: list[_Choice]) -> list[_Choice]:
    if exact := [c for c in choices if typed == [*c.verb, *c.arguments]]:
        return exact
    fitting = [c for c in choices if _fits(typed, c, whole=True)]
    fitting = fitting or [c for c in choices if _fits(typed, c, whole=False)]
    # One space alone is where a move ends, not where it starts.
    arriving = [c for c in fitting if c.verb == ["move"] and c.arguments[-1] == typed[-1]]
    fitting = arriving or fitting
    # `la mars` is `land mars` cut short, even while `land mars 2` is legal too.
    complete = [c for c in fitting if len(typed) == len(c.verb) + len(c.arguments) > 1]
    same_verb = len({c.verb[0] for c in fitting}) == 1
    return (
        complete if same_verb and len(complete) == 1 and _extend(complete[0], fitting) else fitting
    )


def _extend(shortest: _Choice, choices: list[_Choice]) -> bool:
    return all(f"{choice.text} ".startswith(f"{shortest.text} ") for choice in choices)


def _fits(typed: Words, choice: _Choice, *, whole: bool) -> bool:
    if not all(_begins(word, full) for word, full in zip(typed, choice.verb, strict=False)):
        return False
    rest = typed[len(choice.verb) :]
    # A number alone is an id, never part of a name: `play 11` is not Pioneer 11.
    named = not all(map(_is_number, rest))
    numbers = [word for word in choice.arguments if _is_number(word)]
    # Numbers are left out from the end, but for a move's, which may give just its destination.
    if not named and rest != numbers[: len(rest)] and (choice.verb, len(rest)) != (["move"], 1):
        return False
    remaining = iter(choice.spelt_out if named else choice.arguments)
    return all(
        any(word == full or (not whole and _begins(word, full)) for full in remaining)
        for word in rest
    )


def _begins(word: str, full: str) -> bool:
    if _is_number(word) or _is_number(full) or word in _NEVER_SHORT:
        return word == full
    return full.startswith(word)


def _no_fit(text: str, typed: Words, choices: list[_Choice]) -> ActionTextError:
    meant = [command for command in FIRST_WORDS if command.startswith(typed[0])]
    problem = _(
        N_("{text} is not legal now.") if meant else N_("{text} is not an action."), text=text
    )
    meant = meant or difflib.get_close_matches(typed[0], FIRST_WORDS, n=2, cutoff=0.65)
    near = [choice for choice in choices if choice.verb[0] in meant]
    if not near and meant and typed[0] not in meant[0]:
        problem = _(
            '{text} is not an action, and "{verb}" is not legal now.', text=text, verb=meant[0]
        )
    if not near:
        return _error(problem, legal_now(choice.action for choice in choices))
    scored = sorted(((_similarity(typed, c), c.text) for c in near), key=lambda pair: -pair[0])
    texts = [text for score, text in scored if score > scored[0][0] - 0.1]
    return _error(problem, _("Did you mean {actions}?", actions=_either(texts)), texts)


def _similarity(typed: Words, choice: _Choice) -> float:
    """The mean, over the typed words, of how close each is to one of the choice's."""
    words = [*choice.verb, *choice.arguments, *choice.spelt_out]
    return sum(max(_closeness(word, full) for full in words) for word in typed) / len(typed)


def _closeness(word: str, full: str) -> float:
    if _is_number(word):
        return word == full
    ratio = difflib.SequenceMatcher(None, word, full).ratio()
    return ratio if ratio >= 0.6 else 0


def _either(texts: list[str]) -> str:
    shown = [f'"{text}"' for text in texts[:_MOST_SUGGESTIONS]]
    more = [_("{number} more", number=len(texts) - len(shown))] if len(texts) > len(shown) else []
    return listed(shown + more, "or")
