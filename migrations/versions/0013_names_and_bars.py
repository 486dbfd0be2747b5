"""Each member's account name beside their nickname, and who may not rejoin a tournament."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("names", sa.Column("account_name", sa.Text()))
    op.add_column("tournaments", sa.Column("barred", sa.JSON()))
    # An open tournament is now always due to be looked at, in case its message has been deleted.
    op.execute("UPDATE tournaments SET due_at = created_at WHERE ended_at IS NULL")


def downgrade() -> None:
    op.drop_column("tournaments", "barred")
    op.drop_column("names", "account_name")
