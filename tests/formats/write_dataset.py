"""Write the sample of a new version of the data set: `python -m tests.formats.write_dataset`."""

from pathlib import Path

from seti_cli.main import main
from seti_learn.datasets.files import FORMAT_VERSION

HERE = Path(__file__).parent
RECORDS = (HERE / "record-1.seti", HERE / "solo-1" / "game.seti")


def write(folder):
    return main(["dataset", *map(str, RECORDS), "--out", str(folder)])


if __name__ == "__main__":
    write(HERE / f"dataset-{FORMAT_VERSION}")
