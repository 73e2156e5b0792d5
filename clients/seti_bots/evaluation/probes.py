"""Terms for probes and capsules in flight."""

from seti_bots.evaluation.prices import reward_price
from seti_bots.evaluation.routes import routes_from
from seti_bots.evaluation.sites import Site, Trip
from seti_bots.evaluation.weights import Terms
from seti_engine.card import CARDS, Delivery
from seti_engine.game import Game
from seti_engine.pieces import (
    Body,
)
from seti_engine.species.mascamites import SAMPLES


def probe_terms(best_trips: list[list[Trip]], credits: int, energy: int) -> Terms:
    """`best_trips` has the trips of each probe. No two probes count on the same site."""
    terms: Terms = []
    claimed: list[Site] = []
    for options in best_trips:
        options = [trip for trip in options if trip.site not in claimed] if claimed else options
        profit, site, route = options[0]
        claimed.append(site)
        terms += [
            ("probe", 1),
            ("probe_profit", max(profit, 0)),
            ("probe_moves_to_go", route.cost),
            ("probe_bound_for_orbit", site.orbit),
        ]
        for profit, site, route in options:
            needed = route.cost + site.energy
            if needed <= energy and site.credits <= credits:
                terms += [("probe_in_reach", 1), ("probe_profit_in_reach", profit)]
                energy -= needed
                break
    if len(best_trips) > 1:
        terms.append(("second_probe", 1))
    return terms


def destinations(game: Game) -> list[Body]:
    """Where the seat's open delivery missions want a capsule."""
    goals = (CARDS[mission.card].mission for mission in game.player.missions[:])
    return [goal.destination for goal in goals if isinstance(goal, Delivery)]


def capsule_terms(game: Game, *_: object) -> Terms:
    terms: Terms = []
    for capsule, planet in zip(game.player.capsules, destinations(game), strict=False):
        route = routes_from(game, capsule.space)[game.layout.space_of(planet)]
        terms += [("capsule", 1), ("capsule_moves_to_go", route.cost)]
    for sample in game.secrets.capsules:
        terms.append(("capsule_sample", reward_price(SAMPLES[sample].effects, game.table.round)))
    return terms
