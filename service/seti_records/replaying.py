"""Playing a game again under the revision that it began under, whichever version first ran it."""

from collections.abc import Iterable

import seti_engine as engine
from seti.v1.record_pb2 import Record
from seti_engine import GameState, Rules


def set_up(
    seats: int, seed: bytes, rules: Rules, revision: int, species: Iterable[str | int]
) -> GameState:
    """`seats` counts the rival's too."""
    players, pinned = seats - bool(rules.solo), engine.with_revision(rules, revision)
    state = engine.new_game(players, seed, pinned, list(species) or None)
    state.table.rules.CopyFrom(rules)
    return state


def with_pinned_rules(record: Record) -> Record:
    """The record, or a copy whose `rules` name its revision, so that `new_game` starts its game."""
    if record.rules.revision or not 0 < record.rules_revision < engine.RULES_REVISION:
        return record
    copy = Record()
    copy.CopyFrom(record)
    copy.rules.revision = record.rules_revision
    return copy
