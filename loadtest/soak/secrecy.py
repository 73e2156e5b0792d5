"""Comparing a game with a twin that differs in all that one viewer can't know."""

import zlib
from random import Random

import seti_engine as engine
from loadtest.soak.drafting import check_draft, check_route
from loadtest.soak.invariants import check_pieces, copy_of, kind_of, near_miss, refusal
from loadtest.soak.stated_facts import check_against_twin, check_projection
from seti.v1.game_pb2 import GAME_STATUS_RUNNING, Game
from seti.v1.game_service_pb2 import Update
from seti.v1.storage_pb2 import StoredGame
from seti_engine import Action, GameState, LegalActions
from seti_server.games.extras import Extras
from seti_server.games.position import CommittedPosition
from seti_text import languages

_SECRET_CHOICES = ("keep_card", "play_exertian", "choose_sample")
# Events that turn something up for all to see. From one of these on, the twins may part.
_REVEALS = {
    "card_turned_up", "card_discarded", "card_shown", "species_discovered", "sample_studied",
    "sample_delivered", "card_scored", "danger_scored", "rival_card_revealed",
    "rival_sample_taken", "objective_revealed",
}  # fmt: skip


def seen(state: GameState, viewer: int | None) -> bytes:
    return engine.view(state, viewer).SerializeToString()


def check_twin(
    state: GameState, actions: LegalActions, action: Action, viewer: int | None, rng: Random
) -> bool:
    """Returns whether the two could be compared through the action as well."""
    twin = _twin(state, viewer, action, rng)
    assert seen(twin, viewer) == seen(state, viewer)
    check_pieces(twin)
    if (draw := zlib.crc32(seen(state, viewer))) % 101 == 0:
        language = languages()[draw % len(languages())]
        assert _in_words(twin, viewer, language) == _in_words(state, viewer, language)
    # The viewer is told the same facts of both, so they must be true of the twin too.
    check_projection(twin, viewer)
    twin_actions = engine.legal_actions(twin)
    if viewer == engine.to_act(state):
        assert twin_actions.encoded == actions.encoded
        wrong = near_miss(actions, rng)
        assert refusal(twin, wrong) == refusal(state, wrong)
        check_against_twin(state, twin, action)
        if rng.randrange(4) == 0:
            check_draft([state, twin], action, rng)
            if action.HasField("move"):
                check_route([state, twin], rng)
    elif (kind := action.WhichOneof("kind")) in _SECRET_CHOICES:
        alike = [each for each in twin_actions if kind_of(each) == kind]
        return _check_outcomes(copy_of(state), action, twin, rng.choice(alike), viewer)
    if action not in twin_actions:
        engine.apply(twin, rng.choice(twin_actions))
        return False
    return _check_outcomes(copy_of(state), action, twin, action, viewer)


def _in_words(state: GameState, viewer: int | None, language: str) -> Update:
    """What the server, which holds the whole state, tells the viewer after another seat."""
    game = Game(version=1, status=GAME_STATUS_RUNNING)
    position = CommittedPosition(b"", b"", StoredGame(game=game, state=state))
    others = (seat for seat in range(len(state.table.players)) if seat != viewer)
    for seat in (next(others), viewer):
        extras = Extras(labels=True, position_text=True, language=language)
        update = Update.FromString(position.update(seat, 0, b"", 0, with_game=False, extras=extras))
    assert update.position_text
    return update


def _twin(state: GameState, viewer: int | None, action: Action, rng: Random) -> GameState:
    """A sampled state, in which the seat to act holds the card that it is about to show."""
    view, seat = engine.view(state, viewer), engine.to_act(state)
    known = view.table.players[seat].known_cards
    before = known[:]
    card = getattr(getattr(action, kind_of(action)), "card", 0)
    if card in state.secrets[seat].hand and card not in known:
        known.append(card)
    twin = engine.sample_state(view, rng)
    twin.table.players[seat].known_cards[:] = before
    return twin


def _check_outcomes(
    state: GameState, action: Action, twin: GameState, twin_action: Action, viewer: int | None
) -> bool:
    events = engine.events_for(engine.apply(state, action), viewer)
    twin_events = engine.events_for(engine.apply(twin, twin_action), viewer)
    for event, twin_event in zip(events, twin_events, strict=False):
        if event.SerializeToString() == twin_event.SerializeToString():
            if event.HasField("species_discovered"):
                return False  # Its tokens and samples are laid out by chance.
            continue
        kinds = {event.WhichOneof("kind"), twin_event.WhichOneof("kind")}
        own = event.seat == viewer and kinds in ({"card_gained"}, {"samples_seen"})
        assert own or (len(kinds) == 1 and kinds <= _REVEALS), f"{event} leaks to {viewer}"
        return False
    assert len(events) == len(twin_events)
    assert _without_new_sights(state, viewer) == _without_new_sights(twin, viewer)
    return True


def _without_new_sights(state: GameState, viewer: int | None) -> bytes:
    """The view, less two things that come to light with no event."""
    view = engine.view(state, viewer)
    for stack in view.table.tech_stacks:
        stack.ClearField("top")
    view.secrets.ClearField("offer")
    return view.SerializeToString()
