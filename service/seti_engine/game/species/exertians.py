"""The Exertians: secret goals, and a penalty for whoever courts the most danger."""

from bisect import insort
from typing import Final

from .. import causes, events
from .. import enums as e
from ..actions import Option
from ..core import Context, Effect, Space, procedure
from ..decisions import Decision
from ..pieces import BLUE_TRACE, ET, PINK_TRACE, YELLOW_TRACE
from ..rules.aliens import SpeciesRules, alien_of, discovery_markers, set_deck
from ..rules.counts import holds
from ..rules.deck import tell_secret_gain
from ..rules.hand import AnyCard, options_for
from ..rules.resources import Credits, Data, Energy, Points, Publicity, add_points, pay
from ..state import Amount, Player, Table, each

CARDS_PER_PLAYER: Final = 3
PENALTY_DIVISOR: Final = 10
MILESTONE_PRICES: Final = [0, 1]
_MILESTONES_AHEAD: Final = [20, 40]
_CAUSE: Final = causes.SPECIES[e.SPECIES_EXERTIANS]


class _PlayFaceDown(Decision):
    prompt = e.PROMPT_KIND_EXERTIAN_CARD
    optional = True

    def __init__(self, credits: int) -> None:
        self._credits: Final = credits
        self.price = Amount(resource=e.RESOURCE_CREDIT, count=credits) if credits else None

    def remaining(self, game: Context) -> int:
        """Each chance is a step of its own."""
        own = [step for step in each(game.steps) if step.seat == game.seat]
        return len([step for step in own if game.script_of(step) is game.script])

    def choices(self, game: Context) -> list[Option]:
        if game.player.credits < self._credits:
            return []
        return options_for(game.secrets().exertians_held, game.actions.play_exertian)

    def choose(self, game: Context, option: Option) -> None:
        pay(game, e.RESOURCE_CREDIT, self._credits, _CAUSE)
        game.secrets().exertians_held.remove(option.card)
        insort(game.secrets().exertians_played, option.card)
        game.player.exertians_held -= 1
        game.player.exertians_played += 1
        if game.recording:
            game.events.append(events.exertian_played(game.seat, e.AUDIENCE_SEAT, option.card))
            game.events.append(events.exertian_played(game.seat, e.AUDIENCE_OTHERS, 0))


_CHANCES: Final = [
    procedure(e.PROCEDURE_EXERTIAN_CARD, _CAUSE, _PlayFaceDown(price), part=price)
    for price in MILESTONE_PRICES
]


def _column(points: list[int], *besides: Effect) -> tuple[Space, ...]:
    lower = zip(points, (3, 3, 2, 2), strict=True)
    spaces = [Space((Points(count), *besides), danger=danger) for count, danger in lower]
    return (*spaces, Space((Points(3), Publicity(1)), danger=1))


class Exertians(SpeciesRules):
    def __init__(self) -> None:
        board = {
            PINK_TRACE: _column([9, 7, 5, 4], Credits(1)),
            YELLOW_TRACE: _column([6, 4, 2, 1], Energy(1), AnyCard()),
            BLUE_TRACE: _column([6, 4, 2, 1], Data(1), Publicity(1)),
        }
        super().__init__(e.SPECIES_EXERTIANS, range(ET + 41, ET + 56), board, _CHANCES)

    def discover(self, game: Context, side: int) -> None:
        pile, alien = self.shuffled_cards(game), game.table.aliens[side]
        seats = self.seats_to_deal(game, side)
        for seat in seats:
            game.act_as(seat)
            game.player.exertians_held = CARDS_PER_PLAYER + discovery_markers(alien, seat)
            for _ in range(game.player.exertians_held):
                card = pile.pop()
                insort(game.secrets().exertians_held, card)
                if game.recording:
                    tell_secret_gain(game, card, e.CARD_SOURCE_DECK, self.species, _CAUSE)
        set_deck(game, side, pile)
        leader = max([player.score for player in each(game.players)])
        game.table.exertian_milestones.extend([leader + ahead for ahead in _MILESTONES_AHEAD])
        for seat in reversed(seats):
            game.act_as(seat)
            for _ in range(discovery_markers(alien, seat)):
                game.push(_CHANCES[0])

    def milestone_due(self, table: Table, player: Player) -> bool:
        resolved = player.exertian_milestones
        return resolved < len(_CHANCES) and player.score >= table.exertian_milestones[resolved]

    def start_milestone(self, game: Context) -> None:
        game.push(_CHANCES[game.player.exertian_milestones])
        game.player.exertian_milestones += 1

    def score(self, game: Context) -> None:
        dangers = []
        for seat in game.clockwise(0):
            game.act_as(seat)
            _reveal_cards(game)
            dangers.append(danger_on_board(game) + danger_on_cards(game))
        for seat, danger in enumerate(dangers):
            player = game.players[seat]
            lost = player.score // PENALTY_DIVISOR if 0 < danger == max(dangers) else 0
            add_points(player, -lost, "danger")
            if game.recording:
                game.events.append(events.danger_scored(seat, danger, lost))


def _played_cards(game: Context) -> list[int]:
    if game.seat != game.rival:
        return each(game.secrets().exertians_played)
    # No seat sees the rival's. Of a finished game, a view has them on the table.
    return each(game.state.hidden.solo.exertians) or each(game.player.exertians_revealed)


def _reveal_cards(game: Context) -> None:
    for number in _played_cards(game):
        card = game.ruleset.exertian_cards[number]
        points = card.points if game.seat == game.rival or holds(game, card.condition) else 0
        add_points(game.player, points, "species")
        game.player.exertians_revealed.append(number)
        game.revealed = True
        if game.recording:
            game.events.append(events.card_scored(game.seat, number, points))


def danger_on_cards(game: Context) -> int:
    cards = game.ruleset.exertian_cards
    return sum([cards[number].danger for number in _played_cards(game)])


def danger_on_board(game: Context) -> int:
    alien, danger = alien_of(game.table, e.SPECIES_EXERTIANS), 0
    if alien.species == e.SPECIES_EXERTIANS:
        board = game.ruleset.boards[alien.species]
        for trace in each(alien.traces):
            if trace.place == e.TRACE_PLACE_BOARD and trace.seat == game.seat:
                danger += board[trace.colour][trace.space - 1].danger
    return danger
