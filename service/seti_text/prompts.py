"""The open decision, as a request to the seat that must make it."""

from seti.v1 import components_pb2 as parts
from seti.v1 import state_pb2 as state
from seti_engine import View
from seti_text import names

_REQUESTS: dict[int, str] = {
    state.PROMPT_KIND_MAIN_ACTION: "Choose a main action.",
    state.PROMPT_KIND_END_TURN: "Take free actions, or end the turn.",
    state.PROMPT_KIND_PROCEED: "Take free actions before the next effect, or proceed.",
    state.PROMPT_KIND_OFFER: "Accept the optional effect, or skip it.",
    state.PROMPT_KIND_TUCK: "Choose a card to tuck as income.",
    state.PROMPT_KIND_DISCARD: "Choose a card to discard.",
    state.PROMPT_KIND_KEEP_CARD: "Choose a card of the end-of-round stack to keep.",
    state.PROMPT_KIND_TAKE_CARD: "Take a card from the row or the deck.",
    state.PROMPT_KIND_TAKE_ALIEN_CARD: "Take the species' face-up card, or the top of its deck.",
    state.PROMPT_KIND_ORBIT_OR_LAND: "Choose where a probe goes.",
    state.PROMPT_KIND_SCAN: "Choose the next part of the scan.",
    state.PROMPT_KIND_SIGNAL_CARD: "Choose a card to discard for a signal of its colour.",
    state.PROMPT_KIND_SIGNAL: "Choose where the signal goes.",
    state.PROMPT_KIND_SECTOR: "Choose the sector for the signals.",
    state.PROMPT_KIND_PROBE: "Choose a probe.",
    state.PROMPT_KIND_COMPLETE_SECTOR: "Choose the next sector to complete.",
    state.PROMPT_KIND_TECH: "Choose a tech.",
    state.PROMPT_KIND_TECH_SLOT: "Choose the computer slot for the tech.",
    state.PROMPT_KIND_TRACE: "Choose where the life trace goes.",
    state.PROMPT_KIND_MISSION_SPACE: "Cover a mission's space, or skip.",
    state.PROMPT_KIND_GOLD_TILE: "Choose a gold tile to mark.",
    state.PROMPT_KIND_REMOVE_CRAFT: "Choose an orbiter or a lander to give up.",
    state.PROMPT_KIND_SHOW_CARD: "Show a card of the hand, or skip.",
    state.PROMPT_KIND_CORNER: "Choose a card whose corner to gain.",
    state.PROMPT_KIND_INCOME: "Choose a card to discard for its income.",
    state.PROMPT_KIND_SAMPLE_PLANET: "Choose a planet whose samples to study.",
    state.PROMPT_KIND_COLLECT_SAMPLE: "Choose a sample to put in a capsule.",
    state.PROMPT_KIND_STUDY_SAMPLE: "Choose a sample whose reward to gain.",
    state.PROMPT_KIND_MESSAGE_REWARD: "Choose a reward for your message.",
    state.PROMPT_KIND_EXERTIAN_CARD: "Play an Exertian card face down, or skip.",
}
_CAUSES: dict[int, str] = {
    parts.CAUSE_KIND_SET_UP: "Set-up",
    parts.CAUSE_KIND_CARD: "{card}",
    parts.CAUSE_KIND_CORNER: "The corner of {card}",
    parts.CAUSE_KIND_CARD_INCOME: "The income of {card}",
    parts.CAUSE_KIND_MISSION: "The mission {card}",
    parts.CAUSE_KIND_LAUNCH: "Launch",
    parts.CAUSE_KIND_ORBIT: "Orbiting {place}",
    parts.CAUSE_KIND_LANDING: "Landing on {place}",
    parts.CAUSE_KIND_SCAN: "Scan",
    parts.CAUSE_KIND_ANALYZE: "Analyzing data",
    parts.CAUSE_KIND_RESEARCH: "Research",
    parts.CAUSE_KIND_PASS: "Passing",
    parts.CAUSE_KIND_INCOME: "Income",
    parts.CAUSE_KIND_MOVE: "Moving",
    parts.CAUSE_KIND_VISIT: "Visiting {place}",
    parts.CAUSE_KIND_PURCHASE: "Buying a card",
    parts.CAUSE_KIND_EXCHANGE: "Exchange",
    parts.CAUSE_KIND_COMPUTER: "Computer space {space}",
    parts.CAUSE_KIND_TECH: "The tech {tech}",
    parts.CAUSE_KIND_SIGNAL: "A signal at {place}",
    parts.CAUSE_KIND_SECTOR: "Completing {place}",
    parts.CAUSE_KIND_DISCOVERY_SPACE: "A discovery space of the {side} species",
    parts.CAUSE_KIND_OVERFLOW: "The overflow of the {side} species",
    parts.CAUSE_KIND_BOARD_SPACE: "{species}, {colour} space {space}",
    parts.CAUSE_KIND_MILESTONE: "A milestone",
    parts.CAUSE_KIND_SPECIES: "{species}",
    parts.CAUSE_KIND_SAMPLE: "A sample",
    parts.CAUSE_KIND_ANOMALY: "The {colour} anomaly",
    parts.CAUSE_KIND_MESSAGE: "The message {card}",
    parts.CAUSE_KIND_MESSAGE_REWARD: "Message reward {space}",
}


def prompt_text(view: View) -> str:
    """What the seat to act is asked, why, and how often: "Passing: Choose a card... (2 left)"."""
    if not view.table.HasField("prompt"):
        return "The game is over."
    prompt = view.table.prompt
    # A view from version 1.0 names no cause but a card.
    cause = _cause_text(prompt.cause) or (names.card_title(prompt.card) if prompt.card else "")
    request = _REQUESTS.get(prompt.kind, "Choose an action.")
    left = f" ({prompt.remaining} left)" if prompt.remaining > 1 else ""
    return f"{cause}: {request}{left}" if cause else f"{request}{left}"


def _cause_text(cause: parts.Cause) -> str:
    match cause.kind:
        case parts.CAUSE_KIND_MISSION if not cause.card:
            return "Your missions"
        case parts.CAUSE_KIND_MESSAGE if not cause.card:
            return "The message tile"
        case parts.CAUSE_KIND_COMPUTER if cause.tech:
            return f"Data below {names.tech_name(cause.tech)}"
    place = names.moon_name(cause.moon) if cause.moon else names.body_name(cause.body)
    return _CAUSES.get(cause.kind, "").format(
        card=names.card_title(cause.card),
        place=names.star_name(cause.star) if cause.star else place,
        tech=names.tech_name(cause.tech),
        species=names.species_name(cause.species),
        side=names.side_name(cause.side),
        colour=names.trace_name(cause.colour),
        space=cause.space,
    )
