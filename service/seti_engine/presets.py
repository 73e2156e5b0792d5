"""The named rule sets, their switches, and the names of species, as people type them."""

import difflib
import re
from collections.abc import Iterable

from seti.v1 import components_pb2 as pb
from seti.v1.components_pb2 import SPECIES_MASCAMITES, Rules
from seti_engine.errors import SetupError
from seti_engine.game.enums import Species
from seti_engine.game.rulesets import NEWEST, RULESETS
from seti_engine.game.solo.board import DIFFICULTIES
from seti_engine.seeds import whole_number

RULES_REVISION = NEWEST.revision
"""The newest revision of the rules, which a game gets unless it asks for another."""
PRESETS = {"house": True, "publisher": False}
_SWITCHES = (
    "starting-probe",
    "venus-signal",
    "hand-signal-instead",
    "rotate-after-tech",
    "income-on-pass",
)
_SETTINGS = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}
_SPECIES = {
    name.removeprefix("SPECIES_").lower(): each for name, each in pb.Species.items() if each
}
_SPELLINGS = dict.fromkeys(("mascamite", "mascamide", "mascamides"), SPECIES_MASCAMITES)


def parse_rules(text: str) -> Rules:
    """Read a preset and any switches, such as "publisher,starting-probe=on,revision=1".

    Without a preset, the switches change the house rules. "solo=3" asks for a solo game.
    """
    parts = [part.strip().lower().replace("_", "-") for part in text.split(",")]
    preset = "house" if "=" in parts[0] else parts.pop(0)
    if preset not in PRESETS:
        raise _unknown("rules preset", preset, PRESETS)
    switches = dict.fromkeys(_SWITCHES, PRESETS[preset])
    revision = solo = 0
    for part in filter(None, parts):
        name, _, setting = (word.strip() for word in part.partition("="))
        if name == "revision":
            revision = known_revision(setting)
        elif name == "solo":
            solo = known_difficulty(setting)
        elif name not in switches:
            raise _unknown("rules switch", name, [*switches, "revision", "solo"])
        elif setting not in _SETTINGS:
            raise SetupError(f"write the rules switch as {name}=on or {name}=off")
        else:
            switches[name] = _SETTINGS[setting]
    fields = {_field(name): on for name, on in switches.items()}
    return Rules(revision=revision, solo=solo, **fields)


def known_difficulty(stars: object) -> int:
    if str(stars) not in map(str, DIFFICULTIES):
        raise SetupError(
            f"a solo game has a difficulty of 1 to {len(DIFFICULTIES)} stars, "
            f"not {str(stars)[:40]!r}"
        )
    return int(str(stars))


def known_revision(revision: int | str) -> int:
    if str(revision) not in map(str, RULESETS):
        raise SetupError(
            f"the rules have revisions 1 to {RULES_REVISION}, not {str(revision)[:40]!r}. "
            "Write revision=1, or leave it out for the newest."
        )
    return int(revision)


def with_revision(rules: str | Rules, revision: int) -> Rules:
    """The same switches, for a new game under that revision. The newest goes without saying."""
    pinned = _copy_of(rules)
    pinned.revision = 0 if revision == RULES_REVISION else known_revision(revision)
    return pinned


def with_solo(rules: str | Rules, stars: int | None) -> Rules:
    """The same switches, for a solo game of that difficulty. None leaves the rules as they are."""
    changed = _copy_of(rules)
    if stars is None and not changed.solo:
        return changed
    stars = known_difficulty(changed.solo if stars is None else stars)
    if changed.solo not in (0, stars):
        raise SetupError(f"the rules have solo={changed.solo}, so the difficulty can't be {stars}")
    if not RULESETS[known_revision(changed.revision or RULES_REVISION)].solo:
        raise SetupError(
            f"revision {changed.revision} of the rules has no solo game. Leave the revision out."
        )
    changed.solo = stars
    return changed


def rules_name(rules: Rules) -> str:
    """The shortest text that `parse_rules` reads as these rules."""
    switches = {name: getattr(rules, _field(name)) for name in _SWITCHES}
    preset = "house" if 2 * sum(switches.values()) > len(switches) else "publisher"
    changed = [name for name, on in switches.items() if on != PRESETS[preset]]
    parts = [preset, *(f"{name}={'on' if switches[name] else 'off'}" for name in changed)]
    numbers = {"solo": rules.solo, "revision": rules.revision}
    return ",".join([*parts, *(f"{name}={number}" for name, number in numbers.items() if number)])


def rule_differences(rules: Rules) -> list[str]:
    """One sentence for each way in which these rules differ from the publisher's."""
    # This was released here, though it is worded above the engine.
    import seti_text.rules

    return seti_text.rules.rule_differences(rules)


def parse_species(names: str | Iterable[str | int]) -> tuple[Species, Species]:
    """Read the left and the right species, from "a,b" or from two names or enum values."""
    items = re.split(r"[,\s]+", names.strip()) if isinstance(names, str) else names
    species = [_one_species(item) for item in items if item != ""]
    if len(species) != 2 or species[0] == species[1]:
        raise SetupError(f"name two different species, out of {', '.join(_SPECIES)}")
    return species[0], species[1]


def _copy_of(rules: str | Rules) -> Rules:
    copy = Rules()
    copy.CopyFrom(parse_rules(rules) if isinstance(rules, str) else rules)
    return copy


def _one_species(name: str | int) -> Species:
    if (number := whole_number(name)) is not None and number in _SPECIES.values():
        return Species(number)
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
