"""Prints the tables of how often the intervals hold the truth, and how often the SPRT errs."""

from loadtest.calibration.trials import FIELDS, coverage, set_scores, verdicts
from seti_arena.settings import Sprt


def print_coverage() -> None:
    for name, (model, players) in FIELDS.items():
        for sets in (2, 5, 20, 100) if len(model.skills) == players else (5, 20, 100):
            shares = coverage(model, players, sets, trials=1000)
            print(f"{name}, {sets} sets:", *(f"{key} {share:.1%}" for key, share in shares.items()))


def print_verdicts() -> None:
    for sprt in (Sprt(), Sprt(0, 100), Sprt(100, 200), Sprt(300, 400)):
        for elo in (sprt.elo0, sprt.elo1, *([200] if sprt == Sprt() else [])):
            row = f"| {sprt.elo0}, {sprt.elo1} | {elo} |"
            for players in (2, 4):
                share, sets = verdicts(sprt, set_scores(elo, players), trials=4000)
                row += f" {share:.1%} | {sets * players:,.0f} |"
            print(row)


if __name__ == "__main__":
    print_coverage()
    print_verdicts()
