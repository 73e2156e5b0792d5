"""Choosing the language of the commands that show the game."""

import json
import re

import pytest
from rich.cells import cell_len

from seti_cli.main import main
from seti_records import write_record
from tests.support.recorded_games import recorded_game

THAI = re.compile("[ก-๛]")


@pytest.fixture(autouse=True)
def no_locale(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def shown(capsys):
    def run(*arguments):
        assert main(list(map(str, arguments))) == 0
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("flags", "variables", "in_thai"),
    [
        ([], {}, False),
        (["--lang", "th"], {}, True),
        (["--lang", "TH-th"], {}, True),
        ([], {"SETI_LANG": "th"}, True),
        ([], {"LANG": "th_TH.UTF-8"}, True),
        ([], {"LANG": "th_TH.UTF-8", "SETI_LANG": ""}, True),
        ([], {"LANG": "th_TH.UTF-8", "LC_ALL": "C"}, False),
        ([], {"LANG": "th_TH.UTF-8", "SETI_LANG": "en"}, False),
        ([], {"LANG": "de_DE.UTF-8"}, False),
        ([], {"LANG": "no such locale!"}, False),
        (["--lang", "en"], {"SETI_LANG": "th"}, False),
    ],
)
def test_the_flag_beats_the_variable_which_beats_the_locale(
    flags, variables, in_thai, shown, monkeypatch
):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert bool(THAI.search(shown("cards", 12, *flags))) == in_thai


def test_json_ignores_the_locale_but_not_the_flag(shown, monkeypatch):
    monkeypatch.setenv("LANG", "th_TH.UTF-8")
    [english], [thai] = (json.loads(shown("cards", 5, "--json", *x)) for x in ([], ["--lang=th"]))
    assert english["text"].startswith("Launch a probe")
    assert THAI.search(thai["text"])
    assert {key for key in english if english[key] != thai[key]} == {"text", "corner"}


@pytest.mark.parametrize("command", [["cards"], ["play"], ["watch", "CODE"], ["replay", "FILE"]])
def test_an_unknown_language_is_refused_by_its_source(command, capsys, monkeypatch):
    assert main([*command, "--lang", "klingon"]) == 2
    assert re.search("--lang: .*klingon.*en, th", capsys.readouterr().err)
    monkeypatch.setenv("SETI_LANG", "klingon")
    assert main(command) == 2
    assert re.search("SETI_LANG: .*klingon.*en, th", capsys.readouterr().err)


@pytest.mark.parametrize("query", ["๕", "ดาวศุกร์ probe", "venus ยานโคจร"])
def test_cards_are_found_by_thai_and_english_words(query, shown):
    assert "5 Venera Probe" in shown("cards", "--lang", "th", query)


@pytest.mark.parametrize("flags", [[], ["--seat", "A"], ["--at", 40]])
def test_a_replay_in_thai_fits_the_screen(flags, shown, tmp_path):
    write_record(recorded_game(), tmp_path / "game.seti")
    text = shown("replay", tmp_path / "game.seti", "--lang", "th", *flags)
    assert "การตัดสินใจ" in text
    assert max(map(cell_len, text.splitlines())) <= 80
    assert not re.search(r"\b(the|and|for|of|gains|Turn|Round)\b [a-z0-9]", text)


def test_a_wrong_seat_is_refused_in_one_language(tmp_path, capsys):
    write_record(recorded_game(), tmp_path / "game.seti")
    assert main(["replay", str(tmp_path / "game.seti"), "--seat", "9", "--lang", "th"]) == 1
    assert '"9" ไม่ตรงกับที่นั่ง' in capsys.readouterr().err
