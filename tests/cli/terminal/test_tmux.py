"""The game on a real terminal, where the prompt completes and the screen can be cleared."""

import asyncio
import shlex
import subprocess
import sys

import pytest

from seti_client import Client
from tests.cli.terminal.opening import DEAL

pytestmark = pytest.mark.tools


class Tmux:
    def __init__(self, socket):
        self._socket = socket

    def run(self, *arguments):
        command = ["tmux", "-u", "-f", "/dev/null", "-S", self._socket, *arguments]
        return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout

    def play(self, *flags, lines=50):
        command = shlex.join([sys.executable, "-m", "seti_cli", "play", *flags])
        shell = f"trap : INT; {command}; echo status $?; read line"
        self.run("new-session", "-d", "-x", "80", "-y", str(lines), "sh", "-c", shell)

    def press(self, *keys):
        self.run("send-keys", *keys)

    def text(self):
        """The screen, and all that has scrolled off it."""
        return self.run("capture-pane", "-p", "-S", "-")

    def has_rung(self):
        return self.run("display-message", "-p", "#{window_bell_flag}").strip() == "1"

    async def shows(self, words, last_lines=3):
        """Wait for words at the bottom of the screen."""
        for _ in range(2400):
            lines = [line for line in self.text().splitlines() if line]
            if words in "\n".join(lines[-last_lines:]):
                return
            await asyncio.sleep(0.05)
        pytest.fail(f"{words!r} never came:\n{self.text()}")


@pytest.fixture
def tmux(tmp_path_factory):
    # A socket's path must be short.
    terminal = Tmux(tmp_path_factory.mktemp("t") / "s")
    yield terminal
    terminal.run("kill-server")


async def test_a_turn_with_completion_a_typo_and_ctrl_c(tmux):
    tmux.play(*DEAL)
    await tmux.shows("Round 1 | 1 vp, 4 credits, 3 energy")
    tmux.press("tuck 10", "Tab")
    await tmux.shows("A> tuck 106")
    tmux.press("Enter")
    await tmux.shows("[Y/n]")
    tmux.press("Enter")
    await tmux.shows("5 credits")
    assert "(Earth)A" in tmux.text()
    tmux.press("move venus", "Enter")
    await tmux.shows("1 energy, 5 publicity", last_lines=1)
    tmux.press("undo", "Enter")
    await tmux.shows("3 energy, 4 publicity", last_lines=1)
    tmux.press("scna", "Enter")
    await tmux.shows('Did you mean "scan"?', last_lines=5)
    await tmux.shows("Round 1 |")
    tmux.press("C-c")
    await tmux.shows("status 130")
    assert "seti play --resume" in tmux.text()
    assert "Traceback" not in tmux.text()


async def test_a_terminal_of_24_lines_shows_the_news_the_map_and_the_whole_menu(tmux):
    tmux.play(*DEAL, lines=24)
    await tmux.shows("Round 1 |")
    tmux.press("tuck 106", "Enter", "Enter")
    await tmux.shows("5 credits")
    in_sight = tmux.run("capture-pane", "-p")
    assert all(
        words in in_sight for words in ("random tucks", "Neptune", "Choose a main", "exchange")
    )
    tmux.press("map", "Enter")
    await tmux.shows("ring.sector")
    tmux.press("Enter")
    await tmux.shows("Free actions", last_lines=8)
    assert "Choose a main" in tmux.run("capture-pane", "-p")


async def test_a_hand_is_wiped_from_the_screen_and_the_scrollback(tmux):
    tmux.play("--humans", "2", "--name", "Ada,Bob", "--seed", "2")
    await tmux.shows("Press Enter")
    tmux.press("Enter")
    await tmux.shows("Round 1 |")
    assert "Galileo Mission" in tmux.text()
    tmux.press("tuck 106", "Enter", "y", "Enter", "Enter")
    await tmux.shows("Pass the keyboard to Bob.\nPress Enter")
    assert tmux.text().strip().startswith("Pass the keyboard")
    tmux.press("Enter")
    await tmux.shows("B>")
    assert "Galileo Mission" not in tmux.text()


async def test_a_waiting_player_can_look_around_and_is_called_when_it_is_their_turn(tmux, server):
    async with Client(server.address) as bob:
        await bob.register("Bob")
        game = await bob.create_game(2)
        tmux.play("--server", server.address, "--join", game.id, "--name", "Ada")
        await tmux.shows("(waiting)")
        tmux.press("card 12", "Enter")
        await tmux.shows("Europa Clipper", last_lines=6)
        async with bob.play(game.id) as seat:
            await anext(seat)
            assert not tmux.has_rung()
            await seat.act(0)
            await tmux.shows("B>")
            assert tmux.has_rung()
