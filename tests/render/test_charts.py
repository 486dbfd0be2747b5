from datetime import UTC, datetime, timedelta

import pytest

from bot.game.cells import Cell
from bot.game.matches.match import position_after
from bot.game.rules import DEFAULT_RULES
from bot.render import palette as ink
from bot.render.charts import progress_picture, rating_picture, win_curves_picture
from tests.game.notation.boards import parse_fleet
from tests.render.games import played
from tests.render.looking import colour_at, painted, pixels_of, place_of, places_of

START = datetime(2026, 3, 1, tzinfo=UTC)


class Chart:
    """Finds values as a reader does: by two labels, given with their values, on each axis."""

    def __init__(self, picture, across, up):
        self.pixels = pixels_of(picture)
        self._across = [(value, self._lowest(label)[0]) for label, value in across.items()]
        self._up = [(value, min(self._places(label))[1]) for label, value in up.items()]

    def _places(self, label):
        return places_of(self.pixels, label, 22, ink.PALE)

    def _lowest(self, label):
        return max(self._places(label), key=lambda place: place[1])

    def pixel(self, x, y):
        return tuple(
            round(start + (end - start) * (value - low) / (high - low))
            for value, ((low, start), (high, end)) in ((x, self._across), (y, self._up))
        )

    def shows(self, x, y, colour, reach=1):
        column, row = self.pixel(x, y)
        near = self.pixels[row - reach : row + reach + 1, column - reach : column + reach + 1]
        return painted(near, colour).any()

    def reads(self, text, colour, size=22):
        return place_of(self.pixels, text, size, colour)


@pytest.fixture(scope="module")
def progress():
    """Blue sinks the carrier and then misses. Orange misses and then sinks the patrol boat."""
    fleet = parse_fleet("A1 across; C1 across; E1 across; G1 across; I1 across", DEFAULT_RULES)
    water = [Cell(9, column) for column in range(8)]
    blue = position_after(fleet, [*fleet.placements[0].cells, *water[:5]])
    orange = position_after(fleet, [*water, *fleet.placements[4].cells])
    picture = progress_picture((blue, orange), ([0.8] * 10, [0.4] * 10))
    return Chart(picture, {"0": 0, "10": 10}, {"0": 0, "15": 15})


def test_progress_lines_rise_with_each_hit(progress):
    for shot, hits in ((2, 2), (4, 4), (7, 5), (10, 5)):
        assert progress.shows(shot, hits, ink.BLUE)
    for shot, hits in ((4, 0), (8, 0), (9, 1)):
        assert progress.shows(shot, hits, ink.ORANGE)
    assert not progress.shows(7, 7, ink.BLUE)


def test_progress_marks_the_shots_that_sank_a_ship(progress):
    points = [(shot, hits) for shot in range(11) for hits in range(18)]
    assert [point for point in points if progress.shows(*point, ink.WHITE)] == [(5, 5), (10, 2)]


def test_progress_dashes_the_running_sum_of_chances(progress):
    for colour, chance in ((ink.BLUE, 0.8), (ink.ORANGE, 0.4)):
        faded = ink.mix(ink.NIGHT, colour, 0.62)
        assert all(progress.shows(shot, shot * chance, faded, reach=7) for shot in (4, 8, 9))
        stretch = [8 + step / 50 for step in range(50)]
        assert not all(progress.shows(shot, shot * chance, faded) for shot in stretch)


def test_progress_captions_each_side_in_its_colour(progress):
    blue = progress.reads("Blue: 5 hits, 8.0 expected", ink.BLUE)
    assert blue < progress.reads("Orange: 2 hits, 4.0 expected", ink.ORANGE)


@pytest.mark.parametrize("stage", [0, 1, -1])
def test_progress_counts_hits_against_expectation(stage):
    positions = played(DEFAULT_RULES)[stage].positions
    picture = progress_picture(positions, tuple([0.5] * len(p.shots) for p in positions))
    hits, expected = len(positions[0].hits), len(positions[0].shots) / 2
    assert f"Blue: {hits} hit" in picture.alt
    assert f"{expected:.1f} expected" in picture.alt
    caption = f"Blue: {hits} {'hit' if hits == 1 else 'hits'}, {expected:.1f} expected"
    assert places_of(pixels_of(picture), caption, 22, ink.BLUE)


def test_ratings_are_drawn_in_order_of_time_and_evenly_spaced():
    ratings = {0: 1000.0, 1: 1180.0, 2: 940.0, 20: 1100.0}
    points = [(START + timedelta(days=day), rating) for day, rating in ratings.items()]
    picture = rating_picture(points[::-1])
    chart = Chart(picture, {"1 Mar": 0, "3 Mar": 2}, {"1000": 1000, "1100": 1100})
    for match, rating in ((0, 1000), (0.5, 1090), (1, 1180), (2, 940), (2.5, 1020)):
        assert chart.shows(match, rating, ink.BLUE)
    assert chart.shows(3, 1100, ink.GOLD)
    under, over = (colour_at(chart.pixels, *chart.pixel(0.8, rating)) for rating in (1030, 1190))
    assert under != over == ink.NIGHT
    assert chart.reads("Rating 1100", ink.WHITE, 29) < chart.reads("Best 1180", ink.WHITE, 24)


@pytest.mark.parametrize(("count", "upper"), [(1, 1010), (2, 1010), (500, 1400)])
def test_ratings_end_on_the_latest(count, upper):
    points = [(START + timedelta(days=day), 1000.0 + day) for day in range(count)]
    picture = rating_picture(points[::-1])
    assert f"match by match: {999 + count} on" in picture.alt
    pixels = pixels_of(picture)
    low, high = (place_of(pixels, str(rating), 22, ink.PALE)[1] for rating in (1000, upper))
    rows, _ = painted(pixels, ink.GOLD).nonzero()
    assert rows.mean() == pytest.approx(low + (high - low) * (count - 1) / (upper - 1000), abs=2)


def test_win_curves_show_the_share_won_by_each_shot():
    picture = win_curves_picture({"slow": [70, 90], "quick": [30, 40, 40, 60]}, "Classic")
    chart = Chart(picture, {"40": 40, "80": 80}, {"0%": 0, "100%": 1})
    for shot, share in ((29, 0), (35, 0.25), (50, 0.75), (60, 1)):
        assert chart.shows(shot, share, ink.GOLD)
    assert chart.shows(80, 0.5, ink.BLUE, reach=8)
    assert not chart.shows(80, 0.5, ink.GOLD, reach=8)


def test_win_curves_rank_the_strategies():
    picture = win_curves_picture({"slow": [90, 100], "quick": [17]}, "Classic")
    assert picture.alt.index("quick: mean 17.0") < picture.alt.index("slow: mean 95.0")
    pixels = pixels_of(picture)
    names = [place_of(pixels, "quick", 22, ink.GOLD)[1], place_of(pixels, "slow", 22, ink.BLUE)[1]]
    means = [place_of(pixels, mean, 22, ink.WHITE)[1] for mean in ("17.0", "95.0")]
    assert names == sorted(names) == pytest.approx(means, abs=4)


def test_nothing_to_draw_is_refused():
    with pytest.raises(ValueError, match="at least one"):
        rating_picture([])
    with pytest.raises(ValueError, match="no games to draw for hunt"):
        win_curves_picture({"hunt": []}, "Classic")


def test_a_shot_without_its_chance_is_refused():
    with pytest.raises(ValueError, match="there are 0 for 1"):
        progress_picture(played(DEFAULT_RULES)[1].positions, ([], []))
