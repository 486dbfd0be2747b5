"""Preferences, saved fleets, reviews, daily puzzles and the assistant."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "assistant_boards",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("position", sa.Text(), nullable=False),
        sa.Column("replaced_position", sa.Text(), nullable=True),
        sa.Column("rejected_text", sa.Text(), nullable=True),
        sa.Column("lens", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", name=op.f("pk_assistant_boards")),
    )
    op.create_table(
        "attempt_listings",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("day", sa.Date(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "day", "user_id", name=op.f("pk_attempt_listings")),
    )
    op.create_index(
        op.f("ix_attempt_listings_user_id"), "attempt_listings", ["user_id"], unique=False
    )
    op.create_table(
        "attempts",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("day", sa.Date(), autoincrement=False, nullable=False),
        sa.Column("cells", sa.Text(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("user_id", "day", name=op.f("pk_attempts")),
    )
    op.create_table(
        "members",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("text_boards", sa.Boolean(), nullable=False),
        sa.Column("pings", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", name=op.f("pk_members")),
    )
    op.create_table(
        "puzzles",
        sa.Column("day", sa.Date(), autoincrement=False, nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("fleet", sa.Text(), nullable=False),
        sa.Column("par", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("day", name=op.f("pk_puzzles")),
    )
    op.create_table(
        "saved_fleets",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("rules", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("fleet", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "rules", name=op.f("pk_saved_fleets")),
    )
    op.create_table(
        "spent_attempts",
        sa.Column("day", sa.Date(), autoincrement=False, nullable=False),
        sa.Column("digest", sa.Text(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("day", "digest", name=op.f("pk_spent_attempts")),
    )
    op.create_table(
        "reviews",
        sa.Column("match_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("shots", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name=op.f("fk_reviews_match_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("match_id", name=op.f("pk_reviews")),
    )


def downgrade() -> None:
    op.drop_table("reviews")
    op.drop_table("spent_attempts")
    op.drop_table("saved_fleets")
    op.drop_table("puzzles")
    op.drop_table("members")
    op.drop_table("attempts")
    op.drop_table("attempt_listings")
    op.drop_table("assistant_boards")
