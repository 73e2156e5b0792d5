"""An `exec:` bot that passes, and in seat 0 fails in the way that its argument names."""

import json
import subprocess
import sys
import time
from pathlib import Path


def fail(how, actions):
    match how:
        case "quits":
            print("giving up", file=sys.stderr)
            sys.exit(7)
        case "abandons":
            subprocess.Popen(["sleep", "3600"])
            sys.exit(8)
        case "chats":
            print("thinking...")
        case "overshoots":
            print(len(actions))
        case "repeats":
            sys.stdout.write("0\n" * 1000)
        case "streams":
            while True:
                sys.stdout.write("9" * 10_000)
        case "shouts":
            while True:
                sys.stderr.write("!" * 10_000)
        case "sleeps":
            subprocess.Popen(["sleep", "3600"])
            Path("asleep").touch()
            time.sleep(3600)


for line in sys.stdin:
    message = json.loads(line)
    if "start" in message:
        failing = message["start"]["seat"] == 0 and sys.argv[1] != "behaves"
        print('{"ready": {}}')
    elif "decide" in message:
        actions = message["decide"]["actions"]
        if failing:
            fail(sys.argv[1], actions)
        else:
            print(next((i for i, action in enumerate(actions) if "passRound" in action), 0))
    sys.stdout.flush()
