"""The settings of a solo tournament, and those that don't go with it."""

from collections.abc import Mapping
from typing import Any

import seti_engine as engine
from seti_arena.errors import TournamentError
from seti_arena.settings import Format, TournamentSettings
from seti_engine import SetupError
from seti_text.names import RIVAL_NAME
from seti_text.prose import folded


def with_solo_apart(given: Mapping[str, Any]) -> Mapping[str, Any]:
    """The rules may name the difficulty too. Here it is always a setting of its own."""
    if "rules" not in given:
        return given
    try:
        rules = engine.with_solo(given["rules"], given.get("solo"))
    except SetupError as error:
        raise TournamentError(str(error)) from None
    stars, rules.solo = rules.solo, 0
    return {**given, "rules": engine.rules_name(rules), "solo": stars} if stars else given


def check_solo(settings: TournamentSettings) -> None:
    if not settings.solo:
        if settings.players == 1:
            raise TournamentError("a table has 2 to 4 players. For the solo game, give --solo.")
        return
    if settings.players != 1:
        raise TournamentError(
            f"a solo game has 1 player, against the rival, not {settings.players}."
            " Leave players out."
        )
    if settings.format is not Format.ROUND_ROBIN:
        raise TournamentError(
            f"solo entrants never meet, so the {settings.format} format has nobody to pair."
            " Leave the format out."
        )
    if settings.sprt:
        raise TournamentError(
            "the SPRT needs entrants that meet, so it can't test solo games. Give a number of"
            " --games, and read how the entrants' margins compare."
        )
    for entrant in settings.entrants:
        if folded(entrant.name) == RIVAL_NAME:
            raise TournamentError(
                f'{entrant.origin}: in a solo game, "{RIVAL_NAME}" is the name of the opponent.'
                " Give the entrant another, as in NAME=BOT."
            )
