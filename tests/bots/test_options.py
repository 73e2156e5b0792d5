"""`BOT:KEY=VALUE`, in `load_bot` and in every command that names a bot."""

import json
import sys

import pytest

from seti_arena.entry.defaults import complete_settings, read_flags
from seti_arena.entry.tournament_file import read_tournament_file
from seti_bots import BotSpecError, load_bot
from seti_cli.main import main
from seti_engine import SetiError
from tests.arena.running import by_name, tournament

SOURCE = """
import json

class Telling:
    def __init__(self, depth=1, **more):
        print("made with", json.dumps({"depth": depth, **more}))
    def choose(self, view, actions):
        return actions[-1]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setenv("SETI_CONFIG_DIR", str(tmp_path / "config"))
    for path in (tmp_path / "mine.py", tmp_path / "run:lr=1" / "mine.py"):
        path.parent.mkdir(exist_ok=True)
        path.write_text(SOURCE)
    return tmp_path


def made(text):
    return [json.loads(line.partition("with")[2]) for line in text.splitlines() if "made w" in line]


def entrants(*bots):
    return [(e.name, e.bot, e.options) for e in complete_settings(read_flags({}, bots)).entrants]


@pytest.mark.parametrize(
    ("spec", "options"),
    [
        ("mine.py:depth=3", {"depth": 3}),
        ("mine.py : Telling : depth = -0.5 : fast=False", {"depth": -0.5, "fast": False}),
        ("mine.py:url=http://a:80/b?c=d:net=a.py", {"url": "http://a:80/b?c=d", "net": "a.py"}),
        ("mine.py:a=[1,[2,3]]:b={c=1,d='}'}", {"a": [1, [2, 3]], "b": {"c": 1, "d": "}"}}),
        ('mine.py:a="x, y:b=2":c="7":d=', {"a": "x, y:b=2", "c": "7", "d": ""}),
        ("mine.py:day=2026-01-31:who=Ada's", {"day": "2026-01-31", "who": "Ada's"}),
        ("run:lr=1/mine.py", {}),
        ("run:lr=1/mine.py:Telling:depth=2", {"depth": 2}),
    ],
)
def test_options_reach_the_class_alone_or_from_a_list(spec, options, capsys):
    load_bot(spec)()
    assert made(capsys.readouterr().out) == [{"depth": 1} | options]
    assert [e[2] for e in entrants(f"random,{spec},named={spec}")] == [{}, options, options]


def test_an_entrant_with_options_is_named_as_typed_and_a_command_is_kept_whole():
    assert entrants("Search:positions=9,search:positions=9,search,exec:run a:b=[1") == [
        ("search:positions=9", "search", {"positions": 9}),
        ("search:positions=9#2", "search", {"positions": 9}),
        ("search", "search", {}),
        ("exec:run a:b=[1", "exec:run a:b=[1", {}),
    ]


@pytest.mark.parametrize(
    ("spec", "complaint"),
    [
        ("search:position=5", 'Did you mean "positions"? Its options are: positions.'),
        ("search:depth=5", '"search" has no option "depth". Its options are: positions.'),
        ("greedy:depth=5", "It takes none."),
        ("search:positions=many", "positions must be a whole number"),
        ("search:positions=1:positions=2", "given twice"),
        ("mine.py:a=[1,2", "not closed"),
        ("mine.py:a=[x,y]", "needs quotes"),
        ("mine.py:a=" + "[" * 2000 + "]" * 2000, "more than 32 deep"),
        ("mine.py:a=" + "b" * 100_000, "longer than 100,000 characters"),
        ("mine.py" + "".join(f":a{n}=1" for n in range(101)), "at most 100 options"),
        ("search(positions=5)", "as in search:positions=500"),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_option_is_refused_before_any_game(spec, complaint, capsys):
    with pytest.raises(BotSpecError) as caught:
        load_bot(spec)
    assert complaint in str(caught.value)
    assert main(["simulate", "--bots", f"random,{spec}"]) == 1
    assert complaint in capsys.readouterr().err


def test_a_tournament_file_takes_them_in_either_form_but_not_twice(folder):
    def load(spec):
        text = f'[[entrant]]\nbot = "random"\n[[entrant]]\nbot = "{spec}"\noptions = {{a = 1}}'
        (folder / "cup.toml").write_text(text)
        return complete_settings(read_tournament_file(folder / "cup.toml")).entrants[1]

    assert load("mine.py:b=2").options == {"a": 1, "b": 2}
    with pytest.raises(SetiError, match='line 4, entrant 2: the option "a" is given twice'):
        load("mine.py:a=2")


def test_simulate_gives_them(capfd):
    assert main(["simulate", "--bots", "mine.py:depth=4,random", "--games", "1"]) == 0
    assert made(capfd.readouterr().err) == [{"depth": 4}]


@pytest.mark.slow
def test_a_tournament_keeps_them_and_replay_overrides_them(folder, capsys):
    flags = ["--games", 1, "--out", "out", "--replays", 0, "--startup-timeout", 200]
    results = tournament(folder, "--bots", "Deep=mine.py:depth=4:a=1,mine.py:a=2", *flags)
    assert set(by_name(results)) == {"Deep", "mine.py:a=2"}
    logs = "".join(log.read_text() for log in (folder / "out/logs").iterdir())
    assert sorted(options["depth"] for options in made(logs)) == [1, 4]
    for asked, options in {
        "Deep": {"depth": 4, "a": 1},
        "deep:depth=9": {"depth": 9, "a": 1},
        "mine.py:a=2": {"depth": 1, "a": 2},
        "mine.py:b=3": {"depth": 1, "b": 3},
    }.items():
        assert main(["replay", "out/games/0001.seti", "--at", "1", "--ask", asked]) == 0
        assert made(capsys.readouterr().err) == [options]


@pytest.mark.slow
def test_a_script_and_a_save_keep_a_built_in_bots_options(folder, capsys):
    (folder / "script.txt").write_text("seed 1\nbots search:positions=7\nquit")
    assert main(["play", "--script", "script.txt", "--save", "save.json"]) == 0
    assert "--bots" not in capsys.readouterr().out
    seat = json.loads((folder / "save.json").read_text())["seats"][1]
    assert seat == {"name": "search", "bot": "search:positions=7"}
    assert main(["play", "save.json", "--script", "script.txt"]) == 0


def test_a_servers_own_bots_take_none(capsys):
    assert main(["play", "--server", "127.0.0.1:1", "--bots", "search:positions=7"]) == 1
    assert "a server's own bots take no options" in capsys.readouterr().err


def test_options_for_a_remote_entrant_get_a_warning(caplog):
    assert entrants("random,remote:ada:depth=2")[1][1:] == ("remote:ada:depth=2", {})
    assert "entrant 2: options don't reach a remote entrant" in caplog.text
