"""The named rule sets, their switches, and the names of species, as people type them."""

import difflib
import re
from collections.abc import Iterable

from seti.v1.components_pb2 import SPECIES_MASCAMITES, Rules
from seti_engine.errors import SetupError
from seti_engine.pieces import SPECIES_NAMES, Species

PRESETS = {"house": True, "publisher": False}
_SWITCHES = {
    "starting-probe": "Each player starts with a probe on Earth.",
    "venus-signal": "The extra-signal tech marks the sector of Venus, not of Mercury.",
    "hand-signal-instead": "The hand-signal tech replaces the scan's card from the row; "
    "it is no extra signal.",
    "rotate-after-tech": "Research takes the tech first, and rotates afterwards.",
    "income-on-pass": "Passing chooses its card before the rotation, and takes income at once.",
}
_SETTINGS = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}
_SPECIES = {name.lower().strip("'"): species for species, name in SPECIES_NAMES.items()}
_SPELLINGS = dict.fromkeys(("mascamite", "mascamide", "mascamides"), SPECIES_MASCAMITES)


def parse_rules(text: str) -> Rules:
    """Read a preset and any switches, such as "publisher,starting-probe=on".

    Without a preset, the switches change the house rules.
    """
    parts = [part.strip().lower().replace("_", "-") for part in text.split(",")]
    preset = "house" if "=" in parts[0] else parts.pop(0)
    if preset not in PRESETS:
        raise _unknown("rules preset", preset, PRESETS)
    switches = dict.fromkeys(_SWITCHES, PRESETS[preset])
    for part in filter(None, parts):
        name, _, setting = (word.strip() for word in part.partition("="))
        if name not in switches:
            raise _unknown("rules switch", name, switches)
        if setting not in _SETTINGS:
            raise SetupError(f"write the rules switch as {name}=on or {name}=off")
        switches[name] = _SETTINGS[setting]
    return Rules(**{_field(name): on for name, on in switches.items()})


def rules_name(rules: Rules) -> str:
    """The shortest text that `parse_rules` reads as these rules."""
    switches = {name: getattr(rules, _field(name)) for name in _SWITCHES}
    preset = "house" if 2 * sum(switches.values()) > len(switches) else "publisher"
    changed = [name for name, on in switches.items() if on != PRESETS[preset]]
    return ",".join([preset, *(f"{name}={'on' if switches[name] else 'off'}" for name in changed)])


def rule_differences(rules: Rules) -> list[str]:
    """One sentence for each way in which these rules differ from the publisher's."""
    return [text for name, text in _SWITCHES.items() if getattr(rules, _field(name))]


def parse_species(names: str | Iterable[str | int]) -> tuple[Species, Species]:
    """Read the left and the right species, from "a,b" or from two names or enum values."""
    items = re.split(r"[,\s]+", names.strip()) if isinstance(names, str) else names
    species = [_one_species(item) for item in items if item != ""]
    if len(species) != 2 or species[0] == species[1]:
        raise SetupError(f"name two different species, out of {', '.join(_SPECIES)}")
    return species[0], species[1]


def _one_species(name: str | int) -> Species:
    if isinstance(name, int) and name in SPECIES_NAMES:
        return Species(name)
    # Keyboards and word processors have many apostrophes.
    key = str(name).strip().lower().lstrip("'`\u2018\u2019\u02bb\u02bc").removeprefix("species_")
    if species := _SPECIES.get(key) or _SPELLINGS.get(key):
        return species
    raise _unknown("species", key, _SPECIES)


def _field(switch: str) -> str:
    return switch.replace("-", "_")


def _unknown(what: str, name: str, known: Iterable[str]) -> SetupError:
    close = difflib.get_close_matches(name, list(known), n=1)
    hint = f'Did you mean "{close[0]}"?' if close else f"Choose from {', '.join(known)}."
    return SetupError(f"unknown {what} {name[:40]!r}. {hint}")
