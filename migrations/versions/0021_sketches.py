"""The board that a member is entering in the assistant."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.add_column("assistant_boards", sa.Column("sketch", sa.Text()))


def downgrade() -> None:
    op.drop_column("assistant_boards", "sketch")
