"""Keeping a timed tournament among its server's scheduled events, where the bot may."""

import asyncio
import logging
from datetime import timedelta
from typing import Any

import discord
from discord import EventStatus

from bot.chat.delivery.failures import UNDELIVERED, is_passing, log_failure
from bot.chat.features.tournaments import wording
from bot.chat.sweep import SweepRound
from bot.chat.ui.wording import address_of
from bot.game.posts import Kind, Post
from bot.game.tournaments.tournament import Tournament
from bot.service import posts
from bot.service.posts import Claimed
from bot.service.tournaments import listings
from bot.words import Language, _, joined

log = logging.getLogger(__name__)

_MOST_A_ROUND = 5
# Discord ends an event at its stated time, and for good.
_WHILE_HELD = timedelta(days=1)
_LONGEST = timedelta(days=365)


async def keep_in_step(sweep: SweepRound) -> bool:
    """Apart from the director, so that a rate limit on events holds up no match."""
    due = await posts.due(sweep.db, sweep.shards, (Kind.EVENT,), _MOST_A_ROUND)
    await asyncio.gather(*(_settle(sweep, post) for post in due))
    return bool(due)


async def _settle(sweep: SweepRound, post: Post) -> None:
    """What is not noted falls due again when its claim runs out."""
    outbox, key = sweep.publisher.outbox, post.key
    try:
        held = await posts.claim(sweep.db, key)
    except Claimed:
        return
    tournament = await listings.subject_of(sweep.db, key)
    guild = outbox.client.get_guild(key.guild_id)
    if not (held and tournament and guild and guild.me):
        return
    event_id = tournament.event_id
    if guild.me.guild_permissions.create_events:
        language = (await outbox.style_in(guild.id, tournament.channel_id)).language
        try:
            event_id = await _list(guild, tournament, language, is_retry=held.tries > 1)
        except UNDELIVERED as error:
            log_failure(log, logging.INFO, f"Tournament {tournament.id}'s event is behind", error)
            if is_passing(error):
                return
    await listings.note_listed(sweep.db, key, tournament, event_id)


async def _list(
    guild: discord.Guild, tournament: Tournament, language: Language, *, is_retry: bool
) -> int | None:
    """Returns the event's id. One that a moderator has deleted or ended is not made again."""
    event, location = None, address_of(guild.id, tournament.channel_id)
    if tournament.event_id:
        event = await guild.fetch_scheduled_event(tournament.event_id, with_counts=False)
    elif is_retry:  # The last try may have got through.
        found = await guild.fetch_scheduled_events(with_counts=False)
        event = next(
            (e for e in found if (e.creator_id, e.location) == (guild.me.id, location)), None
        )
    if tournament.close:
        if event:
            await event.delete()
        return None
    if event:
        await _update(event, tournament, language)
    elif not tournament.has_started:
        event = await guild.create_scheduled_event(
            entity_type=discord.EntityType.external,
            privacy_level=discord.PrivacyLevel.guild_only,
            location=location,
            **_details(tournament, language),
        )
    return event.id if event else None


async def _update(
    event: discord.ScheduledEvent, tournament: Tournament, language: Language
) -> None:
    details = _details(tournament, language)
    changes = {name: value for name, value in details.items() if getattr(event, name) != value}
    if tournament.has_started and event.status is EventStatus.scheduled:
        changes["status"] = EventStatus.active
    if changes and event.status in (EventStatus.scheduled, EventStatus.active):
        await event.edit(**changes)


def _details(tournament: Tournament, language: Language) -> dict[str, Any]:
    """The whole server sees it, so it names no player."""
    assert tournament.starts_at is not None
    since = tournament.paired_at or tournament.starts_at
    length = min(tournament.longest_left + _WHILE_HELD * tournament.is_held, _LONGEST)
    # Started early, it may end before its stated start, which Discord would refuse.
    end = max(since + length, tournament.starts_at + timedelta(minutes=1))
    joining = _("To play, press Join on the tournament's message in that channel.")
    details = {
        "name": language.say(wording.TITLES[tournament.format]),
        "description": language.say(joined("\n", (wording.terms(tournament.plan), joining))),
        "end_time": end.replace(microsecond=0),
    }
    return details if tournament.has_started else details | {"start_time": tournament.starts_at}
