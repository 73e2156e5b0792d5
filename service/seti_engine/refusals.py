"""Saying why an action is not legal, from nothing but what the seat to act knows."""

from collections.abc import Iterator

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from seti.v1.actions_pb2 import Action
from seti.v1.components_pb2 import Resource
from seti.v1.state_pb2 import PromptKind
from seti_engine.errors import IllegalActionError
from seti_engine.game import enums as e
from seti_engine.game import flow
from seti_engine.game.core import Context
from seti_engine.game.turns.free_actions import CARD_PRICE, FREE_ACTIONS
from seti_engine.game.turns.main_actions import MAIN_ACTIONS, Requirement, shortfalls

_MOST_LISTED = 12
_FREE_ACTIONS_NEED = {
    e.PLACE_DATA: "data in the pool, and the next top space or an open lower one",
    e.COMPLETE_MISSION: "an open conditional mission whose condition holds",
    e.USE_CORNER: "the card in your hand",
    e.MOVE: "a piece of yours, an adjacent space, and the movement points or energy",
    e.BUY_CARD: f"{CARD_PRICE.count} publicity, and a card of the row or the deck",
    e.EXCHANGE: "two credits, energy or cards, for a credit, an energy or any card",
    e.DELIVER: "a capsule at the destination of an open delivery mission",
}
_REQUIREMENTS = {
    e.REQUIREMENT_KIND_ROOM_FOR_PROBE: "room under your limit of probes",
    e.REQUIREMENT_KIND_PROBE_AT_PLANET: "a probe at a planet other than Earth",
    e.REQUIREMENT_KIND_FULL_COMPUTER: "the computer's top row full",
    e.REQUIREMENT_KIND_TECH_LEFT: "a tech that you lack",
}


def refusal(game: Context, action: Action) -> IllegalActionError:
    kind = action.WhichOneof("kind")
    if not kind:
        return IllegalActionError("the action is empty, or of an unknown kind")
    return IllegalActionError(f"{kind} is not legal: {_reason(game, action, kind)}")


def _reason(game: Context, action: Action, kind: str) -> str:
    prompt, number = game.table.prompt, Action.DESCRIPTOR.fields_by_name[kind].number
    is_main = prompt.kind == e.PROMPT_KIND_MAIN_ACTION and number <= e.PASS_ROUND
    if is_main and number == e.PLAY_CARD:
        card = action.play_card.card
        if card not in game.hand:
            return f"it needs the card in your hand, and you don't hold card {card}"
        if lacking := shortfalls(game, [game.cards[card].cost]):
            return _needs(lacking)
    legal = [Action.FromString(option.encoded) for option in flow.legal_options(game)]
    if alike := [getattr(each, kind) for each in legal if each.WhichOneof("kind") == kind]:
        return _wrong_detail(getattr(action, kind), alike)
    if is_main:
        return _needs(MAIN_ACTIONS[number - 1].requirements(game))
    if number in FREE_ACTIONS:
        needs = f"it needs {_FREE_ACTIONS_NEED[number]}"
        return needs if prompt.free_actions else "no free action is allowed at this decision"
    decision = PromptKind.Name(prompt.kind).removeprefix("PROMPT_KIND_").lower().replace("_", " ")
    kinds = ", ".join(dict.fromkeys(str(each.WhichOneof("kind")) for each in legal))
    return f'it is not among the choices of the open decision, "{decision}". Legal now: {kinds}'


def _needs(lacking: list[Requirement]) -> str:
    return f"it needs {' and '.join(map(_requirement, lacking))}"


def _requirement(lacking: Requirement) -> str:
    if lacking.kind != e.REQUIREMENT_KIND_RESOURCE:
        return _REQUIREMENTS[lacking.kind]
    noun = Resource.Name(lacking.resource).removeprefix("RESOURCE_").lower()
    plural = "s" * (lacking.resource == e.RESOURCE_CREDIT and lacking.need > 1)
    return f"{lacking.need} {noun}{plural} (you have {lacking.have})"


def _wrong_detail(given: Message, legal: list[Message]) -> str:
    """Name the first field that no legal action has, of those that agree with it so far."""
    candidates = [dict(_details(each)) for each in legal]
    for name, value in _details(given):
        offered = list(dict.fromkeys(each[name] for each in candidates))
        if value not in offered:
            more = ", ..." * (len(offered) > _MOST_LISTED)
            choices = ", ".join(offered[:_MOST_LISTED]) + more
            return f"its {name} is {value}, and the choices are {choices}"
        candidates = [each for each in candidates if each[name] == value]
    return "it has fields that this version doesn't know"


def _details(message: Message) -> Iterator[tuple[str, str]]:
    for field in message.DESCRIPTOR.fields:
        value = getattr(message, field.name)
        if field.type == FieldDescriptor.TYPE_MESSAGE:
            yield from _details(value)
        elif field.enum_type and value in field.enum_type.values_by_number:
            yield field.name, field.enum_type.values_by_number[value].name
        else:
            yield field.name, str(value).lower()
