"""Finding the compiled copy of a client package's hot modules, which the build may have left.

It is compiled together with the engine's, and is used only with that and while its source stands.
"""

import hashlib
from pathlib import Path


class CompiledCopy:
    def __init__(self, package: str, *subpackages: str) -> None:
        self.package = Path(__file__).parents[1] / package
        self.folder = self.package / "_compiled"
        self.digest = self.folder / "source.sha256"
        self.parts = [self.package / name for name in subpackages]

    def sources(self) -> list[Path]:
        return [file for part in self.parts for file in sorted(part.glob("*.py"))]

    def source_digest(self) -> str:
        return hashlib.sha256(b"".join(file.read_bytes() for file in self.sources())).hexdigest()

    def is_current(self) -> bool:
        return self.digest.exists() and self.digest.read_text("ascii") == self.source_digest()


COPIES = {
    "seti_bots": CompiledCopy("seti_bots", "evaluation", "planning", "playouts"),
    "seti_learn": CompiledCopy("seti_learn", "encoding"),
}


def prefer_compiled(name: str, path: list[str]) -> None:
    """Have a subpackage look for its modules among the compiled ones first."""
    # Here, since the build reads this file before there is an engine to import.
    from seti_engine import is_compiled

    package, subpackage = name.split(".")
    if is_compiled() and COPIES[package].is_current():
        path.insert(0, str(COPIES[package].folder / subpackage))
