"""Reads a position file however it was saved."""

import os
import sys
from pathlib import Path

from bot.text_files import NotPlainText, decode_text

_MOST_BYTES = 64 * 1024


class UnreadableFile(ValueError):
    """Worded for the person who named the file."""


def read_position_file(name: str) -> str:
    """The text of the file, or of standard input if `name` is `-`."""
    source = "Standard input" if name == "-" else name
    try:
        saved = _first_bytes(name, _MOST_BYTES + 1)
    except OSError as error:
        # Windows reports a folder as a lack of permission.
        cause = "It is a folder" if os.path.isdir(name) else error.strerror  # noqa: PTH112
        raise UnreadableFile(f"{source} cannot be read. {cause}.") from None
    if len(saved) > _MOST_BYTES:
        raise UnreadableFile(f"{source} is over 64 KiB, too large to be a position.")
    try:
        return decode_text(saved)
    except NotPlainText:
        raise UnreadableFile(
            f"{source} is not plain text. Save the position as a .txt file."
        ) from None


def _first_bytes(name: str, count: int) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(count) if sys.stdin else b""
    with Path(name).open("rb") as file:
        return file.read(count)
