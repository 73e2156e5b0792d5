"""What the archive costs: a page of a player's games as it grows, and a move while it is on."""

from loadtest.bench import archive_moves, archive_pages
from loadtest.bench.plan import Plan


def main(plan: Plan) -> None:
    archive_pages.main(plan)
    archive_moves.main(plan)
