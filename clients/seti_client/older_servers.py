"""Finding out that a server of version 1.0 would ignore a part of a request, before it does."""

import grpc
from google.protobuf.message import Message
from grpc_health.v1.health_pb2 import HealthCheckRequest
from grpc_health.v1.health_pb2_grpc import HealthStub

# By the name of a request's field: what it asks for, and the values that version 1.0 does serve.
_FEATURES: dict[str, tuple[str, tuple[object, ...]]] = {
    "action_text": ("answers as text", ()),
    "follow_turns": ("reports of whose turn it is", ()),
    "include_facts": ("facts", ()),
    "include_position_text": ("positions as text", ()),
    "language": ("languages other than English", ("en",)),
    "revision": ("rules past revision 1", (1,)),
    "rules_revision": ("rules past revision 1", (1,)),
    "season": ("seasons", (1,)),
    "solo": ("the solo game", ()),
}
# The fields that lead to those.
_PARTS = ("answer", "attach", "rules", "settings")
# Every server has a health for each of its services.
_NEWER_SERVICE = HealthCheckRequest(service="seti.v1.CompetitionService")
_NOT_PASSED_ON = (grpc.StatusCode.UNIMPLEMENTED, grpc.StatusCode.PERMISSION_DENIED)
_TIMEOUT = 20.0


class VersionCheck:
    """Asks one replica for its age, and only for a request that needs version 1.1."""

    def __init__(self, channel: grpc.aio.Channel) -> None:
        self._health = HealthStub(channel)
        self._is_recent = False

    async def lacking(self, request: Message) -> str:
        """What the request asks for and the replica lacks, if anything. It may fail as a call."""
        if self._is_recent or not (feature := _newer_feature(request)):
            return ""
        try:
            await self._health.Check(_NEWER_SERVICE, timeout=_TIMEOUT)  # type: ignore[attr-defined]
        except grpc.aio.AioRpcError as failure:
            if failure.code() == grpc.StatusCode.NOT_FOUND:
                return feature
            # A proxy may not pass health checks on, and then there is no telling.
            if failure.code() not in _NOT_PASSED_ON:
                raise
        self._is_recent = True
        return ""


def call_of(request: Message) -> str:
    """Such as "the call ListPools"."""
    return f"the call {request.DESCRIPTOR.name.removesuffix('Request')}"


def _newer_feature(request: Message) -> str:
    for field, value in request.ListFields():
        if field.name in _PARTS and (feature := _newer_feature(value)):
            return feature
        if field.name in _FEATURES and value not in _FEATURES[field.name][1]:
            return _FEATURES[field.name][0]
    return ""
