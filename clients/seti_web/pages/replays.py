"""The replay of a finished game."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from seti.v1.record_pb2 import Record
from seti_client import WrongStateError
from seti_records.soundness import sound
from seti_text.language import using
from seti_web.pages.rendering import language_of, render
from seti_web.replay.steps import packed_replay, summary_of
from seti_web.visitors import client_for

# A replay takes some tenths of a second to work out. One at a time leaves the streams their turn.
_WORKER = ThreadPoolExecutor(1, "replays")
# The players of a game tend to ask for it together.
_KEPT = 16


async def replay(request: Request) -> Response:
    game_id = request.path_params["game_id"]
    try:
        record = await client_for(request).get_record(game_id)
    except WrongStateError:
        return RedirectResponse(f"/games/{quote(game_id)}", 303)
    summary, packed = await asyncio.get_running_loop().run_in_executor(
        _WORKER, _worked_out, record.SerializeToString(), language_of(request)
    )
    return render(request, "replay.html", summary=summary, replay=packed)


@lru_cache(_KEPT)
def _worked_out(serialized: bytes, language: str) -> tuple[str, str]:
    record = sound(Record.FromString(serialized))
    with using(language):
        return summary_of(record), packed_replay(record)
