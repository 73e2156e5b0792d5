"""Headless Chromium, driven over its debugging pipe."""

import json
import os
import signal
import subprocess
import tempfile
from contextlib import contextmanager

_FLAGS = (
    "--headless --no-sandbox --disable-gpu --no-first-run --hide-scrollbars "
    "--disable-background-networking --disable-component-update --remote-debugging-pipe"
)
_KEY_CODES = {" ": 32, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowRight": 39}
_SHIFT = 8


@contextmanager
def chromium():
    """Yield a `Tab`. It is offline, so a page that needs the network fails."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        # Chromium reads commands from descriptor 3, and answers on 4.
        script = f'exec chromium {_FLAGS} --user-data-dir="$HOME/profile" 3<&0 4>&1 >/dev/null'
        with subprocess.Popen(
            ["sh", "-c", script],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "HOME": home},
            start_new_session=True,
        ) as process:
            try:
                yield Tab(process)
            finally:
                os.killpg(process.pid, signal.SIGKILL)


class Tab:
    def __init__(self, process):
        self._process = process
        self._unread = b""
        self._calls = 0
        self._session = {}
        self._events = []
        target = self._call("Target.createTarget", url="about:blank")
        self._session = self._call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self._call(f"{domain}.enable")
        offline = {"offline": True, "latency": 0, "downloadThroughput": 0, "uploadThroughput": 0}
        self._call("Network.emulateNetworkConditions", **offline)

    def open(self, url, width=1440, height=900, scale=1):
        size = {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": False}
        self._call("Emulation.setDeviceMetricsOverride", **size)
        for address in ("about:blank", url):
            self._events.clear()
            self._call("Page.navigate", url=address)
            while not self._seen("Page.loadEventFired"):
                self._events.append(self._receive())

    @property
    def errors(self):
        """The exceptions and console errors since the page was opened."""
        logged = [e for e in self._seen("Log.entryAdded") if e["entry"]["level"] == "error"]
        return self._seen("Runtime.exceptionThrown") + logged

    @property
    def requests(self):
        urls = [event["request"]["url"] for event in self._seen("Network.requestWillBeSent")]
        return [url for url in urls if not url.startswith("data:")]

    def evaluate(self, code):
        answer = self._call(
            "Runtime.evaluate", expression=code, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def wait_for(self, condition):
        self.evaluate(
            f"new Promise(done => {{ const look = () => ({condition}) ? done() : "
            "setTimeout(look, 20); look(); })"
        )

    def texts(self, selector):
        found = f"document.querySelectorAll({json.dumps(selector)})"
        return self.evaluate(f"[...{found}].map(element => element.textContent)")

    def press(self, key, shift=False):
        for kind in ("keyDown", "keyUp"):
            code, modifiers = _KEY_CODES[key], _SHIFT if shift else 0
            self._call(
                "Input.dispatchKeyEvent",
                type=kind,
                key=key,
                windowsVirtualKeyCode=code,
                modifiers=modifiers,
            )

    def point_at(self, selector, across=0.5):
        left, top, width, height = self.evaluate(
            f"{{ const element = document.querySelector({json.dumps(selector)});"
            "element.scrollIntoView({block: 'center'});"
            "const box = element.getBoundingClientRect();"
            "[box.left, box.top, box.width, box.height] }"
        )
        place = {"x": left + across * width, "y": top + height / 2}
        self._call("Input.dispatchMouseEvent", type="mouseMoved", **place)
        return place

    def click(self, selector, across=0.5):
        place = self.point_at(selector, across)
        for kind in ("mousePressed", "mouseReleased"):
            self._call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)

    def _seen(self, method):
        return [event["params"] for event in self._events if event.get("method") == method]

    def _call(self, method, **params):
        self._calls += 1
        message = {"id": self._calls, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        self._process.stdin.flush()
        while (answer := self._receive()).get("id") != self._calls:
            self._events.append(answer)
        assert "error" not in answer, answer
        return answer["result"]

    def _receive(self):
        while b"\0" not in self._unread:
            more = self._process.stdout.read1()
            assert more, "chromium is not on PATH, or has stopped"
            self._unread += more
        message, self._unread = self._unread.split(b"\0", 1)
        return json.loads(message)
