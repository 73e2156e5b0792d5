"""A data set's folder: its manifest, and shards that each hold a few whole games."""

import io
import os
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, NonNegativeInt, PositiveInt, ValidationError

from seti_engine import ACTION_COUNT, SetiError
from seti_learn.observation import OBSERVATION_SIZE, OBSERVATION_VERSION, scaled
from seti_records.whole_files import read_limited, write_whole

FORMAT_VERSION = 1
_MANIFEST = "dataset.json"
_MOST_MANIFEST_BYTES = 1 << 20
_SHARD_DECISIONS = 2000
# A shard ends with a whole game, and a record holds at most 20,000 decisions.
_MOST_SHARD_BYTES = 512 << 20

_STORED = {
    "observations": np.uint8, "masks": np.bool_, "actions": np.int64, "scores": np.int16,
    "ranks": np.int8, "outcomes": np.float32, "seats": np.int8, "games": np.int32,
}  # fmt: skip
"""A shard's arrays. Its observations are counts, which the reader scales."""

Arrays = dict[str, NDArray[Any]]


class DatasetError(SetiError):
    """A data set can't be written or read."""


@dataclass(frozen=True)
class Decisions:
    """Arrays with a row for each decision. Each row is from the side of the seat that decided."""

    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    actions: NDArray[np.int64]
    scores: NDArray[np.int16]
    """The seat's final score."""
    ranks: NDArray[np.int8]
    outcomes: NDArray[np.float32]
    """The seat's reward by rank, from -1 to 1."""
    seats: NDArray[np.int8]
    games: NDArray[np.int32]
    """The game's number among those that the data set was made from, from 0."""


class _Versioned(BaseModel, strict=True):
    format_version: PositiveInt


class DatasetManifest(_Versioned):
    observation_version: PositiveInt
    action_count: PositiveInt
    shards: NonNegativeInt
    games: NonNegativeInt
    decisions: NonNegativeInt


class DatasetWriter:
    """It keeps one shard in memory. The folder is a whole data set after each shard."""

    def __init__(self, folder: Path) -> None:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise DatasetError(f"{folder} exists, and is not an empty folder. Name a new one.")
        folder.mkdir(parents=True, exist_ok=True)
        self.manifest = DatasetManifest(
            format_version=FORMAT_VERSION,
            observation_version=OBSERVATION_VERSION,
            action_count=ACTION_COUNT,
            shards=0,
            games=0,
            decisions=0,
        )
        self._folder = folder
        self._games: list[Arrays] = []

    def add(self, game: Arrays) -> None:
        if len(game["actions"]):
            self._games.append(game)
        if sum(len(game["actions"]) for game in self._games) >= _SHARD_DECISIONS:
            self.flush()

    def flush(self) -> None:
        games, self._games, manifest = self._games, [], self.manifest
        if not games:
            return
        arrays: dict[str, Any] = {
            name: np.concatenate([game[name] for game in games], dtype=kind)
            for name, kind in _STORED.items()
        }
        packed = io.BytesIO()
        np.savez_compressed(packed, **arrays)
        write_whole(_shard(self._folder, manifest.shards), packed.getvalue())
        manifest.shards += 1
        manifest.games += len(games)
        manifest.decisions += len(arrays["actions"])
        write_whole(self._folder / _MANIFEST, f"{manifest.model_dump_json(indent=2)}\n".encode())


def read_dataset(
    folder: str | os.PathLike[str], rng: np.random.Generator | None = None
) -> Iterator[Decisions]:
    """A data set, one shard at a time. With `rng`, shards and their rows come in a random order."""
    manifest = _read_manifest(Path(folder))
    numbers = range(manifest.shards) if rng is None else rng.permutation(manifest.shards)
    return (_read_shard(_shard(Path(folder), number), manifest, rng) for number in numbers)


def _shard(folder: Path, number: int) -> Path:
    return folder / f"shard-{number:05}.npz"


def _read_manifest(folder: Path) -> DatasetManifest:
    file = folder / _MANIFEST
    newer = DatasetError(f"{folder} was written by a newer version. Upgrade seti to read it.")
    try:
        too_large = DatasetError(f"{file} is far too large to describe a data set.")
        text = read_limited(file, _MOST_MANIFEST_BYTES, too_large)
        # The version decides whether the rest can be understood.
        if _Versioned.model_validate_json(text).format_version > FORMAT_VERSION:
            raise newer
        manifest = DatasetManifest.model_validate_json(text)
    except OSError as error:
        raise DatasetError(f"{folder} is no data set. {file}: {error.strerror}.") from None
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f"{name}: " for name in first["loc"])
        raise DatasetError(f"{file} is damaged. {place}{first['msg']}.") from None
    if manifest.observation_version > OBSERVATION_VERSION or manifest.action_count > ACTION_COUNT:
        raise newer
    if manifest.shards and not _shard(folder, manifest.shards - 1).exists():
        raise DatasetError(f"{_shard(folder, manifest.shards - 1)} is missing. Copy it again.")
    return manifest


def _read_shard(
    file: Path, manifest: DatasetManifest, rng: np.random.Generator | None
) -> Decisions:
    damaged = DatasetError(f"{file} is cut short or damaged. Copy or make it again.")
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MOST_SHARD_BYTES:
                raise damaged
        with np.load(file) as shard:
            arrays: Arrays = {name: shard[name] for name in _STORED}
    except OSError as error:
        raise DatasetError(f"can't read {file}: {error.strerror or error}.") from None
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        KeyError,
        MemoryError,
        RuntimeError,
        ValueError,
    ):
        raise damaged from None
    rows = arrays["actions"].size
    widths = {"observations": (OBSERVATION_SIZE,), "masks": (manifest.action_count,)}
    for name, array in arrays.items():
        if array.shape != (rows, *widths.get(name, ())) or array.dtype != _STORED[name]:
            raise damaged
    if rng is not None:
        order = rng.permutation(rows)
        arrays = {name: array[order] for name, array in arrays.items()}
    arrays["observations"] = scaled(arrays["observations"])
    # Ids that were added since the data set was written were legal nowhere in it.
    arrays["masks"] = np.pad(arrays["masks"], ((0, 0), (0, ACTION_COUNT - manifest.action_count)))
    return Decisions(**arrays)
