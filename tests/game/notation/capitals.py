from gettext import NullTranslations

from bot.words import Language


class Capitals(NullTranslations):
    """A catalogue in which whatever was translated stands out."""

    def gettext(self, message):
        parts = message.replace("}", "{").split("{")
        return "".join(f"{{{part}}}" if at % 2 else part.upper() for at, part in enumerate(parts))

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


CAPITALS = Language(Capitals())
