"""When puzzles were finished and seasons began, and what outlasts a removal or a Share."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("attempts", sa.Column("finished_at", sa.BigInteger()))
    op.add_column("guilds", sa.Column("season_began_at", sa.BigInteger()))
    op.create_table(
        "attempt_shares",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("day", sa.Date(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("posting_until", sa.BigInteger()),
        sa.PrimaryKeyConstraint("user_id", "day", "guild_id", name=op.f("pk_attempt_shares")),
    )
    op.create_table(
        "removed_attempts",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("last_day", sa.Date(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "guild_id", name=op.f("pk_removed_attempts")),
    )
    op.create_table(
        "vacated_seats",
        sa.Column("match_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("seat", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["match_id"],
            ["matches.id"],
            name=op.f("fk_vacated_seats_match_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("match_id", "seat", name=op.f("pk_vacated_seats")),
    )


def downgrade() -> None:
    for table in ("vacated_seats", "removed_attempts", "attempt_shares"):
        op.drop_table(table)
    op.drop_column("guilds", "season_began_at")
    op.drop_column("attempts", "finished_at")
