"""What the page's script is told of a game, as plain JSON values."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

import seti_engine as engine
from seti.v1.catalog_pb2 import CardInfo, Reward
from seti.v1.components_pb2 import Amount
from seti.v1.facts_pb2 import Facts
from seti.v1.record_pb2 import Position, Record
from seti_records.positions import record_positions
from seti_records.turns import ending_text, turns_of
from seti_text.catalog import tech_text
from seti_text.lookup import CatalogIndex, catalog_index, facts_of
from seti_text.names import POINT_SOURCES, amount_text, short_moon_name, short_tech_name, slug
from seti_text.prose import printable
from seti_text.rewards import things

_CARD_FIELDS = ("id", "name", "text", "cost", "sector", "income", "species")
_SEAT_FACTS_LEFT_OUT = ("secret_goals", "projected_points", "projection_is_exact")


def story_of(record: Record, names: Sequence[str]) -> dict[str, Any]:
    started = record.start_time.seconds if record.HasField("start_time") else None
    index = catalog_index(record.rules_revision)
    return {
        "id": printable(record.game_id),
        "names": list(names),
        "rules": engine.rules_name(record.rules),
        "started": started,
        "results": [{**_plain(r), "out": ending_text(r.ending)} for r in record.results],
        "sources": POINT_SOURCES,
        "catalog": _catalog(index),
        "tech_texts": [tech_text(tech, record.rules) for tech in index.catalog.techs],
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
    before, facts_before = None, Facts()
    for position in record_positions(record):
        made = record.decisions[before.decisions if before else 0 : position.decisions]
        moves = [
            [event.seat, event.moved.from_space, event.moved.to_space]
            for decision in made
            for event in decision.events
            if event.HasField("moved")
        ]
        facts = _facts(position, record.rules_revision)
        changes = _changes(position, before) | _changed_facts(facts, facts_before)
        yield {"changes": changes, "moves": moves}
        before, facts_before = position, facts


def _facts(position: Position, revision: int) -> Facts:
    """As they are for someone who sees every played Exertian card, which the page shows."""
    view = engine.View(table=position.table, spaces=position.spaces, rules_revision=revision)
    for player, secrets in zip(view.table.players, position.secrets, strict=True):
        player.exertians_revealed[:] = secrets.exertians_played
    return facts_of(view, actions=False)


def _changed_facts(now: Facts, before: Facts) -> dict[str, Any]:
    """Both lists are empty for rules that are newer than this version's."""
    return {
        "standings": [
            _fields(seat, before.seats[at] if before.seats else None, but=_SEAT_FACTS_LEFT_OUT)
            for at, seat in enumerate(now.seats)
        ],
        "anomaly_facts": [_plain(anomaly) for anomaly in now.anomalies],
    }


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
        return {"text": value.text, "short": things(value.effects, short=True)}
    if isinstance(value, Amount):
        return amount_text(value.resource, value.count) if value.count else ""
    return _plain(value) if isinstance(value, Message) else value


@cache
def _catalog(index: CatalogIndex) -> dict[str, Any]:
    catalog = _fields(index.catalog, None, but=("cards", "presets", "spaces", "main_actions"))
    catalog["techs"] = [
        _fields(t, None, but=("ability", "house_ability")) for t in index.catalog.techs
    ]
    fields = CardInfo.DESCRIPTOR.fields_by_name
    catalog["cards"] = {
        number: {name: value for name in _CARD_FIELDS if (value := _field(card, fields[name]))}
        | {"corner": card.corner.text}
        for number, card in index.cards.items()
    }
    for told, tech in zip(catalog["techs"], index.catalog.techs, strict=True):
        told["short_name"] = short_tech_name(tech.tech, tech.kind)
    for told, planet in zip(catalog["planets"], index.catalog.planets, strict=True):
        for told_moon, moon in zip(told["moons"], planet.moons, strict=True):
            told_moon["short_name"] = short_moon_name(moon.moon)
    return catalog
