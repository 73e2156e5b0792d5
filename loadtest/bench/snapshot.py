"""The size of a game as Redis holds it, and of what a seat is sent."""

import redis

import seti_engine as engine
from loadtest.bench.driver import seated
from loadtest.bench.games import ScriptedGame, greedy_games
from loadtest.bench.loop import RUNNER
from loadtest.bench.plan import Plan, verdict
from loadtest.service import Service, service


def main(plan: Plan) -> None:
    scripts = greedy_games(plan.recorded_games)
    with service(replicas=1) as running:
        sizes = [RUNNER.run(_stored_sizes(running, script)) for script in scripts]
    snapshot, memory = (max(each) for each in zip(*sizes, strict=True))
    states = (state for script in scripts for state in script.positions())
    state, view = (
        max(each)
        for each in zip(
            *((s.ByteSize(), engine.view(s, engine.to_act(s)).ByteSize()) for s in states),
            strict=True,
        )
    )
    decisions = sum(len(script.choices) for script in scripts) / len(scripts)
    print(f"The largest in {len(scripts)} greedy games, of {decisions:.0f} decisions on average")
    print(f"  stored snapshot: {snapshot:,} bytes {verdict(snapshot <= 3000, 'at most 3 KB')}")
    print(f"  the engine's state within it: {state:,} bytes")
    print(f"  a seat's view: {view:,} bytes")
    print(f"  Redis' memory for a finished game, with its log: {memory:,} bytes")


async def _stored_sizes(running: Service, script: ScriptedGame) -> tuple[int, int]:
    """The game's largest snapshot, and the memory of its keys at the end."""
    address = running.replicas[0].address
    with redis.Redis.from_url(running.redis_url) as store:
        async with seated([address], 1, every_update=False, scripts=[script]) as (table,):
            (game,) = store.keys(f"*:game:{table.game_id}")
            largest = 0
            while not table.over:
                await table.move()
                largest = max(largest, store.hstrlen(game, "snapshot"))
            keys = store.keys(f"*:{table.game_id}")
            return largest, sum(store.memory_usage(key, samples=0) or 0 for key in keys)
