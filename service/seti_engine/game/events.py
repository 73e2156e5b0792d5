"""Events, serialized.

Building a message costs far more than parsing one, and messages are mutable, so the rules keep
bytes and each caller gets messages of its own. The game's pieces bound the caches.
"""

from collections.abc import Callable
from functools import cache
from typing import ParamSpec, cast

from seti.v1 import components_pb2 as parts
from seti.v1 import events_pb2 as pb
from seti.v1 import solo_pb2 as solo
from seti.v1.events_pb2 import Event

from . import enums as e
from .causes import Cause

P = ParamSpec("P")


def _event(build: Callable[P, Event]) -> Callable[P, bytes]:
    def encode(*args: P.args, **kwargs: P.kwargs) -> bytes:
        return build(*args, **kwargs).SerializeToString()

    return cast("Callable[P, bytes]", cache(encode))


@_event
def round_started(number: int) -> Event:
    return Event(round_started=pb.RoundStarted(round=number))


@_event
def turn_started(seat: int, number: int) -> Event:
    return Event(seat=seat, turn_started=pb.TurnStarted(number=number))


@_event
def gained(seat: int, resource: e.Resource, count: int, cause: Cause) -> Event:
    return Event(seat=seat, gained=pb.Gained(resource=resource, count=count, cause=cause.message))


@_event
def paid(seat: int, resource: e.Resource, count: int, cause: Cause) -> Event:
    return Event(seat=seat, paid=pb.Paid(resource=resource, count=count, cause=cause.message))


@_event
def card_played(seat: int, card: int) -> Event:
    return Event(seat=seat, card_played=pb.CardPlayed(card=card))


@_event
def launched(seat: int, space: int) -> Event:
    return Event(seat=seat, launched=pb.Launched(space=space))


@_event
def craft_placed(seat: int, kind: e.CraftKind, planet: e.Body, moon: e.Moon, space: int) -> Event:
    craft = parts.Craft(seat=seat, kind=kind, planet=planet, moon=moon, bonus_space=space)
    return Event(seat=seat, craft_placed=pb.CraftPlaced(craft=craft))


@_event
def craft_removed(seat: int, kind: e.CraftKind, planet: e.Body, moon: e.Moon, space: int) -> Event:
    craft = parts.Craft(seat=seat, kind=kind, planet=planet, moon=moon, bonus_space=space)
    return Event(seat=seat, craft_removed=pb.CraftRemoved(craft=craft))


@_event
def scan_started(seat: int) -> Event:
    return Event(seat=seat, scan_started=pb.ScanStarted())


@_event
def analyzed(seat: int) -> Event:
    return Event(seat=seat, analyzed=pb.Analyzed())


@_event
def tech_taken(seat: int, tech: e.Tech, bonus: e.TileBonus) -> Event:
    return Event(seat=seat, tech_taken=pb.TechTaken(tech=tech, bonus=bonus))


@_event
def tech_placed(seat: int, tech: e.Tech, position: int) -> Event:
    return Event(seat=seat, tech_placed=pb.TechPlaced(tech=tech, position=position))


@_event
def passed(seat: int) -> Event:
    return Event(seat=seat, passed=pb.Passed())


@_event
def income_taken(seat: int) -> Event:
    return Event(seat=seat, income_taken=pb.IncomeTaken())


@_event
def data_placed(seat: int, position: int, lower: bool) -> Event:
    return Event(seat=seat, data_placed=pb.DataPlaced(position=position, lower=lower))


@_event
def moved(seat: int, start: int, end: int, capsule: int, body: e.Body, pushed: bool) -> Event:
    move = pb.Moved(from_space=start, to_space=end, capsule=capsule, body=body, pushed=pushed)
    return Event(seat=seat, moved=move)


@_event
def rotated(disc: int) -> Event:
    return Event(rotated=pb.Rotated(disc=disc))


def card_gained(
    seat: int,
    audience: e.Audience,
    card: int,
    source: e.CardSource,
    species: e.Species,
    cause: Cause,
) -> bytes:
    # Joined messages parse as their union, which spares a cache of every card with every cause.
    return _card_gained(seat, audience, card, source, species) + _card_gained_by(cause)


@_event
def _card_gained(
    seat: int, audience: e.Audience, card: int, source: e.CardSource, species: e.Species
) -> Event:
    gain = pb.CardGained(card=card, source=source, species=species)
    return Event(seat=seat, audience=audience, card_gained=gain)


@_event
def _card_gained_by(cause: Cause) -> Event:
    return Event(card_gained=pb.CardGained(cause=cause.message))


@_event
def card_discarded(seat: int | None, card: int, reason: e.DiscardReason) -> Event:
    return Event(seat=seat, card_discarded=pb.CardDiscarded(card=card, reason=reason))


@_event
def card_tucked(seat: int, card: int) -> Event:
    return Event(seat=seat, card_tucked=pb.CardTucked(card=card))


@_event
def card_shown(seat: int, card: int) -> Event:
    return Event(seat=seat, card_shown=pb.CardShown(card=card))


@_event
def card_turned_up(card: int) -> Event:
    return Event(card_turned_up=pb.CardTurnedUp(card=card))


@_event
def deck_rebuilt() -> Event:
    return Event(deck_rebuilt=pb.DeckRebuilt())


@_event
def signal_marked(seat: int, sector: int, on_tile: bool, star: e.Star) -> Event:
    signal = pb.SignalMarked(sector=sector, on_tile=on_tile, star=star)
    return Event(seat=seat, signal_marked=signal)


@_event
def sector_completed(winner: int | None, sector: int, on_tile: bool, star: e.Star) -> Event:
    completed = pb.SectorCompleted(sector=sector, on_tile=on_tile, star=star)
    return Event(seat=winner, sector_completed=completed)


@_event
def trace_marked(
    seat: int | None, side: e.Side, colour: e.TraceColour, place: e.TracePlace, space: int
) -> Event:
    trace = parts.Trace(seat=seat, colour=colour, place=place, space=space)
    return Event(seat=seat, trace_marked=pb.TraceMarked(side=side, trace=trace))


@_event
def space_covered(seat: int, card: int, space: int) -> Event:
    return Event(seat=seat, space_covered=pb.SpaceCovered(card=card, space=space))


@_event
def mission_completed(seat: int, card: int) -> Event:
    return Event(seat=seat, mission_completed=pb.MissionCompleted(card=card))


@_event
def gold_tile_marked(seat: int, side: e.GoldSide, points: int) -> Event:
    return Event(seat=seat, gold_tile_marked=pb.GoldTileMarked(side=side, points=points))


@_event
def species_discovered(side: e.Side, species: e.Species) -> Event:
    return Event(species_discovered=pb.SpeciesDiscovered(side=side, species=species))


@_event
def samples_seen(
    seat: int, audience: e.Audience, planet: e.Body, samples: tuple[e.Sample, ...]
) -> Event:
    seen = pb.SamplesSeen(planet=planet, samples=samples)
    return Event(seat=seat, audience=audience, samples_seen=seen)


@_event
def sample_collected(
    seat: int, audience: e.Audience, planet: e.Body, capsule: int, sample: e.Sample
) -> Event:
    collected = pb.SampleCollected(planet=planet, capsule=capsule, sample=sample)
    return Event(seat=seat, audience=audience, sample_collected=collected)


@_event
def sample_studied(seat: int, planet: e.Body, sample: e.Sample) -> Event:
    return Event(seat=seat, sample_studied=pb.SampleStudied(planet=planet, sample=sample))


@_event
def sample_delivered(seat: int, capsule: int, sample: e.Sample) -> Event:
    return Event(seat=seat, sample_delivered=pb.SampleDelivered(capsule=capsule, sample=sample))


@_event
def anomaly_triggered(leader: int | None, colour: e.TraceColour) -> Event:
    return Event(seat=leader, anomaly_triggered=pb.AnomalyTriggered(colour=colour))


@_event
def message_sent(seat: int, card: int, arrives_at: int) -> Event:
    return Event(seat=seat, message_sent=pb.MessageSent(card=card, arrives_at=arrives_at))


@_event
def message_arrived(seat: int, card: int) -> Event:
    return Event(seat=seat, message_arrived=pb.MessageArrived(card=card))


@_event
def exertian_played(seat: int, audience: e.Audience, card: int) -> Event:
    return Event(seat=seat, audience=audience, exertian_played=pb.ExertianPlayed(card=card))


@_event
def card_scored(seat: int, card: int, points: int) -> Event:
    return Event(seat=seat, card_scored=pb.CardScored(card=card, points=points))


@_event
def gold_tile_scored(seat: int, side: e.GoldSide, points: int) -> Event:
    return Event(seat=seat, gold_tile_scored=pb.GoldTileScored(side=side, points=points))


@_event
def danger_scored(seat: int, danger: int, lost: int) -> Event:
    return Event(seat=seat, danger_scored=pb.DangerScored(danger=danger, points_lost=lost))


@_event
def rival_card_revealed(seat: int, card: int, replaces: int) -> Event:
    revealed = solo.RivalCardRevealed(card=card, replaces=replaces)
    return Event(seat=seat, rival_card_revealed=revealed)


@_event
def rival_acted(seat: int, card: int, action: int, kind: e.RivalActionKind) -> Event:
    return Event(seat=seat, rival_acted=solo.RivalActed(card=card, action=action, kind=kind))


@_event
def rival_card_added(seat: int) -> Event:
    return Event(seat=seat, rival_card_added=solo.RivalCardAdded())


@_event
def rival_tech_spent(seat: int, kind: e.TechKind) -> Event:
    return Event(seat=seat, rival_tech_spent=solo.RivalTechSpent(kind=kind))


@_event
def rival_sample_taken(seat: int, planet: e.Body, sample: e.Sample) -> Event:
    return Event(seat=seat, rival_sample_taken=solo.RivalSampleTaken(planet=planet, sample=sample))


@_event
def objective_revealed(objective: int) -> Event:
    return Event(objective_revealed=solo.ObjectiveRevealed(objective=objective))


@_event
def task_marked(seat: int, objective: int, task: int) -> Event:
    return Event(seat=seat, task_marked=solo.TaskMarked(objective=objective, task=task))


@_event
def objective_completed(seat: int, objective: int) -> Event:
    return Event(seat=seat, objective_completed=solo.ObjectiveCompleted(objective=objective))


@_event
def objectives_spent(seat: int, count: int, missing: int) -> Event:
    return Event(seat=seat, objectives_spent=solo.ObjectivesSpent(count=count, missing=missing))


@_event
def objectives_scored(seat: int, count: int, points: int) -> Event:
    return Event(seat=seat, objectives_scored=solo.ObjectivesScored(count=count, points=points))


def game_ended(scores: list[int]) -> bytes:
    return Event(game_ended=pb.GameEnded(scores=scores)).SerializeToString()
