"""What a start time may say in other languages. All are read at once, whoever types them."""

import re
import unicodedata
from functools import cache

from babel import Locale

from bot.languages import TRANSLATED

# Patterns by the English that they mean, tried in this order, and without accents. A word that
# is also English, or has two meanings, looks at its neighbours.
_PATTERNS = {
    "half an hour": "(einer? )?halben? stunde|media hora|meia hora|(une )?demi[- ]heure|полчаса",
    "in 1 hour": r"через час",
    "in": r"dentro de|daqui a|dans|через|en(?= \d| un| half)|em(?= \d| um| half)",
    "noon": "mittags?|mediodia|midi|meio[- ]dia|полдень",
    "midnight": "mitternacht|medianoche|minuit|meia[- ]noite|полночь",
    "today evening": "esta (noche|noite)|ce soir",
    "morning": "morgens|vormittags?|(de|por) la manana|(da|de) manha|(du )?matin|утр(а|ом)",
    "afternoon": "nachmittags?|((de|por) la |da |a )tarde|(de l')?apres-midi|днем",
    "evening": "abends?|((de|por) la )noche|(da |a )noite|(du )?soir|вечер(а|ом)",
    "today": "heute|hoy|aujourd'hui|hoje|сегодня",
    "tomorrow": "morgen|manana|demain|amanha|завтра",
    "next": r"nachste[nr]?|kommende[nr]?|proxim[oa]|prochaine?|que v(iene|em)|следующ\w+",
    "now": "jetzt|sofort|ahora|maintenant|agora|сеичас",
    "weeks": "wochen?|semanas?|semaines?|недел[июья]",
    "days": "tag(en?)?|dias?|jours?|j|день|дня|днеи",
    "hours": "stunden?|std",
    # These serve for a wait and for a time of day alike.
    "h": "uhr|horas?|hs|heures?|час(а|ов)?|ч",
    "minutes": "minuten|minutos?|минут[уы]?|мин",
    "seconds": "sekunden?|segundos?|secondes?|секунд[уы]?",
    "at": r"(um|a las?|as|a|в)(?= \d)",
    "one": "eine[mr]?|un[ae]?|uma?|одну|один",
    "and": r"und|y|e|и|et(?= \d+ ?min)",
    "on": r"^am|am(?= \w+tag| mittwoch| \d\d?\.( |\d\d?\.( |$)))|den|el|le|na|no|во?",
    "of": "del?|do|по",
    "time": r"horario|времени|(?<=\d )(года|г\.?)",
    "wednesday": "среду",
    "friday": "пятницу",
    "saturday": "субботу|sonnabend",
    "cet": "mez",
    "cest": "mesz",
    "msk": "мск|москве|московскому",
    "brt": "brasilia",
}
_WHOLE_WORDS = {
    english: re.compile(rf"(?<![^\W\d])(?:{pattern})(?![^\W\d])")
    for english, pattern in _PATTERNS.items()
}


def plain(text: str) -> str:
    """In lower case and ordinary width, without accents."""
    parts = unicodedata.normalize("NFKD", text).casefold().replace("’", "'")
    return "".join(c for c in parts if unicodedata.category(c) not in ("Cf", "Mn"))


def in_english(text: str) -> str:
    """Of `plain` text. Words that are not known are left for the reader to refuse."""
    # "Hora de Madrid" names a zone, and "1er" a day.
    text = re.sub(r"(?<!\d)(?<!\d )\b(hora|heure) de\b|(?<=\d)(er|o)\b|-feira", "", text)
    for english, pattern in _WHOLE_WORDS.items():
        text = pattern.sub(english, text)
    return re.sub(r"[^\W\d]+", lambda word: _calendar().get(word[0], word[0]), text)


def foreign_cities() -> dict[str, str]:
    """Each time zone by what these languages call its city."""
    return {
        names["city"]: zone
        for code in TRANSLATED
        for zone, names in Locale.parse(code).time_zones.items()
        if "city" in names
    }


@cache
def _calendar() -> dict[str, str]:
    """Weekdays only in full: Spanish "mar" is Tuesday, and March."""
    english, words = Locale("en"), {}
    for locale in map(Locale.parse, TRANSLATED):
        for use in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                for number, name in locale.months[use][width].items():
                    words[plain(name).rstrip(".")] = english.months[use]["wide"][number].lower()
        for number, name in locale.days["format"]["wide"].items():
            weekday = plain(name).removesuffix("-feira")
            words[weekday] = english.days["format"]["wide"][number].lower()
    return words
