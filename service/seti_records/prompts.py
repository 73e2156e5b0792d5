"""The open decision, as a request to the seat that must make it."""

from seti.v1 import state_pb2 as state
from seti_engine import View
from seti_records.names import card_title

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
    state.PROMPT_KIND_GOLD_TILE: "A milestone: choose a gold tile to mark.",
    state.PROMPT_KIND_REMOVE_CRAFT: "Choose an orbiter or a lander to give up.",
    state.PROMPT_KIND_SHOW_CARD: "Show a card of the hand, or skip.",
    state.PROMPT_KIND_CORNER: "Choose a card whose corner to gain.",
    state.PROMPT_KIND_INCOME: "Choose a card to discard for its income.",
    state.PROMPT_KIND_SAMPLE_PLANET: "Choose a planet whose samples to study.",
    state.PROMPT_KIND_COLLECT_SAMPLE: "Choose a sample to put in a capsule.",
    state.PROMPT_KIND_STUDY_SAMPLE: "Choose a sample whose reward to gain.",
    state.PROMPT_KIND_MESSAGE_REWARD: "Your message has arrived: choose its reward.",
    state.PROMPT_KIND_EXERTIAN_CARD: "Play an Exertian card face down, or skip.",
}


def prompt_text(view: View) -> str:
    """What the seat to act is asked, with the card that asks it."""
    if not view.table.HasField("prompt"):
        return "The game is over."
    prompt = view.table.prompt
    request = _REQUESTS.get(prompt.kind, "Choose an action.")
    return f"{card_title(prompt.card)}: {request}" if prompt.card else request
