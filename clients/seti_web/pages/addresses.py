"""Writing and reading the pages' addresses."""

from urllib.parse import quote, urlencode

from starlette.exceptions import HTTPException
from starlette.requests import Request

PAGE_SIZE = 50


def named(folder: str, name: str) -> str:
    """The address of a player or a competition, whose name may hold any character."""
    # A browser resolves these two in a path, even when they are escaped.
    if name in (".", ".."):
        return f"{folder}?name={name}"
    return folder + quote(name, safe="")


def name_of(request: Request) -> str:
    """The name that `named`, or a search form, put in the address."""
    name: str = request.path_params["name"] or request.query_params.get("name", "")
    if not name.strip():
        raise HTTPException(404)
    return name


def page_of(request: Request) -> str:
    """The token of the page of a list that is asked for, or "" for the first."""
    return request.query_params.get("page", "")


def with_query(request: Request, **changes: object) -> str:
    """This page's address with other parameters. None takes one away."""
    merged = {**request.query_params, **changes}
    return "?" + urlencode({key: value for key, value in merged.items() if value is not None})
