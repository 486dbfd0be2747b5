"""One ledger for all that is posted once, in place of three tables and a tournament's flags."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

_TWO_MINUTES = 120_000
_PIECES_A_POST = 8
_INTO = (
    "INSERT INTO posts (guild_id, kind, subject, user_id, match_id,"
    " happens_at, due_at, tries, channel_id, sent_at, message_id) "
)
# The last moment at which the bot is known to have run, and so may have sent something.
_LAST_SEEN = "coalesce((SELECT max(seen_at) FROM heartbeats), t.created_at)"


def _number(name: str, *, nullable: bool = False) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger(), autoincrement=False, nullable=nullable)


def upgrade() -> None:
    op.create_table(
        "posts",
        _number("guild_id"),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        _number("user_id"),
        sa.Column("match_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite")),
        _number("happens_at"),
        _number("due_at", nullable=True),
        sa.Column("tries", sa.Integer(), nullable=False),
        _number("channel_id", nullable=True),
        _number("sent_at", nullable=True),
        sa.Column("fingerprint", sa.Text()),
        _number("message_id", nullable=True),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name=op.f("fk_posts_match_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("guild_id", "kind", "subject", "user_id", name=op.f("pk_posts")),
    )
    op.create_index(op.f("ix_posts_user_id"), "posts", ["user_id"])
    for column in ("due_at", "match_id"):
        is_set = sa.text(f"{column} IS NOT NULL")
        name = op.f(f"ix_posts_{column}")
        op.create_index(name, "posts", [column], sqlite_where=is_set, postgresql_where=is_set)

    op.execute(
        f"{_INTO} SELECT a.guild_id, kind, subject, 0, NULL, happens_at, due_at, tries,"
        " CASE WHEN sent_at IS NOT NULL THEN announcements_id END, sent_at, NULL"
        " FROM announcements a LEFT JOIN guilds g ON g.guild_id = a.guild_id"
    )
    # Where a share went was not kept, so 0 stands for its message.
    day = "to_char(day, 'YYYY-MM-DD')" if op.get_bind().dialect.name == "postgresql" else "day"
    op.execute(
        f"{_INTO} SELECT guild_id, 'share', {day}, user_id, NULL,"
        f" coalesce(posting_until - {_TWO_MINUTES}, 0), posting_until, 1, NULL,"
        f" posting_until - {_TWO_MINUTES}, CASE WHEN posting_until IS NULL THEN 0 END"
        " FROM attempt_shares"
    )
    op.execute(
        f"{_INTO} SELECT CASE WHEN user_id = 0 THEN coalesce(guild_id, 0) ELSE 0 END, 'replay',"
        " CAST(match_id AS TEXT), user_id, match_id, claimed_at,"
        f" CASE WHEN r.message_id IS NULL THEN claimed_at + {_TWO_MINUTES} END, 1, r.channel_id,"
        " claimed_at, r.message_id FROM replays r JOIN matches m ON m.id = r.match_id"
    )
    _move_what_tournaments_owe()

    for table in ("announcements", "attempt_shares", "replays"):
        op.drop_table(table)
    with op.batch_alter_table("tournaments") as batch:
        batch.drop_column("told_round")
        batch.drop_column("is_end_told")
    with op.batch_alter_table("pairings") as batch:
        batch.drop_column("is_told")


def _move_what_tournaments_owe() -> None:
    """Each may have been sent just before a crash, so each is looked for before it is sent."""
    run = op.get_bind().execute

    def owe(t: sa.Row[Any], kind: str, *details: object, at: int, user_id: int = 0) -> None:
        subject = " ".join(map(str, (t.id, *details)))
        values = {"guild": t.guild_id, "kind": kind, "subject": subject, "user": user_id, "at": at}
        row = "(:guild, :kind, :subject, :user, NULL, :at, :at, 1, NULL, :at, NULL)"
        run(sa.text(f"{_INTO} VALUES {row}"), values)

    untold = f"SELECT t.*, {_LAST_SEEN} AS seen_at FROM tournaments t WHERE NOT is_end_told"
    for t in run(sa.text(untold)).all():
        this = {"id": t.id, "round": t.round}
        if t.close == "channel_lost":
            present = "SELECT user_id FROM entrants WHERE tournament_id = :id AND status = 'in'"
            for (user_id,) in run(sa.text(present), this).all():
                owe(t, "end", at=t.seen_at, user_id=user_id)
        elif t.close and t.close != "bot_removed":
            owe(t, "end", at=t.seen_at)
        if t.close:
            continue
        if t.message_id is None:
            owe(t, "tournament", at=t.created_at)
        pairings = "SELECT * FROM pairings WHERE tournament_id = :id AND round = :round"
        fixtures = run(sa.text(f"{pairings} AND NOT is_told ORDER BY number"), this).all()
        for fixture in fixtures:
            if fixture.match_id and not fixture.decision:
                owe(t, "call", fixture.match_id, at=t.seen_at)
        news = [fixture.number for fixture in fixtures if fixture.decision]
        batches = [news[n : n + _PIECES_A_POST] for n in range(0, len(news), _PIECES_A_POST)]
        if t.told_round < t.round:
            owe(t, "news", "start", *(batches.pop(0) if batches else ()), at=t.seen_at)
        for batch in batches:
            owe(t, "news", *batch, at=t.seen_at)


def downgrade() -> None:
    """A tournament's notices that are still owed are not sent."""
    for table, column, kind, default in (
        ("tournaments", "told_round", sa.Integer(), sa.text("0")),
        ("tournaments", "is_end_told", sa.Boolean(), sa.false()),
        ("pairings", "is_told", sa.Boolean(), sa.true()),
    ):
        op.add_column(table, sa.Column(column, kind, nullable=False, server_default=default))
    op.execute("UPDATE tournaments SET told_round = round, is_end_told = ended_at IS NOT NULL")
    op.create_table(
        "announcements",
        _number("guild_id"),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        _number("happens_at"),
        _number("due_at"),
        sa.Column("tries", sa.Integer(), nullable=False),
        _number("sent_at", nullable=True),
        sa.PrimaryKeyConstraint("guild_id", "kind", "subject", name=op.f("pk_announcements")),
    )
    op.create_index(op.f("ix_announcements_due_at"), "announcements", ["due_at"])
    op.create_table(
        "attempt_shares",
        _number("user_id"),
        sa.Column("day", sa.Date(), nullable=False),
        _number("guild_id"),
        _number("posting_until", nullable=True),
        sa.PrimaryKeyConstraint("user_id", "day", "guild_id", name=op.f("pk_attempt_shares")),
    )
    op.create_table(
        "replays",
        sa.Column("match_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        *map(_number, ("user_id", "claimed_at", "channel_id")),
        _number("message_id", nullable=True),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name=op.f("fk_replays_match_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("match_id", "user_id", name=op.f("pk_replays")),
    )
    op.create_index(op.f("ix_replays_user_id"), "replays", ["user_id"])
    day = "CAST(subject AS DATE)" if op.get_bind().dialect.name == "postgresql" else "subject"
    for table, columns, kinds in (
        (
            "announcements",
            "guild_id, kind, subject, happens_at, due_at, tries, sent_at",
            "'daily', 'month', 'season', 'champion', 'role'",
        ),
        ("attempt_shares", f"user_id, {day}, guild_id, due_at", "'share'"),
        (
            "replays",
            "match_id, user_id, happens_at, coalesce(channel_id, 0), message_id",
            "'replay'",
        ),
    ):
        op.execute(f"INSERT INTO {table} SELECT {columns} FROM posts WHERE kind IN ({kinds})")
    op.drop_table("posts")
