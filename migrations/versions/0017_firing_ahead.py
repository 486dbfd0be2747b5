"""Each seat's shots and hints ahead of the match, and its time in all."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    # A match that is already there gets no bank, and so keeps its terms.
    for name in ("bank_0", "bank_1"):
        op.add_column("matches", sa.Column(name, sa.BigInteger()))
    for name in ("ahead", "hints_ahead"):
        op.add_column("players", sa.Column(name, sa.Text()))


def downgrade() -> None:
    for name in ("hints_ahead", "ahead"):
        op.drop_column("players", name)
    for name in ("bank_1", "bank_0"):
        op.drop_column("matches", name)
