"""Run under the first release: a program on its SDK, whose bots look ahead with its engine."""

import asyncio
import sys

import seti_engine as engine
from seti_client import Client
from seti_records import write_record


async def main(server):
    async with Client(server) as ada, Client(server) as bob:
        await asyncio.gather(ada.login("ada"), bob.login("bob"))
        game, _ = await asyncio.gather(ada.find_match(2), bob.find_match(2))
        await asyncio.gather(ada.play_bot(game.id, "random"), bob.play_bot(game.id, "random"))
        write_record(await ada.get_record(game.id), "matched.seti")

        game = await ada.create_game(seats=["ada", "bob"], seed=1)
        await asyncio.gather(*(each.play_bot(game.id, "greedy", seed=1) for each in (ada, bob)))
        write_record(await ada.get_record(game.id), "greedy.seti")


if __name__ == "__main__":
    assert engine.RULES_REVISION == 1, "this is not the release"
    asyncio.run(main(sys.argv[1]))
