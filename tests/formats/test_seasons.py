"""Seasons, and the rounds in which seats left, are taken up where they were left."""

import gzip
import json

from tests.formats.write_redis import restore
from tests.formats.write_seasons import SAMPLE
from tests.support.matchmaking import finish, recorded
from tests.support.server_clients import Caller

SAVED = json.loads(gzip.decompress(SAMPLE.read_bytes()))


async def test_the_second_season_goes_on(start_server, redis_url, redis_server):
    restore(redis_server.client, SAVED["commands"])
    server = await start_server(redis=redis_url)
    ada, bob, cyd = [Caller(server.address, token) for token in SAVED["tokens"]]
    current, first = (await ada.ListSeasons()).seasons
    assert (current.number, first.end_time.ToJsonString()) == (2, SAVED["season_start"])
    assert [game.walkover for game in (await ada.ListHistory()).games] == [True, False]

    await finish(SAVED["running"], ada, bob)
    await recorded(SAVED["running"], cyd)

    past, now = [(await ada.ListLeaderboard(season=season)).profiles for season in (1, 2)]
    assert [(profile.name, profile.wins) for profile in past] == [("Ada", 1), ("Bob", 0)]
    assert {profile.name: profile.rated_games for profile in now} == {"Ada": 1, "Bob": 2, "Cyd": 1}
    assert (await cyd.GetProfile()).profile.rating.sigma == 25 / 3, "it left in round 1"
