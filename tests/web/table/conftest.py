from contextlib import ExitStack

import pytest

from tests.support.browser import LAPTOP, watched_page
from tests.web.table.drawn_table import DrawnTable


@pytest.fixture(scope="module")
def new_table(browser, web):
    """Gives an empty table. Loading a page takes longer than a test, so the tests share them."""
    pages = {}
    with ExitStack() as stack:

        def new_table(device=LAPTOP, language="en"):
            kind = (device.get("is_mobile"), language)
            if kind not in pages:
                page = stack.enter_context(watched_page(browser, web.url, device))
                pages[kind] = DrawnTable(page, language)
            return pages[kind].cleared(device["viewport"])

        yield new_table


@pytest.fixture
def table(new_table):
    return new_table()
