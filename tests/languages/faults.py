"""What can be wrong with a catalogue."""

import re
from collections import Counter
from gettext import c2py
from string import Formatter

from tests.languages.extraction import room_for

# What Discord acts on: emphasis, code, a command's name, a line's end and how a line starts.
_MARKUP = re.compile(r"\*+|`|__|~~|\|\||\n|(?<![\w/}])/[a-z][a-z-]+|^(?:-#|#+|-|>) ", re.MULTILINE)
# For a ship's name or a number, in a label.
_ROOM_FOR_A_VALUE = 12


def faults_in(catalog, template):
    for message in [*catalog, *catalog.obsolete.values()]:
        if message.id and template.get(message.id, message.context) is None:
            yield f"stale: {message.id!r}"
    for source in template:
        if source.id:
            found = catalog.get(source.id, source.context)
            yield from (f"{fault}: {source.id!r}" for fault in _faults(found, source, catalog))


def _faults(message, source, catalog):
    forms = _forms(message.string) if message else ()
    if not any(forms):
        yield "missing"
    elif message.fuzzy or _forms(message.id) != _forms(source.id):
        yield "fuzzy"
    elif source.pluralizable and (len(forms) != catalog.num_plurals or not all(forms)):
        yield "missing a plural form"
    else:
        numbers = Counter(map(c2py(catalog.plural_expr), range(200)))
        for index, form in enumerate(forms):
            # Russian's first form serves 21 too, and that of French serves 0.
            is_just_one = source.pluralizable and numbers[index] == 1
            yield from _faults_of_form(form, source, is_just_one)


def _faults_of_form(form, source, is_just_one):
    english = _forms(source.id)
    try:
        fields = _fields(form)
    except ValueError:
        yield "unmatched brace"
        return
    wanted = _fields(english[-1])
    count = {("count", "", None)} if source.pluralizable else set()
    if fields - wanted - count or wanted - fields - (count if is_just_one else set()):
        yield "changed placeholder"
    if Counter(_MARKUP.findall(form)) not in [Counter(_MARKUP.findall(each)) for each in english]:
        yield "changed markdown or command"
    room = room_for(source)
    if room and len(re.sub(r"\{.*?\}", "x" * _ROOM_FOR_A_VALUE, form)) > room:
        yield f"longer than {room} characters"


def _forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def _fields(text):
    return {tuple(field) for _text, *field in Formatter().parse(text) if field[0] is not None}
