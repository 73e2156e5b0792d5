"""A built-in bot of version 1.0.0 as a program: `exec:python -m loadtest.released_bot greedy`.

It plays under any revision of the rules, but looks ahead under revision 1.
"""

import json
import os
import sys

from google.protobuf.json_format import ParseDict

import seti_engine as engine
from seti_bots import load_bot


def play(name: str) -> None:
    bot = load_bot(name)()
    for line in sys.stdin:
        message = json.loads(line)
        if start := message.get("start"):
            bot.on_start(start["seat"], int(start["seed"]))
            print(json.dumps({"ready": {}}), flush=True)
        elif decide := message.get("decide"):
            view = ParseDict(decide["view"], engine.View(), ignore_unknown_fields=True)
            actions = [ParseDict(action, engine.Action()) for action in decide["actions"]]
            print(actions.index(bot.choose(view, actions)), flush=True)


if __name__ == "__main__":
    if engine.RULES_REVISION == 1:
        play(sys.argv[1])
    else:
        # The release has no such package, and runs this as a file.
        from loadtest import release

        os.execv(python := release.python(), [python, "-P", __file__, *sys.argv[1:]])
