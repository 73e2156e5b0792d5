"""Labels for actions: what each does, costs and gives, as far as the acting seat's view shows."""

from typing import NamedTuple

from seti.v1 import actions_pb2 as actions
from seti.v1 import catalog_pb2 as info
from seti.v1 import components_pb2 as parts
from seti.v1 import state_pb2 as state
from seti_engine import Action, View, price_of
from seti_records import gains, names
from seti_records.names import amount_text, body_name, card_info, card_title, facts, space_text
from seti_records.notation import action_text
from seti_records.prose import listed


class Label(NamedTuple):
    """An action for people. `cost` and `gain` are phrases, empty if there is nothing to say."""

    title: str
    cost: str = ""
    gain: str = ""

    def __str__(self) -> str:
        cost = f", for {self.cost}" if self.cost else ""
        return f"{self.title}{cost}{': ' if self.gain else ''}{self.gain}"


_ALWAYS_THE_SAME = {
    "launch": Label("Launch", gain="a probe on Earth"),
    "scan": Label("Scan", gain="a signal at Earth, and one for a row card"),
    "analyze": Label("Analyze data", gain="a blue trace, and an empty computer"),
    "research": Label("Research", gain="a tech, and a rotation"),
    "end_turn": Label("End the turn"),
    "proceed": Label("Go on with the effect"),
}


def action_label(action: Action, view: View) -> str:
    """One line for a menu: "Land on Mars, for 2 energy: 6 points, a yellow trace, 2 data"."""
    return str(describe_action(action, view))


def describe_action(action: Action, view: View) -> Label:
    """The parts of a legal action's label. `view` is that of the seat to act."""
    cost = listed(map(_price, price_of(action, view)))
    return _without_cost(action, view)._replace(cost=cost)


def _without_cost(action: Action, view: View) -> Label:
    kind = action.WhichOneof("kind")
    if kind in _ALWAYS_THE_SAME:
        return _ALWAYS_THE_SAME[kind]
    choice = getattr(action, kind) if kind else None
    for describe in (_with_a_card, _with_a_probe, _on_the_board, _with_aliens, _in_the_turn):
        if label := describe(choice, view):
            return label
    return Label(action_text(action))


def _with_a_card(choice: object, view: View) -> Label | None:
    if not hasattr(choice, "card"):
        return None
    card, title = card_info(choice.card), card_title(choice.card)
    income = amount_text(card.income, 1)
    match choice:
        case actions.PlayCard():
            return Label(f"Play {title}", gain=card.text)
        case actions.UseCorner():
            return Label(f"Discard {title}", gain=card.corner.text)
        case actions.BuyCard(card=0):
            return Label("Buy the top card of the deck")
        case actions.BuyCard():
            return Label(f"Buy {title}", gain=_to_play(card))
        case actions.TakeCard(card=0):
            return Label("Take the top card of the deck")
        case actions.TakeCard():
            return Label(f"Take {title}", gain=_to_play(card))
        case actions.KeepCard():
            return Label(f"Keep {title}", gain=_to_play(card))
        case actions.Tuck():
            return Label(f"Tuck {title}", gain=f"{income} now and with each income")
        case actions.Discard():
            return Label(f"Discard {title}")
        case actions.ShowCard():
            return Label(f"Show {title}")
        case actions.SignalCard():
            place = "row" if card.card in view.table.row else "hand"
            colour = names.slug(parts.SectorColour.DESCRIPTOR, card.sector)
            return Label(f"Discard {title} from the {place}", gain=f"a {colour} signal")
        case actions.ChooseCard() if view.table.prompt.kind == state.PROMPT_KIND_INCOME:
            return Label(f"Discard {title}", gain=income)
        case actions.ChooseCard():
            return Label(f"Use the corner of {title}", gain=card.corner.text)
        case actions.CompleteMission():
            return Label(f"Complete {title}", gain=_without_price(card.reward))
        case actions.CoverSpace(space=space):
            rewards = [covered.reward.text for covered in card.spaces[space - 1 : space]]
            return Label(f"Cover space {space} of {title}", gain="".join(rewards))
        case actions.Deliver(capsule=capsule):
            sample = gains.of_capsule(view, capsule)
            gain = f"{card.reward.text} (the sample is {sample})"
            return Label(f"Deliver capsule {capsule} for {title}", gain=gain)
        case actions.PlayExertian():
            return Label(f"Play {title} face down", gain=card.text)
    return None


def _with_a_probe(choice: object, view: View) -> Label | None:
    table = view.table
    match choice:
        case actions.Orbit(planet=planet):
            return Label(f"Orbit {body_name(planet)}", gain=gains.of_orbit(table, planet))
        case actions.Land(planet=planet, moon=moon):
            place = names.moon_name(moon) if moon else body_name(planet)
            return Label(f"Land on {place}", gain=gains.of_landing(choice))
        case actions.Move(from_space=start, to_space=end, capsule=capsule):
            piece = f"capsule {capsule} " if capsule else ""
            title = f"Move {piece}from {_space(view, start)} to {_space(view, end)}"
            return Label(title, gain=gains.of_visit(view, end))
        case actions.ChooseProbe(seat=seat, space=space):
            owner = "your" if seat == table.prompt.seat else f"seat {seat}'s"
            star = names.star_name(table.sectors[space % names.SECTORS].star)
            return Label(f"Choose {owner} probe at {_space(view, space)}, in the sector of {star}")
        case actions.RemoveCraft(craft=craft):
            what = "orbiter of" if craft.kind == parts.CRAFT_KIND_ORBITER else "lander on"
            covered = f" (bonus space {craft.bonus_space})" if craft.bonus_space else ""
            return Label(f"Give up your {what} {names.craft_place(craft)}{covered}")
    return None


def _on_the_board(choice: object, view: View) -> Label | None:
    table = view.table
    match choice:
        case actions.MarkSignal():
            return Label(f"Signal at {_target(table, choice)}", gain=gains.of_signal(table, choice))
        case actions.ChooseSector():
            return Label(f"Choose {_target(table, choice)}")
        case actions.CompleteSector():
            return Label(f"Complete {_target(table, choice)}")
        case actions.UseTelescope(use=actions.TELESCOPE_USE_PLANET_SIGNAL):
            planet = "Venus" if table.rules.venus_signal else "Mercury"
            return Label("Use the telescope", gain=f"a signal at {planet}")
        case actions.UseTelescope(use=actions.TELESCOPE_USE_LAUNCH):
            return Label("Use the telescope", gain="a probe on Earth")
        case actions.UseTelescope(use=actions.TELESCOPE_USE_MOVE):
            return Label("Use the telescope", gain="1 move")
        case actions.PlaceData(position=position, lower=lower):
            title = f"Place data {'below' if lower else 'on'} computer space {position}"
            return Label(title, gain=gains.of_data(table, position, lower))
        case actions.TakeTech(tech=tech):
            return Label(f"Take {names.tech_name(tech)}", gain=gains.of_tech(table, tech))
        case actions.PlaceTech(position=position):
            return Label(f"Put the tech in computer slot {position}")
        case actions.MarkGoldTile(side=side):
            title = f"Mark the gold tile {names.gold_side_name(side)}"
            return Label(title, gain=gains.of_gold_tile(table, side))
    return None


def _with_aliens(choice: object, view: View) -> Label | None:
    match choice:
        case actions.MarkTrace():
            return _trace(choice, view.table)
        case actions.ChoosePlanet(planet=planet):
            return Label(f"Study the samples at {body_name(planet)}")
        case actions.ChooseSample(sample=sample):
            if view.table.prompt.kind == state.PROMPT_KIND_STUDY_SAMPLE:
                return Label("Study a sample", gain=names.sample_text(sample))
            return Label("Collect a sample", gain=f"on delivery, {names.sample_text(sample)}")
        case actions.TakeMessageReward(place=place):
            rewards = facts().catalog.message_rewards[place - 1 : place]
            return Label(f"Take message reward {place}", gain="".join(r.text for r in rewards))
    return None


def _in_the_turn(choice: object, view: View) -> Label | None:
    prompt = view.table.prompt
    match choice:
        case actions.PassRound():
            return Label("Pass for the rest of the round", gain=gains.of_passing(view.table))
        case actions.Exchange(gain=gain):
            return Label("Exchange", gain=amount_text(gain, 1))
        case actions.Accept():
            return Label("Accept", gain=card_info(prompt.card).offer_accepted.text)
        case actions.Skip() if prompt.kind == state.PROMPT_KIND_OFFER:
            return Label("Skip", gain=card_info(prompt.card).offer_declined.text)
        case actions.Skip():
            return Label("End the scan" if prompt.kind == state.PROMPT_KIND_SCAN else "Skip")
    return None


def _trace(trace: actions.MarkTrace, table: state.Table) -> Label:
    catalog = facts().catalog
    species = table.aliens[trace.side - 1].species
    whose = names.species_name(species) if species else f"the {names.side_name(trace.side)} species"
    title = f"Mark a {names.trace_name(trace.colour)} trace for {whose}"
    if trace.place == parts.TRACE_PLACE_DISCOVERY:
        return Label(f"{title} (discovery)", gain=catalog.discovery_rewards[trace.side - 1].text)
    if trace.place == parts.TRACE_PLACE_OVERFLOW:
        return Label(f"{title} (overflow)", gain=catalog.overflow_reward.text)
    board = facts().species.get(species, info.SpeciesInfo()).spaces
    spaces = (s for s in board if (s.colour, s.space) == (trace.colour, trace.space))
    space = next(spaces, info.AlienSpaceInfo())
    gain = gains.of_alien_space(table, space)
    return Label(f"{title} (space {trace.space})", gain=gain)


def _price(amount: parts.Amount) -> str:
    return amount_text(amount.resource, amount.count) if amount.count else ""


def _without_price(reward: info.Reward) -> str:
    """A mission's price, if it has one, is printed as a part of its reward."""
    return ", ".join(each.text for each in reward.effects if not each.text.startswith("pay "))


def _to_play(card: info.CardInfo) -> str:
    return f"({_price(card.cost) or 'free'} to play) {card.text}"


def _space(view: View, space: int) -> str:
    body = view.spaces[space]
    if body == parts.BODY_EMPTY:
        return space_text(space)
    return f"{space_text(space)} ({body_name(body).removeprefix('a ')})"


def _target(
    table: state.Table, choice: actions.MarkSignal | actions.ChooseSector | actions.CompleteSector
) -> str:
    if getattr(choice, "on_tile", False):
        return body_name(parts.BODY_OUMUAMUA)
    return f"{names.star_name(table.sectors[choice.sector].star)} (sector {choice.sector})"
