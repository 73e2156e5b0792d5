"""The rules of SETI, as functions of the protobuf GameState. No I/O, and no clock.

Only what this module exports is public.
"""

# Importing these registers their declarations with the rules.
import seti_engine.cards
import seti_engine.species  # noqa: F401
from seti.v1.actions_pb2 import Action
from seti.v1.components_pb2 import Rules
from seti.v1.events_pb2 import Event
from seti.v1.state_pb2 import GameState, View
from seti_engine.chance import seed_bytes
from seti_engine.errors import IllegalActionError, SetiError, SetupError, UnknownRevisionError
from seti_engine.flow import apply, autopilot, legal_actions
from seti_engine.presets import parse_rules, parse_species, rule_differences, rules_name
from seti_engine.prices import price_of
from seti_engine.printed import catalog
from seti_engine.revisions import RULES_REVISION
from seti_engine.sampling import sample_state
from seti_engine.setup import new_game
from seti_engine.views import events_for, is_over, ranks, scores, to_act, view
from seti_engine.wire import LegalActions

__all__ = [
    "RULES_REVISION",
    "Action",
    "Event",
    "GameState",
    "IllegalActionError",
    "LegalActions",
    "Rules",
    "SetiError",
    "SetupError",
    "UnknownRevisionError",
    "View",
    "apply",
    "autopilot",
    "catalog",
    "events_for",
    "is_over",
    "legal_actions",
    "new_game",
    "parse_rules",
    "parse_species",
    "price_of",
    "ranks",
    "rule_differences",
    "rules_name",
    "sample_state",
    "scores",
    "seed_bytes",
    "to_act",
    "view",
]
