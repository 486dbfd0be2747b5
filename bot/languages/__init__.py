"""The languages that the bot speaks: English, and one for each gettext catalogue beside this."""

from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from bot.words import ENGLISH, Language

FOLDER = Path(__file__).parent

# By the code that is stored and names the catalogue. Each goes by its own name for itself.
NAMES = {
    "de": "Deutsch",
    "en": "English",
    "es": "Español",
    "fr": "Français",
    "pt_BR": "Português do Brasil",
    "ru": "Русский",
}
TRANSLATED = tuple(code for code in NAMES if code != "en")


@cache
def code_for(locale: str) -> str:
    """Of the language for one of Discord's locales, such as es-419."""
    candidates = (locale.replace("-", "_"), locale.partition("-")[0])
    return next((code for code in candidates if code in NAMES), "en")


@cache
def language_of(code: str | None) -> Language:
    """English for any code that has no catalogue."""
    if code not in TRANSLATED:
        return ENGLISH
    # Imported late, because the command line speaks only English.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    # Compiled in memory, so that there is no file to build or to go stale.
    compiled = BytesIO()
    with (FOLDER / f"{code}.po").open("rb") as source:
        catalogue = read_po(source)
    write_mo(compiled, catalogue)
    compiled.seek(0)
    return Language(GNUTranslations(compiled), str(catalogue.locale))


def prepare() -> None:
    """Read every catalogue now, so that no answer waits for one."""
    for code in TRANSLATED:
        language_of(code)
