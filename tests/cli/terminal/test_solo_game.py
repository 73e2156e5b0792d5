"""`seti play --solo`."""

import asyncio

import pytest

from seti_cli.main import main
from seti_records import read_record, verify_record


@pytest.fixture
def script(tmp_path):
    def write(*lines):
        (tmp_path / "script.txt").write_text("".join(f"{line}\n" for line in lines))
        return "--script", tmp_path / "script.txt"

    return write


def test_it_is_saved_resumed_recorded_replayed_and_taken_up_again(play, script, tmp_path, capsys):
    save, record = tmp_path / "save.json", tmp_path / "game.seti"
    begun = play("--solo", 2, "--seed", 1, "--name", "Ada", "--save", save, typed=["1", "launch"])
    assert "The game is saved" in begun.out

    ended = play("--resume", save, *script("rival"), "--then", "random", "--record", record)
    assert (ended.status, "Final scores" in ended.out) == (0, True)
    kept = read_record(record)
    assert (list(kept.names), kept.rules.solo) == (["Ada", "rival"], 2)
    verify_record(kept)

    assert main(["replay", str(record)]) == 0
    assert "Rival passes" in capsys.readouterr().out
    again = play(record, "--at", 20, *script("rival"), "--then", "random")
    assert (again.status, "Final scores" in again.out) == (0, True)


def test_the_rival_is_named_in_the_language_of_the_table(play, script):
    game = play("--solo", 2, "--seed", 1, "--lang", "th", *script("board"), "--then", "random")
    assert "B คู่แข่ง" in game.out
    assert "rival" not in game.out.partition("seti replay")[0].lower()


def test_a_script_can_name_the_difficulty(play, script, tmp_path):
    flags = "--then", "random", "--record", tmp_path / "game.seti"
    assert play(*script("solo 5", "rules publisher", "rival"), *flags).status == 0
    rules = read_record(tmp_path / "game.seti").rules
    assert (rules.solo, rules.starting_probe) == (5, False)
    assert "line 1: a solo game has a difficulty of 1 to 5" in play(*script("solo 9")).err


@pytest.mark.parametrize(
    ("flags", "saying"),
    [
        ("--solo 0", "a difficulty of 1 to 5 stars"),
        ("--solo 6", "a difficulty of 1 to 5 stars"),
        ("--solo 3 --players 2", "1 player, against the rival, not 2"),
        ("--solo 3 --humans 2", "1 player, against the rival, not 2"),
        ("--rules house,solo=3 --players 4", "1 player, against the rival, not 4"),
        ("--solo 3 --bots greedy", "--bots can't go with a solo game"),
        ("--solo 3 --seat 1", "your seat is 0"),
        ("--solo 3 --rules house,revision=1", "has no solo game"),
        ("--solo 3 --server 127.0.0.1:1 --matchmake", "needs no queue"),
    ],
)
def test_what_cannot_be_set_up_is_refused(play, flags, saying):
    refused = play(*flags.split())
    assert (refused.status, saying in refused.err) == (1, True), refused.err


async def test_it_is_played_on_a_server(play, script, server):
    flags = "--server", server.address, "--name", "Ada", "--then", "random"
    played = await asyncio.to_thread(play, "--solo", 1, *script("rival"), *flags)
    assert (played.status, "Final scores" in played.out) == (0, True), played.err
