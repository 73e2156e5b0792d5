"""The 138 cards of the main deck, by what becomes of them. Alien cards are in species/."""

from seti_engine.cards import (
    conditional_missions,
    end_game,
    instants,
    observations,
    triggered_missions,
)
from seti_engine.rules.playing import register

for _module in (instants, observations, conditional_missions, triggered_missions, end_game):
    register(_module.DECLARED)
