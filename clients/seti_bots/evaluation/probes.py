"""Terms for probes and capsules in flight."""

from seti_bots.evaluation.perspective import Perspective
from seti_bots.evaluation.pieces import CARDS, SAMPLES, Body
from seti_bots.evaluation.routes import routes_from
from seti_bots.evaluation.sites import Site, Trip
from seti_bots.evaluation.terms import Terms


def probe_terms(best_trips: list[list[Trip]], credits: int, energy: int) -> Terms:
    """`best_trips` has the trips of each probe. No two probes count on the same site."""
    terms: Terms = []
    claimed: list[Site] = []
    for options in best_trips:
        options = [trip for trip in options if trip[1] not in claimed] if claimed else options
        profit, site, route = options[0]
        claimed.append(site)
        terms += [
            ("probe", 1),
            ("probe_profit", max(profit, 0)),
            ("probe_moves_to_go", route.cost),
            ("probe_bound_for_orbit", site.orbit),
            ("probe_bound_for_moon", site.moon),
            ("probe_energy_short", max(0, route.cost + site.energy - energy)),
            ("probe_nearest_planet", min([trip[2].cost for trip in options])),
        ]
        for profit, site, route in options:
            needed = route.cost + site.energy
            if needed <= energy and site.credits <= credits:
                terms += [("probe_in_reach", 1), ("probe_profit_in_reach", profit)]
                terms.append(("probe_reward_in_reach", site.worth))
                energy -= needed
                break
    if len(best_trips) > 1:
        terms.append(("second_probe", 1))
    return terms


def destinations(game: Perspective) -> list[Body]:
    """Where the seat's open delivery missions want a capsule."""
    return [planet for each in game.player.missions if (planet := CARDS[each.card].destination)]


def capsule_terms(game: Perspective, *_: object) -> Terms:
    terms: Terms = []
    for capsule, planet in zip(game.player.capsules, destinations(game), strict=False):
        route = routes_from(game, capsule.space)[game.state.spaces().index(planet)]
        terms += [("capsule", 1), ("capsule_moves_to_go", route.cost)]
    for sample in game.state.secrets(game.seat).capsules:
        terms.append(("capsule_sample", SAMPLES[sample][game.table.round]))
    return terms
