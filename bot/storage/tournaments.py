"""Loading, saving and finding tournaments."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import Executable, and_, delete, insert, select, update

from bot.game.occupants import Member
from bot.game.records import Title
from bot.game.servers import Shards
from bot.game.tournaments.pairing import Decision, Format
from bot.game.tournaments.start import zone_written_as
from bot.game.tournaments.tournament import Close, Entrant, Fixture, Status, Tournament
from bot.storage import series
from bot.storage.engine.database import Transaction
from bot.storage.schema import entrants, matches, names, pairings, tournaments
from bot.storage.upkeep.schedule import BY, is_available, is_on, per_shards

# These fields have columns of the same name.
_OWN = [name for name in Tournament.__dataclass_fields__ if name in tournaments.c]
_FIXTURE = [name for name in Fixture.__dataclass_fields__ if name in pairings.c]
IS_CHAMPION = and_(
    entrants.c.tournament_id == tournaments.c.id, entrants.c.seed == tournaments.c.champion_seed
)


def load(tx: Transaction, tournament_id: int) -> Tournament | None:
    row = tx.connection.execute(select(tournaments).filter_by(id=tournament_id)).first()
    if row is None:
        return None
    fields: dict[str, Any] = {name: row._mapping[name] for name in _OWN} | {
        "plan": series.plan_in(row),
        "zone": row.zone and zone_written_as(row.zone),
        "close": row.close and Close(row.close),
        "barred": tuple(row.barred or ()),
        "entrants": _entrants(tx, tournament_id),
        "fixtures": _fixtures(tx, tournament_id),
        "series": series.find(tx, row.guild_id),
    }
    return Tournament(**fields)


def _entrants(tx: Transaction, tournament_id: int) -> tuple[Entrant, ...]:
    theirs = and_(names.c.user_id == entrants.c.user_id, names.c.guild_id == entrants.c.guild_id)
    found = (
        select(entrants, names.c.name)
        .outerjoin(names, theirs)
        .where(entrants.c.tournament_id == tournament_id)
        .order_by(entrants.c.joined_at, entrants.c.user_id)
    )
    return tuple(
        Entrant(Member(row.user_id, row.name), row.joined_at, row.seed, Status(row.status))
        for row in tx.connection.execute(found)
    )


def _fixtures(tx: Transaction, tournament_id: int) -> tuple[Fixture, ...]:
    found = (
        select(*(pairings.c[name] for name in _FIXTURE), matches.c.channel_id)
        .outerjoin(matches, matches.c.id == pairings.c.match_id)
        .where(pairings.c.tournament_id == tournament_id)
        .order_by(pairings.c.round, pairings.c.number)
    )
    return tuple(
        replace(Fixture(**row._asdict()), decision=row.decision and Decision(row.decision))
        for row in tx.connection.execute(found)
    )


def add(tx: Transaction, tournament: Tournament, due_at: datetime) -> None:
    row = {name: getattr(tournament, name) for name in _OWN}
    row |= {"zone": tournament.zone and str(tournament.zone), "due_at": due_at}
    tx.connection.execute(insert(tournaments), _plain(row | series.plan_columns(tournament.plan)))


def note(tx: Transaction, tournament_id: int, **columns: Any) -> None:
    tx.connection.execute(update(tournaments).filter_by(id=tournament_id).values(_plain(columns)))


def note_change(tx: Transaction, /, tournament_id: int, **columns: Any) -> None:
    """Something that the channel should see, or that may let the tournament move on."""
    note(tx, tournament_id, version=tournaments.c.version + 1, due_at=tx.now, **columns)


def leave_series(tx: Transaction, guild_id: int) -> None:
    nights = update(tournaments).filter_by(guild_id=guild_id, is_weekly=True)
    tx.connection.execute(nights.values(is_weekly=False))


def save_entrants(tx: Transaction, tournament: Tournament, changed: Sequence[Entrant]) -> None:
    rows = [
        {"user_id": e.member.user_id, "joined_at": e.joined_at, "seed": e.seed, "status": e.status}
        for e in changed
    ]
    tx.put_all(entrants, [_plain(row) | _keys(tournament) for row in rows])


def drop_entrant(tx: Transaction, tournament_id: int, user_id: int) -> None:
    tx.connection.execute(delete(entrants).filter_by(tournament_id=tournament_id, user_id=user_id))


def save_fixtures(tx: Transaction, tournament: Tournament, changed: Sequence[Fixture]) -> None:
    rows = [{name: getattr(fixture, name) for name in _FIXTURE} for fixture in changed]
    tx.put_all(pairings, [_plain(row) | _keys(tournament) for row in rows])


def _keys(tournament: Tournament) -> dict[str, int]:
    return {"tournament_id": tournament.id, "guild_id": tournament.guild_id}


def _plain(row: dict[str, Any]) -> dict[str, Any]:
    """psycopg would store an enum's name."""
    return {name: str(value) if isinstance(value, str) else value for name, value in row.items()}


def running_in(tx: Transaction, guild_id: int) -> Tournament | None:
    """From sign-up to its end. A server has at most one."""
    tournament_id = running_id(tx, guild_id)
    return None if tournament_id is None else load(tx, tournament_id)


def of_match(tx: Transaction, match_id: int) -> tuple[Tournament, Fixture] | None:
    found = select(pairings.c.tournament_id).filter_by(match_id=int(match_id))
    tournament_id = tx.connection.scalar(found)
    if tournament_id is None or (tournament := load(tx, tournament_id)) is None:
        return None
    return tournament, next(each for each in tournament.fixtures if each.match_id == match_id)


def entered_by(tx: Transaction, user_id: int) -> list[Tournament]:
    """Those that have not ended."""
    found = select(tournaments.c.id).join(entrants)
    found = found.where(entrants.c.user_id == user_id, tournaments.c.ended_at.is_(None))
    return [each for number in tx.connection.scalars(found).all() if (each := load(tx, number))]


def titles(tx: Transaction, guild_id: int | None, user_id: int | None = None) -> list[Title]:
    """Oldest first. None stands for any server or any member."""
    found = select(
        tournaments.c.id, entrants.c.user_id, *tournaments.c["format", "seeds", "ended_at"]
    ).join(entrants, IS_CHAMPION)
    if guild_id is not None:
        found = found.where(tournaments.c.guild_id == guild_id)
    if user_id is not None:
        found = found.where(entrants.c.user_id == user_id)
    rows = tx.stream(found.order_by(tournaments.c.ended_at))
    return [Title(r.id, r.user_id, Format(r.format), r.seeds, r.ended_at) for r in rows]


def due(tx: Transaction, shards: Shards, by: datetime) -> list[tuple[int, datetime]]:
    """Each one's id, and when it falls due."""
    return [(row.id, row.due_at) for row in tx.connection.execute(_due(shards), {"by": by})]


@per_shards
def _due(shards: Shards) -> Executable:
    guild_id = tournaments.c.guild_id
    return select(tournaments.c.id, tournaments.c.due_at).where(
        tournaments.c.due_at <= BY, is_on(shards, guild_id), is_available(guild_id)
    )


def running_id(tx: Transaction, guild_id: int) -> int | None:
    found = select(tournaments.c.id).filter_by(guild_id=guild_id, ended_at=None)
    return tx.connection.scalars(found).first()
