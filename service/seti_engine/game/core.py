"""The types that the rules are written in. They refer to one another, so they share a module.

A step in the state names a script and a position in it, so unfinished work is plain data. A
script's operations therefore never change: a corrected rule is a switch of the Ruleset.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Final

from . import causes
from . import enums as e
from .actions import ActionTable
from .causes import Cause
from .goals import Condition, Scoring, Trigger
from .pieces import MAX_PLAYERS, RIVAL
from .solar_system import Layout, layout
from .state import GameState, Numbers, Player, SeatSecrets, Step, add_step, each

_CLOCKWISE: Final = [
    [[*range(first, players), *range(first)] for first in range(players)]
    for players in range(MAX_PLAYERS + 1)
]


class Effect:
    """Something that a card, a space or a rule does. One instance serves every game."""

    def operations(self) -> Sequence[Effect]:
        """What a script runs for it. An effect with several parts lists them here."""
        return (self,)

    def run(self, game: Context) -> None:
        raise NotImplementedError

    def applies(self, game: Context) -> bool:
        """False for a part of a procedure that this game, or this round, leaves out."""
        return True


class Quantity(Effect):
    """So many of a resource: a cost, or an effect that gives them."""

    def __init__(self, resource: e.Resource, count: int) -> None:
        self.resource: Final = resource
        self.count: Final = count


class Script:
    """Effects, under the key by which saved steps find them."""

    def __init__(
        self,
        kind: e.ScriptKind,
        subject: int,
        effects: Iterable[Effect],
        cause: Cause | None,
        part: int = 0,
    ) -> None:
        self.kind: Final = kind
        self.subject: Final = subject
        self.part: Final = part
        self.cause: Final = cause
        """None if it works for the step below."""
        self.effects: Final = list(effects)
        self.operations: Final = operations_of(self.effects)
        self.gains: Final = [each for each in self.operations if isinstance(each, Quantity)]
        self.needs_step: Final = len(self.gains) < len(self.operations)


def procedure(name: e.Procedure, cause: Cause | None, *effects: Effect, part: int = 0) -> Script:
    return Script(e.SCRIPT_KIND_PROCEDURE, name, effects, cause, part)


def operations_of(effects: Iterable[Effect]) -> list[Effect]:
    return [operation for effect in effects for operation in effect.operations()]


@dataclass(frozen=True)
class When:
    """A conditional mission."""

    condition: Condition
    reward: tuple[Effect, ...]


@dataclass(frozen=True)
class Delivery:
    """A mission that a Mascamite capsule completes."""

    destination: e.Body
    reward: tuple[Effect, ...]


@dataclass(frozen=True)
class Card:
    number: int
    name: str
    _: KW_ONLY
    cost: Quantity
    corner: Quantity
    sector: e.SectorColour
    income: e.Resource
    play: tuple[Effect, ...] = ()
    mission: When | Delivery | None = None
    spaces: tuple[tuple[Trigger, Effect], ...] = ()
    """The spaces of a triggered mission."""
    score: Scoring | None = None
    """What an end-game card scores."""
    arrival: tuple[Effect, ...] = ()
    """What a Centaurian message does when it arrives."""
    corner_points: int = 0
    species: e.Species = e.SPECIES_UNSPECIFIED


@dataclass(frozen=True)
class ExertianCard:
    number: int
    name: str
    _: KW_ONLY
    danger: int
    points: int
    condition: Condition


@dataclass(frozen=True)
class Space:
    """A space on a species' board."""

    reward: tuple[Effect, ...] = ()
    cost: Quantity | None = None
    repeatable: bool = False
    danger: int = 0
    sample_space: int = 0


class SoloHooks:
    """Where the shared rules hand over to those of a solo game, in solo/."""

    def replaces_gain(self, game: Context, resource: e.Resource, count: int, cause: Cause) -> bool:
        """True if the acting seat is the rival, and has now gained this in its own way."""
        raise NotImplementedError

    def after_gain(self, game: Context) -> None:
        raise NotImplementedError

    def occur(self, game: Context, kind: e.OccurrenceKind, detail: int, planet: e.Body) -> None:
        raise NotImplementedError

    def end_turn(self, game: Context) -> None:
        """What it pushes runs before the milestones."""
        raise NotImplementedError

    def end_round(self, game: Context) -> None:
        raise NotImplementedError

    def score_rival(self, game: Context) -> None:
        """In place of its end-game cards and gold tiles."""
        raise NotImplementedError


@dataclass(frozen=True)
class Ruleset:
    """All that is the same in every game of one revision. rulesets.py builds them."""

    revision: int
    cards: list[Card]
    """Indexed by number. The numbers that no card of a hand has hold a blank one."""
    exertian_cards: dict[int, ExertianCard]
    boards: Mapping[e.Species, dict[e.TraceColour, tuple[Space, ...]]]
    """Each species' columns, from the bottom."""
    scripts: list[list[dict[int, Script]]]
    """By kind, subject and part."""
    turns: Script
    """The bottom step's."""
    actions: ActionTable
    spending_before_rotation: bool = False
    """TURN-5: free actions may come between a gain and a research's rotation."""
    card_moves_expire: bool = False
    """MOVE-4: a card's movement is lost with the signal or landing that is printed after it."""
    lander_data_first: bool = False
    """LAND-2: a first lander's data comes before the planet's reward."""
    message_tuck_optional: bool = False
    """CEN-7: a message that tucks itself may be declined."""
    solo: SoloHooks | None = None
    """None in a revision that has no solo game."""


class Context:
    """A state, its rules, the step being run, the seat that it runs for, and the events so far.

    All that matters is in `state`. The rest holds on to the parts in most use, since protobuf
    builds a new Python object for a part that nobody holds.
    """

    player: Player
    hand: Numbers
    step: Step
    script: Script
    locked: bool
    """Steps pushed now allow no free actions."""

    def __init__(self, state: GameState, ruleset: Ruleset, recording: bool = False) -> None:
        table = state.table
        self.state: Final = state
        self.table: Final = table
        self.steps: Final = table.steps
        self.turn: Final = table.turn
        self.players: Final = table.players
        self.ruleset: Final = ruleset
        self.cards: Final = ruleset.cards
        self.actions: Final = ruleset.actions
        solo = ruleset.solo if table.rules.solo else None
        self.solo: Final = solo
        self.rival: Final = MAX_PLAYERS if solo is None else RIVAL
        """The rival's seat. Outside a solo game, one that nobody has."""
        self.recording = recording
        """Whether anybody wants the events."""
        self.events: list[bytes] = []
        self.revealed = False
        """Something hidden has been turned up or looked at."""
        self.seat = -1
        self.known_layout: Layout | None = None

    def enter(self) -> bool:
        """Take up the innermost step. False if there is none, since the game is over."""
        innermost = len(self.steps) - 1
        if innermost < 0:
            return False
        step = self.step = self.steps[innermost]
        if innermost:
            self.script = self.ruleset.scripts[step.script][step.subject][step.part]
            self.locked = step.locked
        else:
            # Most decisions are the bottom step's, which is known without reading it.
            self.script = self.ruleset.turns
            self.locked = False
        seat = step.seat
        if seat != self.seat:
            self.act_as(seat)
        return True

    def act_as(self, seat: int) -> None:
        self.seat = seat
        self.player = self.players[seat]
        self.hand = self.state.secrets[seat].hand

    def find(self, kind: e.ScriptKind, subject: int, part: int = 0) -> Script:
        return self.ruleset.scripts[kind][subject][part]

    def script_of(self, step: Step) -> Script:
        return self.ruleset.scripts[step.script][step.subject][step.part]

    def push(self, script: Script, card: int = 0) -> Step:
        """Have a script run next. Of several pushed together, the last runs first."""
        step = add_step(self.steps)
        step.script = script.kind
        step.subject = script.subject
        step.seat = self.seat
        if script.part:
            step.part = script.part
        if self.locked:
            step.locked = True
        if card:
            step.card = card
        return step

    def again(self) -> None:
        """Run the current operation once more, after whatever it pushed."""
        self.step.position -= 1

    def cause(self) -> Cause:
        """What the current step stems from. Ask before pushing another."""
        own = self.script.cause
        if own is not None:
            return own
        below = self.steps[-2]
        if self.script.kind == e.SCRIPT_KIND_TILE_BONUS:
            return causes.TECH[below.tech]
        return self.script_of(below).cause or causes.NONE

    def clockwise(self, first: int) -> list[int]:
        """All seats, from the given one."""
        return _CLOCKWISE[len(self.players)][first]

    def secrets(self) -> SeatSecrets:
        return self.state.secrets[self.seat]

    def layout(self) -> Layout:
        known = self.known_layout
        if known is None:
            system = self.table.solar_system
            offsets = each(system.offsets)
            known = self.known_layout = layout(offsets[0], offsets[1], offsets[2], system.oumuamua)
        return known

    def discs_changed(self) -> None:
        self.known_layout = None
