"""A server that has been in use for a while, by players with awkward names."""

from dataclasses import dataclass

from tests.support.archives import ids_in
from tests.support.competitions import Cup
from tests.support.matchmaking import pages, rated_game, started
from tests.support.server_clients import Caller, close_channels, eventually, register

ADMIN_TOKEN = "the-operators-own-token"
MARKUP = '<img src=x onerror="alert(1)">'
LONG = "W" * 40
AWKWARD = [MARKUP, LONG, "ดาวเหนือ", "..", ".", "a/../b/", "50% ?x=1#y &z", "{name}", "a\\b"]
CUP = "spring/cup?"
CUP_TITLE = "</title><b>Spring cup"
# One more than fits on a page.
MANY = 51


@dataclass
class Crowd:
    rated: list[str]
    """The ids of Ada's three games, oldest first. She won the first, in season 1, and the last."""
    running: str
    open: list[str]
    private: str


async def gather_crowd(address):
    ada, bob = await register(address, "Ada"), await register(address, "Bob")
    others = [await register(address, name) for name in AWKWARD]
    rated = [await rated_game(ada, bob)]
    await Caller(address, ADMIN_TOKEN).StartSeason(number=2)
    rated += [await rated_game(others[0], ada), await rated_game(ada, *others[1:4])]
    running = await started([bob, others[2]])

    async def create(player, **fields):
        settings = {"players": 3, "time_control": {"bank_ms": 5_400_000, "increment_ms": 1500}}
        return (await player.CreateGame(settings=settings, **fields)).game.id

    tables = [await create(others[n % len(others)], listed=True) for n in range(MANY)]
    private = await create(ada)

    cup = await Cup.open(ada, CUP, (MARKUP, (LONG, LONG)), title=CUP_TITLE, planned_games=60)
    games = await cup.finished(*range(1, MANY + 2))
    figures = [
        {
            "entrant": entrant,
            "rating": {"value": 120 * sign, "low": 120 * sign - 45, "high": 120 * sign + 45},
            "win_rate": {"value": 0.5 + sign / 4},
        }
        for entrant, sign in ((1, 1), (0, -1))
    ]
    await cup.publish(games, len(games), figures=figures)
    await Cup.open(bob, "..")

    async def all_in_the_lobby():
        return set(ids_in(await pages(bob.ListGames, "games"))) == {running.id, *tables}

    await eventually(all_in_the_lobby)
    await close_channels()
    return Crowd([game.id for game in rated], running.id, tables, private)
