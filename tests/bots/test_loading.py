import sys

import pytest

from seti_bots import Bot, BotSpecError, load_bot, play_game

SOURCE = """
class Mine:
    def __init__(self, depth=1):
        self.depth = depth
    def on_end(self, view):
        print(VERSION, self.depth)
    def choose(self, view, actions):
        return actions[-1]

class Notes:
    pass
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    for version in ("old", "new"):
        (tmp_path / version).mkdir()
        (tmp_path / version / "mine.py").write_text(f"from weights import VERSION\n{SOURCE}")
        (tmp_path / version / "weights.py").write_text(f"VERSION = {version!r}")
    (tmp_path / "new" / "alone.py").write_text(SOURCE)
    (tmp_path / "typo.py").write_text("x = 1\ny = z\n")
    (tmp_path / "bot.js").touch()
    (tmp_path / "needy.py").write_text("import not_installed\n")
    yield
    for module in ("new", "new.alone", "weights"):
        sys.modules.pop(module, None)


@pytest.mark.parametrize(
    "spec", ["random", " Random ", "new/mine.py:Mine", "new/mine.py", "new.alone:Mine"]
)
def test_each_call_makes_a_fresh_bot(spec):
    make = load_bot(spec)
    assert isinstance(make(), Bot)
    assert make() is not make()


def test_two_versions_of_a_bot_keep_their_own_modules_and_take_options(capsys):
    play_game([load_bot("old/mine.py")(), load_bot("new/mine.py", {"depth": 3})()], seed=1)
    assert capsys.readouterr().out == "old 1\nnew 3\n"


@pytest.mark.parametrize(
    ("spec", "complaint"),
    [
        ("gredy", 'unknown bot "gredy". Did you mean "greedy"?'),
        ("new/mine", 'Did you mean "new/mine.py"?'),
        ("bot.js", '"exec:node bot.js"'),
        ("", "A bot is random, greedy, search"),
        ("new/mien.py:Mine", 'Did you mean "new/mine.py"?'),
        ("new/mine.py:mine", 'Did you mean "Mine"?'),
        ("new/mine.py:Notes", "is not a class with a method choose"),
        ("typo.py:Bot", "NameError: name 'z' is not defined (typo.py, line 2)"),
        ("needy:Bot", "No module named 'not_installed'"),
        ("absent.module:Bot", 'no Python module "absent.module"'),
        ("exec:", "needs a command"),
        ("exec:no-such-program", 'no program "no-such-program"'),
        ("exec:./typo.py", "name its interpreter"),
        ("exec:sh missing.sh", 'no file "missing.sh"'),
        ("exec:sh 'oops", "not closed"),
    ],
)
def test_a_bad_spec_says_what_is_wrong(spec, complaint):
    with pytest.raises(BotSpecError) as caught:
        load_bot(spec)
    assert complaint in str(caught.value)


def test_a_misspelt_option_gets_a_suggestion():
    with pytest.raises(BotSpecError, match='Did you mean "depth"'):
        load_bot("new/mine.py", {"dpeth": 3})


@pytest.mark.parametrize("name", ["random", "greedy", "search"])
def test_a_built_in_bot_takes_no_weights_as_an_option(name):
    with pytest.raises(BotSpecError, match="weights"):
        load_bot(name, {"weights": "mine.toml"})
