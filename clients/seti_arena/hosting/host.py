"""Inside a bot's process: load the bot, and answer the director for one game."""

import hashlib
import json
import marshal
import os
import random
import socket
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from seti.v1.exec_protocol_pb2 import ExecInput
from seti_arena.hosting.frames import LENGTH, Launch, Reply, frame, pack
from seti_arena.results import Failure
from seti_bots import Bot, BotError, BotSpecError, load_bot
from seti_bots.exec.bot import ExecBot, parse_command
from seti_bots.loading import BUILT_IN, load_class
from seti_bots.play import index_of

_BUILT_IN_PARTS = ("evaluation/*.*", "planning/*.*")


def serve(channel: socket.socket) -> None:
    incoming = channel.makefile("rb")

    def receive() -> bytes:
        header = incoming.read(LENGTH.size)
        if not header:
            os._exit(0)
        return incoming.read(LENGTH.unpack(header)[0])

    def send(reply: Reply) -> None:
        # The director counts the output up to each reply, so that a flood ends at the same point.
        with suppress(ValueError, AttributeError):
            sys.stdout.flush()
            sys.stderr.flush()
        channel.sendall(frame(pack(reply)))

    try:
        make_bot, fingerprint = _load(Launch(*marshal.loads(receive())))
        send(Reply(text=fingerprint))
        message = ExecInput.FromString(receive())
        # A bot that uses the shared generator repeats its games too.
        random.seed(message.start.seed)
        bot = make_bot()
        while True:
            send(Reply(_pass_on(message, bot)))
            message = ExecInput.FromString(receive())
    except BaseException as error:
        if not isinstance(error, BotError | BotSpecError):
            traceback.print_exc(file=sys.__stderr__)
        failure = Failure.from_error(error)
        send(Reply(fault=failure.fault.value, text=failure.detail))


def _pass_on(message: ExecInput, bot: Bot) -> int:
    if message.HasField("decide"):
        decide = message.decide
        actions = list(decide.actions)
        # Taken first, since the bot may shuffle or change what it is given.
        encoded = [action.SerializeToString() for action in actions]
        if decide.events:
            bot.on_events(list(decide.events))
        if decide.HasField("clock"):
            bot.on_clock(decide.clock.seconds_left, decide.clock.increment)
        return index_of(bot.choose(decide.view, actions), encoded)
    if message.HasField("start"):
        if isinstance(bot, ExecBot):
            bot.startup = None  # The director keeps the time.
        bot.on_start(message.start.seat, message.start.seed)
    else:
        if message.end.events:
            bot.on_events(list(message.end.events))
        bot.on_end(message.end.view)
        bot.close()
    return 0


def _load(launch: Launch) -> tuple[Callable[[], Bot], str]:
    # A built-in bot still runs if the folder is gone, and any other says what it misses.
    with suppress(FileNotFoundError):
        os.chdir(launch.directory)
    loaded = set(sys.modules)
    make_bot = load_bot(launch.spec, json.loads(launch.options_json))
    return make_bot, _fingerprint(_files(launch.spec, loaded)) if launch.fingerprint else ""


def _files(spec: str, loaded_before: set[str]) -> Iterable[Path]:
    """A program's files on its command line, or a class's file and the user's modules it loads."""
    if spec.startswith("exec:"):
        return [Path(word) for word in parse_command(spec[5:]) if os.path.isfile(word)]  # noqa: PTH113
    own = Path(sys.modules[load_class(spec).__module__].__file__ or "")
    if spec in BUILT_IN:
        # The warden has imported these already, so they can't be told from the modules loaded.
        parts = () if spec == "random" else _BUILT_IN_PARTS
        return [own, *(file for part in parts for file in own.parent.glob(part))]
    libraries = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
    libraries += [folder for folder in sys.path if folder.endswith("-packages")]
    modules = (module for name, module in list(sys.modules.items()) if name not in loaded_before)
    files = {Path(file) for module in modules if (file := getattr(module, "__file__", None))}
    return {own} | {f for f in files if f.is_file() and not any(map(f.is_relative_to, libraries))}


def _fingerprint(files: Iterable[Path]) -> str:
    digests = []
    for path in files:
        with path.open("rb") as file:
            digests.append(hashlib.file_digest(file, "sha256").digest())
    return hashlib.sha256(b"".join(sorted(digests))).hexdigest()
