"""The season in which each tournament ended, once that season is over."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.add_column("tournaments", sa.Column("season", sa.Integer()))
    # Only the current season's start was kept, so of several earlier ones none can be told.
    op.execute(
        """
        UPDATE tournaments SET season = (
            SELECT CASE WHEN guilds.season = 2 THEN 1 ELSE 0 END FROM guilds
            WHERE guilds.guild_id = tournaments.guild_id
                AND tournaments.ended_at < guilds.season_began_at
        )
        """
    )


def downgrade() -> None:
    op.drop_column("tournaments", "season")
