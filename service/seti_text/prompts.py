"""The open decision, as a request to the seat that must make it."""

from seti.v1 import components_pb2 as parts
from seti.v1 import state_pb2 as state
from seti_engine import View
from seti_text import names
from seti_text.language import N_, _, using

_REQUESTS: dict[int, str] = {
    state.PROMPT_KIND_MAIN_ACTION: N_("Choose a main action."),
    state.PROMPT_KIND_END_TURN: N_("Take free actions, or end the turn."),
    state.PROMPT_KIND_PROCEED: N_("Take free actions before the next effect, or proceed."),
    state.PROMPT_KIND_OFFER: N_("Accept the optional effect, or skip it."),
    state.PROMPT_KIND_TUCK: N_("Choose a card to tuck as income."),
    state.PROMPT_KIND_DISCARD: N_("Choose a card to discard."),
    state.PROMPT_KIND_KEEP_CARD: N_("Choose a card of the end-of-round stack to keep."),
    state.PROMPT_KIND_TAKE_CARD: N_("Take a card from the row or the deck."),
    state.PROMPT_KIND_TAKE_ALIEN_CARD: N_(
        "Take the species' face-up card, or the top of its deck."
    ),
    state.PROMPT_KIND_ORBIT_OR_LAND: N_("Choose where a probe goes."),
    state.PROMPT_KIND_SCAN: N_("Choose the next part of the scan."),
    state.PROMPT_KIND_SIGNAL_CARD: N_("Choose a card to discard for a signal of its colour."),
    state.PROMPT_KIND_SIGNAL: N_("Choose where the signal goes."),
    state.PROMPT_KIND_SECTOR: N_("Choose the sector for the signals."),
    state.PROMPT_KIND_PROBE: N_("Choose a probe."),
    state.PROMPT_KIND_COMPLETE_SECTOR: N_("Choose the next sector to complete."),
    state.PROMPT_KIND_TECH: N_("Choose a tech."),
    state.PROMPT_KIND_TECH_SLOT: N_("Choose the computer slot for the tech."),
    state.PROMPT_KIND_TRACE: N_("Choose where the life trace goes."),
    state.PROMPT_KIND_MISSION_SPACE: N_("Cover a mission's space, or skip."),
    state.PROMPT_KIND_GOLD_TILE: N_("Choose a gold tile to mark."),
    state.PROMPT_KIND_REMOVE_CRAFT: N_("Choose an orbiter or a lander to give up."),
    state.PROMPT_KIND_SHOW_CARD: N_("Show a card of the hand, or skip."),
    state.PROMPT_KIND_CORNER: N_("Choose a card whose corner to gain."),
    state.PROMPT_KIND_INCOME: N_("Choose a card to discard for its income."),
    state.PROMPT_KIND_SAMPLE_PLANET: N_("Choose a planet whose samples to study."),
    state.PROMPT_KIND_COLLECT_SAMPLE: N_("Choose a sample to put in a capsule."),
    state.PROMPT_KIND_STUDY_SAMPLE: N_("Choose a sample whose reward to gain."),
    state.PROMPT_KIND_MESSAGE_REWARD: N_("Choose a reward for your message."),
    state.PROMPT_KIND_EXERTIAN_CARD: N_("Play an Exertian card face down, or skip."),
    state.PROMPT_KIND_TASK: N_("Choose the task to mark."),
}
_CAUSES: dict[int, str] = {
    parts.CAUSE_KIND_SET_UP: N_("Set-up"),
    parts.CAUSE_KIND_CARD: "{card}",
    parts.CAUSE_KIND_CORNER: N_("The corner of {card}"),
    parts.CAUSE_KIND_CARD_INCOME: N_("The income of {card}"),
    parts.CAUSE_KIND_MISSION: N_("The mission {card}"),
    parts.CAUSE_KIND_LAUNCH: N_("Launch"),
    parts.CAUSE_KIND_ORBIT: N_("Orbiting {place}"),
    parts.CAUSE_KIND_LANDING: N_("Landing on {place}"),
    parts.CAUSE_KIND_SCAN: N_("Scan"),
    parts.CAUSE_KIND_ANALYZE: N_("Analyzing data"),
    parts.CAUSE_KIND_RESEARCH: N_("Research"),
    parts.CAUSE_KIND_PASS: N_("Passing"),
    parts.CAUSE_KIND_INCOME: N_("Income"),
    parts.CAUSE_KIND_MOVE: N_("Moving"),
    parts.CAUSE_KIND_VISIT: N_("Visiting {place}"),
    parts.CAUSE_KIND_PURCHASE: N_("Buying a card"),
    parts.CAUSE_KIND_EXCHANGE: N_("Exchange"),
    parts.CAUSE_KIND_COMPUTER: N_("Computer space {space}"),
    parts.CAUSE_KIND_TECH: N_("The tech {tech}"),
    parts.CAUSE_KIND_SIGNAL: N_("A signal at {place}"),
    parts.CAUSE_KIND_SECTOR: N_("Completing {place}"),
    parts.CAUSE_KIND_DISCOVERY_SPACE: N_("A discovery space of the {side} species"),
    parts.CAUSE_KIND_OVERFLOW: N_("The overflow of the {side} species"),
    parts.CAUSE_KIND_BOARD_SPACE: N_("{species}, {colour} space {space}"),
    parts.CAUSE_KIND_MILESTONE: N_("A milestone"),
    parts.CAUSE_KIND_SPECIES: "{species}",
    parts.CAUSE_KIND_SAMPLE: N_("A sample"),
    parts.CAUSE_KIND_ANOMALY: N_("The {colour} anomaly"),
    parts.CAUSE_KIND_MESSAGE: N_("The message {card}"),
    parts.CAUSE_KIND_MESSAGE_REWARD: N_("Message reward {space}"),
    parts.CAUSE_KIND_RIVAL_CARD: N_("The rival's action card"),
    parts.CAUSE_KIND_RIVAL_TECH: N_("The rival's tech"),
    parts.CAUSE_KIND_RIVAL_TRACK: N_("The rival's progress track"),
    parts.CAUSE_KIND_OBJECTIVES: N_("Objectives"),
}


def prompt_text(view: View, *, language: str | None = None) -> str:
    """What the seat to act is asked, why, and how often: "Passing: Choose a card... (2 left)"."""
    with using(language):
        return (
            _asking(view.table.prompt) if view.table.HasField("prompt") else _("The game is over.")
        )


def _asking(prompt: state.Prompt) -> str:
    text = _(_REQUESTS.get(prompt.kind) or N_("Choose an action."))
    if prompt.remaining > 1:
        text = _("{request} ({number} left)", request=text, number=prompt.remaining)
    # A view from version 1.0 names no cause but a card.
    cause = _cause_text(prompt.cause) or (names.card_title(prompt.card) if prompt.card else "")
    return _("{cause}: {request}", cause=cause, request=text) if cause else text


def _cause_text(cause: parts.Cause) -> str:
    match cause.kind:
        case parts.CAUSE_KIND_MISSION if not cause.card:
            return _("Your missions")
        case parts.CAUSE_KIND_MESSAGE if not cause.card:
            return _("The message tile")
        case parts.CAUSE_KIND_COMPUTER if cause.tech:
            return _("Data below {tech}", tech=names.tech_name(cause.tech))
        case kind if kind not in _CAUSES:
            return ""
    place = names.moon_name(cause.moon) if cause.moon else names.body_name(cause.body)
    return _(
        _CAUSES[cause.kind],
        card=names.card_title(cause.card),
        place=names.star_name(cause.star) if cause.star else place,
        tech=names.tech_name(cause.tech),
        species=names.species_name(cause.species),
        side=names.side_name(cause.side),
        colour=names.trace_name(cause.colour),
        space=cause.space,
    )
