"""The command: play, fit, and play again with the new weights."""

import os
from pathlib import Path

import click

from seti_bots.evaluation import Weights
from seti_engine import SetiError

_LARGEST = 1 << 20
_PATH = click.Path(path_type=Path)


@click.command(context_settings={"show_default": True})
@click.option(
    "--out", type=_PATH, required=True, help="Where the weights go, after each generation."
)
@click.option(
    "--start", type=_PATH, help="The terms' weights to start from: by default, start.toml."
)
@click.option("--generations", type=click.IntRange(min=1), default=45)
@click.option("--games", type=click.IntRange(min=1), default=250, help="In each generation.")
@click.option("--seed", default=0, help="No seed deals a game that a tournament deals.")
@click.option(
    "--processes",
    type=click.IntRange(min=1),
    help="How many play at once, which changes no result: by default, one for each core.",
)
def tune(
    out: Path, start: Path | None, generations: int, games: int, seed: int, processes: int | None
) -> None:
    """Learn the weights of the built-in bots by self-play."""
    # With more threads, the order of additions and so the result would depend on the cores.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    try:
        from seti_bots.tuning.learning import learn
    except ModuleNotFoundError:
        raise SetiError('tuning needs numpy: pip install "seti-server[tuning]"') from None

    weights = read_weights(start or Path(__file__).with_name("start.toml"))
    _check_replaceable(out)
    # A path that can't be written should fail now, and not after the first generation.
    out.touch()
    for number, (learned, score) in enumerate(learn(weights, generations, games, seed, processes)):
        out.write_text(learned.text(), encoding="utf-8")
        click.echo(f"generation {number + 1}: played to a mean score of {score:.1f}")


def read_weights(path: Path) -> Weights:
    with path.open("rb") as file:
        data = file.read(_LARGEST + 1)
    if len(data) > _LARGEST:
        raise SetiError(f"{path} is over 1 MB, too large to be a file of weights.")
    try:
        return Weights.parse(data.decode("utf-8-sig"))
    except (SetiError, UnicodeDecodeError) as error:
        raise SetiError(f"{path}: {error}") from None


def _check_replaceable(out: Path) -> None:
    if out.is_file():
        try:
            read_weights(out)
        except SetiError:
            raise SetiError(f"{out} exists, and holds no weights. Name another file.") from None


if __name__ == "__main__":
    try:
        tune()
    except (SetiError, OSError) as error:
        raise SystemExit(f"error: {error}") from None
