"""Terms for life traces and for each species."""

from math import exp

from seti.v1 import components_pb2 as pb
from seti.v1.state_pb2 import Alien
from seti_bots.evaluation.prices import reward_price
from seti_bots.evaluation.weights import POINTS, Terms
from seti_engine.card import CARDS
from seti_engine.game import Game
from seti_engine.pieces import TRACE_COLOURS
from seti_engine.rules.aliens import SPECIES, discovery_markers, side_of
from seti_engine.species.exertians import EXERTIAN_CARDS, PENALTY_DIVISOR

_SPECIES_TERMS = {species: name.lower() for name, species in pb.Species.items()}
_MEAN_DANGER = sum(card.danger for card in EXERTIAN_CARDS.values()) / len(EXERTIAN_CARDS)
_TYPICAL_SCORE = 150


def alien_terms(game: Game, side: int, encoded: bytes) -> Terms:
    alien = game.table.aliens[side]
    if not alien.species:
        return [("discovery_marker", discovery_markers(alien, game.seat))]
    terms: Terms = [(_SPECIES_TERMS[alien.species], 1)]
    if alien.species == pb.SPECIES_ANOMALIES:
        terms.append(("anomaly_column_led", _columns_led(alien, game.seat)))
    return terms


def _columns_led(alien: Alien, seat: int) -> int:
    board = [trace for trace in reversed(alien.traces) if trace.place == pb.TRACE_PLACE_BOARD]
    columns = ([trace for trace in board if trace.colour == colour] for colour in TRACE_COLOURS)
    return sum(max(each, key=lambda trace: trace.space).seat == seat for each in columns if each)


def oumuamua_terms(game: Game, exofossils: int, signals: tuple[int, ...]) -> Terms:
    return [
        ("exofossil", exofossils),
        ("exofossil_first", exofossils > 0),
        ("exofossils_for_bottom_space", exofossils >= 4),
        ("oumuamua_tile_joined", game.seat in signals),
    ]


def centaurian_terms(game: Game, pool: int, *_: object) -> Terms:
    terms: Terms = [("centaurian_data", min(pool, 3)), ("centaurian_data_for_fifteen", pool >= 3)]
    for message in game.player.messages:
        if message.card:
            worth = reward_price(CARDS[message.card].arrival, game.table.round)
            terms += [("message_card", 1), ("message_reward", worth)]
        else:
            terms.append(("message_tile", 1))
    return terms


def exertian_terms(game: Game, played: tuple[int, ...], *_: object) -> Terms:
    terms: Terms = []
    table = game.table
    # Only the number of a rival's played cards is known.
    dangers = [player.exertians_played * _MEAN_DANGER for player in table.players]
    dangers[game.seat] = sum(EXERTIAN_CARDS[number].danger for number in played)
    board = SPECIES[pb.SPECIES_EXERTIANS].board
    for trace in table.aliens[side_of(table, pb.SPECIES_EXERTIANS)].traces[:]:
        if trace.place == pb.TRACE_PLACE_BOARD:
            dangers[trace.seat] += board[trace.colour][trace.space - 1].danger
    for number in played:
        card = EXERTIAN_CARDS[number]
        missing = card.condition.needed - card.condition.progress(game)
        if missing <= 0:
            terms.append((POINTS, card.points))
        else:
            terms.append(("exertian_goal_near", card.points / missing))
            terms.append(("exertian_goal_open", card.points))
    own = dangers.pop(game.seat)
    chance = 1 / (1 + exp((max(dangers) - own) / 3)) if own else 0
    loss = chance * _TYPICAL_SCORE / PENALTY_DIVISOR
    return [*terms, (POINTS, -loss), ("danger_loss", loss), ("danger", own)]
