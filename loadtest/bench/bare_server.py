"""The baseline for a move: a grpc.aio stream that runs one Redis script for each message.

It has no rules, protobuf, tokens, clocks, logs or metrics, and one reply for each message.
"""

import gc
import json
import secrets
import sys
from typing import Any

import grpc
import redis.asyncio
import uvloop

METHOD = "/Bare/Play"
_STATE = bytes(1024)
_SCRIPT = """
local version = redis.call('HINCRBY', KEYS[1], 'version', 1)
redis.call('HSET', KEYS[1], 'state', ARGV[1])
redis.call('RPUSH', KEYS[2], ARGV[2])
return version
"""


async def _serve(redis_url: str) -> None:
    commit = redis.asyncio.Redis.from_url(redis_url).register_script(_SCRIPT)

    async def play(_: Any, context: grpc.aio.ServicerContext[bytes, bytes]) -> None:
        game = secrets.token_hex(5)
        keys = [f"bare:game:{game}", f"bare:log:{game}"]
        while isinstance(message := await context.read(), bytes):
            await commit(keys, [_STATE, message])
            await context.write(_STATE)

    # As in the real server, so that the baseline pays for no pings either.
    server = grpc.aio.server(options=[("grpc.http2.bdp_probe", 0), ("grpc.enable_channelz", 0)])
    methods: dict[str, Any] = {"Play": grpc.stream_stream_rpc_method_handler(play)}
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler("Bare", methods)])
    port = server.add_insecure_port("127.0.0.1:0")
    await server.start()
    # The real server collects little, so the baseline mustn't be slowed by collections.
    gc.disable()
    print(json.dumps({"event": "serving", "address": f"127.0.0.1:{port}"}), flush=True)
    await server.wait_for_termination()


if __name__ == "__main__":
    uvloop.run(_serve(sys.argv[1]))
