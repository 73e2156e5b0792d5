"""A game and the inbox say whose turn it is, and until when."""

import time

from tests.support.matchmaking import next_of, players_on
from tests.support.server_clients import eventually, start_game, to_act

DAY = 24 * 3600


async def hand_over(players, game_id):
    """Play until another seat is to act, and return that seat's update."""
    first, update = await to_act(players, game_id)
    actor = first
    while actor is first:
        answer = {"version": update.version, "action_index": 0}
        await actor.SubmitAction(game_id=game_id, answer=answer)
        actor, update = await to_act(players, game_id)
    return update


async def test_a_game_says_whose_turn_it_is_and_until_when(ada, bob):
    before = time.time()
    game = (
        await ada.CreateGame(settings={"players": 2, "time_control": {"bank_ms": DAY * 1000}})
    ).game
    assert not game.HasField("seat_to_act")
    assert before - 60 < game.deadline.ToSeconds() - 3600 < time.time() + 60

    await bob.JoinGame(game_id=game.id)
    update = await hand_over([ada, bob], game.id)

    game = (await ada.GetGame(game_id=game.id)).game
    assert game.seat_to_act == update.seat == 1
    assert before - 60 < game.deadline.ToSeconds() - DAY < time.time() + 60
    for player in (ada, bob):
        game = (await player.Resign(game_id=game.id)).game
    assert (game.HasField("seat_to_act"), game.HasField("deadline")) == (False, False)


async def test_an_outage_puts_the_deadline_off(start_server, redis_url, redis_server):
    _, players = await players_on(start_server, redis_url, "ada bob")
    game_id = await start_game(players)
    first = (await players[0].GetGame(game_id=game_id)).game.deadline.ToSeconds()

    for clock in redis_server.client.keys("*:clock"):
        redis_server.client.hincrby(clock, "lost", 3_600_000)

    async def put_off():
        return (await players[0].GetGame(game_id=game_id)).game.deadline.ToSeconds() >= first + 3600

    await eventually(put_off)


async def test_moves_are_reported_to_those_who_follow_turns_alone(start_server, store_url):
    _, (ada, bob) = await players_on(start_server, store_url, "ada bob", heartbeat_interval=3600)
    game_id = await start_game([ada, bob])
    following, plain = bob.WatchInbox(follow_turns=True), bob.WatchInbox()
    for stream in (following, plain):
        assert (await next_of(stream, "current")).entries[0].game.seat_to_act == 0

    update = await hand_over([ada, bob], game_id)

    changed = await next_of(
        following, "changed", lambda c: c.entries[0].game.version == update.version
    )
    assert changed.entries[0].game.seat_to_act == changed.entries[0].seat == 1
    await ada.Resign(game_id=game_id)
    assert (await next_of(plain, "changed")).entries[0].game.version == update.version + 1
