import json
import unicodedata

import pytest

from seti_arena.entry.defaults import complete_settings, read_flags
from seti_arena.entry.tournament_file import read_tournament_file
from seti_arena.errors import TournamentError
from seti_arena.settings import Format, Sprt, TimeControl
from seti_cli.main import main
from tests.arena.running import EXAMPLES

CLEAN = """\
title = "Café ลีก"
format = "round-robin"
players = 2
games = 12
seed = 7
rules = "publisher"
species = "oumuamua,mascamites"
clock = "30+1"

[sprt]
elo1 = 50

[[entrant]]
name = "ดาวเหนือ"
bot = "random"

[[entrant]]
bot = "random"

[[entrant]]
bot = "remote:น้ำฝน"
"""
MESSY = """\
 Title="  Café   ลีก "
FORMAT = " Round Robin"
\tPlayers = "2"
games\xa0=\xa012.0
Seed = 7   # lucky
rules = "Publisher "
species = ["'Oumuamua", "Mascamide"]
clock = "30s + 1s"

[ SPRT ]
Elo1 = 50

[[Entrant]]
Name = " ดาวเหนือ "
BOT = "Random"

[[ entrant ]]
bot = " RANDOM "

[[ENTRANT]]
bot = "Remote: น้ำฝน"\
"""


def load(tmp_path, content):
    path = tmp_path / "t.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return complete_settings(read_tournament_file(path))


def test_a_clean_file_gives_its_settings(tmp_path):
    settings = load(tmp_path, CLEAN)
    assert [entrant.name for entrant in settings.entrants] == ["ดาวเหนือ", "random", "น้ำฝน"]
    assert (settings.format, settings.players, settings.games) == (Format.ROUND_ROBIN, 2, 12)
    assert (settings.seed, settings.rules, settings.clock) == (7, "publisher", TimeControl(30, 1))
    assert settings.sprt == Sprt(0, 50, 0.05, 0.05)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        unicodedata.normalize("NFD", CLEAN),
        CLEAN.replace("publisher", "\uff50ublisher").replace("random", "\uff52andom"),
        CLEAN.replace('bot = "remote', 'name = ""\nbot = "remote'),
        MESSY,
        MESSY.replace("\n", "  \r\n").encode("utf-8-sig"),
    ],
    ids=[
        "bom",
        "utf-16",
        "crlf",
        "cr",
        "decomposed",
        "full width",
        "blank",
        "messy",
        "all at once",
    ],
)
def test_a_file_as_people_save_it_means_the_same(tmp_path, saved):
    assert load(tmp_path, saved) == load(tmp_path, CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (CLEAN, "# nothing yet", "it is empty"),
        ("games", "gmaes", 'line 4: unknown key "gmaes". Did you mean "games"?'),
        (
            'name = "ดาว',
            'nmae = "ดาว',
            'line 14, entrant 1: unknown key "nmae". Did you mean "name"?',
        ),
        ('bot = "remote', 'bto = "remote', 'line 21, entrant 3: unknown key "bto". Did you mean'),
        ("elo1", "elo", 'line 11: unknown key "elo". Did you mean "elo1"?'),
        ("round-robin", "swis", 'line 2: format: unknown format "swis". Did you mean "swiss"?'),
        ("players = 2", "players = 5", "line 3: players: 5 is not a whole number from 2 to 4"),
        ("games = 12", "games = true", "line 4: games: True is not a whole number"),
        ("games = 12", "games = 12\nGames = 3", '"games" is given twice'),
        ("30+1", "none", "line 8: clock: without a clock"),
        ("publisher", "publsher", "line 6: rules: "),
        ('"round-robin"', "round-robin", "line 2: not valid TOML"),
        ('"round-robin"', "\u201cswiss\u201d", "Use straight quotes"),
        ("ดาวเหนือ", "\\u001b[2J", "line 14, entrant 1: name: '\\x1b[2J' has a control character"),
        ('bot = "remote:น้ำฝน"', 'name = "x"', "line 20, entrant 3: it needs a bot"),
        ('น้ำฝน"', 'น้ำฝน"\nseed = 1', "move it above"),
        ('bot = "remote:น้ำฝน"', 'bot = "random"\nname = "ดาวเหนือ"', "is entered twice"),
    ],
)
def test_a_mistake_gets_the_file_the_place_and_the_way_out(tmp_path, old, new, complaint):
    with pytest.raises(TournamentError) as caught:
        load(tmp_path, CLEAN.replace(old, new))
    assert str(caught.value).startswith(str(tmp_path / "t.toml"))
    assert complaint in str(caught.value)


@pytest.mark.parametrize("content", [CLEAN.encode("cp874", "replace"), b"\0\1\2", b"#" * 2**21])
def test_a_file_that_is_not_unicode_text_is_refused(tmp_path, content):
    with pytest.raises(TournamentError, match=r"UTF-8|too large"):
        load(tmp_path, content)


def test_a_misspelt_bot_is_found_before_any_game(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.toml").write_text('[[entrant]]\nbot = "random"\n[[entrant]]\nbot = "gredy"\n')
    assert main(["tournament", "t.toml"]) == 1
    assert capsys.readouterr().err == (
        'seti tournament: t.toml, line 4, entrant 2: unknown bot "gredy". Did you mean "greedy"?\n'
    )
    assert not (tmp_path / "results").exists()


def test_flags_override_the_example_file_and_a_dry_run_plays_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    example = str(EXAMPLES / "tournament.toml")
    assert main(["tournament", example, "--games", "12", "--dry-run", "--json"]) == 0
    schedule = json.loads(capsys.readouterr().out)["schedule"]
    assert len(schedule) == 12
    assert schedule[:2] == [
        {"game": 1, "deal": 1, "seats": ["greedy", "Coin toss"]},
        {"game": 2, "deal": 1, "seats": ["Coin toss", "greedy"]},
    ]
    assert not list(tmp_path.iterdir())


def test_bots_are_named_as_typed_and_numbered_when_repeated():
    bots = ["greedy, Greedy,new=a.py:A", "exec:run --weights='1,2' x=y,greedy#2=random"]
    entrants = complete_settings(read_flags({}, bots)).entrants
    command = "exec:run --weights='1,2' x=y"
    assert [e.name for e in entrants] == ["greedy", "greedy#3", "new", command, "greedy#2"]
    assert [e.bot for e in entrants] == ["greedy", "greedy", "a.py:A", command, "random"]


def test_an_apostrophe_or_an_equals_sign_does_not_split_the_bots_wrongly(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lr=1").mkdir()
    (tmp_path / "lr=1/a.py").touch()
    bots = ["Ada's=random,Bob's=exec:run 'a,b',lr=1/a.py,lr=1/a.py:A,new=lr=1/a.py"]
    assert [(e.name, e.bot) for e in complete_settings(read_flags({}, bots)).entrants] == [
        ("Ada's", "random"),
        ("Bob's", "exec:run 'a,b'"),
        ("lr=1/a.py", "lr=1/a.py"),
        ("lr=1/a.py:A", "lr=1/a.py:A"),
        ("new", "lr=1/a.py"),
    ]


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--bots random", "2 to 128 entrants"),
        ("--bots random,random --games 0", "--games: 0 is not a whole number"),
        ("--bots random,random --players 5", "--players: 5 is not a whole number from 2 to 4"),
        ("--bots random,random --clock fast", '--clock: "fast" is not a clock'),
        ("--bots random,random --elo0 40", "elo1 (30) must be above elo0 (40)"),
        ("--bots random,random --remote-timeout nan", "--remote-timeout: nan is not a number"),
        ("--bots random,random,random --players 2 --format swiss --sprt", "fixed opponents"),
        ("--bots random,remote:ada", "need --server"),
        ("--bots remote:ada,remote:\uff21da", "is entered twice"),
        ("--resume", "--out"),
        ("--resume --out nowhere", "holds no tournament"),
        ("missing.toml", "No such file"),
        ("greedy,random", "as in --bots"),
        ("my_bot.py", "as in --bots"),
        (".", "with --resume"),
    ],
)
def test_a_bad_flag_gets_one_line(tmp_path, monkeypatch, capsys, flags, complaint):
    monkeypatch.chdir(tmp_path)
    assert main(["tournament", *flags.split()]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert complaint in line
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("key", ["games", "remote-timeout"])
def test_an_empty_number_is_shown_as_empty(tmp_path, capsys, key):
    (tmp_path / "cup.toml").write_text(f'{key} = ""')
    assert main(["tournament", str(tmp_path / "cup.toml")]) == 1
    assert f'{key}: "" is not a' in capsys.readouterr().err


PROMPT = "[System Prompt]\n[[Entrant]]\nVerbose = TRUE\nbot = False # no\xa0break\ufeff\n"


@pytest.mark.parametrize("quotes", ['"""', "'''"])
def test_strings_in_options_stay_as_written_while_keys_and_truths_are_forgiven(tmp_path, quotes):
    text = f"""\
SPRT = FALSE  # it's off
[[Entrant]]
bot = "random"
[ENTRANT.Options]
prompt = {quotes}\n{PROMPT}{quotes}
Line = "a \\" = TRUE # b"
TRUE = True
[[entrant]]
Bot = "greedy"
"""
    first, second = load(tmp_path, text).entrants
    assert first.options == {"prompt": PROMPT, "Line": 'a " = TRUE # b', "TRUE": True}
    assert second.origin.endswith("line 14, entrant 2")
