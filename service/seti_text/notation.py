"""The one text form of each action, which is ASCII and the same in every language."""

from seti.v1 import actions_pb2 as actions
from seti.v1 import components_pb2 as parts
from seti.v1.facts_pb2 import Unavailable
from seti_engine import Action
from seti_text.names import card_id, objective_id, slug, space_text

VERBS = {
    "play_card": "play",
    "launch": "launch",
    "orbit": "orbit",
    "land": "land",
    "scan": "scan",
    "analyze": "analyze",
    "research": "research",
    "pass_round": "pass",
    "place_data": "data",
    "complete_mission": "complete",
    "use_corner": "corner",
    "move": "move",
    "buy_card": "buy",
    "exchange": "exchange",
    "deliver": "deliver",
    "end_turn": "end",
    "proceed": "proceed",
    "accept": "accept",
    "skip": "skip",
    "tuck": "tuck",
    "discard": "discard",
    "keep_card": "keep",
    "take_card": "take",
    "signal_card": "signal card",
    "mark_signal": "signal",
    "use_telescope": "telescope",
    "choose_sector": "sector",
    "choose_probe": "probe",
    "complete_sector": "complete sector",
    "take_tech": "tech",
    "place_tech": "slot",
    "mark_trace": "trace",
    "cover_space": "cover",
    "mark_gold_tile": "gold",
    "remove_craft": "remove",
    "show_card": "show",
    "choose_card": "choose",
    "choose_planet": "planet",
    "choose_sample": "sample",
    "take_message_reward": "reward",
    "play_exertian": "exertian",
    "mark_task": "task",
}
FIRST_WORDS = sorted({verb.split()[0] for verb in VERBS.values()})

_GIVEN: dict[int, str] = {
    parts.RESOURCE_CREDIT: "credits",
    parts.RESOURCE_ENERGY: "energy",
    parts.RESOURCE_CARD: "cards",
}
_GAINED: dict[int, str] = {
    parts.RESOURCE_CREDIT: "credit",
    parts.RESOURCE_ENERGY: "energy",
    parts.RESOURCE_ANY_CARD: "card",
}


def action_text(action: Action) -> str:
    """The action as scripts, logs and replays write it: `launch`, `land mars`, `play et.3`."""
    verb, arguments = verb_and_arguments(action)
    return " ".join([verb, *arguments])


def verb_and_arguments(action: Action) -> tuple[str, list[str]]:
    kind = action.WhichOneof("kind")
    if kind is None:
        # A newer server's action can still be told from its neighbours, and chosen.
        return "unknown", action.SerializeToString().hex().split()
    if kind == "place_data" and action.place_data.lower:
        return "data lower", [str(action.place_data.position)]
    return VERBS[kind], _arguments(getattr(action, kind))


def first_word(action: Action) -> str:
    return verb_and_arguments(action)[0].split()[0]


def main_action_word(main_action: int) -> str:
    """The first word of a `MainAction`, which has the number of its field in `Action`."""
    return VERBS[Action.DESCRIPTOR.fields_by_number[main_action].name]


def unavailable_command(unavailable: Unavailable) -> str:
    """What one would type for it: `scan`, `play 12`."""
    word = main_action_word(unavailable.action)
    return f"{word} {_card(unavailable.card)}" if unavailable.card else word


def card_of(action: Action) -> int:
    """The card that the action names, or zero."""
    kind = action.WhichOneof("kind")
    return int(getattr(getattr(action, kind), "card", 0)) if kind else 0


def _arguments(choice: object) -> list[str]:
    match choice:
        case actions.Orbit(planet=planet) | actions.ChoosePlanet(planet=planet):
            return [_place(planet)]
        case actions.Land(planet=planet, moon=moon, bonus_space=space):
            # The first space is the best, so it is the one that goes without saying.
            return [_place(planet, moon), *([] if moon or space == 1 else [str(space)])]
        case actions.Move(from_space=start, to_space=end, capsule=capsule):
            piece = ["capsule", str(capsule)] if capsule else []
            return [*piece, space_text(start), space_text(end)]
        case actions.Exchange(give=give, gain=gain):
            return [_GIVEN.get(give, str(give)), _GAINED.get(gain, str(gain))]
        case actions.Deliver(card=card, capsule=capsule):
            return [_card(card), "capsule", str(capsule)]
        case actions.MarkSignal(on_tile=True) | actions.CompleteSector(on_tile=True):
            return ["oumuamua"]
        case actions.MarkSignal() | actions.CompleteSector() | actions.ChooseSector():
            return [str(choice.sector)]
        case actions.UseTelescope(use=use):
            return [slug(actions.TelescopeUse.DESCRIPTOR, use).removeprefix("planet-")]
        case actions.ChooseProbe(seat=seat, space=space):
            return [space_text(space), "seat", str(seat)]
        case actions.TakeTech(tech=tech):
            return [slug(parts.Tech.DESCRIPTOR, tech)]
        case actions.PlaceTech(position=number) | actions.TakeMessageReward(place=number):
            return [str(number)]
        case actions.MarkTrace(side=side, colour=colour, place=place, space=space):
            where = str(space) if space else slug(parts.TracePlace.DESCRIPTOR, place)
            return [
                slug(parts.Side.DESCRIPTOR, side),
                slug(parts.TraceColour.DESCRIPTOR, colour),
                where,
            ]
        case actions.CoverSpace(card=card, space=space):
            return [_card(card), str(space)]
        case actions.MarkTask(objective=objective, task=task):
            return [objective_id(objective).lower(), str(task)]
        case actions.MarkGoldTile():
            return [slug(parts.GoldSide.DESCRIPTOR, choice.side)]
        case actions.RemoveCraft(craft=craft):
            kind = slug(parts.CraftKind.DESCRIPTOR, craft.kind)
            covered = [str(craft.bonus_space)] if craft.bonus_space else []
            return [kind, _place(craft.planet, craft.moon), *covered]
        case actions.ChooseSample(sample=parts.SAMPLE_POINTS_AND_CARD):
            return ["mixed"]
        case actions.ChooseSample(sample=sample):
            return [slug(parts.Sample.DESCRIPTOR, sample)]
    return [_card(choice.card)] if hasattr(choice, "card") else []


def _card(card: int) -> str:
    return card_id(card).lower() if card else "deck"


def _place(planet: int, moon: int = 0) -> str:
    if moon:
        return slug(parts.Moon.DESCRIPTOR, moon).removesuffix("-and-deimos")
    return slug(parts.Body.DESCRIPTOR, planet)
