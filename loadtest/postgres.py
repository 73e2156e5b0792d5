"""A real PostgreSQL on a free loopback port, for the benchmarks and the tests."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psutil
import psycopg

from loadtest.service import LOOPBACK, ROOT, LoadError

PASSWORD = "0123456789abcdef" * 2
_START_WITHIN = 120
# PostgreSQL refuses to run as root.
_AS: dict[str, Any] = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}


def program(name: str) -> str:
    initdb = shutil.which("initdb") or shutil.which("initdb", path=ROOT / ".tools/bin")
    if initdb is None:
        raise LoadError("PostgreSQL is not installed. Run `.ci/tools initdb`.")
    return str(Path(initdb).resolve().with_name(name))


class PostgresServer:
    """With the user and the database `seti`. Use it as a context manager."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.url = f"postgresql://seti:{PASSWORD}@{LOOPBACK}:{port}/seti"
        self._folder = tempfile.TemporaryDirectory(prefix="seti-postgres-")
        self._log = Path(self._folder.name, "log")
        self.process: psutil.Popen | None = None

    def __enter__(self) -> Self:
        try:
            self._log.with_name("password").write_text(PASSWORD)
            if _AS:
                shutil.chown(self._folder.name, _AS["user"])
            flags = ["--username=seti", "--pwfile=password", "--auth=scram-sha-256", "--no-sync"]
            if self._run("initdb", *flags, "--encoding=UTF8", "--no-locale").wait():
                raise self._failure()
            self.start()
            self.empty()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        if self.process and self.process.poll() is None:
            # Unlike a kill, this gives its shared memory back.
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()
        self._folder.cleanup()

    def start(self) -> None:
        self.process = self._run("postgres", "-h", LOOPBACK, "-p", str(self.port), "-k", "")
        deadline = time.monotonic() + _START_WITHIN
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(psycopg.OperationalError), self.connect("postgres"):
                return
            time.sleep(0.05)
        raise self._failure()

    def connect(self, database: str = "seti") -> psycopg.Connection[Any]:
        return psycopg.connect(self.url, dbname=database, autocommit=True)

    def empty(self) -> None:
        with self.connect("postgres") as connection:
            connection.execute("DROP DATABASE IF EXISTS seti WITH (FORCE)")
            connection.execute("CREATE DATABASE seti")

    def _run(self, name: str, *arguments: str) -> psutil.Popen:
        command, folder = [program(name), "-D", "data", *arguments], self._folder.name
        with self._log.open("ab") as log:
            return psutil.Popen(
                command, cwd=folder, stdout=log, stderr=subprocess.STDOUT, process_group=0, **_AS
            )

    def _failure(self) -> LoadError:
        return LoadError(f"PostgreSQL didn't start:\n{self._log.read_text(errors='replace')}")
