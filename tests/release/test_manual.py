import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def links(page):
    return set(re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text("utf-8")))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in links(page):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings}, link


def test_the_readme_leads_to_every_page():
    assert {f"docs/{page.name}" for page in PAGES[1:]} <= links(PAGES[0])


def test_the_engines_examples_run(capsys):
    page = (ROOT / "docs" / "engine.md").read_text("utf-8")
    printed = []
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, {})
        printed.append(capsys.readouterr().out)
    game, best, facts = printed
    assert re.fullmatch(r"\[\d+, \d+, \d+, \d+\]\n", game)
    assert best.startswith("tuck {")
    assert "scan [(1, 1), (2, 2)] False" in facts
    assert facts.endswith("[1, 2]\n")
