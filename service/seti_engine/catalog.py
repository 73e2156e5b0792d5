"""The catalog: the engine's own declarations, put into messages."""

from collections.abc import Iterable
from functools import cache

from seti.v1 import catalog_pb2 as pb
from seti.v1.components_pb2 import Amount, Rules
from seti_engine.describing import (
    amount_info,
    condition_info,
    count_info,
    effects_info,
    scoring_info,
    trigger_info,
)
from seti_engine.game import enums as e
from seti_engine.game.core import Card, Delivery, Effect, ExertianCard, Ruleset, When
from seti_engine.game.goals import Scoring
from seti_engine.game.pieces import ET, kind_of
from seti_engine.game.rules import computer, craft, probes, resources, scan, stars, techs, traces
from seti_engine.game.rules.gold import GOLD_SIDES
from seti_engine.game.rules.lasting import ThisTurn
from seti_engine.game.rules.logic import MayPay
from seti_engine.game.rules.planets import PLANETS, Planet
from seti_engine.game.rules.resources import Energy, Points, Publicity
from seti_engine.game.rules.signals import SignalAt, SignalFromHand
from seti_engine.game.rulesets import ruleset_of
from seti_engine.game.solar_system import LAYERS, NEIGHBOURS, OUMUAMUA_CELL, OUMUAMUA_LAYER
from seti_engine.game.species import anomalies, centaurians, exertians, mascamites
from seti_engine.game.turns import free_actions, milestones, passing
from seti_engine.game.turns.main_actions import MAIN_ACTIONS
from seti_engine.presets import PRESETS, RULES_REVISION, parse_rules
from seti_engine.solo_catalog import solo_info

_SWITCHES = {
    e.TECH_TELESCOPE_PLANET: Rules.VENUS_SIGNAL_FIELD_NUMBER,
    e.TECH_TELESCOPE_HAND: Rules.HAND_SIGNAL_INSTEAD_FIELD_NUMBER,
}


def catalog(revision: int = RULES_REVISION) -> pb.Catalog:
    """The cards, the board and the species, with their texts. Each call gives a fresh copy."""
    return pb.Catalog.FromString(_encoded(revision))


@cache
def _encoded(revision: int) -> bytes:
    # The English was released as a part of this function, though it is worded above the engine.
    from seti_text.catalog import add_english

    described = _Describer(ruleset_of(revision)).catalog()
    add_english(described)
    return described.SerializeToString()


def _printed_id(number: int) -> str:
    return f"ET.{number - ET}" if number > ET else str(number)


def _figures() -> pb.Figures:
    return pb.Figures(
        rounds=passing.ROUNDS,
        hand_limit=passing.HAND_LIMIT,
        publicity_limit=resources.MAX_PUBLICITY,
        data_limit=resources.MAX_DATA,
        card_price=amount_info(free_actions.CARD_PRICE),
        exchange_price=free_actions.EXCHANGE_PRICE,
        gold_milestones=milestones.GOLD_MILESTONES,
        neutral_milestones=milestones.NEUTRAL_MILESTONES,
        exertian_prices=exertians.MILESTONE_PRICES,
        danger_divisor=exertians.PENALTY_DIVISOR,
        message_distance=centaurians.MESSAGE_DISTANCE,
    )


def _main_actions() -> list[pb.MainActionInfo]:
    return [
        pb.MainActionInfo(
            action=e.MainAction(kind),
            cost=map(amount_info, [Energy(craft.LANDING_PRICE)] if kind == e.LAND else rule.price),
        )
        for kind, rule in enumerate(MAIN_ACTIONS, 1)
    ]


def _exertian(card: ExertianCard) -> pb.CardInfo:
    return pb.CardInfo(
        card=card.number,
        id=_printed_id(card.number),
        name=card.name,
        kind=e.CARD_KIND_EXERTIAN,
        species=e.SPECIES_EXERTIANS,
        goal=condition_info(card.condition),
        score=scoring_info(Scoring(card.points, card.condition)),
        danger=card.danger,
        points=card.points,
    )


class _Describer:
    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset

    def catalog(self) -> pb.Catalog:
        ruleset, reward = self._ruleset, self._reward
        cards = [self._card(card) for card in ruleset.cards if card.number]
        return pb.Catalog(
            rules_revision=ruleset.revision,
            cards=[*cards, *map(_exertian, ruleset.exertian_cards.values())],
            layers=[
                pb.LayerInfo(
                    cells=cells, oumuamua_cell=OUMUAMUA_CELL if n == OUMUAMUA_LAYER else None
                )
                for n, cells in enumerate(LAYERS)
            ],
            spaces=[pb.SpaceInfo(neighbours=neighbours) for neighbours in NEIGHBOURS],
            stars=map(self._star, stars.STARS.values()),
            planets=map(self._planet, PLANETS.values()),
            techs=map(self._tech, techs.TECHS.values()),
            tile_bonuses=[
                pb.TileBonusInfo(bonus=bonus, reward=reward(script.effects))
                for bonus, script in techs.TILE_BONUSES.items()
            ],
            computer=map(self._computer_space, range(1, computer.TOP_SPACES + 1)),
            gold_sides=[
                pb.GoldSideInfo(side=side, points=gold.points, count=count_info(gold.count))
                for side, gold in GOLD_SIDES.items()
            ],
            species=map(self._species, ruleset.boards),
            samples=[
                pb.SampleInfo(sample=sample, reward=reward(script.effects))
                for sample, script in mascamites.SAMPLES.items()
            ],
            anomalies=[
                pb.AnomalyInfo(colour=colour, sides=[reward([side]) for side in sides])
                for colour, sides in anomalies.TOKENS.items()
            ],
            message_rewards=[reward(script.effects) for script in centaurians.MESSAGE_REWARDS],
            discovery_rewards=map(reward, traces.DISCOVERY_REWARDS),
            overflow_reward=reward(traces.OVERFLOW_REWARD),
            base_income=reward(passing.BASE_INCOME),
            oumuamua_slot_points=stars.TILE_SLOTS,
            oumuamua_reward=reward([stars.TILE_REWARD]),
            sector_reward=reward([stars.SECTOR_REWARD]),
            first_tech_reward=reward([techs.FIRST_TAKER_REWARD]),
            presets=[pb.PresetInfo(name=name, rules=parse_rules(name)) for name in PRESETS],
            main_actions=_main_actions(),
            figures=_figures(),
            solo=solo_info(ruleset) if ruleset.solo else None,
        )

    def _reward(self, effects: Iterable[Effect]) -> pb.Reward:
        return pb.Reward(effects=effects_info(effects, self._ruleset))

    def _card(self, card: Card) -> pb.CardInfo:
        corner = [Points(card.corner_points), card.corner] if card.corner_points else [card.corner]
        info = pb.CardInfo(
            card=card.number,
            id=_printed_id(card.number),
            name=card.name,
            kind=e.CARD_KIND_INSTANT,
            species=card.species,
            cost=amount_info(card.cost),
            corner=self._reward(corner),
            sector=card.sector,
            income=card.income,
            play=self._reward(card.play),
        )
        for effect in card.play:
            if isinstance(effect, MayPay):
                info.offer_accepted.CopyFrom(self._reward([effect.effect]))
            elif (
                isinstance(effect, ThisTurn) and effect.kind == e.LASTING_KIND_INSTEAD_OF_PUBLICITY
            ):
                info.offer_accepted.CopyFrom(self._reward(effect.gains))
                info.offer_declined.CopyFrom(self._reward([Publicity(probes.VISIT_PUBLICITY)]))
        if later := card.mission.reward if card.mission else card.arrival:
            info.reward.CopyFrom(self._reward(later))
        if isinstance(card.mission, When):
            info.kind = e.CARD_KIND_CONDITIONAL_MISSION
            info.goal.CopyFrom(condition_info(card.mission.condition))
        elif isinstance(card.mission, Delivery):
            info.kind = e.CARD_KIND_DELIVERY_MISSION
            info.destination = card.mission.destination
        elif card.spaces:
            info.kind = e.CARD_KIND_TRIGGERED_MISSION
            for trigger, effect in card.spaces:
                info.spaces.add(when=trigger_info(trigger), reward=self._reward([effect]))
        elif card.score:
            info.kind = e.CARD_KIND_END_GAME
            info.score.CopyFrom(scoring_info(card.score))
        elif card.arrival:
            info.kind = e.CARD_KIND_MESSAGE
        return info

    def _star(self, star: stars.Star) -> pb.StarInfo:
        return pb.StarInfo(
            star=star.star,
            colour=star.colour,
            slot_points=star.slots,
            first_win=self._reward(star.first_win.effects),
            later_win=self._reward(star.later_win.effects),
        )

    def _planet(self, planet: Planet) -> pb.PlanetInfo:
        return pb.PlanetInfo(
            planet=planet.body,
            orbit=self._reward(planet.orbits[0].effects),
            first_orbiter=self._reward([planet.first_orbiter]),
            landing=self._reward(planet.landings[0].effects),
            lander_data=planet.lander_data,
            moons=[
                pb.MoonInfo(moon=moon, landing=self._reward(script.effects))
                for moon, script in planet.moons.items()
            ],
        )

    def _tech(self, rewards: techs.TechRewards) -> pb.TechInfo:
        tech = rewards.tech
        gains = [each for each in rewards.taken.effects if not isinstance(each, techs.PlaceInSlot)]
        return pb.TechInfo(
            tech=tech,
            kind=kind_of(tech),
            immediate=self._reward(gains),
            lower=self._reward(rewards.lower.effects),
            ability=self._ability(tech, house=False),
            house_ability=self._ability(tech, house=True) if tech in _SWITCHES else None,
            house_switch=_SWITCHES.get(tech, 0),
        )

    def _ability(self, tech: e.Tech, *, house: bool) -> pb.TechAbility:
        match tech:
            case e.TECH_PROBE_LIMIT:
                return pb.TechAbility(probe_limit=probes.PROBE_LIMIT_WITH_TECH)
            case e.TECH_PROBE_ASTEROIDS:
                return pb.TechAbility(asteroids=amount_info(Publicity(probes.VISIT_PUBLICITY)))
            case e.TECH_PROBE_LANDING:
                return pb.TechAbility(landing_discount=amount_info(Energy(craft.TECH_DISCOUNT)))
            case e.TECH_PROBE_MOONS:
                return pb.TechAbility(moons=True)
        if kind_of(tech) == e.TECH_KIND_TELESCOPE:
            return pb.TechAbility(scan=self._scan_ability(tech, house=house))
        return pb.TechAbility(computer_slot=self._reward([computer.TECH_TOP_REWARD]))

    def _scan_ability(self, tech: e.Tech, *, house: bool) -> pb.ScanAbility:
        def option(effect: Effect, cost: Amount | None = None) -> pb.OfferEffect:
            return pb.OfferEffect(cost=cost, effects=effects_info([effect], self._ruleset))

        if tech == e.TECH_TELESCOPE_ADJACENT:
            signal = pb.SignalEffect(place=e.SIGNAL_PLACE_NEXT_TO_EARTH, count=1)
            beside = pb.OfferEffect(effects=[pb.Effect(kind=e.EFFECT_KIND_SIGNAL, signal=signal)])
            return pb.ScanAbility(options=[beside], replaces=e.SIGNAL_PLACE_PLANET)
        if tech == e.TECH_TELESCOPE_PLANET:
            price = amount_info(scan.PLANET_SIGNAL_PRICE)
            return pb.ScanAbility(options=[option(SignalAt(scan.signal_planet(house)), price)])
        if tech == e.TECH_TELESCOPE_HAND:
            replaces = e.SIGNAL_PLACE_ROW_CARD if house else e.SIGNAL_PLACE_UNSPECIFIED
            return pb.ScanAbility(options=[option(SignalFromHand())], replaces=replaces)
        launch = option(probes.Launch(), amount_info(scan.LAUNCH_PRICE))
        return pb.ScanAbility(options=[launch, option(scan.MOVE_GAIN)])

    def _computer_space(self, position: int) -> pb.ComputerSpaceInfo:
        is_slot = position in techs.TECH_SLOTS
        return pb.ComputerSpaceInfo(
            position=position,
            reward=self._reward(computer.TOP_REWARDS[position - 1].effects),
            with_tech=self._reward([computer.TECH_TOP_REWARD]) if is_slot else None,
        )

    def _species(self, species: e.Species) -> pb.SpeciesInfo:
        spaces = [
            pb.AlienSpaceInfo(
                colour=colour,
                space=number,
                cost=amount_info(space.cost) if space.cost else None,
                reward=self._reward(space.reward),
                repeatable=space.repeatable,
                danger=space.danger,
                sample_space=space.sample_space,
            )
            for colour, column in self._ruleset.boards[species].items()
            for number, space in enumerate(column, 1)
        ]
        return pb.SpeciesInfo(species=species, spaces=spaces)
