"""The archive's tables. A change to them needs a migration, and a new SCHEMA."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
)

SCHEMA = 1
VERSION_TABLE = "archive_schema"

# Pages go on from a key, so keys must sort in the database as they do in Python.
_KEY = Text().with_variant(Text(collation="C"), "postgresql")

metadata = MetaData()

# All times are microseconds since 1970.
games = Table(
    "games",
    metadata,
    Column("game_id", _KEY, primary_key=True),
    Column("end_time", BigInteger, nullable=False),
    Column("listed", Boolean, nullable=False),
    Column("competition_id", _KEY),
    # A StoredGame without its state.
    Column("snapshot", LargeBinary, nullable=False),
    # A StoredRatedGame. Empty if the game was not rated.
    Column("ratings", LargeBinary, nullable=False),
    Index("games_by_time", "listed", "end_time", "game_id"),
    Index("games_by_competition", "competition_id", "end_time", "game_id"),
)

# Apart from `games`, so that lists read small rows.
records = Table(
    "records",
    metadata,
    Column("game_id", _KEY, ForeignKey("games.game_id", ondelete="CASCADE"), primary_key=True),
    # Compressed with zlib. It has no names, so erasing one needn't touch it.
    Column("record", LargeBinary, nullable=False),
)

# Each player whom a game names: its seats and its creator.
players = Table(
    "game_players",
    metadata,
    Column("game_id", _KEY, ForeignKey("games.game_id", ondelete="CASCADE"), primary_key=True),
    Column("player_id", _KEY, primary_key=True),
    # The same for everyone who has had the name.
    Column("name_key", _KEY, nullable=False),
    Column("end_time", BigInteger, nullable=False),
    # Null if the game is no part of the player's history.
    Column("seat", SmallInteger),
    # Whether anyone may see the game in that history.
    Column("public", Boolean, nullable=False),
    # A purge deletes a game once it is kept for none of its players.
    Column("kept", Boolean, nullable=False),
    Index("game_players_by_name", "name_key", "public", "end_time", "game_id"),
    Index("game_players_by_id", "player_id", "end_time", "game_id"),
)

# The operator's purges and erasures, which also apply to games that were still on their way here.
purges = Table(
    "purges",
    metadata,
    Column("player_id", _KEY, primary_key=True),
    Column("time", BigInteger, nullable=False),
)
erasures = Table(
    "erasures",
    metadata,
    Column("name_key", _KEY, primary_key=True),
    Column("time", BigInteger, nullable=False),
)
