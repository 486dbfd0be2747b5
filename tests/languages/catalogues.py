"""Brings the catalogues up to date with the source, or checks them: see docs/languages.md."""

import argparse
import sys

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from bot.languages import FOLDER, NAMES, TRANSLATED
from tests.languages.extraction import template
from tests.languages.faults import faults_in


def read(code):
    with (FOLDER / f"{code}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def update(code):
    path = FOLDER / f"{code}.po"
    catalog = read(code) if path.exists() else _empty(code)
    catalog.update(template(), update_creation_date=False)
    with path.open("wb") as file:
        # Unwrapped and without line numbers, so that an entry changes only when its words do.
        write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)


def _empty(code):
    return Catalog(
        locale=code,
        header_comment=f"# {NAMES[code]}. See docs/languages.md.",
        project="discord-battleship",
        version="",
        msgid_bugs_address=" ",
        last_translator="a language model",
        language_team=code,
        fuzzy=False,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["update", "check"])
    parser.add_argument("codes", nargs="*", metavar="language", help=", ".join(TRANSLATED))
    arguments = parser.parse_args()
    if unknown := set(arguments.codes) - set(TRANSLATED):
        parser.error(f"not in bot/languages/__init__.py: {', '.join(unknown)}")
    failed = False
    for code in arguments.codes or TRANSLATED:
        if arguments.action == "update":
            update(code)
        else:
            faults = list(faults_in(read(code), template()))
            print(*faults, f"{code}: {len(faults)} faults in {len(template())} messages", sep="\n")
            failed |= bool(faults)
    sys.exit(failed)


if __name__ == "__main__":
    main()
