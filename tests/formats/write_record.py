"""Rewrite the sample record: `python -m tests.formats.write_record`."""

from itertools import count
from pathlib import Path

from seti_bots import load_bot, play_game
from seti_records import build_record, write_record

SAMPLE = Path(__file__).with_name("record-1.seti")
NAMES = ("Ada", "Carl", "Jill", "Frank")
SPECIES = ("oumuamua", "anomalies")


def main():
    # The tests of the replay page want a game in which both species are discovered.
    for seed in count(1):
        game = play_game([load_bot("greedy")() for _ in NAMES], seed=seed, species=SPECIES)
        if all(alien.species for alien in game.state.table.aliens):
            break
    record = build_record(
        names=NAMES,
        seed=seed,
        decisions=game.actions,
        species=SPECIES,
        salt=b"a sample's salt.",
        seed_chosen=True,
    )
    write_record(record, SAMPLE)


if __name__ == "__main__":
    main()
