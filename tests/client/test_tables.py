import asyncio
import inspect
from contextlib import aclosing

import pytest

import seti_engine as engine
from seti.v1.components_pb2 import Species
from seti.v1.game_pb2 import AbortReason, GameStatus, SeatStatus
from seti.v1.lobby_service_pb2 import InboxState
from seti_client import (
    Client,
    InvalidRequestError,
    SyncClient,
    WrongStateError,
)
from seti_client.clocks import parse_clock
from seti_text.clocks import Clock
from tests.client.tables import HastyBot, hasty, next_decision
from tests.support.server_clients import Caller, eventually


async def queued(client, **criteria):
    """A task of find_match, once its ticket is in the queue."""
    statuses = []
    task = asyncio.create_task(client.find_match(on_status=statuses.append, **criteria))
    await eventually(lambda: statuses or task.done())
    return task


async def resign_in_round_two(client, game_id):
    async with client.play(game_id, every_update=False) as seat:
        while (update := await next_decision(seat)).view.table.round == 1:
            await seat.act(hasty(update.legal_actions))
        await seat.resign()


async def test_a_match_is_played_rated_and_looked_up(ada, bob):
    game, same = await asyncio.gather(ada.find_match(2), bob.find_match([2, 3]))
    assert (game.id, game.status) == (same.id, GameStatus.GAME_STATUS_RUNNING)
    assert game.settings.time_control.bank_ms == 300_000
    await asyncio.gather(ada.play_bot(game.id, HastyBot()), resign_in_round_two(bob, game.id))

    async def past_games():
        return [past.game_id async for past in bob.history("ada")]

    async def best_first():
        return [profile.name async for profile in ada.leaderboard()]

    assert await eventually(past_games) == [game.id]
    assert await eventually(best_first) == ["ada", "bob"]
    assert (await ada.get_profile()).wins == 1


async def test_a_ticket_survives_a_broken_connection(relay, connect, bob):
    waiting = await queued(await connect(relay.address, "far"), players=2)
    relay.cut()
    assert (await bob.find_match(2)).id == (await waiting).id


async def test_cancelling_takes_the_ticket_back_at_once(server, ada, bob):
    waiting = await queued(ada, players=4)
    waiting.cancel()
    await asyncio.wait([waiting])
    first = await Caller(server.address, bob.token).Queue(players=[4]).read()
    assert first.waiting.queue_length == 1


async def test_after_a_match_is_called_off_the_player_queues_again(server, ada, bob, connect):
    waiting = await queued(ada, players=2, clock=None)
    async for response in Caller(server.address, bob.token).Queue(players=[2]):
        spoilt = response.matched
    await bob.leave_game(spoilt.id)
    carl = await connect(server.address, "carl")
    game = await carl.find_match(2, clock=None)
    assert (await waiting).id == game.id != spoilt.id


async def test_a_ticket_taken_over_by_another_client_is_reported(ada):
    first = await queued(ada, players=3)
    second = await queued(ada, players=4)
    with pytest.raises(WrongStateError, match="its own name"):
        await first
    second.cancel()
    await asyncio.wait([second])


async def test_facts_and_an_older_revisions_catalog_come_on_request(ada, bob):
    game = await ada.create_game(2, rules="house,revision=1")
    await bob.join_game(game.id)
    async with ada.play(game.id, facts=True) as seat, bob.watch(game.id, facts=True) as updates:
        update = await anext(seat)
        assert len(update.facts.actions) == len(update.legal_actions) > 0
        assert len((await anext(updates)).facts.seats) == 2
    assert (await ada.get_catalog(revision=game.rules_revision)).rules_revision == 1


async def test_the_inbox_can_follow_turns(ada, bob):
    game = await ada.create_game(2)
    await bob.join_game(game.id)
    async with aclosing(bob.inbox(follow_turns=True)) as inbox, ada.play(game.id) as seat:
        assert (await anext(inbox)).game.seat_to_act == 0
        await seat.act((await anext(seat)).legal_actions[0])
        assert (await anext(inbox)).game.version == 2


async def test_the_inbox_tells_each_change_once_across_a_reconnection(relay, connect, ada, bob):
    far = await connect(relay.address, "far")

    def invite():
        return ada.create_game(seats=["far", "bob"], organise_only=True)

    kept, withdrawn = await invite(), await invite()
    async with aclosing(far.inbox()) as inbox:

        async def news(count):
            return {(entry := await anext(inbox)).game.id: entry.state for _ in range(count)}

        assert await news(2) == dict.fromkeys(
            [kept.id, withdrawn.id], InboxState.INBOX_STATE_INVITED
        )
        relay.lose_replies()
        await ada.abort_game(withdrawn.id)
        later = await invite()
        relay.cut()
        assert await news(2) == {
            withdrawn.id: InboxState.INBOX_STATE_CLOSED,
            later.id: InboxState.INBOX_STATE_INVITED,
        }
    assert (await far.leave_game(kept.id)).abort_reason == AbortReason.ABORT_REASON_DECLINED
    forfeited = await ada.forfeit_seat(later.id, 0)
    assert forfeited.seats[0].status == SeatStatus.SEAT_STATUS_FORFEITED


async def test_the_lobby_is_listed_across_pages(ada):
    listed = {(await ada.create_game(2, listed=True)).id for _ in range(60)}
    await ada.create_game(2)

    async def all_listed():
        return sorted([game.id async for game in ada.list_games()]) == sorted(listed)

    await eventually(all_listed)


async def test_settings_reach_the_server_in_any_of_their_forms(ada):
    species = [Species.SPECIES_OUMUAMUA, "anomalies"]
    game = await ada.create_game(3, rules="publisher", species=species, seed=0, clock="10m+2.5")
    assert list(game.settings.species) == list(engine.parse_species("oumuamua,anomalies"))
    assert game.settings.rules == engine.parse_rules("publisher")
    assert game.settings.seed == engine.seed_bytes(0)
    clock = game.settings.time_control
    assert (clock.bank_ms, clock.increment_ms) == (600_000, 2500)


@pytest.mark.parametrize(
    "settings",
    [
        {"players": -1},
        {"players": 5},
        {"clock": (-1, 0)},
        {"clock": (float("nan"), 0)},
        {"clock": "999999d"},
        {"clock": "1ms"},
        {"start_within": 1e30},
        {"seats": ["\udcff", None]},
        {"players": 3, "seats": [None, None]},
    ],
    ids=ascii,
)
async def test_impossible_settings_get_a_typed_error(ada, settings):
    with pytest.raises(InvalidRequestError):
        await ada.create_game(**settings)


@pytest.mark.parametrize(
    ("text", "clock"),
    [
        ("300+5", Clock(300, 5)),
        (" 10M + 500ms", Clock(600, 0.5)),
        ("1h", (3600, 0)),
        ("None", None),
    ],
)
def test_clocks_are_read_as_people_write_them(text, clock):
    assert parse_clock(text) == clock


@pytest.mark.parametrize("text", ["", "0", "+5", "5+", "-5", "nan", "5x", "1+2+3"])
def test_other_text_is_no_clock(text):
    with pytest.raises(InvalidRequestError, match="300\\+5"):
        parse_clock(text)


async def test_a_number_is_a_clock_of_so_many_seconds(ada):
    assert (await ada.create_game(2, clock=90)).settings.time_control.bank_ms == 90_000


async def test_a_game_in_place_of_its_id_or_a_name_in_place_of_the_seats_is_named(ada):
    with pytest.raises(InvalidRequestError, match="a str, not a Game"):
        await ada.get_game(await ada.create_game(2))
    with pytest.raises(InvalidRequestError, match="seats is a list"):
        await ada.create_game(seats="ada")


async def test_a_plain_script_does_the_same_without_await(server, bob):
    def script():
        with SyncClient(server.address) as client:
            client.login("ada")
            game = client.create_game(seats=["ada", "bob"])
            assert next(client.inbox()).game.id == game.id
            with SyncClient(server.address, bob.token) as other:
                other.join_game(game.id)
                other.resign(game.id)
            with client.play(game.id) as seat:
                for update in seat:
                    if update.legal_actions:
                        seat.act(hasty(update.legal_actions))
            assert [update.version for update in client.watch(game.id)] == [seat.game.version]
            with pytest.raises(WrongStateError):
                client.abort_game(game.id)
            return seat.game

    assert [result.rank for result in (await asyncio.to_thread(script)).results] == [1, 2]


def test_the_blocking_client_has_every_call_of_the_other():
    def calls(kind):
        return {name for name in vars(kind) if not name.startswith("_")}

    assert calls(Client) <= calls(SyncClient)
    assert inspect.signature(SyncClient.create_game) == inspect.signature(Client.create_game)
