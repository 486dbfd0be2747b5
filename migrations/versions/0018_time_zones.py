"""Each server's time zone."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("guilds", sa.Column("time_zone", sa.Text()))


def downgrade() -> None:
    op.drop_column("guilds", "time_zone")
