"""The table of every action that can ever be legal, derived from the pieces.

An action's place in the table is its id, which is fixed for good: new actions go at the end.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final

from seti.v1 import actions_pb2 as pb
from seti.v1.actions_pb2 import Action
from seti.v1.components_pb2 import Craft

from . import enums as e
from .pieces import (
    ANY_CARD,
    CARD,
    CARD_NUMBERS,
    CREDIT,
    ENERGY,
    LANDER,
    MAIN_DECK,
    MAX_PLAYERS,
    ORBITER,
    SIDES,
    TRACE_COLOURS,
)
from .solar_system import NEIGHBOURS, SECTORS, SPACES

TOP_OF_DECK: Final = 0


class Option:
    """One action of the table, with the fields of its message. Those that it lacks are zero."""

    def __init__(self, number: int, action: Action) -> None:
        ((kind, details),) = action.ListFields()
        if kind.number == e.REMOVE_CRAFT:
            details = details.craft
        fields: dict[str, Any] = {field.name: value for field, value in details.ListFields()}
        self.id: Final[object] = number
        """An int. As an object it is handed to Python without being allocated again."""
        self.encoded: Final[bytes] = action.SerializeToString()
        self.kind: Final[int] = kind.number
        self.free: Final = e.PLACE_DATA <= self.kind <= e.DELIVER
        self.card: Final[int] = fields.get("card", 0)
        self.planet: Final[e.Body] = fields.get("planet", 0)
        self.moon: Final[e.Moon] = fields.get("moon", 0)
        self.bonus_space: Final[int] = fields.get("bonus_space", 0)
        self.craft: Final[e.CraftKind] = fields.get("kind", 0)
        self.position: Final[int] = fields.get("position", 0)
        self.lower: Final[bool] = fields.get("lower", False)
        self.from_space: Final[int] = fields.get("from_space", 0)
        self.to_space: Final[int] = fields.get("to_space", 0)
        self.capsule: Final[int] = fields.get("capsule", 0)
        self.give: Final[e.Resource] = fields.get("give", 0)
        self.gain: Final[e.Resource] = fields.get("gain", 0)
        self.sector: Final[int] = fields.get("sector", 0)
        self.on_tile: Final[bool] = fields.get("on_tile", False)
        self.use: Final[e.TelescopeUse] = fields.get("use", 0)
        self.seat: Final[int] = fields.get("seat", 0)
        self.space: Final[int] = fields.get("space", 0)
        self.tech: Final[e.Tech] = fields.get("tech", 0)
        self.side: Final[e.Side] = fields.get("side", 0)
        self.gold_side: Final[e.GoldSide] = fields.get("side", 0)
        self.colour: Final[e.TraceColour] = fields.get("colour", 0)
        self.place: Final[e.TracePlace] = fields.get("place", 0)
        self.reward_place: Final[int] = fields.get("place", 0)
        self.sample: Final[e.Sample] = fields.get("sample", 0)
        self.objective: Final[int] = fields.get("objective", 0)
        self.task: Final[int] = fields.get("task", 0)


@dataclass(frozen=True)
class Pieces:
    """What the table needs to know of the box."""

    cards: Sequence[int]
    """All that can be in a hand."""
    conditional_missions: Sequence[int]
    delivery_missions: Sequence[int]
    mission_spaces: Mapping[int, int]
    exertian_cards: Sequence[int]
    lander_spaces: Mapping[e.Body, int]
    moons: Mapping[e.Body, Sequence[e.Moon]]
    computer_spaces: int
    tech_slots: Sequence[int]
    techs: Sequence[e.Tech]
    gold_sides: Sequence[e.GoldSide]
    column_heights: Mapping[e.TraceColour, int]
    samples: Sequence[e.Sample]
    sample_planets: Sequence[e.Body]
    capsules: int
    message_rewards: int
    tasks: Sequence[tuple[int, int]]
    """The objective and the number of each task that an event marks."""


class ActionTable:
    """Each kind's options under the name of its field in Action, indexed by its own fields."""

    def __init__(self, pieces: Pieces) -> None:
        self.by_id: Final[list[Option]] = []
        add, cards, planets = self._add, pieces.cards, pieces.lander_spaces
        self.pass_round: Final = add(Action(pass_round=pb.PassRound()))
        self.end_turn: Final = add(Action(end_turn=pb.EndTurn()))
        self.proceed: Final = add(Action(proceed=pb.Proceed()))
        self.accept: Final = add(Action(accept=pb.Accept()))
        self.skip: Final = add(Action(skip=pb.Skip()))
        self.launch: Final = add(Action(launch=pb.Launch()))
        self.scan: Final = add(Action(scan=pb.Scan()))
        self.analyze: Final = add(Action(analyze=pb.Analyze()))
        self.research: Final = add(Action(research=pb.Research()))

        by_card = self._by_card
        self.play_card: Final = by_card((c, Action(play_card=pb.PlayCard(card=c))) for c in cards)
        self.use_corner: Final = by_card(
            (c, Action(use_corner=pb.UseCorner(card=c))) for c in cards
        )
        self.buy_card: Final = by_card(
            (c, Action(buy_card=pb.BuyCard(card=c))) for c in (TOP_OF_DECK, *MAIN_DECK)
        )
        self.take_card: Final = by_card(
            (c, Action(take_card=pb.TakeCard(card=c))) for c in (TOP_OF_DECK, *cards)
        )
        self.tuck: Final = by_card((c, Action(tuck=pb.Tuck(card=c))) for c in cards)
        self.discard: Final = by_card((c, Action(discard=pb.Discard(card=c))) for c in cards)
        self.keep_card: Final = by_card(
            (c, Action(keep_card=pb.KeepCard(card=c))) for c in MAIN_DECK
        )
        self.signal_card: Final = by_card(
            (c, Action(signal_card=pb.SignalCard(card=c))) for c in cards
        )
        self.show_card: Final = by_card((c, Action(show_card=pb.ShowCard(card=c))) for c in cards)
        self.choose_card: Final = by_card(
            (c, Action(choose_card=pb.ChooseCard(card=c))) for c in MAIN_DECK
        )
        self.play_exertian: Final = by_card(
            (c, Action(play_exertian=pb.PlayExertian(card=c))) for c in pieces.exertian_cards
        )
        self.complete_mission: Final = by_card(
            (c, Action(complete_mission=pb.CompleteMission(card=c)))
            for c in pieces.conditional_missions
        )
        self.cover_space: Final = {
            card: [
                add(Action(cover_space=pb.CoverSpace(card=card, space=space)))
                for space in range(1, spaces + 1)
            ]
            for card, spaces in pieces.mission_spaces.items()
        }
        self.deliver: Final = {
            (card, capsule): add(Action(deliver=pb.Deliver(card=card, capsule=capsule)))
            for card in pieces.delivery_missions
            for capsule in range(1, pieces.capsules + 1)
        }

        self.move: Final = [
            [self._moves(capsule, space) for space in range(SPACES)]
            for capsule in range(pieces.capsules + 1)
        ]
        """By capsule, with 0 for a probe, and then by the space that it leaves."""
        self.orbit: Final = {each: add(Action(orbit=pb.Orbit(planet=each))) for each in planets}
        self.land: Final = {
            planet: [
                add(Action(land=pb.Land(planet=planet, bonus_space=space)))
                for space in range(spaces + 1)
            ]
            for planet, spaces in planets.items()
        }
        self.land_on_moon: Final = {
            planet: [add(Action(land=pb.Land(planet=planet, moon=moon))) for moon in moons]
            for planet, moons in pieces.moons.items()
        }
        self.remove_craft: Final = {
            (craft.seat, craft.kind, craft.planet, craft.moon, craft.bonus_space): add(
                Action(remove_craft=pb.RemoveCraft(craft=craft))
            )
            for craft in _every_craft(pieces)
        }
        self.choose_probe: Final = [
            [add(Action(choose_probe=pb.ChooseProbe(seat=seat, space=s))) for s in range(SPACES)]
            for seat in range(MAX_PLAYERS)
        ]

        self.exchange: Final = [
            [
                add(Action(exchange=pb.Exchange(give=give, gain=gain)))
                for gain in (CREDIT, ENERGY, ANY_CARD)
            ]
            for give in (CREDIT, ENERGY, CARD)
        ]
        """For credits, energy and cards: the exchanges for a credit, an energy and any card."""
        self.place_data: Final = [
            add(Action(place_data=pb.PlaceData(position=position)))
            for position in range(1, pieces.computer_spaces + 1)
        ]
        self.place_data_lower: Final = {
            slot: add(Action(place_data=pb.PlaceData(position=slot, lower=True)))
            for slot in pieces.tech_slots
        }
        self.take_tech: Final = {
            tech: add(Action(take_tech=pb.TakeTech(tech=tech))) for tech in pieces.techs
        }
        self.place_tech: Final = {
            slot: add(Action(place_tech=pb.PlaceTech(position=slot))) for slot in pieces.tech_slots
        }

        sectors = range(SECTORS)
        self.mark_signal: Final = [
            add(Action(mark_signal=pb.MarkSignal(sector=each))) for each in sectors
        ]
        self.mark_signal_on_tile: Final = [
            add(Action(mark_signal=pb.MarkSignal(sector=each, on_tile=True))) for each in sectors
        ]
        self.choose_sector: Final = [
            add(Action(choose_sector=pb.ChooseSector(sector=each))) for each in sectors
        ]
        self.complete_sector: Final = [
            add(Action(complete_sector=pb.CompleteSector(sector=each))) for each in sectors
        ]
        self.complete_tile: Final = [
            add(Action(complete_sector=pb.CompleteSector(sector=each, on_tile=True)))
            for each in sectors
        ]
        self.use_telescope: Final = {
            use: add(Action(use_telescope=pb.UseTelescope(use=use)))
            for use in (e.TELESCOPE_USE_PLANET_SIGNAL, e.TELESCOPE_USE_LAUNCH, e.TELESCOPE_USE_MOVE)
        }

        self.mark_trace: Final = [
            {c: self._traces(side, c, pieces.column_heights[c]) for c in TRACE_COLOURS}
            for side in SIDES
        ]
        """By side and colour: the discovery space, the board from the bottom, and the overflow."""
        self.mark_gold_tile: Final = {
            side: add(Action(mark_gold_tile=pb.MarkGoldTile(side=side)))
            for side in pieces.gold_sides
        }
        self.choose_planet: Final = {
            planet: add(Action(choose_planet=pb.ChoosePlanet(planet=planet)))
            for planet in pieces.sample_planets
        }
        self.choose_sample: Final = {
            each: add(Action(choose_sample=pb.ChooseSample(sample=each))) for each in pieces.samples
        }
        self.take_message_reward: Final = [
            add(Action(take_message_reward=pb.TakeMessageReward(place=place)))
            for place in range(1, pieces.message_rewards + 1)
        ]
        self.mark_task: Final = {
            (objective, task): add(Action(mark_task=pb.MarkTask(objective=objective, task=task)))
            for objective, task in pieces.tasks
        }
        self.by_encoding: Final = {option.encoded: option for option in self.by_id}

    def _add(self, action: Action) -> Option:
        option = Option(len(self.by_id), action)
        self.by_id.append(option)
        return option

    def _by_card(self, actions: Iterable[tuple[int, Action]]) -> list[Option]:
        # A list is quicker to ask than a dict. Nothing asks for the numbers in between.
        options = [self.by_id[0]] * CARD_NUMBERS
        for card, action in actions:
            options[card] = self._add(action)
        return options

    def _moves(self, capsule: int, space: int) -> list[Option]:
        moves = [
            pb.Move(from_space=space, to_space=to, capsule=capsule) for to in NEIGHBOURS[space]
        ]
        return [self._add(Action(move=move)) for move in moves]

    def _traces(self, side: e.Side, colour: e.TraceColour, height: int) -> list[Option]:
        board = [(e.TRACE_PLACE_BOARD, space) for space in range(1, height + 1)]
        return [
            self._add(
                Action(mark_trace=pb.MarkTrace(side=side, colour=colour, place=place, space=space))
            )
            for place, space in [(e.TRACE_PLACE_DISCOVERY, 0), *board, (e.TRACE_PLACE_OVERFLOW, 0)]
        ]


def _every_craft(pieces: Pieces) -> list[Craft]:
    craft = []
    for seat in range(MAX_PLAYERS):
        for planet, spaces in pieces.lander_spaces.items():
            for kind, bonus_spaces in ((ORBITER, 1), (LANDER, spaces)):
                for space in range(bonus_spaces + 1):
                    craft.append(Craft(seat=seat, kind=kind, planet=planet, bonus_space=space))
            for moon in pieces.moons[planet]:
                craft.append(Craft(seat=seat, kind=LANDER, planet=planet, moon=moon))
    return craft
