"""One event loop for all rows: grpc.aio goes on calling a loop that it has once run on."""

import asyncio

import uvloop

RUNNER = asyncio.Runner(loop_factory=uvloop.new_event_loop)
