"""Templates, filled in the visitor's language."""

from contextlib import suppress
from functools import partial

import jinja2
from starlette.requests import Request
from starlette.responses import HTMLResponse

from seti.v1.game_pb2 import SeatStatus
from seti.v1.record_pb2 import SeatEnding
from seti_text.language import (
    ENGLISH,
    UnknownLanguageError,
    accepted_language,
    find_language,
    language_name,
    languages,
    using,
)
from seti_text.templates import TEMPLATE_FUNCTIONS
from seti_web.pages import addresses, wording
from seti_web.static_files import StaticFiles

_LANGUAGE = "lang"
_YEAR = 365 * 24 * 3600


def create_environment(files: StaticFiles) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("seti_web"),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        TEMPLATE_FUNCTIONS,
        static=files.url,
        modules=files.modules,
        languages={code: language_name(code) for code in languages()},
        ENGLISH=ENGLISH,
        SeatStatus=SeatStatus,
        SeatEnding=SeatEnding,
        player_address=partial(addresses.named, "/players/"),
        competition_address=partial(addresses.named, "/competitions/"),
    )
    environment.filters.update(
        clock=wording.clock, rules=wording.rules, moment=wording.moment, number=wording.number
    )
    return environment


def render(request: Request, template: str, status: int = 200, **values: object) -> HTMLResponse:
    language = language_of(request)
    with using(language):
        page = request.app.state.templates.get_template(template).render(
            values,
            language=language,
            query=request.query_params,
            here=partial(addresses.with_query, request),
        )
    response = HTMLResponse(page, status, {"cache-control": "no-cache"})
    if chosen := _known(request.query_params.get(_LANGUAGE)):
        response.set_cookie(_LANGUAGE, chosen, max_age=_YEAR, httponly=True)
    return response


def language_of(request: Request) -> str:
    return (
        _known(request.query_params.get(_LANGUAGE))
        or _known(request.cookies.get(_LANGUAGE))
        or accepted_language(request.headers.get("accept-language", ""))
    )


def _known(tag: str | None) -> str | None:
    with suppress(UnknownLanguageError):
        return find_language(tag) if tag else None
    return None
