"""Rewrite the samples of the solo game: `python -m tests.formats.write_solo`."""

import asyncio
from pathlib import Path

import seti_engine as engine
from seti_bots import load_bot, play_game
from seti_cli.play.saves import SavedGame, SavedSeat, write_save
from seti_records import build_record, write_record
from seti_server import embedded_server
from seti_text import action_text
from tests.formats.write_redis import write_one_game
from tests.support.redis_servers import RedisServer
from tests.support.server_clients import close_channels, eventually, register

FOLDER = Path(__file__).with_name("solo-1")
RECORD, SAVED_GAME, REDIS = (FOLDER / name for name in ("game.seti", "save.json", "redis.json.gz"))
SEED, RULES, DECISIONS_MADE = engine.seed_bytes(1), "publisher,solo=4", 60


async def write_redis(redis, actions):
    async with embedded_server(redis=redis.url, redis_timeout=30) as server:
        ada = await register(server.address, "Ada")
        settings = {"rules": engine.parse_rules(RULES), "seed": SEED}
        game_id = (await ada.CreateGame(settings=settings)).game.id
        for version, action in enumerate(actions, 1):
            await ada.SubmitAction(game_id=game_id, answer={"version": version, "action": action})
        await eventually(lambda: not redis.client.keys("*:outbox"))
        await close_channels()
    write_one_game(redis.client, REDIS, ada, game_id)


def main():
    FOLDER.mkdir(exist_ok=True)
    actions = play_game([load_bot("greedy")()], seed=SEED, rules=RULES).actions
    write_record(build_record(names=["Ada"], seed=SEED, decisions=actions, rules=RULES), RECORD)
    seats, made = [SavedSeat(name="Ada"), SavedSeat(name="rival")], actions[:DECISIONS_MADE]
    saved = SavedGame(seed=SEED.hex(), rules=RULES, seats=seats, actions=map(action_text, made))
    write_save(saved, SAVED_GAME)
    with RedisServer() as server:
        asyncio.run(write_redis(server, made))


if __name__ == "__main__":
    main()
