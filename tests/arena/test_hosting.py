"""The channel between the director and a bot's process."""

import random
import socket
import threading
from contextlib import closing

import pytest

from seti_arena.hosting.frames import BotReply, frame
from seti_arena.hosting.launcher import Launcher
from seti_arena.settings import Entrant, TournamentSettings


async def test_sockets_stay_open_until_the_fork_server_has_them(monkeypatch):
    send = socket.send_fds
    monkeypatch.setattr(socket, "send_fds", lambda *all: threading.Timer(0.2, send, all).start())
    entrant = Entrant("random", "random")
    with closing(Launcher(TournamentSettings((entrant,), 2, 1, 1))) as launcher:
        launcher.wait_until_ready()
        async with launcher.launch(entrant) as process:
            assert len(await process.load(120, fingerprint=True)) == 64


def test_a_reply_is_read_in_any_pieces_and_its_text_is_bounded():
    sent = frame(BotReply(7, "crash", "é" * 10_000).encode())
    assert [BotReply.from_frame(sent[:cut]) for cut in range(len(sent))] == [None] * len(sent)
    assert BotReply.from_frame(sent) == BotReply(7, "crash", "é" * 1024)
    with pytest.raises(ValueError, match="length"):
        BotReply.from_frame(sent + b"more")


def test_any_bytes_are_a_reply_or_are_refused():
    rng, outcomes = random.Random(1), set()
    for _ in range(2000):
        sent = bytearray(frame(BotReply(1, "", "fine").encode()))
        for _ in range(rng.randrange(4)):
            sent[rng.randrange(len(sent))] = rng.randrange(256)
        try:
            outcomes.add(type(BotReply.from_frame(bytes(sent))))
        except ValueError:
            outcomes.add(ValueError)
    assert outcomes == {BotReply, type(None), ValueError}
