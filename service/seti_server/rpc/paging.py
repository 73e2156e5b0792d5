"""Page sizes and page tokens. A token names the last key seen, so a changing list skips nothing."""

import base64
import re

from seti_server.errors import RefusalError, invalid

DEFAULT_PAGE_SIZE = 50
MAX_PAGE_SIZE = 200


def page_size(asked: int) -> int:
    return min(asked or DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE)


def page_token(listing: str, key: str) -> str:
    return base64.urlsafe_b64encode(f"{listing} {key}".encode()).decode()


def key_in(listing: str, token: str) -> str:
    """The key after which the page begins; empty for the first page."""
    if not token:
        return ""
    try:
        text = base64.urlsafe_b64decode(token).decode("ascii")
    except ValueError:
        text = ""
    if found := re.fullmatch(rf"{re.escape(listing)} ([!-~]{{1,128}})", text):
        return found[1]
    raise foreign_token()


def foreign_token() -> RefusalError:
    return invalid(
        "This page_token doesn't belong to this list. Pass the previous page's next_page_token "
        "with the same request, or leave it empty."
    )


def numbered_key_in(listing: str, token: str) -> tuple[int, str]:
    """For keys written as NUMBER/KEY. The number is zero if there is none."""
    key = key_in(listing, token)
    found = re.fullmatch(r"([0-9]{1,9})/(.*)", key)
    return (int(found[1]), found[2]) if found else (0, key)
