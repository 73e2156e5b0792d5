"""Redis round trips for a move, as Redis' own MONITOR counts them."""

from statistics import mean, median_high

import redis.asyncio

from loadtest.bench.driver import seated
from loadtest.bench.loop import RUNNER
from loadtest.bench.plan import Plan, verdict
from loadtest.service import Service, service

_MOST_REPLICAS = 4
_MOVES = 100
_MARK = b"the move is made"


def main(plan: Plan) -> None:
    print(f"Redis commands that name the game, for each of {_MOVES} moves made one at a time")
    print("(the mean includes each replica's check for lost wake-ups, every two seconds)")
    with service(_MOST_REPLICAS) as running:
        for replicas in range(1, _MOST_REPLICAS + 1):
            counts = RUNNER.run(_commands(running, replicas))
            usual = median_high(counts)
            print(
                f"  streams on {replicas} of the replicas: median {usual}, mean {mean(counts):.2f}",
                verdict(usual <= replicas, str(replicas)),
            )


async def _commands(running: Service, replicas: int) -> list[int]:
    addresses = [replica.address for replica in running.replicas[:replicas]]
    counts = []
    async with (
        seated(addresses, 1, every_update=True) as (table,),
        redis.asyncio.Redis.from_url(running.redis_url, protocol=2) as client,
        client.monitor() as monitor,
    ):
        for _ in range(_MOVES):
            await table.move()
            await client.echo(_MARK)
            counts.append(0)
            while _MARK not in (line := await monitor.connection.read_response()):
                # What a script does inside Redis is shown too, marked as Lua's.
                from_script = line.partition(b"]")[0].endswith(b" lua")
                counts[-1] += not from_script and f":{table.game_id}".encode() in line
    return counts
