"""The update that a draft would lead to, worked out from the seat's view. Nothing is stored."""

import seti_engine as engine
from seti.v1.errors_pb2 import ErrorReason
from seti.v1.game_service_pb2 import PreviewActionsRequest, PreviewActionsResponse, Update
from seti_server.errors import RefusalError, invalid
from seti_server.games.answers import require_open_decision, why_illegal
from seti_server.games.extras import Extras
from seti_server.games.labels import labels_for
from seti_server.games.position import CommittedPosition
from seti_server.games.snapshots import clocks_at, own_seat
from seti_text.language import _

# More than a turn can have, since its free actions stop at 200 decisions.
_MOST_ACTIONS = 256
# In calls, by the time that each takes.
_ACTION_COST, _FACTS_COST, _ROUTES_COST = 1, 10, 20


def preview_cost(request: PreviewActionsRequest) -> int:
    """How many calls it counts as, beyond the first and the size of its reply."""
    if len(request.actions) > _MOST_ACTIONS:
        raise invalid(f"A draft has at most {_MOST_ACTIONS} actions, not {len(request.actions)}.")
    return (
        _ACTION_COST * len(request.actions)
        + _FACTS_COST * (request.include_facts or Extras.asked_by(request).has_words)
        + _ROUTES_COST * request.include_routes
    )


def preview(
    position: CommittedPosition, player_id: str, request: PreviewActionsRequest, now: int
) -> PreviewActionsResponse:
    extras, seat = Extras.asked_by(request), own_seat(position.game, player_id)
    require_open_decision(position, seat, request.version)
    draft = engine.Draft(engine.view(position.stored.state, seat))
    for number, action in enumerate(request.actions, 1):
        try:
            draft.take(action)
        except engine.DraftEndError as error:
            message = f"Action {number}: {error}. Leave it out, or submit the draft."
            raise RefusalError(ErrorReason.ERROR_REASON_ENDS_DRAFT, message) from None
        except engine.IllegalActionError as error:
            why = why_illegal(error, action, draft.legal_actions, draft.view)
            message = _("Action {number}: {problem}", number=number, problem=why)
            raise RefusalError(ErrorReason.ERROR_REASON_ILLEGAL_ACTION, message) from None
    update = Update(
        version=position.version,
        previous_version=position.version,
        decision_version=position.stored.decision_version,
        status=position.game.status,
        seat=seat,
        view=draft.view,
        events=draft.events,
        legal_actions=draft.legal_actions,
        clocks_ms=clocks_at(position.stored, now),
    )
    if extras.facts:
        update.facts.CopyFrom(engine.facts(update.view))
    if extras.has_words:
        facts = update.facts if extras.facts else None
        update.MergeFrom(labels_for(update, position.game, extras, facts))
    routes = engine.routes(update.view) if request.include_routes else ()
    return PreviewActionsResponse(update=update, routes=routes)
