import io
import json
import sys

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.cli.position_file import UnreadableFile, read_position_file
from bot.game import Position, parse_position
from bot.game.matches.match import position_after
from bot.game.notation.positions import position_text
from bot.game.rules import DEFAULT_RULES
from bot.render.heatmaps import heatmap_picture
from bot.solver.advice import advise
from bot.solver.chances import uniform_fleet

TEXT = "# Zoë’s game\nrules: sea-battle-8\nD4 miss\nA1 hit\nB1 miss\n"


def hint(*arguments, typed=None):
    return CliRunner().invoke(app, ["hint", *map(str, arguments)], input=typed)


def refusal(*arguments, typed=None):
    result = hint(*arguments, typed=typed)
    assert isinstance(result.exception, SystemExit)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    return result.stderr


def test_the_grid_comes_with_the_shot_and_the_reason():
    advice, shown = advise(parse_position(TEXT), seed=0), hint("-", typed=TEXT).stdout
    assert f"Best shot: {advice.shots[0]} (100%)" in shown
    assert all(f"{cell} (" in shown for cell in advice.shots[1:])
    assert str(advice.reason) in shown
    assert "[100]" in shown
    assert "are exact" in shown
    assert "are exact" in hint("-", typed=position_text(Position(DEFAULT_RULES))).stdout


def test_json_and_picture(tmp_path):
    position = parse_position(TEXT)
    advice = advise(position, seed=0)
    answer = json.loads(hint("-", "--json", "--image", tmp_path / "a.png", typed=TEXT).stdout)
    assert [answer["shot"], *answer["runners_up"]] == [str(cell) for cell in advice.shots]
    assert answer["probabilities"] == [list(row) for row in advice.heatmap.probabilities]
    assert answer["exact"] is True
    picture = heatmap_picture(position, advice.heatmap.probabilities, picks=advice.shots)
    assert (tmp_path / "a.png").read_bytes() == picture.data


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_files_as_people_save_them(encoding, tmp_path):
    file = tmp_path / "game.txt"
    file.write_bytes(TEXT.replace("\n", "\r\n").encode(encoding))
    assert json.loads(hint(file, "--json").stdout) == json.loads(
        hint("-", "--json", typed=TEXT).stdout
    )


def test_files_that_cannot_be_used(tmp_path):
    assert "No such file" in refusal(tmp_path / "missing.txt")
    assert "folder" in refusal(tmp_path)
    assert "not plain text" in refusal("-", typed=b"\x89PNG\r\n\x1a\n\0\0\0\r")
    assert "not plain text" in refusal("-", typed=rb"{\rtf1 rules: classic}")
    assert "cannot be written" in refusal("-", "--image", tmp_path / "no" / "a.png", typed=TEXT)


def test_the_size_limit_is_64_kib():
    full = TEXT.encode().ljust(64 * 1024)
    assert hint("-", typed=full).exit_code == 0
    assert "over 64 KiB" in refusal("-", typed=full + b" ")


def test_endless_input_is_refused(monkeypatch):
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            return len(buffer)

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Endless())))
    with pytest.raises(UnreadableFile, match="over 64 KiB"):
        read_position_file("-")


def test_positions_with_no_next_shot():
    fleet = uniform_fleet(DEFAULT_RULES, 0)
    assert "already sunk" in refusal("-", typed=position_text(position_after(fleet, fleet.ship_at)))
    crossed = "rules: classic\nA1 hit carrier\nB1 miss\nA3 hit patrol boat\n"
    assert refusal("-", typed=crossed).startswith("Line 4: ")
    lone_hits = "rules: blind-salvo\nA1 hit\nB3 hit\nC5 hit\nD7 hit\nE9 hit\nG2 hit\nJ1 miss\n"
    assert refusal("-", typed=lone_hits).startswith("Line 7: No fleet fits")
