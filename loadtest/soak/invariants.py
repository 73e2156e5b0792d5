"""What must hold at every decision of every game."""

from collections.abc import Iterable
from random import Random

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti.v1.state_pb2 import PROMPT_KIND_MAIN_ACTION, Player, Table
from seti_engine import Action, Event, GameState, LegalActions

CATALOG = engine.catalog()
SPECIES_OF = {card.card: card.species for card in CATALOG.cards}
SLOTS = {star.star: len(star.slot_points) for star in CATALOG.stars}
REPEATABLE = {
    (species.species, space.colour, space.space)
    for species in CATALOG.species
    for space in species.spaces
    if space.repeatable
}


def kind_of(message: Action | Event) -> str:
    return message.WhichOneof("kind") or ""


def copy_of(state: GameState) -> GameState:
    return engine.GameState.FromString(state.SerializeToString())


def players_of(table: Table) -> list[Player]:
    """Without the rival."""
    return table.players[: engine.RIVAL_SEAT if table.rules.solo else None]


def check_limits(state: GameState) -> None:
    table = state.table
    assert all(player.data <= 6 for player in players_of(table))
    for player in table.players[:]:
        assert player.publicity <= 10
        assert player.computer_data <= 6
    if table.prompt.kind == PROMPT_KIND_MAIN_ACTION:
        assert not table.in_play
        assert not table.players[table.prompt.seat].passed


def check_movement_is_gained_in_turn(events: Iterable[Event], turn_seat: int) -> None:
    """The engine has no step for using movement out of turn, since nothing gives any (MOVE-4)."""
    for event in events:
        if event.gained.resource == pb.RESOURCE_MOVE:
            assert event.seat == turn_seat


def check_pieces(state: GameState) -> None:
    """No card, tile, sample or point has appeared or vanished, and each place holds what it may."""
    _check_cards(state)
    table, hidden = state.table, state.hidden
    assert table.HasField("solo") == hidden.HasField("solo") == bool(table.rules.solo)
    if table.rules.solo:
        _check_solo(state)
    for player in table.players:
        assert player.score == sum(points for _, points in player.points.ListFields())
    for stack, below in zip(table.tech_stacks, hidden.tech_tiles, strict=True):
        assert sorted(filter(None, [stack.top, *stack.taken, *below.tiles])) == [1, 2, 3, 4]
        assert len(stack.taken) == sum(it.techs[:].count(stack.tech) for it in table.players)
    if table.HasField("mascamites"):
        samples = [*hidden.samples_at_jupiter, *hidden.samples_at_saturn, *table.mascamites.board]
        samples += [sample for secrets in state.secrets for sample in secrets.capsules]
        assert sorted(samples) == list(range(1, 8))
        assert table.mascamites.samples_at_jupiter == len(hidden.samples_at_jupiter)
        assert table.mascamites.samples_at_saturn == len(hidden.samples_at_saturn)
    for alien in table.aliens:
        places = [
            (trace.colour, trace.space)
            for trace in alien.traces
            if trace.place != pb.TRACE_PLACE_OVERFLOW
            and (alien.species, trace.colour, trace.space) not in REPEATABLE
        ]
        assert len(places) == len(set(places))
    if table.prompt.kind == PROMPT_KIND_MAIN_ACTION:
        assert all(len(sector.signals) < SLOTS[sector.star] for sector in table.sectors)
        assert len(table.oumuamua_signals) < 3


def _check_cards(state: GameState) -> None:
    table, hidden = state.table, state.hidden
    cards = [*hidden.deck, *table.row, *table.discards, *table.in_play]
    for pile in (*hidden.round_stacks, *hidden.alien_decks):
        cards += pile.cards
    for alien in table.aliens:
        cards += [alien.face_up_card, *alien.discards]
    cards += hidden.solo.exertians
    for player, secrets in zip(players_of(table), state.secrets, strict=False):
        cards += [*secrets.hand, *secrets.offer, *secrets.exertians_held, *secrets.exertians_played]
        cards += [*player.tucked, *player.completed_missions, *player.end_game_cards]
        cards += [each.card for each in player.missions] + [each.card for each in player.messages]
        assert player.hand_size == len(secrets.hand)
        assert player.offer_size == len(secrets.offer)
        assert player.exertians_held == len(secrets.exertians_held)
        assert player.exertians_played == len(secrets.exertians_played)
        assert len(player.capsules) == len(secrets.capsules)
        assert set(player.known_cards) <= set(secrets.hand)
        assert player.alien_backs == sorted(filter(None, map(SPECIES_OF.get, secrets.hand)))
    backs = {0, *(alien.species for alien in table.aliens)}
    assert sorted(filter(None, cards)) == [c for c, back in SPECIES_OF.items() if back in backs]
    assert table.deck_size == len(hidden.deck)
    assert table.round_stack_sizes == [len(stack.cards) for stack in hidden.round_stacks]


def _check_solo(state: GameState) -> None:
    table, solo, hidden = state.table, state.table.solo, state.hidden.solo
    rival = table.players[engine.RIVAL_SEAT]
    assert table.prompt.seat != engine.RIVAL_SEAT
    assert not state.secrets[engine.RIVAL_SEAT].ListFields()
    assert not any([rival.credits, rival.energy, rival.hand_size, rival.tucked, rival.tech_slots])
    assert rival.probes in ([], table.solar_system.offsets[:1])
    assert rival.computer_data == 6 or not rival.data
    assert rival.exertians_played == len(hidden.exertians)
    assert len(table.row) + len(solo.row_gaps) == 3 or not solo.row_gaps

    cards = sorted([*hidden.deck, *hidden.reserve, *solo.played])
    species_cards = [14 + alien.species for alien in table.aliens]
    replaced = {card: basic for card, basic in zip(species_cards, (3, 4), strict=True) if card > 14}
    assert sorted(replaced.get(card, card) for card in cards) == list(range(1, 15))
    assert (solo.deck_size, solo.reserve_size) == (len(hidden.deck), len(hidden.reserve))
    assert set(solo.known_cards) <= set(hidden.deck[: solo.deck_size - solo.new_cards])

    face_up = [each.objective for each in solo.objectives]
    tiles = {*face_up, *solo.pile, *solo.spent, *hidden.stack}
    levels = [CATALOG.solo.objectives[tile - 1].level for tile in tiles]
    counts = CATALOG.solo.difficulties[table.rules.solo - 1].objectives
    assert [levels.count(level) for level in (1, 2, 3)] == counts
    assert solo.stack_size == len(hidden.stack)
    assert len(face_up) == 3 or not hidden.stack


def near_miss(actions: LegalActions, rng: Random) -> Action:
    """An action that is not legal: a legal one with a field changed, or one of any kind."""
    while True:
        action = rng.choice(actions)
        if rng.random() < 0.4:
            getattr(action, rng.choice(action.DESCRIPTOR.fields).name).SetInParent()
        details = getattr(action, kind_of(action))
        if fields := [field for field in details.DESCRIPTOR.fields if not field.message_type]:
            field = rng.choice(fields)
            limit = 2 if field.type == field.TYPE_BOOL else rng.choice([4, 13, 256, 2**31])
            value = rng.randrange(limit)
            setattr(details, field.name, bool(value) if limit == 2 else value)
        if action not in actions:
            return action


def refusal(state: GameState, action: Action) -> str:
    """The reason for refusing an action, which must leave the state's bytes as they were."""
    before = state.SerializeToString()
    try:
        engine.apply(state, action)
    except engine.IllegalActionError as error:
        assert state.SerializeToString() == before
        return str(error)
    raise AssertionError(f"{action} was not refused")


def check_actions(state: GameState, actions: LegalActions, rng: Random) -> None:
    assert len(set(actions.encoded)) == len(actions)
    assert engine.autopilot(state) in actions
    engine.apply(copy_of(state), rng.choice(actions))
    refusal(state, near_miss(actions, rng))
