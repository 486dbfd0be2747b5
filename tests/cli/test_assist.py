from typer.testing import CliRunner

from bot.cli import app


def assist(*lines):
    result = CliRunner().invoke(app, ["assist"], input="\n".join(lines) + "\n")
    assert result.exit_code == 0, result.output
    return result.output


def test_answers_other_cells_and_undo():
    output = assist(
        "", "A1", "m", "b-2 hit", "carrier", "j10 h patrol boat", "miss", "undo", "copy"
    )
    assert output.count("Fire at") == 6
    assert "rules: classic\nA1 miss\nB2 hit carrier\nJ10 hit patrol boat\n\n" in output


def test_a_refusal_names_the_cause_and_keeps_the_board():
    output = assist("chess", "sea battle", "A1 hit", "B2 hit", "K1", "[/what]", "copy", "quit")
    for cause in (
        "is not a rule set",
        "No ship afloat could cover",
        "no row K",
        "miss, hit or sunk",
    ):
        assert cause in output
    assert "rules: sea-battle\nA1 hit\n\n" in output


def test_paste_scorings_and_a_new_game():
    output = assist("", "paste", "rules: salvo", "C3 miss", "", "gain", "new", "", "undo", "copy")
    assert "scores highest by information gain" in output
    assert "rules: salvo\nC3 miss\n" in output


def test_one_undo_brings_back_a_game_after_two_new_ones():
    output = assist("", "A1 miss", "new", "salvo", "new", "sea battle", "undo", "copy")
    assert "rules: classic\nA1 miss\n\n" in output


def test_a_board_with_no_shots_is_not_brought_back():
    output = assist("", "new", "salvo", "undo", "copy")
    assert "There is nothing to undo." in output
    assert "rules: salvo\n\n" in output


def test_the_last_ship_ends_the_game():
    ships = {"carrier": 5, "battleship": 4, "destroyer": 3, "submarine": 3, "patrol boat": 2}
    shots = [
        f"{row}{n} {'sunk' if n == length else 'hit'} {name}"
        for row, (name, length) in zip("ABCDE", ships.items(), strict=True)
        for n in range(1, length + 1)
    ]
    output = assist("", "paste", "rules: classic", *shots[:-1], "", shots[-1], "miss")
    assert "Every ship sunk, in 17 shots" in output
    assert "already sunk" in output
