"""How the acting seat stands: what bots and clients ask of a position, and no rule acts on."""

from .core import Context, Delivery, When
from .rules.counts import holds, measure, points_of
from .solo.objectives import collect_completed
from .species.mascamites import capsules_at
from .state import Table, copy_of, each
from .turns.scoring import end_game


def progress(game: Context, number: int) -> tuple[int, int]:
    """What a card's goal counts now, and what it needs. Zeros for a card that sets none."""
    if exertian := game.ruleset.exertian_cards.get(number):
        return measure(game, exertian.condition.count), exertian.condition.at_least
    card = game.cards[number]
    goal = card.mission
    if isinstance(goal, When):
        return measure(game, goal.condition.count), goal.condition.at_least
    if isinstance(goal, Delivery):
        return len(capsules_at(game, goal.destination)), 1
    for mission in each(game.player.missions):
        if mission.card == number:
            return len(mission.covered), len(card.spaces)
    return 0, len(card.spaces)


def card_points(game: Context, number: int) -> int:
    """What an end-game or an Exertian card would score now. Zero for any other."""
    if exertian := game.ruleset.exertian_cards.get(number):
        return exertian.points if holds(game, exertian.condition) else 0
    scoring = game.cards[number].score
    return 0 if scoring is None else points_of(game, scoring)


def table_if_ended(game: Context) -> Table:
    """The table after final scoring, if the game ended now."""
    if game.table.over:
        return game.table
    ended = Context(copy_of(game.state), game.ruleset)
    if ended.solo is not None:
        collect_completed(ended)
    end_game(ended)
    return ended.table
