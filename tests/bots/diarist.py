"""A bot that takes every liberty that the interface allows, and writes down what it was told."""

import asyncio
import json
import os
import threading
from pathlib import Path

HASTY = ["pass_round", "end_turn", "skip", "proceed", "tuck", "discard"]


def haste(action):
    kind = action.WhichOneof("kind")
    return HASTY.index(kind) if kind in HASTY else len(HASTY)


class Diarist:
    def on_start(self, seat, seed):
        self.seat, self.calls, self.told, self.threads = seat, "", [], set()
        self._note("S")

    def on_events(self, events):
        self._note("e")
        self.told += [event.WhichOneof("kind") for event in events]
        events.clear()

    async def choose(self, view, actions):
        self.calls += "c"
        await asyncio.sleep(0)
        self.told.append(f"{len(actions)} actions in round {view.table.round}")
        actions.sort(key=haste, reverse=True)
        return actions.pop()

    def on_end(self, view):
        self._note("E")
        self.told.append([player.score for player in view.table.players])

    def close(self):
        self._note("X")
        diary = {"calls": self.calls, "told": self.told, "threads": len(self.threads)}
        with Path(os.environ["DIARY"]).open("a") as file:
            file.write(json.dumps({"seat": self.seat, **diary}) + "\n")

    def _note(self, letter):
        self.calls += letter
        self.threads.add(threading.get_ident())
