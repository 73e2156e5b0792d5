"""The command: play, fit, and play again with the new weights."""

from pathlib import Path
from statistics import mean
from typing import Annotated

import typer

from seti_bots.evaluation import Weights
from seti_bots.tuning.self_play import self_play
from seti_engine import SetiError

_KEPT_EVIDENCE = 0.8
_LARGEST = 1 << 20


def tune(
    out: Annotated[Path, typer.Option(help="Where the weights go, after each generation.")],
    start: Annotated[
        Path | None, typer.Option(help="The weights to start from: by default, rough guesses.")
    ] = None,
    generations: Annotated[int, typer.Option(min=1)] = 4,
    games: Annotated[int, typer.Option(min=1, help="In each generation.")] = 130,
    seed: Annotated[int, typer.Option(help="No seed deals a game that a tournament deals.")] = 0,
) -> None:
    """Tune the weights of `greedy` and `search` by self-play, on one core."""
    try:
        from seti_bots.tuning.regression import Regression
    except ModuleNotFoundError:
        raise SetiError('tuning needs numpy: pip install "seti-server[tuning]"') from None

    weights = read_weights(start or Path(__file__).with_name("start.toml"))
    _check_replaceable(out)
    # A path that can't be written should fail now, and not after the first generation.
    out.touch()
    regression = Regression(weights)
    for generation in range(generations):
        regression.fade(_KEPT_EVIDENCE)
        scores = []
        for number in range(games):
            game = self_play(weights, seed + generation * games + number)
            scores += game.scores
            for seat, positions in enumerate(game.positions):
                regression.add(positions, seat)
        weights = regression.solve()
        out.write_text(weights.text(), encoding="utf-8")
        typer.echo(f"generation {generation + 1}: played to a mean score of {mean(scores):.1f}")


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
        typer.run(tune)
    except (SetiError, OSError) as error:
        raise SystemExit(f"error: {error}") from None
