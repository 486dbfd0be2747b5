"""Discord's limits on a message's text, and cutting text to fit one."""

CONTENT = 2000
TITLE, DESCRIPTION, ALT_TEXT = 256, 4096, 1024
# Less than a footer's own limit, as an embed's parts may come to only 6,000 in all.
FOOTER = 6000 - TITLE - DESCRIPTION
PINGS = 100

_FENCE = "```"


def size(text: str) -> int:
    """In UTF-16 units. Discord does not say how it counts, and no way gives more."""
    return len(text.encode("utf-16-le", "replace")) // 2


def cut(text: str, most: int) -> str:
    """To whole lines where it has several, and marked as cut."""
    if size(text) <= most:
        return text
    room = max(0, most - len(f"\n{_FENCE}\n…"))
    kept = text.encode("utf-16-le", "replace")[: 2 * room].decode("utf-16-le", "ignore")
    lines = kept.rpartition("\n")[0]
    if not lines:
        return f"{kept}…" if kept else ""
    return f"{lines}\n{_FENCE}\n…" if lines.count(_FENCE) % 2 else f"{lines}\n…"
