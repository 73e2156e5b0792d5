"""What the installed release writes, we open; and it opens what we write under revision 1."""

import json

import pytest

from seti_bots import load_bot, play_game
from seti_records import build_record, read_record, verify_record, write_record
from tests.arena.running import journal

pytestmark = pytest.mark.slow


async def test_its_saved_game_is_played_on_by_both_in_turn(old, new):
    deal, save = ("--seed", 2, "--bots", "random", "--save", "save.json"), old.folder / "save.json"
    lengths = []
    for version, flags in ((old, deal), (new, ("--resume", save))):
        await version.seti("play", *flags, "--script", "-", typed="1\n" * 4)
        lengths.append(len(json.loads(save.read_text())["actions"]))
    ending = ("--script", "-", "--then", "random", "--record", "game.seti")
    await old.seti("play", "--resume", save, *ending, typed="hand")

    record = read_record(old.folder / "game.seti")
    verify_record(record)
    assert 4 < lengths[0] < lengths[1] < len(record.decisions)


async def test_its_half_finished_tournament_ends_as_it_would_have(old, new):
    flags = ("--bots", "random,random,random", "--players", 2, "--games", 6, "--seed", 1)
    out, run = old.folder / "out", ("--out", "out", "--replays", 1)
    whole = await old.json("tournament", *flags, *run, "--clock", "1h+1m")
    kept = [game for game in journal(out) if game["number"] <= 3]
    (out / "journal.jsonl").write_text("".join(json.dumps(game) + "\n" for game in kept))
    for number in (4, 5, 6):
        (out / "games" / f"{number:04}.seti").unlink()

    resumed = await new.json("tournament", "--resume", *run)

    assert (resumed["standings"], journal(out)[:3]) == (whole["standings"], kept)
    for version in (new, old):
        assert "6 of 6 records verified" in await version.seti("replay", "out", "--verify")


async def test_its_saved_token_still_opens_the_player(old, new, server):
    ada = ("--server", server.address, "--name", "ada")
    await old.seti("play", *ada, "--create", "--bots", "random", "--script", "-", typed="hand")
    (game,) = await new.json("games", "--mine", *ada)
    assert game["creator_name"] == "ada"


async def test_it_verifies_our_records_of_revision_1_in_either_form(old):
    species = ["mascamites", "anomalies", "oumuamua", "centaurians", "exertians"]
    for seed, name in enumerate(("0.seti", "1.seti", "2.json")):
        rules = ("house", "publisher")[seed % 2] + ",revision=1"
        deal = {"seed": seed, "rules": rules, "species": species[seed * 3 // 2 :][:2]}
        game = play_game([load_bot("greedy")() for _ in range(2)], **deal)
        record = build_record(names=["Ada", "Bob"], decisions=game.actions, **deal)
        write_record(record, old.folder / name)
        assert read_record(old.folder / name) == record
        assert "verified" in await old.seti("replay", name, "--verify")
