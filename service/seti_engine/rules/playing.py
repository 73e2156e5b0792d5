"""Playing a card, and turning its declaration into scripts."""

from collections.abc import Iterable

from seti.v1 import steps_pb2 as steps
from seti.v1.actions_pb2 import Action
from seti_engine.card import CARDS, Card
from seti_engine.game import Game
from seti_engine.pieces import CREDIT
from seti_engine.rules import deck
from seti_engine.rules.missions import occur
from seti_engine.script import SCRIPTS, Do, Script
from seti_engine.wire import action

# For each card: its price in credits and in energy, and the action that plays it.
_PLAYS: dict[int, tuple[int, int, bytes]] = {}


def register(cards: Iterable[Card]) -> None:
    for card in cards:
        number, price = card.number, card.cost.count
        CARDS[number] = card
        credits, energy = (price, 0) if card.cost.resource == CREDIT else (0, price)
        _PLAYS[number] = (credits, energy, action("play_card", card=number))
        Script(steps.SCRIPT_KIND_CARD, number, [*card.play, Do(_place)], "cards")
        if card.mission:
            Script(steps.SCRIPT_KIND_CARD_REWARD, number, card.mission.reward, "missions")
        if card.arrival:
            Script(steps.SCRIPT_KIND_CARD_REWARD, number, [*card.arrival, Do(_place)], "cards")
        for space, (_, reward) in enumerate(card.spaces, 1):
            Script(steps.SCRIPT_KIND_MISSION_SPACE, number, [reward], "missions", space)


def playable(game: Game) -> list[bytes]:
    credits, energy = game.player.credits, game.player.energy
    options = []
    for card in game.hand[:]:
        price, power, play = _PLAYS[card]
        if price <= credits and power <= energy:
            options.append(play)
    return options


def play_card(game: Game, action: Action) -> None:
    card = CARDS[action.play_card.card]
    deck.remove_from_hand(game, card.number)
    game.table.in_play.append(card.number)
    game.tell("card_played", card=card.number)
    card.cost.pay(game)
    game.push(SCRIPTS[steps.SCRIPT_KIND_CARD, card.number, 0], card.number)
    if card.cost.resource == CREDIT:
        occur(game, steps.OCCURRENCE_KIND_PAYMENT, card.cost.count)


def _place(game: Game) -> None:
    """Put the card where it stays (PLAY-2), unless its effect has already taken it elsewhere."""
    card, in_play = CARDS[game.step.card], game.table.in_play
    if card.number not in in_play[:]:
        return
    in_play.remove(card.number)
    if card.mission or card.spaces:
        game.player.missions.add(card=card.number)
    elif card.score:
        game.player.end_game_cards.append(card.number)
    else:
        deck.put_away(game, card.number)
