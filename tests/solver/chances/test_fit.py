import pickle
from contextlib import suppress
from random import Random

import pytest

from bot.game import parse_position
from bot.game.errors import RuleError
from bot.game.notation.deduction import announce
from bot.game.position import Position
from bot.game.shots import Outcome, Shot
from bot.solver.chances import NoFleetFits, fit, heatmap, require_fit, some_fleet_fits
from tests.solver.chances.brute_force import SMALL_RULES, every_fleet, fitting

# No ship reaches two of these, and there are only five ships.
SIX_LONE_HITS = "rules: blind-salvo\n" + "".join(
    f"{cell} hit\n" for cell in ["A1", "B3", "C5", "D7", "E9", "G2"]
)


def invented_game(rules, seed):
    """Made-up answers that each ship alone allows, up to the first that no fleet fits."""
    rng, position, fleets = Random(seed), Position(rules), every_fleet(rules)
    for _ in range(60):
        if not fleets or not position.open_cells:
            return
        outcome = rng.choice(list(Outcome))
        is_named = {Outcome.HIT: rules.names_hit_ship, Outcome.SUNK: rules.names_sunk_ship}
        ship = rng.randrange(len(rules.ships)) if is_named.get(outcome) else None
        with suppress(RuleError):
            shot = Shot(rng.choice(position.open_cells), outcome, ship)
            if announce(position, shot).shots[-1] != shot:
                continue  # Taken as an unnamed sinking, which no referee announces.
            position = position.after(shot)
            fleets = fitting(position, fleets)
            yield position, bool(fleets)


@pytest.mark.parametrize("searches", [True, False])
@pytest.mark.parametrize("rules", SMALL_RULES.values(), ids=SMALL_RULES)
def test_agrees_with_brute_force(rules, searches, monkeypatch):
    if not searches:
        monkeypatch.setattr(fit, "_PATIENCE_APART", 0)
        monkeypatch.setattr(fit, "_PATIENCE_TOUCHING", 0)
    cases = [case for seed in range(8) for case in invented_game(rules, seed)]
    assert {fits for _, fits in cases} == {True, False}
    for position, fits in cases:
        assert some_fleet_fits(position) == fits
        if not fits:
            with pytest.raises(NoFleetFits):
                heatmap(position)


def test_a_possible_text_is_returned():
    text = "rules: sea-battle\nD4 hit\nH8 hit\n"
    assert require_fit(text) == parse_position(text)


@pytest.mark.parametrize("later", ["", "J10 miss\nJ9 miss\n", "J10 miss\nnonsense\n"])
def test_the_first_impossible_line_is_named(later):
    with pytest.raises(NoFleetFits, match=r"^Line 9: No fleet fits"):
        require_fit("# A game\n\n" + SIX_LONE_HITS + later)


def test_a_line_that_cannot_be_read_keeps_its_own_message():
    with pytest.raises(RuleError, match=r"^Line 2: There is no row K"):
        require_fit("rules: classic\nK1 miss\n")


def test_a_misfit_survives_pickling_with_its_line():
    with pytest.raises(NoFleetFits) as caught:
        require_fit("# A game\n\n" + SIX_LONE_HITS)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), copy.line, copy.cause) == (NoFleetFits, 9, NoFleetFits().message)
    assert str(copy) == str(caught.value)
