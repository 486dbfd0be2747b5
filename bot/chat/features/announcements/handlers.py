"""The chore that posts a server's news and moves its champion's role."""

import asyncio
import logging
from datetime import date

from bot.chat.delivery.failures import UNDELIVERED
from bot.chat.features.announcements import posting, roles, screens
from bot.chat.routes import Routes
from bot.chat.sweep import SweepRound
from bot.chat.ui.screen import Screen
from bot.game.posts import Key, Kind
from bot.game.records import month_period, season_period
from bot.service.records import leaderboards
from bot.service.servers import announcements, champions
from bot.service.servers.announcements import Claim
from bot.service.transactions import Database

log = logging.getLogger(__name__)
routes = Routes()

# Every server's puzzle ends at the same midnight, and matches must not wait behind that.
_MOST_A_ROUND = 20


@routes.chore
async def announce(sweep: SweepRound) -> bool:
    due = await announcements.due(sweep.db, sweep.shards, _MOST_A_ROUND)
    outcomes = await asyncio.gather(*(_settle(sweep, key) for key in due), return_exceptions=True)
    for failure in filter(None, outcomes):
        raise failure
    return bool(due)


async def _settle(sweep: SweepRound, key: Key) -> None:
    """What is not concluded falls due again when its claim runs out."""
    claim = await announcements.claim(sweep.db, key)
    try:
        if claim and await _carry_out(sweep, claim):
            await announcements.conclude(sweep.db, key)
    except UNDELIVERED as error:
        log.warning("An announcement in server %d will be tried again: %s", key.guild_id, error)


async def _carry_out(sweep: SweepRound, claim: Claim) -> bool:
    client = sweep.publisher.outbox.client
    guild = client.get_guild(claim.key.guild_id)
    if guild is None or guild.unavailable:
        return False
    if claim.key.kind is Kind.ROLE:
        return await roles.move(client, sweep.db, guild)
    screen = await _news(sweep.db, claim.key)
    return screen is None or await posting.post(sweep, guild, claim, screen)


async def _news(db: Database, key: Key) -> Screen | None:
    """Read at the last moment, so that it names nobody who has since been erased."""
    guild_id, kind, subject = key
    if kind is Kind.CHAMPION:
        title = await champions.title_of(db, guild_id, int(subject))
        return screens.champion_screen(title) if title else None
    if kind is Kind.SEASON:
        period = season_period(int(subject))
        page = await leaderboards.page(db, guild_id, screens.NOBODY, period=period)
        return screens.season_screen(int(subject), page)
    day = date.fromisoformat(subject)
    if kind is Kind.MONTH:
        page = await leaderboards.page(db, guild_id, screens.NOBODY, period=month_period(day))
        return screens.month_screen(day, page)
    return screens.daily_screen(day, await announcements.daily_news(db, guild_id, day))
