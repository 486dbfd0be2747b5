"""Why a shard cannot send, for `battleship health`."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("heartbeats", sa.Column("send_fault", sa.Text()))


def downgrade() -> None:
    op.drop_column("heartbeats", "send_fault")
