"""Playing a card from start to finish, and adding up what it gave.

    table = holding(21, probes=[beside(VENUS)])
    assert table.play(21, visit(VENUS)) == {"score": 3, "publicity": 1, "moves": 1}

The sky is the one drawn in `tests.engine.given`. A decision for which a test names no choice is
declined if it can be, and otherwise gets the plainest answer: see `CardTable._plain_choice`.
"""

import pytest

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti.v1.events_pb2 import CARD_SOURCE_DECK, CARD_SOURCE_FACE_UP
from tests.engine.cards.printed import PRINTED
from tests.engine.given import ME, OPPONENT, Table, at, et, given

EARTH, MERCURY, VENUS, MARS = pb.BODY_EARTH, pb.BODY_MERCURY, pb.BODY_VENUS, pb.BODY_MARS
JUPITER, SATURN, URANUS, NEPTUNE = pb.BODY_JUPITER, pb.BODY_SATURN, pb.BODY_URANUS, pb.BODY_NEPTUNE
OUMUAMUA, COMET, ASTEROIDS = pb.BODY_OUMUAMUA, pb.BODY_COMET, pb.BODY_ASTEROIDS
PHOBOS, IO = (MARS, pb.MOON_PHOBOS_AND_DEIMOS), (JUPITER, pb.MOON_IO)
TITAN, TITANIA = (SATURN, pb.MOON_TITAN), (URANUS, pb.MOON_TITANIA)
TRITON = (NEPTUNE, pb.MOON_TRITON)
PINK, YELLOW, BLUE = pb.TRACE_COLOUR_PINK, pb.TRACE_COLOUR_YELLOW, pb.TRACE_COLOUR_BLUE
LEFT, RIGHT = 0, 1

SECTORS = {"black": {0, 6}, "blue": {1, 3}, "red": {2, 4}, "yellow": {5, 7}}
ALL_SECTORS = set(range(8))
TILE = "tile"
"""A signal on the 'Oumuamua tile, which lies in sector 6."""

PROBE_TECHS = [pb.TECH_PROBE_LANDING, pb.TECH_PROBE_MOONS, pb.TECH_PROBE_ASTEROIDS]
PROBE_TECHS += [pb.TECH_PROBE_LIMIT]
TELESCOPE_TECHS = [pb.TECH_TELESCOPE_HAND, pb.TECH_TELESCOPE_PLANET, pb.TECH_TELESCOPE_LAUNCH]
TELESCOPE_TECHS += [pb.TECH_TELESCOPE_ADJACENT]
COMPUTER_TECHS = [pb.TECH_COMPUTER_CREDIT, pb.TECH_COMPUTER_ENERGY, pb.TECH_COMPUTER_CARD]
COMPUTER_TECHS += [pb.TECH_COMPUTER_PUBLICITY]
ALL_TECHS = PROBE_TECHS + TELESCOPE_TECHS + COMPUTER_TECHS

RED_CARD, YELLOW_CARD, BLUE_CARD = ROW = (110, 130, 48)

# Points that come with a card's effect, and are not printed on it.
SECOND_SLOT = 2
OVERFLOW = 3
NEW_TECH = 2 + 3  # The untouched stack's token, and the tile that `holding` puts on top.

LAUNCHED = {"launches": 1}
RESEARCHED = {"techs": 1, "rotations": 1, "score": NEW_TECH}
SCANNED = {"signals": [0, 2], "data": 2}

# For each body: a plain space next to it, and its own space.
_APPROACHES = {
    EARTH: (at(1, 7), at(1, 0)),
    MERCURY: (at(1, 3), at(1, 4)),
    VENUS: (at(1, 3), at(1, 2)),
    MARS: (at(2, 1), at(2, 0)),
    JUPITER: (at(3, 1), at(3, 0)),
    SATURN: (at(3, 3), at(3, 4)),
    URANUS: (at(4, 7), at(4, 0)),
    NEPTUNE: (at(4, 4), at(4, 5)),
    OUMUAMUA: (at(3, 7), at(3, 6)),
    COMET: (at(1, 3), at(2, 3)),
    ASTEROIDS: (at(2, 1), at(2, 2)),
}
_SPECIES = ("mascamites", "anomalies", "oumuamua", "centaurians", "exertians", "exertians")


def cards(*numbers):
    """Run a test for each of these cards."""
    return pytest.mark.parametrize("card", numbers)


def by_card(names, rows):
    """Run a test for each row, which starts with a card."""
    return pytest.mark.parametrize(("card", *names.split()), rows, ids=[row[0] for row in rows])


def beside(body):
    return _APPROACHES[body][0]


def on(body):
    return _APPROACHES[body][1]


def do(kind, **fields):
    """A choice, to be made as soon as it is offered."""
    return kind, fields


def move(from_space, to_space):
    return do("move", from_space=from_space, to_space=to_space)


def visit(body):
    return move(beside(body), on(body))


def leave(body):
    return move(on(body), beside(body))


def signal(sector):
    if sector == TILE:
        return do("mark_signal", on_tile=True)
    return do("mark_signal", sector=sector, on_tile=False)


def land(planet, moon=pb.MOON_UNSPECIFIED, **fields):
    return do("land", planet=planet, moon=moon, **fields)


def trace(colour, side=LEFT, place=pb.TRACE_PLACE_OVERFLOW, **fields):
    return do("mark_trace", colour=colour, side=side + 1, place=place, **fields)


def cover(card, space):
    return do("cover_space", card=card, space=space)


def plus(gains, **more):
    return gains | {name: gains[name] + n if name in gains else n for name, n in more.items()}


def holding(card, *, hand=(), **position):
    return position_for(card, hand=[card, *hand], **position)


def position_for(card, *, theirs=None, **position):
    """Seat 0 has 10 credits and 10 energy. An alien card's species is discovered, on the left.

    The keywords are those of `given` and `CardTable.arrange`; `theirs` arranges the opponent.
    """
    setting = {"row": ROW}
    if card > et(0):
        own = _SPECIES[(card - et(1)) // 10]
        other = "mascamites" if own == "exertians" else "exertians"
        setting |= {"species": (own, other), "discovered": 1}
    for name in ("rules", "species", "discovered", "offsets", "next_disc", "row", "players"):
        if name in position:
            setting[name] = position.pop(name)
    deck_top = position.pop("deck_top", ())
    table = CardTable(given(**setting).state)
    for tech in ALL_TECHS:
        table.show_tile(tech, pb.TILE_BONUS_POINTS)
    table.arrange(ME, **{"credits": 10, "energy": 10} | position)
    table.arrange(OPPONENT, **theirs or {})
    table.stack_deck(deck_top)
    return table


WITH_OUMUAMUA = {"species": ("oumuamua", "exertians"), "discovered": 1}


class CardTable(Table):
    """A table that plays on through the decisions that a test doesn't care about."""

    def __init__(self, state):
        super().__init__(state)
        self._menus = []

    def arrange(
        self, seat, *, orbiters=(), landers=(), moons=(), wins=(), signals=(), traces=(),
        capsules=(), **others,
    ):  # fmt: skip
        """Wins and signals are sectors, traces `(colour, side)`, capsules `(space, sample)`."""
        for planet in orbiters:
            self.add_orbiter(planet, seat)
        for planet in landers:
            self.add_lander(planet, seat)
        for planet, moon in moons:
            self.add_lander(planet, seat, moon=moon)
        for sector in wins:
            self.public.sectors[sector].wins.append(seat)
        for sector in signals:
            if sector == TILE:
                self.public.oumuamua_signals.append(seat)
            else:
                self.public.sectors[sector].signals.append(seat)
        for colour, side, *space in traces:
            self.add_trace(colour, side, seat, space=space[0] if space else 0)
        for space, sample in capsules:
            number = 1 + sum(len(player.capsules) for player in self.public.players)
            self.public.players[seat].capsules.add(id=number, space=space, origin=JUPITER)
            self.state.secrets[seat].capsules.append(sample)
        self.give(seat, **others)

    def play(self, card, *choices, until=None):
        """Play a card. Returns what `resolve` does, leaving out the printed price."""
        gains = self.resolve(do("play_card", card=card), *choices, until=until)
        gains = plus(gains, **{PRINTED[card].currency: PRINTED[card].price})
        return {name: value for name, value in gains.items() if value}

    def resolve(self, *choices, until=None):
        """Make the choices in order, and go on to the turn's end or to the prompt `until`.

        Returns all that changed for seat 0.
        """
        choices, before, first_event = list(choices), self._stock(), len(self.events)
        while not self.public.over:
            if choices and self.offered(choices[0][0], **choices[0][1]):
                kind, fields = choices.pop(0)
            elif self.prompt in ("main_action", "end_turn", until):
                break
            else:
                kind, fields = self._plain_choice()
            self._menus.append((self.prompt, list(engine.legal_actions(self.state))))
            action = engine.Action(**{kind: self.offered(kind, **fields)[0]})
            self.events += engine.apply(self.state, action)
        assert not choices, f"{choices[0]} was never offered"
        assert until in (None, self.prompt), f"the prompt {until} never came"
        gains = {name: count - before[name] for name, count in self._stock().items()}
        gains |= _happenings(engine.events_for(self.events[first_event:], ME))
        return {name: value for name, value in gains.items() if value}

    def next_turn(self, *choices):
        """End the turn and start seat 0's next one, with no rotation in between."""
        self.opponent.passed = True
        return self.resolve(do("end_turn"), *choices)

    def asked(self, kind, *fields):
        """For each decision so far that offered such actions, the values that it offered."""
        menus = [[getattr(a, kind) for a in menu if a.HasField(kind)] for _, menu in self._menus]
        if len(fields) == 1:
            return [{getattr(each, fields[0]) for each in menu} for menu in menus if menu]
        return [{tuple(getattr(each, f) for f in fields) for each in m} for m in menus if m]

    def could_skip(self, prompt):
        menus = [menu for kind, menu in self._menus if kind == prompt]
        return any(action.HasField("skip") for menu in menus for action in menu)

    def open_missions(self):
        return [mission.card for mission in self.me.missions]

    def _plain_choice(self):
        """Skip; else the lowest sector, the row's first card, the left overflow, a plain tech."""
        preferred = [do("skip"), do("proceed")]
        if self.prompt in ("signal", "scan", "signal_card"):
            preferred += [signal(sector) for sector in range(8)]
            preferred += [do("signal_card", card=card) for card in self.public.row]
        elif self.prompt == "take_card":
            preferred += [do("take_card", card=card) for card in self.public.row]
        elif self.prompt == "trace":
            preferred += [trace(c, side) for side in (LEFT, RIGHT) for c in (PINK, YELLOW, BLUE)]
        elif self.prompt == "tech":
            preferred += [do("take_tech", tech=tech) for tech in ALL_TECHS]
        kinds = self.kinds()
        for kind, fields in preferred:
            if kind in kinds and self.offered(kind, **fields):
                return kind, fields
        return do(engine.autopilot(self.state).WhichOneof("kind"))

    def _stock(self):
        names = ("credits", "energy", "publicity", "data", "score", "exofossils")
        return {name: getattr(self.me, name) for name in names} | {
            "moves": self.public.turn.move_points,
            "techs": len(self.me.techs),
            "tucked": len(self.me.tucked),
        }


def _happenings(events):
    def mine(kind):
        return [getattr(e, kind) for e in events if e.HasField(kind) and e.seat == ME]

    sources = [gained.source for gained in mine("card_gained")]
    return {
        "random_cards": sources.count(CARD_SOURCE_DECK),
        "any_cards": sources.count(CARD_SOURCE_FACE_UP),
        "launches": len(mine("launched")),
        "signals": [TILE if each.on_tile else each.sector for each in mine("signal_marked")],
        "traces": [marked.trace.colour for marked in mine("trace_marked")],
        "rotations": sum(event.HasField("rotated") for event in events),
    }
