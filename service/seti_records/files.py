"""Records on disk: the `Record` message gzipped, or in its JSON mapping."""

import codecs
import gzip
import json
import os
import re
import tempfile
import zlib
from pathlib import Path

from google.protobuf import json_format
from google.protobuf.message import DecodeError

from seti.v1.record_pb2 import Record
from seti_records.errors import RecordError
from seti_records.first_revision import unpinned
from seti_records.limits import (
    MOST_FILE_BYTES,
    MOST_MESSAGE_BYTES,
    check_json,
    check_limit,
    over_limit,
)
from seti_records.soundness import check_format_version, sound
from seti_records.whole_files import read_limited, write_whole

RECORD_SUFFIX = ".seti"
_GZIP = b"\x1f\x8b"
_GZIP_WINDOW = 16 + zlib.MAX_WBITS
_VERSION_FIELD = re.compile(rb"\x08[\x80-\xff]?[\x01-\x7f]")
_FOREIGN = "this is not the record of a SETI game."
_GET_ANOTHER = "Copy or fetch it again."


def write_record(record: Record, path: str | os.PathLike[str]) -> None:
    """Write the file whole or not at all: as JSON if its name ends in .json, else gzipped."""
    target = Path(path)
    if target.suffix.lower() == ".json":
        content = f"{json_format.MessageToJson(unpinned(record), ensure_ascii=False)}\n".encode()
    else:
        content = record_bytes(record)
    write_whole(target, content)


def record_bytes(record: Record) -> bytes:
    """The content of a .seti file."""
    return gzip.compress(unpinned(record).SerializeToString(), compresslevel=6, mtime=0)


def check_record_path(target: Path) -> None:
    """Fail now if a record could not be written there, or would replace another kind of file."""
    if target.is_char_device() or target.is_fifo():
        return
    if target.is_dir():
        raise RecordError(f"can't write {target}: it is a folder. Name a file.")
    if target.exists() and target.stat().st_size and target.suffix != RECORD_SUFFIX:
        try:
            read_record(target)
        except RecordError:
            raise RecordError(f"{target} exists, and is not a record. Name another file.") from None
    try:
        tempfile.TemporaryFile(dir=Path(os.path.realpath(target)).parent).close()
    except OSError as error:
        raise RecordError(f"can't write {target}: {error.strerror}.") from None


def read_record(path: str | os.PathLike[str]) -> Record:
    """Read a record: gzipped or bare, binary or JSON. Anything else is a `RecordError`."""
    too_large = RecordError(f"{path}: {over_limit('bytes', MOST_FILE_BYTES)}")
    try:
        content = read_limited(Path(path), MOST_FILE_BYTES, too_large)
    except OSError as error:
        raise RecordError(f"can't read {path}: {error.strerror or error}.") from error
    try:
        return sound(_decode(content))
    except RecordError as error:
        raise RecordError(f"{path}: {error}") from None


def _decode(content: bytes) -> Record:
    if not content:
        raise RecordError("the file is empty.")
    if content.startswith(_GZIP):
        content = _gunzip(content)
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        content = content.decode("utf-16", "replace").encode()
    if content.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{"):
        return _from_json(content)
    version = _VERSION_FIELD.match(content)
    if not version:
        raise RecordError(_FOREIGN)
    # The version comes first, and decides whether the rest can be understood.
    check_format_version(Record.FromString(version[0]).format_version)
    check_limit("bytes", len(content), MOST_MESSAGE_BYTES)
    try:
        return Record.FromString(content)
    except DecodeError:
        raise RecordError(f"the record is cut short or damaged. {_GET_ANOTHER}") from None


def _gunzip(content: bytes) -> bytes:
    inflater = zlib.decompressobj(_GZIP_WINDOW)
    try:
        plain = inflater.decompress(content, MOST_FILE_BYTES + 1)
    except zlib.error:
        raise RecordError(f"the file is damaged: it can't be unpacked. {_GET_ANOTHER}") from None
    check_limit("bytes when unpacked", len(plain), MOST_FILE_BYTES)
    if not inflater.eof:
        raise RecordError(f"the file is cut short. {_GET_ANOTHER}")
    if inflater.unused_data:
        raise RecordError("the file has more in it than one record. Keep each in its own file.")
    return plain


def _from_json(content: bytes) -> Record:
    check_json(content)
    try:
        document = json.loads(content)
    except json.JSONDecodeError as error:
        raise RecordError(f"the JSON is cut short or broken at line {error.lineno}.") from None
    except (ValueError, RecursionError):
        raise RecordError(_FOREIGN) from None
    # GetRecord's response, as grpcurl prints it, wraps the record.
    document = document.get("record", document)
    if not isinstance(document, dict):
        raise RecordError(_FOREIGN)
    version = document.get("formatVersion", document.get("format_version"))
    # A tournament's results have a version too, and a count of decisions.
    has_game = isinstance(document.get("decisions"), list) or "positions" in document
    if not isinstance(version, int) or not has_game:
        raise RecordError(_FOREIGN)
    check_format_version(version)
    try:
        return json_format.ParseDict(document, Record(), ignore_unknown_fields=True)
    # Half of a surrogate pair in a key is a SystemError to protobuf.
    except (json_format.ParseError, TypeError, ValueError, SystemError) as error:
        raise RecordError(f"the record is damaged: {str(error)[:200]}") from None
