import asyncio
import re
import signal
import subprocess
import sys

import pytest

from seti.v1.game_pb2 import GameStatus, SeatStatus
from seti_cli.drawing.screen import Screen
from seti_cli.watch.spectator import watch_game
from seti_client import BuiltIn
from seti_engine import SetiError
from tests.cli.terminal.opening import EXAMPLE


class Command:
    """A running `seti` process."""

    def __init__(self, process):
        self.process = process
        self.out = ""

    async def until(self, pattern):
        while not (found := re.search(pattern, self.out)):
            line = await self.process.stdout.readline()
            assert line, f"{pattern} never came:\n{self.out}"
            self.out += line.decode()
        return found

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())

    async def end(self):
        self.out += (await self.process.stdout.read()).decode()
        return await self.process.wait()


@pytest.fixture
async def seti(server):
    started = []

    async def start(*arguments):
        process = await asyncio.create_subprocess_exec(
            *[sys.executable, "-m", "seti_cli", *arguments, "--server", server.address],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        started.append(process)
        return Command(process)

    yield start
    for process in started:
        if process.returncode is None:
            process.kill()
        await process.communicate()


@pytest.mark.slow
async def test_create_leave_rejoin_and_resign(seti, bob):
    ada = await seti("play", "--create", "--name", "Ada", "--seed", "2", "--clock", "1h")
    code = (await ada.until(r"--join (\w+)\n"))[1]
    rival = asyncio.create_task(bob.play_bot((await bob.join_game(code)).id, "random"))
    ada.type("tuck 106")
    await ada.until("Choose a main action")
    assert "its creator chose the seed" in " ".join(ada.out.split())
    assert re.search(r"A Ada .*\d:\d\d to act", ada.out)
    ada.process.send_signal(signal.SIGINT)
    assert await ada.end() == 130
    assert ada.out.endswith(f"--join {code} --name Ada\n")

    ada = await seti("play", "--name", "Ada")
    await ada.until(f"Going back to your game {code}(?s:.*)Choose a main action")
    ada.type("resign", "y")
    assert await ada.end() == 0
    assert (await rival).seats[0].status == SeatStatus.SEAT_STATUS_RESIGNED


async def test_a_script_joins_by_code(seti, bob):
    game = await bob.create_game(seats=[None, "Bob"], seed=2)
    ada = await seti(
        "play", "--join", game.id.upper(), "--name", "Ada", "--script", EXAMPLE, "--then", "random"
    )
    status, game = await asyncio.gather(ada.end(), bob.play_bot(game.id, "random", seed=1))
    assert status == 0, ada.out
    assert "> orbit venus" in ada.out
    assert re.search(rf"Total +{game.results[0].score} +{game.results[1].score}\n", ada.out)


async def test_the_queue_finds_an_opponent(seti, bob):
    ada = await seti("play", "--players", "2", "--name", "Ada")
    await ada.until("1 in the queue")
    game = await bob.find_match(2)
    await ada.until(f"Game {game.id}: 5:00 each, plus 5 s a turn; rated")


async def test_a_person_queues_for_a_pool_by_its_name(seti, bob):
    ada = await seti("play", "--pool", "slow", "--name", "Ada")
    game = await bob.find_match(2, pool="Slow")
    await ada.until(f"Game {game.id}: 30:00 each, plus 30 s a turn; rated")


async def test_a_clock_that_runs_out_ends_the_prompt(seti):
    ada = await seti("play", "--bots", "random", "--clock", "200ms", "--name", "Ada")
    assert await ada.end() == 0
    assert "ran out of time" in ada.out


@pytest.mark.slow
async def test_an_unknown_code_is_one_line(seti):
    for command in (["play", "--name", "Ada", "--join"], ["watch"]):
        run = await seti(*command, "0123456789")
        assert await run.end() == 1
        assert re.fullmatch(r"seti \w+: .*game.*\n", run.out)


async def test_a_spectator_follows_to_the_end_and_sees_no_hand(seti, bob):
    game = await bob.create_game(seats=["Bob", BuiltIn("random")], seed=2)
    spectator = await seti("watch", game.id)
    await spectator.until("What has happened")
    assert "Solar system" in spectator.out
    assert "Galileo Mission" not in spectator.out
    status, game = await asyncio.gather(spectator.end(), bob.play_bot(game.id, "random", seed=1))
    assert (status, game.status) == (0, GameStatus.GAME_STATUS_FINISHED)
    assert re.findall(r"Round (\d) begins", spectator.out)[-4:] == list("2345")
    assert "Your hand" not in spectator.out
    assert re.search(rf"Total +{game.results[0].score} +{game.results[1].score}\n", spectator.out)


async def test_a_spectator_learns_why_a_game_was_called_off(bob):
    game = await bob.create_game(2)
    await bob.abort_game(game.id)
    with pytest.raises(SetiError, match="its creator cancelled it"):
        await watch_game(bob, game.id, Screen())
