<%!
    def keeping_ids(code):
        """SQLite alters a table by rebuilding it, and Alembic cannot see its AUTOINCREMENT."""
        start = "batch_alter_table('matches', "
        return code.replace(start, start + "table_kwargs={'sqlite_autoincrement': True}, ")
%>\
"""${message}"""

import sqlalchemy as sa
from alembic import op
${imports if imports else ""}
revision = ${repr(up_revision)}
down_revision = ${repr(down_revision)}


def upgrade() -> None:
    ${keeping_ids(upgrades) if upgrades else "pass"}


def downgrade() -> None:
    ${keeping_ids(downgrades) if downgrades else "pass"}
