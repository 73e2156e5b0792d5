"""Built-in bots think beside the service, and hold nobody else up."""

import asyncio

import psutil
import pytest

from seti.v1.game_pb2 import ABORT_REASON_OPERATOR, GAME_STATUS_FINISHED
from seti_bots import load_bot, play_game
from seti_bots.loading import BUILT_IN
from seti_server.games.store import partition_of
from seti_server.remote_function import RemoteFunction
from seti_server.settings import BUILT_IN_BOTS
from tests.support.matchmaking import next_of
from tests.support.server_clients import Caller, eventually, play_out, refusal, register, start_game

ADMIN = "the operator's own token"


@pytest.mark.slow
async def test_people_play_on_while_a_filling_bot_thinks_without_end(start_replica):
    replica = await start_replica(fill_bot="random", show_up_timeout=600)
    ada, bob, cyd = [await register(replica.address, name) for name in ("Ada", "Bob", "Cyd")]
    filled = await next_of(ada.Queue(players=[4], fill_after_ms=0), "matched")
    with_bots = asyncio.create_task(play_out(ada, filled.id))
    (thinker,) = await eventually(psutil.Process(replica.process.pid).children)

    thinker.suspend()
    try:
        game_id = await start_game([bob, cyd])
        last, _ = await asyncio.gather(play_out(bob, game_id), play_out(cyd, game_id))
        assert (last.status, with_bots.done()) == (GAME_STATUS_FINISHED, False)
    finally:
        thinker.resume()

    assert (await with_bots).status == GAME_STATUS_FINISHED


class Thinking:
    """Holds every decision of the built-in bots until it is let through."""

    def __init__(self):
        self.asked = []
        self.allowed = asyncio.Semaphore(0)

    async def let_through(self, decisions):
        """The games that are asked for next."""
        before = len(self.asked)
        for count in range(before + 1, before + decisions + 1):
            self.allowed.release()
            await eventually(lambda count=count: len(self.asked) >= count)
        return self.asked[before:]


@pytest.fixture
def thinking(monkeypatch):
    thinking = Thinking()

    async def think(_function, game_id, *_):
        thinking.asked.append(game_id)
        await thinking.allowed.acquire()
        return 0

    monkeypatch.setattr(RemoteFunction, "call", think)
    return thinking


async def bot_game(creator, bot, **settings):
    seats = [{"built_in_bot": bot}] * 2
    return (await creator.CreateGame(seats=seats, organise_only=True, settings=settings)).game.id


async def filled_game(player):
    """A game from the queue, in which a bot is to act."""
    game = await next_of(player.Queue(players=[4], fill_after_ms=0), "matched")
    await player.JoinGame(game_id=game.id)
    while (update := (await player.GetUpdate(game_id=game.id)).update).legal_actions:
        answer = {"version": update.version, "action_index": 0}
        await player.SubmitAction(game_id=game.id, answer=answer)
    return game.id


@pytest.mark.parametrize("bot", ["search", "hard"])
async def test_a_player_with_many_games_gets_as_many_turns_as_one_with_one(server, thinking, bot):
    hog, ada = [await register(server.address, name) for name in ("hog", "Ada")]
    for _ in range(10):
        await bot_game(hog, "search")
    own = await bot_game(ada, bot)

    assert (await thinking.let_through(6)).count(own) == 3


@pytest.mark.parametrize("crowding", ["search", "greedy"])
async def test_a_bot_that_fills_a_table_does_not_queue_behind_those_of_many_creators(
    start_server, thinking, crowding
):
    server = await start_server(fill_bot="greedy", show_up_timeout=600)
    for number in range(5):
        await bot_game(await register(server.address, f"creator {number}"), crowding)

    filled = await filled_game(await register(server.address, "Ada"))

    await eventually(lambda: filled in thinking.asked)
    assert len(thinking.asked) == 2


@pytest.mark.parametrize(("slow", "quick"), [("search", "greedy"), ("hard", "medium")])
async def test_a_quick_bot_does_not_wait_for_a_slow_one(server, thinking, slow, quick):
    hog, ada = [await register(server.address, name) for name in ("hog", "Ada")]
    games = [await bot_game(hog, slow), await bot_game(ada, quick)]
    await eventually(lambda: thinking.asked == games)


async def test_a_game_that_waits_its_turn_is_not_offered_to_other_replicas(
    start_server, redis_url, redis_server, thinking, monkeypatch
):
    monkeypatch.setattr("seti_server.games.bot_processes.STUCK_AFTER", 600)
    monkeypatch.setattr("seti_server.games.pending_commit.BOT_TAKEOVER_MS", 600_000)
    monkeypatch.setattr("seti_server.games.bot_seats.BOT_TAKEOVER_MS", 600_000)
    monkeypatch.setattr("seti_server.replica.RENEWAL_INTERVAL", 0.05)
    hog = await register((await start_server(redis=redis_url)).address, "hog")
    _, waiting = [await bot_game(hog, "search") for _ in range(2)]

    def due():
        return redis_server.client.zscore(f"seti:{{p{partition_of(waiting)}}}:deadlines", waiting)

    first = due()
    await eventually(lambda: due() > first)


async def test_a_ban_stops_the_bot_games_that_no_other_player_is_in(
    start_server, store_url, thinking
):
    server = await start_server(redis=store_url, admin_token=ADMIN, show_up_timeout=600)
    hog, ada = [await register(server.address, name) for name in ("hog", "Ada")]
    own = [await bot_game(hog, "search"), await filled_game(hog)]
    shared = (await hog.CreateGame(seats=[{"built_in_bot": "search"}, {}, {}])).game.id
    await ada.JoinGame(game_id=shared)
    others = [shared, await bot_game(ada, "search")]

    await Caller(server.address, ADMIN).BanPlayer(name="hog")

    games = [(await ada.GetGame(game_id=game_id)).game for game_id in own + others]
    assert [game.abort_reason for game in games] == [ABORT_REASON_OPERATOR] * 2 + [0] * 2


async def test_the_servers_bots_play_as_they_do_anywhere_else(server):
    ada = await register(server.address, "Ada")
    seats = [{"built_in_bot": bot} for bot in ("greedy", "random", "easy", "medium")]
    game = (await ada.CreateGame(seats=seats, organise_only=True, settings={"seed": b"1"})).game
    async for _ in ada.WatchGame(game_id=game.id):
        pass

    record = (await ada.GetRecord(game_id=game.id)).record

    played = play_game([load_bot(seat.name)() for seat in game.seats], seed=record.seed)
    assert [made.action for made in record.decisions] == list(played.actions)


async def test_a_player_may_have_the_name_of_a_level(server):
    easy = await register(server.address, "easy")
    game = (await easy.CreateGame(seats=[{}, {"built_in_bot": "Easy"}])).game
    await play_out(easy, game.id)
    game = (await easy.GetGame(game_id=game.id)).game
    assert game.status == GAME_STATUS_FINISHED
    assert [(s.name, s.built_in_bot) for s in game.seats] == [("easy", False), ("easy", True)]


@pytest.mark.slow
async def test_the_first_release_says_that_it_lacks_a_level_and_forfeits_none(
    start_server, redis_url, released
):
    ada = await register((await start_server(redis=redis_url, rules_revision=1)).address, "Ada")
    old = ada.at(released.address)
    with refusal("INVALID_REQUEST", 'no built-in bot "easy". There are random, greedy, search.'):
        await old.CreateGame(seats=[{}, {"built_in_bot": "easy"}])
    known, new = [
        (await ada.CreateGame(seats=[{}, {"built_in_bot": bot}])).game for bot in ("greedy", "easy")
    ]
    assert (await old.GetGame(game_id=known.id)).game.id == known.id
    with refusal("NEWER_FORMAT"):
        await old.GetGame(game_id=new.id)


def test_the_server_offers_every_built_in_bot():
    assert tuple(BUILT_IN) == BUILT_IN_BOTS
