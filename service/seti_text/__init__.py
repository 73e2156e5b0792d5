"""The wording of the game, built from the engine's typed facts, and the notation of actions.

Only what this module exports is public. See docs/languages.md.
"""

from seti_text.labels import action_label, action_labels
from seti_text.language import UnknownLanguageError, languages
from seti_text.lookup import catalog_in
from seti_text.notation import action_text
from seti_text.parsing import ActionTextError, parse_action
from seti_text.position import position_text
from seti_text.prompts import prompt_text
from seti_text.requirements import unavailable_text
from seti_text.sentences import event_text

__all__ = [
    "ActionTextError",
    "UnknownLanguageError",
    "action_label",
    "action_labels",
    "action_text",
    "catalog_in",
    "event_text",
    "languages",
    "parse_action",
    "position_text",
    "prompt_text",
    "unavailable_text",
]
