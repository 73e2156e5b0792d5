import shutil

from seti_records import read_record, verify_record
from tests.arena.running import by_name, journal, tournament
from tests.formats.write_tournament import SAMPLE


def test_the_half_finished_sample_is_resumed(tmp_path):
    out = shutil.copytree(SAMPLE, tmp_path / "sample") / "out"
    before = journal(out)
    document = tournament(tmp_path, "--resume", "--out", out, "--replays", 1)
    assert (document["games"], document["finished"]) == (6, True)
    assert {name: row["failures"] for name, row in by_name(document).items()} == {
        "Ada": 0,
        "ดาว": 0,
    }
    assert len(before) == 3
    assert journal(out)[:3] == before
    assert sorted(game["number"] for game in journal(out)[3:]) == [4, 5, 6]
    assert (out / "replays/0001.html").exists()
    for file in (out / "games").glob("*.seti"):
        assert read_record(file).rules_revision == 1
        verify_record(read_record(file))
