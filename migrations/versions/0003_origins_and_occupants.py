"""What began each match, and what sits in each seat."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column(
        "matches", sa.Column("origin", sa.Text(), server_default="challenge", nullable=False)
    )
    op.add_column(
        "players", sa.Column("occupant", sa.Text(), server_default="member", nullable=False)
    )
    op.execute("UPDATE matches SET origin = 'rematch' WHERE rematch_of IS NOT NULL")
    op.execute("UPDATE matches SET origin = 'solo' WHERE level IS NOT NULL")
    # A second seat that was never dealt a fleet was open to anyone, unless the match shows that
    # someone was asked.
    op.execute(
        """
        UPDATE players SET occupant = (
            SELECT CASE
                WHEN players.seat = 1 AND level IS NOT NULL THEN 'ai'
                WHEN players.seat = 1 AND players.fleet IS NULL AND rematch_of IS NULL
                    AND coalesce(ended_by, 0) = 0 THEN 'vacant'
                ELSE 'forgotten'
            END
            FROM matches WHERE matches.id = players.match_id
        )
        WHERE user_id IS NULL
        """
    )


def downgrade() -> None:
    op.drop_column("players", "occupant")
    op.drop_column("matches", "origin")
