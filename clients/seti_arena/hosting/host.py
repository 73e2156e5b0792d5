"""Inside a bot's process: load the bot, and answer the director for one game."""

import os
import socket
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from seti.v1.exec_protocol_pb2 import ExecInput
from seti_arena.hosting.fingerprints import fingerprint
from seti_arena.hosting.frames import BotReply, LaunchOrder, frame, receive
from seti_arena.hosting.submitted_bot import enter
from seti_arena.results import Failure
from seti_arena.settings import submission_name
from seti_bots import Bot, BotError, BotSpecError, load_bot
from seti_bots.exec.answering import Answerer
from seti_bots.exec.bot import ExecBot


def serve(channel: socket.socket, launch: LaunchOrder) -> None:
    # A bot's child that kept the channel open would hide this process's death.
    channel.set_inheritable(False)
    os.register_at_fork(after_in_child=channel.close)

    def next_message() -> ExecInput:
        try:
            return ExecInput.FromString(receive(channel))
        except EOFError:
            os._exit(0)

    def send(reply: BotReply) -> None:
        # The director counts the output up to each reply, so that a flood ends at the same point.
        with suppress(ValueError, AttributeError):
            sys.stdout.flush()
            sys.stderr.flush()
        channel.sendall(frame(reply.encode()))

    try:
        make_bot, digest = _load(launch)
        send(BotReply(text=digest))
        answerer = Answerer(lambda: _untimed(make_bot()))
        while True:
            send(BotReply(answerer.answer(next_message())))
    except BaseException as error:
        if not isinstance(error, BotError | BotSpecError):
            traceback.print_exc(file=sys.__stderr__)
        failure = Failure.from_error(error)
        send(BotReply(fault=failure.fault.value, text=failure.detail))


def _untimed(bot: Bot) -> Bot:
    if isinstance(bot, ExecBot):
        bot.startup = None  # The director keeps the time.
    return bot


def _load(launch: LaunchOrder) -> tuple[Callable[[], Bot], str]:
    # A built-in bot still runs if the folder is gone, and any other says what it misses.
    with suppress(FileNotFoundError):
        os.chdir(launch.directory)
    submission = submission_name(launch.spec)
    spec = enter(Path(launch.directory, submission)) if submission else launch.spec
    loaded = set(sys.modules)
    make_bot = load_bot(spec, launch.options)
    return make_bot, fingerprint(spec, loaded) if launch.fingerprint else ""
