"""Announcements, the champion's role, signposts, and members who have left."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def _ids(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.BigInteger(), autoincrement=False, nullable=False) for name in names]


def upgrade() -> None:
    op.add_column("guilds", sa.Column("announcements_id", sa.BigInteger(), nullable=True))
    op.create_table(
        "announcements",
        *_ids("guild_id"),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("happens_at", sa.BigInteger(), nullable=False),
        sa.Column("due_at", sa.BigInteger(), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("sent_at", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("guild_id", "kind", "subject", name=op.f("pk_announcements")),
    )
    op.create_index(op.f("ix_announcements_due_at"), "announcements", ["due_at"], unique=False)
    op.create_table(
        "champion_roles",
        *_ids("guild_id", "role_id", "user_id"),
        sa.PrimaryKeyConstraint("guild_id", name=op.f("pk_champion_roles")),
    )
    op.create_table(
        "given_roles",
        *_ids("guild_id", "user_id", "role_id"),
        sa.PrimaryKeyConstraint("guild_id", "user_id", "role_id", name=op.f("pk_given_roles")),
    )
    op.create_table(
        "departures",
        *_ids("user_id", "guild_id"),
        sa.PrimaryKeyConstraint("user_id", "guild_id", name=op.f("pk_departures")),
    )
    op.create_table(
        "signposts",
        *_ids("match_id", "guild_id", "channel_id", "message_id"),
        sa.PrimaryKeyConstraint("match_id", name=op.f("pk_signposts")),
    )


def downgrade() -> None:
    for table in ("signposts", "departures", "given_roles", "champion_roles", "announcements"):
        op.drop_table(table)
    op.drop_column("guilds", "announcements_id")
