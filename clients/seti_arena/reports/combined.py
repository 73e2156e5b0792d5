"""The outcome of several tournaments as one, and what its reader must bear in mind."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from seti_arena.combining import Combination
from seti_arena.folder import GameFiles
from seti_arena.reports.summary import Summary, conditions, count
from seti_arena.statistics.standings import Standings
from seti_text.prose import listed


@dataclass(frozen=True, kw_only=True)
class CombinedSummary(Summary):
    combination: Combination

    @classmethod
    def of(cls, combination: Combination) -> "CombinedSummary":
        return cls(Standings(combination.settings, combination.games), combination=combination)

    @property
    def description(self) -> str:
        folders = listed(source.name for source in self.combination.sources)
        return f"The games of {folders}, {conditions(self.settings)}"

    def source(self, number: int) -> tuple[GameFiles, int]:
        source, number = self.combination.origins[number - 1]
        return source.files, number

    def notes(self) -> list[str]:
        return [*self._notes(), *super().notes()]

    def more_columns(self, number: int) -> dict[str, object]:
        source, number = self.combination.origins[number - 1]
        return {"folder": source.name, "folder_game": number}

    def more_json(self) -> dict[str, Any]:
        sources = self.combination.sources
        folders = [
            {
                "path": source.name,
                "seed": source.files.settings.seed,
                "format": source.files.settings.format.value,
                "finished": source.finished,
                "games": source.games,
                "repeated_games": source.repeats,
            }
            for source in sources
        ]
        # These have one value only if all the folders agree.
        shared = {
            key: folders[0][key] if len({folder[key] for folder in folders}) == 1 else None
            for key in ("seed", "format")
        }
        finished = all(source.finished for source in sources)
        return shared | {"finished": finished, "folders": folders, "notes": self.notes()}

    def _notes(self) -> Iterator[str]:
        sources = self.combination.sources
        for names in self.combination.namesakes.values():
            yield (
                f"{listed(names)} share a name but differ in code or options, so they are kept"
                " apart. --accept-changes makes them one entrant."
            )
        if repeats := sum(source.repeats for source in sources):
            yield f"Left out: {count(repeats, 'game')} that an earlier folder has too."
        if unfinished := [source.name for source in sources if not source.finished]:
            yield f"Unfinished, and counted as far as played: {listed(unfinished)}."
        if stopped := [source.name for source in sources if source.stopped_by_sprt]:
            yield f"An SPRT stopped {listed(stopped)}. Stopping on a good run flatters its winner."
        clocks = {str(s.clock) if s.timed else "none" for s in (p.files.settings for p in sources)}
        if len(clocks) > 1:
            yield f"The clocks differ ({listed(sorted(clocks))}), and a bot's strength may too."
