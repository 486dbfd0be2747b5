"""The language of each member, server and match."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_TABLES = ("guilds", "matches", "members", "names")


def upgrade() -> None:
    for table in _TABLES:
        op.add_column(table, sa.Column("language", sa.Text()))


def downgrade() -> None:
    for table in _TABLES:
        op.drop_column(table, "language")
