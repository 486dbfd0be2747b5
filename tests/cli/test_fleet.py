import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.game.rules import DEFAULT_RULES, RULE_SETS
from tests.game.notation.boards import parse_fleet


def run(*options):
    return CliRunner().invoke(app, list(map(str, options)))


def lines(*options):
    result = run("fleet", *options)
    assert result.exit_code == 0, result.output
    return result.stdout.splitlines()


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_it_prints_a_file_that_simulate_plays(rules, tmp_path):
    printed = lines("--rules", rules.name, "--count", 2, "--seed", 0)
    assert len({parse_fleet(line, rules) for line in printed}) == len(printed) == 2
    path = tmp_path / "fleets.txt"
    path.write_text("\n".join(printed))
    played = run("simulate", "--rules", rules.name, "--fleets", path, "-s", "hunt", "--games", 2)
    assert played.exit_code == 0, played.output


def test_a_seed_gives_the_same_fleets_whatever_the_count():
    assert lines("--seed", 0) == lines("--seed", 0, "--count", 2)[:1]
    assert lines("--seed", 1) != lines("--seed", -1)


def test_with_no_seed_nobody_else_gets_your_fleet():
    (mine,), (theirs,) = lines(), lines()
    assert parse_fleet(mine, DEFAULT_RULES) != parse_fleet(theirs, DEFAULT_RULES)


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--rules", "chess"], "“chess” is not a rule set"), (["--count", 0], "--count")],
)
def test_bad_options_are_explained(options, message):
    result = run("fleet", *options)
    assert result.exit_code != 0
    assert message in result.stderr
    assert not result.stdout
