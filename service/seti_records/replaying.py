"""Playing a game again under the revision that it began under, whichever version first ran it."""

from collections.abc import Iterable, Sequence

import seti_engine as engine
from seti.v1.record_pb2 import Record
from seti.v1.state_pb2 import Prompt
from seti_engine import Event, GameState, Rules


def set_up(
    players: int, seed: bytes, rules: Rules, revision: int, species: Iterable[str | int]
) -> GameState:
    pinned = engine.with_revision(rules, revision)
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


def drop_unkept_causes(replayed: Sequence[Event], kept: Sequence[Event], revision: int) -> None:
    """Version 1.0 named no causes, and it may have run any part of a game of revision 1."""
    for new, old in zip(replayed, kept, strict=False):
        for kind in ("gained", "paid", "card_gained"):
            if revision == 1 and new.HasField(kind) and not getattr(old, kind).HasField("cause"):
                getattr(new, kind).ClearField("cause")


def drop_unkept_details(replayed: Prompt, kept: Prompt, revision: int) -> None:
    """Likewise for what a prompt has gained since. Later versions never leave `remaining` zero."""
    if revision == 1 and replayed.remaining and not kept.remaining:
        replayed.ClearField("cause")
        replayed.ClearField("remaining")
