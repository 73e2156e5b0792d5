"""What an action is called in a label, whatever it may cost or bring."""

from collections.abc import Sequence

from seti.v1 import actions_pb2 as actions
from seti.v1 import components_pb2 as parts
from seti.v1 import state_pb2 as state
from seti_engine import Action, View
from seti_text import names
from seti_text.language import N_, _, cached_text, pgettext
from seti_text.notation import action_text, card_of
from seti_text.rewards import sample_text

_TITLES = {
    "launch": N_("Launch"),
    "scan": N_("Scan"),
    "analyze": N_("Analyze data"),
    "research": N_("Research"),
    "pass_round": N_("Pass for the rest of the round"),
    "exchange": N_("Exchange"),
    "end_turn": N_("End the turn"),
    "proceed": N_("Go on with the effect"),
    "play_card": N_("Play {card}"),
    "use_corner": N_("Discard {card}"),
    "buy_card": N_("Buy {card}"),
    "take_card": N_("Take {card}"),
    "keep_card": N_("Keep {card}"),
    "tuck": N_("Tuck {card}"),
    "discard": N_("Discard {card}"),
    "show_card": N_("Show {card}"),
    "complete_mission": N_("Complete {card}"),
    "play_exertian": N_("Play {card} face down"),
    "use_telescope": N_("Use the telescope"),
}


def title(action: Action, view: View) -> str:
    return _title(action, view, _card(card_of(action)))


@cached_text
def _card(card: int) -> str:
    return names.card_title(card) if card else _("the top card of the deck")


def short_title(action: Action, view: View, players: Sequence[str]) -> str:
    """For a menu that shows the action's notation beside it, and so leaves that much out."""
    match action.WhichOneof("kind"):
        case "take_tech" | "mark_gold_tile" | "mark_trace":
            return ""
        case "move":
            start, end = action.move.from_space, action.move.to_space
            start_text, end_text = (
                _body_name(_body_at(view, at)) or names.space_text(at) for at in (start, end)
            )
            return _("From {start} to {end}", start=start_text, end=end_text)
        case "choose_probe":
            return _probe(
                action.choose_probe, view, names.seat_name(action.choose_probe.seat, players)
            )
    card = card_of(action)
    return _title(action, view, names.card_name(card)) if card else title(action, view)


def _title(action: Action, view: View, card: str) -> str:
    kind = action.WhichOneof("kind")
    if kind in _TITLES:
        return _(_TITLES[kind], card=card)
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
        case actions.SignalCard() if choice.card in view.table.row:
            return _("Discard {card} from the row", card=card)
        case actions.SignalCard():
            return _("Discard {card} from the hand", card=card)
        case actions.ChooseCard() if view.table.prompt.kind == state.PROMPT_KIND_INCOME:
            return _("Discard {card}", card=card)
        case actions.ChooseCard():
            return _("Use the corner of {card}", card=card)
        case actions.CoverSpace(space=space):
            return _("Cover space {space} of {card}", space=space, card=card)
        case actions.Deliver(capsule=capsule):
            return _("Deliver capsule {capsule} for {card}", capsule=capsule, card=card)
    return ""


def _with_a_probe(choice: object, view: View) -> str:
    match choice:
        case actions.Orbit(planet=planet):
            return _("Orbit {planet}", planet=names.body_name(planet))
        case actions.Land(planet=planet, moon=moon, bonus_space=space):
            place = names.moon_name(moon) if moon else names.body_name(planet)
            # At the limit of data, nothing else tells the first-lander spaces apart.
            if space > 1:
                return _("Land on {place} (space {space})", place=place, space=space)
            return _("Land on {place}", place=place)
        case actions.Move(capsule=capsule):
            return _(
                N_("Move capsule {capsule} from {start} to {end}")
                if capsule
                else N_("Move from {start} to {end}"),
                capsule=capsule,
                start=space_title(view, choice.from_space),
                end=space_title(view, choice.to_space),
            )
        case actions.ChooseProbe(seat=seat):
            return _probe(choice, view, _("seat {seat}", seat=seat))
        case actions.RemoveCraft(craft=craft):
            return _giving_up(craft)
    return ""


def _giving_up(craft: parts.Craft) -> str:
    if craft.kind == parts.CRAFT_KIND_ORBITER:
        text = _("Give up your orbiter of {place}", place=names.craft_place(craft))
    else:
        text = _("Give up your lander on {place}", place=names.craft_place(craft))
    if craft.bonus_space:
        return _("{title} (bonus space {space})", title=text, space=craft.bonus_space)
    return text


def _on_the_board(choice: object, view: View) -> str:
    match choice:
        case actions.MarkSignal():
            return _("Signal at {sector}", sector=_target(view, choice))
        case actions.ChooseSector():
            return _("Choose {sector}", sector=_target(view, choice))
        case actions.CompleteSector():
            return _("Complete {sector}", sector=_target(view, choice))
        case actions.PlaceData(position=position, lower=True):
            return _("Place data below computer space {position}", position=position)
        case actions.PlaceData(position=position):
            return _("Place data on computer space {position}", position=position)
        case actions.TakeTech(tech=tech):
            return _("Take {tech}", tech=names.tech_name(tech))
        case actions.PlaceTech(position=position):
            return _("Put the tech in computer slot {position}", position=position)
        case actions.MarkGoldTile(side=side):
            return _("Mark the gold tile {tile}", tile=names.gold_side_name(side))
        case actions.MarkTask(objective=objective, task=task):
            return _(
                "Mark task {task} of objective {id}", task=task, id=names.objective_id(objective)
            )
        case actions.Accept():
            return pgettext("an effect", "Accept")
        case actions.Skip() if view.table.prompt.kind == state.PROMPT_KIND_SCAN:
            return _("End the scan")
        case actions.Skip():
            return _("Skip")
    return ""


def _with_aliens(choice: object, view: View) -> str:
    match choice:
        case actions.MarkTrace(side=side, colour=colour, place=place, space=space):
            species = species_at(view, side)
            hidden = N_("Mark a {colour} trace for the {side} species ({place})")
            return _(
                N_("Mark a {colour} trace for {species} ({place})") if species else hidden,
                colour=names.trace_name(colour),
                species=names.species_name(species),
                side=names.side_name(side),
                place=trace_place(place, space),
            )
        case actions.ChoosePlanet(planet=planet):
            return _("Study the samples at {planet}", planet=names.body_name(planet))
        case actions.ChooseSample(sample=sample):
            if view.table.prompt.kind == state.PROMPT_KIND_STUDY_SAMPLE:
                return _("Study the sample worth {reward}", reward=sample_text(sample))
            return _("Collect the sample worth {reward}", reward=sample_text(sample))
        case actions.TakeMessageReward(place=place):
            return _("Take message reward {number}", number=place)
    return ""


def trace_place(place: int, space: int) -> str:
    match place:
        case parts.TRACE_PLACE_DISCOVERY:
            return pgettext("place of a trace", "discovery")
        case parts.TRACE_PLACE_OVERFLOW:
            return pgettext("place of a trace", "overflow")
    return pgettext("place of a trace", "space {space}", space=space)


def species_at(view: View, side: int) -> int:
    """Zero while it is face down."""
    return next((alien.species for alien in view.table.aliens[side - 1 : side]), 0)


def _probe(choice: actions.ChooseProbe, view: View, owner: str) -> str:
    own = N_("Choose your probe at {space}, in the sector of {star}")
    others = N_("Choose {owner}'s probe at {space}, in the sector of {star}")
    return _(
        own if choice.seat == view.table.prompt.seat else others,
        owner=owner,
        space=space_title(view, choice.space),
        star=_star(view, choice.space % names.SECTORS),
    )


def _body_at(view: View, space: int) -> int:
    return view.spaces[space] if space < len(view.spaces) else parts.BODY_EMPTY


def _body_name(body: int) -> str:
    if body == parts.BODY_EMPTY:
        return ""
    return names.short_body_name(body) if body == parts.BODY_COMET else names.body_name(body)


def space_title(view: View, space: int) -> str:
    return _space_title(space, _body_at(view, space))


@cached_text
def _space_title(space: int, body: int) -> str:
    name = _body_name(body)
    return f"{names.space_text(space)} ({name})" if name else names.space_text(space)


def _star(view: View, sector: int) -> str:
    return names.star_name(next((each.star for each in view.table.sectors[sector : sector + 1]), 0))


def _target(
    view: View, choice: actions.MarkSignal | actions.ChooseSector | actions.CompleteSector
) -> str:
    if getattr(choice, "on_tile", False):
        return names.body_name(parts.BODY_OUMUAMUA)
    return _("{star} (sector {sector})", star=_star(view, choice.sector), sector=choice.sector)
