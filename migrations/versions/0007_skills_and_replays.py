"""Each side's skill in a review, and where replays have been posted."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("reviews", sa.Column("skill_0", sa.Double(), nullable=True))
    op.add_column("reviews", sa.Column("skill_1", sa.Double(), nullable=True))
    op.create_table(
        "replays",
        sa.Column("match_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("claimed_at", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name=op.f("fk_replays_match_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("match_id", "user_id", name=op.f("pk_replays")),
    )
    op.create_index(op.f("ix_replays_user_id"), "replays", ["user_id"], unique=False)


def downgrade() -> None:
    op.drop_table("replays")
    op.drop_column("reviews", "skill_1")
    op.drop_column("reviews", "skill_0")
