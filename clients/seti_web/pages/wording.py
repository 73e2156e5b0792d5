"""Clocks, rules, times and numbers as the pages show them, in the language in use."""

from copy import copy
from datetime import UTC

from babel import Locale
from babel.dates import format_datetime
from babel.numbers import format_decimal
from babel.units import format_unit
from google.protobuf.timestamp_pb2 import Timestamp
from markupsafe import Markup

from seti.v1.components_pb2 import Rules
from seti.v1.game_pb2 import TimeControl
from seti_engine import rules_name
from seti_text.language import _, current_language

_UNITS = {"day": 86_400_000, "hour": 3_600_000, "minute": 60_000}


def clock(control: TimeControl) -> str:
    if not control.bank_ms:
        return _("No clock")
    bank = _duration(control.bank_ms)
    if not control.increment_ms:
        return bank
    return _("{bank} + {increment} a turn", bank=bank, increment=_duration(control.increment_ms))


def rules(switches: Rules) -> str:
    presets = {"house": _("House rules"), "publisher": _("Rulebook")}
    plain = copy(switches)
    plain.revision = plain.solo = 0
    name = presets.get(rules_name(plain), _("Custom rules"))
    if switches.solo:
        return _("{rules}, solo at {stars} ★", rules=name, stars=switches.solo)
    return name


def moment(timestamp: Timestamp) -> Markup:
    """A <time> in UTC, which the page's script turns into the visitor's own."""
    time = timestamp.ToDatetime(UTC)
    text = format_datetime(time, "d MMM y, HH:mm 'UTC'", locale=_locale())
    return Markup('<time datetime="{}">{}</time>').format(time.isoformat("T", "seconds"), text)


def number(value: float, decimals: int = 0, signed: bool = False) -> str:
    pattern = "#,##0" + ("." + "0" * decimals if decimals else "")
    # Adding zero turns -0.0 into 0.0.
    rounded = round(value, decimals) + 0.0
    plus = "+" if signed and rounded > 0 else ""
    return plus + format_decimal(rounded, pattern, locale=_locale(), decimal_quantization=False)


def _duration(milliseconds: int) -> str:
    whole = ((unit, size) for unit, size in _UNITS.items() if milliseconds % size == 0)
    unit, size = next(whole, ("second", 1000))
    return format_unit(milliseconds / size, f"duration-{unit}", "short", locale=_locale())


def _locale() -> Locale:
    return Locale.parse(current_language(), sep="-")
