"""Makes a position of what someone said, taking it in the strictest way that can be true."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from bot.game.cells import Cell, mask_of
from bot.game.errors import RuleError
from bot.game.notation.deduction import announce, require_possible, unreachable_hits
from bot.game.notation.key import InDoubt, Key
from bot.game.notation.lines import blaming_line
from bot.game.notation.ship_names import Ships, furthest, read_named
from bot.game.notation.statements import Statement
from bot.game.placement import placement_over
from bot.game.position import Position
from bot.game.rules import RuleSet
from bot.game.shots import Outcome, Shot
from bot.words import _, values_in

# Raises a `RuleError` if no whole fleet fits, which only the solver can tell.
Check = Callable[[Position], None]


class _Facts(NamedTuple):
    """`shots` has each cell once. Each listed ship comes with its line."""

    rules: RuleSet
    shots: list[Shot]
    unordered: int
    line_of: dict[Cell, int]
    sunk: dict[int, int]
    afloat: dict[int, int]


def position_from(
    rules: RuleSet, statements: Sequence[Statement], key: Key, check: Check
) -> Position:
    """Shots are taken in order if they can be, and otherwise as a board with no order.

    A hit is not taken for a sinking if its ship is longer in some edition.
    """

    def read(take: Callable[[_Facts, Check], Position], ships: Ships) -> Position:
        facts = _facts(rules, statements, ships)
        return _with_afloat_checked(take(facts, check), facts)

    names = [statement.name for statement in statements if statement.name]
    refusals = []
    for take in (_in_order, _as_board):
        try:
            return read_named(names, rules, key, partial(read, take), lambda _s, p: len(p.sunk))
        except InDoubt:
            raise
        except RuleError as refusal:
            refusals.append(refusal)
    raise furthest(refusals)


def with_result(position: Position, shot: Shot, check: Check) -> Position:
    """Add one answer. It may show that an earlier hit sank a ship, though nobody said so."""
    position.require_open(shot.cell)
    try:
        check(after := announce(position, shot))
    except RuleError as refusal:
        shots, sunk = [*position.shots, shot], dict.fromkeys(position.listed_sunk, 0)
        try:
            return _as_board(_Facts(position.rules, shots, len(shots), {}, sunk, {}), check)
        except RuleError:
            raise refusal from None
    return after


def _facts(rules: RuleSet, statements: Sequence[Statement], named: Ships) -> _Facts:
    board_ends = max((at for at, s in enumerate(statements, 1) if not s.is_ordered), default=0)
    board: dict[Cell, Shot] = {}
    later: dict[Cell, Shot] = {}
    facts = _Facts(rules, [], 0, {}, {}, {})
    for at, statement in enumerate(statements):
        with blaming_line(statement.line):
            ships = _ships_meant(statement, rules, named)
            if (cell := statement.cell) and statement.outcome:
                # A length alone cannot say which of two ships it was.
                is_one_kind = len({rules.ships[ship].kind for ship in ships}) == 1
                shot = Shot(cell, statement.outcome, ships[0] if is_one_kind else None)
                # A cell of the board that is told of again as a shot takes its place in the order.
                earlier = board.pop(cell, None) or later.get(cell, shot)
                (board if at < board_ends else later)[cell] = _merged(earlier, shot, rules)
                facts.line_of[cell] = statement.line
            else:
                listed = facts.sunk if statement.outcome else facts.afloat
                spare = [ship for ship in ships if ship not in facts.sunk | facts.afloat]
                if not spare and (len(ships) > 1 or ships[0] not in listed):
                    ship = rules.ships[ships[0]].label
                    raise RuleError(_("The {ship} is listed once too often.", ship=ship))
                listed[(spare or ships)[0]] = statement.line
    return facts._replace(shots=[*board.values(), *later.values()], unordered=len(board))


def _ships_meant(statement: Statement, rules: RuleSet, named: Ships) -> list[int]:
    name, length = statement.name, statement.length
    if name is None:
        ships = [ship for ship, other in enumerate(rules.lengths) if other == length]
        if length is not None and not ships:
            raise RuleError(
                _("{rules} has no ship of length {length}.", rules=rules.label, length=length)
            )
        return ships
    if not (ships := named[name.kind]):
        raise RuleError(_("{rules} has no {ship}.", rules=rules.label, ship=name.word.title()))
    ship = rules.ships[ships[0]]
    is_its_number = len(ships) > 1 and length in range(1, len(ships) + 1)
    if length not in (None, ship.length) and not is_its_number:
        raise RuleError(
            _("The length of the {ship} is {length}.", ship=ship.label, length=ship.length)
        )
    return ships


def _merged(earlier: Shot, shot: Shot, rules: RuleSet) -> Shot:
    """A cell may be told of twice, the second time more fully."""
    if (earlier.outcome is Outcome.MISS) != (shot.outcome is Outcome.MISS):
        Position(rules, (earlier,)).require_unfired(shot.cell)
    if earlier.ship is not None and shot.ship not in (None, earlier.ship):
        ship = rules.ships[earlier.ship].label
        raise RuleError(_("{cell} was already a hit on the {ship}.", cell=shot.cell, ship=ship))
    outcome = earlier.outcome if earlier.outcome is Outcome.SUNK else shot.outcome
    return Shot(shot.cell, outcome, shot.ship if earlier.ship is None else earlier.ship)


def _in_order(facts: _Facts, check: Check) -> Position:
    board = Position(facts.rules)
    if facts.unordered or facts.sunk:
        board = _as_board(facts._replace(shots=facts.shots[: facts.unordered]), check)
    later = list(_telling_something_new(board, facts.shots[facts.unordered :]))
    if not later:
        return board
    try:
        position = replace(board, shots=(*board.shots, *later))
        require_possible(position)
        check(position)
    except RuleError:
        return _shot_by_shot(board, later, facts.line_of, check)
    return position


def _telling_something_new(board: Position, shots: Iterable[Shot]) -> Iterator[Shot]:
    """Leaves out the misses that only mark the water round a wreck."""
    water, position = set(board.water), board
    for shot in shots:
        if shot.outcome is not Outcome.MISS or shot.cell not in water:
            position = position.after(shot)
            yield shot
        if shot.outcome is Outcome.SUNK and not board.rules.ships_may_touch:
            wreck = placement_over(position.hits_joined_to(shot.cell))
            water.update(wreck.ring(board.rules.size) if wreck else ())


def _shot_by_shot(
    board: Position, shots: list[Shot], line_of: dict[Cell, int], check: Check
) -> Position:
    """Slower, but it finds the first line at fault, and any last hit that was not called sunk."""
    stages, announced, refusal = [board], board, None
    try:
        for shot in shots:
            if shot.outcome is Outcome.MISS and shot.cell in announced.water:
                continue
            if shot.outcome is Outcome.MISS and not announced.is_finished:
                # Most shots are misses, so these are judged together, with whatever comes next.
                stages.append(stages[-1].after(shot))
            else:
                with blaming_line(line_of[shot.cell]):
                    stages.append(announced := announce(stages[-1], shot))
    except RuleError as error:
        refusal = error

    @cache
    def misfit(position: Position) -> RuleError | None:
        try:
            require_possible(position)
            check(position)
        except RuleError as error:
            return error.on_line(line_of[position.shots[-1].cell])
        return None

    # A line may be refused only because an earlier one was already impossible.
    if len(stages) > 1 and misfit(stages[-1]):
        refusal = misfit(stages[bisect_left(stages, True, 1, key=lambda at: bool(misfit(at)))])
    if refusal:
        raise refusal
    return stages[-1]


def _as_board(facts: _Facts, check: Check) -> Position:
    try:
        board = _board(facts, ())
        try:
            require_possible(board)
        except RuleError as refusal:
            # Hits that no ship afloat could cover may be a wreck that nobody called sunk.
            is_whole_fleet = len(board.hits) == sum(facts.rules.lengths)
            try:
                board = _board(facts, board.hits if is_whole_fleet else unreachable_hits(board))
                require_possible(board)
            except RuleError:
                raise refusal from None
        check(board)
    except RuleError as error:
        cells = (value for value in values_in(error.cause) if isinstance(value, Cell))
        lines = [facts.line_of[cell] for cell in cells if cell in facts.line_of]
        lines = lines or [*facts.sunk.values()][:1] or [*facts.line_of.values()][:1] or [0]
        raise error.on_line(error.line or max(lines)) from None
    return board


def _board(facts: _Facts, wrecked: Iterable[Cell]) -> Position:
    """The same board gives the same position, however it was written."""
    rules, shots = facts.rules, sorted(facts.shots, key=lambda shot: shot.cell)
    marks = {*wrecked, *(shot.cell for shot in shots if shot.outcome is Outcome.SUNK)}
    named = Counter(shot.ship for shot in shots)
    listed, water = frozenset(facts.sunk), 0
    if rules.ships_may_touch:
        marks |= {c for c, _o, s in shots if s is not None and named[s] == rules.ships[s].length}
    else:
        marks, listed = _whole_wrecks(Position(rules, tuple(shots)), marks, facts.sunk), frozenset()
        water = mask_of(
            near
            for cell in marks
            if (part := placement_over([cell]))
            for near in part.ring(rules.size)
        )
    kept = tuple(
        shot._replace(outcome=Outcome.SUNK) if shot.cell in marks else shot
        for shot in shots
        if shot.outcome is not Outcome.MISS or not shot.cell.bit & water
    )
    return Position(rules, kept, len(kept), listed)


def _whole_wrecks(board: Position, marks: set[Cell], listed: dict[int, int]) -> set[Cell]:
    """Where ships may not touch, a wreck takes in every hit that joins it."""
    lengths = board.rules.lengths
    runs = {frozenset(board.hits_joined_to(cell)) for cell in board.hits}
    wrecks = {run for run in runs if run & marks}
    for run in sorted(wrecks, key=min):
        if placement_over(run) and sum(len(w) == len(run) for w in wrecks) > lengths.count(
            len(run)
        ):
            raise RuleError(
                _(
                    "The wreck at {cell} has length {length}. The fleet has too few such ships.",
                    cell=min(run),
                    length=len(run),
                )
            )
    for ship, line in listed.items():
        alike = {run for run in runs if len(run) == lengths[ship]}
        wanted = sum(lengths[other] == lengths[ship] for other in listed)
        if len(alike) == wanted:
            wrecks |= alike
        elif len(alike & wrecks) < wanted:
            label = board.rules.ships[ship].label
            raise RuleError(_("Mark the cells where the {ship} sank.", ship=label), line)
    return {cell for run in wrecks for cell in run}


def _with_afloat_checked(position: Position, facts: _Facts) -> Position:
    rules = position.rules
    # Where a wreck has no name, it stands for any ship of its length.
    spare = Counter(rules.ships[ship].length for ship in position.afloat)
    for ship, line in facts.afloat.items():
        spare[rules.ships[ship].length] -= 1
        if spare[rules.ships[ship].length] < 0:
            label = rules.ships[ship].label
            raise RuleError(_("The {ship} is listed as afloat, but is sunk.", ship=label), line)
    return position
