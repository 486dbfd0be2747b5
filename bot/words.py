"""What players read, kept as a message and its values until the reader's language is known.

`_`, `ngettext`, `pgettext` and `N_` are the names that gettext's tools look for. Give them
whole sentences, with named placeholders, and never build one from translated fragments.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from gettext import NullTranslations


@dataclass(frozen=True)
class Message:
    """A value may be another message. `str()` gives the English."""

    template: str
    values: tuple[tuple[str, object], ...] = ()
    plural: str | None = None
    count: int = 1
    context: str | None = None

    def __str__(self) -> str:
        return ENGLISH.say(self)


@dataclass(frozen=True)
class Layout:
    """Messages and values set side by side, with no words of its own to translate."""

    template: str
    parts: tuple[object, ...]
    may_wrap: bool = True

    def __str__(self) -> str:
        return ENGLISH.say(self)


@dataclass(frozen=True)
class Local:
    """A value that each language writes in its own way, such as a date."""

    write: Callable[["Language"], str]

    def __str__(self) -> str:
        return self.write(ENGLISH)


# A plain string is shown as it is: a cell, a figure or someone's own words.
Text = Message | Layout | Local | str


@dataclass(frozen=True)
class Language:
    """`locale` is whose dates and decimals it has."""

    translations: NullTranslations
    locale: str = "en_GB"

    def say(self, words: object, show: Callable[[object], str] = str) -> str:
        """`show` writes each value that is not a message, a `Local` or a whole number."""

        def filling(value: object) -> object:
            return value if isinstance(value, int) else self.say(value, show)

        if isinstance(words, Layout):
            said = words.template.format(*map(filling, words.parts))
            return said if words.may_wrap else said.replace(" ", "\N{NO-BREAK SPACE}")
        if isinstance(words, Message):
            values = {name: filling(value) for name, value in words.values}
            return self._template_of(words).format_map(values)
        return words.write(self) if isinstance(words, Local) else show(words)

    def _template_of(self, message: Message) -> str:
        if message.plural is not None:
            return self.translations.ngettext(message.template, message.plural, message.count)
        if message.context is not None:
            return self.translations.pgettext(message.context, message.template)
        return self.translations.gettext(message.template)


ENGLISH = Language(NullTranslations())


def _(template: str, /, **values: object) -> Message:
    return Message(template, tuple(values.items()))


def ngettext(one: str, many: str, count: int, /, **values: object) -> Message:
    """Both forms may use `{count}`."""
    return Message(one, (("count", count), *values.items()), many, count)


def pgettext(context: str, template: str, /, **values: object) -> Message:
    """For a word such as "Hit", which other languages say differently in different places."""
    return Message(template, tuple(values.items()), context=context)


def N_(template: str) -> str:
    """Marks a string that must stay a string for now, and becomes a `Message` when shown."""
    return template


def layout(template: str, *parts: object) -> Layout:
    return Layout(template, parts)


def unbroken(words: object) -> Layout:
    return Layout("{}", (words,), may_wrap=False)


def joined(separator: str, parts: Iterable[object]) -> Layout:
    parts = tuple(parts)
    return Layout(separator.join(["{}"] * len(parts)), parts)


def decimal(number: float, pattern: str = "0.0") -> Local:
    """`pattern` is CLDR's."""

    def write(language: Language) -> str:
        # Imported late, like all of Babel, so that the command line starts without it.
        from babel.numbers import format_decimal

        return format_decimal(number, pattern, language.locale)

    return Local(write)


def values_in(*words: object) -> Iterator[object]:
    """Every value that is not itself a message, however deep it lies."""
    for each in words:
        if isinstance(each, Layout):
            yield from values_in(*each.parts)
        elif isinstance(each, Message):
            yield from values_in(*(value for _name, value in each.values))
        else:
            yield each
