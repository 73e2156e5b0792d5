"""Games, their records and their players."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None

_KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("game_id", _KEY, primary_key=True),
        sa.Column("end_time", sa.BigInteger, nullable=False),
        sa.Column("listed", sa.Boolean, nullable=False),
        sa.Column("competition_id", _KEY),
        sa.Column("snapshot", sa.LargeBinary, nullable=False),
        sa.Column("ratings", sa.LargeBinary, nullable=False),
        sa.Index("games_by_time", "listed", "end_time", "game_id"),
        sa.Index("games_by_competition", "competition_id", "end_time", "game_id"),
    )
    op.create_table(
        "records",
        _part_of_a_game(),
        sa.Column("record", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "game_players",
        _part_of_a_game(),
        sa.Column("player_id", _KEY, primary_key=True),
        sa.Column("name_key", _KEY, nullable=False),
        sa.Column("end_time", sa.BigInteger, nullable=False),
        sa.Column("seat", sa.SmallInteger),
        sa.Column("public", sa.Boolean, nullable=False),
        sa.Column("kept", sa.Boolean, nullable=False),
        sa.Index("game_players_by_name", "name_key", "public", "end_time", "game_id"),
        sa.Index("game_players_by_id", "player_id", "end_time", "game_id"),
    )
    for table, key in (("purges", "player_id"), ("erasures", "name_key")):
        op.create_table(
            table,
            sa.Column(key, _KEY, primary_key=True),
            sa.Column("time", sa.BigInteger, nullable=False),
        )


def _part_of_a_game() -> sa.Column[str]:
    game = sa.ForeignKey("games.game_id", ondelete="CASCADE")
    return sa.Column("game_id", _KEY, game, primary_key=True)
