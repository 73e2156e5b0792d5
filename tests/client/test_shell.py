"""What holds for every command of `seti`."""

import os
import re
import subprocess
import sys
from importlib.metadata import version

import pytest

import seti_engine as engine
from loadtest.interface import current
from seti_cli.main import COMMANDS, main
from tests.support.redis_servers import free_port


def test_the_overview_lists_every_command_and_loads_none():
    code = "from seti_cli.main import main; import sys; main([]); print('grpc' in sys.modules)"
    shown = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert all(f"  {name} " in shown for name in COMMANDS)
    assert shown.endswith("False\n")


def test_the_version_is_the_distributions(capsys):
    assert main(["--version"]) == 0
    kind = "compiled" if engine.is_compiled() else "not compiled"
    assert capsys.readouterr().out == f"seti {version('seti-server')} (engine {kind})\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_and_refuses_an_unknown_flag_in_one_line(name, capsys):
    assert main(["help", name]) == 0
    assert f"seti {name}" in capsys.readouterr().out
    assert main([name, "--no-such-flag"]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert "--no-such-flag" in err


@pytest.fixture(scope="module")
def interface():
    return current()


@pytest.mark.parametrize("words", [*COMMANDS, "admin ban"])
def test_help_fits_the_terminal_and_has_every_flag_and_no_python_type(
    words, interface, capsys, monkeypatch
):
    monkeypatch.setenv("COLUMNS", "80")
    assert main([*words.split(), "--help"]) == 0
    shown = capsys.readouterr().out
    assert max(map(len, shown.splitlines())) <= 80
    assert not re.search(r"<\w+|None|x>=", shown)
    flags = {line.split()[-1] for line in interface if line.startswith(f"seti {words} --")}
    assert set(re.findall(r"^  (--[a-z][\w-]*)", shown, re.MULTILINE)) == flags


def test_a_command_with_verbs_lists_them_when_it_gets_none(capsys):
    assert main(["admin"]) == 0
    assert "\n  create-player  " in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "status", "saying"),
    [
        (["turnament"], 2, "Did you mean 'tournament'?"),
        (["admin", "bna"], 2, "Did you mean 'ban'? See `seti admin --help`."),
        (["admin", "ban"], 2, "See `seti admin ban --help`."),
        (["play", "--seat", "x"], 2, '"x" is not a whole number'),
        (["play", "--humans", "5"], 2, "it must be at most 4, not 5"),
        (["\x1b[2J\n"], 2, "\\x1b[2J"),
        (["bot"], 2, "BOT"),
        (["bot", "random"], 2, "give one of --matchmake"),
        (["bot", "random", "--matchmake", "--join", "X"], 2, "give one of --matchmake"),
        (["bot", "random", "--matchmake", "--games", "0"], 2, "--games"),
        (["bot", "random", "--matchmake", "--players", "5"], 2, "--players"),
        (["bot", "random", "--matchmake", "--clock", "soon"], 1, "is not a clock"),
        (["bot", "random", "--matchmake", "--fill-after", "inf"], 1, "far too long"),
        (["bot", "random", "--matchmake", "--rules", "hose"], 1, "house"),
        (["bot", "random", "--matchmake", "--server", "nowhere"], 1, "HOST:PORT"),
        (["bot", "random", "--matchmake", "--ca", "missing.pem"], 1, "missing.pem"),
        (["bot", "random", "--join", "X", "--clock", "60"], 2, "--clock: it goes with --matchmake"),
        (["bot", "random", "--join", "X", "--rules", "house"], 2, "--rules: it goes with"),
        (["bot", "gredy", "--matchmake"], 1, 'Did you mean "greedy"?'),
        (["admin", "ban", "ada"], 1, "SETI_ADMIN_TOKEN"),
        (["admin", "ban", "ada", "--token-file", "missing"], 1, "missing: No such file"),
        (["check-client", "--only", "stale", "--", "true"], 2, "stale-answer"),
        (["check-client", "--", "no-such-program"], 1, 'can\'t start "no-such-program"'),
    ],
)
def test_bad_input_gets_one_line_that_names_it(arguments, status, saying, capsys):
    assert main(arguments) == status
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert saying in err


def test_an_unreachable_server_gets_one_line_even_from_grpc_itself():
    address = f"127.0.0.1:{free_port()}"
    command = [sys.executable, "-m", "seti_cli", "bot", "random", "--matchmake", "--name", "ada"]
    environment = {name: value for name, value in os.environ.items() if "GRPC" not in name}
    done = subprocess.run([*command, "--server", address], capture_output=True, env=environment)
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (1, b"", 1)
    assert address.encode() in done.stderr


@pytest.mark.parametrize("arguments", [["--help"], ["cards"], ["cards", "--json"]])
def test_a_closed_pipe_is_no_traceback(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "seti_cli", *arguments]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.stderr == b""
    assert done.returncode != 0


def test_a_closed_output_is_no_traceback(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert main(["cards", "12"]) == 0
    sys.stdout.close()
