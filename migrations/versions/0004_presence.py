"""Whether each shard is connected, which servers have the bot, and erasures under way."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column(
        "heartbeats",
        sa.Column("connected", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
    op.create_table(
        "joined_guilds",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("unavailable_since", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("guild_id", name="pk_joined_guilds"),
    )
    # A match needs the bot in the server, where settings and puzzles need only its commands.
    op.execute(
        """
        INSERT INTO joined_guilds (guild_id) SELECT guild_id FROM guilds
        WHERE removed_at IS NULL
            AND EXISTS (SELECT 1 FROM matches WHERE matches.guild_id = guilds.guild_id)
        """
    )
    op.create_table(
        "erasures",
        sa.Column("of_user", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("in_guild", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("asked_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("of_user", "in_guild", name="pk_erasures"),
    )


def downgrade() -> None:
    op.drop_table("erasures")
    op.drop_table("joined_guilds")
    op.drop_column("heartbeats", "connected")
