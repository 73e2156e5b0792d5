"""Life traces, and the places that they can go."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from seti.v1 import components_pb2 as pb
from seti.v1.actions_pb2 import Action
from seti.v1.catalog_pb2 import EFFECT_KIND_TRACE
from seti.v1.events_pb2 import Event, TraceMarked
from seti.v1.state_pb2 import PROMPT_KIND_TRACE, Alien
from seti.v1.steps_pb2 import OCCURRENCE_KIND_TRACE
from seti_engine.game import Game
from seti_engine.pieces import TRACE_COLOURS, TraceColour, trace_name
from seti_engine.rules.aliens import SPECIES
from seti_engine.rules.missions import occur
from seti_engine.rules.resources import Points, Publicity, gain, reward
from seti_engine.script import Decision
from seti_engine.wire import actions

SIDES = (pb.SIDE_LEFT, pb.SIDE_RIGHT)
DISCOVERY_REWARDS = ((Points(5), Publicity(1)), (Points(3), Publicity(1)))
OVERFLOW_REWARD = (Points(3),)
_MARK = actions("mark_trace", "side", "colour", "place", "space")


def trace_colours(aliens: Iterable[Alien], seat: int) -> list[TraceColour]:
    """The colour of each of a seat's traces for these species, wherever it lies (LIFE-3)."""
    return [
        trace.colour
        for alien in aliens
        for trace in alien.traces[:]
        if trace.seat == seat and trace.HasField("seat")
    ]


def free_discovery_spaces(alien: Alien) -> list[TraceColour]:
    if alien.species:
        return []
    taken = {trace.colour for trace in alien.traces[:] if trace.place == pb.TRACE_PLACE_DISCOVERY}
    return [colour for colour in TRACE_COLOURS if colour not in taken]


def place_marker(game: Game, side: int, trace: pb.Trace) -> None:
    game.table.aliens[side].traces.append(trace)
    game.events.append(_marked(side, trace.SerializeToString()))


@cache
def _marked(side: int, encoded: bytes) -> bytes:
    trace = pb.Trace.FromString(encoded)
    seat = trace.seat if trace.HasField("seat") else None
    marked = TraceMarked(side=SIDES[side], trace=trace)
    return Event(seat=seat, trace_marked=marked).SerializeToString()


class Trace(Decision):
    """A trace of one colour, or of any. `only` limits it to species by one's traces for them."""

    kind = EFFECT_KIND_TRACE
    prompt = PROMPT_KIND_TRACE

    def __init__(
        self,
        colour: TraceColour | None = None,
        *,
        only: tuple[str, Callable[[list[TraceColour]], bool]] | None = None,
    ) -> None:
        self.colours = (colour,) if colour else TRACE_COLOURS
        self.text = f"mark a {trace_name(colour)} trace" if colour else "mark a trace of any colour"
        self._qualifies = only[1] if only else None
        if only:
            self.text += f" for a species {only[0]}"
            self.volatile = True

    def must_ask(self, game: Game) -> bool:
        # Each species' overflow is always open.
        return not self._qualifies

    def choices(self, game: Game) -> list[bytes]:
        options: list[bytes] = []
        for side, alien in zip(SIDES, game.table.aliens[:], strict=True):
            if not self._qualifies or self._qualifies(trace_colours([alien], game.seat)):
                options += _open_places(game, side, alien, self.colours)
        return options

    def choose(self, game: Game, action: Action) -> None:
        mark = action.mark_trace
        side, colour = SIDES.index(mark.side), mark.colour
        game.step.trace = colour
        trace = pb.Trace(seat=game.seat, colour=colour, place=mark.place, space=mark.space)
        place_marker(game, side, trace)
        occur(game, OCCURRENCE_KIND_TRACE, colour)
        if mark.place == pb.TRACE_PLACE_BOARD:
            species = SPECIES[game.table.aliens[side].species]
            if cost := species.board[colour][mark.space - 1].cost:
                cost.pay(game)
            script = species.space_reward(game.table, colour, mark.space)
            assert script, "a closed space is never offered"
            reward(game, script)
            return
        overflow = mark.place == pb.TRACE_PLACE_OVERFLOW
        for each in OVERFLOW_REWARD if overflow else DISCOVERY_REWARDS[side]:
            gain(game, each.resource, each.count, "traces")


def _open_places(
    game: Game, side: int, alien: Alien, colours: Sequence[TraceColour]
) -> list[bytes]:
    options = []
    species = SPECIES.get(alien.species)
    undiscovered = free_discovery_spaces(alien)
    taken = {(trace.colour, trace.space) for trace in alien.traces[:]} if species else ()
    for colour in colours:
        if colour in undiscovered:
            options.append(_MARK(side, colour, pb.TRACE_PLACE_DISCOVERY, 0))
        if species:
            for number, space in enumerate(species.board[colour], 1):
                if (
                    (space.repeatable or (colour, number) not in taken)
                    and (not space.cost or space.cost.affordable(game))
                    and species.space_reward(game.table, colour, number)
                ):
                    options.append(_MARK(side, colour, pb.TRACE_PLACE_BOARD, number))
        options.append(_MARK(side, colour, pb.TRACE_PLACE_OVERFLOW, 0))
    return options


def TraceAgain(colour: TraceColour) -> Trace:
    """A trace for a species for which one already has a trace of that colour."""
    return Trace(colour, only=("for which you already have one", lambda own: colour in own))


def TraceForFullSet() -> Trace:
    return Trace(only=("for which you have all three colours", lambda own: len(set(own)) == 3))
