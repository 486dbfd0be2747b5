"""Display names, controls' tokens, the chosen row, overruns, and two more preferences."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "names",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("user_id", "guild_id", name=op.f("pk_names")),
    )
    op.create_index(op.f("ix_names_guild_id"), "names", ["guild_id"], unique=False)
    op.add_column("matches", sa.Column("token", sa.Text()))
    op.add_column("matches", sa.Column("parent_id", sa.BigInteger()))
    op.add_column("matches", sa.Column("aimed_row", sa.Integer()))
    op.add_column("players", sa.Column("overrun_move", sa.Integer()))
    for name, default in (("challenges", sa.true()), ("prose_boards", sa.false())):
        op.add_column(
            "members", sa.Column(name, sa.Boolean(), server_default=default, nullable=False)
        )


def downgrade() -> None:
    op.drop_column("members", "prose_boards")
    op.drop_column("members", "challenges")
    op.drop_column("players", "overrun_move")
    for name in ("aimed_row", "parent_id", "token"):
        op.drop_column("matches", name)
    op.drop_table("names")
