"""The pages that the gateway renders, over plain HTTP."""

import re
from html.parser import HTMLParser
from urllib.parse import urljoin

import httpx
import pytest

from tests.support.redis_servers import wait_until
from tests.web.site.crowd import AWKWARD, CUP_TITLE, LONG, MANY, MARKUP


class Page(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.response, self.status = response, response.status_code
        self.tags, self.texts, self.links = [], [], []
        self._address = None
        self.feed(response.text)
        self.text = " ".join(self.texts)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        if tag == "a":
            here = str(self.response.url).partition("?")[0]
            self._address = urljoin(here, dict(attributes)["href"])

    def handle_endtag(self, tag):
        if tag == "a":
            self._address = None

    def handle_data(self, data):
        if text := " ".join(data.split()):
            self.texts.append(text)
            if self._address:
                self.links.append((text, self._address))

    @property
    def language(self):
        return self.tags[0][1]["lang"]

    def addresses(self, text):
        return [address for shown, address in self.links if shown == text]

    def games(self, button):
        return [re.search("/games/([^/]+)", address)[1] for address in self.addresses(button)]


@pytest.fixture
def get(busy):
    with httpx.Client(base_url=busy.url, trust_env=False, timeout=120) as visitor:
        yield lambda path, **options: Page(visitor.get(path, **options))


def every_page(get, page):
    while True:
        yield page
        if not page.addresses("Next page"):
            return
        page = get(*page.addresses("Next page"))


def test_the_lobby_has_games_to_join_to_watch_and_to_replay(get, busy):
    wait_until(lambda: len(get("/lobby").games("Replay")) == 3, "the games are archived")
    lobby = get("/lobby")
    assert lobby.games("Replay") == busy.crowd.rated[::-1]
    assert lobby.games("Watch") == [busy.crowd.running]
    assert "House rules · 90 min + 1.5 sec a turn" in lobby.text

    pages = list(every_page(get, get(*lobby.addresses("See all"))))
    assert len(pages) == 2
    assert sorted(game for page in pages for game in page.games("Join")) == sorted(busy.crowd.open)
    assert get(*pages[1].addresses("First page")).games("Join") == pages[0].games("Join")


@pytest.mark.parametrize("given", ["AB12CD34EF", " AB12C-D34EF ", "https://x/games/AB12CD34EF?a=b"])
def test_a_code_or_a_link_leads_to_its_game(get, given):
    response = get("/games", params={"code": given}).response
    assert response.headers["location"] == "/games/AB12CD34EF"


def test_each_season_has_its_leaderboard(get):
    current = get("/leaderboards")
    assert "Season 2 began on" in current.text
    assert {"Ada", MARKUP, LONG} < set(current.texts)
    assert "Bob" not in current.texts
    assert "30 min + 30 sec a turn slow · House rules" in current.text

    past = get(*current.addresses("Season 1"))
    assert re.search(r"1 Ada \d\.\d 1 1 2 Bob -\d\.\d 1 0", past.text)
    assert MARKUP not in past.texts


def test_a_profile_has_the_seasons_figures_and_every_public_game(get, busy):
    profile = get("/players/ada")
    assert "Rated games 2 Wins 1" in profile.text
    assert re.search(r"The rating went from 0\.0 to \d\.\d over 2 games\.", profile.text)
    assert re.search(r"Place 1 of 4 rating \+.*Place 2 of 2 rating -", profile.text)
    assert profile.games("Replay") == busy.crowd.rated[::-1]

    past = get(*profile.addresses("Season 1"))
    assert "Place 1 Rated games 1 Wins 1" in past.text
    assert "The rating went" not in past.text


@pytest.mark.parametrize("name", AWKWARD)
def test_any_name_stays_text_and_links_to_its_profile(get, name):
    lobby = get("/lobby?games=open")
    for profile in (get(lobby.addresses(name)[0]), get("/players/", params={"name": name})):
        assert profile.texts[0] == f"{name} · SETI"
        assert name in profile.texts
        assert not any("onerror" in attributes for _, attributes in lobby.tags + profile.tags)


def test_a_competition_has_its_standings_and_all_its_games(get):
    listing = get("/competitions")
    assert "52 of 60 games played" in listing.texts
    cup = get(*listing.addresses(CUP_TITLE))
    assert cup.texts[0] == f"{CUP_TITLE} · SETI"
    assert f"1 {LONG} played by {LONG} +120 +75 to +165 75% – – 52 0 52" in cup.text  # noqa: RUF001
    assert f"2 {MARKUP} (local bot) the organiser's bot -120 -165 to -75 25%" in cup.text
    games = [game for page in every_page(get, cup) for game in page.games("Replay")]
    assert len(set(games)) == MANY + 1

    assert "No game has been published yet." in get(*listing.addresses("..")).texts


def test_the_queue_offers_a_clock_that_suits_people_first(get):
    clocks = [text for text in get("/").texts if text.endswith("· rated")]
    assert [clock.split(" · ")[0] for clock in clocks] == [
        "30 min + 30 sec a turn",
        "No clock",
        "5 min + 5 sec a turn",
    ]


def test_the_language_is_the_addresss_then_the_cookies_then_the_browsers(get):
    thai_browser = {"accept-language": "de, th;q=0.9, en;q=0.5"}
    assert get("/lobby").language == "en"
    assert get("/lobby?lang=xx", headers=thai_browser).language == "th"
    assert get("/lobby?lang=en", headers=thai_browser).language == "en"
    assert get("/lobby", headers=thai_browser).language == "en"

    thai = get(*get("/leaderboards?season=1").addresses("ไทย"))
    assert (thai.language, thai.texts[0]) == ("th", "ตารางอันดับ · SETI")
    assert "Bob" in thai.texts
    assert get("/nowhere").language == "th"


@pytest.mark.parametrize(
    ("path", "status", "heading"),
    [
        ("/nowhere", 404, "No signal here"),
        ("/games?code=-", 404, "No signal here"),
        ("/lobby?games=all", 404, "No signal here"),
        ("/leaderboards?season=3", 404, "No signal here"),
        ("/players/Ada?season=x", 404, "No signal here"),
        ("/players/", 404, "No signal here"),
        ("/players/Nobody", 404, "No such player"),
        ("/players/%00%ff", 404, "No such player"),
        ("/competitions/none", 404, "No such competition"),
        ("/lobby?games=open&page=x", 400, "That page of the list is gone"),
        ("/lobby?games=finished&page=x", 400, "That page of the list is gone"),
        ("/leaderboards?page=%ff", 400, "That page of the list is gone"),
        ("/players/Ada?page=x", 400, "That page of the list is gone"),
        ("/competitions?page=x", 400, "That page of the list is gone"),
    ],
)
def test_a_wrong_address_gets_a_page_that_says_so(get, path, status, heading):
    page = get(path)
    assert (page.status, page.texts[0]) == (status, f"{heading} · SETI")
    ways_back = [get(address).status for address in page.addresses("First page")]
    assert ways_back == ([200] if status == 400 else [])


@pytest.mark.slow
def test_the_pages_of_a_new_server_and_then_of_a_dead_one(start_site):
    site = start_site(rated_pools="none")
    with httpx.Client(base_url=site.url, trust_env=False, timeout=120) as visitor:
        for path, text in {
            "/": "30 min + 30 sec a turn · unrated",
            "/lobby": "No table is waiting for players.",
            "/leaderboards": "This server rates no games.",
            "/competitions": "No competition has been published yet.",
        }.items():
            assert text in Page(visitor.get(path)).texts

        site.replica.kill()
        assert Page(visitor.get("/")).status == 200
        for path in ("/lobby", "/leaderboards", "/players/Ada", "/competitions/cup"):
            page = Page(visitor.get(path))
            assert (page.status, page.texts[0]) == (503, "The game server isn't answering · SETI")
