"""The words of a start time, in every language at once, and the terms that each can stand for."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from babel import Locale
from babel.units import format_unit

from bot.game.errors import excerpt
from bot.game.plain_text import plain_text, without_accents
from bot.languages import NAMES
from bot.service.errors import Refusal
from bot.service.start_times.zone_names import MISLEADING, Named, distinct, every_name
from bot.words import _

Phrase = tuple[str, ...]
# The terms that a phrase can stand for, each with the languages in which it does.
Meanings = dict[str, set[str]]

LONGEST_TEXT = 200
_LONGEST_PHRASE = 10
_MORNING, _AFTERNOON, _EVENING = "part=1-12", "part=12-21", "part=16-27"
# What Babel's data lacks, as `term: its phrases`.
_OWN_WORDS = {
    "en": f"""today: today; tomorrow: tomorrow; today {_EVENING}: tonight; noon: midday;
        now: now, asap; later: from now; this: this; next: next; on: on, the; at: at; in: in;
        of: of; and: and; time: time; am: am, a m; a: a, an; th: st, nd, rd, th;
        oclock: o'clock, hrs; 30 minutes: half an hour; weeks: w; hours: hrs; minutes: mins;
        seconds: secs; weekday=2: weds""",
    "de": f"""today: heute; tomorrow: morgen; today {_MORNING}: heute morgen; {_MORNING}: früh;
        now: jetzt, sofort; this: diesen; on: am, den; at: um; in: in; and: und; th: .; oclock: uhr;
        next: nächste, nächsten, nächster, kommende, kommenden, kommender; weekday=5: sonnabend;
        a: ein, eine, einem, einer; 30 minutes: halbe stunde, einer halben stunde; days: tagen""",
    "es": f"""today: hoy; tomorrow: mañana; today {_MORNING}: esta mañana; now: ahora; th: o;
        {_MORNING}: por la mañana, en la mañana; this: este, esta; next: próximo, que viene; on: el;
        at: a la, a las, al; in: en, dentro de; of: de, del, por la; and: y; a: un, una;
        time: hora, horario; am: am, a m; oclock: hora, horas, hs, hrs; 30 minutes: media hora""",
    "fr": f"""today: aujourd'hui; tomorrow: demain; today {_AFTERNOON}: cet après-midi; this: ce;
        now: maintenant; next: prochain; on: le; at: à; in: dans, en; of: de; and: et; a: un, une;
        th: er; time: heure; oclock: heure, heures; 30 minutes: demi-heure, une demi-heure""",
    "pt_BR": """today: hoje; tomorrow: amanhã; now: agora; this: na, esta, este, nesta, neste;
        next: próximo, próxima, que vem; on: dia, no dia; at: à, às, ao; in: em, daqui a; th: o;
        of: de, do; and: e; a: um, uma; am: am, a m; time: horário, no horário;
        oclock: hora, horas, hs, hrs; 30 minutes: meia hora;
        weekday=5: no sábado; weekday=6: no domingo""",
    "ru": f"""today: сегодня; tomorrow: завтра; {_MORNING}: утром; {_AFTERNOON}: днём;
        {_EVENING}: вечером; now: сейчас; this: в, во, эту; next: следующий, следующую, следующее;
        at: в; in: через; of: по; and: и; time: времени; year: г, года; th: го;
        oclock: ч, час, часа, часов; 30 minutes: полчаса; weeks: неделю; minutes: минуту;
        in 1 hours: через час; in 1 days: через день; in 1 weeks: через неделю;
        weekday=2: среду; weekday=4: пятницу; weekday=5: субботу""",
}
_IN_EVERY_LANGUAGE = """pm: pm, p m; oclock: h; at: t, @; +: +; -: -;
    days: d; hours: h; minutes: m, min; seconds: s"""
_NUMBERS = {
    "en": "one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty",
    "de": "eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf fünfzehn zwanzig dreißig",
    "es": "una dos tres cuatro cinco seis siete ocho nueve diez once doce quince veinte treinta",
    "fr": "une deux trois quatre cinq six sept huit neuf dix onze douze quinze vingt trente",
    "pt_BR": "uma dois/duas três quatro cinco seis sete oito nove dez onze doze "
    "quinze vinte trinta",
    "ru": "один/одну два/две три четыре пять шесть семь восемь девять десять одиннадцать "
    "двенадцать пятнадцать двадцать тридцать",
}
_WORD = re.compile(
    r"""\d+,\d(?!\d) | \d+(?:[:./]\d+)+ | \d+(?:-\d+(?![:\d]))*  # A figure,
    | (?<=\d)(?<!:\d\d)\.(?=\s*\w)  # the dot of a German ordinal,
    | [^\W\d_]+  # a word,
    | (?![-/](?<=[^\W\d].)[^\W\d])[^\s.,!()_*`"'’‘“”„«»]  # or a symbol that is no punctuation.""",
    re.VERBOSE,
)


def meanings_in(typed: str) -> list[Meanings]:
    """Of each phrase in turn. One that is not known is refused by name."""
    written = _words_in(typed)
    words, found, at = _phrase(typed), [], 0
    while at < len(words):
        phrases = (words[at:end] for end in range(min(at + _LONGEST_PHRASE, len(words)), at, -1))
        if phrase := next(filter(_vocabulary().get, phrases), ()):
            found.append(_vocabulary()[phrase])
        elif written[at][0].isdecimal():
            # English writes no date as 20.03.2027, so an "am" before one is German.
            languages = set(NAMES) - ({"en"} if words[at].count(".") == 2 else set())
            found.append({words[at].replace(",", "."): languages})
        else:
            word = excerpt(written[at]) or ascii(written[at])
            raise Refusal(_("I don't know “{word}” as a day, a time or a place.", word=word))
        at += len(phrase) or 1
    return found


def zones_called(typed: str) -> list[Named]:
    """Slow the first time, so it is for a thread."""
    return _zones().get(_phrase(typed), []) if plain_text(typed, LONGEST_TEXT) else []


def _words_in(text: str) -> list[str]:
    text = re.sub(r"[−–—‐]", "-", unicodedata.normalize("NFKC", text))
    return _WORD.findall("".join(c for c in text if unicodedata.category(c) not in ("Cf", "Mn")))


def _phrase(text: str) -> Phrase:
    return tuple(without_accents(word.casefold()) for word in _words_in(text))


@cache
def _zones() -> dict[Phrase, list[Named]]:
    named = defaultdict(set)
    for name, zone in every_name():
        named[name].add(zone)
    found: dict[Phrase, set[Named]] = defaultdict(set)
    for name, zones in named.items():
        found[_phrase(name)] |= zones
    misleading = set(map(_phrase, MISLEADING.split(", ")))
    return {phrase: distinct(zones) for phrase, zones in found.items() if phrase not in misleading}


@cache
def _vocabulary() -> dict[Phrase, Meanings]:
    known: dict[Phrase, Meanings] = defaultdict(dict)
    for code in NAMES:
        for name, term in _words_of(code):
            known[(name,) if name == "." else _phrase(name)].setdefault(term, set()).add(code)
    everywhere = set(NAMES)
    for phrase, zones in _zones().items():
        known[phrase]["zone=" + ",".join(map(":".join, zones))] = everywhere
    return dict(known)


def _words_of(code: str) -> Iterator[tuple[str, str]]:
    entries = (entry.split(":") for entry in f"{_OWN_WORDS[code]};{_IN_EVERY_LANGUAGE}".split(";"))
    own = [(name.strip(), term.strip()) for term, names in entries for name in names.split(",")]
    yield from own
    for number, names in zip((*range(1, 13), 15, 20, 30), _NUMBERS[code].split(), strict=True):
        yield from ((name, str(number)) for name in names.split("/"))
    locale = Locale.parse(code)
    yield from _calendar_of(locale)
    # By itself, "Morgen" is tomorrow and not the morning.
    parts = _parts_of_day(locale).items()
    yield from ((name, term) for name, term in parts if (name.lower(), "tomorrow") not in own)
    for unit in ("week", "day", "hour", "minute", "second"):
        counted = (
            format_unit(count, f"duration-{unit}", width, locale=locale)
            for count in (1, 2, 5)
            for width in ("long", "short")
        )
        yield from ((words.split()[-1], f"{unit}s") for words in counted)


def _calendar_of(locale: Locale) -> Iterator[tuple[str, str]]:
    is_english = locale.language == "en"
    for kind, names in (("weekday", locale.days), ("month", locale.months)):
        # English's two-letter weekdays are left out: "Th" is also the end of "5th".
        widths = ("wide", "abbreviated", *(["short"] * (kind == "weekday" and not is_english)))
        forms = (names[use][width] for use in ("format", "stand-alone") for width in widths)
        for number, name in (pair for form in forms for pair in form.items()):
            cut_short = [name[:4], name[:5]] if is_english else [name.removesuffix("-feira")]
            yield from ((each, f"{kind}={number}") for each in (name, *cut_short))


def _parts_of_day(locale: Locale) -> dict[str, str]:
    """As `part=FROM-UNTIL`, in hours that pass 24 after midnight."""
    terms = {"noon": "noon", "midnight": "midnight"}
    for part, (rule,) in locale.day_period_rules[None].items():
        if part.startswith("morning"):
            terms[part] = _MORNING
        elif part not in terms:
            begins, ends = ((rule[edge] // 3600 - 12) % 24 + 12 for edge in ("from", "before"))
            # People stretch a part of the day by some hours, but never back before noon.
            terms[part] = "noon" if ends == 13 else f"part={max(begins - 3, 12)}-{ends + 3}"
    forms = [
        locale.day_periods[use][width]
        for use in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
    ]
    # In reverse, so that French "matin", which is the night too, stays the morning.
    parts = sorted(terms, reverse=True)
    return {form[part]: terms[part] for part in parts for form in forms if part in form}
