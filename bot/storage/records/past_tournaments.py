"""A server's tournaments that have ended, and who won them."""

from sqlalchemy import select, update

from bot.game.records import PastTournament
from bot.game.rules import RULE_SETS
from bot.game.tournaments.pairing import Format
from bot.storage.engine.database import Transaction
from bot.storage.schema import entrants, tournaments
from bot.storage.tournaments import IS_CHAMPION

_HAS_ENDED = tournaments.c.ended_at.is_not(None)


def of_guild(tx: Transaction, guild_id: int) -> list[PastTournament]:
    """Oldest first, without those that were called off before their first round."""
    found = (
        select(
            *tournaments.c["id", "format", "rules", "seeds", "ended_at", "season"],
            entrants.c.user_id,
        )
        .outerjoin(entrants, IS_CHAMPION)
        .where(tournaments.c.guild_id == guild_id, _HAS_ENDED, tournaments.c.round > 0)
        .order_by(tournaments.c.ended_at, tournaments.c.id)
    )
    return [
        PastTournament(tournament_id, Format(format), RULE_SETS[rules], *rest)
        for tournament_id, format, rules, *rest in tx.stream(found)
    ]


def close_season(tx: Transaction, guild_id: int, season: int) -> None:
    its_own = update(tournaments).filter_by(guild_id=guild_id, season=None).where(_HAS_ENDED)
    tx.connection.execute(its_own.values(season=season))
