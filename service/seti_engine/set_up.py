"""Setting up a game (SET-1 to SET-7)."""

from collections.abc import Iterable

from seti.v1.components_pb2 import Rules
from seti.v1.state_pb2 import GameState
from seti_engine.errors import SetupError
from seti_engine.game import causes
from seti_engine.game.chance import Chance
from seti_engine.game.core import Context, Quantity
from seti_engine.game.flow import run
from seti_engine.game.pieces import EARTH, MAIN_DECK, MAX_PLAYERS, PLAYER, RIVAL
from seti_engine.game.rules import deck
from seti_engine.game.rules.gold import GOLD_TILES
from seti_engine.game.rules.resources import (
    Credits,
    Energy,
    Points,
    Publicity,
    RandomCards,
    gain_all,
)
from seti_engine.game.rules.stars import SECTOR_BOARDS
from seti_engine.game.rules.techs import TECHS, TILE_BONUSES
from seti_engine.game.rulesets import ruleset_of
from seti_engine.game.solar_system import DISCS, SECTORS
from seti_engine.game.solo.set_up import lay_out
from seti_engine.game.species.all_species import SPECIES
from seti_engine.game.turns.milestones import NEUTRAL_MILESTONES
from seti_engine.game.turns.passing import ROUNDS
from seti_engine.game.turns.rounds import FIRST_TUCK, TURNS
from seti_engine.presets import (
    RULES_REVISION,
    known_revision,
    parse_species,
    with_solo,
)
from seti_engine.seeds import Seed, seed_bytes, whole_number

MIN_PLAYERS = 2
_STARTING_PUBLICITY = Publicity(4)
_STARTING_RESOURCES: list[Quantity] = [Credits(4), Energy(3), RandomCards(5)]


def new_game(
    players: int | None = None,
    seed: Seed = None,
    rules: str | Rules = "house",
    species: str | Iterable[str | int] | None = None,
    *,
    solo: int | None = None,
) -> GameState:
    """A game at its first decision, for 4 players unless `players` says otherwise.

    `rules` is what `parse_rules` reads, or a Rules message. `species` names the left and the right
    one; by default they are drawn in secret. `solo`, here or in the rules, is the difficulty of a
    game for one player against the rival. Raises SetupError for what can't be set up.
    """
    if not isinstance(rules, str | Rules):
        raise SetupError(f"rules are a preset's name or a Rules message, not {rules!r}")
    rules = with_solo(rules, solo)
    players = _seats(players, rules)
    state = GameState(rules_revision=known_revision(rules.revision or RULES_REVISION))
    state.table.rules.CopyFrom(rules)
    state.table.round = 1
    state.table.turn.SetInParent()
    secret = state.hidden.secret = seed_bytes(seed)
    drawn = Chance(secret, "species").shuffled(SPECIES)[:2]
    for each in parse_species(species) if species else drawn:
        state.hidden.species.append(each)
        state.hidden.alien_decks.add()
        state.table.aliens.add()
    _lay_out_board(state)
    state.table.neutral_markers.extend([MAX_PLAYERS - players] * len(NEUTRAL_MILESTONES))
    game = Context(state, ruleset_of(state.rules_revision))
    _lay_out_cards(game, players)
    if game.solo:
        state.table.starting_seat = Chance(secret, "solo/start").below(players)
    _seat_players(game, players)
    if game.solo:
        lay_out(game)
    run(game)
    return state


def _seats(players: int | None, rules: Rules) -> int:
    if rules.solo:
        if players is not None and whole_number(players) != 1:
            raise SetupError(f"a solo game has 1 player, against the rival, not {players!r}")
        return len((PLAYER, RIVAL))
    if players is None:
        return MAX_PLAYERS
    if whole_number(players) not in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        raise SetupError(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players!r}")
    return int(players)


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


def _lay_out_cards(game: Context, players: int) -> None:
    hidden = game.state.hidden
    hidden.deck.extend(Chance(hidden.secret, "deck").shuffled(MAIN_DECK))
    game.table.deck_size = len(MAIN_DECK)
    deck.refill_row(game)
    for _ in range(ROUNDS - 1):
        hidden.round_stacks.add(cards=[deck.top_card(game) for _ in range(players + 1)])
        game.table.round_stack_sizes.append(players + 1)


def _seat_players(game: Context, players: int) -> None:
    for seat in range(players):
        game.table.players.add()
        game.state.secrets.add()
        game.act_as(seat)
        place = (seat - game.table.starting_seat) % players + 1
        gain_all(game, [Points(place), _STARTING_PUBLICITY], causes.SET_UP)
        if seat == game.rival:
            continue
        gain_all(game, _STARTING_RESOURCES, causes.SET_UP)
        if game.table.rules.starting_probe:
            game.player.probes.append(game.layout().space_of(EARTH))
    game.locked = False
    game.push(TURNS)
    game.locked = True
    for seat in reversed(range(players)):
        if seat != game.rival:
            game.act_as(seat)
            game.push(FIRST_TUCK)
