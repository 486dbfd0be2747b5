"""Typed text in lower case and ordinary width, in time that grows no faster than the text."""

import re
import unicodedata

# Normalising sorts each run of accents in quadratic time, holding the GIL. So it is given
# pieces, which end where a word does.
_PIECE = re.compile(r".{1,200}(?!\S)|.{200}", re.DOTALL)


def plain_text(text: str, longest: int, *, keep_case: bool = False) -> str | None:
    """Without invisible characters. None if over `longest`, either as typed or as it becomes.

    NFKC can make a text 18 times longer.
    """
    if len(text) > longest:
        return None
    pieces, length = [], 0
    for piece in _PIECE.findall(text):
        normal = unicodedata.normalize("NFKC", piece)
        pieces.append(normal if keep_case else normal.casefold())
        length += len(pieces[-1])
        if length > longest:
            return None
    plain = "".join(pieces)
    return plain.translate({ord(c): None for c in set(plain) if unicodedata.category(c) == "Cf"})


def without_accents(word: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
