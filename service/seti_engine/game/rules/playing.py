"""Playing a card, and the scripts that its declaration makes."""

from .. import causes, events
from .. import enums as e
from ..core import Card, Context, Effect, Script
from ..state import Mission, each
from . import deck
from .resources import pay
from .triggers import occur


def scripts_of(card: Card) -> list[Script]:
    number, later = card.number, e.SCRIPT_KIND_CARD_REWARD
    scripts = [
        Script(e.SCRIPT_KIND_CARD, number, [*card.play, _PutCardAway()], causes.CARD[number])
    ]
    if card.mission:
        scripts.append(Script(later, number, card.mission.reward, causes.MISSION[number]))
    if card.arrival:
        scripts.append(
            Script(later, number, [*card.arrival, _PutCardAway()], causes.message(number))
        )
    for space, (_, reward) in enumerate(card.spaces, 1):
        cause = causes.mission_space(number, space)
        scripts.append(Script(e.SCRIPT_KIND_MISSION_SPACE, number, [reward], cause, space))
    return scripts


def play_card(game: Context, number: int) -> None:
    cost = game.cards[number].cost
    deck.remove_from_hand(game, number)
    game.table.in_play.append(number)
    if game.recording:
        game.events.append(events.card_played(game.seat, number))
    pay(game, cost.resource, cost.count, causes.CARD[number])
    game.push(game.find(e.SCRIPT_KIND_CARD, number), number)
    if cost.resource == e.RESOURCE_CREDIT:
        occur(game, e.OCCURRENCE_KIND_PAYMENT, cost.count)


class _PutCardAway(Effect):
    """Put the card where it stays (PLAY-2), unless its effect has already taken it elsewhere."""

    def run(self, game: Context) -> None:
        card, in_play = game.cards[game.step.card], game.table.in_play
        if card.number not in each(in_play):
            return
        in_play.remove(card.number)
        if card.mission is not None or card.spaces:
            game.player.missions.append(Mission(card=card.number))
        elif card.score is not None:
            game.player.end_game_cards.append(card.number)
        else:
            deck.put_away(game, card.number)
