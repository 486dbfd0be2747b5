"""Phrases that several screens share."""

from datetime import datetime

import discord

from bot.game.fleet import Fleet
from bot.game.position import Position, Shot
from bot.game.rules import RuleSet
from bot.render import text
from bot.render.heat import per_cent
from bot.service import ai
from bot.service.clocks import ALLOWANCES
from bot.storage.records import AI_SEAT, Hints, MatchRecord, Pace

BADGES = ("🔵", "🟠")
SIDE_COLOURS = (0x3B9DFF, 0xFF9A3C)
FORMER_PLAYER = "a former player"
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

PACE_LABELS = {
    Pace.LIVE: f"Live: {ALLOWANCES[Pace.LIVE].turn.total_seconds() / 60:.0f} minutes a turn",
    Pace.SLOW: f"Slow: {ALLOWANCES[Pace.SLOW].turn.total_seconds() / 3600:.0f} hours a turn",
}
HINT_LABELS = {
    Hints.THREE: "3 hints each",
    Hints.NONE: "No hints",
    Hints.UNLIMITED: "Unlimited hints (unrated)",
}


def as_text(words: str) -> str:
    """Someone's own words, kept from acting as markdown, a mention or a link."""
    escaped = discord.utils.escape_markdown(words, ignore_links=False)
    return discord.utils.escape_mentions(escaped).replace("<", r"\<").replace("://", r"\://")


def mention(user_id: int | None) -> str:
    return f"<@{user_id}>" if user_id else FORMER_PLAYER


def who(match: MatchRecord, seat: int) -> str:
    if match.is_solo and seat == AI_SEAT:
        return f"the {ai.level_of(match).title}"
    return mention(match.players[seat].user_id)


def side(match: MatchRecord, seat: int) -> str:
    return f"{BADGES[seat]} {sentence(who(match, seat))}"


def versus(match: MatchRecord) -> str:
    return f"{side(match, 0)} vs {side(match, 1)}{' (AI)' if match.is_solo else ''}"


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def percent(chance: float) -> str:
    return f"{per_cent(chance)}%"


def when(moment: datetime | None) -> str:
    """Discord shows this as "in 3 minutes", and keeps it current."""
    assert moment is not None
    return discord.utils.format_dt(moment, "R")


def link_to(match: MatchRecord) -> str:
    channel = f"https://discord.com/channels/{match.guild_id or '@me'}/{match.channel_id}"
    return f"{channel}/{match.message_id}" if match.message_id else channel


def ranked_line(place: int, member_id: int, figure: str, reader_id: int) -> str:
    # In code, so that Discord does not take the place for a list item and renumber it.
    rank = _MEDALS.get(place, f"`{place}.`")
    return f"{rank} {mention(member_id)} {figure}{' ←' * (member_id == reader_id)}"


def shot_in_words(shot: Shot, rules: RuleSet) -> str:
    ship = "" if shot.ship is None else f", {rules.ships[shot.ship].name}"
    return f"{shot.cell}: {shot.outcome.value}{ship}"


def code_block(body: str) -> str:
    return f"```\n{body}\n```"


def text_board(position: Position, fleet: Fleet | None = None, selected: int | None = None) -> str:
    grid = text.text_grid(position, fleet=fleet, selected=selected)
    meanings = text.text_legend(position, fleet=fleet, selected=selected)
    legend = " · ".join(f"`{symbols}` {meaning}" for symbols, meaning in meanings)
    return f"{code_block(grid)}\n-# {legend}\n{text.text_ships(position)}"
