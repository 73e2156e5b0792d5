"""What the switches of the rules change."""

from seti.v1.components_pb2 import Rules
from seti_text.language import N_, _

_DIFFERENCES = {
    "starting_probe": N_("Each player starts with a probe on Earth."),
    "venus_signal": N_("The extra-signal tech marks the sector of Venus, not of Mercury."),
    "hand_signal_instead": N_(
        "The hand-signal tech replaces the scan's card from the row; it is no extra signal."
    ),
    "rotate_after_tech": N_("Research takes the tech first, and rotates afterwards."),
    "income_on_pass": N_("Passing chooses its card before the rotation, and takes income at once."),
}


def rule_differences(rules: Rules) -> list[str]:
    """One sentence for each way in which these rules differ from the publisher's."""
    return [_(text) for switch, text in _DIFFERENCES.items() if getattr(rules, switch)]
