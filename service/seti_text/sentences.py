"""Events as plain sentences."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from seti.v1 import components_pb2 as parts
from seti.v1 import events_pb2 as events
from seti_engine import Event
from seti_text.names import (
    amount_text,
    body_name,
    card_title,
    craft_place,
    gold_side_name,
    seat_name,
    side_name,
    space_text,
    species_name,
    star_name,
    tech_name,
    trace_name,
)
from seti_text.prose import listed
from seti_text.rewards import sample_text

_DISCARDED_FOR: dict[int, str] = {
    events.DISCARD_REASON_CORNER: " for its corner",
    events.DISCARD_REASON_SIGNAL: " for a signal",
    events.DISCARD_REASON_EXCHANGE: " in an exchange",
    events.DISCARD_REASON_HAND_LIMIT: " to get down to the hand limit",
    events.DISCARD_REASON_INCOME: " for its income",
}
_OUT_BY: dict[int, str] = {
    events.OUT_REASON_RESIGNED: "resigns",
    events.OUT_REASON_TIMED_OUT: "runs out of time",
    events.OUT_REASON_FORFEITED: "forfeits",
}
_DISCS = {1: "disc 1 turns", 2: "discs 1 and 2 turn", 3: "all three discs turn"}


class _Clause(NamedTuple):
    """A deed and who did it, or a whole sentence with no doer."""

    text: str
    doer: str = ""

    def __str__(self) -> str:
        return f"{self.doer} {self.text}." if self.doer else self.text


def event_text(event: Event, names: Sequence[str] = ()) -> str:
    """One sentence, or nothing for a kind of event that this version doesn't know.

    `names` are by seat, and are inserted as they are: escape them for wherever the text goes.
    """
    return str(_clause(event, names))


def narrate(happened: Iterable[Event], names: Sequence[str] = ()) -> list[str]:
    """A sentence for each event, but only one for a seat's run of payments and gains."""
    return [str(clause) for clause in _clauses(happened, names)]


def paragraph(happened: Iterable[Event], names: Sequence[str] = ()) -> str:
    """The same as running text, which names a player once for several deeds in a row."""
    sentences = []
    for doer, run in groupby(_clauses(happened, names), lambda clause: clause.doer):
        texts = [clause.text for clause in run]
        sentences += [str(_Clause("; ".join(texts), doer))] if doer else texts
    return " ".join(sentences)


def _clauses(happened: Iterable[Event], names: Sequence[str]) -> Iterator[_Clause]:
    for seat, run in groupby(happened, _accounted_seat):
        if seat is None:
            yield from (clause for event in run if (clause := _clause(event, names)).text)
        else:
            yield _Clause(_account(run), seat_name(seat, names))


def _clause(event: Event, names: Sequence[str]) -> _Clause:
    kind = event.WhichOneof("kind")
    if kind is None:
        return _Clause("")
    happening = getattr(event, kind)
    who = seat_name(event.seat, names) if event.HasField("seat") else ""
    if sentence := _of_the_table(happening, who, names):
        return _Clause(sentence)
    deed = _with_cards(happening) or _on_the_board(happening) or _with_aliens(happening)
    return _Clause(deed or _at_the_end(happening), who or "A neutral marker")


def _accounted_seat(event: Event) -> int | None:
    return event.seat if event.WhichOneof("kind") in ("paid", "gained") else None


def _account(run: Iterable[Event]) -> str:
    totals: dict[str, Counter[int]] = {}
    for event in run:
        verb, amount = ("pays", event.paid) if event.HasField("paid") else ("gains", event.gained)
        totals.setdefault(verb, Counter())[amount.resource] += amount.count
    clauses = [
        f"{verb} {listed(amount_text(*amount) for amount in amounts.items())}"
        for verb, amounts in totals.items()
    ]
    several = any(len(amounts) > 1 for amounts in totals.values())
    return (", and " if several else " and ").join(clauses)


def _of_the_table(happening: object, who: str, names: Sequence[str]) -> str:
    """The sentences whose subject is not a seat."""
    match happening:
        case events.RoundStarted(round=number):
            return f"Round {number} begins."
        case events.TurnStarted(number=number):
            return f"Turn {number} is {who}'s."
        case events.Rotated(disc=disc):
            return f"The solar system rotates: {_DISCS.get(disc, 'the discs turn')}."
        case events.Moved(pushed=True):
            return f"{who}'s {_piece(happening)} is pushed to {_destination(happening)}."
        case events.CardDiscarded(card=card) if not who:
            return f"{card_title(card)} is discarded."
        case events.CardTurnedUp(card=card):
            return f"{card_title(card)} is turned face up."
        case events.DeckRebuilt():
            return "The discards are shuffled into a new deck."
        case events.SectorCompleted() if not who:
            return f"The signals {_target(happening)} are complete."
        case events.SpeciesDiscovered(side=side, species=species):
            return f"The {side_name(side)} species is discovered: {species_name(species)}."
        case events.AnomalyTriggered(colour=colour):
            outcome = f"{who} gains its reward" if who else "nobody leads its column"
            return f"Earth reaches the {trace_name(colour)} anomaly, and {outcome}."
        case events.MessageArrived(card=card):
            return f"{who}'s message {card_title(card) if card else 'tile'} arrives."
        case events.GameEnded(scores=scores):
            totals = (f"{seat_name(seat, names)} {score}" for seat, score in enumerate(scores))
            return f"The game ends: {', '.join(totals)}."
    return ""


def _with_cards(happening: object) -> str:
    match happening:
        case events.Gained(resource=resource, count=count):
            return f"gains {amount_text(resource, count)}"
        case events.Paid(resource=resource, count=count):
            return f"pays {amount_text(resource, count)}"
        case events.CardPlayed(card=card):
            return f"plays {card_title(card)}"
        case events.CardGained():
            return _gaining(happening)
        case events.CardDiscarded(card=card, reason=reason):
            return f"discards {card_title(card)}{_DISCARDED_FOR.get(reason, '')}"
        case events.CardTucked(card=card):
            return f"tucks {card_title(card)} as income"
        case events.CardShown(card=card):
            return f"shows {card_title(card)}"
        case events.SpaceCovered(card=card, space=space):
            return f"covers space {space} of {card_title(card)}"
        case events.MissionCompleted(card=card):
            return f"completes the mission {card_title(card)}"
        case events.Passed():
            return "passes"
        case events.IncomeTaken():
            return "takes income"
        case events.SeatOut(reason=reason):
            return _OUT_BY.get(reason, "is out")
    return ""


def _gaining(gain: events.CardGained) -> str:
    unseen = f"a card of the {species_name(gain.species)} deck" if gain.species else "a card"
    card = card_title(gain.card) if gain.card else unseen
    match gain.source:
        case events.CARD_SOURCE_FACE_UP:
            return f"takes the face-up {card}" if gain.species else f"takes {card} from the row"
        case events.CARD_SOURCE_ROUND_STACK:
            return f"keeps {card} from the end-of-round stack"
        case events.CARD_SOURCE_PLAY:
            return f"takes {card} back into the hand"
    return f"draws {card}"


def _on_the_board(happening: object) -> str:
    match happening:
        case events.Launched():
            return "launches a probe"
        case events.Moved(from_space=start):
            return (
                f"moves a {_piece(happening)} from {space_text(start)} to {_destination(happening)}"
            )
        case events.CraftPlaced(craft=craft):
            verb = "orbits" if craft.kind == parts.CRAFT_KIND_ORBITER else "lands on"
            return f"{verb} {craft_place(craft)}"
        case events.CraftRemoved(craft=craft):
            what = "an orbiter of" if craft.kind == parts.CRAFT_KIND_ORBITER else "a lander on"
            return f"gives up {what} {craft_place(craft)}"
        case events.ScanStarted():
            return "scans"
        case events.SignalMarked():
            return f"marks a signal {_target(happening)}"
        case events.SectorCompleted(star=star):
            return f"wins the sector of {star_name(star)}"
        case events.Analyzed():
            return "analyzes data, which empties the computer"
        case events.DataPlaced(position=position, lower=lower):
            return f"places data {'below' if lower else 'on'} computer space {position}"
        case events.TechTaken(tech=tech):
            return f"researches {tech_name(tech)}"
        case events.TechPlaced(tech=tech, position=position):
            return f"puts {tech_name(tech)} in computer slot {position}"
        case events.GoldTileMarked(side=side, points=points):
            return f"marks the gold tile {gold_side_name(side)}, at {_points(points)} each"
    return ""


def _with_aliens(happening: object) -> str:
    match happening:
        case events.TraceMarked(side=side, trace=trace):
            place = {
                parts.TRACE_PLACE_DISCOVERY: "a discovery space",
                parts.TRACE_PLACE_OVERFLOW: "the overflow",
            }.get(trace.place, f"board space {trace.space}")
            colour = trace_name(trace.colour)
            return f"marks a {colour} trace on {place} of the {side_name(side)} species"
        case events.SamplesSeen(planet=planet, samples=samples):
            seen = f": {'; '.join(map(sample_text, samples))}" if samples else ""
            return f"looks at the samples at {body_name(planet)}{seen}"
        case events.SampleCollected(planet=planet, capsule=capsule, sample=sample):
            return f"puts {_sample(sample)} from {body_name(planet)} in capsule {capsule}"
        case events.SampleStudied(planet=planet, sample=sample):
            return f"studies {_sample(sample)} at {body_name(planet)}"
        case events.SampleDelivered(capsule=capsule, sample=sample):
            return f"delivers {_sample(sample)} in capsule {capsule}"
        case events.MessageSent(card=card, arrives_at=score):
            message = f"the message {card_title(card)}" if card else "the message tile"
            return f"sends {message}, which arrives at {_points(score)}"
        case events.ExertianPlayed(card=card):
            return f"plays {card_title(card) if card else 'an Exertian card'} face down"
    return ""


def _at_the_end(happening: object) -> str:
    match happening:
        case events.CardScored(card=card, points=points):
            return f"scores {_points(points)} for {card_title(card)}"
        case events.GoldTileScored(side=side, points=points):
            return f"scores {_points(points)} for the gold tile {gold_side_name(side)}"
        case events.DangerScored(danger=danger, points_lost=lost):
            return f"has {danger} danger, and loses {_points(lost) if lost else 'nothing'}"
    raise NotImplementedError(f"{type(happening).__name__} has no sentence")


def _piece(move: events.Moved) -> str:
    return "capsule" if move.capsule else "probe"


def _destination(move: events.Moved) -> str:
    space = space_text(move.to_space)
    return space if move.body == parts.BODY_EMPTY else f"{body_name(move.body)} at {space}"


def _target(signal: events.SignalMarked | events.SectorCompleted) -> str:
    if signal.on_tile:
        return f"on {body_name(parts.BODY_OUMUAMUA)}"
    return f"at {star_name(signal.star)}"


def _sample(sample: int) -> str:
    return f"a sample ({sample_text(sample)})" if sample else "a sample"


def _points(count: int) -> str:
    return amount_text(parts.RESOURCE_POINT, count)
