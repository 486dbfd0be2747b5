"""Text as editors, shells and spreadsheets save it."""

# Left to choose among all that it knows, chardet misreads short files.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
# What TextEdit and WordPad save by default. Its bytes are all text.
_RICH_TEXT = b"{\\rtf"


class NotPlainText(ValueError):
    """A picture, a word processor's document or the like."""


def decode_text(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, with every line ending made a newline."""
    import chardet  # Here, so that --help does not load it.

    encoding = chardet.detect(data, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None or data.startswith(_RICH_TEXT):
        raise NotPlainText
    # A comment in some other code page must not make the rest of its file unreadable.
    return data.decode(encoding, errors="replace").replace("\r\n", "\n").replace("\r", "\n")
