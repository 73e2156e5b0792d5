import pytest

from tests.arena.test_reports import reported
from tests.support.browser import PHONE, chromium, watched_page

# The tables that scroll, each with the leftmost edge of its rows' names once scrolled to the end.
_SCROLLED = """() => [...document.querySelectorAll(".scroll")].flatMap((box) => {
  box.scrollLeft = box.scrollWidth;
  const names = [...box.querySelectorAll("tbody th")];
  const edges = names.map((name) => name.getBoundingClientRect().left);
  return box.scrollLeft && names.length ? [[box.firstChild.id, Math.min(...edges)]] : [];
})"""


@pytest.mark.tools
def test_names_stay_in_sight_while_a_table_scrolls(tmp_path):
    reported(tmp_path, 24)
    with chromium() as browser, watched_page(browser, device=PHONE) as page:
        page.goto((tmp_path / "report.html").as_uri())
        edges = dict(page.evaluate(_SCROLLED))
        assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert {"standings", "head-to-head", "scores", "failures"} <= edges.keys()
    assert min(edges.values()) >= 0, edges
