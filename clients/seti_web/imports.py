"""Following the imports of the site's scripts and styles. Names are paths within `FOLDER`."""

import posixpath
import re
from collections.abc import Callable
from pathlib import Path

FOLDER = Path(__file__).with_name("static")

Read = Callable[[str], bytes]

# Prettier gives every import one of these forms.
_MODULE = re.compile(rb'^((?:import|export|\}) (?:.*from )?)"(\.[^"]+)";', re.MULTILINE)
_STYLE = re.compile(rb'^@import "([^"]+)";', re.MULTILINE)


def modules_from(name: str, read: Read) -> list[str]:
    """A module, and all that it imports."""
    names = [name]
    for importer in names:
        for found in _MODULE.finditer(read(importer)):
            if (imported := _beside(importer, found[2])) not in names:
                names.append(imported)
    return names


def with_bare_imports(name: str, source: bytes) -> bytes:
    """The module, importing others by their names. An import map must say where those are."""
    return _MODULE.sub(lambda found: found[1] + f'"{_beside(name, found[2])}";'.encode(), source)


def styles_from(name: str, read: Read) -> bytes:
    """A style sheet, with those that it imports written out."""
    return _STYLE.sub(lambda found: styles_from(_beside(name, found[1]), read), read(name))


def _beside(importer: str, path: bytes) -> str:
    return posixpath.normpath(f"{importer}/../{path.decode()}")
