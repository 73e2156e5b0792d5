"""An `exec:` bot: JSON Lines on standard input and output, and no imports from this project.

    seti simulate --bots "exec:python3 clients/examples/exec_bot.py,random"

It takes the kind of action that it likes best. docs/exec.md describes the protocol.
"""

import json
import random
import sys
from typing import Any

FAVOURITES = ["land", "orbit", "analyze", "research", "playCard", "scan", "launch", "placeData"]


def liking(action: dict[str, Any]) -> int:
    (kind,) = action  # An action has one key, which is its kind.
    if kind in FAVOURITES:
        return len(FAVOURITES) - FAVOURITES.index(kind)
    return -1 if kind == "passRound" else 0


def main() -> None:
    rng = random.Random()
    for line in sys.stdin:
        message = json.loads(line)
        if "start" in message:
            seat = message["start"]["seat"]
            rng.seed(message["start"]["seed"])
            print(json.dumps({"ready": {}}), flush=True)
        elif "decide" in message:
            actions = message["decide"]["actions"]
            best = max(range(len(actions)), key=lambda i: (liking(actions[i]), rng.random()))
            print(best, flush=True)
        elif "end" in message:
            score = message["end"]["view"]["table"]["players"][seat]["score"]
            print(f"I scored {score}.", file=sys.stderr)  # Standard output is for answers alone.


if __name__ == "__main__":
    main()
