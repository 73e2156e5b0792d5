"""A competition of format 1 is read, and taken up where it was left."""

import json
from pathlib import Path

import pytest

from seti_arena.errors import TournamentError
from seti_arena.publishing.publication import settle_publication
from tests.formats.write_competitions import ENTRANTS
from tests.formats.write_matchmaking import restore
from tests.support.competitions import Cup
from tests.support.server_clients import Caller

SAMPLE = json.loads(Path(__file__).with_name("competitions-1.json").read_text())
FOLDER = Path(__file__).with_name("publication-1")


async def test_a_stored_competition_is_read_and_goes_on(start_server, redis_url, redis_server):
    restore(redis_server.client, SAMPLE)
    redis_server.client.mset({key: v.encode("latin-1") for key, v in SAMPLE["players"].items()})
    server = await start_server(redis=redis_url, competition_retention=3e9)
    ada = Caller(server.address, SAMPLE["token"])

    [competition] = (await ada.ListCompetitions(organiser="Ada")).competitions
    best = (await ada.GetCompetition(name=competition.name)).standings[0]
    assert (best.name, best.player_name, best.figures.rating.value) == ("Champion", "Bob", 7)

    remembered = settle_publication(None, FOLDER, on_a_server=True)
    cup = await Cup.open(ada, remembered.name, ENTRANTS, key=remembered.key)
    await cup.publish(await cup.finished(3, 4), 4)

    games = (await ada.ListCompetitionGames(name=competition.name)).games
    assert [game.seats[0].name for game in games] == ["Deep", "Champion"] * 2
    await ada.DeleteCompetition(name=competition.name)
    assert not redis_server.client.keys("*{competitions}*")


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        (": 1", ": 2", "Upgrade seti"),
        ("key", "", "damaged"),
        ("}", "", "damaged"),
        ("cup", "", "published as"),
    ],
)
def test_a_folders_file_is_refused_if_newer_damaged_or_anothers(tmp_path, old, new, saying):
    sample = (FOLDER / "competition.json").read_text()
    (tmp_path / "competition.json").write_text(sample.replace(old, new))
    with pytest.raises(TournamentError, match=saying):
        settle_publication("SPRING CUP", tmp_path, on_a_server=True)
