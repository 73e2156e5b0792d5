"""The game's page with any position on its table, and no game behind it."""

import json
from functools import cache
from itertools import product
from pathlib import Path

import seti_engine as engine
from loadtest.soak.playouts import decisions
from seti.v1 import components_pb2 as pb
from seti_text import catalog_in
from seti_web.json_form import to_json

NAMES = ("Ada", "Bo", "Cleo", "Dara")


class DrawnTable:
    """Only the page's script is replaced: its frame, styles and security policy are real."""

    def __init__(self, page, language="en"):
        self.page = page
        self.details = page.get_by_role("dialog")
        script = Path(__file__).with_suffix(".js")
        page.route("**/game/page.js", lambda route: route.fulfill(path=script))
        page.goto(f"/games/AAAAAAAAAA?lang={language}")
        page.wait_for_function("() => window.start")
        page.evaluate("text => { catalog = JSON.parse(text) }", to_json(catalog_in(language)))

    def cleared(self, viewport):
        self.page.set_viewport_size(viewport)
        self.page.emulate_media(reduced_motion="reduce")
        self.page.evaluate("start()")
        return self

    def show(self, state, seat=0, names=NAMES, offers=None, then=None):
        """Returns this table, or the value of `then`, which is evaluated before the next frame."""
        view = engine.view(state, seat)
        position = {
            "view": json.loads(to_json(view)),
            "facts": json.loads(to_json(engine.facts(view, actions=False))),
            "names": list(names),
            "offers": offers or {},
        }
        script = f"text => (show(JSON.parse(text)), {then or 'null'})"
        value = self.page.evaluate(script, json.dumps(position))
        return value if then else self

    def thing(self, key):
        return self.page.locator(f'[data-thing="{key}"]:not(.details *)')

    def open(self, key):
        self.page.evaluate("key => openThing(key)", key)

    def tabs(self):
        names = [tab.get_attribute("data-tab") for tab in self.page.get_by_role("tab").all()]
        assert len(names) > 1, "the tests that go through the tabs would check nothing"
        return names

    def tab(self, name):
        self.page.locator(f"[data-tab={name}]").click()


def discovered(species, **settings):
    """An early position in which both species have just been discovered."""
    state = engine.new_game(seed=1, species=species, **settings)
    for alien, colour in product(state.table.aliens, (1, 2, 3)):
        alien.traces.add(seat=0, colour=colour, place=pb.TRACE_PLACE_DISCOVERY)
    return _played(state, until=lambda table: all(alien.species for alien in table.aliens))


@cache
def late_position(game):
    """Round 5 of a game of four with these species, or of "solo" with the Exertians."""
    state = discovered("exertians,mascamites", solo=3) if game == "solo" else discovered(game)
    for player in state.table.players[: 1 if game == "solo" else None]:
        player.credits = player.energy = 25
    return _played(state, until=lambda table: table.round == 5)


def _played(state, until):
    for _, action in decisions(state, 1):
        if until(state.table):
            return state
        engine.apply(state, action)
    raise AssertionError("the game ended first")
