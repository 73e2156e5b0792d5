"""The manual's links lead somewhere, its commands and flags exist, and its examples run."""

import re
from pathlib import Path

import click
import pytest

import seti_engine as engine
from seti_bots import load_bot, play_game
from seti_cli.main import seti
from seti_records import read_record, verify_record
from seti_text import action_text

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
PAGES = [README, ROOT / "README.th.md", *sorted((ROOT / "docs").glob("*.md"))]

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def links(page):
    return set(re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text("utf-8")))


def python_examples(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def seti_commands(page):
    """The words after each `seti` that begins a command, in a code block or in running text."""
    text = page.read_text("utf-8").replace("\\\n", " ")
    unquoted = re.sub(r'"[^"\n]*"', "TEXT", text)
    commands = re.findall(r"(?:^|[`&$] ?|=\S+ )seti ([a-z][^`&|#\n]*)", unquoted, re.MULTILINE)
    return [command.partition(" -- ")[0].split() for command in commands]


@each_page
def test_every_link_leads_somewhere(page):
    for link in links(page):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings}, link


def test_the_readme_leads_to_every_page():
    assert {page.relative_to(ROOT).as_posix() for page in PAGES[1:]} <= links(README)


def test_every_command_exists_with_its_flags():
    commands = [(page.name, words) for page in PAGES for words in seti_commands(page)]
    assert ("README.md", ["play", "--solo", "3"]) in commands
    for page, words in commands:
        command, flags = seti, {"--help"}
        for word in words:
            if word.startswith("--"):
                assert word.partition("=")[0] in flags, (page, words)
            elif isinstance(command, click.Group) and word.islower():
                command = command.get_command(click.Context(command), word)
                assert command, (page, words)
                flags |= {flag for each in command.params for flag in each.opts}


@pytest.mark.parametrize("name", ["architecture.md", "contributing.md"])
def test_every_path_that_is_named_for_contributors_exists(name):
    """A page may leave out the start of a path, as under a heading that names its folder."""
    folders = (".ci", "clients", "deploy", "loadtest", "proto", "service", "tests")
    paths = [
        f"/{path.relative_to(ROOT).as_posix()}"
        for folder in folders
        for path in (ROOT / folder, *(ROOT / folder).rglob("*"))
    ]
    text = (ROOT / "docs" / name).read_text("utf-8")
    named = re.findall(r"`([\w.-]+/[\w./-]*|[\w-]+\.(?:py|js|css))`", text)
    assert len(named) > 20
    missing = [n for n in named if not any(path.endswith(f"/{n.rstrip('/')}") for path in paths)]
    assert missing == []


def test_the_readmes_bot_plays_a_whole_game():
    (example,) = python_examples("README.md")
    exec(example, names := {})
    assert engine.is_over(play_game([names["MyBot"](), load_bot("random")()], seed=1).state)


def test_the_engines_examples_run(capsys):
    printed = []
    for example in python_examples("docs/engine.md"):
        exec(example, {})
        printed.append(capsys.readouterr().out)
    game, best, facts, draft = printed
    assert re.fullmatch(r"5 \d+\n", draft)
    assert re.fullmatch(r"\[\d+, \d+, \d+, \d+\]\n", game)
    assert best.startswith("tuck {")
    assert "scan [(1, 1), (2, 2)] False" in facts
    assert facts.endswith("[1, 2]\n")


def test_the_example_of_records_writes_a_record_that_verifies(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (example,) = python_examples("docs/records.md")
    exec(example, {})
    record = read_record("game.seti")
    verify_record(record)
    assert record.names == ["Ada", "Bea"]


def test_the_example_of_languages_labels_each_action_in_thai(capsys):
    exec(python_examples("docs/languages.md")[-1], names := {})
    labelled = re.findall(r"^(.+) = [ก-๛]", capsys.readouterr().out, re.MULTILINE)
    assert labelled == [action_text(each) for each in engine.legal_actions(names["state"])]
