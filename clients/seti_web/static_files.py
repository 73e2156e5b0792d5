"""The site's scripts, styles and messages, at addresses that change whenever any of them does.

So a browser may keep each for good, and never mixes the modules of two versions.
"""

import gzip
import hashlib
import json
import mimetypes
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from seti_text.language import browser_messages, languages
from seti_web.imports import FOLDER, modules_from

# Python's own table, since a machine's may give scripts a type that browsers refuse to run.
_TYPES = mimetypes.MimeTypes()
_FOR_GOOD = {"cache-control": "public, max-age=31536000, immutable", "vary": "accept-encoding"}


@dataclass(frozen=True)
class _StaticFile:
    body: bytes

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.body, mtime=0)


class StaticFiles:
    """They are held in memory, so an upgrade on disk changes nothing in a running gateway."""

    def __init__(self, folder: Path = FOLDER) -> None:
        self._folder = folder
        self._messages = {
            f"messages/{code}.json": json.dumps(browser_messages(code), ensure_ascii=False).encode()
            for code in languages()
        }
        self.read()

    def read(self) -> None:
        paths = sorted(path for path in self._folder.rglob("[!.]*") if path.is_file())
        bodies = {path.relative_to(self._folder).as_posix(): path.read_bytes() for path in paths}
        bodies |= self._messages
        self._files = {name: _StaticFile(body) for name, body in bodies.items()}
        self._version = hashlib.sha256(repr(bodies).encode()).hexdigest()[:12]

    def url(self, name: str) -> str:
        if name not in self._files:
            raise FileNotFoundError(self._folder / name)
        return f"/static/{self._version}/{name}"

    def modules(self, name: str) -> list[str]:
        """The addresses of a module and of all that it imports, for a page to preload at once."""
        return [self.url(each) for each in modules_from(name, lambda n: self._files[n].body)]

    async def respond(self, request: Request) -> Response:
        name = request.path_params["name"]
        if request.path_params["version"] != self._version or name not in self._files:
            return PlainTextResponse("There is no such file. Reload the page.", 404)
        file, kind = self._files[name], _TYPES.guess_type(name)[0]
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(file.compressed, 200, _FOR_GOOD | {"content-encoding": "gzip"}, kind)
        return Response(file.body, 200, _FOR_GOOD, kind)
