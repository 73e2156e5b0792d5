"""A player's stream of invitations and games, on both stores."""

import pytest

from seti.v1.game_pb2 import ABORT_REASON_DECLINED, ABORT_REASON_NOT_STARTED
from seti.v1.lobby_service_pb2 import InboxState
from tests.support.matchmaking import next_of, players_on
from tests.support.server_clients import eventually, register


@pytest.fixture
async def players(start_server, store_url):
    # With heartbeats this rare, only wake-ups can bring the news.
    return (await players_on(start_server, store_url, "org ada bob", heartbeat_interval=3600))[1]


async def invite(organiser, *players, **request):
    seats = [{"player_name": player.name} for player in players]
    return (await organiser.CreateGame(seats=seats, organise_only=True, **request)).game


def state(entry):
    return InboxState.Name(entry.state).removeprefix("INBOX_STATE_")


async def opened(player):
    stream = player.WatchInbox()
    return stream, (await stream.read()).current.entries


async def change(stream, wanted):
    news = await next_of(stream, "changed", lambda n: wanted in map(state, n.entries))
    return next(entry for entry in news.entries if state(entry) == wanted)


async def test_an_invitation_is_followed_from_its_arrival_to_the_end_of_its_game(players):
    org, ada, bob = players
    stream, entries = await opened(ada)
    assert not entries
    game = await invite(org, bob, ada, settings={"seed": b"secret"})
    entry = await change(stream, "INVITED")
    assert (entry.game.id, entry.game.creator_name, entry.seat) == (game.id, "org", 1)
    assert b"secret" not in entry.SerializeToString()
    await ada.JoinGame(game_id=game.id)
    await change(stream, "WAITING")
    await bob.JoinGame(game_id=game.id)
    await change(stream, "PLAYING")
    await ada.Resign(game_id=game.id)
    assert (await change(stream, "CLOSED")).game.id == game.id


async def test_a_new_stream_lists_everything_unfinished_oldest_first(players):
    org, ada, bob = players
    running, waiting, invited, declined = [await invite(org, ada, bob) for _ in range(4)]
    for player, game in [(ada, running), (bob, running), (ada, waiting)]:
        await player.JoinGame(game_id=game.id)
    await ada.LeaveGame(game_id=declined.id)
    own = await invite(ada, org, bob)
    expected = [(running, "PLAYING"), (waiting, "WAITING"), (invited, "INVITED")]
    expected.append((own, "ORGANISING"))

    async def listed():
        stream, entries = await opened(ada)
        stream.cancel()
        return [(e.game.id, state(e)) for e in entries] == [(g.id, s) for g, s in expected]

    await eventually(listed)


async def test_the_organiser_and_the_other_invitees_learn_of_a_decline(players):
    org, ada, bob = players
    streams = [(await opened(player))[0] for player in (org, bob)]
    game = await invite(org, ada, bob)
    await change(streams[0], "ORGANISING")
    await change(streams[1], "INVITED")
    await ada.LeaveGame(game_id=game.id)
    for stream in streams:
        assert (await change(stream, "CLOSED")).game.abort_reason == ABORT_REASON_DECLINED


async def test_an_invitation_that_has_expired_is_not_listed(players):
    org, ada, bob = players
    game = await invite(org, ada, bob, start_within_ms=100)

    async def expired():
        return (await org.GetGame(game_id=game.id)).game.abort_reason == ABORT_REASON_NOT_STARTED

    await eventually(expired)
    assert not (await opened(ada))[1]


async def test_a_game_that_the_player_has_left_is_closed(start_server):
    _, (ada, bob) = await players_on(start_server, None, "ada bob", heartbeat_interval=0.05)
    game = (await ada.CreateGame(settings={"players": 3})).game
    await bob.JoinGame(game_id=game.id)
    stream, [entry] = await opened(bob)
    await bob.LeaveGame(game_id=game.id)
    assert (state(entry), (await change(stream, "CLOSED")).HasField("seat")) == ("WAITING", False)


async def test_one_stream_brings_many_invitations_each_once(players):
    org, ada, bob = players
    stream, _ = await opened(ada)
    games = [await invite(org, ada, bob) for _ in range(30)]
    seen = []
    while len(seen) < len(games):
        seen += [entry.game.id for entry in (await next_of(stream, "changed")).entries]
    assert sorted(seen) == sorted(game.id for game in games)


async def test_an_idle_stream_has_heartbeats(start_server):
    ada = await register((await start_server(heartbeat_interval=0.05)).address, "ada")
    stream, _ = await opened(ada)
    assert [(await stream.read()).heartbeat.interval_ms for _ in range(2)] == [50, 50]
