"""Every picture and text board, in a made-up language that has no ASCII letters."""

import ast
import re
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import cache, partial
from gettext import NullTranslations
from pathlib import Path

import pytest

import bot
from bot.game.position import Position
from bot.game.rules import DEFAULT_RULES, RULE_SETS, Ship
from bot.render import boards, canvas, charts, heatmaps, lettering, replay
from bot.render import palette as ink
from bot.render.captions import ENEMY_FLEET, YOUR_FLEET
from bot.render.text import heat_legend, text_legend, text_ships
from bot.render.wording import day_in_words, kind_heading, ships_of_kind
from bot.words import ENGLISH, Language
from tests.render.games import midway, played, rough_chances
from tests.render.looking import pixels_of, places_of

# A lone capital is a row.
ENGLISH_WORD = re.compile(r"[A-Za-z]{2,}|[a-z]")
LITERAL_ARGUMENTS = {"_": 1, "N_": 1, "ngettext": 2, "pgettext": 2}


@cache
def marked():
    """The messages that an extractor can see, by their leading literal arguments."""
    found = set()
    for package in ("game", "render"):
        for file in (Path(bot.__file__).parent / package).glob("*.py"):
            for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                    arguments = node.args[: LITERAL_ARGUMENTS.get(node.func.id, 0)]
                    found.add(tuple(getattr(argument, "value", None) for argument in arguments))
    return found


class MadeUp(NullTranslations):
    """Writes each letter as `letter`, in the messages that could be in a catalogue."""

    def __init__(self, letter="ø"):
        super().__init__()
        self._letter = letter

    def _translate(self, key, template):
        assert key in marked()
        return re.sub(r"(\{.*?\})|[A-Za-z]", lambda found: found[1] or self._letter, template)

    def gettext(self, message):
        return self._translate((message,), message)

    def pgettext(self, context, message):
        return self._translate((context, message), message)

    def ngettext(self, one, many, count):
        return self._translate((one, many), one if count == 1 else many)


MADE_UP = Language(MadeUp(), locale="el")


def drawings():
    for rules in RULE_SETS.values():
        for match in (played(rules)[0], midway(rules), played(rules)[-1]):
            told, fleet = match.positions[0], match.fleets[1]
            yield partial(boards.match_picture, match.positions, match.turn)
            yield partial(
                boards.match_picture,
                match.positions,
                0,
                turns=match.last_turns(2),
                titles=(YOUR_FLEET, ENEMY_FLEET),
                own_fleet=match.fleets[0],
            )
            yield partial(boards.final_picture, match)
            yield partial(boards.fleet_picture, fleet, told)
            yield partial(boards.target_picture, told)
        yield partial(boards.target_picture, told, fleet)
        yield partial(boards.fleet_picture, fleet)
        yield partial(boards.fleet_picture, fleet, selected=1)
    end, told = played(DEFAULT_RULES)[-1], midway(DEFAULT_RULES).positions[0]
    *picks, chosen = told.open_cells[:4]
    heat = partial(heatmaps.heatmap_picture, told, rough_chances(told), picks=picks, played=chosen)
    yield heat
    yield partial(heat, percentages=False)
    yield partial(heatmaps.habit_picture, rough_chances(told))
    yield partial(replay.replay_picture, end)
    yield partial(
        charts.progress_picture, end.positions, [[0.3] * len(p.shots) for p in end.positions]
    )
    for last_year in (2026, 2028):
        days = (datetime(2026, 1, 1, tzinfo=UTC), datetime(last_year, 5, 1, tzinfo=UTC))
        yield partial(charts.rating_picture, [(day, 1000.0) for day in days])
    yield partial(charts.win_curves_picture, {"1": [40, 50]}, DEFAULT_RULES.label)


def test_every_picture_function_is_tried():
    offered = {
        name
        for module in (boards, charts, heatmaps, replay)
        for name in vars(module)
        if name.endswith("_picture")
    }
    assert {draw.func.__name__ for draw in drawings()} == offered


def test_no_picture_holds_unmarked_english(monkeypatch):
    written, label, mask = [], canvas._label, lettering._mask

    def noting(draw, text, *style):
        written.append(text)
        return draw(text, *style)

    monkeypatch.setattr(canvas, "_label", partial(noting, label))
    monkeypatch.setattr(lettering, "_mask", partial(noting, mask))
    for draw in drawings():
        # English goes first, so that a cache which ignores the language gives it back.
        english = draw()
        written.clear()
        picture = draw(language=MADE_UP)
        assert picture.data != english.data
        assert "ø" in "".join(written)
        assert not ENGLISH_WORD.findall(" ".join([picture.alt, *written])), draw.func


def test_a_long_translation_is_shrunk_and_a_longer_one_is_cut():
    picture = boards.target_picture(Position(DEFAULT_RULES), language=Language(MadeUp("ææææ")))
    pixels, note = pixels_of(picture), f"5 {'æ' * 8} 5 {'æ' * 24}"
    assert [size for size in range(12, 25) if places_of(pixels, note, size, ink.WHITE)] == [12]
    endless = Language(MadeUp("æ" * 30))
    match = midway(DEFAULT_RULES)
    assert (
        pixels_of(boards.match_picture(match.positions, 0, language=endless)).shape == pixels.shape
    )


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=list(RULE_SETS))
def test_no_text_board_holds_unmarked_english(rules):
    match = midway(rules)
    told = match.positions[0]
    legend = text_legend(told, fleet=match.fleets[1], selected=0) + text_legend(Position(rules))
    phrases = [MADE_UP.say(meaning) for _, meaning in legend] + [
        *map(MADE_UP.say, text_ships(told))
    ]
    for percentages in (True, False):
        key = heat_legend(told, best=told.open_cells[0], percentages=percentages)
        phrases += [MADE_UP.say(meaning) for _, meaning in key]
    for phrase in phrases:
        assert "ø" in phrase
        assert not ENGLISH_WORD.findall(phrase)


def test_days_are_worded_in_the_language():
    assert str(day_in_words(date(2026, 1, 1))) == "1 January 2026"
    for month in range(1, 13):
        day = date(2026, month, 9)
        assert ENGLISH.say(day_in_words(day)) == f"9 {day:%B} 2026"
        assert re.fullmatch("9 [^ -~]+ 2026", MADE_UP.say(day_in_words(day)))


def test_every_kind_that_a_fleet_repeats_has_a_plural():
    fleets = ([ship.kind for ship in rules.ships] for rules in RULE_SETS.values())
    for kind in {kind for kinds in fleets for kind in kinds if kinds.count(kind) > 1}:
        assert str(ships_of_kind(kind, 2)) == f"2 {kind}s"
        assert str(kind_heading(kind, 2)) == f"{kind}s"


def test_an_unknown_kind_is_counted_without_guessing_its_plural():
    rules = replace(DEFAULT_RULES, ships=(Ship("Ferry 1", 2), Ship("Ferry 2", 2)))
    assert [*map(str, text_ships(Position(rules)))] == ["Afloat: 2 × Ferry."]
