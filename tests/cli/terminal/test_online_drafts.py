"""A person's draft in a game on a server."""

import asyncio
import io

import pytest

from seti.v1.game_pb2 import SeatStatus
from seti.v1.game_service_pb2 import Answer, SubmitActionRequest
from seti_cli.drawing.screen import Screen
from seti_cli.main import main
from seti_cli.play import person
from seti_cli.play.online import Joining, OnlineGame
from seti_cli.play.seats import LeavingError
from seti_client import Client
from tests.client.relay import Relay
from tests.support.server_clients import eventually

pytestmark = pytest.mark.slow

FIRST_TURN = 3


@pytest.fixture
async def table(server, bob, keyboard):
    """Ada, at the keyboard and behind a relay, is in her first turn against Bob."""

    class Table:
        async def start(self, clock=None):
            self.id = (await bob.create_game(seats=[None, "Bob"], seed=2, clock=clock)).id
            self.output = io.StringIO()
            keyboard("tuck 106", "y")
            game = OnlineGame(relay.address, False, None, "Ada", Joining(self.id))
            self.playing = asyncio.create_task(game.play(Screen(self.output)))
            async with bob.play(self.id) as seat:
                while not (await anext(seat)).legal_actions:
                    pass
                await seat.act(0)
            await self.shows("Choose a main action")

        async def shows(self, words):
            await eventually(lambda: words in " ".join(self.output.getvalue().split()))

        async def version(self):
            return (await bob.get_game(self.id)).version

        async def quit(self):
            keyboard("quit")
            with pytest.raises(LeavingError):
                await self.playing

    async with Relay(server.address) as relay:
        Table.relay = relay
        yield Table()


async def test_the_server_hears_nothing_of_a_draft_that_is_left(table, keyboard):
    await table.start()
    keyboard("corner 137", "undo", "move venus")
    await table.quit()
    await table.shows("not sent, and don't count: move 1.1 1.2, move 1.2 1.3.")
    assert await table.version() == FIRST_TURN


async def test_a_draft_outlasts_a_lost_connection_and_is_told_once(table, keyboard):
    await table.start()
    keyboard("move venus")
    await table.shows("Earth → 1.2 → Venus")
    table.relay.lose_replies()
    keyboard("buy deck", "y")
    await eventually(lambda: table.relay.lost_bytes)
    table.relay.cut()
    await table.shows("pays 3 publicity")
    await table.quit()
    assert await table.version() == FIRST_TURN + 3
    told = table.output.getvalue().partition("Choose a main action")[2]
    assert " ".join(told.split()).count("from 1.1 to 1.2") == 1
    assert "Waiting for" not in told
    assert "not sent" not in told


async def test_a_draft_outlasts_another_seats_resignation(table, keyboard, bob):
    await table.start()
    keyboard("move venus")
    await table.shows("Earth → 1.2 → Venus")
    assert (await bob.resign(table.id)).seats[1].status == SeatStatus.SEAT_STATUS_RESIGNED
    keyboard("buy deck", "y")
    await table.shows("pays 3 publicity")
    await table.quit()
    assert await table.version() == FIRST_TURN + 4
    assert table.output.getvalue().count("Bob has resigned") == 1


async def test_a_draft_is_dropped_with_a_word_when_another_client_answers(table, keyboard):
    await table.start()
    keyboard("move venus")
    await table.shows("Earth → 1.2 → Venus")
    async with Client(table.relay.address) as ada:
        await ada.login("Ada")
        answer = Answer(version=FIRST_TURN, action_text="buy deck")
        request = SubmitActionRequest(game_id=table.id, answer=answer)
        await ada.call(lambda stubs: stubs.games.SubmitAction, request)
    await table.shows("not sent, and don't count: move 1.1 1.2, move 1.2 1.3.")
    await table.shows("pays 3 publicity")
    await table.quit()


async def test_a_draft_and_an_open_question_are_sent_before_the_clock_runs_out(
    table, keyboard, monkeypatch
):
    monkeypatch.setattr(person, "HURRY_SECONDS", 3600 - 1.5)
    await table.start(clock="1h")
    keyboard("play 137", "end")
    await table.shows("time is nearly up")

    async def bob_is_to_act():
        return await table.version() == FIRST_TURN + 2

    await eventually(bob_is_to_act)
    table.playing.cancel()
    await asyncio.wait([table.playing])
    keyboard("")


async def test_a_person_queues_with_the_slow_clock_and_gets_no_hint_when_rated(
    server, bob, keyboard, capsys
):
    keyboard()
    arguments = ["play", "--server", server.address, "--name", "Ada"]
    playing = asyncio.create_task(asyncio.to_thread(main, arguments))
    game = await bob.find_match(2, pool="slow")
    rival = asyncio.create_task(bob.play_bot(game.id, "random"))
    keyboard("hint", "resign", "y")
    assert await playing == 0
    await rival
    assert game.rated
    assert "no hints in a rated game" in capsys.readouterr().out
