"""The catalog and the facts that go with a view, which may come from a newer version."""

from functools import cache

import seti_engine as engine
from seti.v1 import catalog_pb2 as info
from seti_engine import Facts, View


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


def catalog_index(revision: int = engine.RULES_REVISION) -> CatalogIndex:
    """Zero means 1, as in a view. A revision that is too new gets the nearest one."""
    return _index(min(revision or 1, engine.RULES_REVISION))


@cache
def _index(revision: int) -> CatalogIndex:
    return CatalogIndex(engine.catalog(revision))


# What the engine raises for rules, pieces or steps that it doesn't know.
UNREADABLE = (LookupError, ValueError)


def facts_of(view: View, *, actions: bool = True) -> Facts:
    """The engine's facts, or none at all for a view that it can't read."""
    try:
        return engine.facts(view, actions=actions)
    except UNREADABLE:
        return Facts()
