"""`seti serve` as a real process."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import urllib.request

from prometheus_client.parser import text_string_to_metric_families

from tests.support.server_clients import eventually


def serve_command(**settings):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
    return [sys.executable, "-m", "seti_cli", "serve", *flags]


def clean_environment(environment=None):
    return {
        name: value
        for name, value in (environment or os.environ).items()
        if not name.startswith("SETI_")
    }


def read_metrics(address):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"http://{address}/metrics") as page:
        families = text_string_to_metric_families(page.read().decode())
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


class ReplicaProcess:
    """Keywords are the command's flags. Without `listen`, it takes a free port."""

    def __init__(self, *, stderr=None, environment=None, **settings):
        self._output = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            serve_command(**{"listen": "127.0.0.1:0"} | settings),
            stdout=self._output,
            stderr=stderr or self._output,
            env=clean_environment(environment),
        )
        self.address = None

    async def ready(self):
        def serving():
            assert self.process.poll() is None, self.output
            return self.logged("serving")

        self.address = (await eventually(serving))[0]["address"]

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
