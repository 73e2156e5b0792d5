import shutil
from pathlib import Path

from seti_cli.admin.enrolment import TokenSheet
from seti_client.tokens import SavedTokens
from tests.formats import write_class_tokens
from tests.formats.write_tokens import NAME, SAMPLE, SERVER, TOKENS


def test_saved_tokens_are_still_found_and_added_to(tmp_path, monkeypatch):
    monkeypatch.setenv("SETI_CONFIG_DIR", str(shutil.copytree(SAMPLE, tmp_path / "config")))
    saved = SavedTokens([SERVER], NAME)
    assert saved.read() == TOKENS
    saved.save("newest")
    assert saved.read() == ["newest", *TOKENS]


def test_the_tokens_of_a_class_are_still_found_and_added_to(tmp_path):
    path = Path(shutil.copy(write_class_tokens.SAMPLE, tmp_path))
    TokenSheet(path).save("Late", "newest")
    expected = write_class_tokens.TOKENS | {"Late": "newest"}
    assert {name: TokenSheet(path).token(name) for name in expected} == expected
