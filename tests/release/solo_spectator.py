"""Run under the first release: shows each update of a solo game as `seti watch` does."""

import io
import pickle
import sys

from rich.console import Console
from seti_cli.terminal.following import Following

import seti_engine as engine
from seti.v1.game_service_pb2 import Update
from seti_cli.drawing.result import draw_result
from seti_cli.drawing.table import draw_table
from seti_records import prompt_text

if __name__ == "__main__":
    assert engine.RULES_REVISION == 1, "this is not the release"
    start, updates = pickle.load(sys.stdin.buffer)
    try:
        engine.legal_actions(engine.GameState.FromString(start))
    except engine.SetiError as refusal:
        print(refusal)
    following, unread = Following(engine.catalog(), ["Ada", "Rival"]), Console(file=io.StringIO())
    for encoded, drawn in updates:
        following.hear(Update.FromString(encoded))
        if drawn:
            unread.print(draw_table(following.scene), prompt_text(following.scene.view))
    Console(width=100).print(following.tell(), draw_result(following.scene))
