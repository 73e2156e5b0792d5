"""The rules of SETI, as functions of the protobuf GameState. No I/O, and no clock.

Only what this module exports is public.
"""

from typing import TYPE_CHECKING

from seti.v1.actions_pb2 import Action
from seti.v1.components_pb2 import Rules
from seti.v1.events_pb2 import Event
from seti.v1.facts_pb2 import ActionFacts, Facts, Route
from seti.v1.state_pb2 import GameState, View
from seti_engine import fast_rules
from seti_engine.action_ids import ACTION_COUNT, LegalActions, action_id, action_of
from seti_engine.catalog import catalog
from seti_engine.drafts import Draft
from seti_engine.errors import (
    DraftEndError,
    IllegalActionError,
    SetiError,
    SetupError,
    UnknownRevisionError,
)
from seti_engine.facts import action_facts, facts, price_of
from seti_engine.fast_rules import is_compiled
from seti_engine.game.pieces import RIVAL as RIVAL_SEAT
from seti_engine.play import apply, autopilot, legal_actions
from seti_engine.presets import (
    RULES_REVISION,
    parse_rules,
    parse_species,
    rule_differences,
    rules_name,
    with_revision,
    with_solo,
)
from seti_engine.routes import routes
from seti_engine.sampling import sample_state
from seti_engine.seeds import seed_bytes
from seti_engine.set_up import new_game
from seti_engine.stand_in_steps import restore_steps, with_stand_ins
from seti_engine.views import (
    SerializedViews,
    events_for,
    is_over,
    ranks,
    revision_of,
    scores,
    to_act,
    view,
)

if TYPE_CHECKING:
    from seti_engine.fast_state import FastState
else:

    def __getattr__(name):
        # It loads the rules a second time, so only those who use it wait for that.
        if name != "FastState":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals().setdefault(name, fast_rules.load())


__all__ = [
    "ACTION_COUNT",
    "RIVAL_SEAT",
    "RULES_REVISION",
    "Action",
    "ActionFacts",
    "Draft",
    "DraftEndError",
    "Event",
    "Facts",
    "FastState",
    "GameState",
    "IllegalActionError",
    "LegalActions",
    "Route",
    "Rules",
    "SerializedViews",
    "SetiError",
    "SetupError",
    "UnknownRevisionError",
    "View",
    "action_facts",
    "action_id",
    "action_of",
    "apply",
    "autopilot",
    "catalog",
    "events_for",
    "facts",
    "is_compiled",
    "is_over",
    "legal_actions",
    "new_game",
    "parse_rules",
    "parse_species",
    "price_of",
    "ranks",
    "restore_steps",
    "revision_of",
    "routes",
    "rule_differences",
    "rules_name",
    "sample_state",
    "scores",
    "seed_bytes",
    "to_act",
    "view",
    "with_revision",
    "with_solo",
    "with_stand_ins",
]
