"""The catalog: the engine's own declarations, put into messages and words."""

from collections.abc import Iterable
from functools import cache

from seti.v1 import catalog_pb2 as info
from seti.v1 import components_pb2 as pb
from seti_engine.card import CARDS, Card, Delivery, ExertianCard, When, printed_id
from seti_engine.pieces import ANY_CARD, SPECIES_NAMES, body_name, kind_of
from seti_engine.presets import PRESETS, parse_rules
from seti_engine.revisions import RULES_REVISION
from seti_engine.rules import computer, traces
from seti_engine.rules.aliens import SPECIES, SpeciesRules
from seti_engine.rules.gold import GOLD_SIDES
from seti_engine.rules.hand import AnyCard
from seti_engine.rules.lasting import Slingshot
from seti_engine.rules.logic import MayPay
from seti_engine.rules.passing import BASE_INCOME
from seti_engine.rules.planets import PLANETS, Planet
from seti_engine.rules.resources import Gain, Points
from seti_engine.rules.stars import STARS, TILE_SLOTS
from seti_engine.rules.techs import TECH_SLOTS, TECHS, TILE_BONUSES
from seti_engine.script import Effect, instruction, listing
from seti_engine.solar_system import LAYERS
from seti_engine.species.centaurians import MESSAGE_REWARDS
from seti_engine.species.exertians import EXERTIAN_CARDS
from seti_engine.species.mascamites import SAMPLES


def catalog() -> info.Catalog:
    """The cards, the board and the species, with their texts. Each call gives a fresh copy."""
    return info.Catalog.FromString(_encoded())


@cache
def _encoded() -> bytes:
    cards = [*map(_card, CARDS.values()), *map(_exertian, EXERTIAN_CARDS.values())]
    return info.Catalog(
        rules_revision=RULES_REVISION,
        cards=sorted(cards, key=lambda card: card.card),
        layers=[info.LayerInfo(cells=cells) for cells in LAYERS],
        stars=map(_star, STARS),
        planets=map(_planet, PLANETS.values()),
        techs=map(_tech, TECHS),
        tile_bonuses=[
            info.TileBonusInfo(bonus=bonus, reward=_reward(script.effects))
            for bonus, script in TILE_BONUSES.items()
        ],
        computer=map(_computer_space, computer.TOP_REWARDS),
        gold_sides=map(_gold_side, GOLD_SIDES),
        species=map(_species, SPECIES.values()),
        samples=[
            info.SampleInfo(sample=sample, reward=_reward(script.effects))
            for sample, script in SAMPLES.items()
        ],
        message_rewards=[_reward(script.effects) for script in MESSAGE_REWARDS.values()],
        discovery_rewards=map(_reward, traces.DISCOVERY_REWARDS),
        overflow_reward=_reward(traces.OVERFLOW_REWARD),
        base_income=_reward(BASE_INCOME),
        presets=[info.PresetInfo(name=name, rules=parse_rules(name)) for name in PRESETS],
        oumuamua_slot_points=TILE_SLOTS,
    ).SerializeToString()


def _amount(gain: Effect | None) -> pb.Amount | None:
    if isinstance(gain, Gain):
        return pb.Amount(resource=gain.resource, count=gain.count)
    return pb.Amount(resource=ANY_CARD, count=1) if isinstance(gain, AnyCard) else None


def _reward(effects: Iterable[Effect]) -> info.Reward:
    printed = [effect for effect in effects if effect.text]
    return info.Reward(
        effects=[info.Effect(kind=e.kind, gain=_amount(e), text=e.text) for e in printed],
        text=listing(printed),
    )


def _card(card: Card) -> info.CardInfo:
    corner = [Points(card.corner_points), card.corner] if card.corner_points else [card.corner]
    printed = info.CardInfo(
        card=card.number,
        id=printed_id(card.number),
        name=card.name,
        kind=info.CARD_KIND_INSTANT,
        species=card.species,
        cost=_amount(card.cost),
        corner=_reward(corner),
        sector=card.sector,
        income=card.income,
        play=_reward(card.play),
    )
    for effect in card.play:
        if isinstance(effect, MayPay | Slingshot):
            printed.offer_accepted.CopyFrom(_reward(effect.accepted))
        if isinstance(effect, Slingshot):
            printed.offer_declined.CopyFrom(_reward(effect.declined))
    sentences = [instruction(card.play)]
    if isinstance(card.mission, When):
        printed.kind = info.CARD_KIND_CONDITIONAL_MISSION
        printed.condition = card.mission.condition.text
        printed.reward.CopyFrom(_reward(card.mission.reward))
        sentences.append(f"mission: if {printed.condition}, {instruction(card.mission.reward)}")
    elif isinstance(card.mission, Delivery):
        printed.kind = info.CARD_KIND_DELIVERY_MISSION
        printed.destination = card.mission.destination
        printed.reward.CopyFrom(_reward(card.mission.reward))
        goal = f"bring a capsule to {body_name(printed.destination)}"
        sentences.append(f"mission: {goal} for {printed.reward.text}")
    elif card.spaces:
        printed.kind = info.CARD_KIND_TRIGGERED_MISSION
        for trigger, effect in card.spaces:
            printed.spaces.add(trigger=trigger.text, reward=_reward([effect]))
        spaces = (f"when {trigger.text}, {instruction([each])}" for trigger, each in card.spaces)
        sentences.append(f"mission, each part once: {'; '.join(spaces)}")
    elif card.score:
        printed.kind = info.CARD_KIND_END_GAME
        printed.scoring = card.score.text
        sentences.append(f"at the end, score {card.score.text}")
    elif card.arrival:
        printed.kind = info.CARD_KIND_MESSAGE
        printed.reward.CopyFrom(_reward(card.arrival))
        sentences.append(f"when it arrives, {instruction(card.arrival)}")
    printed.text = " ".join(f"{each[0].upper()}{each[1:]}." for each in sentences if each)
    return printed


def _exertian(card: ExertianCard) -> info.CardInfo:
    return info.CardInfo(
        card=card.number,
        id=printed_id(card.number),
        name=card.name,
        text=f"At the end, score {card.points} points if {card.condition.text}. "
        f"Danger {card.danger}.",
        kind=info.CARD_KIND_EXERTIAN,
        species=pb.SPECIES_EXERTIANS,
        condition=card.condition.text,
        danger=card.danger,
        points=card.points,
    )


def _star(star: pb.Star.ValueType) -> info.StarInfo:
    facts = STARS[star]
    return info.StarInfo(
        star=star,
        name=facts.name,
        colour=facts.colour,
        slot_points=facts.slots,
        first_win=_reward(facts.first_win.effects),
        later_win=_reward(facts.later_win.effects),
    )


def _planet(planet: Planet) -> info.PlanetInfo:
    return info.PlanetInfo(
        planet=planet.body,
        name=body_name(planet.body),
        orbit=_reward(planet.orbits[0].effects),
        first_orbiter=_reward([planet.first_orbiter]),
        landing=_reward(planet.landings[0].effects),
        lander_data=planet.lander_data,
        moons=[
            info.MoonInfo(moon=moon.moon, name=moon.name, landing=_reward(moon.landing.effects))
            for moon in planet.moons.values()
        ],
    )


def _short_name(constant: str, prefix: str) -> str:
    return constant.removeprefix(prefix).lower().replace("_", "-")


def _tech(tech: pb.Tech.ValueType) -> info.TechInfo:
    facts = TECHS[tech]
    return info.TechInfo(
        tech=tech,
        name=_short_name(pb.Tech.Name(tech), "TECH_"),
        kind=kind_of(tech),
        text=facts.text,
        house_text=facts.house_text,
        immediate=_reward(facts.taken.effects),
        lower=_reward(facts.lower.effects),
    )


def _computer_space(position: int) -> info.ComputerSpaceInfo:
    return info.ComputerSpaceInfo(
        position=position,
        reward=_reward(computer.TOP_REWARDS[position].effects),
        with_tech=_reward(computer.TECH_TOP_REWARD.effects) if position in TECH_SLOTS else None,
    )


def _gold_side(side: pb.GoldSide.ValueType) -> info.GoldSideInfo:
    return info.GoldSideInfo(
        side=side,
        name=_short_name(pb.GoldSide.Name(side), "GOLD_SIDE_"),
        text=f"each {GOLD_SIDES[side].count.text}",
        points=GOLD_SIDES[side].points,
    )


def _species(rules: SpeciesRules) -> info.SpeciesInfo:
    spaces = [
        info.AlienSpaceInfo(
            colour=colour,
            space=number,
            cost=_amount(space.cost),
            reward=_reward(space.reward),
            repeatable=space.repeatable,
            danger=space.danger,
            sample_space=space.sample_space,
        )
        for colour, column in rules.board.items()
        for number, space in enumerate(column, 1)
    ]
    name = SPECIES_NAMES[rules.species]
    return info.SpeciesInfo(species=rules.species, name=name, text=rules.text, spaces=spaces)
