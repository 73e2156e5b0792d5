"""The catalog and the facts that go with a view, which may come from a newer version."""

from functools import cache

import seti_engine as engine
from seti.v1 import catalog_pb2 as info
from seti_engine import Facts, View
from seti_text.catalog import add_words
from seti_text.language import ENGLISH, current_language, using


class CatalogIndex:
    """A catalog, by key. Its messages are shared: read them only."""

    def __init__(self, catalog: info.Catalog) -> None:
        self.catalog = catalog
        self.cards = {card.card: card for card in catalog.cards}
        self.stars = {int(star.star): star for star in catalog.stars}
        self.techs = {int(tech.tech): tech for tech in catalog.techs}
        self.tile_bonuses = {int(tile.bonus): tile.reward for tile in catalog.tile_bonuses}
        self.gold_sides = {int(side.side): side for side in catalog.gold_sides}
        self.species = {int(species.species): species for species in catalog.species}
        self.samples = {int(sample.sample): sample.reward for sample in catalog.samples}


def catalog_in(language: str, revision: int = engine.RULES_REVISION) -> info.Catalog:
    """`seti_engine.catalog`, with its names and texts in a language. Each call gives a copy."""
    catalog = info.Catalog()
    with using(language):
        catalog.CopyFrom(_index(revision, current_language()).catalog)
    return catalog


def catalog_index(revision: int = engine.RULES_REVISION) -> CatalogIndex:
    """In the language in use. Zero means 1, as in a view; a revision too new, the nearest one."""
    return _index(min(revision or 1, engine.RULES_REVISION), current_language())


@cache
def _index(revision: int, language: str) -> CatalogIndex:
    catalog = engine.catalog(revision)
    if language != ENGLISH:
        add_words(catalog)
    return CatalogIndex(catalog)


# What the engine raises for rules, pieces or steps that it doesn't know.
UNREADABLE = (LookupError, ValueError)


def facts_of(view: View, *, actions: bool = True) -> Facts:
    """The engine's facts, or none at all for a view that it can't read."""
    try:
        return engine.facts(view, actions=actions)
    except UNREADABLE:
        return Facts()
