"""What must hold at every decision of every game."""

import pytest

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti.v1.state_pb2 import PROMPT_KIND_MAIN_ACTION

CATALOG = engine.catalog()
SPECIES_OF = {card.card: card.species for card in CATALOG.cards}
SLOTS = {star.star: len(star.slot_points) for star in CATALOG.stars}
REPEATABLE = {
    (species.species, space.colour, space.space)
    for species in CATALOG.species
    for space in species.spaces
    if space.repeatable
}


def copy_of(state):
    return engine.GameState.FromString(state.SerializeToString())


def check_limits(state):
    table = state.table
    for player in table.players[:]:
        assert player.publicity <= 10
        assert player.data <= 6
        assert player.computer_data <= 6
    if table.prompt.kind == PROMPT_KIND_MAIN_ACTION:
        assert not table.in_play
        assert not table.players[table.prompt.seat].passed


def check_movement_is_gained_in_turn(events, turn_seat):
    """The engine has no step for using movement out of turn, since nothing gives any (MOVE-4)."""
    for event in events:
        if event.gained.resource == pb.RESOURCE_MOVE:
            assert event.seat == turn_seat


def check_pieces(state):
    """No card, tile, sample or point has appeared or vanished, and each place holds what it may."""
    _check_cards(state)
    table, hidden = state.table, state.hidden
    for player in table.players:
        assert player.score == sum(points for _, points in player.points.ListFields())
    for stack, below in zip(table.tech_stacks, hidden.tech_tiles, strict=True):
        assert sorted(filter(None, [stack.top, *stack.taken, *below.tiles])) == [1, 2, 3, 4]
        assert sum(stack.tech in player.techs for player in table.players) == len(stack.taken)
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


def _check_cards(state):
    table, hidden = state.table, state.hidden
    cards = [*hidden.deck, *table.row, *table.discards, *table.in_play]
    for pile in (*hidden.round_stacks, *hidden.alien_decks):
        cards += pile.cards
    for alien in table.aliens:
        cards += [alien.face_up_card, *alien.discards]
    for player, secrets in zip(table.players, state.secrets, strict=True):
        cards += [*secrets.hand, *secrets.offer, *secrets.exertians_held, *secrets.exertians_played]
        cards += [*player.tucked, *player.completed_missions, *player.end_game_cards]
        cards += [each.card for each in (*player.missions, *player.messages)]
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


def near_miss(actions, rng):
    """An action that is not legal: a legal one with a field changed, or one of any kind."""
    while True:
        action = rng.choice(actions)
        if rng.random() < 0.4:
            getattr(action, rng.choice(action.DESCRIPTOR.fields).name).SetInParent()
        details = getattr(action, action.WhichOneof("kind"))
        if fields := [field for field in details.DESCRIPTOR.fields if not field.message_type]:
            field = rng.choice(fields)
            limit = 2 if field.type == field.TYPE_BOOL else rng.choice([4, 13, 256, 2**31])
            value = rng.randrange(limit)
            setattr(details, field.name, bool(value) if limit == 2 else value)
        if action not in actions:
            return action


def refusal(state, action):
    """The reason for refusing an action, which must leave the state's bytes as they were."""
    before = state.SerializeToString()
    with pytest.raises(engine.IllegalActionError) as refused:
        engine.apply(state, action)
    assert state.SerializeToString() == before
    return str(refused.value)


def check_actions(state, actions, rng):
    assert len(set(actions.encoded)) == len(actions)
    assert engine.autopilot(state) in actions
    engine.apply(copy_of(state), rng.choice(actions))
    refusal(state, near_miss(actions, rng))
