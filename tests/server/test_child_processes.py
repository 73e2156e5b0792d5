import os
import signal
from pathlib import Path

import pytest

from seti_server.remote_function import RemoteFunction, WorkFailedError


@pytest.fixture
async def child(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)
    child = RemoteFunction("tests.support.evaluator")
    yield child
    await child.close()


async def test_a_child_survives_an_exception_and_is_replaced_when_it_dies(child):
    first = await child.call(os.getpid)
    with pytest.raises(WorkFailedError, match="ZeroDivisionError"):
        await child.call(divmod, 1, 0)
    await child.call(print, "stray output must not spoil the replies")
    assert await child.call(os.getpid) == first != os.getpid()

    with pytest.raises(ChildProcessError):
        await child.call(os._exit, 1)

    second = await child.call(os.getpid)
    assert second != first
    await child.close()
    with pytest.raises(ProcessLookupError):
        os.kill(second, 0)


async def test_a_child_that_died_while_idle_costs_the_next_call_nothing(child):
    first = await child.call(os.getpid)
    os.kill(first, signal.SIGKILL)
    assert await child.call(os.getpid) != first
