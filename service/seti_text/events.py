"""Each kind of event as a clause: a sentence without its full stop."""

from collections.abc import Sequence

from seti.v1 import components_pb2 as parts
from seti.v1 import events_pb2 as events
from seti.v1.solo_pb2 import ObjectiveRevealed
from seti_text.language import N_, _, ngettext
from seti_text.names import (
    amount_text,
    body_name,
    card_title,
    craft_place,
    gold_side_name,
    objective_id,
    seat_name,
    side_name,
    space_text,
    species_name,
    star_name,
    tech_name,
    trace_name,
)
from seti_text.prose import joined, joined_clauses
from seti_text.rewards import sample_text
from seti_text.solo_events import solo_clause

_ROTATIONS = {
    1: N_("The solar system rotates: disc 1 turns"),
    2: N_("The solar system rotates: discs 1 and 2 turn"),
    3: N_("The solar system rotates: all three discs turn"),
}
_DISCARDS: dict[int, str] = {
    events.DISCARD_REASON_CORNER: N_("{who} discards {card} for its corner"),
    events.DISCARD_REASON_SIGNAL: N_("{who} discards {card} for a signal"),
    events.DISCARD_REASON_EXCHANGE: N_("{who} discards {card} in an exchange"),
    events.DISCARD_REASON_HAND_LIMIT: N_("{who} discards {card} to get down to the hand limit"),
    events.DISCARD_REASON_INCOME: N_("{who} discards {card} for its income"),
}
_CARD_GAINS: dict[int, str] = {
    events.CARD_SOURCE_FACE_UP: N_("{who} takes {card} from the row"),
    events.CARD_SOURCE_ROUND_STACK: N_("{who} keeps {card} from the end-of-round stack"),
    events.CARD_SOURCE_PLAY: N_("{who} takes {card} back into the hand"),
}
_GOING_OUT: dict[int, str] = {
    events.OUT_REASON_RESIGNED: N_("{who} resigns"),
    events.OUT_REASON_TIMED_OUT: N_("{who} runs out of time"),
    events.OUT_REASON_FORFEITED: N_("{who} forfeits"),
}
_TRACES: dict[int, str] = {
    parts.TRACE_PLACE_DISCOVERY: N_(
        "{who} marks a {colour} trace on a discovery space of the {side} species"
    ),
    parts.TRACE_PLACE_OVERFLOW: N_(
        "{who} marks a {colour} trace on the overflow of the {side} species"
    ),
}


def table_clause(happening: object, who: str, names: Sequence[str]) -> str:
    """For the events whose subject is not a seat, and otherwise empty. `who` may be empty."""
    match happening:
        case events.RoundStarted(round=number):
            return _("Round {number} begins", number=number)
        case events.TurnStarted(number=number):
            return _("Turn {number} is {who}'s", number=number, who=who)
        case events.Rotated(disc=disc):
            return _(_ROTATIONS.get(disc) or N_("The solar system rotates"))
        case events.Moved(pushed=True, capsule=0):
            return _("{who}'s probe is pushed to {end}", who=who, end=_destination(happening))
        case events.Moved(pushed=True):
            return _("{who}'s capsule is pushed to {end}", who=who, end=_destination(happening))
        case events.CardDiscarded(card=card) if not who:
            return _("{card} is discarded", card=card_title(card))
        case events.CardTurnedUp(card=card):
            return _("{card} is turned face up", card=card_title(card))
        case ObjectiveRevealed(objective=objective):
            return _("Objective {id} is turned face up", id=objective_id(objective))
        case events.DeckRebuilt():
            return _("The discards are shuffled into a new deck")
        case events.SectorCompleted(on_tile=True) if not who:
            return _("The signals on 'Oumuamua are complete")
        case events.SectorCompleted(star=star) if not who:
            return _("The signals at {star} are complete", star=star_name(star))
        case events.SpeciesDiscovered(side=side, species=species):
            return _(
                "The {side} species is discovered: {species}",
                side=side_name(side),
                species=species_name(species),
            )
        case events.AnomalyTriggered(colour=colour):
            led = N_("Earth reaches the {colour} anomaly, and {who} gains its reward")
            unled = N_("Earth reaches the {colour} anomaly, and nobody leads its column")
            return _(led if who else unled, colour=trace_name(colour), who=who)
        case events.MessageArrived(card=0):
            return _("{who}'s message tile arrives", who=who)
        case events.MessageArrived(card=card):
            return _("{who}'s message {card} arrives", who=who, card=card_title(card))
        case events.GameEnded(scores=scores):
            totals = (f"{seat_name(seat, names)} {score}" for seat, score in enumerate(scores))
            return _("The game ends: {scores}", scores=joined(totals))
    return ""


def player_clause(happening: object, who: str) -> str:
    """For all other events. Running text leaves `who` empty after a player's first clause."""
    return (
        solo_clause(happening, who)
        or _with_cards(happening, who)
        or _on_the_board(happening, who)
        or _with_aliens(happening, who)
        or _at_the_end(happening, who)
    )


def _with_cards(happening: object, who: str) -> str:
    match happening:
        case events.Gained(resource=resource, count=count):
            return _("{who} gains {gain}", who=who, gain=amount_text(resource, count))
        case events.Paid(resource=resource, count=count):
            return _("{who} pays {cost}", who=who, cost=amount_text(resource, count))
        case events.CardPlayed(card=card):
            return _("{who} plays {card}", who=who, card=card_title(card))
        case events.CardGained():
            return _gaining(happening, who)
        case events.CardDiscarded(card=card, reason=reason):
            message = _DISCARDS.get(reason) or N_("{who} discards {card}")
            return _(message, who=who, card=card_title(card))
        case events.CardTucked(card=card):
            return _("{who} tucks {card} as income", who=who, card=card_title(card))
        case events.CardShown(card=card):
            return _("{who} shows {card}", who=who, card=card_title(card))
        case events.SpaceCovered(card=card, space=space):
            title = card_title(card)
            return _("{who} covers space {space} of {card}", who=who, space=space, card=title)
        case events.MissionCompleted(card=card):
            return _("{who} completes the mission {card}", who=who, card=card_title(card))
        case events.Passed():
            return _("{who} passes", who=who)
        case events.IncomeTaken():
            return _("{who} takes income", who=who)
        case events.SeatOut(reason=reason):
            return _(_GOING_OUT.get(reason) or N_("{who} is out"), who=who)
    return ""


def _gaining(gain: events.CardGained, who: str) -> str:
    if gain.card:
        card = card_title(gain.card)
    elif gain.species:
        card = _("a card of the {species} deck", species=species_name(gain.species))
    else:
        card = _("a card")
    if gain.species and gain.source == events.CARD_SOURCE_FACE_UP:
        return _("{who} takes the face-up {card}", who=who, card=card)
    return _(_CARD_GAINS.get(gain.source) or N_("{who} draws {card}"), who=who, card=card)


def _on_the_board(happening: object, who: str) -> str:
    match happening:
        case events.Launched():
            return _("{who} launches a probe", who=who)
        case events.Moved(from_space=start, capsule=capsule):
            of_probe = N_("{who} moves a probe from {start} to {end}")
            message = N_("{who} moves a capsule from {start} to {end}") if capsule else of_probe
            return _(message, who=who, start=space_text(start), end=_destination(happening))
        case events.CraftPlaced(craft=craft) if craft.kind == parts.CRAFT_KIND_ORBITER:
            return _("{who} orbits {place}", who=who, place=craft_place(craft))
        case events.CraftPlaced(craft=craft):
            return _("{who} lands on {place}", who=who, place=craft_place(craft))
        case events.CraftRemoved(craft=craft) if craft.kind == parts.CRAFT_KIND_ORBITER:
            return _("{who} gives up an orbiter of {place}", who=who, place=craft_place(craft))
        case events.CraftRemoved(craft=craft):
            return _("{who} gives up a lander on {place}", who=who, place=craft_place(craft))
        case events.ScanStarted():
            return _("{who} scans", who=who)
        case events.SignalMarked(on_tile=True):
            return _("{who} marks a signal on 'Oumuamua", who=who)
        case events.SignalMarked(star=star):
            return _("{who} marks a signal at {star}", who=who, star=star_name(star))
        case events.SectorCompleted(star=star):
            return _("{who} wins the sector of {star}", who=who, star=star_name(star))
        case events.Analyzed():
            return _("{who} analyzes data, which empties the computer", who=who)
        case events.DataPlaced(position=position, lower=True):
            return _("{who} places data below computer space {space}", who=who, space=position)
        case events.DataPlaced(position=position):
            return _("{who} places data on computer space {space}", who=who, space=position)
        case events.TechTaken(tech=tech):
            return _("{who} researches {tech}", who=who, tech=tech_name(tech))
        case events.TechPlaced(tech=tech, position=position):
            name = tech_name(tech)
            return _("{who} puts {tech} in computer slot {slot}", who=who, tech=name, slot=position)
        case events.GoldTileMarked(side=side, points=points):
            return _(
                "{who} marks the gold tile {tile}, at {points} each",
                who=who,
                tile=gold_side_name(side),
                points=_points(points),
            )
    return ""


def _with_aliens(happening: object, who: str) -> str:
    match happening:
        case events.TraceMarked(side=side, trace=trace):
            message = _TRACES.get(trace.place) or N_(
                "{who} marks a {colour} trace on board space {space} of the {side} species"
            )
            colour = trace_name(trace.colour)
            return _(message, who=who, colour=colour, space=trace.space, side=side_name(side))
        case events.SamplesSeen(planet=planet, samples=samples):
            seen = N_("{who} looks at the samples at {planet}: {rewards}")
            return _(
                seen if samples else N_("{who} looks at the samples at {planet}"),
                who=who,
                planet=body_name(planet),
                rewards=joined_clauses(map(sample_text, samples)),
            )
        case events.SampleCollected(planet=planet, capsule=capsule, sample=sample):
            return _(
                "{who} puts {sample} from {planet} in capsule {capsule}",
                who=who,
                sample=_sample(sample),
                planet=body_name(planet),
                capsule=capsule,
            )
        case events.SampleStudied(planet=planet, sample=sample):
            what, where = _sample(sample), body_name(planet)
            return _("{who} studies {sample} at {planet}", who=who, sample=what, planet=where)
        case events.SampleDelivered(capsule=capsule, sample=sample):
            return _(
                "{who} delivers {sample} in capsule {capsule}",
                who=who,
                sample=_sample(sample),
                capsule=capsule,
            )
        case events.MessageSent(card=card, arrives_at=score):
            tile = N_("{who} sends the message tile, which arrives at {points}")
            message = N_("{who} sends the message {card}, which arrives at {points}")
            return _(
                message if card else tile, who=who, card=card_title(card), points=_points(score)
            )
        case events.ExertianPlayed(card=0):
            return _("{who} plays an Exertian card face down", who=who)
        case events.ExertianPlayed(card=card):
            return _("{who} plays {card} face down", who=who, card=card_title(card))
    return ""


def _at_the_end(happening: object, who: str) -> str:
    match happening:
        case events.CardScored(card=card, points=points):
            score, title = _points(points), card_title(card)
            return _("{who} scores {points} for {card}", who=who, points=score, card=title)
        case events.GoldTileScored(side=side, points=points):
            return _(
                "{who} scores {points} for the gold tile {tile}",
                who=who,
                points=_points(points),
                tile=gold_side_name(side),
            )
        case events.DangerScored(danger=danger, points_lost=0):
            return _("{who} has {danger} danger, and loses nothing", who=who, danger=danger)
        case events.DangerScored(danger=danger, points_lost=lost):
            return ngettext(
                "{who} has {danger} danger, and loses {count} point",
                "{who} has {danger} danger, and loses {count} points",
                lost,
                who=who,
                danger=danger,
            )
    raise NotImplementedError(f"{type(happening).__name__} has no sentence")


def _destination(move: events.Moved) -> str:
    space = space_text(move.to_space)
    if move.body == parts.BODY_EMPTY:
        return space
    return _("{body} at {space}", body=body_name(move.body), space=space)


def _sample(sample: int) -> str:
    return _("a sample ({reward})", reward=sample_text(sample)) if sample else _("a sample")


def _points(count: int) -> str:
    return amount_text(parts.RESOURCE_POINT, count)
