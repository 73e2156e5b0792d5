"""`seti serve` and `seti web` as real processes."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import urllib.request

from prometheus_client.parser import text_string_to_metric_families

from tests.support.redis_servers import wait_until
from tests.support.server_clients import eventually


def serve_command(command="serve", python=sys.executable, **settings):
    flags = [
        f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
        for name, value in settings.items()
    ]
    return [python, "-m", "seti_cli", command, *flags]


def clean_environment():
    return {name: value for name, value in os.environ.items() if not name.startswith("SETI_")}


def read_metric_families(address):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"http://{address}/metrics") as page:
        return list(text_string_to_metric_families(page.read().decode()))


def read_metrics(address):
    families = read_metric_families(address)
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


class ReplicaProcess:
    """Keywords are the command's flags. Without `listen`, it takes a free port.

    With `python=release.python()` it is a replica of version 1.0.
    """

    def __init__(self, *, stderr=None, **settings):
        self._output = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            serve_command(**{"listen": "127.0.0.1:0"} | settings),
            stdout=self._output,
            stderr=stderr or self._output,
            env=clean_environment(),
        )
        self.address = None

    async def ready(self):
        await eventually(self._is_serving)

    def wait_until_ready(self):
        wait_until(self._is_serving, "it serves")
        return self

    def _is_serving(self):
        assert self.process.poll() is None, self.output
        self.address = next((entry["address"] for entry in self.logged("serving")), None)
        return self.address

    @property
    def output(self):
        descriptor = self._output.fileno()
        return os.pread(descriptor, os.fstat(descriptor).st_size, 0).decode(errors="replace")

    def logged(self, event):
        """The log's entries for that event so far."""
        lines = [line for line in self.output.split("\n")[:-1] if line.startswith("{")]
        return [entry for entry in map(json.loads, lines) if entry["event"] == event]

    def kill(self):
        self.process.kill()
        self.process.wait()

    def terminate(self):
        self.process.terminate()

    async def exit_status(self):
        return await asyncio.to_thread(self.process.wait, 120)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.kill()
        self._output.close()


class WebProcess(ReplicaProcess):
    """`seti web`. Without `server`, it has an embedded one."""

    def __init__(self, **flags):
        super().__init__(command="web", **flags)

    @property
    def url(self):
        return f"http://{self.address}"

    @property
    def server(self):
        """The gRPC address behind it."""
        return self.logged("serving")[0]["servers"][0]
