"""Several matches in a channel, the AI's seal as it was shown, and a role for open challenges."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"

ITS_CHALLENGE = "FROM matches WHERE matches.id = players.match_id AND stage = 'challenge'"


def upgrade() -> None:
    with op.batch_alter_table("players") as players:
        players.drop_constraint(op.f("uq_players_user_id_playing_in"), type_="unique")
        players.add_column(sa.Column("ended_beside", sa.BigInteger()))
    op.create_index(op.f("ix_players_user_id_playing_in"), "players", ["user_id", "playing_in"])
    op.execute(
        f"UPDATE players SET playing_in = (SELECT channel_id {ITS_CHALLENGE})"
        f" WHERE user_id IS NOT NULL AND EXISTS (SELECT 1 {ITS_CHALLENGE})"
    )
    op.add_column("matches", sa.Column("seal", sa.Text()))
    op.add_column("guilds", sa.Column("challenge_role_id", sa.BigInteger()))
    op.create_table(
        "role_pings",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("channel_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("pinged_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "channel_id", name=op.f("pk_role_pings")),
    )


def downgrade() -> None:
    """It fails, and changes nothing, while a member has two matches running in one channel."""
    op.drop_table("role_pings")
    op.drop_column("guilds", "challenge_role_id")
    op.drop_column("matches", "seal")
    op.execute(f"UPDATE players SET playing_in = NULL WHERE EXISTS (SELECT 1 {ITS_CHALLENGE})")
    op.drop_index(op.f("ix_players_user_id_playing_in"), "players")
    with op.batch_alter_table("players") as players:
        players.drop_column("ended_beside")
        players.create_unique_constraint(
            op.f("uq_players_user_id_playing_in"), ["user_id", "playing_in"]
        )
