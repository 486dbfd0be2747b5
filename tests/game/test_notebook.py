from bot.game import parse_position
from bot.game.notebook import Notebook

BLANK = parse_position("rules: classic")
ONE_SHOT = parse_position("rules: classic\nA1 miss")
TWO_SHOTS = parse_position("rules: classic\nA1 miss\nB2 miss")
BLANK_SALVO = parse_position("rules: salvo")
PASTED = parse_position("rules: salvo\nC3 miss")


def test_undo_takes_back_one_shot():
    assert Notebook(TWO_SHOTS).can_undo
    assert Notebook(TWO_SHOTS).undone() == Notebook(ONE_SHOT)


def test_a_blank_board_has_nothing_to_undo():
    assert not Notebook(BLANK).can_undo
    assert Notebook(BLANK).undone() == Notebook(BLANK)
    assert not Notebook(BLANK).replaced_by(BLANK_SALVO).can_undo


def test_undo_brings_back_the_game_that_was_replaced():
    notebook = Notebook(TWO_SHOTS).replaced_by(BLANK_SALVO)
    assert notebook.position == BLANK_SALVO
    assert notebook.can_undo
    assert notebook.undone() == Notebook(TWO_SHOTS)


def test_choosing_a_rule_set_twice_does_not_lose_the_game():
    notebook = Notebook(TWO_SHOTS).replaced_by(BLANK).replaced_by(BLANK_SALVO)
    assert notebook.undone() == Notebook(TWO_SHOTS)


def test_only_the_latest_game_with_shots_is_kept():
    notebook = Notebook(TWO_SHOTS).replaced_by(PASTED).replaced_by(BLANK)
    assert notebook.undone() == Notebook(PASTED)


def test_an_answer_forgets_the_replaced_game():
    notebook = Notebook(PASTED).replaced_by(BLANK).moved_to(ONE_SHOT)
    assert notebook.undone() == Notebook(BLANK)
