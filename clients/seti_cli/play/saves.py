"""Saved games. A game is a function of its set-up, seed and actions, so a save holds only those."""

import json
import os
import secrets
import time
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from pydantic import BaseModel, Field, ValidationError

import seti_engine as engine
from seti_bots.specs import LONGEST_SPEC
from seti_bots.spelling import unreadable
from seti_engine import SetiError
from seti_records import RecordError
from seti_records.limits import LONGEST_NAME
from seti_records.whole_files import read_limited, write_whole

FORMAT = 1
_KIND = "seti saved game"
_LARGEST = 1 << 20
_LONGEST_TEXT = 1000


class SaveError(SetiError):
    """A saved game can't be found, read or written."""


class SavedSeat(BaseModel):
    name: str = Field(min_length=1, max_length=LONGEST_NAME)
    bot: str | None = Field(default=None, max_length=LONGEST_SPEC)
    """The bot's spec. None for a person or a script."""


class SavedGame(BaseModel):
    kind: Literal["seti saved game"] = "seti saved game"
    format: int = FORMAT
    rules_revision: int = Field(default=engine.RULES_REVISION, ge=1)
    seed: str = Field(pattern=r"^([0-9a-f]{2}){1,256}$")
    rules: str = Field(max_length=_LONGEST_TEXT)
    species: str | None = Field(default=None, max_length=_LONGEST_TEXT)
    seats: list[SavedSeat] = Field(min_length=2, max_length=4, fail_fast=True)
    actions: list[Annotated[str, Field(max_length=_LONGEST_TEXT)]] = Field(
        default=[], fail_fast=True
    )
    """Every seat's decisions in their text form, in order, and `resign` where a seat did."""
    draft: list[Annotated[str, Field(max_length=_LONGEST_TEXT)]] = Field(default=[], fail_fast=True)
    """The actions after those, which the person to act can still take back."""

    def game_rules(self) -> engine.Rules:
        """A game keeps the revision that it began under."""
        return engine.with_revision(self.rules, self.rules_revision)

    def played_seats(self) -> list[SavedSeat]:
        """All but the rival's, which is the last."""
        return self.seats[:-1] if self.game_rules().solo else self.seats


def games_folder() -> Path:
    """Where games go that were given no file of their own."""
    chosen = os.environ.get("SETI_CONFIG_DIR")
    return Path(chosen or platformdirs.user_data_dir("seti")).expanduser() / "games"


def new_save_path() -> Path:
    return games_folder() / f"{time.strftime('%Y-%m-%d-%H%M')}-{secrets.token_hex(2)}.json"


def latest_save_path() -> Path:
    saves = list(games_folder().glob("*.json"))
    if not saves:
        raise SaveError(f"there is no saved game in {games_folder()}. `seti play` starts one.")
    return max(saves, key=lambda path: path.stat().st_mtime_ns)


def write_save(game: SavedGame, path: Path) -> None:
    """Replace the file at once, so that a crash leaves the previous save whole."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, f"{game.model_dump_json(indent=1)}\n".encode())
    except (OSError, RecordError) as error:
        why = getattr(error.__cause__ or error, "strerror", "it is a folder")
        raise SaveError(
            f"can't save the game as {path}: {why}. Name another file with --save."
        ) from None


def read_save(path: Path) -> SavedGame:
    too_large = SaveError(f"{path} is not a saved game, which has under 1 MB.")
    try:
        data = read_limited(path, _LARGEST, too_large)
    except OSError as error:
        raise SaveError(f"can't read the saved game {path}: {unreadable(path, error)}") from None
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict) or document.get("kind") != _KIND:
        raise SaveError(
            f"{path} is not a saved game, or is cut short. "
            "A script needs --script, and a record needs --at N or `seti replay`."
        )
    if isinstance(document.get("format"), int) and document["format"] > FORMAT:
        raise SaveError(
            f"{path} has format {document['format']}, and this version of seti reads up to "
            f"{FORMAT}. Upgrade seti to go on with it."
        )
    try:
        game = SavedGame.model_validate(document)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise SaveError(f'{path} is damaged at "{place}": {fault["msg"]}.') from None
    if game.rules_revision > engine.RULES_REVISION:
        raise SaveError(
            f"{path} was played under revision {game.rules_revision} of the rules, and this "
            f"version of seti has {engine.RULES_REVISION}. Upgrade seti to go on with it."
        )
    return game
