"""The twelve techs, and research."""

from collections.abc import Sequence

from seti.v1 import components_pb2 as pb
from seti.v1.actions_pb2 import Action
from seti.v1.catalog_pb2 import EFFECT_KIND_RESEARCH
from seti.v1.state_pb2 import PROMPT_KIND_TECH, PROMPT_KIND_TECH_SLOT
from seti.v1.steps_pb2 import OCCURRENCE_KIND_RESEARCH, SCRIPT_KIND_TECH, SCRIPT_KIND_TILE_BONUS
from seti_engine.game import Game
from seti_engine.pieces import POINT, Tech, TechKind, kind_of, tech_kind_name
from seti_engine.rules.hand import AnyCard
from seti_engine.rules.missions import occur
from seti_engine.rules.probes import Launch
from seti_engine.rules.resources import Credits, Data, Energy, Points, Publicity, gain
from seti_engine.rules.rotation import rotate
from seti_engine.script import Decision, Do, Effect, Script
from seti_engine.wire import action, actions

TECH_SLOTS = (1, 3, 5, 6)
FIRST_TAKER_POINTS = 2
_TAKE = actions("take_tech", "tech")
_BONUSES: dict[pb.TileBonus.ValueType, Effect] = {
    pb.TILE_BONUS_POINTS: Points(3),
    pb.TILE_BONUS_ENERGY: Energy(1),
    pb.TILE_BONUS_PUBLICITY: Publicity(1),
    pb.TILE_BONUS_CARD: AnyCard(),
}
TILE_BONUSES = {
    bonus: Script(SCRIPT_KIND_TILE_BONUS, bonus, [effect], "techs")
    for bonus, effect in _BONUSES.items()
}


class _PlaceInSlot(Decision):
    prompt = PROMPT_KIND_TECH_SLOT

    def choices(self, game: Game) -> list[bytes]:
        used = [slot.position for slot in game.player.tech_slots]
        return [action("place_tech", position=slot) for slot in TECH_SLOTS if slot not in used]

    def choose(self, game: Game, action: Action) -> None:
        tech, position = game.player.techs[-1], action.place_tech.position
        game.player.tech_slots.add(position=position, tech=tech)
        game.tell("tech_placed", tech=tech, position=position)


class TechFacts:
    def __init__(
        self, tech: Tech, text: str, *taken: Effect, house: str = "", lower: Sequence[Effect] = ()
    ) -> None:
        self.tech = tech
        self.text = text
        self.house_text = house
        self.taken = Script(SCRIPT_KIND_TECH, tech, taken, "techs")
        self.lower = Script(SCRIPT_KIND_TECH, tech, lower, "computer", part=1)


def _computer(tech: Tech, lower: Effect) -> TechFacts:
    text = f"Its slot in the computer gives 2 points, and a space below it {lower.text}."
    return TechFacts(tech, text, _PlaceInSlot(), lower=[lower])


_PLANET_SIGNAL = "In a scan, you may pay 1 publicity for a signal in the sector of {}."
_HAND_SIGNAL = "In a scan, you may discard a card from your hand for a signal{}."
# fmt: off
TECHS = {facts.tech: facts for facts in [
    TechFacts(pb.TECH_PROBE_LIMIT, "You may have 2 probes in space.", Launch()),
    TechFacts(pb.TECH_PROBE_ASTEROIDS,
              "Visiting asteroids gives 1 publicity, and leaving them costs nothing extra."),
    TechFacts(pb.TECH_PROBE_LANDING, "Landing costs 1 energy less."),
    TechFacts(pb.TECH_PROBE_MOONS, "You may land on free moons."),
    TechFacts(pb.TECH_TELESCOPE_ADJACENT,
              "The scan's signal at Earth may go to a sector next to Earth's.", Data(2)),
    TechFacts(pb.TECH_TELESCOPE_PLANET, _PLANET_SIGNAL.format("Mercury"),
              house=_PLANET_SIGNAL.format("Venus")),
    TechFacts(pb.TECH_TELESCOPE_HAND, _HAND_SIGNAL.format(", besides the row's"),
              house=_HAND_SIGNAL.format(", in place of the row's")),
    TechFacts(pb.TECH_TELESCOPE_LAUNCH, "In a scan, you may launch for 1 energy, or gain 1 move."),
    _computer(pb.TECH_COMPUTER_CREDIT, Credits(1)),
    _computer(pb.TECH_COMPUTER_ENERGY, Energy(1)),
    _computer(pb.TECH_COMPUTER_CARD, AnyCard()),
    _computer(pb.TECH_COMPUTER_PUBLICITY, Publicity(2)),
]}
# fmt: on


def others_have(game: Game, tech: Tech) -> bool:
    players = enumerate(game.players)
    return any(tech in player.techs for seat, player in players if seat != game.seat)


class Research(Decision):
    """A tech of one of these kinds, or of any, with its rotation."""

    kind = EFFECT_KIND_RESEARCH
    prompt = PROMPT_KIND_TECH
    with_bonus = True

    def __init__(self, *kinds: TechKind) -> None:
        self.techs = [tech for tech in TECHS if not kinds or kind_of(tech) in kinds]
        names = " or ".join(map(tech_kind_name, kinds))
        self.text = f"research a {names} tech" if kinds else "research any tech"

    def operations(self) -> Sequence[Effect]:
        return (Do(_rotate_first), self, Do(_rotate_last), Do(_trigger))

    def takeable(self, game: Game) -> list[Tech]:
        # A stack has a tile for every player, so one that a player lacks is never empty.
        owned = game.player.techs[:]
        return [tech for tech in self.techs if tech not in owned]

    def choices(self, game: Game) -> list[bytes]:
        return [*map(_TAKE, self.takeable(game))]

    def choose(self, game: Game, action: Action) -> None:
        tech = game.step.tech = action.take_tech.tech
        stack, below = game.table.tech_stacks[tech - 1], game.state.hidden.tech_tiles[tech - 1]
        bonus = stack.top
        stack.taken.append(bonus)
        stack.top = below.tiles.pop() if below.tiles else pb.TILE_BONUS_UNSPECIFIED
        game.player.techs.append(tech)
        game.tell("tech_taken", tech=tech, bonus=bonus if self.with_bonus else 0)
        if len(stack.taken) == 1:
            gain(game, POINT, FIRST_TAKER_POINTS, "techs")
        if self.with_bonus:
            game.push(TILE_BONUSES[bonus])
        game.push(TECHS[tech].taken)


class CopyTech(Research):
    with_bonus = False

    def __init__(self) -> None:
        super().__init__()
        self.text = "research a tech that another player has, with no rotation and no tile bonus"

    def operations(self) -> Sequence[Effect]:
        return (self, Do(_trigger))

    def takeable(self, game: Game) -> list[Tech]:
        return [tech for tech in super().takeable(game) if others_have(game, tech)]


def _rotate_first(game: Game) -> None:
    if not game.table.rules.rotate_after_tech:
        rotate(game)


def _rotate_last(game: Game) -> None:
    if game.table.rules.rotate_after_tech:
        rotate(game)


def _trigger(game: Game) -> None:
    if game.step.tech:
        occur(game, OCCURRENCE_KIND_RESEARCH, kind_of(game.step.tech))
