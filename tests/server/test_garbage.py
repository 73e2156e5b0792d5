"""The collector runs in a process of its own here, as it does in a server."""

import subprocess
import sys

PRELUDE = """
import asyncio, gc, sys, weakref
from seti_server.garbage import PASSES_PER_COUNT, Collector, collecting_in_short_pauses

class Cycle:
    def __init__(self):
        self.itself = self
"""


def run(program):
    subprocess.run([sys.executable, "-c", PRELUDE + program], check=True, timeout=300)


def test_a_server_frees_new_cycles_without_pythons_own_collector():
    run("""
async def main():
    with collecting_in_short_pauses():
        assert not gc.isenabled()
        for _ in range(2):
            freed = asyncio.Event()
            weakref.finalize(Cycle(), freed.set)
            await freed.wait()
    assert gc.isenabled()

asyncio.run(main())
""")


def test_old_cycles_are_freed_once_the_heap_has_grown_and_not_before():
    run("""
gc.disable()
collector, cycle = Collector(), Cycle()
alive = weakref.ref(cycle)
collector.collect()
del cycle
for _ in range(PASSES_PER_COUNT):
    collector.collect()
assert alive()

growth = [object() for _ in range(sys.getallocatedblocks())]
for _ in range(PASSES_PER_COUNT):
    collector.collect()
assert not alive()
""")
