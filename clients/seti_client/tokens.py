"""Tokens on disk: one private file for each server address and name."""

import asyncio
import hashlib
import json
import os
import sys
import tempfile
import unicodedata
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import platformdirs

from seti_client.errors import TokenFileError

FORMAT = 1
# One address can be several servers in turn, as on a developer's machine, so a token that is
# refused today is kept for the day that its server is back.
_KEPT = 10
_LARGEST = 1 << 16
GIVEN_TOKEN_REFUSED = "the server doesn't accept the token in SETI_TOKEN. Correct it, or unset it."


def given_token() -> str:
    """The token in SETI_TOKEN, which overrides the saved ones. Empty if there is none."""
    return os.environ.get("SETI_TOKEN", "").strip()


def token_folder() -> Path:
    config = os.environ.get("SETI_CONFIG_DIR") or platformdirs.user_config_dir("seti")
    return Path(config).expanduser() / "tokens"


class SavedTokens:
    """The tokens that one name has had on one server, under any of its addresses."""

    def __init__(self, addresses: Sequence[str], name: str) -> None:
        self.folder = token_folder()
        self._name = name
        self._files = {address: self.folder / _file_name(address, name) for address in addresses}

    def read(self) -> list[str]:
        """The tokens, newest first."""
        return list(dict.fromkeys(t for path in self._files.values() for t in _read(path)))

    def save(self, token: str) -> None:
        for address, path in self._files.items():
            known = _read(path)
            if known[:1] == [token]:
                continue
            tokens = list(dict.fromkeys([token, *known]))[:_KEPT]
            document = {"format": FORMAT, "server": address, "name": self._name, "tokens": tokens}
            with self._writing():
                # mkstemp makes the file private before anything is in it.
                descriptor, temporary = tempfile.mkstemp(dir=self.folder, suffix=".tmp")
                with os.fdopen(descriptor, "w", encoding="utf-8") as file:
                    file.write(json.dumps(document, indent=2) + "\n")
                    file.flush()
                    os.fsync(descriptor)
                Path(temporary).replace(path)

    @asynccontextmanager
    async def locked(self) -> AsyncIterator[None]:
        """Keep out others who would register the same name, and prove that saving can work."""
        with self._writing():
            lock = self.folder / f"{_digest(_fold(self._name))}.lock"
            descriptor = os.open(lock, os.O_WRONLY | os.O_CREAT, 0o600)
        try:
            while not _try_lock(descriptor):  # noqa: ASYNC110 (another process sends no event)
                await asyncio.sleep(0.05)
            yield
        finally:
            os.close(descriptor)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            yield
        except OSError as error:
            raise TokenFileError(
                f"can't keep tokens in {self.folder}: {error.strerror}. "
                "Set SETI_CONFIG_DIR to a folder of yours, or give a token in SETI_TOKEN."
            ) from None


def _read(path: Path) -> list[str]:
    try:
        with path.open("rb") as file:
            document = json.loads(file.read(_LARGEST))
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise TokenFileError(f"can't read the token in {path}: {error.strerror}.") from None
    except (ValueError, RecursionError):
        document = None
    match document:
        case {"format": int(version)} if version > FORMAT:
            raise TokenFileError(
                f"{path} has format {version}, and this seti knows {FORMAT}. Upgrade seti."
            )
        case {"format": 1, "tokens": [*tokens]} if all(isinstance(t, str) for t in tokens):
            return list(tokens[:_KEPT])
    raise TokenFileError(f"{path} is damaged. Mend or remove it, or give a token in SETI_TOKEN.")


def _try_lock(descriptor: int) -> bool:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True


def _file_name(address: str, name: str) -> str:
    # A digest, because a name may hold anything that a path can't.
    host, _, port = address.rpartition(":")
    server = f"{'127.0.0.1' if host == 'localhost' else host}:{port}"
    return f"{_digest(f'{server} {_fold(name)}')}.json"


def _fold(name: str) -> str:
    return unicodedata.normalize("NFKC", name.strip()).casefold()


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:24]
