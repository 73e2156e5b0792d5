"""Play a game against a bot by text alone, as a chat bot or a language model would.

Run it with a server: SETI_SERVER=127.0.0.1:50051 python text_player.py --language th
"""

import argparse
import os

from seti_client import BuiltIn, IllegalAnswerError, SyncClient


def reply(message: str) -> str:
    """Put your chat or your model here. It answers with an action, such as "land mars"."""
    return input(f"{message}\n> ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", default="en")
    language = parser.parse_args().language

    with SyncClient(os.environ.get("SETI_SERVER", "127.0.0.1:50051")) as client:
        name = os.environ.get("SETI_NAME", "reader")
        client.login(name)
        game = client.create_game(seats=[name, BuiltIn("random")])
        with client.play(
            game.id, every_update=False, labels=True, position_text=True, language=language
        ) as seat:
            for update in seat:
                message = "\n".join([*update.event_labels, "", update.position_text])
                while update.legal_actions:
                    try:
                        seat.act(reply(message))
                        break
                    except IllegalAnswerError as refusal:
                        message = str(refusal)
            print(message)


if __name__ == "__main__":
    main()
