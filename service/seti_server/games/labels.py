"""An update's words, made from nothing but what that update shows."""

from seti.v1.facts_pb2 import Facts
from seti.v1.game_pb2 import Game
from seti.v1.game_service_pb2 import ActionLabel, Update
from seti_server.games.extras import Extras
from seti_text import event_text, position_text, prompt_text
from seti_text.labels import labels_of
from seti_text.language import using
from seti_text.names import spoken_names
from seti_text.requirements import needs_sentence


def labels_for(update: Update, game: Game, extras: Extras, facts: Facts | None = None) -> Update:
    """The words alone, to be merged into the update. `facts` saves working them out again."""
    with using(extras.language):
        names = spoken_names([seat.name for seat in game.seats], game.settings.rules)
        words = _labels(update, names, facts) if extras.labels else Update()
        if extras.position_text and update.HasField("view"):
            words.position_text = position_text(update.view, names, facts)
    return words


def _labels(update: Update, names: list[str], facts: Facts | None) -> Update:
    labels = labels_of(update.legal_actions, update.view, facts)
    return Update(
        event_labels=[event_text(event, names) for event in update.events],
        action_labels=map(str, labels),
        action_label_parts=[ActionLabel(**label._asdict()) for label in labels],
        unavailable_labels=map(needs_sentence, update.facts.unavailable),
        prompt_label=prompt_text(update.view) if labels else "",
    )
