"""Terms for what the other seats have taken, and what they are about to take.

They are read once, where a plan starts. So they say nothing by themselves about which turn is best,
but the network learns from them what is contested and what can wait.
"""

from typing import Final

from seti.v1 import components_pb2 as pb
from seti_bots.evaluation.perspective import Perspective
from seti_bots.evaluation.pieces import COMPUTER_SPACES, RESEARCH_PRICE, SCAN_COST, TECH_KINDS
from seti_bots.evaluation.terms import Terms
from seti_engine import RIVAL_SEAT

_TELESCOPES: Final = {tech for tech, kind in TECH_KINDS.items() if kind == pb.TECH_KIND_TELESCOPE}


def table_terms(game: Perspective) -> Terms:
    table = game.table
    seats = len(table.players)
    landers = [craft for craft in table.craft if craft.kind == pb.CRAFT_KIND_LANDER]
    moons = len([craft for craft in landers if craft.moon])
    return [
        ("round", 1),
        (f"round_{table.round}", 1),
        ("table_house_rules", table.rules.starting_probe),
        ("table_moons_taken", moons),
        ("table_landers", len(landers) - moons),
        ("table_orbiters", len(table.craft) - len(landers)),
        ("table_tech_tokens", len([stack for stack in table.tech_stacks if not stack.taken])),
        ("table_starts_next_round", (table.starting_seat + 1) % seats == game.seat),
        *(_rival_terms(game) if table.rules.solo else _player_terms(game)),
    ]


def ending_terms(game: Perspective) -> Terms:
    """All that still counts once the seat has passed in the last round."""
    return [("round_over", 1), *_rival_terms(game)] if game.table.rules.solo else []


def _player_terms(game: Perspective) -> Terms:
    players = game.table.players
    terms: Terms = [("others_missing", 4 - len(players))]
    for seat, other in enumerate(players):
        if seat == game.seat:
            continue
        active = not other.passed
        can_scan = other.credits >= SCAN_COST.credits and other.energy >= SCAN_COST.energy
        terms += [
            ("others_active", active),
            ("others_means", active * (other.credits + other.energy) / 5),
            ("others_can_scan", active and can_scan),
            ("others_can_research", active and other.publicity >= RESEARCH_PRICE),
            ("others_can_analyze", other.data + other.computer_data >= COMPUTER_SPACES),
            ("others_telescopes", len([tech for tech in other.techs if tech in _TELESCOPES])),
            ("others_probes", len(other.probes)),
            ("others_for_moons", pb.TECH_PROBE_MOONS in other.techs),
        ]
    return terms


def _rival_terms(game: Perspective) -> Terms:
    solo, rival = game.table.solo, game.table.players[RIVAL_SEAT]
    return [
        ("rival", 1),
        ("rival_stars", game.table.rules.solo),
        ("rival_turns_left", 0 if rival.passed else solo.deck_size),
        ("rival_cards", solo.deck_size + len(solo.played) + solo.progress / 12),
        ("rival_techs", len(solo.techs)),
        ("rival_data", rival.data + rival.computer_data),
        ("rival_publicity", rival.publicity),
        ("rival_probe", len(rival.probes)),
        ("rival_objectives_left", solo.stack_size + len(solo.objectives)),
        ("rival_objectives_saved", len(solo.pile)),
    ]
