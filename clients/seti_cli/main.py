"""The `seti` command: find the subcommand, run it, and turn every failure into one line."""

import difflib
import importlib
import io
import os
import sys
from collections.abc import Sequence

COMMANDS = {
    "play": "Play in the terminal, against bots or on a server.",
    "watch": "Follow a live game as a spectator.",
    "replay": "Print, verify or draw the record of a game.",
    "cards": "List the cards.",
    "tournament": "Run a tournament of bots over gRPC.",
    "simulate": "Run a tournament of bots on the engine, without a server.",
    "report": "Combine several results folders into one report.",
    "bot": "Run one bot against a server.",
    "check-client": "Test your own client against a server that misbehaves on purpose.",
    "serve": "Run the service.",
    "games": "List a server's open, running or finished games.",
    "export": "Download a server's finished games as records.",
    "pools": "List the rules and clocks that a server rates.",
    "leaderboard": "Show a server's ratings.",
    "seasons": "List the seasons of a server's ratings.",
    "competitions": "Show a server's competitions and their standings.",
    "admin": "Manage a server's players, games and seasons, with the operator's token.",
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
        status = _dispatch(list(sys.argv[1:] if arguments is None else arguments))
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


def _dispatch(arguments: list[str]) -> int:
    match arguments:
        case [] | ["--help" | "-h", *_] | ["help"]:
            print(_overview())
            return 0
        case ["--version" | "-V", *_]:
            from importlib.metadata import version

            from seti_engine import is_compiled

            engine = "compiled" if is_compiled() else "not compiled"
            print(f"seti {version('seti-server')} (engine {engine})")
            return 0
        case ["help", name, *rest]:
            return _dispatch([name, *rest, "--help"])
        case [name, *rest] if name in COMMANDS:
            return _run(name, rest)
    word = arguments[0]
    close = difflib.get_close_matches(word.lower(), [*COMMANDS, "--help", "--version"], n=1)
    advice = f'Did you mean "{close[0]}"?' if close else "`seti --help` lists the commands."
    kind = "option" if word.startswith("-") else "command"
    return _complain("seti", f'unknown {kind} "{word}". {advice}', _BAD_USAGE)


def _run(name: str, arguments: list[str]) -> int:
    import typer

    from seti_cli.help import use_own_help
    from seti_cli.options import check_bot_lists
    from seti_engine import SetiError

    program = f"seti {name}"
    app = importlib.import_module(f"seti_cli.commands.{name.replace('-', '_')}").app
    # Completion is installed per program, which a subcommand on its own is not.
    app._add_completion = False
    command = typer.main.get_command(app)
    use_own_help(command)
    if not arguments and hasattr(command, "commands"):
        arguments = ["--help"]
    try:
        if any("--bots" in parameter.opts for parameter in command.params):
            check_bot_lists(arguments)
        try:
            with command.make_context(
                program, arguments, help_option_names=["--help", "-h"]
            ) as context:
                command.invoke(context)
        except BaseExceptionGroup as group:
            raise _first_leaf(group) from group
    except typer.Exit as leave:
        return leave.exit_code
    except (typer.Abort, EOFError):
        return _complain(program, "stopped, since the input ended.", _FAILED)
    except typer.TyperException as error:
        message = error.format_message().strip()
        if message and error.exit_code == _BAD_USAGE:
            stop = "" if message[-1] in ".?)" else "."
            message += f"{stop} See `{program} --help`."
        return _complain(program, message, error.exit_code) if message else error.exit_code
    except SetiError as error:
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


def _overview() -> str:
    rows = "\n".join(f"  {name:<14}{summary}" for name, summary in COMMANDS.items())
    return (
        "Usage: seti COMMAND [OPTIONS]\n\n"
        "An unofficial server, engine and bot arena for the board game SETI.\n\n"
        f"Commands:\n{rows}\n\n"
        "`seti COMMAND --help` describes a command. `seti --version` prints the version."
    )
