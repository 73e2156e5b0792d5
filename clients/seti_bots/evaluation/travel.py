"""The trips that a seat's probes could make, remembered for each state of the planets."""

from seti.v1.components_pb2 import CRAFT_KIND_LANDER, CRAFT_KIND_ORBITER
from seti.v1.goals_pb2 import TRIGGER_KIND_CRAFT
from seti_bots.evaluation import probes, sites
from seti_bots.evaluation.memory import Memory
from seti_bots.evaluation.objectives import Objectives
from seti_bots.evaluation.perspective import Perspective
from seti_bots.evaluation.sites import Site, Trip
from seti_bots.evaluation.terms import Terms


class Travel:
    """For the states that can follow from `root` in its round."""

    def __init__(self, root: Perspective, memory: Memory, objectives: Objectives) -> None:
        self._memory = memory
        self._objectives = objectives
        self._root_craft = root.table.craft[:]
        self._root_key = self._key(root)

    def craft_key(self, game: Perspective) -> int:
        """A number for the orbiters and landers, and for what the objectives want."""
        return self._root_key if game.table.craft == self._root_craft else self._key(game)

    def _key(self, game: Perspective) -> int:
        return self._memory.number_for((*game.table.craft, *self._objectives.wanted))

    def trips(self, game: Perspective, space: int) -> list[Trip]:
        """Where a probe on `space` could end up, the most profitable first."""
        player, memory = game.player, self._memory
        missions = tuple([mission.card for mission in player.missions])
        board = (self.craft_key(game), tuple(player.techs), missions, id(game.state.spaces()))
        found = memory.trips.get((space, board))
        if found is None:
            if board not in memory.sites:
                memory.sites[board] = self._open_sites(game)
            found = memory.trips[space, board] = sites.trips(game, space, memory.sites[board])
        return found

    def _open_sites(self, game: Perspective) -> list[Site]:
        found = sites.open_sites(game)
        if self._objectives.wanted:
            for index, site in enumerate(found):
                craft = CRAFT_KIND_ORBITER if site.orbit else CRAFT_KIND_LANDER
                more = self._objectives.worth(TRIGGER_KIND_CRAFT, craft, site.planet)
                found[index] = site._replace(worth=site.worth + more)
        return found

    def probe_terms(
        self, game: Perspective, spaces: tuple[int, ...], credits: int, energy: int, *_: object
    ) -> Terms:
        return probes.probe_terms([self.trips(game, space) for space in spaces], credits, energy)
