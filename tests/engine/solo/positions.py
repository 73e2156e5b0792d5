"""Positions for tests of the solo game. tests/engine/given.py draws the board that they start on.

table = against_rival(rival={"publicity": 6})
table.rival_plays(2)
assert table.rival.techs == [COMPUTER_CREDIT]
"""

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti_engine.game.pieces import EARTH
from tests.engine.given import ME, Table, given

RIVAL = engine.RIVAL_SEAT
PIECES = engine.catalog().solo
NUMBER_OF = {each.id: each.objective for each in PIECES.objectives}
ID_OF = {number: label for label, number in NUMBER_OF.items()}
# Sectors, by their stars, and a card of each colour.
VEGA, PROCYON, BARNARDS, SIRIUS, PROXIMA, KEPLER, BETA_PICTORIS, VIRGINIS = range(8)
RED_CARD, BLUE_CARD, YELLOW_CARD, BLACK_CARD = 20, 13, 9, 18
# Action cards that have a use of their own here. With nothing else to do, the first two scan.
SCAN_RIGHT, SCAN_LEFT, LAUNCH, FREE_RESEARCH = 2, 3, 1, 4
ANALYZE_LEFT, ANALYZE_RIGHT = 1, 2
_IDLE_CARD = 3


def against_rival(*, stars=2, rules="publisher", rival=None, objectives=(), stack=(), **position):
    """The player's first turn. The rival has nothing at all, and its marker is on space 1.

    The objectives named are the only ones. `rival` has keywords for `give_rival`.
    """
    table = SoloTable(given(players=1, rules=f"{rules},solo={stars}", **position).state)
    table.solo.progress = 1
    del table.solo.objectives[:]
    for label in objectives:
        table.solo.objectives.add(objective=NUMBER_OF[label])
    table.state.hidden.solo.stack[:] = [NUMBER_OF[label] for label in reversed(stack)]
    table.solo.stack_size = len(stack)
    table.give_rival(**(rival or {}))
    return table


def with_species(name, **position):
    """That species is on the left, discovered by neutral markers. The other is face down."""
    other = "mascamites" if name == "anomalies" else "anomalies"
    return against_rival(**{"species": (name, other), "discovered": 1, **position})


class SoloTable(Table):
    # Reading

    @property
    def rival(self):
        return self.public.players[RIVAL]

    @property
    def solo(self):
        return self.public.solo

    def deck(self):
        """The rival's, from the top."""
        return list(reversed(self.state.hidden.solo.deck))

    def gained(self, resource, seat=RIVAL):
        gains = [e.gained for e in self.events if e.seat == seat and e.HasField("gained")]
        return sum(each.count for each in gains if each.resource == resource)

    def progress(self):
        """All that the rival has gained so far."""
        return self.gained(pb.RESOURCE_PROGRESS)

    def signalled(self):
        """Where each signal so far went."""
        return ["tile" if each.on_tile else each.sector for each in self.told("signal_marked")]

    def last_trace(self):
        """Its side, its colour and its height: 0 for a discovery space, None for the overflow."""
        marked = self.told("trace_marked")[-1]
        height = None if marked.trace.place == pb.TRACE_PLACE_OVERFLOW else marked.trace.space
        return marked.side, marked.trace.colour, height

    def happened(self, *kinds):
        """Those kinds of event, in the order in which they came."""
        return [kind for event in self.events if (kind := event.WhichOneof("kind")) in kinds]

    def face_up(self):
        return {ID_OF[each.objective]: sorted(each.marked) for each in self.solo.objectives}

    def marked(self):
        return [(ID_OF[each.objective], each.task) for each in self.told("task_marked")]

    def pile(self):
        return [ID_OF[each] for each in self.solo.pile]

    # Playing

    def idle(self):
        """The player takes a turn that changes nothing."""
        self.give(ME, hand=[_IDLE_CARD])
        self.play_card(card=_IDLE_CARD)
        if self.prompt == "end_turn":
            self.end_turn()
        del self.me.missions[-1]
        self.put_under_deck([_IDLE_CARD])

    def rival_plays(self, card):
        self.set_deck([card])
        self.idle()

    def rival_passes(self):
        self.set_deck([])
        self.idle()

    def end_round(self):
        """The player passes, and so does the rival."""
        self.set_deck([])
        self.pass_round()
        self.settle()

    # Arranging

    def give_rival(self, *, probe=False, unspent=(), progress=None, **others):
        if probe:
            self.rival.probes.append(self.space_of(EARTH))
        self.solo.techs.extend(sorted(unspent))
        self.solo.progress = progress or self.solo.progress
        self.give(RIVAL, **others)

    def set_deck(self, cards):
        """The rival reveals these next, and then passes."""
        hidden = self.state.hidden.solo
        hidden.deck[:] = reversed(cards)
        hidden.reserve[:] = [card for card in hidden.reserve if card not in cards]
        self.solo.known_cards[:] = sorted(cards)
        self.solo.deck_size, self.solo.new_cards = len(cards), 0
        self.solo.reserve_size = len(hidden.reserve)

    def rival_has_played(self, *exertians):
        """The Exertians are the left species. The player gives up the cards dealt."""
        held, deck = self.state.secrets[ME].exertians_held, self.state.hidden.alien_decks[0].cards
        deck[:] = [card for card in (*deck, *held) if card not in exertians]
        del held[:]
        self.state.hidden.solo.exertians[:] = exertians
        self.me.exertians_held, self.rival.exertians_played = 0, len(exertians)

    def set_signals(self, sector, *seats):
        self.public.sectors[sector].signals[:] = seats

    def take_tiles(self, *techs, count=1):
        """So many tiles of each of these stacks are gone."""
        for tech in techs:
            for _ in range(count):
                self.give(RIVAL, techs=[tech])
                del self.rival.tech_slots[:]

    def fill(self, side, colour, *heights, seat=ME):
        """Mark those spaces of a column, with 0 for its discovery space."""
        for height in heights:
            self.add_trace(colour, side - 1, seat, pb.TRACE_PLACE_DISCOVERY, height)
