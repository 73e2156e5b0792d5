"""The ruleset of each revision, put together from the declarations."""

from collections.abc import Iterator
from dataclasses import replace

from seti_engine.errors import UnknownRevisionError

from . import enums as e
from .actions import ActionTable, Pieces
from .cards import (
    anomalies,
    centaurians,
    conditional_missions,
    end_game,
    exertians,
    instants,
    mascamites,
    observations,
    oumuamua,
    triggered_missions,
)
from .core import Card, Delivery, Quantity, Ruleset, Script, When
from .pieces import CARD_NUMBERS, TRACE_COLOURS
from .rules import computer, gold, probes, signals, techs, triggers
from .rules.planets import PLANETS
from .rules.playing import scripts_of
from .rules.stars import STARS
from .solo import objectives, turn
from .solo.hooks import Hooks
from .solo.objective_tiles import TASKS
from .species.all_species import SPECIES
from .species.centaurians import MESSAGE_REWARDS
from .species.mascamites import SAMPLE_PLANETS, SAMPLES, SAMPLES_PER_PLANET
from .turns import free_actions, main_actions, passing, rounds

_MAIN_DECK = (instants, observations, conditional_missions, triggered_missions, end_game)
# Exertian cards never enter a hand (EXE-6).
_ALIEN_DECKS = {
    e.SPECIES_MASCAMITES: mascamites.DECLARED,
    e.SPECIES_ANOMALIES: anomalies.DECLARED,
    e.SPECIES_OUMUAMUA: oumuamua.DECLARED,
    e.SPECIES_CENTAURIANS: centaurians.DECLARED,
}
_NOTHING = Quantity(e.RESOURCE_UNSPECIFIED, 0)
_BLANK = Card(
    0,
    "",
    cost=_NOTHING,
    corner=_NOTHING,
    sector=e.SECTOR_COLOUR_UNSPECIFIED,
    income=e.RESOURCE_UNSPECIFIED,
)


def _first_ruleset() -> Ruleset:
    cards: list[Card] = [card for module in _MAIN_DECK for card in module.DECLARED]
    cards += [replace(card, species=back) for back, deck in _ALIEN_DECKS.items() for card in deck]
    by_number = {card.number: card for card in sorted(cards, key=lambda card: card.number)}
    return Ruleset(
        revision=1,
        cards=[by_number.get(number, _BLANK) for number in range(CARD_NUMBERS)],
        exertian_cards={card.number: card for card in exertians.DECLARED},
        boards={species: rules.board for species, rules in SPECIES.items()},
        scripts=_by_key(_scripts(cards)),
        turns=rounds.TURNS,
        actions=ActionTable(_pieces(list(by_number.values()))),
    )


def _scripts(cards: list[Card]) -> Iterator[Script]:
    yield from (rounds.TURNS, rounds.FIRST_TUCK, passing.PASSING)
    yield from (main_actions.SCANNING, main_actions.ANALYZING, main_actions.RESEARCHING)
    yield from (free_actions.EXCHANGING_CARDS, free_actions.TAKING_ANY_CARD)
    yield from (signals.SIGNALS, triggers.TRIGGER, probes.SLINGSHOT, gold.MARK_GOLD_TILE)
    yield from (techs.PAUSED_ROTATION, *techs.TILE_BONUSES.values(), *computer.TOP_REWARDS)
    yield from (*turn.ACTIONS, turn.PASSING, objectives.MARKING, objectives.REPLACING)
    for card in cards:
        yield from scripts_of(card)
    for planet in PLANETS.values():
        yield from (*planet.orbits, *planet.landings, *planet.moons.values())
    for star in STARS.values():
        yield from (star.first_win, star.later_win)
    for tech in techs.TECHS.values():
        yield from (tech.taken, tech.lower)
    for species in SPECIES.values():
        yield from species.scripts


def _by_key(scripts: Iterator[Script]) -> list[list[dict[int, Script]]]:
    table: list[list[dict[int, Script]]] = []
    for script in scripts:
        table += [[] for _ in range(len(table), script.kind + 1)]
        subjects = table[script.kind]
        subjects += [{} for _ in range(len(subjects), script.subject + 1)]
        if subjects[script.subject].setdefault(script.part, script) is not script:
            raise ValueError(f"two scripts have the key {script.kind, script.subject, script.part}")
    return table


def _pieces(cards: list[Card]) -> Pieces:
    return Pieces(
        cards=[card.number for card in cards],
        conditional_missions=[card.number for card in cards if isinstance(card.mission, When)],
        delivery_missions=[card.number for card in cards if isinstance(card.mission, Delivery)],
        mission_spaces={card.number: len(card.spaces) for card in cards if card.spaces},
        exertian_cards=[card.number for card in exertians.DECLARED],
        lander_spaces={body: len(planet.lander_data) for body, planet in PLANETS.items()},
        moons={body: list(planet.moons) for body, planet in PLANETS.items()},
        computer_spaces=computer.TOP_SPACES,
        tech_slots=techs.TECH_SLOTS,
        techs=list(techs.TECHS),
        gold_sides=list(gold.GOLD_SIDES),
        column_heights={
            colour: max(len(species.board[colour]) for species in SPECIES.values())
            for colour in TRACE_COLOURS
        },
        samples=list(SAMPLES),
        sample_planets=SAMPLE_PLANETS,
        capsules=len(SAMPLE_PLANETS) * SAMPLES_PER_PLANET,
        message_rewards=len(MESSAGE_REWARDS),
        tasks=[
            (objective, number)
            for objective, tasks in TASKS.items()
            for number, task in enumerate(tasks, 1)
            if task.when
        ],
    )


_FIRST = _first_ruleset()
_SECOND = replace(
    _FIRST,
    revision=2,
    spending_before_rotation=True,
    card_moves_expire=True,
    lander_data_first=True,
    message_tuck_optional=True,
    solo=Hooks(),
)
RULESETS = {ruleset.revision: ruleset for ruleset in (_FIRST, _SECOND)}
NEWEST = RULESETS[max(RULESETS)]


def ruleset_of(revision: int) -> Ruleset:
    if ruleset := RULESETS.get(revision):
        return ruleset
    newer = revision > NEWEST.revision
    raise UnknownRevisionError(
        f"the game is played under rules revision {revision}, and this version knows 1 to "
        f"{NEWEST.revision}: "
        + ("upgrade to go on with it" if newer else "there never was such a revision")
    )
