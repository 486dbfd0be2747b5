"""Text as editors, shells and spreadsheets save it."""

import math
import re

# Left to choose among all that it knows, charset-normalizer misreads short files. Latin-1 takes
# any bytes, so a comment in some other code page does not make the rest of its file unreadable.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
_NOT_ASCII = re.compile(r"[^ -~\t\r\n]")
_DOCUMENTS = (b"{\\rtf", b"PK\x03\x04", b"%PDF")


class NotPlainText(ValueError):
    """A picture, a word processor's document or the like."""


def decode_text(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, with every line ending made a newline."""
    from charset_normalizer import from_bytes  # Here, so that --help does not load it.

    # No reading is too untidy to be the best one, because a grid of emoji looks like noise. And
    # a comment that happens to say "encoding: ..." declares nothing.
    readings = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    # The library ranks them as prose, and would rather take a grid of dots for Chinese.
    plainest = min(map(str, readings), key=lambda text: len(_NOT_ASCII.findall(text)))
    return plainest.replace("\r\n", "\n").replace("\r", "\n")


def decode_plain_text(data: bytes) -> str:
    """As `decode_text`, for a file that someone has named and that may be of another kind."""
    text = decode_text(data)
    if "\0" in text or data.startswith(_DOCUMENTS):
        raise NotPlainText
    return text
