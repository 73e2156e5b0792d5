"""A real PostgreSQL on a free loopback port."""

import contextlib
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psutil
import psycopg

from tests.support.redis_servers import free_port, wait_until

PASSWORD = "0123456789abcdef" * 2
# PostgreSQL refuses to run as root.
_AS = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}


def program(name):
    initdb = shutil.which("initdb")
    assert initdb, "PostgreSQL is not installed. Run `make test-tools`."
    return str(Path(initdb).resolve().with_name(name))


class PostgresServer:
    """With the user and the database `seti`. Use it as a context manager."""

    def __init__(self):
        self.port = free_port()
        self.url = f"postgresql://seti:{PASSWORD}@127.0.0.1:{self.port}/seti"
        self._folder = tempfile.TemporaryDirectory(prefix="seti-postgres-")
        self.folder = Path(self._folder.name)
        self.process = None

    def __enter__(self):
        try:
            (self.folder / "password").write_text(PASSWORD)
            if _AS:
                shutil.chown(self.folder, _AS["user"])
            flags = ["--username=seti", "--pwfile=password", "--auth=scram-sha-256", "--no-sync"]
            flags += ["--encoding=UTF8", "--no-locale"]
            assert not self._run("initdb", "-D", "data", *flags).wait(), self._log()
            self.start()
            with self.connect("postgres") as connection:
                connection.execute("CREATE DATABASE seti")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        if self.process and self.process.poll() is None:
            self.thaw()
            # Unlike a kill, this gives its shared memory back.
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()
        self._folder.cleanup()

    def start(self):
        place = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self.process = self._run("postgres", "-D", "data", *place)
        wait_until(self._answers, "PostgreSQL answers")

    def kill(self):
        family = self.freeze()
        for process in family:
            process.kill()
        self.process.wait()
        wait_until(lambda: all(map(_is_gone, family)), "PostgreSQL's processes have ended")

    def freeze(self):
        self.process.suspend()
        family = [self.process, *self.process.children()]
        for process in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.suspend()
        return family

    def thaw(self):
        for process in (*self.process.children(), self.process):
            with contextlib.suppress(psutil.NoSuchProcess):
                process.resume()

    def connect(self, database="seti"):
        return psycopg.connect(self.url, dbname=database, autocommit=True)

    def empty(self):
        with self.connect("postgres") as connection:
            connection.execute("DROP DATABASE seti WITH (FORCE)")
            connection.execute("CREATE DATABASE seti")

    def _run(self, name, *arguments):
        with (self.folder / "log").open("ab") as log:
            command = [program(name), *arguments]
            return psutil.Popen(
                command, cwd=self.folder, stdout=log, stderr=subprocess.STDOUT, **_AS
            )

    def _answers(self):
        assert self.process.poll() is None, self._log()
        with contextlib.suppress(psycopg.OperationalError), self.connect("postgres"):
            return True
        return False

    def _log(self):
        return (self.folder / "log").read_text()


def _is_gone(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True
