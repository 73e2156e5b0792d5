"""An observation as bytes. It is compiled with the engine, so it uses no NumPy."""

from seti_bots.compiled import prefer_compiled

prefer_compiled(__name__, __path__)

from seti_learn.encoding.encoder import encode  # noqa: E402
from seti_learn.encoding.layout import FIELDS, SIZE, Field  # noqa: E402

__all__ = ["FIELDS", "SIZE", "Field", "encode"]
