"""Positions for rule tests, and playing them by meaning through the engine's public functions.

    table = given(hand=[5], credits=3)
    table.play_card(card=5)
    assert table.me.probes == [table.space_of(EARTH)]

Unless a test says otherwise the discs stand at (0, 0, 0), and the stars in this order:

    sector   0        1          2          3         4          5          6        7
    ring 1   Earth    asteroids  Venus      .         Mercury    asteroids  .        .
    ring 2   Mars     .          asteroids  comet     asteroids  .          .        asteroids
    ring 3   Jupiter  .          .          .         Saturn     asteroids  comet    .
    ring 4   Uranus   comet      .          comet     .          Neptune    .        .
    star     Vega     Procyon    Barnard's  Sirius A  Proxima    Kepler-22  Beta P.  61 Vir.
    colour   black    blue       red        blue      red        yellow     black    yellow
    slots    4        5          5          6         6          5          5        6
"""

from functools import partial

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti.v1.state_pb2 import PROMPT_KIND_MAIN_ACTION, PromptKind

ME, OPPONENT = 0, 1
LEFT, RIGHT = pb.SIDE_LEFT, pb.SIDE_RIGHT
DISCOVERY, BOARD, OVERFLOW = pb.TRACE_PLACE_DISCOVERY, pb.TRACE_PLACE_BOARD, pb.TRACE_PLACE_OVERFLOW
NOTHING = {"credits": 0, "energy": 0, "publicity": 0, "data": 0, "score": 0}


def at(ring, sector):
    return 8 * (ring - 1) + sector


def et(number):
    """The alien card ET.number."""
    return 200 + number


def given(
    *,
    players=2,
    rules="publisher",
    seed=1,
    species=("centaurians", "anomalies"),
    discovered=0,
    offsets=(0, 0, 0),
    next_disc=1,
    row=None,
    deck_top=(),
    **mine,
):
    """The first turn, with seat 0 to take its main action.

    Everyone starts with nothing at all, and no neutral markers wait. Neutral markers have
    discovered the first `discovered` species. Other keywords go to `Table.give` for seat 0.
    """
    state = engine.new_game(players, seed, rules, species)
    public = state.table
    public.solar_system.offsets[:] = offsets
    public.solar_system.next_disc = next_disc
    public.neutral_markers[:] = [0, 0]
    public.starting_seat = ME
    for number, sector in enumerate(public.sectors):
        sector.star = number + 1
    for alien in public.aliens[:discovered]:
        for colour in (pb.TRACE_COLOUR_PINK, pb.TRACE_COLOUR_YELLOW, pb.TRACE_COLOUR_BLUE):
            alien.traces.add(colour=colour, place=pb.TRACE_PLACE_DISCOVERY)
    for player in public.players:
        player.score = player.points.start = 0
    table = Table(state)
    table.settle()
    for seat, player in enumerate(public.players):
        table.put_under_deck([*player.tucked, *state.secrets[seat].hand])
        del player.tucked[:], player.probes[:], state.secrets[seat].hand[:]
        player.hand_size = 0
        table.give(seat, **NOTHING)
    if row is not None:
        table.put_under_deck(public.row)
        del public.row[:]
        public.row.extend([table.fetch(card) for card in row])
    table.give(ME, **mine)
    table.stack_deck(deck_top)
    table.events.clear()
    return table


class Table:
    """A game in progress. Each kind of action is a method: `table.land(planet=MARS)`."""

    def __init__(self, state):
        self.state = state
        self.public = state.table
        self.events = []

    # Reading

    @property
    def me(self):
        return self.public.players[ME]

    @property
    def opponent(self):
        return self.public.players[OPPONENT]

    @property
    def prompt(self):
        """The open decision's kind, such as "main_action"."""
        return PromptKind.Name(self.public.prompt.kind).removeprefix("PROMPT_KIND_").lower()

    @property
    def to_act(self):
        return engine.to_act(self.state)

    def hand(self, seat=ME):
        return list(engine.view(self.state, seat).secrets.hand)

    def space_of(self, body):
        return list(engine.view(self.state, None).spaces).index(body)

    def signals(self, sector):
        return list(self.public.sectors[sector].signals)

    def offered(self, kind, **fields):
        """The details of each legal action of that kind, and with those fields."""
        details = [getattr(a, kind) for a in engine.legal_actions(self.state) if a.HasField(kind)]
        return [d for d in details if all(getattr(d, k) == v for k, v in fields.items())]

    def kinds(self):
        return {action.WhichOneof("kind") for action in engine.legal_actions(self.state)}

    def told(self, kind):
        """The details of each event of that kind so far."""
        return [getattr(event, kind) for event in self.events if event.HasField(kind)]

    # Playing

    def __getattr__(self, kind):
        if kind not in engine.Action.DESCRIPTOR.fields_by_name:
            raise AttributeError(kind)
        return partial(self.take, kind)

    def take(self, kind, **fields):
        """Take the one legal action that fits."""
        fitting = self.offered(kind, **fields)
        assert len(fitting) == 1, f"{len(fitting)} {kind} actions fit {fields} at {self.prompt}"
        self.events += engine.apply(self.state, engine.Action(**{kind: fitting[0]}))

    def settle(self):
        """Decline, or take the first choice, until some seat's main action or the game's end."""
        while not self.public.over and self.public.prompt.kind != PROMPT_KIND_MAIN_ACTION:
            self.events += engine.apply(self.state, engine.autopilot(self.state))

    def my_next_turn(self):
        """Finish this turn, and have the others pass. The first to pass rotates the discs."""
        self.settle()
        while self.to_act != ME:
            self.pass_round()
            self.settle()

    def finish_game(self):
        """Make this the last round, and have everyone pass. That rotates the discs once."""
        self.public.round = 5
        while not self.public.over:
            self.events += engine.apply(self.state, engine.autopilot(self.state))

    # Arranging, between decisions

    def give(self, seat, *, hand=(), probes=(), techs=(), missions=(), score=None, **others):
        """Add cards, probes and techs to a player, and set any other field of Player."""
        player = self.public.players[seat]
        for card in hand:
            self.state.secrets[seat].hand.append(self.fetch(card))
            player.hand_size += 1
            if card > et(0):
                player.alien_backs.append(_species_of(card))
        self.state.secrets[seat].hand.sort()
        player.alien_backs.sort()
        player.probes[:] = sorted([*player.probes, *probes])
        for tech in techs:
            self._give_tech(player, tech)
        for card in missions:
            player.missions.add(card=self.fetch(card))
        if score is not None:
            player.points.start += score - player.score
            player.score = score
        for name, value in others.items():
            if name in ("tucked", "completed_missions", "end_game_cards"):
                getattr(player, name).extend([self.fetch(card) for card in value])
            else:
                setattr(player, name, value)

    def _give_tech(self, player, tech):
        stack, below = self.public.tech_stacks[tech - 1], self.state.hidden.tech_tiles[tech - 1]
        stack.taken.append(stack.top)
        stack.top = below.tiles.pop() if below.tiles else pb.TILE_BONUS_UNSPECIFIED
        player.techs.append(tech)
        if tech >= pb.TECH_COMPUTER_CREDIT:
            player.tech_slots.add(tech=tech, position=(1, 3, 5, 6)[len(player.tech_slots)])

    def add_orbiter(self, planet, seat=ME, bonus_space=0):
        kind = pb.CRAFT_KIND_ORBITER
        self.public.craft.add(seat=seat, kind=kind, planet=planet, bonus_space=bonus_space)

    def add_lander(self, planet, seat=ME, **place):
        self.public.craft.add(seat=seat, kind=pb.CRAFT_KIND_LANDER, planet=planet, **place)

    def add_trace(self, colour, side=0, seat=ME, place=pb.TRACE_PLACE_OVERFLOW, space=0):
        """A space, counted from the bottom, puts it on the board."""
        place = pb.TRACE_PLACE_BOARD if space else place
        self.public.aliens[side].traces.add(seat=seat, colour=colour, place=place, space=space)

    def show_tile(self, tech, bonus):
        """Bring the tile with that bonus to the top of a stack."""
        stack, below = self.public.tech_stacks[tech - 1], self.state.hidden.tech_tiles[tech - 1]
        if stack.top != bonus:
            below.tiles[list(below.tiles).index(bonus)] = stack.top
            stack.top = bonus

    def give_exertians(self, seat, *, played):
        """Swap a seat's Exertian cards for these, already played."""
        secrets = self.state.secrets
        out = self.state.hidden.alien_decks[self._side_of(played[0])].cards
        out.extend(secrets[seat].exertians_held)
        del secrets[seat].exertians_held[:]
        for card in played:
            next(p for p in (out, *(s.exertians_held for s in secrets)) if card in p).remove(card)
        secrets[seat].exertians_played[:] = sorted(played)
        for player, own in zip(self.public.players, secrets, strict=True):
            player.exertians_held = len(own.exertians_held)
            player.exertians_played = len(own.exertians_played)

    def stack_deck(self, cards):
        """Have these cards drawn next, in this order."""
        cards = [self.fetch(card) for card in cards]
        self.state.hidden.deck.extend(reversed(cards))
        self.public.deck_size += len(cards)

    def put_under_deck(self, cards):
        self.state.hidden.deck[:0] = list(cards)
        self.public.deck_size = len(self.state.hidden.deck)

    def fetch(self, card):
        """Take a card out of the deck, the row or a stack, so that it exists only once."""
        hidden = self.state.hidden
        if card > et(0):
            side = self._side_of(card)
            alien, pile = self.public.aliens[side], hidden.alien_decks[side].cards
            if alien.face_up_card == card:
                alien.face_up_card = pile.pop() if pile else 0
            else:
                pile.remove(card)
            alien.deck_size = len(pile)
            return card
        if card in hidden.deck:
            hidden.deck.remove(card)
        else:
            piles = (self.public.row, *(stack.cards for stack in hidden.round_stacks))
            pile = next(pile for pile in piles if card in pile)
            pile[list(pile).index(card)] = hidden.deck.pop(0)
        self.public.deck_size = len(hidden.deck)
        return card

    def _side_of(self, card):
        return [alien.species for alien in self.public.aliens].index(_species_of(card))


def _species_of(card):
    return min((card - et(1)) // 10 + 1, pb.SPECIES_EXERTIANS)
