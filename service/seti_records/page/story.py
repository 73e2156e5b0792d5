"""What the page's script is told of a game, as plain JSON values."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

import seti_engine as engine
from seti.v1.catalog_pb2 import Reward
from seti.v1.components_pb2 import Amount
from seti.v1.record_pb2 import Position, Record
from seti_records.gains import tech_text
from seti_records.names import POINT_SOURCES, amount_text, facts, slug
from seti_records.positions import record_positions
from seti_records.prose import printable
from seti_records.turns import ending_text, turns_of

_CARD_FIELDS = ("id", "name", "text", "cost", "corner", "sector", "income", "species", "spaces")


def story_of(record: Record, names: Sequence[str]) -> dict[str, Any]:
    started = record.start_time.seconds if record.HasField("start_time") else None
    return {
        "id": printable(record.game_id),
        "names": list(names),
        "rules": engine.rules_name(record.rules),
        "started": started,
        "results": [{**_plain(r), "out": ending_text(r.ending)} for r in record.results],
        "sources": POINT_SOURCES,
        "catalog": _catalog(),
        "tech_texts": [tech_text(tech, record.rules) for tech in facts().catalog.techs],
        "tile_slots": list(facts().catalog.oumuamua_slot_points),
        "turns": [
            {
                "number": turn.number,
                "round": turn.round,
                "seat": turn.seat,
                "entries": [
                    [entry.number, entry.seat, entry.action, entry.autopilot, entry.sentences]
                    for entry in turn.entries
                ],
            }
            for turn in turns_of(record, names)
        ],
        "steps": list(_steps(record)),
    }


def _steps(record: Record) -> Iterator[dict[str, Any]]:
    """Each position as its changes from the one before, with the moves made in between."""
    before = None
    for position in record_positions(record):
        made = record.decisions[before.decisions if before else 0 : position.decisions]
        moves = [
            [event.seat, event.moved.from_space, event.moved.to_space]
            for decision in made
            for event in decision.events
            if event.HasField("moved")
        ]
        yield {"changes": _changes(position, before), "moves": moves}
        before = position


def _changes(now: Position, before: Position | None) -> dict[str, Any]:
    """The changed fields. Players and secrets go field by field, since every turn touches them."""
    changes = _fields(now.table, before.table if before else None, but=("players", "steps"))
    changes |= _fields(now, before, but=("table", "secrets"))
    changes["players"] = [
        _fields(player, before.table.players[seat] if before else None, but=("known_cards",))
        for seat, player in enumerate(now.table.players)
    ]
    changes["secrets"] = [
        _fields(secrets, before.secrets[seat] if before else None)
        for seat, secrets in enumerate(now.secrets)
    ]
    changes.pop("discards", None)
    return changes


def _fields(now: Message, before: Message | None, but: Sequence[str] = ()) -> dict[str, Any]:
    return {
        field.name: _field(now, field)
        for field in now.DESCRIPTOR.fields
        if field.name not in but
        and (before is None or getattr(now, field.name) != getattr(before, field.name))
    }


def _plain(message: Message) -> dict[str, Any]:
    return _fields(message, None)


def _field(message: Message, field: Any) -> Any:
    value = getattr(message, field.name)
    if field.is_repeated:
        return [_value(item, field) for item in value]
    if field.has_presence and not field.message_type and not message.HasField(field.name):
        return None
    return _value(value, field)


def _value(value: Any, field: FieldDescriptor) -> Any:
    if field.enum_type:
        return slug(field.enum_type, value) if value else ""
    if isinstance(value, Reward):
        return value.text
    if isinstance(value, Amount):
        return amount_text(value.resource, value.count) if value.count else ""
    return _plain(value) if isinstance(value, Message) else value


@cache
def _catalog() -> dict[str, Any]:
    catalog = _plain(facts().catalog)
    catalog["cards"] = {
        card["card"]: {name: card[name] for name in _CARD_FIELDS if card[name]}
        | {"spaces": len(card["spaces"])}
        for card in catalog["cards"]
    }
    return catalog
