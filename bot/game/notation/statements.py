"""Position text, taken apart into what each line says. Nothing here judges whether it can be."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.game.cells import Cell
from bot.game.errors import RuleError, excerpt
from bot.game.notation.grids import read_grid, split_grid
from bot.game.notation.vocabulary import (
    MEANING_OF_SYMBOL,
    TOO_LONG,
    Line,
    ShipKind,
    Token,
    Word,
    blaming_line,
    pictures_in,
    tokens_in,
    without_comment,
    words_in,
)
from bot.game.placement import cells_between
from bot.game.rules import RuleSet
from bot.game.shots import Outcome
from bot.words import _

# Ten for each cell of the largest board. A range makes many statements of few characters.
_MOST_STATEMENTS = 1000


class Statement(NamedTuple):
    """With no cell it says that a ship is sunk or, with no outcome either, afloat.

    `length` is a length given with the ship's name, or in place of one.
    """

    line: int
    cell: Cell | None
    outcome: Outcome | None
    kind: ShipKind | None = None
    length: int | None = None
    is_ordered: bool = False


def statements_in(lines: Sequence[Line], rules: RuleSet) -> list[Statement]:
    rows, others = split_grid([line for line in lines if not _is_key(line)], rules.size, _is_row)
    statements: list[Statement] = []
    for number, text in others:
        with blaming_line(number):
            for clause in _clauses(without_comment(text), rules):
                statements += _read_clause(clause, rules, number)
                if len(statements) > _MOST_STATEMENTS:
                    raise RuleError(TOO_LONG)
    if rows:
        for number, cell, symbol in read_grid(rows, rules.size, MEANING_OF_SYMBOL):
            if outcome := MEANING_OF_SYMBOL[symbol]:
                statements.append(Statement(number, cell, outcome))
    return sorted(statements, key=lambda statement: statement.line)


def _is_row(symbols: str) -> bool:
    known = sum(symbol in MEANING_OF_SYMBOL for symbol in symbols)
    letters = sum(symbol.isalpha() and symbol not in MEANING_OF_SYMBOL for symbol in symbols)
    if symbols.startswith("#"):
        return known * 4 > len(symbols) * 3
    if known == len(symbols) or not any(symbol.isalnum() for symbol in symbols):
        return True
    return len(symbols) > 3 and (known * 2 > len(symbols) or (letters <= 1 and len(symbols) > 6))


def _is_key(line: Line) -> bool:
    """The key under the bot's text board. One that gives a symbol another meaning is refused."""
    entries = []
    for part in line.text.replace("`", "").split("·"):
        found = re.fullmatch(r"\s*(\[ \]|\S)[ =]+([^\W\d][^\d#]*)", part)
        if found is None or (found[1] not in MEANING_OF_SYMBOL and found[1] != "[ ]"):
            return False
        words = words_in(found[2])
        if len(words) != 1 or words[0].value not in (*Outcome, Word.KEY):
            return False
        entries.append((found[1], words[0]))
    if [symbol for symbol, _word in entries] == ["#"]:  # Only a comment.
        return False
    for symbol, word in entries:
        if word.value is not (MEANING_OF_SYMBOL.get(symbol) or Word.KEY):
            cause = _(
                "Here “{symbol}” cannot stand for “{typed}”.", symbol=symbol, typed=word.typed
            )
            raise RuleError(cause, line.number)
    return True


def _is_verb(token: Token) -> bool:
    return isinstance(token.value, Outcome) or token.value is Word.AFLOAT


def _clauses(text: str, rules: RuleSet) -> Iterator[list[Token]]:
    """Parts of a line with one result each: `hit: A1; miss: B2`, or `A1 hit, B2 miss`."""
    tokens = tokens_in(_without_asides(text), rules.size)
    if not tokens:
        return
    if tokens[0].value is Word.RULES:
        raise RuleError(_("The rule set is named twice."))
    if isinstance(tokens[0].value, int):  # A numbered list.
        del tokens[0]
    for at, (hit, sunk) in reversed(list(enumerate(pairwise(tokens)))):
        if (hit.value, sunk.value) == (Outcome.HIT, Outcome.SUNK) and ":" not in sunk.gap:
            del tokens[at]
    verbs = [at for at, token in enumerate(tokens) if _is_verb(token)]
    if not verbs:
        is_a_cell = len(tokens) == 1 and isinstance(tokens[0].value, Cell)
        raise _needs_more(tokens[0].typed if is_a_cell else text)
    if sum(isinstance(token.value, Cell) for token in tokens) > len(verbs):
        # In "D4 💥 E5 miss", the word is not meant for both cells.
        said = {tokens[at].value for at in verbs}
        for picture in pictures_in(text):
            if MEANING_OF_SYMBOL.get(picture) not in said:
                raise _not_understood(picture, rules)
    starts = verbs
    if verbs[0]:
        starts = [0]
        for verb, following in pairwise(verbs):
            cells = (at for at in range(verb, following) if isinstance(tokens[at].value, Cell))
            starts.append(next(cells, following))
    for start, end in pairwise([*starts, len(tokens)]):
        if end - start == 1 and (verbs[0] or ":" not in text):  # Only a list may be empty.
            raise _needs_more(text)
        yield tokens[start:end]


def _without_asides(text: str) -> str:
    """The verb in a picture's description: "Carrier (hit at A1)"."""
    text = re.sub(r"(?<=\()hits? (?=at )", "", text)
    if "(" not in text or not any(word.value is Word.AFLOAT for word in words_in(text)[:1]):
        return text
    return re.sub(
        r"(?<=\()[^\W\d_]+[ :]+",
        lambda found: "" if words_in(found[0])[0].value is Outcome.HIT else found[0],
        text,
    )


def _needs_more(typed: str) -> RuleError:
    return RuleError(_("“{typed}” needs a cell and then miss, hit or sunk.", typed=excerpt(typed)))


def _read_clause(clause: list[Token], rules: RuleSet, line: int) -> Iterator[Statement]:
    verb = next(filter(_is_verb, clause))
    outcome = verb.value if isinstance(verb.value, Outcome) else None
    tokens = [token for token in clause if token is not verb]
    is_list = clause[0] is verb and (not tokens or any(":" in token.gap for token in tokens))
    is_list = is_list or sum(isinstance(token.value, Cell | ShipKind) for token in tokens) > 2
    items = _items(tokens, rules, is_list=is_list or clause[0] is verb)
    for item in items:
        if outcome is Outcome.MISS and (item.kind or item.length):
            raise RuleError(_("A miss names no ship. List only its cell."))
        if not item.cells and outcome in (Outcome.MISS, Outcome.HIT):
            raise _needs_more(" ".join(token.typed for token in clause))
        is_ordered = not is_list and len(items) == len(item.cells) == 1 and outcome is not None
        for cell in item.cells:
            yield Statement(line, cell, outcome or Outcome.HIT, item.kind, item.length, is_ordered)
        if (item.kind or item.length) and (outcome is None or not item.cells):
            yield from [Statement(line, None, outcome, item.kind, item.length)] * item.count


class _Item:
    """Some cells, a ship, or a ship and its cells."""

    def __init__(self) -> None:
        self.cells: list[Cell] = []
        self.kind: ShipKind | None = None
        self.length: int | None = None
        self.count = 1


def _items(tokens: list[Token], rules: RuleSet, *, is_list: bool) -> list[_Item]:
    items, in_brackets, has_cells = [_Item()], False, False
    for at, token in enumerate(tokens):
        value, item = token.value, items[-1]
        if brackets := re.findall("[()]", token.gap):
            in_brackets = brackets[-1] == "("
        is_parted = is_list and token.follows_comma and not in_brackets
        is_next_length = isinstance(value, int) and item.length and not (item.kind or item.cells)
        if is_parted or is_next_length or (isinstance(value, ShipKind) and item.kind):
            items.append(item := _Item())
        following = tokens[at + 1] if at + 1 < len(tokens) else None
        is_range = token.ends_range and at > 0 and isinstance(tokens[at - 1].value, Cell)
        if isinstance(value, int) and is_range:
            value = Cell(item.cells[-1].row, value - 1)
        if isinstance(value, Cell):
            has_cells = True
            item.cells += (
                cells_between(item.cells.pop(), value, rules.size) if is_range else [value]
            )
        elif isinstance(value, ShipKind):
            item.kind = value
        elif not isinstance(value, int):
            raise _not_understood(token.typed, rules)
        elif following and isinstance(following.value, ShipKind) and not following.follows_comma:
            item.count = max(1, min(value, len(rules.ships) + 1))
        elif item.kind or not (item.length or has_cells) or in_brackets:
            item.length = value
        else:
            raise _not_understood(token.typed, rules)
    return [item for item in items if item.cells or item.kind or item.length is not None]


def _not_understood(typed: str, rules: RuleSet) -> RuleError:
    return RuleError(
        _(
            "“{typed}” is not a ship or a cell. In {rules}: {ships}.",
            typed=excerpt(typed),
            rules=rules.name,
            ships=rules.kinds_label,
        )
    )
