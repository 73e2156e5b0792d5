"""Imagining a full state from one seat's view, for bots that look ahead."""

from bisect import insort
from functools import lru_cache
from itertools import permutations
from random import Random

from seti.v1.state_pb2 import GameState, Table, View
from seti_engine.game import enums as e
from seti_engine.game.pieces import MAIN_DECK, RIVAL
from seti_engine.game.rules.techs import TILE_BONUSES
from seti_engine.game.rulesets import ruleset_of
from seti_engine.game.solo.action_cards import ADVANCED
from seti_engine.game.solo.board import DIFFICULTIES
from seti_engine.game.solo.objective_tiles import LEVELS
from seti_engine.game.species.all_species import SPECIES
from seti_engine.game.species.mascamites import SAMPLE_PLANETS, SAMPLES, count_at, lying_at
from seti_engine.seeds import SECRET_BYTES, NumpyGenerator, as_random
from seti_engine.stand_in_steps import restore_steps
from seti_engine.views import revision_of


def sample_state(view: View, rng: Random | NumpyGenerator) -> GameState:
    """A playable state whose view this is, with all that the viewer can't know drawn at random."""
    rng = as_random(rng)
    state = GameState(rules_revision=ruleset_of(revision_of(view)).revision)
    table, hidden = state.table, state.hidden
    table.CopyFrom(view.table)
    restore_steps(table)
    hidden.secret = rng.randbytes(SECRET_BYTES)
    viewer = view.seat if view.HasField("seat") else None
    for seat in range(len(table.players)):
        secrets = state.secrets.add()
        if seat == viewer:
            secrets.CopyFrom(view.secrets)

    for stack in table.tech_stacks:
        seen = [stack.top, *stack.taken[:]]
        below = [bonus for bonus in TILE_BONUSES if bonus not in seen]
        rng.shuffle(below)
        hidden.tech_tiles.add(tiles=below)

    shown = [alien.species for alien in table.aliens]
    face_down = rng.sample([each for each in SPECIES if each not in shown], len(shown))
    hidden.species.extend(species or face_down.pop() for species in shown)

    _deal(state, viewer, {*_public_cards(table), *view.secrets.hand, *view.secrets.offer}, rng)
    for side, species in enumerate(shown):
        if species == e.SPECIES_MASCAMITES:
            _place_samples(state, viewer, rng)
        elif species == e.SPECIES_EXERTIANS:
            _deal_exertians(state, side, viewer, rng)
    if table.rules.solo:
        _deal_action_cards(state, rng)
        _deal_objectives(state, rng)
    return state


def _public_cards(table: Table) -> list[int]:
    cards = table.row[:] + table.discards[:] + table.in_play[:]
    for player in table.players:
        cards += player.known_cards[:] + player.tucked[:]
        cards += player.completed_missions[:] + player.end_game_cards[:]
        cards += [mission.card for mission in player.missions[:]]
        cards += [message.card for message in player.messages[:]]
    for alien in table.aliens:
        cards += [alien.face_up_card, *alien.discards[:]]
    return cards


def _deal(state: GameState, viewer: int | None, seen: set[int], rng: Random) -> None:
    """Share the unseen cards out among the other hands, the stacks and the decks."""
    table, printed = state.table, ruleset_of(state.rules_revision).cards
    decks: dict[int, range] = {0: MAIN_DECK}
    decks |= {
        each.species: SPECIES[each.species].card_numbers for each in table.aliens if each.species
    }
    unseen = {back: [card for card in cards if card not in seen] for back, cards in decks.items()}
    for pile in unseen.values():
        rng.shuffle(pile)

    def take(back: int, count: int) -> list[int]:
        return [unseen[back].pop() for _ in range(count)]

    for seat, player in enumerate(table.players):
        if seat == viewer:
            continue
        hand = player.known_cards[:]
        known_backs = [printed[card].species for card in hand]
        backs = player.alien_backs[:]
        for back in sorted(set(backs)):
            hand += take(back, backs.count(back) - known_backs.count(back))
        hand += take(0, player.hand_size - len(hand))
        state.secrets[seat].hand.extend(sorted(hand))
        state.secrets[seat].offer.extend(sorted(take(0, player.offer_size)))
    for size in table.round_stack_sizes:
        state.hidden.round_stacks.add(cards=take(0, size))
    state.hidden.deck.extend(unseen[0])
    for alien in table.aliens:
        state.hidden.alien_decks.add(cards=take(alien.species, alien.deck_size))


def _deal_exertians(state: GameState, side: int, viewer: int | None, rng: Random) -> None:
    seen = [card for player in state.table.players for card in player.exertians_revealed]
    if viewer is not None:
        seen += [*state.secrets[viewer].exertians_held, *state.secrets[viewer].exertians_played]
    unseen = [card for card in SPECIES[e.SPECIES_EXERTIANS].card_numbers if card not in seen]
    rng.shuffle(unseen)
    for seat, player in enumerate(state.table.players):
        is_rival = seat == RIVAL and state.table.rules.solo
        if seat != viewer or is_rival:
            held = [unseen.pop() for _ in range(player.exertians_held)]
            played = player.exertians_revealed[:]
            played += [unseen.pop() for _ in range(player.exertians_played - len(played))]
            state.secrets[seat].exertians_held.extend(sorted(held))
            kept = state.hidden.solo.exertians if is_rival else state.secrets[seat].exertians_played
            kept.extend(sorted(played))
    state.hidden.alien_decks[side].cards.extend(unseen)


def _deal_action_cards(state: GameState, rng: Random) -> None:
    solo, hidden = state.table.solo, state.hidden.solo
    deck = solo.known_cards[:]
    unseen = [card.number for card in ADVANCED if card.number not in (*deck, *solo.played)]
    rng.shuffle(unseen)
    deck += [unseen.pop() for _ in range(solo.deck_size - solo.new_cards - len(deck))]
    rng.shuffle(deck)
    hidden.deck.extend(deck + [unseen.pop() for _ in range(solo.new_cards)])
    hidden.reserve.extend(unseen)


def _deal_objectives(state: GameState, rng: Random) -> None:
    solo, stack = state.table.solo, []
    seen = {*solo.pile, *solo.spent, *(each.objective for each in solo.objectives)}
    for level, count in zip(LEVELS, DIFFICULTIES[state.table.rules.solo].objectives, strict=True):
        unseen = [objective for objective in level if objective not in seen]
        stack += rng.sample(unseen, count - (len(level) - len(unseen)))
    state.hidden.solo.stack.extend(reversed(stack))


def _place_samples(state: GameState, viewer: int | None, rng: Random) -> None:
    table = state.table
    known, sightings = table.mascamites.board[:], table.mascamites.sightings[:]
    if viewer is not None:
        known += state.secrets[viewer].capsules[:]
        sightings += state.secrets[viewer].sightings[:]
    others = [(s, each) for s, p in enumerate(table.players) if s != viewer for each in p.capsules]
    # A sample at a planet counts as being in a capsule that is still to be collected.
    places = [(capsule.origin, capsule.id) for _, capsule in others]
    for planet in SAMPLE_PLANETS:
        places += [(planet, len(SAMPLES))] * count_at(table, planet)
    samples = rng.choice(
        _arrangements(
            tuple(sample for sample in SAMPLES if sample not in known),
            tuple(places),
            tuple((each.sample, each.planet, each.capsules_before) for each in sightings),
        )
    )
    for (owner, _), sample in zip(others, samples, strict=False):
        state.secrets[owner].capsules.append(sample)
    for (planet, _), sample in list(zip(places, samples, strict=True))[len(others) :]:
        insort(lying_at(state, planet), sample)


@lru_cache(maxsize=64)
def _arrangements(
    samples: tuple[e.Sample, ...],
    places: tuple[tuple[e.Body, int], ...],
    sightings: tuple[tuple[e.Sample, e.Body, int], ...],
) -> list[tuple[e.Sample, ...]]:
    """Every way to fill the places, as pairs of planet and capsule, that fits the sightings."""
    return [
        order
        for order in permutations(samples)
        if all(
            origin == planet and capsule > before
            for sample, planet, before in sightings
            if sample in order
            for origin, capsule in [places[order.index(sample)]]
        )
    ]
