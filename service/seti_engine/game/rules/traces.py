"""Life traces, and the places that they can go."""

from typing import Final

from .. import causes, events, state
from .. import enums as e
from ..actions import Option
from ..core import Context, Quantity, Script, Space
from ..decisions import Decision
from ..pieces import SIDES, TRACE_COLOURS
from ..state import Alien, each
from .aliens import space_script
from .resources import Points, Publicity, can_pay, gain_all, pay, reward
from .triggers import occur

DISCOVERY_REWARDS: Final[list[list[Quantity]]] = [
    [Points(5), Publicity(1)],
    [Points(3), Publicity(1)],
]
OVERFLOW_REWARD: Final[list[Quantity]] = [Points(3)]


def trace_colours(alien: Alien, seat: int) -> list[e.TraceColour]:
    """The colour of each of a seat's traces for a species, wherever it lies (LIFE-3)."""
    colours = []
    for trace in each(alien.traces):
        if trace.seat == seat and trace.HasField("seat"):
            colours.append(trace.colour)
    return colours


def free_discovery_spaces(alien: Alien) -> list[e.TraceColour]:
    if alien.species:
        return []
    free = list(TRACE_COLOURS)
    for trace in each(alien.traces):
        if trace.place == e.TRACE_PLACE_DISCOVERY:
            free.remove(trace.colour)
    return free


def place_marker(game: Context, seat: int | None, mark: Option) -> None:
    """Put a seat's marker, or a neutral one, where the option says."""
    trace = state.Trace(seat=seat, colour=mark.colour, place=mark.place, space=mark.space)
    game.table.aliens[SIDES.index(mark.side)].traces.append(trace)
    if game.recording:
        game.events.append(
            events.trace_marked(seat, mark.side, mark.colour, mark.place, mark.space)
        )


def board_space(game: Context, mark: Option) -> Space:
    species = game.table.aliens[SIDES.index(mark.side)].species
    return game.ruleset.boards[species][mark.colour][mark.space - 1]


def trace_cost(game: Context, mark: Option) -> list[Quantity]:
    """Nothing for a space that is on no board of this game."""
    species = game.table.aliens[SIDES.index(mark.side)].species
    if mark.place != e.TRACE_PLACE_BOARD or not species:
        return []
    spaces = game.ruleset.boards[species][mark.colour][mark.space - 1 : mark.space]
    return [space.cost for space in spaces if space.cost is not None]


def board_reward(game: Context, mark: Option) -> Script:
    if place := board_space(game, mark).sample_space:
        return game.find(e.SCRIPT_KIND_SAMPLE, game.table.mascamites.board[place - 1])
    species = game.table.aliens[SIDES.index(mark.side)].species
    return space_script(game, species, mark.colour, mark.space)


class Trace(Decision):
    """A trace of one colour, or of any, for a species for which one has the colours it `needs`."""

    prompt = e.PROMPT_KIND_TRACE

    def __init__(
        self,
        colour: e.TraceColour = e.TRACE_COLOUR_UNSPECIFIED,
        *,
        needs: tuple[e.TraceColour, ...] = (),
    ) -> None:
        self.colour: Final = colour
        self.needs: Final = needs
        self._colours: Final = [colour] if colour else list(TRACE_COLOURS)
        self.volatile = bool(needs)

    def must_ask(self, game: Context) -> bool:
        # Each species' overflow is always open.
        return not self.needs

    def choices(self, game: Context) -> list[Option]:
        options: list[Option] = []
        for side, alien in enumerate(each(game.table.aliens)):
            if not self.needs or set(trace_colours(alien, game.seat)).issuperset(self.needs):
                _add_open_places(game, side, alien, self._colours, options)
        return options

    def choose(self, game: Context, option: Option) -> None:
        side, colour = SIDES.index(option.side), option.colour
        game.step.trace = colour
        place_marker(game, game.seat, option)
        occur(game, e.OCCURRENCE_KIND_TRACE, colour)
        if option.place == e.TRACE_PLACE_DISCOVERY:
            gain_all(game, DISCOVERY_REWARDS[side], causes.DISCOVERY_SPACE[side])
        elif option.place == e.TRACE_PLACE_OVERFLOW:
            gain_all(game, OVERFLOW_REWARD, causes.OVERFLOW[side])
        else:
            script = board_reward(game, option)
            for cost in trace_cost(game, option):
                pay(game, cost.resource, cost.count, script.cause or causes.NONE)
            reward(game, script)


def _add_open_places(
    game: Context, side: int, alien: Alien, colours: list[e.TraceColour], options: list[Option]
) -> None:
    undiscovered, species = free_discovery_spaces(alien), alien.species
    for colour in colours:
        places = game.actions.mark_trace[side][colour]
        if colour in undiscovered:
            options.append(places[0])
        if species:
            taken = [trace.space for trace in each(alien.traces) if trace.colour == colour]
            samples = len(game.table.mascamites.board)
            for number, space in enumerate(game.ruleset.boards[species][colour], 1):
                if (
                    (space.repeatable or number not in taken)
                    and (space.cost is None or can_pay(game, space.cost))
                    and space.sample_space <= samples
                ):
                    options.append(places[number])
        options.append(places[-1])


def TraceAgain(colour: e.TraceColour) -> Trace:
    """A trace for a species for which one already has a trace of that colour."""
    return Trace(colour, needs=(colour,))


def TraceForFullSet() -> Trace:
    return Trace(needs=TRACE_COLOURS)
