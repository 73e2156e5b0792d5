import json
import shutil

from seti_cli.main import main
from seti_records import read_record
from tests.formats.write_saved_game import RELEASED, WITH_A_DRAFT


def test_the_sample_saved_game_opens_and_is_played_to_its_end(tmp_path, capsys):
    save, script = shutil.copy(RELEASED, tmp_path), tmp_path / "script.txt"
    script.write_text("planets\n")
    recording = ["--record", str(tmp_path / "game.seti")]
    assert (
        main(["play", "--resume", save, "--script", str(script), "--then", "random", *recording])
        == 0
    )
    out = capsys.readouterr().out
    assert "Venus    orbit A" in out
    assert "Final scores" in out
    before, after = (json.loads(f.read_text()) for f in (RELEASED, tmp_path / RELEASED.name))
    assert (before["format"], after["rules_revision"]) == (1, 1)
    assert after["actions"][: len(before["actions"])] == before["actions"]
    assert len(after["actions"]) > len(before["actions"])
    assert read_record(tmp_path / "game.seti").rules_revision == 1


def test_the_samples_draft_counts_once_a_script_goes_on_from_it(tmp_path):
    save, script = shutil.copy(WITH_A_DRAFT, tmp_path), tmp_path / "script.txt"
    script.write_text("skip\n")
    assert main(["play", "--resume", save, "--script", str(script)]) == 0
    before, after = (
        json.loads(f.read_text()) for f in (WITH_A_DRAFT, tmp_path / WITH_A_DRAFT.name)
    )
    assert before["draft"][-1] == "orbit venus"
    assert after["actions"] == [*before["actions"], *before["draft"], "skip"]
