import os

import pytest

from seti_server.sidecar import Sidecar, WorkFailedError


async def test_a_child_survives_an_exception_and_is_replaced_when_it_dies():
    sidecar = Sidecar(1)
    try:
        first = await sidecar.call(os.getpid)
        with pytest.raises(WorkFailedError, match="ZeroDivisionError"):
            await sidecar.call(divmod, 1, 0)
        await sidecar.call(print, "stray output must not spoil the replies")
        assert await sidecar.call(os.getpid) == first != os.getpid()

        with pytest.raises(ChildProcessError):
            await sidecar.call(os._exit, 1)

        second = await sidecar.call(os.getpid)
        assert second != first
    finally:
        await sidecar.close()
    with pytest.raises(ProcessLookupError):
        os.kill(second, 0)
