"""Catalogues of made-up languages, in which whatever was not translated stands out."""

import re
import sys

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from bot.languages import TRANSLATED
from tests.languages.extraction import template

# Each language writes every letter as one of its own, so its words are as long as the English.
LETTERS = dict(zip(TRANSLATED, "øæðþßłŋħ", strict=False))


def made_up(english, code):
    kept = r"(\{.*?\}|(?<![\w/}])/[a-z][a-z-]+)"
    return re.sub(f"{kept}|[A-Za-z]", lambda found: found[1] or LETTERS[code], english)


def catalogue(code):
    # Greek has the plurals of English, and months without a Latin letter.
    catalog = Catalog(locale="el", fuzzy=False)
    for source in template():
        if source.pluralizable:
            forms = tuple(made_up(form, code) for form in source.id)
            catalog.add(source.id, forms, context=source.context)
        elif source.id:
            catalog.add(source.id, made_up(source.id, code), context=source.context)
    return catalog


def write_catalogues(folder):
    for code in TRANSLATED:
        with (folder / f"{code}.po").open("wb") as file:
            write_po(file, catalogue(code), width=0)
    return folder


def languages_in(words):
    return {code for code, letter in LETTERS.items() if letter * 2 in words} or {"en"}


def command_speaking(catalogue_file):
    """`battleship`, with this catalogue in place of English. It must be named en.po."""
    start = (
        "import pathlib, bot.languages as languages;"
        f"languages.FOLDER = pathlib.Path({str(catalogue_file.parent)!r});"
        "languages.TRANSLATED += ('en',);"
        "from bot.cli import main; main()"
    )
    return (sys.executable, "-c", start)
