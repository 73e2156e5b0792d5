"""The fields of version 1 of the observation, in their order.

Trained models depend on every cell, so the sizes are written out and never follow the schemas.
"""

import builtins
from dataclasses import dataclass
from math import prod
from typing import Final


@dataclass(frozen=True)
class Field:
    """A named run of an observation's cells."""

    name: str
    start: int
    shape: tuple[int, ...]
    scale: int
    """What its counts are divided by. A field with a scale of 1 holds only zeros and ones."""
    meaning: str

    @property
    def slice(self) -> builtins.slice:
        return builtins.slice(self.start, self.start + prod(self.shape))


class Grid:
    """A field as it is written: rows of its last axis, whose columns are numbered from `first`."""

    def __init__(self, start: int, width: int, first: int) -> None:
        self.start: Final = start
        self.width: Final = width
        self.first: Final = first


FIELDS: Final[dict[str, Field]] = {}


def _add(name: str, shape: tuple[int, ...], scale: int, meaning: str, first: int = 1) -> Grid:
    start = sum([prod(field.shape) for field in FIELDS.values()])
    FIELDS[name] = Field(name, start, shape, scale, meaning)
    return Grid(start, shape[-1], first)


SEATS: Final = 4
CARDS: Final = 193
CAPSULES: Final = 7
SAMPLES: Final = 7

# The game, the turn and the open decision
RULES: Final = _add("rules", (5,), 1, "The switches of Rules that are on.")
SEAT: Final = _add(
    "seat", (SEATS,), 1, "The observer's own seat number, which some action ids use.", first=0
)
SEATED: Final = _add("seated", (SEATS,), 1, "The seats that the game has.", first=0)
ROUND: Final = _add("round", (5,), 1, "The round.")
OVER: Final = _add("over", (1,), 1, "The game is over.")
STARTING_SEAT: Final = _add(
    "starting_seat", (SEATS,), 1, "The seat that started the round.", first=0
)
TURN_SEAT: Final = _add("turn_seat", (SEATS,), 1, "Whose turn it is.", first=0)
TURN_NUMBER: Final = _add("turn_number", (1,), 200, "The turn's number.")
TURN_DECISIONS: Final = _add("turn_decisions", (1,), 20, "The decisions made in the turn.")
MOVE_POINTS: Final = _add(
    "move_points", (2,), 4, "The movement points left, and how many of them expire."
)
SECTOR_FILLED: Final = _add("sector_filled", (1,), 1, "A sector waits to be completed.")
TURN_VISITS: Final = _add(
    "turn_visits", (12,), 1, "By Body: a lasting effect has paid for a visit."
)
PROMPT_SEAT: Final = _add("prompt_seat", (SEATS,), 1, "The seat to act.", first=0)
PROMPT_KIND: Final = _add("prompt_kind", (31,), 1, "The PromptKind.")
FREE_ACTIONS: Final = _add("prompt_free_actions", (1,), 1, "Free actions may be taken first.")
REMAINING: Final = _add(
    "prompt_remaining", (1,), 4, "How many decisions like this one are still asked for."
)
PRICE: Final = _add("prompt_price", (10,), 2, "By Resource: what accepting costs.")
CAUSE_KIND: Final = _add("cause_kind", (34,), 1, "The CauseKind of the prompt's cause.")
CAUSE_BODY: Final = _add("cause_body", (12,), 1, "The cause's Body.")
CAUSE_MOON: Final = _add("cause_moon", (9,), 1, "The cause's Moon.")
CAUSE_TECH: Final = _add("cause_tech", (12,), 1, "The cause's Tech.")
CAUSE_STAR: Final = _add("cause_star", (8,), 1, "The cause's Star.")
CAUSE_SPECIES: Final = _add("cause_species", (5,), 1, "The cause's Species.")
CAUSE_COLOUR: Final = _add("cause_colour", (3,), 1, "The cause's TraceColour.")
CAUSE_SPACE: Final = _add("cause_space", (9,), 1, "The cause's space, from 1.")
CAUSE_SAMPLE: Final = _add("cause_sample", (SAMPLES,), 1, "The cause's Sample.")
PROCEDURES: Final = _add("procedures", (21,), 1, "By Procedure: it is under way.")
SCAN_PARTS: Final = _add("scan_parts", (5,), 1, "By ScanPart: the scan under way has done it.")
EXCHANGE: Final = _add("exchange", (10,), 1, "The Resource that the exchange under way is for.")

# The seats
SCORE_TENS: Final = _add(
    "score_tens", (SEATS,), 20, "By seat: the score divided by ten, rounded down.", first=0
)
SCORE_UNITS: Final = _add("score_units", (SEATS,), 10, "By seat: the score's last digit.", first=0)
POINTS: Final = _add(
    "points", (SEATS, 14), 50, "By seat and field of Points. The loss for danger is positive."
)
RESOURCES: Final = _add(
    "resources", (SEATS, 5), 5, "By seat: credits, energy, publicity, data and exofossils."
)
INCOME: Final = _add("income", (SEATS, 10), 5, "By seat and Resource: a round's income.")
PASSED: Final = _add("passed", (SEATS,), 1, "By seat: it has passed.", first=0)
HAND_SIZE: Final = _add("hand_size", (SEATS,), 5, "By seat: the cards in its hand.", first=0)
OFFER_SIZE: Final = _add(
    "offer_size", (SEATS,), 5, "By seat: the cards that it is choosing from.", first=0
)
ALIEN_BACKS: Final = _add(
    "alien_backs", (SEATS, 5), 2, "By seat and Species: the alien cards in its hand."
)
TECHS: Final = _add("techs", (SEATS, 12), 1, "By seat and Tech: it has taken one.")
COMPUTER: Final = _add(
    "computer", (SEATS, 6), 1, "By seat: the computer's top spaces that hold data."
)
TECH_SLOTS: Final = _add(
    "tech_slots", (SEATS, 4, 6), 1, "By seat and computer tech: the top space that it lies on."
)
FILLED_SLOTS: Final = _add(
    "filled_slots", (SEATS, 6), 1, "By seat and top space: the space below holds data."
)
MILESTONES: Final = _add(
    "milestones", (SEATS, 3), 3, "By seat: its resolved gold, neutral and Exertian milestones."
)
PROBES: Final = _add("probes", (SEATS, 32), 2, "By seat and space: its probes.", first=0)
PROBE_BODIES: Final = _add(
    "probe_bodies", (SEATS, 12), 2, "By seat and Body: its probes that stand on one."
)

# The board
SPACES: Final = _add("spaces", (32, 12), 1, "By space: the Body that shows.")
DISCS: Final = _add("discs", (3, 8), 1, "By disc: its offset.", first=0)
NEXT_DISC: Final = _add("next_disc", (3,), 1, "The outermost disc that the next rotation turns.")
STARS: Final = _add("stars", (8, 8), 1, "By sector: its Star.")
SIGNALS: Final = _add(
    "signals",
    (SEATS, 9),
    3,
    "By seat and sector: its signals. The ninth is the 'Oumuamua tile.",
    first=0,
)
LAST_SIGNAL: Final = _add(
    "last_signal",
    (SEATS, 9),
    6,
    "Likewise: the slot of its last signal, from 1, which breaks ties.",
    first=0,
)
WINS: Final = _add("wins", (SEATS, 8), 2, "By seat and sector: its wins.", first=0)
ORBITERS: Final = _add(
    "orbiters",
    (SEATS, 8),
    2,
    "By seat and planet, from Mercury to 'Oumuamua: its orbiters.",
    first=2,
)
LANDERS: Final = _add(
    "landers", (SEATS, 8), 2, "Likewise: its landers on the planet itself.", first=2
)
MOONS: Final = _add("moons", (SEATS, 9), 2, "By seat and Moon: its landers.")
BONUS_SPACES: Final = _add(
    "bonus_spaces",
    (SEATS, 4, 8),
    1,
    "By seat, space and planet: it covers the first-orbiter space, or lander space 1 to 3.",
    first=2,
)
TOP_TILES: Final = _add("top_tiles", (12, 4), 1, "By Tech: the TileBonus on top.")
TAKEN_TILES: Final = _add("taken_tiles", (12, 4), 1, "By Tech and TileBonus: that tile is gone.")
GOLD_SIDES: Final = _add("gold_sides", (8,), 1, "By GoldSide: it is up.")
GOLD_MARKERS: Final = _add(
    "gold_markers",
    (SEATS, 4, 4),
    1,
    "By seat and gold tile: the place of its marker, best first.",
    first=0,
)
NEUTRAL_MARKERS: Final = _add(
    "neutral_markers", (2,), 2, "The neutral markers at 20 points, and at 30."
)
DECK_SIZE: Final = _add("deck_size", (1,), 138, "The cards in the deck.")
ROUND_STACKS: Final = _add(
    "round_stacks", (4,), 5, "By round: the cards in its end-of-round stack."
)

# The cards
HAND: Final = _add(
    "hand", (CARDS,), 1, "By card: the observer holds it. Unplayed Exertian cards count."
)
OFFER: Final = _add("offer", (CARDS,), 1, "By card: the observer is choosing among these.")
ROW: Final = _add("row", (CARDS,), 1, "By card: it is in the row, or is a species' face-up card.")
DISCARDS: Final = _add("discards", (CARDS,), 1, "By card: it is discarded.")
IN_PLAY: Final = _add("in_play", (CARDS,), 1, "By card: its effect is being resolved.")
TURN_EFFECTS: Final = _add("turn_effects", (CARDS,), 1, "By card: its effect lasts for this turn.")
PROMPT_CARD: Final = _add("prompt_card", (CARDS,), 1, "By card: the prompt or its cause names it.")
KNOWN: Final = _add(
    "known_cards", (SEATS, CARDS), 1, "By seat and card: everyone knows that it is in the hand."
)
TUCKED: Final = _add("tucked", (SEATS, CARDS), 1, "By seat and card: it is tucked.")
PLAYED: Final = _add(
    "played",
    (SEATS, CARDS),
    1,
    "By seat and card: an open mission, an end-game card, a message on its way, "
    "or a played Exertian card that the observer may see.",
)
COMPLETED: Final = _add("completed", (SEATS, CARDS), 1, "By seat and card: a completed mission.")
COVERED: Final = _add(
    "covered", (3, CARDS), 1, "By space and card: that space of an open mission is covered."
)

# The species
SPECIES: Final = _add("species", (2, 5), 1, "By side: the Species, once it is discovered.")
ALIEN_DECKS: Final = _add("alien_decks", (2,), 10, "By side: the cards in its deck.", first=0)
TRACES: Final = _add(
    "traces",
    (SEATS + 1, 2, 3, 11),
    2,
    "By seat (the fifth is neutral), side and TraceColour: "
    "the markers on the overflow, the discovery space, and board spaces 1 to 9.",
    first=-1,
)
SAMPLES_LEFT: Final = _add("samples_left", (2,), 3, "The samples at Jupiter, and at Saturn.")
SAMPLE_BOARD: Final = _add(
    "sample_board", (SAMPLES, SAMPLES), 1, "By sample space of the Mascamites' board: its Sample."
)
SIGHTINGS: Final = _add(
    "sightings",
    (2, SAMPLES),
    1,
    "By Jupiter or Saturn, and Sample: the observer has seen it there.",
)
SIGHTED_AFTER: Final = _add(
    "sighted_after", (SAMPLES,), 6, "By Sample: the capsules collected before it was last seen."
)
CAPSULE_SEATS: Final = _add(
    "capsule_seats", (CAPSULES, SEATS), 1, "By capsule: its owner.", first=0
)
CAPSULE_SPACES: Final = _add("capsule_spaces", (CAPSULES, 32), 1, "By capsule: its space.", first=0)
CAPSULE_ORIGINS: Final = _add(
    "capsule_origins",
    (CAPSULES, 2),
    1,
    "By capsule: it came from Jupiter, or from Saturn.",
    first=5,
)
CAPSULE_SAMPLES: Final = _add(
    "capsule_samples", (CAPSULES, SAMPLES), 1, "By capsule of the observer: its Sample."
)
ANOMALY_SECTORS: Final = _add(
    "anomaly_sectors", (3, 8), 1, "By TraceColour: the anomaly's sector.", first=0
)
ANOMALY_REWARDS: Final = _add(
    "anomaly_rewards", (3, 10), 4, "By TraceColour and Resource: the anomaly's reward."
)
ANOMALY_LEADERS: Final = _add(
    "anomaly_leaders", (3, SEATS), 1, "By TraceColour: the seat that leads the column.", first=0
)
MESSAGE_TILES: Final = _add(
    "message_tiles", (SEATS,), 1, "By seat: a Centaurian message tile is on its way.", first=0
)
MESSAGES: Final = _add(
    "messages", (SEATS, 16), 2, "By seat and by points to go, from 0 to 15: its messages.", first=0
)
MESSAGE_REWARDS: Final = _add(
    "message_rewards", (4,), 1, "The Centaurian message rewards that are taken."
)
EXERTIAN_CARDS: Final = _add(
    "exertian_cards", (SEATS, 2), 4, "By seat: how many Exertian cards it holds, and has played."
)
EXERTIAN_MILESTONES: Final = _add(
    "exertian_milestones", (SEATS, 2), 40, "By seat: the points to go to each Exertian milestone."
)

# The solo game
DIFFICULTY: Final = _add(
    "difficulty",
    (5,),
    1,
    "The stars of a solo game. This and all later fields are zero in other games.",
)
RIVAL_PROGRESS: Final = _add("rival_progress", (12,), 1, "The rival's space on its track.")
RIVAL_TECHS: Final = _add("rival_techs", (3,), 2, "By TechKind: the rival's unspent techs.")
RIVAL_COUNTS: Final = _add(
    "rival_counts",
    (4,),
    5,
    "The rival's cards in its deck, unseen on top of it, and in reserve; and its spare messages.",
)
RIVAL_KNOWN: Final = _add("rival_known", (19,), 1, "By action card: it is known to be in the deck.")
RIVAL_PLAYED: Final = _add("rival_played", (19,), 1, "By action card: it was played in this round.")
RIVAL_CARD: Final = _add("rival_card", (19,), 1, "The action card that it revealed last.")
RIVAL_ACTION: Final = _add("rival_action", (4,), 1, "The action that it took there.")
RIVAL_ARROW: Final = _add("rival_arrow", (2,), 1, "The Side of that card's arrow.")
ROW_ORDER: Final = _add(
    "row_order", (CARDS,), 3, "By card: its place among the row's cards, from 1 at the left."
)
ROW_GAPS: Final = _add("row_gaps", (3,), 1, "The row's empty places.", first=0)
OBJECTIVES: Final = _add(
    "objectives", (3, 24), 1, "The objectives that are face up, in the pile, and spent."
)
TASKS: Final = _add("tasks", (24, 3), 1, "By face-up objective: its marked tasks.")
OBJECTIVES_LEFT: Final = _add("objectives_left", (1,), 10, "The objectives that are face down.")

SIZE: Final = sum([prod(field.shape) for field in FIELDS.values()])
