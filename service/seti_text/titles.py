"""What an action is called in a label, whatever it may cost or bring."""

from collections.abc import Sequence

from seti.v1 import actions_pb2 as actions
from seti.v1 import components_pb2 as parts
from seti.v1 import state_pb2 as state
from seti_engine import Action, View
from seti_text import names
from seti_text.notation import action_text, card_of
from seti_text.rewards import sample_text

_TITLES = {
    "launch": "Launch",
    "scan": "Scan",
    "analyze": "Analyze data",
    "research": "Research",
    "pass_round": "Pass for the rest of the round",
    "exchange": "Exchange",
    "end_turn": "End the turn",
    "proceed": "Go on with the effect",
    "accept": "Accept",
    "play_card": "Play {card}",
    "use_corner": "Discard {card}",
    "buy_card": "Buy {card}",
    "take_card": "Take {card}",
    "keep_card": "Keep {card}",
    "tuck": "Tuck {card}",
    "discard": "Discard {card}",
    "show_card": "Show {card}",
    "complete_mission": "Complete {card}",
    "play_exertian": "Play {card} face down",
    "use_telescope": "Use the telescope",
}


def title(action: Action, view: View) -> str:
    card = card_of(action)
    return _title(action, view, names.card_title(card) if card else "the top card of the deck")


def short_title(action: Action, view: View, players: Sequence[str]) -> str:
    """For a menu that shows the action's notation beside it, and so leaves that much out."""
    match action.WhichOneof("kind"):
        case "take_tech" | "mark_gold_tile" | "mark_trace":
            return ""
        case "move":
            start, end = action.move.from_space, action.move.to_space
            start_text, end_text = (_body(view, at) or names.space_text(at) for at in (start, end))
            return f"From {start_text} to {end_text}"
        case "choose_probe":
            return _probe(
                action.choose_probe, view, names.seat_name(action.choose_probe.seat, players)
            )
    card = card_of(action)
    return _title(action, view, names.card_name(card)) if card else title(action, view)


def _title(action: Action, view: View, card: str) -> str:
    kind = action.WhichOneof("kind")
    if kind in _TITLES:
        return _TITLES[kind].format(card=card)
    choice = getattr(action, kind) if kind else None
    return (
        _with_a_card(choice, view, card)
        or _with_a_probe(choice, view)
        or _on_the_board(choice, view)
        or _with_aliens(choice, view)
        or action_text(action)
    )


def _with_a_card(choice: object, view: View, card: str) -> str:
    match choice:
        case actions.SignalCard():
            return f"Discard {card} from the {'row' if choice.card in view.table.row else 'hand'}"
        case actions.ChooseCard() if view.table.prompt.kind == state.PROMPT_KIND_INCOME:
            return f"Discard {card}"
        case actions.ChooseCard():
            return f"Use the corner of {card}"
        case actions.CoverSpace(space=space):
            return f"Cover space {space} of {card}"
        case actions.Deliver(capsule=capsule):
            return f"Deliver capsule {capsule} for {card}"
    return ""


def _with_a_probe(choice: object, view: View) -> str:
    match choice:
        case actions.Orbit(planet=planet):
            return f"Orbit {names.body_name(planet)}"
        case actions.Land(planet=planet, moon=moon, bonus_space=space):
            # At the limit of data, nothing else tells the first-lander spaces apart.
            which = f" (space {space})" if space > 1 else ""
            return f"Land on {names.moon_name(moon) if moon else names.body_name(planet)}{which}"
        case actions.Move(from_space=start, to_space=end, capsule=capsule):
            piece = f"capsule {capsule} " if capsule else ""
            return f"Move {piece}from {_space(view, start)} to {_space(view, end)}"
        case actions.ChooseProbe(seat=seat):
            return _probe(choice, view, f"seat {seat}")
        case actions.RemoveCraft(craft=craft):
            what = "orbiter of" if craft.kind == parts.CRAFT_KIND_ORBITER else "lander on"
            covered = f" (bonus space {craft.bonus_space})" if craft.bonus_space else ""
            return f"Give up your {what} {names.craft_place(craft)}{covered}"
    return ""


def _on_the_board(choice: object, view: View) -> str:
    match choice:
        case actions.MarkSignal():
            return f"Signal at {_target(view, choice)}"
        case actions.ChooseSector():
            return f"Choose {_target(view, choice)}"
        case actions.CompleteSector():
            return f"Complete {_target(view, choice)}"
        case actions.PlaceData(position=position, lower=lower):
            return f"Place data {'below' if lower else 'on'} computer space {position}"
        case actions.TakeTech(tech=tech):
            return f"Take {names.tech_name(tech)}"
        case actions.PlaceTech(position=position):
            return f"Put the tech in computer slot {position}"
        case actions.MarkGoldTile(side=side):
            return f"Mark the gold tile {names.gold_side_name(side)}"
        case actions.Skip():
            return "End the scan" if view.table.prompt.kind == state.PROMPT_KIND_SCAN else "Skip"
    return ""


def _with_aliens(choice: object, view: View) -> str:
    match choice:
        case actions.MarkTrace(side=side, colour=colour, place=place, space=space):
            species = species_at(view, side)
            whose = (
                names.species_name(species) if species else f"the {names.side_name(side)} species"
            )
            where = f"space {space}" if space else names.slug(parts.TracePlace.DESCRIPTOR, place)
            return f"Mark a {names.trace_name(colour)} trace for {whose} ({where})"
        case actions.ChoosePlanet(planet=planet):
            return f"Study the samples at {names.body_name(planet)}"
        case actions.ChooseSample(sample=sample):
            if view.table.prompt.kind == state.PROMPT_KIND_STUDY_SAMPLE:
                return f"Study the sample worth {sample_text(sample)}"
            return f"Collect the sample worth {sample_text(sample)}"
        case actions.TakeMessageReward(place=place):
            return f"Take message reward {place}"
    return ""


def species_at(view: View, side: int) -> int:
    """Zero while it is face down."""
    return next((alien.species for alien in view.table.aliens[side - 1 : side]), 0)


def _probe(choice: actions.ChooseProbe, view: View, owner: str) -> str:
    whose = "your" if choice.seat == view.table.prompt.seat else f"{owner}'s"
    star = _star(view, choice.space % names.SECTORS)
    return f"Choose {whose} probe at {_space(view, choice.space)}, in the sector of {star}"


def _body(view: View, space: int) -> str:
    found = [body for body in view.spaces[space : space + 1] if body != parts.BODY_EMPTY]
    return names.short_body_name(found[0]) if found else ""


def _space(view: View, space: int) -> str:
    body = _body(view, space)
    return f"{names.space_text(space)} ({body})" if body else names.space_text(space)


def _star(view: View, sector: int) -> str:
    return names.star_name(next((each.star for each in view.table.sectors[sector : sector + 1]), 0))


def _target(
    view: View, choice: actions.MarkSignal | actions.ChooseSector | actions.CompleteSector
) -> str:
    if getattr(choice, "on_tile", False):
        return names.body_name(parts.BODY_OUMUAMUA)
    return f"{_star(view, choice.sector)} (sector {choice.sector})"
