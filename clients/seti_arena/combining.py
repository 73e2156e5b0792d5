"""Putting the games of several results folders together, as one tournament's."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import seti_engine as engine
from seti_arena.errors import TournamentError
from seti_arena.folder import GameFiles
from seti_arena.hosting.fingerprints import is_same_bot
from seti_arena.journal import reading_journal
from seti_arena.manifest import Manifest, read_manifest
from seti_arena.results import GameResult
from seti_arena.settings import RIVAL, Entrant, TournamentSettings
from seti_arena.statistics.sprt import SequentialTest
from seti_text.prose import folded, printable

_FOLDERS_IN_PATH = re.compile(r"[^\s:]*/")


@dataclass
class SourceFolder:
    """One folder's share of a combination."""

    files: GameFiles
    games: int = 0
    """Those that it adds."""
    repeats: int = 0
    """Those that an earlier folder has too."""
    finished: bool = False
    stopped_by_sprt: bool = False

    @property
    def name(self) -> str:
        return printable(str(self.files.path))


@dataclass(frozen=True)
class Combination:
    settings: TournamentSettings
    """The first folder's, but with all the entrants and games."""
    games: list[GameResult]
    """Numbered anew. A deal's games are together, from whichever folder."""
    origins: list[tuple[SourceFolder, int]]
    """For each game, its folder and its number there."""
    sources: list[SourceFolder]
    namesakes: dict[str, list[str]]
    """For each name that stood for different bots, what they are called now."""


def combine(folders: Sequence[Path], *, by_name: bool = False) -> Combination:
    """With `by_name`, one name is one entrant, whatever its code and options."""
    manifests = [read_manifest(folder) for folder in folders]
    sources = [
        SourceFolder(GameFiles(f, m.settings)) for f, m in zip(folders, manifests, strict=True)
    ]
    for source in sources[1:]:
        _check_comparable(sources[0], source)
    entrants = _Entrants(by_name)
    deals: dict[Hashable, list[tuple[GameResult, SourceFolder]]] = defaultdict(list)
    counted: Counter[Hashable] = Counter()
    for source, manifest in zip(sources, manifests, strict=True):
        indexes = dict(enumerate(entrants.enter(source, manifest))) | {RIVAL: RIVAL}
        own: Counter[Hashable] = Counter()
        for game in _counted_games(source):
            seats = tuple(replace(seat, entrant=indexes[seat.entrant]) for seat in game.seats)
            deal = _deal_key(manifest.settings, game)
            # Bots' seeds go by a game's number, so only the course of play shows a repeat.
            bots = [(entrants.bot_of(s.entrant), s.rank, sorted(s.points.items())) for s in seats]
            key = deal, game.decisions, str(bots)
            own[key] += 1
            if own[key] <= counted[key]:
                source.repeats += 1
            else:
                source.games += 1
                deals[deal].append((replace(game, seats=seats), source))
        counted |= own
    games: list[GameResult] = []
    origins = []
    for number, same_deal in enumerate(deals.values(), 1):
        for game, source in same_deal:
            games.append(replace(game, number=len(games) + 1, deal=number))
            origins.append((source, game.number))
    named, namesakes = entrants.named()
    settings = replace(manifests[0].settings, entrants=named, games=len(games), earlier=())
    return Combination(replace(settings, sprt=None), games, origins, sources, namesakes)


def _check_comparable(first: SourceFolder, other: SourceFolder) -> None:
    ours, theirs = (_conditions(source.files.settings) for source in (first, other))
    for key in ours:
        if ours[key] != theirs[key]:
            raise TournamentError(
                f"{first.name} and {other.name} differ in {key}: {ours[key]} and {theirs[key]}."
                " Their scores and ranks don't compare, so report on each apart."
            )


def _conditions(settings: TournamentSettings) -> dict[str, object]:
    rules = engine.parse_rules(settings.rules)
    rules.ClearField("revision")
    return {
        "the solo game's stars": settings.solo or "none",
        "the seats at a table": settings.players,
        "their rules": engine.rules_name(rules),
        "the revision of the rules": settings.revision,
        "their species": ",".join(sorted((settings.species or "drawn").split(","))),
    }


def _counted_games(source: SourceFolder) -> Iterator[GameResult]:
    """Also notes how the folder's tournament ended."""
    settings = source.files.settings
    with reading_journal(source.files.path, settings) as results:
        test = SequentialTest.after(settings, results)
        last = (test and test.last_game) or settings.games
        source.stopped_by_sprt = bool(test and test.last_game)
        source.finished = all(number in results for number in range(1, last + 1))
        yield from (results[number] for number in results if number <= last)


def _deal_key(settings: TournamentSettings, game: GameResult) -> Hashable:
    """A remote entrant's deals are secret, so its sets share nothing with other lineups'."""
    entrants = [seat.entrant for seat in game.seats]
    names = frozenset(settings.names(entrants))
    return settings.seed, game.deal, names if settings.has_remote(entrants) else None


@dataclass
class _Entrants:
    """An entrant is a name together with a bot: its code, its class or command, and its options."""

    by_name: bool
    _bots: list[tuple[str, str]] = field(default_factory=list)
    _indexes: dict[tuple[str, int], int] = field(default_factory=dict)
    _entered: list[tuple[Entrant, int, SourceFolder]] = field(default_factory=list)

    def enter(self, source: SourceFolder, manifest: Manifest) -> list[int]:
        """The index in the combination of each of a folder's entrants."""
        indexes = []
        for entrant, code in zip(manifest.settings.entrants, manifest.fingerprints, strict=True):
            bot = self._bot(entrant, code)
            key = entrant.name.casefold(), 0 if self.by_name else bot
            if key not in self._indexes:
                self._indexes[key] = len(self._entered)
                self._entered.append((entrant, bot, source))
            indexes.append(self._indexes[key])
        return indexes

    def bot_of(self, index: int) -> int:
        """The same for one bot under any name."""
        return RIVAL if index == RIVAL else self._entered[index][1]

    def named(self) -> tuple[tuple[Entrant, ...], dict[str, list[str]]]:
        """Different bots of one name each get that of their first folder too."""
        uses = Counter(name for name, _ in self._indexes)
        entrants, namesakes = [], defaultdict(list)
        for entrant, _, source in self._entered:
            name = entrant.name
            if uses[name.casefold()] > 1:
                name = f"{name} ({source.name})"
                namesakes[entrant.name.casefold()].append(name)
            entrants.append(replace(entrant, name=name))
        return tuple(entrants), dict(namesakes)

    def _bot(self, entrant: Entrant, code: str) -> int:
        # Where its files lie makes no difference.
        spec = folded(entrant.bot) if entrant.remote else _FOLDERS_IN_PATH.sub("", entrant.bot)
        called = json.dumps([spec, entrant.options], sort_keys=True)
        for index, (other, other_code) in enumerate(self._bots):
            codes = (code, other_code), (other_code, code)
            if other == called and any(is_same_bot(entrant.bot, *pair) for pair in codes):
                return index
        self._bots.append((called, code))
        return len(self._bots) - 1
