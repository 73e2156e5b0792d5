import asyncio

import pytest

from seti_cli.main import main


@pytest.fixture
def seti(server, capsys, tmp_path, monkeypatch):
    """Runs a command against `server`. Returns what it printed, or its complaint."""
    monkeypatch.setenv("SETI_CONFIG_DIR", str(tmp_path / "config"))
    monkeypatch.delenv("SETI_TOKEN", raising=False)

    async def run(*arguments, status=0):
        capsys.readouterr()
        arguments = [*map(str, arguments), "--server", server.address]
        assert await asyncio.to_thread(main, arguments) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run
