"""The outcome of several tournaments as one, and what its reader must bear in mind."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from seti_arena.combining import Combination
from seti_arena.folder import GameFiles
from seti_arena.reports.summary import Summary, count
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
        settings, parts = self.settings, self.combination.parts
        species = f", species {settings.species}" if settings.species else ""
        return (
            f"The games of {listed(part.name for part in parts)}, at tables of {settings.players},"
            f" {settings.rules} rules{species}"
        )

    def source(self, number: int) -> tuple[GameFiles, int]:
        part, number = self.combination.sources[number - 1]
        return part.files, number

    def notes(self) -> list[str]:
        return [*self._notes(), *super().notes()]

    def more_columns(self, number: int) -> dict[str, object]:
        part, number = self.combination.sources[number - 1]
        return {"folder": part.name, "folder_game": number}

    def more_json(self) -> dict[str, Any]:
        parts = self.combination.parts
        folders = [
            {
                "path": part.name,
                "seed": part.files.settings.seed,
                "format": part.files.settings.format.value,
                "finished": part.finished,
                "games": part.games,
                "repeated_games": part.repeats,
            }
            for part in parts
        ]
        # These have one value only if all the folders agree.
        shared = {
            key: folders[0][key] if len({folder[key] for folder in folders}) == 1 else None
            for key in ("seed", "format")
        }
        finished = all(part.finished for part in parts)
        return shared | {"finished": finished, "folders": folders, "notes": self.notes()}

    def _notes(self) -> Iterator[str]:
        parts = self.combination.parts
        for names in self.combination.namesakes.values():
            yield (
                f"{listed(names)} share a name but differ in code or options, so they are kept"
                " apart. --accept-changes makes them one entrant."
            )
        if repeats := sum(part.repeats for part in parts):
            yield f"Left out: {count(repeats, 'game')} that an earlier folder has too."
        if unfinished := [part.name for part in parts if not part.finished]:
            yield f"Unfinished, and counted as far as played: {listed(unfinished)}."
        if stopped := [part.name for part in parts if part.stopped_by_sprt]:
            yield f"An SPRT stopped {listed(stopped)}. Stopping on a good run flatters its winner."
        clocks = {str(s.clock) if s.timed else "none" for s in (p.files.settings for p in parts)}
        if len(clocks) > 1:
            yield f"The clocks differ ({listed(sorted(clocks))}), and a bot's strength may too."
