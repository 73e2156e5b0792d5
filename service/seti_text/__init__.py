"""The wording of the game, built from the engine's typed facts, and the notation of actions.

Only what this module exports is public. See docs/records.md.
"""

from seti_text.labels import action_label, action_labels
from seti_text.notation import action_text
from seti_text.parsing import ActionTextError, parse_action
from seti_text.prompts import prompt_text
from seti_text.requirements import unavailable_text
from seti_text.sentences import event_text

__all__ = [
    "ActionTextError",
    "action_label",
    "action_labels",
    "action_text",
    "event_text",
    "parse_action",
    "prompt_text",
    "unavailable_text",
]
