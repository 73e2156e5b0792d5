import os
import signal

import pytest

from seti_server.process_pool import ProcessPool, WorkFailedError


async def test_a_child_survives_an_exception_and_is_replaced_when_it_dies():
    pool = ProcessPool(1)
    try:
        first = await pool.call(os.getpid)
        with pytest.raises(WorkFailedError, match="ZeroDivisionError"):
            await pool.call(divmod, 1, 0)
        await pool.call(print, "stray output must not spoil the replies")
        assert await pool.call(os.getpid) == first != os.getpid()

        with pytest.raises(ChildProcessError):
            await pool.call(os._exit, 1)

        second = await pool.call(os.getpid)
        assert second != first
    finally:
        await pool.close()
    with pytest.raises(ProcessLookupError):
        os.kill(second, 0)


async def test_a_child_that_died_while_idle_costs_the_next_call_nothing():
    pool = ProcessPool(1)
    try:
        first = await pool.call(os.getpid)
        os.kill(first, signal.SIGKILL)
        assert await pool.call(os.getpid) != first
    finally:
        await pool.close()
