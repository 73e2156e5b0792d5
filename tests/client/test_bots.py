import asyncio
import re
import threading

import pytest

import seti_engine as engine
from seti.v1.game_pb2 import GameStatus, SeatStatus
from seti_bots import BotError
from tests.client.tables import PATIENCE, HastyBot, hasty, table_for
from tests.support.server_clients import eventually


class Diarist(HastyBot):
    def __init__(self):
        self.calls, self.threads, self.clocks = "", set(), []

    def _note(self, letter):
        self.calls += letter
        self.threads.add(threading.get_ident())

    def on_start(self, seat, seed):
        self._note("S")
        self.start = seat, seed

    def on_events(self, events):
        self._note("e")

    def on_clock(self, seconds_left, increment):
        self._note("t")
        self.clocks.append((seconds_left, increment))

    def choose(self, view, actions):
        self._note("c")
        return hasty(actions)

    def on_end(self, view):
        self._note("E")
        self.over = view.table.over

    def close(self):
        self._note("X")


class Stuck(HastyBot):
    """Thinks about its first decision until it is let go."""

    def __init__(self):
        self.thinking, self.go, self.closed = threading.Event(), threading.Event(), False

    def choose(self, view, actions):
        self.thinking.set()
        self.go.wait(PATIENCE)
        return hasty(actions)

    def close(self):
        self.closed = True
        self.go.set()


async def test_hooks_are_called_in_order_on_one_thread(ada, bob):
    bot, game_id = Diarist(), await table_for(ada, bob, clock=(3600, 7))
    await asyncio.gather(ada.play_bot(game_id, HastyBot()), bob.play_bot(game_id, bot, seed=5))
    assert re.fullmatch("S(e?tc)+eEX", bot.calls)
    assert (bot.start, bot.over) == ((1, 5), True)
    assert all(3000 < left < 4000 and increment == 7 for left, increment in bot.clocks)
    assert len(bot.threads) == 1
    assert threading.get_ident() not in bot.threads


async def test_other_games_go_on_while_a_bot_thinks(ada, bob):
    stuck, slow, quick = Stuck(), await table_for(ada, bob), await table_for(ada, bob)
    await bob.resign(slow)
    await bob.resign(quick)
    waiting = asyncio.create_task(ada.play_bot(slow, stuck))
    await eventually(stuck.thinking.is_set)
    assert (await ada.play_bot(quick, HastyBot())).status == GameStatus.GAME_STATUS_FINISHED
    stuck.go.set()
    assert (await waiting).status == GameStatus.GAME_STATUS_FINISHED


async def test_an_async_bot_is_awaited(ada, bob):
    class Patient:
        async def choose(self, view, actions):
            await asyncio.sleep(0)
            return hasty(actions)

    game_id = await table_for(ada, bob)
    await bob.resign(game_id)
    assert (await ada.play_bot(game_id, Patient())).results[0].rank == 1


def _raise(error):
    raise error


@pytest.mark.parametrize(
    ("choose", "saying"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError"),
        (lambda: _raise(SystemExit(3)), "raised SystemExit"),
        (lambda: _raise(StopIteration()), "raised StopIteration"),
        (lambda: None, "returned None, which is not one of the legal actions"),
        (lambda: 0, "returned 0, which is not one of the legal actions"),
        (lambda: engine.Action(scan={}), "not one of the legal actions"),
    ],
)
async def test_a_bot_that_fails_resigns_so_that_the_others_can_finish(ada, bob, choose, saying):
    bot, game_id = Diarist(), await table_for(ada, bob)
    bot.choose = lambda view, actions: choose()
    with pytest.raises(BotError, match=saying):
        await ada.play_bot(game_id, bot)
    assert (await bob.get_game(game_id)).seats[0].status == SeatStatus.SEAT_STATUS_RESIGNED
    assert bot.calls.endswith("X")


@pytest.mark.slow
async def test_a_bot_that_hangs_doesnt_outlast_its_game(ada, bob):
    stuck, game_id = Stuck(), await table_for(ada, bob)
    playing = asyncio.create_task(ada.play_bot(game_id, stuck))
    await eventually(stuck.thinking.is_set)
    await ada.resign(game_id)
    await bob.resign(game_id)
    assert (await playing).status == GameStatus.GAME_STATUS_FINISHED
    assert stuck.closed


async def test_an_async_bot_that_hangs_is_cancelled_with_its_caller(ada, bob):
    thinking, cancelled = asyncio.Event(), asyncio.Event()

    class Asleep:
        async def choose(self, view, actions):
            thinking.set()
            try:
                await asyncio.Event().wait()
            finally:
                cancelled.set()

    playing = asyncio.create_task(ada.play_bot(await table_for(ada, bob), Asleep()))
    await asyncio.wait_for(thinking.wait(), PATIENCE)
    playing.cancel()
    await asyncio.wait([playing])
    await asyncio.wait_for(cancelled.wait(), PATIENCE)


async def test_cancelling_closes_the_bot_and_keeps_the_seat(ada, bob):
    stuck, game_id = Stuck(), await table_for(ada, bob)
    playing = asyncio.create_task(ada.play_bot(game_id, stuck))
    await eventually(stuck.thinking.is_set)
    playing.cancel()
    await asyncio.wait([playing])
    assert stuck.closed
    assert (await bob.get_game(game_id)).seats[0].status == SeatStatus.SEAT_STATUS_JOINED
