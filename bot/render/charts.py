"""Line charts: a match shot by shot, a rating over time, and strategies compared."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from datetime import datetime
from itertools import accumulate
from statistics import fmean, median

from bot.game.position import Position
from bot.game.shots import Outcome
from bot.render import palette as ink
from bot.render.canvas import Box, png
from bot.render.palette import Colour
from bot.render.picture import Picture
from bot.render.plot import Plot, round_axis
from bot.render.summaries import paragraph
from bot.render.wording import date_in_words, day_in_words, side_name
from bot.words import ENGLISH, Language, Text, _, decimal, ngettext, pgettext

# Every other curve is dashed, so that neighbours differ by more than colour.
_CURVE_COLOURS = (
    ink.GOLD,
    ink.BLUE,
    (255, 112, 96),
    (72, 220, 170),
    ink.WHITE,
    (226, 140, 232),
    ink.ORANGE,
    ink.STEEL,
)
MOST_CURVES = len(_CURVE_COLOURS)
_MOST_DOTS = 40


def progress_picture(
    positions: tuple[Position, Position],
    expected: tuple[Sequence[float], Sequence[float]],
    *,
    language: Language = ENGLISH,
) -> Picture:
    """Each seat's hits so far, beside the running sum of `expected`, their shots' hit chances."""
    for position, chances in zip(positions, expected, strict=True):
        shots, given = len(position.shots), len(chances)
        if given != shots:
            raise ValueError(f"Each shot needs one hit chance: there are {given} for {shots}.")
    most_hits = max(sum(positions[0].rules.lengths), *map(sum, expected))
    across = round_axis(0, max(len(position.shots) for position in positions), 10)
    up = round_axis(0, most_hits, 6)
    plot = Plot(language.say(_("Hits, shot by shot")), "", Box(56, 108, 636, 306), across, up)

    sentences = [_("Chart of each player’s hits, shot by shot.")]
    for colour, chances in zip(ink.SIDE_COLOURS, expected, strict=True):
        line = [plot.at(*point) for point in enumerate(accumulate(chances, initial=0.0))]
        plot.stroke(line, ink.mix(ink.NIGHT, colour, 0.62), 3.5, dash=6)
    for seat, position in enumerate(positions):
        struck = (shot.outcome is not Outcome.MISS for shot in position.shots)
        line = [plot.at(*point) for point in enumerate(accumulate(struck, initial=0))]
        # Blue is wider and underneath, so it still shows where the two lines coincide.
        plot.stroke(line, ink.SIDE_COLOURS[seat], 7 - 2.5 * seat)
        sinkings = [n for n, shot in enumerate(position.shots, 1) if shot.outcome is Outcome.SUNK]
        for number in sinkings:
            _draw_sinking_marker(plot, *line[number], ink.SIDE_COLOURS[seat], seat)

        side, hits, due = side_name(seat), len(position.hits), decimal(sum(expected[seat]))
        caption = ngettext(
            "{side}: {count} hit, {expected} expected",
            "{side}: {count} hits, {expected} expected",
            hits,
            side=side,
            expected=due,
        )
        plot.write(16 + 352 * seat, 76, language.say(caption), ink.SIDE_COLOURS[seat], room=336)
        sentences.append(
            ngettext(
                "{side}: {hits} in {count} shot, {expected} expected.",
                "{side}: {hits} in {count} shots, {expected} expected.",
                len(position.shots),
                side=side,
                hits=ngettext("{count} hit", "{count} hits", hits),
                expected=due,
            )
        )
        if sinkings:
            numbers = ", ".join(map(str, sinkings))
            sentences.append(_("Sank a ship at shot {numbers}.", numbers=numbers))

    _draw_progress_key(plot, language)
    return Picture(png(plot.finish()), paragraph(language, *sentences))


def rating_picture(
    points: Sequence[tuple[datetime, float]], *, language: Language = ENGLISH
) -> Picture:
    """The rating after each match, evenly spaced: by date, one evening's would pile up."""
    if not points:
        raise ValueError("A rating chart needs at least one rating.")
    times, ratings = zip(*sorted(points, key=lambda point: point[0]), strict=True)
    last, low, high = len(points) - 1, min(ratings), max(ratings)
    across: dict[float, str] = {} if last else {-1: "", 1: ""}
    fields = "yMMM" if (times[-1] - times[0]).days > 300 else "MMMd"
    for index in sorted({round(last * third / 3) for third in range(4)}):
        label = language.say(date_in_words(times[index], fields))
        across[index] = "" if label in across.values() else label
    first, latest, best = round(ratings[0]), round(ratings[-1]), round(high)
    title, note = _("Rating {rating}", rating=latest), _("Best {rating}", rating=best)
    up = round_axis(low - 10, high + 10, 6)
    plot = Plot(language.say(title), language.say(note), Box(84, 80, 606, 370), across, up)

    line = [plot.at(*point) for point in enumerate(ratings)]
    plot.shade_under(line, ink.BLUE)
    plot.stroke(line, ink.BLUE, 5 if len(line) <= _MOST_DOTS else 3.5)
    for x, y in line if len(line) <= _MOST_DOTS else ():
        plot.pen.disc(x, y, 6, ink.BLUE)
    plot.pen.disc(*line[-1], 13, ink.NIGHT)
    plot.pen.disc(*line[-1], 10, ink.GOLD)

    first_day, last_day = day_in_words(times[0]), day_in_words(times[-1])
    sentences = [
        _("Chart of a rating, match by match: {rating} on {date}.", rating=latest, date=last_day)
    ]
    if last:
        sentences += [
            _("It began at {rating} on {date}.", rating=first, date=first_day),
            _("Highest {highest}, lowest {lowest}.", highest=best, lowest=round(low)),
        ]
    return Picture(png(plot.finish()), paragraph(language, *sentences))


def win_curves_picture(
    shots_by_strategy: Mapping[str, Sequence[int]], title: Text, *, language: Language = ENGLISH
) -> Picture:
    """The share of games that each strategy has won by each shot."""
    if not 1 <= len(shots_by_strategy) <= MOST_CURVES:
        most, given = MOST_CURVES, len(shots_by_strategy)
        raise ValueError(f"The chart holds 1 to {most} strategies, not {given}.")
    for name, shots in shots_by_strategy.items():
        if len(shots) == 0:
            raise ValueError(f"There are no games to draw for {name}.")
    games = {name: sorted(map(int, shots)) for name, shots in shots_by_strategy.items()}
    ranking = sorted(games, key=lambda name: fmean(games[name]))
    fewest, most = min(s[0] for s in games.values()), max(s[-1] for s in games.values())
    across = round_axis(fewest - 1, most, 6)
    up: dict[float, str] = {quarter / 4: f"{quarter * 25}%" for quarter in range(5)}
    plot = Plot(language.say(title), "", Box(80, 108, 390, 312), across, up)
    plot.write(16, 76, language.say(_("Games won")), ink.MUTED, room=454)
    plot.write(246, 478, language.say(pgettext("chart", "shots")), ink.MUTED, room=224)
    plot.write(708, 76, language.say(pgettext("chart", "mean")), ink.MUTED, room=216, align="right")

    for place, name in reversed(list(enumerate(ranking))):
        shots, colour, dash = games[name], _CURVE_COLOURS[place], 9 * (place % 2)
        fired = range(shots[0] - 1, shots[-1] + 1)
        curve = [plot.at(shot, bisect_right(shots, shot) / len(shots)) for shot in fired]
        plot.stroke(curve, colour, 4, dash)
        y, mean = 116 + 43 * place, language.say(decimal(fmean(shots)))
        plot.stroke([(492, y), (519, y)], colour, 4, dash)
        plot.write(530, y, name, colour, room=120)
        plot.write(708, y, mean, ink.WHITE, room=64, align="right")

    results = (_strategy_result(name, games[name]) for name in ranking)
    opening = _("{title}. Chart of the share of games won by each shot.", title=title)
    return Picture(png(plot.finish()), paragraph(language, opening, *results))


def _strategy_result(name: str, shots: Sequence[int]) -> Text:
    mean, middle = decimal(fmean(shots)), decimal(median(shots), "0.#")
    return _("{name}: mean {mean} shots, median {median}.", name=name, mean=mean, median=middle)


def _draw_progress_key(plot: Plot, language: Language) -> None:
    plot.stroke([(60, 476), (96, 476)], ink.PALE, 5)
    plot.write(108, 476, language.say(pgettext("chart", "hits")), ink.PALE, room=68)
    plot.stroke([(184, 476), (222, 476)], ink.MUTED, 3.5, dash=6)
    plot.write(232, 476, language.say(pgettext("chart", "expected")), ink.PALE, room=124)
    for seat in (0, 1):
        _draw_sinking_marker(plot, 376 + 26 * seat, 476, ink.SIDE_COLOURS[seat], seat)
    plot.write(422, 476, language.say(pgettext("chart", "sank a ship")), ink.PALE, room=210)
    plot.write(644, 476, language.say(pgettext("chart", "shots")), ink.MUTED, room=72)


def _draw_sinking_marker(plot: Plot, x: float, y: float, colour: Colour, seat: int) -> None:
    """A disc for one side and a diamond for the other."""
    if seat == 0:
        plot.pen.disc(x, y, 12, ink.NIGHT)
        plot.pen.disc(x, y, 10, colour)
    else:
        diamond = [(x - 11, y), (x, y - 11), (x + 11, y), (x, y + 11)]
        plot.pen.outlined(diamond, colour, ink.NIGHT, 2)
    plot.pen.disc(x, y, 3.5, ink.WHITE)
