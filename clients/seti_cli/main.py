"""The `seti` command: find the subcommand, run it, and turn every failure into one line."""

import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NamedTuple

import click
from click.exceptions import Exit, NoArgsIsHelpError


class CommandEntry(NamedTuple):
    """What `seti --help` knows of a command without importing it.

    The command is the attribute of `module` that has its name.
    """

    module: str
    summary: str


COMMANDS = {
    "play": CommandEntry("play.command", "Play in the terminal, against bots or on a server."),
    "watch": CommandEntry("watch.command", "Follow a live game as a spectator."),
    "replay": CommandEntry("replay.command", "Print, verify or draw the record of a game."),
    "cards": CommandEntry("cards", "List the cards."),
    "tournament": CommandEntry("tournaments.tournament", "Run a tournament of bots over gRPC."),
    "simulate": CommandEntry(
        "tournaments.simulate", "Run a tournament of bots on the engine, without a server."
    ),
    "report": CommandEntry(
        "tournaments.report", "Combine several results folders into one report."
    ),
    "dataset": CommandEntry("dataset", "Turn records or bots' games into arrays to learn from."),
    "bot": CommandEntry("bot.command", "Run one bot against a server."),
    "check-client": CommandEntry(
        "check_client.command", "Test your own client against a server that misbehaves on purpose."
    ),
    "web": CommandEntry("web.command", "Serve the site and the HTTP API, to play in a browser."),
    "serve": CommandEntry("serve", "Run the server."),
    "games": CommandEntry("listings.games", "List a server's open, running or finished games."),
    "export": CommandEntry("listings.export", "Download a server's finished games as records."),
    "pools": CommandEntry("listings.pools", "List the rules and clocks that a server rates."),
    "leaderboard": CommandEntry("listings.leaderboard", "Show a server's ratings."),
    "seasons": CommandEntry("listings.seasons", "List the seasons of a server's ratings."),
    "competitions": CommandEntry(
        "listings.competitions", "Show a server's competitions and their standings."
    ),
    "admin": CommandEntry(
        "admin.command", "Manage a server's players, games and seasons, with the operator's token."
    ),
}

_FAILED = 1
_BAD_USAGE = 2
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Run `seti` with these arguments, or the process's own, and return the exit status."""
    # gRPC's core would write its own lines among ours, on every failed handshake and fork.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # Closed, as by `>&-`.
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8", "replace"))
        elif isinstance(stream, io.TextIOWrapper) and stream.errors != "backslashreplace":
            stream.reconfigure(errors="backslashreplace")
    if arguments is None:
        _fix_hash_seed()
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain of the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        return _complain("seti", f"{place}{error.strerror or error}", _FAILED)
    return status


def _fix_hash_seed() -> None:
    """Start again with a tournament's hash seed, so that a bot's sets iterate as they do there."""
    command = sys.argv[1:2]
    asks = command == ["replay"] and any(word.partition("=")[0] == "--ask" for word in sys.argv)
    in_debugger = "bdb" in sys.modules or "pydevd" in sys.modules
    if (asks or command == ["simulate"]) and "PYTHONHASHSEED" not in os.environ and not in_debugger:
        again = [sys.executable, *sys.orig_argv[1:]]
        os.execve(sys.executable, again, os.environ | {"PYTHONHASHSEED": "0"})


class _LazyGroup(click.Group):
    """Imports a command only to run it."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            raise click.NoSuchCommand(cmd_name, possibilities=COMMANDS, ctx=ctx)
        module = importlib.import_module(f"seti_cli.{COMMANDS[cmd_name].module}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, listed.summary) for name, listed in COMMANDS.items()])


def _print_version(context: click.Context, _: click.Parameter, asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        from seti_engine import is_compiled

        engine = "compiled" if is_compiled() else "not compiled"
        print(f"seti {version('seti-server')} (engine {engine})")
        context.exit()


@click.group(
    cls=_LazyGroup,
    epilog="`seti COMMAND --help` describes a command.",
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
)
@click.option(
    "--version",
    "-V",
    is_flag=True,
    expose_value=False,
    callback=_print_version,
    help="Print the version and exit.",
)
def seti() -> None:
    """An unofficial server, engine and bot arena for the board game SETI."""


def _run(arguments: list[str]) -> int:
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:], "--help"]
    program = f"seti {arguments[0]}" if arguments and arguments[0] in COMMANDS else "seti"
    try:
        try:
            with seti.make_context("seti", arguments) as context:
                seti.invoke(context)
        except BaseExceptionGroup as group:
            raise _first_leaf(group) from group
    except Exit as leave:
        return leave.exit_code
    except NoArgsIsHelpError as error:
        print(error.format_message())
    except click.UsageError as error:
        message = error.format_message().strip()
        stop = "" if message.endswith((".", "?", "?)")) else "."
        command = error.ctx.command_path if error.ctx else program
        return _complain(program, f"{message}{stop} See `{command} --help`.", _BAD_USAGE)
    except EOFError:
        return _complain(program, "stopped, since the input ended.", _FAILED)
    except Exception as error:
        from seti_engine import SetiError  # Too slow to import for `seti --help`.

        if not isinstance(error, SetiError):
            raise
        return _complain(program, str(error), _FAILED)
    return 0


def _first_leaf(error: BaseException) -> BaseException:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error


def _complain(program: str, message: str, status: int) -> int:
    from seti_text.prose import printable

    # Messages quote users' text and servers' answers, which must not drive the terminal.
    line = " ".join(part.strip() for part in message.split("\n"))
    print(f"{program}: {printable(line)}", file=sys.stderr)
    return status
