"""The suite's own flags. Locust passes them on to its workers."""

import math
import ssl
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path


def add_options(parser: ArgumentParser) -> None:
    users = parser.add_argument_group("SETI users").add_argument
    users("--table-size", type=int, choices=(2, 3, 4), default=4, help="Players in a game.")
    users("--think-ms", type=amount, default=100, help="Mean think time for a decision.")
    users(
        "--reconnect-share",
        type=share,
        default=0.01,
        help="Share of a player's decisions, and a spectator's updates, at which it reconnects.",
    )
    users("--tls-public", action="store_true", help="Connect by TLS, trusting public authorities.")
    users(
        "--tls-ca",
        type=certificates,
        metavar="FILE",
        help="Connect by TLS, trusting the certificates in this file.",
    )
    users("--until-games", type=amount, default=0, help="Stop once so many games have finished.")

    limits = parser.add_argument_group("SETI thresholds, past which the status is 1").add_argument
    limits("--max-error-share", type=share, default=0, help="Of all that is reported.")
    limits("--max-move-p99-ms", type=amount, default=250, help="From due until accepted.")
    limits("--max-match-p95-ms", type=amount, default=30_000, help="From queueing until matched.")
    limits("--min-games", type=amount, default=1, help="Games that must be played to their end.")


def amount(text: str) -> float:
    if not 0 <= float(text) < math.inf:
        raise ArgumentTypeError(f"{text} is not a number of zero or more")
    return float(text)


def share(text: str) -> float:
    if not 0 <= float(text) < 1:
        raise ArgumentTypeError(f"{text} is not a share from 0 to below 1, such as 0.01")
    return float(text)


def certificates(path: str) -> str:
    """The file's text, which Locust passes on, so that workers elsewhere need no copy."""
    try:
        ssl.create_default_context(cafile=path)
        return Path(path).read_text(errors="replace")
    except ssl.SSLError:
        raise ArgumentTypeError(f"{path} holds no PEM certificate") from None
    except OSError as error:
        raise ArgumentTypeError(f"can't read {path}: {error.strerror}") from None
