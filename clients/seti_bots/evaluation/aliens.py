"""Terms for life traces and for each species."""

from math import exp
from typing import Final

from seti.v1 import components_pb2 as pb
from seti_bots.evaluation.perspective import Perspective
from seti_bots.evaluation.pieces import CARDS, CATALOG, TRACE_COLOURS
from seti_bots.evaluation.terms import POINTS, Terms

_SPECIES_TERMS: Final = {species: name.lower() for name, species in pb.Species.items()}
_COLOUR_NAMES: Final = {
    colour: name.removeprefix("TRACE_COLOUR_").lower() for name, colour in pb.TraceColour.items()
}
_DANGERS: Final = [card.danger for card in CARDS.values() if card.species == pb.SPECIES_EXERTIANS]
_MEAN_DANGER: Final = sum(_DANGERS) / len(_DANGERS)
_TYPICAL_SCORE: Final = 150


def alien_terms(game: Perspective, side: int, *_: object) -> Terms:
    alien = game.table.aliens[side]
    if not alien.species:
        markers = [trace for trace in alien.traces if trace.place == pb.TRACE_PLACE_DISCOVERY]
        own = sum(trace.seat == game.seat and trace.HasField("seat") for trace in markers)
        taken = [trace.colour for trace in markers]
        free = [colour for colour in TRACE_COLOURS if colour not in taken]
        return [
            ("discovery_marker", own),
            ("discovery_near", len(free) <= 1),
            *[(f"discovery_free_{_COLOUR_NAMES[colour]}", 1) for colour in free],
        ]
    terms: Terms = [(_SPECIES_TERMS[alien.species], 1)]
    for trace in alien.traces:
        if trace.place == pb.TRACE_PLACE_BOARD:
            terms.append((f"traces_taken_{_COLOUR_NAMES[trace.colour]}", 1))
    if alien.species == pb.SPECIES_ANOMALIES:
        leaders = [game.state.anomaly_leader(colour) for colour in TRACE_COLOURS]
        terms.append(("anomaly_column_led", leaders.count(game.seat)))
    return terms


def oumuamua_terms(game: Perspective, exofossils: int, signals: tuple[int, ...]) -> Terms:
    return [
        ("exofossil", exofossils),
        ("exofossil_first", exofossils > 0),
        ("exofossils_for_bottom_space", exofossils >= 4),
        ("oumuamua_tile_joined", game.seat in signals),
    ]


def centaurian_terms(game: Perspective, pool: int, *_: object) -> Terms:
    terms: Terms = [("centaurian_data", min(pool, 3)), ("centaurian_data_for_fifteen", pool >= 3)]
    for message in game.player.messages:
        if message.card:
            worth = CARDS[message.card].reward[game.table.round]
            terms += [("message_card", 1), ("message_reward", worth)]
        else:
            terms.append(("message_tile", 1))
    return terms


def exertian_terms(game: Perspective, played: tuple[int, ...], *_: object) -> Terms:
    terms: Terms = []
    state = game.state
    # Only the number of another seat's played cards is known.
    dangers = [
        player.exertians_played * _MEAN_DANGER + state.danger(seat, with_cards=False)
        for seat, player in enumerate(game.table.players)
    ]
    dangers[game.seat] = state.danger(game.seat)
    for number in played:
        card, (have, need) = CARDS[number], state.progress(game.seat, number)
        missing = need - have
        if missing <= 0:
            terms.append((POINTS, card.points))
        else:
            terms.append(("exertian_goal_near", card.points / missing))
            terms.append(("exertian_goal_open", card.points))
    own = dangers.pop(game.seat)
    chance = 1 / (1 + exp((max(dangers) - own) / 3)) if own else 0
    loss = chance * _TYPICAL_SCORE / CATALOG.figures.danger_divisor
    return [*terms, (POINTS, -loss), ("danger_loss", loss), ("danger", own)]
