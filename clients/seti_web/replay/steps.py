"""A record as the `Replay` message that the browser draws."""

import base64
import gzip
from bisect import bisect_left
from dataclasses import asdict

import seti_engine as engine
from seti.v1.facts_pb2 import SeatFacts
from seti.v1.game_pb2 import Game
from seti.v1.record_pb2 import Position, Record
from seti.v1.replay_pb2 import Replay, ReplayStep
from seti_records.endings import final_status
from seti_records.positions import record_positions
from seti_records.turns import seat_names, turns_of
from seti_text.lookup import catalog_index, facts_of
from seti_text.prose import printable
from seti_web.json_form import to_json


def packed_replay(record: Record) -> str:
    """The JSON of a sound record's replay, in gzip and base64, which is safe in any element."""
    return base64.b64encode(gzip.compress(to_json(_replay(record)).encode(), 6, mtime=0)).decode()


def summary_of(record: Record) -> str:
    """The result in a line: "Ada 170, Bob 164"."""
    return ", ".join(f"{_names(record)[each.seat]} {each.score}" for each in record.results)


def _names(record: Record) -> list[str]:
    return [printable(name) for name in seat_names(record)]


def _replay(record: Record) -> Replay:
    names, positions = _names(record), record_positions(record)
    revision = min(record.rules_revision, engine.RULES_REVISION)
    replay = Replay(
        game=_game(record, names),
        catalog=catalog_index(revision).catalog,
        steps=(_step(position, revision) for position in positions),
        has_newer_rules=revision < record.rules_revision,
    )
    decisions_made = [position.decisions for position in positions[:-1]]
    for turn in turns_of(record, names):
        step = replay.steps[bisect_left(decisions_made, turn.entries[-1].number)]
        step.turns.add(**asdict(turn))
    return replay


def _game(record: Record, names: list[str]) -> Game:
    game = Game(id=printable(record.game_id), results=record.results)
    game.settings.rules.CopyFrom(record.rules)
    for name, result in zip(names, record.results, strict=True):
        game.seats.add(name=name, status=final_status(result.ending))
    return game


def _step(position: Position, revision: int) -> ReplayStep:
    view = engine.View(table=position.table, spaces=position.spaces, rules_revision=revision)
    for player, secrets in zip(view.table.players, position.secrets, strict=True):
        player.exertians_revealed[:] = secrets.exertians_played
    facts = facts_of(view, actions=False)
    if not facts.seats:
        # The position has something that these rules don't know.
        facts.seats.extend(
            SeatFacts(projected_score=player.score, projected_points=player.points)
            for player in view.table.players
        )
    return ReplayStep(view=view, facts=facts, secrets=position.secrets)
