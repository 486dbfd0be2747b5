"""Each seat's shots and hints ahead of the match, and its time in all."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    # A match that is already there gets no bank, and so keeps its terms.
    op.add_column("players", sa.Column("bank", sa.BigInteger()))
    for name in ("ahead", "hints_ahead"):
        op.add_column("players", sa.Column(name, sa.Text()))


def downgrade() -> None:
    with op.batch_alter_table("players") as batch:
        for name in ("hints_ahead", "ahead", "bank"):
            batch.drop_column(name)
