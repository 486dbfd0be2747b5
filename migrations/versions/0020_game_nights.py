"""Weekly series, reminders, held rounds and scheduled events, and no waiting for busy players."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"

_TEN_MINUTES = 600_000
_NULLABLE: dict[str, type[sa.types.TypeEngine[Any]]] = {
    "chosen_rounds": sa.Integer,
    "zone": sa.Text,
    "remind_at": sa.BigInteger,
    "paired_at": sa.BigInteger,
    "event_id": sa.BigInteger,
}
_FLAGS = (("tournaments", "is_weekly"), ("tournaments", "is_held"), ("guilds", "has_chosen_pace"))


def upgrade() -> None:
    for name, kind in _NULLABLE.items():
        op.add_column("tournaments", sa.Column(name, kind))
    for table, name in _FLAGS:
        op.add_column(
            table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    # Live was stored for every server that chose nothing.
    op.execute("UPDATE guilds SET has_chosen_pace = (pace != 'live')")
    op.execute(
        f"UPDATE tournaments SET remind_at = starts_at - {_TEN_MINUTES}"
        " WHERE rounds = 0 AND ended_at IS NULL"
    )
    op.drop_index("ix_pairings_wait_until", "pairings")
    with op.batch_alter_table("pairings") as batch:
        batch.drop_column("wait_until")
    op.create_table(
        "series",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("parent_id", sa.BigInteger(), nullable=True),
        sa.Column("format", sa.Text(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("pace", sa.Text(), nullable=False),
        sa.Column("chosen_rounds", sa.Integer(), nullable=True),
        sa.Column("night", sa.Text(), nullable=False),
        sa.Column("zone", sa.Text(), nullable=False),
        sa.Column("misses", sa.Integer(), nullable=False),
        sa.Column("due_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", name=op.f("pk_series")),
    )
    op.create_index("ix_series_due_at", "series", ["due_at"])


def downgrade() -> None:
    op.drop_table("series")
    op.execute("DELETE FROM posts WHERE kind IN ('notice', 'event')")
    op.execute(
        "UPDATE tournaments SET close = 'cancelled' WHERE close IN ('clashed', 'not_allowed')"
    )
    op.add_column("pairings", sa.Column("wait_until", sa.BigInteger()))
    is_set = sa.text("wait_until IS NOT NULL")
    op.create_index(
        "ix_pairings_wait_until",
        "pairings",
        ["wait_until"],
        sqlite_where=is_set,
        postgresql_where=is_set,
    )
    for table, name in (*_FLAGS, *(("tournaments", name) for name in _NULLABLE)):
        op.drop_column(table, name)
