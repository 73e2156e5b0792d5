"""Short ways to a table, and bots whose games are short."""

import asyncio
import sys
from contextlib import asynccontextmanager

PATIENCE = 120


def hasty(actions):
    """The action that gets a game over soonest."""
    for kind in ("pass_round", "end_turn", "skip", "proceed"):
        for action in actions:
            if action.WhichOneof("kind") == kind:
                return action
    return next((a for a in actions if a.WhichOneof("kind") in ("tuck", "discard")), actions[0])


class HastyBot:
    def choose(self, view, actions):
        return hasty(actions)


async def table_for(*clients, **settings):
    """A running game with the clients in seat order. Returns its id."""
    game = await clients[0].create_game(len(clients), **settings)
    for client in clients[1:]:
        await client.join_game(game.id)
    return game.id


async def next_decision(seat):
    while not (update := await anext(seat)).legal_actions:
        pass
    return update


async def play_on(seat):
    """Play hastily to the end, and return the updates."""
    updates = []
    async for update in seat:
        updates.append(update)
        if update.legal_actions:
            await seat.act(hasty(update.legal_actions))
    return updates


@asynccontextmanager
async def process(*command, **options):
    pipe = asyncio.subprocess.PIPE
    child = await asyncio.create_subprocess_exec(*command, stdout=pipe, stderr=pipe, **options)
    try:
        yield child
    finally:
        if child.returncode is None:
            child.kill()
        await child.wait()


async def outcome(child):
    """The exit status, stdout and stderr."""
    out, err = await asyncio.wait_for(child.communicate(), PATIENCE)
    return child.returncode, out.decode(), err.decode()


def seti_process(*arguments, **options):
    return process(sys.executable, "-m", "seti_cli", *arguments, **options)
