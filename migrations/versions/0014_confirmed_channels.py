"""The hidden channels for which an admin has confirmed the champion's role."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("champion_roles", sa.Column("confirmed_ids", sa.JSON()))


def downgrade() -> None:
    op.drop_column("champion_roles", "confirmed_ids")
