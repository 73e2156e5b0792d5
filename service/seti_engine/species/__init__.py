"""The five species: each one's board, rules and cards, behind `rules.aliens.SpeciesRules`."""

from dataclasses import replace

from seti_engine.rules.aliens import SPECIES, SPECIES_ACTIONS
from seti_engine.rules.playing import register
from seti_engine.species import anomalies, centaurians, exertians, mascamites, oumuamua

for _rules, _cards in (
    (mascamites.Mascamites(), mascamites.DECLARED),
    (anomalies.Anomalies(), anomalies.DECLARED),
    (oumuamua.Oumuamua(), oumuamua.DECLARED),
    (centaurians.Centaurians(), centaurians.DECLARED),
    # Exertian cards never enter a hand, so the shared rules need not know them (EXE-6).
    (exertians.Exertians(), ()),
):
    SPECIES[_rules.species] = _rules
    if _rules.free_action:
        SPECIES_ACTIONS.append(_rules.free_action)
    register(replace(card, species=_rules.species) for card in _cards)
