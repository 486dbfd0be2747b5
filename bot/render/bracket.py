"""A knockout's bracket, cut into sheets of up to sixteen players, which a phone can show."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from bot.game.tournaments.pairing import Decision, Pairing
from bot.render import palette as ink
from bot.render.canvas import Box, Canvas
from bot.render.captions import drawable
from bot.render.lettering import shortened, size_to_fit, text_width
from bot.render.picture import Picture
from bot.render.sheets import BANNER, HEIGHT, WIDTH
from bot.render.summaries import paragraph
from bot.words import ENGLISH, Language, Text, _, ngettext

_ROUNDS_A_SHEET = 3
_TALLEST_COLUMN = 8
_MARGIN, _GUTTER = 6, 18
_SLOT_HEIGHT = 122
_NAME_IN_ALT = 20
_ROUNDS_FROM_THE_LAST = (
    _("Final"),
    _("Semi-finals"),
    _("Quarter-finals"),
    _("Round of 16"),
    _("Round of 32"),
    _("Round of 64"),
    _("Round of 128"),
)


class Sheet(NamedTuple):
    """From `first_round` on, the pairings that lead from one `part` of that round."""

    first_round: int
    part: int
    parts: int
    rounds: int

    @property
    def columns(self) -> dict[int, range]:
        """The numbers of each round's pairings."""
        count = min(_TALLEST_COLUMN, 1 << (self.rounds - self.first_round))
        shown = range(self.first_round, self.rounds + 1)[:_ROUNDS_A_SHEET]
        return {
            number: range(self.part * (count >> step), (self.part + 1) * (count >> step))
            for step, number in enumerate(shown)
        }

    def holds(self, pairing: Pairing) -> bool:
        return pairing.number in self.columns.get(pairing.round, ())


def sheets(rounds: int, current: int) -> list[Sheet]:
    """The latest first, and back to the first round."""
    found = []
    for first in range(max(1, min(current, rounds + 1 - _ROUNDS_A_SHEET)), 0, -1):
        parts = max(1, (1 << (rounds - first)) // _TALLEST_COLUMN)
        found += [Sheet(first, part, parts, rounds) for part in range(parts)]
    return found


def round_name(number: int, rounds: int) -> Text:
    return _ROUNDS_FROM_THE_LAST[rounds - number]


def pairing_in_words(pairing: Pairing, names: Mapping[int, Text]) -> Text:
    if pairing.decision is Decision.BYE:
        return _("{player} has a bye", player=names[pairing.players[0]])
    one, other = (names[seed] for seed in pairing.players)
    if pairing.decision is None:
        return _("{one} vs {other}", one=one, other=other)
    if pairing.winner is None:
        return _("{one} and {other} both forfeited", one=one, other=other)
    winner, loser = names[pairing.winner], names[pairing.losers[0]]
    if pairing.decision is Decision.PLAYED:
        return _("{winner} beat {loser}", winner=winner, loser=loser)
    return _("{winner} beat {loser} by forfeit", winner=winner, loser=loser)


def bracket_picture(
    sheet: Sheet,
    history: Sequence[Pairing],
    names: Mapping[int, str],
    absent: Collection[int] = (),
    *,
    language: Language = ENGLISH,
) -> Picture:
    """A seed whose name is missing, or is in a script that the font lacks, goes by its number.

    The `absent` are out without having lost a match, and are struck through.
    """
    columns, stored = sheet.columns, {(p.round, p.number): p for p in history}
    tall = min(HEIGHT - BANNER.height - 4, _SLOT_HEIGHT * len(columns[sheet.first_round]))
    canvas = Canvas(WIDTH, BANNER.height + tall + 4)
    canvas.fill(BANNER, ink.SLATE)
    width = (WIDTH - 2 * _MARGIN + _GUTTER) // len(columns) - _GUTTER
    row = min(44, tall // len(columns[sheet.first_round]) // 2 - 3)
    for step, (number, pairings) in enumerate(columns.items()):
        left, slot = _MARGIN + step * (width + _GUTTER), tall // len(pairings)
        title = language.say(round_name(number, sheet.rounds))
        size = size_to_fit(title, 26, width)
        canvas.write(left + width / 2, 24, title, size, ink.WHITE, "centre", ink.SLATE)
        for index, pairing_number in enumerate(pairings):
            middle = BANNER.height + 2 + tall * (2 * index + 1) // (2 * len(pairings))
            if step:
                _draw_fork(canvas, left, middle, slot // 4)
            pairing = stored.get((number, pairing_number))
            if pairing is None:
                feeders = (stored.get((number - 1, 2 * pairing_number + n)) for n in (0, 1))
                one, other = (feeder.winner if feeder else None for feeder in feeders)
                pairing = Pairing(number, pairing_number, one, other)
            for top, seed in ((middle - row, pairing.one), (middle, pairing.other)):
                box = Box(left, top, width, row - 1)
                label = _label(pairing, seed, names, language)
                _draw_line(canvas, box, pairing, seed, label, seed in absent)
    return Picture(canvas.png(), _alt(sheet, history, names, language))


def _draw_fork(canvas: Canvas, left: int, middle: int, reach: int) -> None:
    stem = left - _GUTTER // 2 - 1
    for y in (middle - reach, middle + reach):
        canvas.fill(Box(left - _GUTTER, y - 1, _GUTTER // 2, 2), ink.MUTED)
    canvas.fill(Box(stem, middle - reach - 1, 2, 2 * reach + 2), ink.MUTED)
    canvas.fill(Box(stem, middle - 1, left - stem, 2), ink.MUTED)


def _draw_line(
    canvas: Canvas, box: Box, pairing: Pairing, seed: int | None, label: str, is_absent: bool
) -> None:
    """A winner is dark on gold, which needs no eye for colour."""
    if seed is not None and seed == pairing.winner:
        ground, lettering = ink.GOLD, ink.NIGHT
    elif seed is None or pairing.decision or is_absent:
        ground, lettering = ink.PANEL, ink.MUTED
    else:
        ground, lettering = ink.SEA, ink.WHITE
    canvas.fill(box, ground)
    middle, size, indent = box.top + box.height // 2, min(26, box.height - 4), 44
    if seed is not None:
        canvas.write(box.left + indent // 2, middle, str(seed), 18, lettering, "centre", ground)
    if label:
        label = shortened(label, size, box.width - indent - 4)
        canvas.write(box.left + indent, middle, label, size, lettering, ground=ground)
    if is_absent:
        canvas.fill(Box(box.left + indent, middle, text_width(label, size), 2), lettering)


def _label(pairing: Pairing, seed: int | None, names: Mapping[int, str], language: Language) -> str:
    if seed is None:
        return language.say(_("Bye")) if pairing.decision and pairing.players else ""
    return drawable(names.get(seed, "")) or language.say(seed_name(seed))


def seed_name(seed: int) -> Text:
    return _("Seed {number}", number=seed)


def _alt(
    sheet: Sheet, history: Sequence[Pairing], names: Mapping[int, str], language: Language
) -> str:
    """The latest round first, as a long text is cut short."""
    shown = [pairing for pairing in history if sheet.holds(pairing) and pairing.players]
    spoken: dict[int, Text] = {
        seed: names.get(seed, "")[:_NAME_IN_ALT].rstrip() or seed_name(seed)
        for pairing in shown
        for seed in pairing.players
    }
    sentences: list[Text] = [
        ngettext(
            "Knockout bracket of {count} round.",
            "Knockout bracket of {count} rounds.",
            sheet.rounds,
        )
    ]
    for number in reversed(sheet.columns):
        if results := [pairing_in_words(p, spoken) for p in shown if p.round == number]:
            said = "; ".join(map(language.say, results))
            name = round_name(number, sheet.rounds)
            sentences.append(_("{round}: {results}.", round=name, results=said))
    return paragraph(language, *sentences)
