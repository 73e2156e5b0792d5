"""A known deal: seat 0 is first, its probe is two spaces from Venus, and it holds card 106."""

from pathlib import Path

EXAMPLE = Path(__file__).parents[3] / "clients" / "examples" / "venus_opening.txt"
DEAL = ("--seed", "2", "--bots", "random", "--name", "Ada")
TO_VENUS = ("tuck 106", "move 1.2", "move venus", "orbit venus", "skip", "end")
