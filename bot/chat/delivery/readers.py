"""How each member reads, and what is known of that when the database must not be asked."""

from bot.chat.recent import Recent
from bot.chat.ui.screen import Style
from bot.game.members import Preferences
from bot.languages import language_of
from bot.service.members import languages
from bot.service.transactions import Database

_MOST_CHOICES = 20_000
_MOST_UNSTORED = 5000


def style_for(chosen: Preferences, discords_code: str) -> Style:
    return Style(
        language_of(chosen.language or discords_code),
        prefers_text=chosen.text_boards,
        prefers_prose=chosen.prose_boards,
    )


class Readers:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._chosen: Recent[int, str] = Recent(_MOST_CHOICES)
        self._unstored: Recent[int, str] = Recent(_MOST_UNSTORED)

    def chosen_by(self, user_id: int) -> str | None:
        """In `/preferences`, as this process last read it."""
        return self._chosen.get(user_id)

    def note_chosen(self, user_id: int, code: str | None) -> None:
        if code:
            self._chosen[user_id] = code
        else:
            self._chosen.pop(user_id, None)

    def note_seen(self, user_id: int, code: str) -> None:
        """For `store_seen`, which spares each shot a query."""
        self._unstored[user_id] = code

    def drop_seen(self, user_id: int) -> None:
        self._unstored.pop(user_id, None)

    async def store_seen(self) -> None:
        """All together. What a failure loses comes again with the next shot."""
        seen, self._unstored = self._unstored, Recent(_MOST_UNSTORED)
        if seen:
            for user_id, code in (await languages.keep_seen(self._db, seen)).items():
                self.note_chosen(user_id, code)
