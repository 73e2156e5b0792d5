"""Writing any file whole or not at all, and reading one whole within a limit."""

import os
import secrets
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import BinaryIO

from seti_records.errors import RecordError


def write_whole(target: Path, content: bytes | Iterable[bytes], mode: int = 0o666) -> None:
    chunks = [content] if isinstance(content, bytes) else content
    if target.is_char_device() or target.is_fifo():
        target.write_bytes(b"".join(chunks))
        return
    if target.is_dir():
        raise RecordError(f"can't write {target}: it is a folder. Name a file.")
    real = Path(os.path.realpath(target))
    temporary = real.parent / f".{secrets.token_hex(8)}.part"
    try:
        with open(temporary, "xb", opener=partial(os.open, mode=mode)) as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(real)
    except OSError as error:
        raise RecordError(f"can't write {target}: {error.strerror or error}.") from error
    finally:
        if os.path.lexists(temporary):
            temporary.unlink()


def read_limited(source: Path | BinaryIO, most_bytes: int, too_large: Exception) -> bytes:
    """A whole file, which is then closed. A larger or endless one raises `too_large` at once."""
    with source.open("rb") if isinstance(source, Path) else source as file:
        content = file.read(most_bytes + 1)
    if len(content) > most_bytes:
        raise too_large
    return content
