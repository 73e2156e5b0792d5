"""Running the commands of the installed release, and ours, in a test's folder."""

import asyncio
import json
import subprocess

from tests.support.server_processes import clean_environment


class Version:
    """Its commands share the folder, and the tokens and saved games that are kept in it."""

    def __init__(self, python, folder):
        self.python, self.folder = python, folder

    async def run(self, *arguments, typed="", status=0):
        """Python with these arguments, which must end with that status."""
        done = await asyncio.to_thread(
            subprocess.run,
            [self.python, *map(str, arguments)],
            cwd=self.folder,
            env=clean_environment() | {"SETI_CONFIG_DIR": str(self.folder / "config")},
            input=typed,
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, done.stdout[-2000:] + done.stderr
        return done

    async def seti(self, *arguments, **options):
        """What the command prints on both streams, without its line breaks."""
        done = await self.run("-m", "seti_cli", *arguments, **options)
        return " ".join((done.stdout + done.stderr).split())

    async def json(self, *arguments):
        return json.loads((await self.run("-m", "seti_cli", *arguments, "--json")).stdout)
