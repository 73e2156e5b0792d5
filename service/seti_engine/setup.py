"""Setting up a game (SET-1 to SET-7)."""

from collections.abc import Iterable

from seti.v1.components_pb2 import Rules
from seti.v1.state_pb2 import GameState
from seti.v1.steps_pb2 import PROCEDURE_FIRST_TUCK
from seti_engine.card import MAIN_DECK
from seti_engine.chance import Chance, seed_bytes
from seti_engine.errors import SetupError
from seti_engine.flow import run
from seti_engine.game import Game
from seti_engine.pieces import EARTH, SPECIES_NAMES
from seti_engine.presets import parse_rules, parse_species
from seti_engine.revisions import RULES_REVISION
from seti_engine.rules import deck
from seti_engine.rules.gold import GOLD_TILES
from seti_engine.rules.hand import Tuck
from seti_engine.rules.milestones import NEUTRAL_MILESTONES
from seti_engine.rules.passing import ROUNDS
from seti_engine.rules.resources import Credits, Energy, Publicity, RandomCards, add_points
from seti_engine.rules.stars import SECTOR_BOARDS
from seti_engine.rules.techs import TECHS, TILE_BONUSES
from seti_engine.rules.turns import TURNS
from seti_engine.script import procedure
from seti_engine.solar_system import DISCS, SECTORS

MIN_PLAYERS = 2
MAX_PLAYERS = 4
_STARTING_RESOURCES = (Publicity(4), Credits(4), Energy(3), RandomCards(5))
_FIRST_TUCK = procedure(PROCEDURE_FIRST_TUCK, Tuck(optional=False))


def new_game(
    players: int = 4,
    seed: int | bytes | None = None,
    rules: str | Rules = "house",
    species: str | Iterable[str | int] | None = None,
) -> GameState:
    """A game at its first decision.

    `rules` is what `parse_rules` reads, or a Rules message. `species` names the left and the right
    one; by default they are drawn in secret. Raises SetupError for what can't be set up.
    """
    if not isinstance(players, int) or not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise SetupError(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players!r}")
    if not isinstance(rules, str | Rules):
        raise SetupError(f"rules are a preset's name or a Rules message, not {rules!r}")
    state = GameState(rules_revision=RULES_REVISION)
    state.table.rules.CopyFrom(parse_rules(rules) if isinstance(rules, str) else rules)
    state.table.round = 1
    state.table.turn.SetInParent()
    secret = state.hidden.secret = seed_bytes(seed)
    drawn = Chance(secret, "species").shuffled(SPECIES_NAMES)[:2]
    for each in parse_species(species) if species else drawn:
        state.hidden.species.append(each)
        state.hidden.alien_decks.add()
        state.table.aliens.add()
    _lay_out_board(state)
    state.table.neutral_markers.extend([MAX_PLAYERS - players] * len(NEUTRAL_MILESTONES))
    game = Game(state)
    _lay_out_cards(game, players)
    _seat_players(game, players)
    run(game)
    return state


def _lay_out_board(state: GameState) -> None:
    table, secret = state.table, state.hidden.secret
    discs = Chance(secret, "discs")
    table.solar_system.offsets.extend(discs.below(SECTORS) for _ in range(DISCS))
    table.solar_system.next_disc = 1

    boards = Chance(secret, "sectors")
    stars = [star for board in boards.shuffled(SECTOR_BOARDS) for star in board]
    first = boards.below(SECTORS)
    for sector in range(SECTORS):
        table.sectors.add(star=stars[(sector - first) % SECTORS])

    gold = Chance(secret, "gold")
    for sides in GOLD_TILES:
        table.gold_tiles.add(side=gold.pick(sides))

    tiles = Chance(secret, "techs")
    for tech in TECHS:
        *below, top = tiles.shuffled(TILE_BONUSES)
        table.tech_stacks.add(tech=tech, top=top)
        state.hidden.tech_tiles.add(tiles=below)


def _lay_out_cards(game: Game, players: int) -> None:
    hidden = game.state.hidden
    hidden.deck.extend(Chance(hidden.secret, "deck").shuffled(MAIN_DECK))
    game.table.deck_size = len(MAIN_DECK)
    deck.refill_row(game)
    for _ in range(ROUNDS - 1):
        hidden.round_stacks.add(cards=[deck.top_card(game) for _ in range(players + 1)])
        game.table.round_stack_sizes.append(players + 1)


def _seat_players(game: Game, players: int) -> None:
    for seat in range(players):
        game.table.players.add()
        game.state.secrets.add()
        game.act_as(seat)
        add_points(game.player, seat + 1, "start")
        for resource in _STARTING_RESOURCES:
            resource.run(game)
        if game.table.rules.starting_probe:
            game.player.probes.append(game.layout.space_of(EARTH))
    game.locked = False
    game.push(TURNS)
    game.locked = True
    for seat in reversed(range(players)):
        game.act_as(seat)
        game.push(_FIRST_TUCK)
