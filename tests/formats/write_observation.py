"""Write the samples of a new version: `python -m tests.formats.write_observation`.

One is the observation's layout. The other has views that use every field, with their cells.
"""

import gzip
import json
from base64 import b64decode, b64encode
from pathlib import Path

import seti_engine as engine
from loadtest.soak.playouts import Playout, SoloPlayout
from seti_learn import LAYOUT, OBSERVATION_VERSION, observe, split
from tests.learn.positions import leaves, states_of

FIELDS = Path(__file__).with_name(f"observation-{OBSERVATION_VERSION}.txt")
VIEWS = FIELDS.with_suffix(".json.gz")


def layout_lines():
    return [
        f"{it.name} {it.slice.start}:{it.slice.stop} {'x'.join(map(str, it.shape))} /{it.scale}"
        for it in LAYOUT.values()
    ]


def counts_of(view):
    """By field, the cells that are not zero, each with its count."""
    fields = {name: cells.ravel() for name, cells in split(observe(view)).items() if cells.any()}
    return {
        name: {str(at): round(float(cells[at]) * LAYOUT[name].scale) for at in cells.nonzero()[0]}
        for name, cells in fields.items()
    }


def sample_views():
    samples = json.loads(gzip.decompress(VIEWS.read_bytes()))
    return [(engine.View.FromString(b64decode(it["view"])), it["counts"]) for it in samples]


def main():
    samples, seen = [], set()
    for playout in [*map(Playout, [*range(0, 60, 5), 7, 8]), *map(SoloPlayout, range(9, 100, 17))]:
        for state in states_of(playout):
            view = engine.view(state, state.table.prompt.seat)
            used = {path for path, _, _ in leaves(view)} | set(counts := counts_of(view))
            if used - seen:
                seen |= used
                samples.append(
                    {"view": b64encode(view.SerializeToString()).decode(), "counts": counts}
                )
    FIELDS.write_text("\n".join(layout_lines()) + "\n", "utf-8")
    VIEWS.write_bytes(gzip.compress(json.dumps(samples).encode(), mtime=0))


if __name__ == "__main__":
    main()
