"""Loading, saving and finding matches."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, bindparam, exists, func, insert, select, update

from bot.errors import UnreadableMatch
from bot.game.matches.display import Whereabouts
from bot.game.matches.engagements import Engagement, MatchKind
from bot.game.matches.match_id import MatchId
from bot.game.matches.record import MatchRecord
from bot.game.matches.stages import Ending, Stage
from bot.game.occupants import Vacant
from bot.storage.codec import SHOTS_OF_A_SEAT
from bot.storage.engine.database import Transaction
from bot.storage.engine.planner import without_index
from bot.storage.matches.rows import (
    OCCUPANTS,
    Columns,
    match_row,
    playing_in,
    record_from,
    salvaged,
    seat_row,
)
from bot.storage.members.names import NAME_OF_A_SEAT
from bot.storage.schema import matches, players, shots, signposts

# Built once, because every shot runs them. Each statement costs thread hops, so one loads all.
_THIS_MATCH = bindparam("this_match", type_=matches.c.id.type)
_LOAD = (
    select(matches, players, SHOTS_OF_A_SEAT.label("fired"), NAME_OF_A_SEAT.label("name"))
    .select_from(matches.join(players))
    .where(matches.c.id == _THIS_MATCH)
    .order_by(players.c.seat)
)
_ADD_SHOTS = insert(shots)
_UPDATE_MATCH = update(matches).where(matches.c.id == _THIS_MATCH)
_UPDATE_SEAT = update(players).where(
    players.c.match_id == _THIS_MATCH, players.c.seat == bindparam("this_seat")
)
_ENGAGEMENTS = (
    select(*matches.c["id", "channel_id", "parent_id", "pace", "level", "stage"], players.c.seat)
    .select_from(players.join(matches))
    .where(players.c.user_id == bindparam("user_id"), players.c.playing_in.is_not(None))
)
_IS_UNFINISHED = matches.c.stage.in_([stage.value for stage in Stage if stage is not Stage.OVER])

IS_WITHDRAWN = matches.c.ending.in_([Ending.DECLINED.value, Ending.CANCELLED.value])


def load(tx: Transaction, match_id: int, *, salvage: bool = False) -> MatchRecord | None:
    """With `salvage`, only who played and where: enough to end a match that cannot be read."""
    found = tx.connection.execute(_LOAD, {"this_match": int(match_id)})
    names = list(found.keys())
    rows: list[Columns] = [dict(zip(names, row, strict=True)) for row in found]
    if not rows or (isinstance(match_id, MatchId) and match_id.token != rows[0]["token"]):
        return None
    if salvage or rows[0]["ending"] == Ending.UNREADABLE:
        rows = [salvaged(row) for row in rows]
    try:
        match = tx.loaded[match_id] = record_from(rows)
    except (ValueError, LookupError) as error:
        raise UnreadableMatch(match_id) from error
    return match


def add(tx: Transaction, match: MatchRecord) -> MatchRecord:
    """Returns it with its id."""
    added = tx.connection.execute(insert(matches), match_row(match))
    assert added.inserted_primary_key is not None
    match = replace(match, id=MatchId(added.inserted_primary_key.id, match.id.token))
    tx.connection.execute(
        insert(players),
        [seat_row(match, s) | {"match_id": match.id, "seat": s.number} for s in match.seats],
    )
    tx.loaded[match.id] = match
    return match


def save(tx: Transaction, match: MatchRecord) -> MatchRecord:
    """Write what changed since this transaction loaded the match. Shots are only appended."""
    stored: MatchRecord = tx.loaded[match.id]
    if changes := _changes(match_row(stored), match_row(match)):
        tx.connection.execute(_UPDATE_MATCH, changes | {"this_match": match.id})
    has_moved = playing_in(stored) != playing_in(match)
    for before, seat in zip(stored.seats, match.seats, strict=True):
        if seat is before and not has_moved:
            continue
        if changes := _changes(seat_row(stored, before), seat_row(match, seat)):
            where = {"this_match": match.id, "this_seat": seat.number}
            tx.connection.execute(_UPDATE_SEAT, changes | where)
    if match.game and match.move > stored.move:
        new = enumerate(match.game.shots_since(stored.move), start=stored.move + 1)
        tx.connection.execute(
            _ADD_SHOTS,
            [
                {"match_id": match.id, "number": number, "seat": seat, "cell": str(shot.cell)}
                for number, (seat, shot) in new
            ],
        )
    tx.loaded[match.id] = match
    return match


def _changes(before: Columns, after: Columns) -> dict[str, Any]:
    return {name: value for name, value in after.items() if value != before[name]}


def engagements(tx: Transaction, user_id: int) -> list[Engagement]:
    """Oldest first."""
    return sorted(
        Engagement(
            *row[:3],
            MatchKind.of(row.pace, is_solo=row.level is not None),
            is_running=row.stage != Stage.CHALLENGE,
            is_own_challenge=row.stage == Stage.CHALLENGE and row.seat == 0,
        )
        for row in tx.connection.execute(_ENGAGEMENTS, {"user_id": user_id})
    )


def playing(tx: Transaction, user_id: int) -> list[int]:
    return [each.match_id for each in engagements(tx, user_id) if each.is_running]


def running(tx: Transaction, user_id: int) -> list[MatchRecord]:
    return load_all(tx, playing(tx, user_id))


def note_ended_beside(tx: Transaction, user_ids: list[int], match_id: int) -> None:
    """On those members' other matches in which they have placed a fleet."""
    theirs = players.c.user_id.in_(user_ids), players.c.playing_in.is_not(None), players.c.ready
    tx.connection.execute(update(players).where(*theirs).values(ended_beside=match_id))


def load_all(tx: Transaction, match_ids: Iterable[int]) -> list[MatchRecord]:
    return [match for match_id in match_ids if (match := load(tx, match_id))]


def unfinished_in_guild(tx: Transaction, guild_id: int, channel_id: int | None = None) -> list[int]:
    here = [] if channel_id is None else [matches.c.channel_id == channel_id]
    return _unfinished(tx, matches.c.guild_id == guild_id, *here)


def challenges_in(tx: Transaction, guild_id: int | None, channel_id: int) -> list[int]:
    """Those that are open, oldest first."""
    here = matches.c.guild_id == guild_id, matches.c.channel_id == channel_id
    found = select(matches.c.id).where(matches.c.stage == Stage.CHALLENGE.value, *here)
    return sorted(tx.connection.scalars(found))


def was_withdrawn_since(tx: Transaction, challenger: int, invited: int, since: datetime) -> bool:
    """Whether such a challenge was declined or cancelled. Anyone forgotten may be this member."""
    first = players.alias()
    found = (
        select(matches.c.id)
        .select_from(players.join(matches).join(first, first.c.match_id == matches.c.id))
        .where(players.c.user_id == invited, players.c.seat == 1, first.c.seat == 0)
        .where(func.coalesce(first.c.user_id, challenger) == challenger)
        .where(IS_WITHDRAWN, matches.c.ended_at > since)
    )
    return tx.connection.scalar(found.limit(1)) is not None


def unfinished_rematch_of(tx: Transaction, match_id: int) -> int | None:
    return next(iter(_unfinished(tx, matches.c.rematch_of == match_id)), None)


def _unfinished(tx: Transaction, *conditions: ColumnElement[bool]) -> list[int]:
    return sorted(tx.connection.scalars(select(matches.c.id).where(_IS_UNFINISHED, *conditions)))


def in_guild(tx: Transaction, guild_id: int, user_id: int) -> list[Whereabouts]:
    """The challenges that the member has made or could accept, then the running matches."""
    is_challenge = matches.c.stage == Stage.CHALLENGE.value
    is_for_them = exists().where(
        players.c.match_id == matches.c.id,
        (players.c.occupant == OCCUPANTS[Vacant]) | (without_index(players.c.user_id) == user_id),
    )
    has_own_thread = exists().where(signposts.c.match_id == matches.c.id)
    found = select(is_challenge, *matches.c["id", "channel_id", "parent_id"], has_own_thread).where(
        matches.c.guild_id == guild_id, _IS_UNFINISHED, ~is_challenge | is_for_them
    )
    return sorted((Whereabouts(*row) for row in tx.stream(found)), reverse=True)
