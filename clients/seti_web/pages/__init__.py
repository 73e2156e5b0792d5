"""The site's pages. Those that only list things are rendered here, from the public API."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.routing import Route

from seti_client import ClientError
from seti_web.pages import competitions, failures, lobby, playing, ratings, replays
from seti_web.pages.rendering import create_environment
from seti_web.static_files import StaticFiles


def create_pages(files: StaticFiles) -> Starlette:
    app = Starlette(
        routes=[
            Route("/", playing.home),
            Route("/account", playing.account),
            Route("/games", playing.game_by_code),
            Route("/games/{game_id}", playing.game),
            Route("/games/{game_id}/replay", replays.replay),
            Route("/lobby", lobby.lobby),
            Route("/leaderboards", ratings.leaderboard),
            Route("/players/{name:path}", ratings.profile),
            Route("/competitions", competitions.competitions),
            Route("/competitions/{name:path}", competitions.competition),
        ],
        exception_handlers={
            HTTPException: failures.refused_request,
            ClientError: failures.failed_call,
            Exception: failures.fault,
        },
    )
    # A redirect would name this host and scheme, which a proxy may have changed.
    app.router.redirect_slashes = False
    app.state.templates = create_environment(files)
    return app
