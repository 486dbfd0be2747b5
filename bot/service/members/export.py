"""A member's data as a file to keep."""

import asyncio
import io
import json
import zipfile
from typing import Any

from bot.service.transactions import Database, reads
from bot.storage.members import export

_FILE_NAME = "battleship-data"


async def as_json(db: Database, user_id: int) -> bytes:
    tables = await reads(export.of_member)(db, user_id)
    return await asyncio.to_thread(_encoded, tables)


async def as_file(db: Database, user_id: int, most_bytes: int) -> tuple[str, bytes] | None:
    """Its name and contents, zipped if need be. None if even that is too large."""
    name, data = f"{_FILE_NAME}.json", await as_json(db, user_id)
    if len(data) > most_bytes:
        name, data = f"{_FILE_NAME}.zip", await asyncio.to_thread(_zipped, name, data)
    return (name, data) if len(data) <= most_bytes else None


def _encoded(tables: dict[str, list[dict[str, Any]]]) -> bytes:
    encoder = json.JSONEncoder(indent=2, ensure_ascii=False, default=lambda day: day.isoformat())
    # Piece by piece, as joining millions of pieces at once would hold up every other thread.
    file = io.BytesIO()
    for piece in encoder.iterencode(tables):
        file.write(piece.encode())
    return file.getvalue()


def _zipped(name: str, data: bytes) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return file.getvalue()
