"""A new tournament, whether an organiser asks for it or a series does."""

import secrets
from datetime import datetime, timedelta

from bot.game.posts import Kind
from bot.game.tournaments.plan import Plan
from bot.game.tournaments.start import Start
from bot.game.tournaments.tournament import Tournament
from bot.service.matches.access import TIME_TO_SHOW, Place
from bot.service.posts import owe
from bot.service.tournaments import notices
from bot.storage import tournaments
from bot.storage.engine.database import Transaction

REMINDER = timedelta(minutes=10)


def add(
    tx: Transaction, place: Place, plan: Plan, start: Start | None, *, is_weekly: bool = False
) -> Tournament:
    assert place.guild_id is not None
    tournament = Tournament(
        id=1 + secrets.randbits(52),
        guild_id=place.guild_id,
        channel_id=place.channel_id,
        parent_id=place.parent_id,
        plan=plan,
        created_at=tx.now,
        starts_at=start.at if start else None,
        zone=start.zone if start else None,
        remind_at=reminder_for(start.at, tx.now) if start else None,
        is_weekly=is_weekly,
    )
    tournaments.add(tx, tournament, due_at=tx.now + TIME_TO_SHOW)
    owe(tx, notices.key_of(tournament, Kind.TOURNAMENT))
    return tournament


def reminder_for(starts_at: datetime, now: datetime) -> datetime | None:
    """None if the start is so near that whoever hears of it now needs no reminding."""
    return starts_at - REMINDER if starts_at - REMINDER > now else None
