"""A game that the server stored with `easy`, `medium` and `hard` in it goes on."""

import gzip
import json

import pytest

from seti.v1.game_pb2 import GAME_STATUS_FINISHED
from seti_records import verify_record
from tests.formats.write_levels import LEVELS, SAMPLE
from tests.formats.write_redis import restore
from tests.support.server_clients import Caller, play_out


@pytest.mark.slow
async def test_the_game_in_redis_is_played_to_its_end(start_server, redis_url, redis_server):
    saved = json.loads(gzip.decompress(SAMPLE.read_bytes()))
    restore(redis_server.client, saved["commands"])
    ada = Caller((await start_server(redis=redis_url)).address, saved["token"])
    assert (await play_out(ada, saved["game"])).status == GAME_STATUS_FINISHED
    record = (await ada.GetRecord(game_id=saved["game"])).record
    verify_record(record)
    assert list(record.names) == ["Ada", *LEVELS]
