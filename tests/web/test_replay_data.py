"""What a replay page holds, and the site's address for it."""

import httpx
import pytest

import seti_engine as engine
from seti_records import action_text, read_record, record_positions, replay_page, state_at
from tests.formats import write_record, write_solo
from tests.support.replay_pages import replay_in
from tests.support.server_clients import register


@pytest.mark.parametrize("sample", [write_record.SAMPLE, write_solo.RECORD], ids=["four", "solo"])
def test_each_step_has_a_position_and_the_decisions_that_led_to_it(sample):
    record = read_record(sample)
    replay, done = replay_in(replay_page(record)), 0
    for step, position in zip(replay.steps, record_positions(record), strict=True):
        assert [p.score for p in step.view.table.players] == [
            p.score for p in position.table.players
        ]
        assert (step.view.spaces, step.secrets) == (position.spaces, position.secrets)
        told = [entry.action for turn in step.turns for entry in turn.entries if entry.action]
        assert told == [action_text(d.action) for d in record.decisions[done : position.decisions]]
        done = position.decisions
    at_the_end = [seat.projected_score for seat in replay.steps[-1].facts.seats]
    assert at_the_end == [result.score for result in record.results]


def test_income_missions_and_the_projected_scores_are_the_engines():
    record = read_record(write_record.SAMPLE)
    state = state_at(record, record_positions(record)[-10].decisions + 1)
    for number, seat in enumerate(replay_in(replay_page(record)).steps[-10].facts.seats):
        own = engine.facts(engine.view(state, number)).seats[number]
        assert (seat.income, seat.missions) == (own.income, own.missions)
        assert seat.projected_score == own.projected_score


async def test_the_site_replays_a_finished_game_and_leads_to_one_that_is_not(server, start_gateway):
    ada = await register(server.address, "Ada")
    game_id = (await ada.CreateGame(settings={"rules": {"solo": 1}})).game.id
    address = f"/games/{game_id}/replay"
    async with httpx.AsyncClient(base_url=(await start_gateway(server)).url, timeout=60) as site:
        early = await site.get(address)
        assert (early.status_code, early.headers["location"]) == (303, f"/games/{game_id}")

        await ada.Resign(game_id=game_id)
        for language, rival in (("en", "Rival"), ("th", "คู่แข่ง")):
            replay = replay_in((await site.get(address, params={"lang": language})).text)
            assert [seat.name for seat in replay.game.seats] == ["Ada", rival]
            assert replay.steps[-1].view.table.over

        missing = await site.get("/games/AAAAAAAAAA/replay", params={"lang": "en"})
        assert (missing.status_code, "No such game" in missing.text) == (404, True)
