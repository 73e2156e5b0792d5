"""Every test of a rule or a card runs twice: on GameState messages, and through FastState."""

import pytest

import seti_engine as engine

_ON_BOTH = ("rules", "cards", "species", "solo", "test_properties.py", "test_revisions.py")


def pytest_generate_tests(metafunc):
    path = metafunc.definition.path
    if path.name in _ON_BOTH or path.parent.name in _ON_BOTH:
        metafunc.parametrize("kind_of_state", ["messages", "fast"], indirect=True)


@pytest.fixture(autouse=True)
def kind_of_state(request, monkeypatch):
    kind = getattr(request, "param", "messages")
    if kind == "fast":
        monkeypatch.setattr(engine, "legal_actions", _legal_actions)
        monkeypatch.setattr(engine, "apply", _apply)
        monkeypatch.setattr(engine, "autopilot", _autopilot)
    return kind


def _legal_actions(state):
    actions = map(engine.action_of, engine.FastState(state).legal_ids())
    return engine.LegalActions([action.SerializeToString() for action in actions])


def _autopilot(state):
    return engine.action_of(engine.FastState(state).autopilot())


def _apply(state, action):
    fast = engine.FastState(state)
    events = fast.apply_with_events(engine.action_id(action))
    _overwrite(state, fast.to_state())
    return events


def _overwrite(message, new):
    """As CopyFrom, but the parts that a test holds on to stay parts of the message."""
    if message == new:
        return
    for field in message.DESCRIPTOR.fields:
        ours, theirs = getattr(message, field.name), getattr(new, field.name)
        if field.has_presence and not new.HasField(field.name):
            message.ClearField(field.name)
        elif field.message_type and not field.is_repeated:
            ours.SetInParent()
            _overwrite(ours, theirs)
        elif field.message_type and len(ours) == len(theirs):
            for pair in zip(ours, theirs, strict=True):
                _overwrite(*pair)
        elif field.is_repeated:
            del ours[:]
            ours.extend(theirs)
        else:
            setattr(message, field.name, theirs)
