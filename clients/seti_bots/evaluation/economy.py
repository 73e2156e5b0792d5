"""Terms for what a seat has to spend, its income, its techs and its computer."""

from typing import Final

from seti.v1 import components_pb2 as pb
from seti_bots.evaluation.perspective import Perspective
from seti_bots.evaluation.pieces import (
    ANALYZE_COST,
    CARD,
    CARD_PRICE,
    CARDS,
    COMPUTER_SPACES,
    CREDIT,
    ENERGY,
    RESEARCH_PRICE,
    SCAN_COST,
    TECH_KINDS,
)
from seti_bots.evaluation.terms import Terms

TECH_TERMS: Final = {tech: name.lower() for name, tech in pb.Tech.items() if tech}
INCOME_TERMS: Final = {CREDIT: "income_credit", ENERGY: "income_energy", CARD: "income_card"}


def credit_and_energy_terms(
    game: Perspective,
    credits: int,
    energy: int,
    can_research: bool,
    can_analyze: bool,
    passed: bool,
) -> Terms:
    if passed:
        return [("passed", 1), ("kept_credit", credits), ("kept_energy", energy)]
    return [
        ("credit", credits),
        ("energy", energy),
        ("credit_surplus", max(0, credits - energy - 3)),
        ("energy_surplus", max(0, energy - credits - 3)),
        ("credit_one", credits == 1),
        ("credit_two", credits == 2),
        ("energy_one", energy == 1),
        ("energy_two", energy == 2),
        ("no_credit", not credits),
        ("no_energy", not energy),
        ("can_scan", credits >= SCAN_COST.credits and energy >= SCAN_COST.energy),
        ("can_research", can_research),
        ("can_analyze", can_analyze and energy >= ANALYZE_COST.energy),
    ]


def income_terms(game: Perspective, tucked: tuple[int, ...]) -> Terms:
    incomes = [CARDS[card].income for card in tucked]
    terms: Terms = [(INCOME_TERMS.get(income, "income_other"), 1) for income in incomes]
    lopsided = abs(incomes.count(CREDIT) - incomes.count(ENERGY))
    return [*terms, ("income_lopsided", max(0, lopsided - 1))]


def publicity_terms(game: Perspective, publicity: int) -> Terms:
    return [
        ("publicity", publicity),
        ("publicity_for_tech", publicity >= RESEARCH_PRICE),
        ("publicity_for_card", publicity >= CARD_PRICE),
        ("publicity_one_short", publicity == RESEARCH_PRICE - 1),
        ("publicity_near_limit", max(0, publicity - 8)),
    ]


def tech_terms(game: Perspective, techs: tuple[pb.Tech.ValueType, ...], *_: object) -> Terms:
    kinds = [TECH_KINDS[tech] for tech in techs]
    telescopes, computers = kinds.count(pb.TECH_KIND_TELESCOPE), kinds.count(pb.TECH_KIND_COMPUTER)
    terms: Terms = [(TECH_TERMS[tech], 1) for tech in techs]
    terms += [
        ("techs_telescope", telescopes),
        ("techs_computer", computers),
        ("techs_probe", len(techs) - telescopes - computers),
        ("techs_telescope_pairs", telescopes * (telescopes - 1) / 2),
        ("techs_computer_pairs", computers * (computers - 1) / 2),
        ("techs_telescope_and_computer", telescopes * computers),
    ]
    if pb.TECH_PROBE_MOONS in techs:
        taken = sum(bool(craft.moon) for craft in game.table.craft)
        terms.append(("moons_gone", taken))
    return terms


def computer_terms(game: Perspective, pool: int, placed: int, *_: object) -> Terms:
    below = [slot for slot in game.player.tech_slots if not slot.filled]
    return [
        ("data_in_pool", pool),
        ("data_placed", placed),
        ("data_past_publicity", placed >= 2),
        ("data_past_tuck", placed >= 4),
        ("data_complete", placed == COMPUTER_SPACES),
        ("data_for_analysis", pool + placed >= COMPUTER_SPACES),
        ("data_near_limit", max(0, pool - 3)),
        ("lower_space_open", sum(slot.position <= placed for slot in below)),
        ("lower_space_ahead", sum(slot.position > placed for slot in below)),
    ]
