"""Prints a row of the table in docs/performance.md: `python -m loadtest.strength BOT RIVAL GAMES`.

Each game has a deal of its own, which gives narrower intervals than duplicate sets do for bots
that play a deal alike.
"""

from collections.abc import Sequence
from math import sqrt
from statistics import mean, stdev
from time import process_time

import click

from seti_arena.statistics.intervals import Z, student_t
from seti_bots import Bot, load_bot, play_game
from seti_engine import Action, View

FIRST_SEED = 2_000_000


class Timed(Bot):
    def __init__(self, name: str) -> None:
        self.bot = load_bot(name)()
        self.seconds = 0.0
        self.decisions = 0

    def on_start(self, seat: int, seed: int) -> None:
        self.bot.on_start(seat, seed)

    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        started = process_time()
        action = self.bot.choose(view, actions)
        self.seconds += process_time() - started
        self.decisions += 1
        return action


def wilson(wins: float, games: int) -> tuple[float, float]:
    middle, scale = wins + Z**2 / 2, games + Z**2
    half = Z * sqrt(wins * (games - wins) / games + Z**2 / 4)
    return (middle - half) / scale, (middle + half) / scale


@click.command()
@click.argument("name")
@click.argument("rival")
@click.argument("games", type=int)
@click.option("--rules", default="publisher")
def measure(name: str, rival: str, games: int, rules: str) -> None:
    scores, rival_scores, wins, timed = [], [], 0.0, []
    for number in range(games):
        seats = range(4) if name == rival else [number % 4]
        bots = [Timed(name if seat in seats else rival) for seat in range(4)]
        game = play_game(bots, seed=FIRST_SEED + number, rules=rules)
        scores.append(mean(game.scores[seat] for seat in seats))
        rival_scores += [game.scores[seat] for seat in range(4) if seat not in seats]
        wins += (game.ranks[number % 4] == 1) / game.ranks.count(1)
        timed += [bots[seat] for seat in seats]
    half = student_t(games - 1) * stdev(scores) / sqrt(games)
    score = f"{mean(scores):.0f} ({mean(scores) - half:.0f} to {mean(scores) + half:.0f})"
    low, high = wilson(wins, games)
    won = f"{wins / games:.1%} ({low:.1%} to {high:.1%})" if rival_scores else ""
    theirs = f"{mean(rival_scores):.0f}" if rival_scores else ""
    seconds = sum(bot.seconds for bot in timed)
    each = 1000 * seconds / sum(bot.decisions for bot in timed)
    cost = f"{seconds / len(timed):.2f} s | {each:.1f} ms"
    print(f"| `{name}` | `{rival}` | {games} | {score} | {theirs} | {won} | {cost} |")


if __name__ == "__main__":
    measure()
