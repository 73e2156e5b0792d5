"""The replay page: one HTML file that draws a record, and needs nothing else."""

import base64
import hashlib
import html
import json
from functools import cache
from importlib.resources import files
from string import Template

from seti.v1.record_pb2 import Record
from seti_records.page.story import story_of
from seti_records.soundness import sound
from seti_text.names import seat_name
from seti_text.prose import printable

_SCRIPTS = ("drawing", "system", "boards", "players", "scores", "log", "main")
_STYLES = ("layout", "pieces")


def replay_page(record: Record) -> str:
    """The game as a page to step through. It replays nothing, and loads nothing from elsewhere."""
    record = sound(record)
    names = [printable(seat_name(seat, record.names)) for seat in range(len(record.names))]
    script = '"use strict";\n' + "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    story = json.dumps(story_of(record, names), ensure_ascii=False, separators=(",", ":"))
    scores = (f"{names[result.seat]} {result.score}" for result in record.results)
    return Template(_asset("replay.html")).substitute(
        summary=html.escape(", ".join(scores)),
        style="\n".join(_asset(f"{name}.css") for name in _STYLES),
        # With no "<" left in it, no name can end the element that holds the story.
        story=story.replace("<", "\\u003c"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


@cache
def _asset(name: str) -> str:
    return files(__name__).joinpath(name).read_text("utf-8")
