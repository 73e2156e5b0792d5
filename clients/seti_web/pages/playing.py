"""The pages whose scripts act for a player: home, the account, and a game."""

import re
from dataclasses import dataclass
from urllib.parse import quote

from google.protobuf.json_format import MessageToJson
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from seti.v1.game_pb2 import GameSettings, TimeControl
from seti.v1.matchmaking_service_pb2 import Pool, QueueRequest
from seti_client import ClientError, OldServerError
from seti_client.clocks import time_control
from seti_engine import parse_rules
from seti_web.pages.rendering import render
from seti_web.visitors import client_for

_CLOCKS = ("none", "15m+15s", "30m+30s", "1h+1m", "2d+12h")
# The least time bank in which a person can play a game.
_HUMAN_BANK_MS = 15 * 60_000
_UNRATED = Pool(rules=parse_rules("house"), time_control=time_control("30m+30s"))


@dataclass(frozen=True)
class _FormOption:
    """One option of the form: what it shows, and the part of a request that it stands for."""

    shown: object
    json: str


async def home(request: Request) -> Response:
    try:
        pools = await client_for(request).list_pools()
    except OldServerError:
        # No game that this page starts could be played here.
        raise
    except ClientError:
        # The page is still of use, and its script says what is wrong when it matters.
        pools = []
    if not any(_suits_people(pool) for pool in pools):
        pools.append(_UNRATED)
    pools.sort(key=lambda pool: (not _suits_people(pool), not pool.HasField("time_control")))
    return render(
        request,
        "home.html",
        pools=[_FormOption(pool, MessageToJson(_criteria(pool))) for pool in pools],
        presets=[
            _FormOption(rules, MessageToJson(rules))
            for rules in map(parse_rules, ("house", "publisher"))
        ],
        clocks=[
            _FormOption(clock or TimeControl(), MessageToJson(GameSettings(time_control=clock)))
            for clock in map(time_control, _CLOCKS)
        ],
    )


async def account(request: Request) -> Response:
    return render(request, "account.html")


async def game(request: Request) -> Response:
    return render(request, "game.html", game_id=request.path_params["game_id"])


async def game_by_code(request: Request) -> Response:
    """Where the lobby's form leads. It takes a game's code, or its whole link."""
    given = request.query_params.get("code", "").rpartition("/games/")[2]
    code = "".join(filter(str.isalnum, re.split("[/?#]", given)[0]))
    if not code:
        raise HTTPException(404)
    return RedirectResponse(f"/games/{quote(code)}", 303)


def _suits_people(pool: Pool) -> bool:
    return not pool.HasField("time_control") or pool.time_control.bank_ms >= _HUMAN_BANK_MS


def _criteria(pool: Pool) -> QueueRequest:
    return QueueRequest(
        rules=pool.rules,
        time_control=pool.time_control if pool.HasField("time_control") else None,
    )
