"""Imagining a full state from one seat's view, for bots that look ahead."""

from random import Random

from seti.v1.state_pb2 import GameState, Table, View
from seti_engine.card import CARDS, MAIN_DECK
from seti_engine.chance import SECRET_BYTES
from seti_engine.pieces import SPECIES_NAMES
from seti_engine.revisions import RULES_REVISION
from seti_engine.rules.aliens import SPECIES
from seti_engine.rules.techs import TILE_BONUSES


def sample_state(view: View, rng: Random) -> GameState:
    """A playable state whose view this is, with all that the viewer can't know drawn at random."""
    state = GameState(rules_revision=RULES_REVISION)
    table, hidden = state.table, state.hidden
    table.CopyFrom(view.table)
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
    face_down = rng.sample([each for each in SPECIES_NAMES if each not in shown], len(shown))
    hidden.species.extend(species or face_down.pop() for species in shown)

    _deal(state, viewer, {*_public_cards(table), *view.secrets.hand, *view.secrets.offer}, rng)
    for side, species in enumerate(shown):
        if species:
            SPECIES[species].imagine(state, side, viewer, rng)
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
    table = state.table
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
        known_backs = [CARDS[card].species for card in hand]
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
