"""The effect vocabulary's base: effects, decisions, and the scripts that steps work through.

A step in the state names a script and a position in it, so unfinished work is plain data. Any
change to the operations of a script shifts the meaning of saved steps: see revisions.py.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, ClassVar, Literal, TypeAlias

from seti.v1.actions_pb2 import Action
from seti.v1.catalog_pb2 import EFFECT_KIND_GAIN, EFFECT_KIND_UNSPECIFIED, EffectKind
from seti.v1.state_pb2 import PromptKind
from seti.v1.steps_pb2 import SCRIPT_KIND_PROCEDURE, Procedure, ScriptKind
from seti_engine.pieces import Resource
from seti_engine.wire import SKIP

if TYPE_CHECKING:
    from seti_engine.game import Game
    from seti_engine.rules.resources import Gain

# A field of the Points message.
Source: TypeAlias = Literal[
    "start", "cards", "missions", "orbits", "landings", "signals", "techs", "computer", "traces",
    "species", "end_game_cards", "gold_tiles", "danger",
]  # fmt: skip


class Effect:
    """Something that a card, a space or a rule does. One instance serves every game."""

    kind: ClassVar[EffectKind.ValueType] = EFFECT_KIND_UNSPECIFIED
    text = ""
    gain: tuple[Resource, int] | None = None
    """What it gives, if it does nothing else and needs no decision."""

    def operations(self) -> Sequence[Effect]:
        """What a script runs for it. An effect with several parts lists them here."""
        return (self,)

    def run(self, game: Game) -> None:
        raise NotImplementedError


class Decision(Effect):
    """An operation with choices. It is resolved without asking only if all can tell the answer."""

    prompt: PromptKind.ValueType
    optional = False
    volatile = False
    """A free action could change its choices, so it waits for those even if it is forced."""
    price: Gain | None = None
    """What every choice but skipping costs, for the prompt."""

    def choices(self, game: Game) -> list[bytes]:
        raise NotImplementedError

    def choose(self, game: Game, action: Action) -> None:
        raise NotImplementedError

    def skip(self, game: Game) -> None:
        """What happens when it is declined, or has no choices."""

    def options(self, game: Game) -> list[bytes]:
        choices = self.choices(game)
        return [*choices, SKIP] if self.optional or not choices else choices

    def allows(self, game: Game, kind: str, encoded: bytes) -> bool:
        return encoded in self.options(game)

    def must_ask(self, game: Game) -> bool:
        """True where going on unasked could give away a secret.

        Also where it is plain that there are several options, which saves listing them.
        """
        return False

    def waits(self, game: Game) -> bool:
        return self.volatile


class Do(Effect):
    """An effect that is one function."""

    def __init__(self, function: Callable[[Game], object], text: str = "") -> None:
        self.function = function
        self.text = text

    def run(self, game: Game) -> None:
        self.function(game)


@dataclass(frozen=True, slots=True)
class ActionRule:
    """One kind of main or free action."""

    kind: str
    """Its field in the Action message."""
    options: Callable[[Game], Sequence[bytes]]
    take: Callable[[Game, Action], object]
    needs: str
    """What it takes to be legal, for error messages."""


SCRIPTS: dict[tuple[int, int, int], Script] = {}


class Script:
    """Effects under the key by which saved steps find them. Making one registers it."""

    __slots__ = ("effects", "gains", "key", "operations", "source")

    def __init__(
        self,
        kind: ScriptKind.ValueType,
        subject: int,
        effects: Sequence[Effect],
        source: Source,
        part: int = 0,
    ) -> None:
        self.key = (kind, subject, part)
        self.effects = tuple(effects)
        self.operations = operations_of(effects)
        self.source = source
        gains = [each.gain for each in self.operations if each.gain]
        self.gains = gains if len(gains) == len(self.operations) else None
        """All that it gives, if it needs no step."""
        if SCRIPTS.setdefault(self.key, self) is not self:
            raise ValueError(f"two scripts have the key {self.key}")


def procedure(name: Procedure.ValueType, *effects: Effect, part: int = 0) -> Script:
    return Script(SCRIPT_KIND_PROCEDURE, name, effects, "cards", part)


def operations_of(effects: Iterable[Effect]) -> tuple[Effect, ...]:
    return tuple(operation for effect in effects for operation in effect.operations())


def listing(effects: Iterable[Effect]) -> str:
    """Effects as a reward is printed: "7 points, 1 publicity"."""
    return ", ".join(effect.text for effect in effects if effect.text)


def instruction(effects: Iterable[Effect]) -> str:
    """Effects as something to do: "launch a probe; gain 1 data and 1 move"."""
    phrases = []
    printed = (each for each in effects if each.text)
    for gains, run in groupby(printed, key=lambda each: each.kind == EFFECT_KIND_GAIN):
        *first, last = texts = [each.text for each in run]
        if gains:
            phrases.append(f"gain {', '.join(first)} and {last}" if first else f"gain {last}")
        else:
            phrases += texts
    return "; ".join(phrases)
