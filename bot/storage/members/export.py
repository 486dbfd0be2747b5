"""All that is stored about a member, as plain rows."""

from typing import Any

from sqlalchemy import select

from bot.storage.codec import SHOTS_OF_A_SEAT, decode_shots
from bot.storage.engine.database import Transaction
from bot.storage.schema import matches, players, reviews, tables_with

_MATCH_DETAILS = ("id", "guild_id", "channel_id", "rules", "pace", "hints", "level", "stage")
_MATCH_OUTCOME = ("created_at", "ended_at", "ending", "winner")


def of_member(tx: Transaction, user_id: int) -> dict[str, list[dict[str, Any]]]:
    """Their rows, their matches and the shots in them; nobody else's id or fleet."""
    theirs = select(players.c.match_id).where(players.c.user_id == user_id)
    queries = {
        table.name: select(table).where(table.c.user_id == user_id)
        for table in tables_with("user_id")
    }
    queries["matches"] = select(
        *matches.c[_MATCH_DETAILS + _MATCH_OUTCOME], matches.c.language
    ).where(matches.c.id.in_(theirs))
    queries["reviews"] = select(reviews).where(reviews.c.match_id.in_(theirs))
    exported = {name: [row._asdict() for row in tx.stream(q)] for name, q in queries.items()}
    for seat in exported["players"]:
        # Closed DMs are only one of the causes.
        seat["panel_not_delivered"] = seat.pop("dm_closed")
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
