import asyncio
import json
import signal
import sys

import pytest

from seti.v1.game_pb2 import GameStatus, SeatStatus
from seti.v1.lobby_service_pb2 import InboxState
from seti_cli.main import main
from seti_client import NotFoundError
from tests.client.tables import HastyBot, next_decision, outcome, seti_process
from tests.support.server_clients import Caller, eventually

HASTY = "tests.client.tables:HastyBot"


class Faulty:
    def choose(self, view, actions):
        raise KeyError("a slip of the author's")


class Talkative(HastyBot):
    def on_start(self, seat, seed):
        print("this must not spoil --json")


class Unmakeable:
    def __init__(self):
        raise OSError("no weights")

    def choose(self, view, actions):
        return actions[0]


def stderr_so_far():
    """Under capsys. Its own `readouterr` would lose what the bot's thread writes meanwhile."""
    return sys.stderr.getvalue()


@pytest.fixture
def run_bot(server):
    """Runs `seti bot` on a thread, as the player "robot" unless told otherwise."""

    def run(spec, *flags, name="robot"):
        arguments = ["bot", spec, "--server", server.address, "--name", name, *flags]
        return asyncio.create_task(asyncio.to_thread(main, arguments))

    return run


@pytest.fixture
async def robot(server, connect):
    client = await connect(server.address)
    await client.login("robot")
    return client


async def test_it_plays_as_many_games_at_once_as_allowed_and_no_more(run_bot, robot, ada, capsys):
    running = run_bot(
        f"{__name__}:Talkative", "--matchmake", "--games", "3", "--concurrency", "2", "--json"
    )
    games = [await ada.find_match(2), await ada.find_match(2)]
    statuses = []
    third = asyncio.create_task(ada.find_match(2, on_status=statuses.append))
    await eventually(lambda: statuses or third.done())
    assert [status.queue_length for status in statuses[:1]] == [1]
    await ada.play_bot(games[0].id, HastyBot())
    games.append(await third)
    first = await ada.get_game(games[0].id)
    assert first.end_time.ToNanoseconds() <= games[2].create_time.ToNanoseconds()
    await asyncio.gather(*(ada.play_bot(game.id, HastyBot()) for game in games[1:]))
    assert await running == 0

    summary = json.loads(capsys.readouterr().out)
    assert (summary["name"], summary["games"], summary["failures"]) == ("robot", 3, 0)
    assert {result["game_id"] for result in summary["results"]} == {game.id for game in games}
    mine = first.results[[seat.name for seat in first.seats].index("robot")]
    assert (summary["results"][0]["score"], summary["results"][0]["rank"]) == (
        mine.score,
        mine.rank,
    )


async def test_it_accepts_only_the_named_organisers_and_doesnt_count_an_aborted_game(
    run_bot, robot, ada, bob, capsys
):
    unwelcome = await bob.create_game(seats=["robot", "bob"])
    called_off = await ada.create_game(seats=["robot", "bob"], organise_only=True)
    running = run_bot(HASTY, "--accept-from", "ADA", "--games", "1")

    async def has_joined():
        return (await ada.get_game(called_off.id)).seats[0].status == SeatStatus.SEAT_STATUS_JOINED

    await eventually(has_joined)
    await ada.abort_game(called_off.id)
    welcome = await ada.create_game(seats=["robot", "ada"])
    await ada.play_bot(welcome.id, HastyBot())
    assert await running == 0
    out, err = capsys.readouterr()
    assert f"{called_off.id}: aborted (cancelled)\n{welcome.id}: rank" in out
    assert f"Leaving {unwelcome.id} alone" in err
    assert (await bob.get_game(unwelcome.id)).status == GameStatus.GAME_STATUS_WAITING


async def test_it_joins_by_code(run_bot, ada, capsys):
    game = await ada.create_game(2)
    running = run_bot(HASTY, "--join", game.id.lower())
    await ada.play_bot(game.id, HastyBot())
    assert await running == 0
    assert capsys.readouterr().out.startswith(f"{game.id}: rank")
    assert await run_bot(HASTY, "--join", "0000000000") == 1
    assert "0000000000" in capsys.readouterr().err.splitlines()[-1]


@pytest.mark.parametrize(("bot", "saying"), [("Faulty", "a slip"), ("Unmakeable", "no weights")])
async def test_a_bot_that_keeps_failing_shows_why_frees_its_tables_and_stops(
    run_bot, robot, ada, capsys, bot, saying
):
    games = [await ada.create_game(seats=["robot", "ada"]) for _ in range(4)]
    spec = f"tests.client.test_bot_command:{bot}"
    assert await run_bot(spec, "--accept-from", "*", "--concurrency", "1") == 1
    err = capsys.readouterr().err
    assert saying in err
    assert "test_bot_command.py" in err
    assert err.endswith("the bot failed in 3 games in a row.\n")
    seats = [(await ada.get_game(game.id)).seats[0].status for game in games]
    out = {SeatStatus.SEAT_STATUS_RESIGNED, SeatStatus.SEAT_STATUS_DECLINED}
    assert sum(status in out for status in seats) == 3
    assert SeatStatus.SEAT_STATUS_INVITED in seats


async def test_a_program_that_exits_has_failed_though_its_child_lives_on(
    run_bot, robot, ada, capsys
):
    await ada.create_game(seats=["robot", "ada"])
    spec = "exec:sh -c 'sleep 3600 & read line; exit 3'"
    assert await run_bot(spec, "--accept-from", "*", "--games", "1") == 1
    assert "exited with status 3" in capsys.readouterr().out


async def test_ctrl_c_leaves_the_queue_at_once(server, robot, ada):
    async def queue_length():
        stream = Caller(server.address, ada.token).Queue(players=[4])
        length = (await stream.read()).waiting.queue_length
        stream.cancel()
        return length

    async def is_queued():
        return await queue_length() == 2

    flags = ("--matchmake", "--server", server.address, "--name", "robot")
    async with seti_process("bot", "random", *flags) as child:
        await eventually(is_queued)
        child.send_signal(signal.SIGINT)
        assert await outcome(child) == (130, "", "Playing as robot.\n")
    assert await queue_length() == 1


async def test_a_bot_that_was_stopped_resumes_its_game(server, run_bot, robot, ada, capsys):
    flags = ("--matchmake", "--games", "1", "--server", server.address, "--name", "robot")
    async with seti_process("bot", HASTY, *flags) as child:
        game = await ada.find_match(2)
        async with ada.play(game.id) as seat:
            # Whichever seat it has, the bot has moved by ada's first turn after set-up.
            while not (await next_decision(seat)).view.table.turn.number:
                await seat.act(0)
        child.terminate()
        status, _, err = await outcome(child)
    assert status == 143
    assert f"Stopped in the middle of {game.id}" in err
    assert [entry.state for entry in await robot.my_games()] == [InboxState.INBOX_STATE_PLAYING]

    running = run_bot(HASTY, "--matchmake", "--games", "1")
    await ada.play_bot(game.id, HastyBot())
    assert await running == 0
    assert capsys.readouterr().out.startswith(f"{game.id}: rank")


async def test_its_default_name_is_not_its_owners(server, ada, monkeypatch):
    monkeypatch.setenv("LOGNAME", "grace")
    game = await ada.create_game(2)
    arguments = ["bot", HASTY, "--server", server.address, "--join", game.id]
    await asyncio.gather(asyncio.to_thread(main, arguments), ada.play_bot(game.id, HastyBot()))
    assert (await ada.get_game(game.id)).seats[1].name == "grace-HastyBot"
    with pytest.raises(NotFoundError):
        await ada.get_player("grace")


class Configurable(HastyBot):
    def __init__(self, greeting):
        print(greeting)


async def test_options_reach_the_bot_and_stay_out_of_its_default_name(server, ada, capsys):
    game = await ada.create_game(2)
    spec = f"{__name__}:Configurable:greeting=hello"
    arguments = ["bot", spec, "--server", server.address, "--join", game.id]
    running = asyncio.create_task(asyncio.to_thread(main, arguments))
    await ada.play_bot(game.id, HastyBot())
    assert await running == 0
    assert capsys.readouterr().out.startswith("hello\n")
    assert (await ada.get_game(game.id)).seats[1].name.endswith("-Configurable")


@pytest.mark.parametrize("typed", ["Jose\u0301 Li", " \uff2aOS\u00c9  li\u200b"])
async def test_a_host_is_known_by_any_spelling_that_the_server_takes_and_may_register_later(
    typed, run_bot, robot, server, connect, capsys
):
    running = run_bot(HASTY, "--accept-from", "nobody", "--accept-from", typed, "--games", "1")
    await eventually(lambda: "Playing as" in stderr_so_far())
    host = await connect(server.address, "Jose\u0301 Li")
    game = await host.create_game(seats=["robot", typed])
    await host.play_bot(game.id, HastyBot())
    assert await running == 0


@pytest.mark.parametrize(
    ("flags", "clock", "rated"),
    [(("--pool", "untimed"), None, True), (("--clock", "301+5"), "301+5", False)],
)
async def test_a_bot_says_when_it_waits_for_an_unrated_game(
    run_bot, ada, capsys, flags, clock, rated
):
    running = run_bot(HASTY, "--matchmake", "--games", "1", *flags)

    async def is_waiting():
        return "unrated" in stderr_so_far() or any(pool.waiting for pool in await ada.list_pools())

    await eventually(is_waiting)
    game = await ada.find_match(2, clock=clock)
    await ada.resign(game.id)
    assert (await running, game.rated) == (0, rated)
    assert capsys.readouterr().err.count("are unrated. `seti pools`") == (not rated)
