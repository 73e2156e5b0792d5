"""Actions by their ids, which is the form that plans keep them in."""

from typing import Final

import seti_engine as engine
from seti.v1 import actions_pb2 as pb
from seti_engine import Action, action_id

ACTIONS: Final = [engine.action_of(number) for number in range(engine.ACTION_COUNT)]
"""Shared messages, never to be changed or handed out."""
KINDS: Final = [action.WhichOneof("kind") or "" for action in ACTIONS]
CARD_OF: Final[list[int]] = [
    getattr(getattr(action, kind), "card", 0) for action, kind in zip(ACTIONS, KINDS, strict=True)
]

SKIP: Final = action_id(Action(skip=pb.Skip()))
END_TURN: Final = action_id(Action(end_turn=pb.EndTurn()))
PASS: Final = action_id(Action(pass_round=pb.PassRound()))
LAUNCH: Final = action_id(Action(launch=pb.Launch()))
SCAN: Final = action_id(Action(scan=pb.Scan()))
ANALYZE: Final = action_id(Action(analyze=pb.Analyze()))
RESEARCH: Final = action_id(Action(research=pb.Research()))
TELESCOPE_MOVE: Final = action_id(Action(use_telescope=pb.UseTelescope(use=pb.TELESCOPE_USE_MOVE)))
TELESCOPE_LAUNCH: Final = action_id(
    Action(use_telescope=pb.UseTelescope(use=pb.TELESCOPE_USE_LAUNCH))
)


def _of_kind(kind: str) -> list[tuple[int, Action]]:
    return [(number, action) for number, action in enumerate(ACTIONS) if KINDS[number] == kind]


PLAY: Final = {action.play_card.card: number for number, action in _of_kind("play_card")}
USE_CORNER: Final = {action.use_corner.card: number for number, action in _of_kind("use_corner")}
DISCARD: Final = {action.discard.card: number for number, action in _of_kind("discard")}
EXCHANGE: Final = {
    (it.exchange.give, it.exchange.gain): number for number, it in _of_kind("exchange")
}
MOVES: Final = {
    (it.move.from_space, it.move.to_space, it.move.capsule): number
    for number, it in _of_kind("move")
}
PLACE_ON_TOP: Final = [number for number, it in _of_kind("place_data") if not it.place_data.lower]
