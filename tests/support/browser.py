"""The machine's Chromium, driven by Playwright.

Playwright's blocking API keeps an event loop running, so a module that uses it has no async test.
"""

import json
import shutil
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}

_AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
_PATIENCE_MS = 60_000


@contextmanager
def chromium():
    program = shutil.which("chromium")
    assert program, "chromium is not on PATH"
    expect.set_options(timeout=_PATIENCE_MS)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=["--disable-gpu"]) as browser,
    ):
        yield browser


@contextmanager
def watched_page(browser, base_url=None, device=LAPTOP, account=None, **options):
    """A page in a browser profile of its own, signed in to `account` if that is given.

    The block fails on an exception, a console error, a breach of the content security policy or
    a request to another host. `options` are those of Playwright's `new_context`.
    """
    problems = []

    def on_console(message):
        # Chromium also logs each refused or broken call, and each page that is not found.
        expected = message.text.startswith("Failed to load resource")
        if message.type == "error" and (not expected or "/static/" in message.location["url"]):
            problems.append(f"{message.text} at {message.location['url']}")

    def on_request(request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.netloc != urlsplit(base_url or "").netloc:
            problems.append(f"a request to another host: {request.url}")

    if account:
        stored = [{"name": "seti.account", "value": json.dumps(account)}]
        options["storage_state"] = {"origins": [{"origin": base_url, "localStorage": stored}]}
    with browser.new_context(base_url=base_url, **device | options) as context:
        context.set_default_timeout(_PATIENCE_MS)
        context.on("console", on_console)
        context.on("request", on_request)
        context.on("weberror", lambda event: problems.append(event.error.stack))
        yield context.new_page()
        # Any call delivers the events so far. Closing then cuts off whatever is still loading.
        context.cookies()
        assert not problems, "\n".join(problems)


def wait_for_scripts(page):
    """In Thai they wait for their messages, even after the load event. Leaving would fail that."""
    page.evaluate(
        """async () => {
            await import(document.querySelector("link[href$='/common/language.js']").href);
        }"""
    )


def accessibility_faults(page):
    """What axe-core finds serious or critical on the page as it is now."""
    page.evaluate(_AXE.read_text())
    found = page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })")
    return [
        f"{violation['id']}: {node['html'][:200]}: {node['failureSummary']}"
        for violation in found["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
