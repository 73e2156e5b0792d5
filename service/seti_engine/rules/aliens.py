"""What the shared rules know of a species. Each one is a module in species/."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import ClassVar

from seti.v1.actions_pb2 import Action
from seti.v1.catalog_pb2 import EFFECT_KIND_ALIEN_CARD
from seti.v1.components_pb2 import TRACE_PLACE_DISCOVERY
from seti.v1.state_pb2 import PROMPT_KIND_TAKE_ALIEN_CARD, Alien, GameState, Player, Table
from seti.v1.steps_pb2 import SCRIPT_KIND_ALIEN_SPACE
from seti_engine.chance import Chance
from seti_engine.game import Game
from seti_engine.pieces import SPECIES_ADJECTIVES, Species, TraceColour
from seti_engine.rules import deck
from seti_engine.rules.resources import Gain
from seti_engine.script import ActionRule, Decision, Effect, Script
from seti_engine.wire import action


@dataclass(frozen=True, slots=True)
class Space:
    """A space on a species' board."""

    reward: tuple[Effect, ...] = ()
    cost: Gain | None = None
    repeatable: bool = False
    danger: int = 0
    sample_space: int = 0


class SpeciesRules:
    """A species. The hooks are called only once it has been discovered."""

    species: ClassVar[Species]
    text: ClassVar[str]
    card_numbers: ClassVar[range]
    board: ClassVar[Mapping[TraceColour, tuple[Space, ...]]]
    """Each column, from the bottom."""
    free_action: ClassVar[ActionRule | None] = None

    def __init__(self) -> None:
        self._scripts = {
            (colour, number): Script(
                SCRIPT_KIND_ALIEN_SPACE, self.species, space.reward, "traces", 10 * colour + number
            )
            for colour, column in self.board.items()
            for number, space in enumerate(column, 1)
        }

    def discover(self, game: Game, side: int) -> None:
        """Deal its cards (ALIEN-1). A species with pieces of its own sets them up too."""
        self.shuffle_deck(game, side)
        game.table.aliens[side].deck_size = len(self.card_numbers)
        for seat in game.clockwise():
            game.act_as(seat)
            for _ in range(discovery_markers(game.table.aliens[side], seat)):
                deck.gain_secretly(game, _top_card(game, side))
        _turn_up(game, side)

    def space_reward(self, table: Table, colour: TraceColour, number: int) -> Script | None:
        """What marking a space gives. None while the space is closed."""
        return self._scripts[colour, number]

    def milestone_due(self, table: Table, player: Player) -> bool:
        return False

    def start_milestone(self, game: Game) -> None:
        """Start on the acting seat's next milestone, which is due."""

    def after_rotation(self, game: Game) -> None:
        """React to a rotation, after its pushes."""

    def score(self, game: Game) -> None:
        """Score at the end, after end-game cards and gold tiles."""

    def imagine(self, state: GameState, side: int, seat: int | None, rng: Random) -> None:
        """Fill in the secrets of its own that `seat` can't know, for `sample_state`."""

    def chance(self, game: Game, purpose: str) -> Chance:
        return Chance(game.state.hidden.secret, f"species/{self.species}/{purpose}")

    def shuffle_deck(self, game: Game, side: int) -> None:
        cards = self.chance(game, "deck").shuffled(self.card_numbers)
        game.state.hidden.alien_decks[side].cards.extend(cards)


SPECIES: dict[Species, SpeciesRules] = {}
"""All five, in the order of their milestones (ALIEN-11). The package `species` fills it."""
SPECIES_ACTIONS: list[ActionRule] = []
"""The free actions that they bring. It fills this too."""


def discovered(table: Table) -> Sequence[SpeciesRules]:
    left, right = table.aliens[:]
    return _in_order(left.species, right.species)


@cache
def _in_order(*species: Species) -> Sequence[SpeciesRules]:
    return tuple(SPECIES[each] for each in sorted(species) if each)


def side_of(table: Table, species: Species) -> int:
    """The index of a discovered species in `Table.aliens`."""
    return 0 if table.aliens[0].species == species else 1


def discovery_markers(alien: Alien, seat: int) -> int:
    return sum(
        trace.place == TRACE_PLACE_DISCOVERY and trace.HasField("seat") and trace.seat == seat
        for trace in alien.traces
    )


def _top_card(game: Game, side: int) -> int:
    alien = game.table.aliens[side]
    if not alien.deck_size:
        return 0
    alien.deck_size -= 1
    return game.state.hidden.alien_decks[side].cards.pop()


def _turn_up(game: Game, side: int) -> None:
    card = game.table.aliens[side].face_up_card = _top_card(game, side)
    if card:
        game.announce("card_turned_up", card=card)


class AlienCard(Decision):
    kind = EFFECT_KIND_ALIEN_CARD
    prompt = PROMPT_KIND_TAKE_ALIEN_CARD

    def __init__(self, species: Species) -> None:
        self.species = species
        self.text = f"1 {SPECIES_ADJECTIVES[species]} card"

    def choices(self, game: Game) -> list[bytes]:
        alien = game.table.aliens[side_of(game.table, self.species)]
        cards = [alien.face_up_card] if alien.face_up_card else []
        if alien.deck_size:
            cards.append(deck.TOP_OF_DECK)
        return [action("take_card", card=card) for card in cards]

    def choose(self, game: Game, action: Action) -> None:
        side = side_of(game.table, self.species)
        if action.take_card.card == deck.TOP_OF_DECK:
            deck.gain_secretly(game, _top_card(game, side))
        else:
            deck.gain_openly(game, action.take_card.card)
            _turn_up(game, side)
