"""Matches between friends, where the bot can only answer."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    for name in ("by_claim", "answers_only"):
        op.add_column(
            "matches", sa.Column(name, sa.Boolean(), server_default=sa.false(), nullable=False)
        )
    op.add_column("players", sa.Column("wins_over_friend", sa.Integer()))


def downgrade() -> None:
    op.drop_column("players", "wins_over_friend")
    op.drop_column("matches", "answers_only")
    op.drop_column("matches", "by_claim")
