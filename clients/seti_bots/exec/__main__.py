"""A Python bot as an `exec:` program, for one game: `python -m seti_bots.exec BOT`."""

import os
import sys

from google.protobuf import json_format

from seti.v1.exec_protocol_pb2 import ExecInput
from seti_bots import BotError, BotSpecError, load_bot
from seti_bots.exec.answering import Answerer


def main(spec: str) -> None:
    # The bot and its children get other streams, so that a stray print is only a log.
    with os.fdopen(os.dup(0), "rb") as lines, os.fdopen(os.dup(1), "wb", 0) as answers:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        answerer = Answerer(load_bot(spec))
        for line in lines:
            message = json_format.Parse(line, ExecInput(), ignore_unknown_fields=True)
            index = answerer.answer(message)
            if message.HasField("end"):
                return
            if message.WhichOneof("message"):
                answers.write(b"%d\n" % index)


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit("Usage: python -m seti_bots.exec BOT, where BOT is as in `seti simulate --bots`.")
    try:
        main(sys.argv.pop())
    except (BotError, BotSpecError, json_format.ParseError) as error:
        sys.exit(f"seti_bots.exec: {error}")
