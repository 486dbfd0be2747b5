"""What every drawing function returns."""

from dataclasses import dataclass, field

MAX_ALT_LENGTH = 1024


@dataclass(frozen=True)
class Picture:
    """An image file with its alt text, which is cut to the length that Discord allows."""

    data: bytes = field(repr=False)
    alt: str
    extension: str = "png"

    def __post_init__(self) -> None:
        if len(self.alt) > MAX_ALT_LENGTH:
            whole_words = self.alt[: MAX_ALT_LENGTH - 1].rsplit(" ", 1)[0]
            object.__setattr__(self, "alt", whole_words + "…")
