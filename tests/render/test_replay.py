import numpy as np

from bot.game.cells import board_cells
from bot.game.matches.match import Match
from bot.game.rules import DEFAULT_RULES
from bot.render import palette as ink
from bot.render.boards import final_picture
from bot.render.canvas import Box
from bot.render.grid import Grid
from bot.render.replay import replay_picture
from tests.render.games import opened, played
from tests.render.looking import painted, pixels_of, within


def test_the_longest_match_is_small_and_its_frames_are_exact():
    start = match = played(DEFAULT_RULES)[0]
    orders = [iter(sorted(board_cells(10), key=f.ship_at.__contains__)) for f in start.fleets[::-1]]
    stages = [start]
    while match.winner is None:
        stages.append(match := match.fire(next(orders[match.turn])))
    picture = replay_picture(match)
    gif = opened(picture)
    assert (match.move, gif.n_frames, picture.extension) == (199, 200, "gif")
    assert len(picture.data) < 2_000_000
    for move in (0, 101, 199):
        gif.seek(move)
        still = opened(final_picture(stages[move]))
        assert gif.convert("RGB").tobytes() == still.convert("RGB").tobytes()


def test_each_frame_adds_its_shot_and_lingers_on_what_matters():
    stages = played(DEFAULT_RULES)
    gif, durations = opened(replay_picture(stages[-1])), {}
    boards = [Grid.within(Box(left, 82, 320, 320), 10) for left in (391, 31)]
    for move, seat in enumerate(stages[-1].shooters, 1):
        shot = stages[move].positions[seat].shots[-1]
        box = boards[seat].box_of(shot.cell)
        before = within(np.asarray(gif.convert("RGB")), box)
        gif.seek(move)
        after = within(np.asarray(gif.convert("RGB")), box)
        assert not painted(before[:3], ink.GOLD).any()
        assert painted(after[:3], ink.GOLD).any(), "the sights are on the shot"
        durations.setdefault(shot.outcome.value, gif.info["duration"])
    assert durations["miss"] < durations["hit"] < durations["sunk"] < gif.info["duration"]


def test_a_match_resigned_before_any_shot_has_one_frame():
    match = Match.of(played(DEFAULT_RULES)[0].fleets, first=1)
    picture = replay_picture(match)
    assert opened(picture).n_frames == 1
    assert (pixels_of(picture) == pixels_of(final_picture(match))).all()
