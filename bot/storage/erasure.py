"""Exporting and erasing what is stored about a member or a server."""

from typing import Any

from sqlalchemy import Table, delete, select, update

from bot.game.occupants import Forgotten
from bot.game.stages import Stage
from bot.storage.codec import SHOTS_OF_A_SEAT, decode_shots
from bot.storage.database import Transaction
from bot.storage.match_rows import OCCUPANTS
from bot.storage.schema import matches, metadata, players

_MATCH_DETAILS = ("id", "guild_id", "channel_id", "rules", "pace", "hints", "level", "stage")
_MATCH_OUTCOME = ("created_at", "ended_at", "ending", "winner")


def _tables_with(*columns: str) -> list[Table]:
    """Found by column name, so that a new table cannot be forgotten."""
    return [table for table in metadata.sorted_tables if all(name in table.c for name in columns)]


def export_member(tx: Transaction, user_id: int) -> dict[str, list[dict[str, Any]]]:
    """Their rows, their matches and the shots in them; nobody else's id or fleet."""
    theirs = select(players.c.match_id).where(players.c.user_id == user_id)
    queries = {
        table.name: select(table).where(table.c.user_id == user_id)
        for table in _tables_with("user_id")
    }
    queries["matches"] = select(*matches.c[_MATCH_DETAILS + _MATCH_OUTCOME]).where(
        matches.c.id.in_(theirs)
    )
    exported = {name: [row._asdict() for row in tx.stream(q)] for name, q in queries.items()}
    # As one string a side, which keeps thousands of matches inside Discord's size limit.
    sides = select(players.c.match_id, players.c.seat, SHOTS_OF_A_SEAT)
    exported["shots"] = [
        {
            "match_id": match_id,
            "seat": seat,
            "cells": " ".join(str(cell) for _, cell in decode_shots(fired)),
        }
        for match_id, seat, fired in tx.stream(sides.where(players.c.match_id.in_(theirs)))
        if fired
    ]
    return exported


def erase_results(tx: Transaction, user_id: int, guild_id: int | None = None) -> None:
    """In one server, or everywhere. Opponents keep their matches, against nobody."""
    theirs = select(players.c.match_id).where(players.c.user_id == user_id)
    finished = [matches.c.id.in_(theirs), matches.c.stage == Stage.OVER.value]
    if guild_id is not None:
        finished.append(matches.c.guild_id == guild_id)
    tx.connection.execute(delete(matches).where(*finished, matches.c.level.is_not(None)))
    tx.connection.execute(
        update(players)
        .where(players.c.user_id == user_id)
        .where(players.c.match_id.in_(select(matches.c.id).where(*finished)))
        .values(occupant=OCCUPANTS[Forgotten], user_id=None, rating_before=None, rating_after=None)
    )
    for table in _tables_with("user_id", "guild_id"):
        here = [] if guild_id is None else [table.c.guild_id == guild_id]
        tx.connection.execute(delete(table).where(table.c.user_id == user_id, *here))


def erase_member(tx: Transaction, user_id: int) -> None:
    """Their matches must have been finished first."""
    erase_results(tx, user_id)
    for table in _tables_with("user_id"):
        tx.connection.execute(delete(table).where(table.c.user_id == user_id))


def erase_guild(tx: Transaction, guild_id: int) -> None:
    for table in _tables_with("guild_id"):
        tx.connection.execute(delete(table).where(table.c.guild_id == guild_id))
