"""The tables. Change them only together with a migration."""

from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    false,
    text,
    true,
)

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


class Moment(TypeDecorator[datetime]):
    """Unix milliseconds: no time zone to lose, and the same arithmetic in every database."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else (value - _EPOCH) // _MILLISECOND

    def process_result_value(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else _EPOCH + value * _MILLISECOND


metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)


def tables_with(*columns: str) -> list[Table]:
    """Found by column name, so that a new table cannot be forgotten."""
    return [table for table in metadata.sorted_tables if all(name in table.c for name in columns)]


def _required(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _key(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _match_key() -> Column[int]:
    return Column("match_id", ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True)


def _index_where_set(column: str) -> Index:
    """Leaves finished matches out, so that they cost the running ones nothing."""
    is_set = text(f"{column} IS NOT NULL")
    return Index(None, column, sqlite_where=is_set, postgresql_where=is_set)


matches = Table(
    "matches",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("guild_id", BigInteger),
    _required("channel_id", BigInteger),
    Column("message_id", BigInteger),
    _required("rules", Text),
    _required("pace", Text),
    _required("hints", Text),
    _required("stage", Text),
    _required("created_at", Moment),
    _required("first_seat", Integer),
    Column("unrated", Text),
    Column("rematch_of", BigInteger),
    Column("level", Text),
    Column("ai_seed", BigInteger),
    Column("salt", Text),
    Column("ending", Text),
    Column("ended_by", Integer),
    Column("winner", Integer),
    Column("ended_at", Moment),
    Column("clock_started_at", Moment),
    Column("deadline", Moment),
    Column("remind_at", Moment),
    Column("ping_message_id", BigInteger),
    Column("ping_version", Integer),
    _required("version", Integer),
    Column("catch_up_at", Moment),
    Column("origin", Text, nullable=False, server_default="challenge"),
    Column("token", Text),
    Column("parent_id", BigInteger),
    Column("by_claim", Boolean, nullable=False, server_default=false()),
    Column("answers_only", Boolean, nullable=False, server_default=false()),
    Column("language", Text),
    Column("occasion", Text),
    # Each seat's, in milliseconds. They are beside the clock so that a shot updates one row.
    Column("bank_0", BigInteger),
    Column("bank_1", BigInteger),
    Column("seal", Text),
    Index(None, "guild_id", "stage"),
    _index_where_set("rematch_of"),
    _index_where_set("deadline"),
    _index_where_set("remind_at"),
    _index_where_set("catch_up_at"),
    # Old buttons carry match ids, so the id of a deleted match must never come back.
    sqlite_autoincrement=True,
)

players = Table(
    "players",
    metadata,
    _match_key(),
    _key("seat", Integer),
    Column("user_id", BigInteger),
    Column("playing_in", BigInteger),
    Column("fleet", Text),
    _required("draft_number", Integer),
    Column("rejected_text", Text),
    _required("ready", Boolean),
    _required("dm_closed", Boolean),
    _required("hints_used", Integer),
    _required("shots", Integer),
    _required("hits", Integer),
    Column("rating_before", Integer),
    Column("rating_after", Integer),
    Column("occupant", Text, nullable=False, server_default="member"),
    Column("wins_over_friend", Integer),
    Column("hinted_shot", Integer),
    Column("aimed_shot", Integer),
    Column("aimed_row", Integer),
    Column("had_overtime", Boolean, nullable=False, server_default=false()),
    Column("ahead", Text),
    Column("hints_ahead", Text),
    Column("ended_beside", BigInteger),
    Index(None, "user_id", "playing_in"),
)

shots = Table(
    "shots",
    metadata,
    _match_key(),
    _key("number", Integer),
    _required("seat", Integer),
    _required("cell", Text),
    sqlite_with_rowid=False,
)

# One row for each member of each leaderboard, kept up as results come in.
standings = Table(
    "standings",
    metadata,
    _key("guild_id", BigInteger),
    _key("period", Text),
    _key("rules", Text),
    _key("user_id", BigInteger),
    Column("mu", Double),
    Column("sigma", Double),
    Column("rating", Integer),
    _required("wins", Integer),
    _required("losses", Integer),
    Column("fewest_shots", Integer),
    Column("streak", Integer),
    Index(None, "user_id"),
    Index(None, "guild_id", "period", "rules", "rating", "user_id"),
    Index(None, "guild_id", "period", "rules", "wins", "user_id"),
    Index(None, "guild_id", "period", "rules", "fewest_shots", "user_id"),
    Index(None, "guild_id", "period", "rules", "streak", "user_id"),
)

guilds = Table(
    "guilds",
    metadata,
    _key("guild_id", BigInteger),
    _required("channel_ids", JSON),
    _required("threads", Boolean),
    _required("rules", Text),
    _required("pace", Text),
    _required("hints", Text),
    _required("season", Integer),
    Column("season_began_at", Moment),
    Column("removed_at", Moment),
    Column("announcements_id", BigInteger),
    Column("language", Text),
    Column("time_zone", Text),
    Column("challenge_role_id", BigInteger),
    Column("has_chosen_pace", Boolean, nullable=False, server_default=false()),
    _index_where_set("removed_at"),
)

# When an open challenge in each channel, or in one of its threads, last pinged that role.
role_pings = Table(
    "role_pings",
    metadata,
    _key("guild_id", BigInteger),
    _key("channel_id", BigInteger),
    _required("pinged_at", Moment),
)

# The ledger of what is posted once: see `game/posts.py`.
posts = Table(
    "posts",
    metadata,
    _key("guild_id", BigInteger),
    _key("kind", Text),
    _key("subject", Text),
    _key("user_id", BigInteger),
    Column("match_id", ForeignKey("matches.id", ondelete="CASCADE")),
    _required("happens_at", Moment),
    Column("due_at", Moment),
    _required("tries", Integer),
    Column("channel_id", BigInteger),
    Column("sent_at", Moment),
    Column("fingerprint", Text),
    Column("message_id", BigInteger),
    Index(None, "user_id"),
    _index_where_set("due_at"),
    _index_where_set("match_id"),
)

# `user_id` is the admin who chose the role, and on whose authority it is given.
champion_roles = Table(
    "champion_roles",
    metadata,
    _key("guild_id", BigInteger),
    _required("role_id", BigInteger),
    _required("user_id", BigInteger),
    Column("confirmed_ids", JSON),
)

given_roles = Table(
    "given_roles",
    metadata,
    _key("guild_id", BigInteger),
    _key("user_id", BigInteger),
    _key("role_id", BigInteger),
)

departures = Table(
    "departures", metadata, _key("user_id", BigInteger), _key("guild_id", BigInteger)
)

# Not tied to `matches`, so that a signpost is settled even if its match is erased.
signposts = Table(
    "signposts",
    metadata,
    _key("match_id", BigInteger),
    _required("guild_id", BigInteger),
    _required("channel_id", BigInteger),
    _required("message_id", BigInteger),
)

heartbeats = Table(
    "heartbeats",
    metadata,
    _key("shard_count", Integer),
    _key("shard_id", Integer),
    _required("seen_at", Moment),
    _required("expected_by", Moment),
    Column("connected", Boolean, nullable=False, server_default=false()),
    Column("send_fault", Text),
)

# The servers that the bot itself is in. Others may have added only its commands.
joined_guilds = Table(
    "joined_guilds", metadata, _key("guild_id", BigInteger), Column("unavailable_since", Moment)
)

# Erasures under way, with 0 for every member or every server. The columns are named so that an
# erasure does not find its own row.
erasures = Table(
    "erasures",
    metadata,
    _key("of_user", BigInteger),
    _key("in_guild", BigInteger),
    _required("asked_at", Moment),
)

synced_commands = Table(
    "synced_commands",
    metadata,
    _key("application_id", BigInteger),
    _required("digest", Text),
)

members = Table(
    "members",
    metadata,
    _key("user_id", BigInteger),
    _required("text_boards", Boolean),
    _required("pings", Boolean),
    Column("challenges", Boolean, nullable=False, server_default=true()),
    Column("prose_boards", Boolean, nullable=False, server_default=false()),
    Column("language", Text),
)

names = Table(
    "names",
    metadata,
    _key("user_id", BigInteger),
    _key("guild_id", BigInteger),
    _required("name", Text),
    Column("language", Text),
    Column("account_name", Text),
    Index(None, "guild_id"),
)

saved_fleets = Table(
    "saved_fleets",
    metadata,
    _key("user_id", BigInteger),
    _key("rules", Text),
    _required("fleet", Text),
)

# Each seat's skill is null if it never fired, or if the review is from before shots had grades.
reviews = Table(
    "reviews",
    metadata,
    _match_key(),
    _required("shots", JSON),
    Column("skill_0", Double),
    Column("skill_1", Double),
)

puzzles = Table(
    "puzzles",
    metadata,
    _key("day", Date),
    _required("rules", Text),
    _required("fleet", Text),
    Column("par", Integer),
)

attempts = Table(
    "attempts",
    metadata,
    _key("user_id", BigInteger),
    _key("day", Date),
    _required("cells", Text),
    Column("score", Integer),
    Column("finished_at", Moment),
)

# An attempt is listed only in the servers where its member has opened it.
attempt_listings = Table(
    "attempt_listings",
    metadata,
    _key("guild_id", BigInteger),
    _key("day", Date),
    _key("user_id", BigInteger),
    Index(None, "user_id"),
)

# An admin removed the member's results, so puzzles up to this day no longer count in that server.
removed_attempts = Table(
    "removed_attempts",
    metadata,
    _key("user_id", BigInteger),
    _key("guild_id", BigInteger),
    _required("last_day", Date),
)

# An erased member's seats in the last day's rated matches, as short hashes that last as long.
vacated_seats = Table(
    "vacated_seats",
    metadata,
    _match_key(),
    _key("seat", Integer),
    _required("digest", Text),
    _required("expires_at", Moment),
)

# Those who played today and were then forgotten, as short hashes that last until midnight.
spent_attempts = Table("spent_attempts", metadata, _key("day", Date), _key("digest", Text))

assistant_boards = Table(
    "assistant_boards",
    metadata,
    _key("user_id", BigInteger),
    _required("position", Text),
    Column("replaced_position", Text),
    Column("rejected_text", Text),
    Column("lens", Text, key="scoring", nullable=False),
    _required("version", Integer),
    Column("sketch", Text),
)

# The id is random, so that no button from before a restored backup can find another tournament.
# `due_at` is when the sweep should next look at it.
tournaments = Table(
    "tournaments",
    metadata,
    _key("id", BigInteger),
    _required("guild_id", BigInteger),
    _required("channel_id", BigInteger),
    Column("parent_id", BigInteger),
    Column("message_id", BigInteger),
    _required("format", Text),
    _required("rules", Text),
    _required("pace", Text),
    _required("created_at", Moment),
    Column("starts_at", Moment),
    _required("seeds", Integer),
    _required("rounds", Integer),
    _required("round", Integer),
    Column("close", Text),
    Column("ended_at", Moment),
    Column("champion_seed", Integer),
    # Set when its season ends. 0 is one that ended before this was kept, and can't be told.
    Column("season", Integer),
    _required("version", Integer),
    _required("shown_version", Integer),
    Column("blocked_since", Moment),
    Column("due_at", Moment),
    Column("barred", JSON(none_as_null=True)),
    Column("chosen_rounds", Integer),
    Column("zone", Text),
    Column("remind_at", Moment),
    Column("paired_at", Moment),
    Column("event_id", BigInteger),
    Column("is_weekly", Boolean, nullable=False, server_default=false()),
    Column("is_held", Boolean, nullable=False, server_default=false()),
    Index(None, "guild_id", "ended_at"),
    _index_where_set("due_at"),
)

# `night` is what the clocks of `zone` will show, which no change to that zone's rules can move.
series = Table(
    "series",
    metadata,
    _key("guild_id", BigInteger),
    _required("channel_id", BigInteger),
    Column("parent_id", BigInteger),
    _required("format", Text),
    _required("rules", Text),
    _required("pace", Text),
    Column("chosen_rounds", Integer),
    _required("night", Text),
    _required("zone", Text),
    _required("misses", Integer),
    _required("due_at", Moment),
    Index(None, "due_at"),
)

# The only link from a member to a seed.
entrants = Table(
    "entrants",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id", ondelete="CASCADE"), primary_key=True),
    _key("user_id", BigInteger),
    _required("guild_id", BigInteger),
    _required("joined_at", Moment),
    Column("seed", Integer),
    _required("status", Text),
    Index(None, "user_id"),
)

# `one`, `other`, `first` and `winner` are seeds.
pairings = Table(
    "pairings",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id", ondelete="CASCADE"), primary_key=True),
    _key("round", Integer),
    _key("number", Integer),
    _required("guild_id", BigInteger),
    Column("one", Integer),
    Column("other", Integer),
    Column("first", Integer),
    Column("decision", Text),
    Column("winner", Integer),
    Column("match_id", BigInteger),
    _required("replays", Integer),
    _index_where_set("match_id"),
)
