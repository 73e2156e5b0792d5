"""FastState: a game to look ahead in, by action ids.

fast_rules.py loads this module under another name. Its relative imports then give the rules on
plain classes, and its absolute ones the functions of protobuf messages.
"""

from random import Random
from typing import Final, SupportsIndex, cast

from seti.v1.events_pb2 import Event
from seti.v1.state_pb2 import GameState, View
from seti_engine.action_ids import action_of, checked_id
from seti_engine.errors import IllegalActionError, SetiError
from seti_engine.play import at_decision
from seti_engine.refusals import refusal
from seti_engine.sampling import sample_state
from seti_engine.seeds import NumpyGenerator, Seed, seed_bytes, whole_number
from seti_engine.views import ranks_of, view

from .game import enums as e
from .game import flow, standing
from .game.actions import Option
from .game.core import Context
from .game.pieces import CARD_NUMBERS, PLAYER, is_other_planet
from .game.rules import craft, gold, probes, stars
from .game.rules.counts import measure
from .game.rulesets import ruleset_of
from .game.solar_system import SECTORS, SPACES
from .game.solo import objectives as solo_objectives
from .game.species import anomalies, exertians
from .game.state import SeatSecrets, Table, as_message, as_state, copy_of, each
from .game.turns.passing import income_of


class FastState:
    """A whole game, secrets included, that plays by the rules of `apply` many times faster.

    It is made from a GameState, which it leaves alone.
    """

    def __init__(self, state: "GameState | FastState") -> None:
        if isinstance(state, FastState):
            game = Context(copy_of(state._game.state), state._game.ruleset)
            game.known_layout = state._game.known_layout
            ids = state._legal_ids
        elif isinstance(state, GameState):
            game, ids = Context(as_state(state), ruleset_of(state.rules_revision)), None
        else:
            raise SetiError(
                f"FastState takes a GameState, not {type(state).__name__}. "
                "From a view, use FastState.sample(view, rng)."
            )
        game.enter()
        self._game: Final[Context] = game
        self._legal_ids: list[int] | None = ids
        self.table: Final[Table] = game.table
        """The public part, with the fields of the Table message. It is live: only read it."""

    @staticmethod
    def sample(view: View, rng: Random | NumpyGenerator) -> "FastState":
        """A game whose view this is, with all that the viewer can't know drawn at random."""
        return FastState(sample_state(view, rng))

    def clone(self) -> "FastState":
        return FastState(self)

    def to_state(self) -> GameState:
        return as_message(self._game.state)

    def view(self, seat: SupportsIndex | None) -> View:
        """What `view` gives of `to_state()`. Pass it to `facts` for all that a client is told."""
        return view(self.to_state(), None if seat is None else _number(seat))

    # Playing

    def is_over(self) -> bool:
        return self.table.over

    def to_act(self) -> int:
        """The seat that must decide now. Raises SetiError once the game is over."""
        if self.table.over:
            raise SetiError("the game is over, so no seat is to act")
        return self.table.prompt.seat

    def legal_ids(self) -> list[int]:
        """The ids of `legal_actions`, in their order. Empty once the game is over."""
        ids = self._legal_ids
        if ids is None:
            options = [] if self.table.over else flow.legal_options(self._game)
            ids = self._legal_ids = [option.id for option in options]  # type: ignore[misc]
        return ids.copy()

    def apply(self, action_id: SupportsIndex) -> None:
        """Take an action. One that is not legal raises IllegalActionError and changes nothing."""
        option = self._legal(action_id)
        self._legal_ids = None
        flow.take(self._game, option)

    def apply_with_events(self, action_id: SupportsIndex) -> list[Event]:
        """`apply`, but slower, and it returns what happened, secrets included."""
        game = self._game
        game.recording, game.events = True, []
        try:
            self.apply(action_id)
        finally:
            game.recording = False
        return [Event.FromString(event) for event in game.events]

    def autopilot(self) -> int:
        """The id of an action that passes, or does as little as it can."""
        if self.table.over:
            raise IllegalActionError("the game is over")
        return cast("int", flow.idle_option(self._game).id)

    def playout(self, seed: Seed = None) -> list[int]:
        """Play this game to its end, with every choice made at random. Returns the scores."""
        game, random = self._game, Random(seed_bytes(seed)).random
        self._legal_ids = None
        while not self.table.over:
            options = flow.legal_options(game)
            flow.take(game, options[int(random() * len(options))])
        return self.scores()

    def _legal(self, action_id: object) -> Option:
        table = self._game.actions.by_id
        if isinstance(action_id, int) and 0 <= action_id < len(table):
            option = table[action_id]
        else:
            option = table[checked_id(action_id)]
        ids = self._legal_ids
        if ids is not None:
            if option.id in ids:
                return option
        elif not self.table.over and flow.is_legal(self._game, option):
            return option
        raise self._refusal(option)

    def _refusal(self, option: Option) -> IllegalActionError:
        action = action_of(cast("int", option.id))
        return refusal(at_decision(self.to_state()), action)

    # The position

    def scores(self) -> list[int]:
        """The points by seat: the final totals once the game is over."""
        return [player.score for player in each(self.table.players)]

    def ranks(self) -> list[int]:
        return ranks_of(self.scores(), self._game.solo is not None)

    def secrets(self, seat: SupportsIndex) -> SeatSecrets:
        """One seat's part, with the fields of the SeatSecrets message. Only read it."""
        return self._game.state.secrets[_checked("seats", seat, len(self.table.players))]

    def spaces(self) -> tuple[e.Body, ...]:
        """What shows on each of the 32 spaces. Equal positions of the discs share one tuple."""
        return self._game.layout().shared

    # Its facts

    def projected_scores(self) -> list[int]:
        """The totals by seat, if the game ended now."""
        return [player.score for player in each(standing.table_if_ended(self._game).players)]

    def income(self, seat: SupportsIndex) -> dict[e.Resource, int]:
        return income_of(self._as(seat))

    def progress(self, seat: SupportsIndex, card: SupportsIndex) -> tuple[int, int]:
        """Have and need, as in the Progress message, wherever the card is. Zeros without a goal."""
        return standing.progress(self._as(seat), self._card(card))

    def card_points(self, seat: SupportsIndex, card: SupportsIndex) -> int:
        """What an end-game or an Exertian card would score for a seat now, wherever it is."""
        return standing.card_points(self._as(seat), self._card(card))

    def gold_count(self, seat: SupportsIndex, tile: SupportsIndex) -> tuple[int, list[int]]:
        """How many a seat has of what a tile counts, and of each of that count's parts.

        Tiles are numbered as in Table.gold_tiles.
        """
        side = self.table.gold_tiles[_checked("gold tiles", tile, len(gold.GOLD_TILES))].side
        game, count = self._as(seat), gold.GOLD_SIDES[side].count
        return measure(game, count), [measure(game, part) for part in count.parts]

    def gold_points(self, seat: SupportsIndex, tile: SupportsIndex) -> int:
        """What each of those scores for the seat: by its marker, or by the next one placed."""
        marked = self.table.gold_tiles[_checked("gold tiles", tile, len(gold.GOLD_TILES))]
        game = self._as(seat)
        return 0 if game.seat == game.rival else gold.points_for(marked, game.seat)

    def danger(self, seat: SupportsIndex, *, with_cards: bool = True) -> int:
        """A seat's Exertian danger: from the board, and from its played cards, which are secret."""
        game = self._as(seat)
        on_cards = exertians.danger_on_cards(game) if with_cards else 0
        return exertians.danger_on_board(game) + on_cards

    def objectives(self) -> dict[int, list[tuple[int, int]]]:
        """For each face-up objective of a solo game, its tasks' have and need: see TaskProgress."""
        game, face_up = self._as(PLAYER), each(self.table.solo.objectives)
        return {it.objective: solo_objectives.progress(game, it) for it in face_up}

    def objectives_missing(self) -> int:
        """How many the player will be short when this round ends, if no more are completed."""
        return 0 if self._game.solo is None else solo_objectives.missing(self._game)

    def anomaly_leader(self, colour: SupportsIndex) -> int | None:
        """The seat with the highest marker in that column of the Anomalies, if any."""
        column = cast("e.TraceColour", _number(colour))
        return anomalies.leader_of(self.table, column) if self.table.anomalies else None

    def sector_leader(
        self, sector: SupportsIndex, *, adding: SupportsIndex | None = None
    ) -> int | None:
        """The seat that would win a sector now, if any; or after a signal of the seat `adding`."""
        signals = list(self.table.sectors[_checked("sectors", sector, SECTORS)].signals)
        if adding is not None:
            signals.append(self._as(adding).seat)
        return stars.ranking(signals)[0] if signals else None

    def can_launch(self, seat: SupportsIndex) -> bool:
        """Whether the seat is under its limit of probes."""
        return probes.can_launch(self._as(seat).player)

    def move_costs(self, seat: SupportsIndex) -> list[int]:
        """The movement points that it takes to leave each space, while no card bears on it."""
        game = self._as(seat)
        return [probes.move_cost(game, space, with_cards=False) for space in range(SPACES)]

    def visit_publicity(self, seat: SupportsIndex) -> list[int]:
        """What a visit to each space gives, while no card bears on it."""
        player, publicity = self._as(seat).player, probes.VISIT_PUBLICITY
        bodies = self._game.layout().bodies
        return [publicity if probes.gives_publicity(player, body) else 0 for body in bodies]

    def landing_price(self, seat: SupportsIndex, planet: SupportsIndex) -> int:
        """The energy that the main action costs there."""
        return craft.landing_price(self._as(seat), _planet(planet))

    def landing_ids(
        self, seat: SupportsIndex, planet: SupportsIndex, *, moons: bool = False
    ) -> list[int]:
        """The landings that a probe there would have. `moons` allows those without the tech."""
        options: list[Option] = []
        craft.add_landings(self._as(seat), _planet(planet), options, moons)
        return cast("list[int]", [option.id for option in options])

    def first_orbiter_is_free(self, planet: SupportsIndex) -> bool:
        return craft.is_first_orbiter(self._game, _planet(planet))

    def _as(self, seat: SupportsIndex) -> Context:
        game = Context(self._game.state, self._game.ruleset)
        game.known_layout = self._game.layout()
        game.act_as(_checked("seats", seat, len(game.players)))
        return game

    def _card(self, given: SupportsIndex) -> int:
        game, card = self._game, _number(given)
        in_a_deck = 0 < card < CARD_NUMBERS and game.cards[card].number == card
        if not (in_a_deck or card in game.ruleset.exertian_cards):
            raise SetiError(f"there is no card {card}")
        return card


def _number(given: object) -> int:
    number = given if isinstance(given, int) else whole_number(given)
    if number is None:
        raise SetiError(f"expected an integer, not {type(given).__name__}")
    return number


def _checked(things: str, given: object, count: int) -> int:
    number = _number(given)
    if not 0 <= number < count:
        raise SetiError(f"the game has {things} 0 to {count - 1}, not {number}")
    return number


def _planet(given: object) -> e.Body:
    body = cast("e.Body", _number(given))
    if not is_other_planet(body):
        raise SetiError(f"body {body} is no planet that takes orbiters and landers")
    return body
