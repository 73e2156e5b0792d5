"""Events as sentences, one by one or as running text."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby

from seti_engine import Event
from seti_text.events import player_clause, table_clause
from seti_text.language import N_, _, using
from seti_text.names import amount_text, seat_name
from seti_text.prose import joined_clauses, joined_sentences, listed, sentence

# Who did something, and the clause that says it of them. With nobody, the clause ignores the name.
_Told = tuple[str, Callable[[str], str]]


def event_text(event: Event, names: Sequence[str] = (), *, language: str | None = None) -> str:
    """One sentence, or nothing for a kind of event that this version doesn't know.

    `names` are by seat, and are inserted as they are: escape them for wherever the text goes.
    """
    if event.WhichOneof("kind") is None:
        return ""
    with using(language):
        subject, clause = _told(event, names)
        return sentence(clause(subject))


def narrate(happened: Iterable[Event], names: Sequence[str] = ()) -> list[str]:
    """A sentence for each event, but only one for a seat's run of payments and gains."""
    return [sentence(clause(subject)) for subject, clause in _all_told(happened, names)]


def paragraph(happened: Iterable[Event], names: Sequence[str] = ()) -> str:
    """The same as running text, which names a player once for several deeds in a row."""
    sentences = []
    for subject, run in groupby(_all_told(happened, names), lambda told: told[0]):
        first, *later = (clause for _subject, clause in run)
        texts = [first(subject), *(clause("").strip() for clause in later)]
        sentences += [joined_clauses(texts)] if subject else texts
    return joined_sentences(map(sentence, sentences))


def _all_told(happened: Iterable[Event], names: Sequence[str]) -> Iterator[_Told]:
    for seat, run in groupby(happened, _accounted_seat):
        if seat is None:
            yield from (_told(event, names) for event in run if event.WhichOneof("kind"))
        else:
            yield seat_name(seat, names), partial(_account, list(run))


def _told(event: Event, names: Sequence[str]) -> _Told:
    happening = getattr(event, event.WhichOneof("kind") or "")
    who = seat_name(event.seat, names) if event.HasField("seat") else ""
    if clause := table_clause(happening, who, names):
        return "", lambda _subject: clause
    return who or _("A neutral marker"), partial(player_clause, happening)


def _accounted_seat(event: Event) -> int | None:
    return event.seat if event.WhichOneof("kind") in ("paid", "gained") else None


def _account(run: list[Event], who: str) -> str:
    paid, gained = Counter[int](), Counter[int]()
    for event in run:
        totals, amount = (paid, event.paid) if event.HasField("paid") else (gained, event.gained)
        totals[amount.resource] += amount.count
    if not (paid and gained):
        message = N_("{who} pays {cost}") if paid else N_("{who} gains {gain}")
    elif run[0].HasField("gained"):
        message = N_("{who} gains {gain}, and pays {cost}")
    elif len(paid) == len(gained) == 1:
        message = N_("{who} pays {cost} and gains {gain}")
    else:
        message = N_("{who} pays {cost}, and gains {gain}")
    cost, gain = (listed(amount_text(*each) for each in side.items()) for side in (paid, gained))
    return _(message, who=who, cost=cost, gain=gain)
