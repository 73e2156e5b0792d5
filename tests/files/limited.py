"""Runs `seti COMMAND... FILE` for each file named on stdin, under limits of memory and CPU time."""

import io
import json
import math
import resource
import sys
import time
from contextlib import redirect_stderr, redirect_stdout

from seti_cli.main import main

MEMORY = 2 << 30
CPU_SECONDS = 5


def limit(kind, most):
    resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))


if __name__ == "__main__":
    if sys.platform == "linux":
        limit(resource.RLIMIT_AS, MEMORY)
    # This imports the command, which is no part of reading a file.
    with redirect_stdout(io.StringIO()):
        main([sys.argv[1], "--help"])
    for file in sys.stdin.read().splitlines():
        limit(resource.RLIMIT_CPU, math.ceil(time.process_time()) + CPU_SECONDS)
        with redirect_stderr(io.StringIO()) as said:
            status = main([*sys.argv[1:], file])
        print(json.dumps([status, said.getvalue()]), flush=True)
