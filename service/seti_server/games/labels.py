"""An update's lines of English, made from nothing but what that update shows."""

from seti.v1.facts_pb2 import Facts
from seti.v1.game_pb2 import Game
from seti.v1.game_service_pb2 import Update
from seti_text import action_labels, event_text, prompt_text


def labels_for(update: Update, game: Game, facts: Facts | None = None) -> Update:
    """The labels alone, to be merged into the update. `facts` saves working them out again."""
    names, view = [seat.name for seat in game.seats], update.view
    return Update(
        event_labels=[event_text(event, names) for event in update.events],
        action_labels=action_labels(update.legal_actions, view, facts),
        prompt_label=prompt_text(view) if update.legal_actions else "",
    )
