"""The replay as one HTML file, which holds the site's own modules and loads nothing else."""

import base64
import hashlib
import json
from functools import cache

import jinja2

from seti.v1.record_pb2 import Record
from seti_records.soundness import sound
from seti_text.language import browser_messages, current_language, using
from seti_text.templates import TEMPLATE_FUNCTIONS
from seti_web.imports import FOLDER, modules_from, styles_from, with_bare_imports
from seti_web.replay.steps import packed_replay, summary_of

_SCRIPT = "replay/page.js"
_STYLES = ("common/theme.css", "common/frame.css", "table/table.css", "replay/replay.css")


def replay_page(record: Record, *, language: str | None = None, report: str = "") -> str:
    """The game as a page to step through. `report` is the address of its tournament's report."""
    record = sound(record)
    with using(language):
        import_map, script = _modules()
        return _template().render(
            language=current_language(),
            summary=summary_of(record),
            report=report,
            style=_style(),
            messages=_messages(current_language()),
            replay=packed_replay(record),
            import_map=import_map,
            import_map_hash=_base64(hashlib.sha256(import_map.encode()).digest()),
            script=script,
        )


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("seti_web"), autoescape=True, undefined=jinja2.StrictUndefined
    )
    return environment.get_template("replay_file.html", globals=dict(TEMPLATE_FUNCTIONS))


@cache
def _modules() -> tuple[str, str]:
    """An import map that holds each module under its path, and the address of the first one."""
    addresses = {
        name: f"data:text/javascript;base64,{_base64(with_bare_imports(name, _read(name)))}"
        for name in modules_from(_SCRIPT, _read)
    }
    script = addresses.pop(_SCRIPT)
    return json.dumps({"imports": addresses}), script


@cache
def _style() -> str:
    return b"\n".join(styles_from(name, _read) for name in _STYLES).decode()


@cache
def _messages(language: str) -> dict[str, object]:
    return browser_messages(language)


def _read(name: str) -> bytes:
    return (FOLDER / name).read_bytes()


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
