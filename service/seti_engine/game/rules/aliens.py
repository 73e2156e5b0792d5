"""What the shared rules know of a species. Each one is a module in species/."""

from collections.abc import Iterable
from typing import Final

from .. import causes, events
from .. import enums as e
from ..actions import TOP_OF_DECK, Option
from ..chance import Chance
from ..core import Context, Script, Space
from ..decisions import Decision
from ..state import Alien, CardPile, Player, Table, each, replace
from . import deck
from .resources import gain


class SpeciesRules:
    """A species. The hooks are called only once it has been discovered."""

    def __init__(
        self,
        species: e.Species,
        card_numbers: range,
        board: dict[e.TraceColour, tuple[Space, ...]],
        scripts: Iterable[Script] = (),
    ) -> None:
        self.species: Final = species
        self.card_numbers: Final = card_numbers
        self.board: Final = board
        self.scripts: Final = list(scripts)
        for colour, column in board.items():
            for number, space in enumerate(column, 1):
                cause, part = causes.board_space(species, colour, number), _part(colour, number)
                self.scripts.append(
                    Script(e.SCRIPT_KIND_ALIEN_SPACE, species, space.reward, cause, part)
                )

    def discover(self, game: Context, side: int) -> None:
        """Deal its cards (ALIEN-1). A species with pieces of its own sets them up too."""
        set_deck(game, side, self.shuffled_cards(game))
        game.table.aliens[side].deck_size = len(self.card_numbers)
        for seat in self.seats_to_deal(game, side):
            game.act_as(seat)
            for _ in range(discovery_markers(game.table.aliens[side], seat)):
                card = _top_card(game, side)
                deck.gain_secretly(game, card, e.CARD_SOURCE_DECK, causes.SPECIES[self.species])
        _turn_up(game, side)

    def seats_to_deal(self, game: Context, side: int) -> list[int]:
        """The seats that are dealt cards. The rival gains its progress here instead (SOLO-38)."""
        seats = game.clockwise(game.turn.seat)
        if game.solo is None:
            return seats
        game.act_as(game.rival)
        markers = discovery_markers(game.table.aliens[side], game.rival)
        gain(game, e.RESOURCE_CARD, markers, causes.SPECIES[self.species])
        return [seat for seat in seats if seat != game.rival]

    def milestone_due(self, table: Table, player: Player) -> bool:
        return False

    def start_milestone(self, game: Context) -> None:
        """Start on the acting seat's next milestone, which is due."""

    def score(self, game: Context) -> None:
        """Score at the end, after end-game cards and gold tiles."""

    def chance(self, game: Context, purpose: str) -> Chance:
        return Chance(game.state.hidden.secret, f"species/{self.species}/{purpose}")

    def shuffled_cards(self, game: Context) -> list[int]:
        return self.chance(game, "deck").shuffled(self.card_numbers)


def _part(colour: e.TraceColour, number: int) -> int:
    return 10 * colour + number


def space_script(game: Context, species: e.Species, colour: e.TraceColour, number: int) -> Script:
    return game.find(e.SCRIPT_KIND_ALIEN_SPACE, species, _part(colour, number))


def side_of(table: Table, species: e.Species) -> int:
    """The index of a discovered species in `Table.aliens`."""
    return 0 if table.aliens[0].species == species else 1


def alien_of(table: Table, species: e.Species) -> Alien:
    return table.aliens[side_of(table, species)]


def discovery_markers(alien: Alien, seat: int) -> int:
    count = 0
    for trace in each(alien.traces):
        if trace.place == e.TRACE_PLACE_DISCOVERY and trace.seat == seat and trace.HasField("seat"):
            count += 1
    return count


def set_deck(game: Context, side: int, cards: list[int]) -> None:
    replace(game.state.hidden.alien_decks, side, CardPile(cards=cards))


def _top_card(game: Context, side: int) -> int:
    alien = game.table.aliens[side]
    if not alien.deck_size:
        return 0
    alien.deck_size -= 1
    game.revealed = True
    cards = list(game.state.hidden.alien_decks[side].cards)
    card = cards.pop()
    set_deck(game, side, cards)
    return card


def _turn_up(game: Context, side: int) -> None:
    card = game.table.aliens[side].face_up_card = _top_card(game, side)
    if game.recording and card:
        game.events.append(events.card_turned_up(card))


class AlienCard(Decision):
    prompt = e.PROMPT_KIND_TAKE_ALIEN_CARD

    def __init__(self, species: e.Species) -> None:
        self.species: Final = species

    def choices(self, game: Context) -> list[Option]:
        alien, taking = alien_of(game.table, self.species), game.actions.take_card
        options = [taking[alien.face_up_card]] if alien.face_up_card else []
        if alien.deck_size:
            options.append(taking[TOP_OF_DECK])
        return options

    def choose(self, game: Context, option: Option) -> None:
        side = side_of(game.table, self.species)
        if option.card == TOP_OF_DECK:
            deck.gain_secretly(game, _top_card(game, side), e.CARD_SOURCE_DECK, game.cause())
        else:
            deck.gain_openly(game, option.card, e.CARD_SOURCE_FACE_UP, game.cause())
            _turn_up(game, side)
