"""The Exertians: secret goals, and a penalty for whoever courts the most danger."""

from bisect import insort
from random import Random
from types import MappingProxyType

from seti.v1 import components_pb2 as pb
from seti.v1.actions_pb2 import Action
from seti.v1.events_pb2 import CARD_SOURCE_DECK
from seti.v1.state_pb2 import PROMPT_KIND_EXERTIAN_CARD, GameState, Player, Table
from seti.v1.steps_pb2 import PROCEDURE_EXERTIAN_CARD
from seti_engine.card import ET, ExertianCard
from seti_engine.game import Game
from seti_engine.pieces import (
    BLACK,
    BLUE,
    BLUE_TRACE,
    COMPUTER,
    PINK_TRACE,
    PROBE,
    RED,
    TELESCOPE,
    TRACE_COLOURS,
    YELLOW,
    YELLOW_TRACE,
)
from seti_engine.rules.aliens import Space, SpeciesRules, discovery_markers, side_of
from seti_engine.rules.conditions import has_landers, has_orbiters, has_techs, has_wins, you_have
from seti_engine.rules.counts import own_traces, own_traces_for
from seti_engine.rules.craft import own_craft
from seti_engine.rules.hand import AnyCard
from seti_engine.rules.resources import Credits, Data, Energy, Points, Publicity, add_points
from seti_engine.script import Decision, Effect, procedure
from seti_engine.wire import action

CARDS_PER_PLAYER = 3
PENALTY_DIVISOR = 10
# How far ahead of the leader each milestone is set. Its index is its price in credits.
_MILESTONES = (20, 40)


class _PlayFaceDown(Decision):
    prompt = PROMPT_KIND_EXERTIAN_CARD
    optional = True

    def __init__(self, price: int) -> None:
        self.price = Credits(price) if price else None

    def choices(self, game: Game) -> list[bytes]:
        if self.price and not self.price.affordable(game):
            return []
        return [action("play_exertian", card=card) for card in game.secrets.exertians_held]

    def choose(self, game: Game, action: Action) -> None:
        card = action.play_exertian.card
        if self.price:
            self.price.pay(game)
        game.secrets.exertians_held.remove(card)
        insort(game.secrets.exertians_played, card)
        game.player.exertians_held -= 1
        game.player.exertians_played += 1
        game.confide("exertian_played", "card", card)


_CHANCES = [
    procedure(PROCEDURE_EXERTIAN_CARD, _PlayFaceDown(price), part=price)
    for price in range(len(_MILESTONES))
]


def _column(points: tuple[int, int, int, int], *besides: Effect) -> tuple[Space, ...]:
    lower = zip(points, (3, 3, 2, 2), strict=True)
    return (
        *(Space((Points(count), *besides), danger=danger) for count, danger in lower),
        Space((Points(3), Publicity(1)), danger=1),
    )


class Exertians(SpeciesRules):
    species = pb.SPECIES_EXERTIANS
    text = (
        "Everyone holds secret goals, to be played face down at the discovery and at two "
        "milestones. They and the board's spaces carry danger: at the end, whoever has the most "
        "loses a tenth of their points."
    )
    card_numbers = range(ET + 41, ET + 56)
    board = MappingProxyType(
        {
            PINK_TRACE: _column((9, 7, 5, 4), Credits(1)),
            YELLOW_TRACE: _column((6, 4, 2, 1), Energy(1), AnyCard()),
            BLUE_TRACE: _column((6, 4, 2, 1), Data(1), Publicity(1)),
        }
    )

    def discover(self, game: Game, side: int) -> None:
        self.shuffle_deck(game, side)
        pile, alien = game.state.hidden.alien_decks[side].cards, game.table.aliens[side]
        for seat in game.clockwise():
            game.act_as(seat)
            game.player.exertians_held = CARDS_PER_PLAYER + discovery_markers(alien, seat)
            for _ in range(game.player.exertians_held):
                card = pile.pop()
                insort(game.secrets.exertians_held, card)
                game.confide(
                    "card_gained", "card", card, source=CARD_SOURCE_DECK, species=self.species
                )
        leader = max(player.score for player in game.players)
        game.table.exertian_milestones.extend(leader + ahead for ahead in _MILESTONES)
        for seat in reversed(game.clockwise()):
            game.act_as(seat)
            for _ in range(discovery_markers(alien, seat)):
                game.push(_CHANCES[0])

    def milestone_due(self, table: Table, player: Player) -> bool:
        resolved = player.exertian_milestones
        return resolved < len(_MILESTONES) and player.score >= table.exertian_milestones[resolved]

    def start_milestone(self, game: Game) -> None:
        game.push(_CHANCES[game.player.exertian_milestones])
        game.player.exertian_milestones += 1

    def score(self, game: Game) -> None:
        dangers = []
        for seat in game.clockwise(0):
            game.act_as(seat)
            dangers.append(self._reveal_cards(game) + self._danger_on_board(game))
        for seat, danger in enumerate(dangers):
            game.act_as(seat)
            lost = game.player.score // PENALTY_DIVISOR if 0 < danger == max(dangers) else 0
            add_points(game.player, -lost, "danger")
            game.tell("danger_scored", danger=danger, points_lost=lost)

    def _reveal_cards(self, game: Game) -> int:
        """Score the played cards, and return their danger."""
        cards = [EXERTIAN_CARDS[card] for card in game.secrets.exertians_played]
        for card in cards:
            points = card.points * card.condition.holds(game)
            add_points(game.player, points, "species")
            game.player.exertians_revealed.append(card.number)
            game.tell("card_scored", card=card.number, points=points)
        return sum(card.danger for card in cards)

    def _danger_on_board(self, game: Game) -> int:
        return sum(
            self.board[trace.colour][trace.space - 1].danger
            for trace in game.table.aliens[side_of(game.table, self.species)].traces
            if trace.place == pb.TRACE_PLACE_BOARD and trace.seat == game.seat
        )

    def imagine(self, state: GameState, side: int, seat: int | None, rng: Random) -> None:
        seen = [card for player in state.table.players for card in player.exertians_revealed]
        if seat is not None:
            seen += [*state.secrets[seat].exertians_held, *state.secrets[seat].exertians_played]
        unseen = [card for card in self.card_numbers if card not in seen]
        rng.shuffle(unseen)
        for other, player in enumerate(state.table.players):
            if other != seat:
                held = [unseen.pop() for _ in range(player.exertians_held)]
                played = player.exertians_revealed[:]
                played += [unseen.pop() for _ in range(player.exertians_played - len(played))]
                state.secrets[other].exertians_held.extend(sorted(held))
                state.secrets[other].exertians_played.extend(sorted(played))
        state.hidden.alien_decks[side].cards.extend(unseen)


def _most_craft_at_one_planet(game: Game) -> int:
    planets = [craft.planet for craft in own_craft(game)]
    return max(map(planets.count, planets), default=0)


def _traces_for_exertians(game: Game) -> int:
    return len(own_traces_for(game, pb.SPECIES_EXERTIANS))


def _traces_for_others(game: Game) -> int:
    return len(own_traces(game)) - _traces_for_exertians(game)


def _traces_of_one_colour(game: Game) -> int:
    return max(map(own_traces(game).count, TRACE_COLOURS))


def _completed_missions(game: Game) -> int:
    return len(game.player.completed_missions)


_CRAFT_AT_ONE_PLANET = you_have(
    3, "orbiters and landers at one planet (moons included)", _most_craft_at_one_planet
)

# fmt: off
_DECLARED = (
    ExertianCard(ET + 41, "Razor-edge Shuttle", danger=6, points=14,
                 condition=has_techs(3, PROBE)),
    ExertianCard(ET + 42, "Deflector", danger=7, points=15,
                 condition=has_techs(3, TELESCOPE)),
    ExertianCard(ET + 43, "Expender Core", danger=3, points=9,
                 condition=has_techs(3, COMPUTER)),
    ExertianCard(ET + 44, "Pierced Exoplanet", danger=4, points=12,
                 condition=has_wins(2, RED)),
    ExertianCard(ET + 45, "Core-breach Exoplanet", danger=4, points=12,
                 condition=has_wins(2, BLUE)),
    ExertianCard(ET + 46, "Vortex Exoplanet", danger=4, points=12,
                 condition=has_wins(2, YELLOW)),
    ExertianCard(ET + 47, "Fission-sun Exoplanet", danger=5, points=14,
                 condition=has_wins(2, BLACK)),
    ExertianCard(ET + 48, "Oscillating Probes", danger=3, points=11,
                 condition=has_orbiters(3)),
    ExertianCard(ET + 49, "Generative Infrastructure", danger=7, points=16,
                 condition=has_landers(4, moons=True)),
    ExertianCard(ET + 50, "Casette Deployment", danger=2, points=10,
                 condition=_CRAFT_AT_ONE_PLANET),
    ExertianCard(ET + 51, "Extractor", danger=8, points=18,
                 condition=you_have(8, "tucked cards", lambda game: len(game.player.tucked))),
    ExertianCard(ET + 52, "Automated Lab", danger=0, points=7,
                 condition=you_have(6, "Exertian traces", _traces_for_exertians)),
    ExertianCard(ET + 53, "Neuralab", danger=9, points=20,
                 condition=you_have(6, "traces for the other species", _traces_for_others)),
    ExertianCard(ET + 54, "Nanowielder Node", danger=1, points=8,
                 condition=you_have(5, "traces of one colour", _traces_of_one_colour)),
    ExertianCard(ET + 55, "Stratoelevator", danger=4, points=12,
                 condition=you_have(5, "completed missions", _completed_missions)),
)
# fmt: on
EXERTIAN_CARDS = {card.number: card for card in _DECLARED}
