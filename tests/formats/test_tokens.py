import shutil

from seti_client.tokens import SavedTokens
from tests.formats.write_tokens import NAME, SAMPLE, SERVER, TOKENS


def test_saved_tokens_are_still_found_and_added_to(tmp_path, monkeypatch):
    monkeypatch.setenv("SETI_CONFIG_DIR", str(shutil.copytree(SAMPLE, tmp_path / "config")))
    saved = SavedTokens([SERVER], NAME)
    assert saved.read() == TOKENS
    saved.save("newest")
    assert saved.read() == ["newest", *TOKENS]
