"""A line of position text, cut into parts that have one result each."""

import re
from itertools import pairwise

from bot.game.cells import Cell
from bot.game.errors import RuleError, excerpt
from bot.game.notation.grids import ONE_SYMBOL_A_CELL
from bot.game.notation.symbols import USUAL
from bot.game.notation.vocabulary import ShipName, Token, Word, has_words, tokens_in
from bot.game.rules import RuleSet
from bot.game.shots import Outcome
from bot.words import _

CELL_AS_NUMBERS = _(
    "Two numbers do not say which is the row, or whether they count from 0. "
    "Give a row letter and a column number, like D4."
)
AXES = re.compile(r"\b(x|y|row|col|column)\W*\d+\W+(x|y|row|col|column)\W*\d")


def is_verb(token: Token) -> bool:
    return isinstance(token.value, Outcome) or token.value is Word.AFLOAT


def clauses_in(text: str, rules: RuleSet) -> list[list[Token]]:
    """As in `hit: A1; miss: B2`, or `A1 hit, B2 miss`."""
    _refuse_other_forms(text, rules)
    tokens = _without_echoes(_tokens_said(text, rules))
    _require_understood(tokens, text, rules)
    clauses: list[list[Token]] = []
    for start, end in pairwise([*_starts(tokens), len(tokens)]):
        clause = tokens[start:end]
        clauses[-1:] = _as_one_shot(clauses[-1], clause) if clauses else [clause]
    # Only a list may be empty.
    if any(len(clause) == 1 and ":" not in clause[0].gap_after for clause in clauses):
        raise needs_more(text)
    return clauses


def _refuse_other_forms(text: str, rules: RuleSet) -> None:
    """A whole grid on one line, and cells given as two numbers."""
    if len(text) >= rules.size**2 and len(set(text)) < 12 and not has_words(text):
        raise RuleError(ONE_SYMBOL_A_CELL)
    if numbers := re.match(r"\W*(\d+\W+\d+)\b(?!\W*[a-j]\b)", text):
        has_a_cell = re.search(r"\b[a-j]\d", text)
        raise not_understood(numbers[1], rules) if has_a_cell else RuleError(CELL_AS_NUMBERS)
    if AXES.search(text):
        raise RuleError(CELL_AS_NUMBERS)


def _require_understood(tokens: list[Token], text: str, rules: RuleSet) -> None:
    has_a_verb = any(map(is_verb, tokens))
    strange = next((token.typed for token in tokens if isinstance(token.value, str)), None)
    if strange and (has_a_verb or strange not in excerpt(text)):
        raise not_understood(strange, rules)
    if tokens and not has_a_verb:
        is_a_cell = len(tokens) == 1 and isinstance(tokens[0].value, Cell)
        raise needs_more(tokens[0].typed if is_a_cell else text)


def _starts(tokens: list[Token]) -> list[int]:
    """Each clause begins at its result if the line does, and otherwise at its cell."""
    verbs = [at for at, token in enumerate(tokens) if is_verb(token)]
    if not (verbs and verbs[0]):
        return verbs
    starts = [0]
    for verb, following in pairwise(verbs):
        cells = (at for at in range(verb, following) if isinstance(tokens[at].value, Cell))
        starts.append(next(cells, following))
    return starts


def _tokens_said(text: str, rules: RuleSet) -> list[Token]:
    """Without a list's number, or the verb in a picture's description: "Carrier (hit at A1)"."""
    tokens = list(tokens_in(text, rules.size))
    if tokens and tokens[0].value is Word.RULES:
        raise RuleError(_("The rule set is named twice."))
    if tokens[1:] and isinstance(tokens[0].value, int):
        is_numbered = tokens[1].gap.strip(" ") or isinstance(tokens[1].value, Cell)
        tokens = tokens[1:] if is_numbered else tokens
    tokens = _without_count(tokens)
    is_list = bool(tokens) and tokens[0].value in (Word.AFLOAT, Outcome.SUNK)
    for at in range(len(tokens) - 2, 0, -1) if is_list else ():
        hit, cell = tokens[at : at + 2]
        if hit.value is Outcome.HIT and "(" in hit.gap and isinstance(cell.value, Cell):
            tokens[at : at + 2] = [cell._replace(gap=hit.gap)]
    return tokens


def _without_count(tokens: list[Token]) -> list[Token]:
    """In "2 hits: A1 A2" or "hits (2): A1 A2" the number is no ship's length."""
    values = [token.value for token in tokens[:2]]
    numbers = [token for token in tokens[:2] if token.typed.isdecimal()]
    if not (numbers and {Outcome.HIT, Outcome.MISS} & {*values} and ":" in tokens[1].gap_after):
        return tokens
    if numbers[0].value != sum(isinstance(token.value, Cell) for token in tokens):
        raise RuleError(_("“{typed}” is not the number of cells listed.", typed=numbers[0].typed))
    return [tokens[tokens[0] is numbers[0]]._replace(gap_after=":"), *tokens[2:]]


def _without_echoes(tokens: list[Token]) -> list[Token]:
    """Without the pictures that only repeat a word beside them, or the line's only result."""
    values = [None, *(token.value for token in tokens), None]
    said = {value for value in values if isinstance(value, Outcome)}

    def is_echo(at: int, token: Token) -> bool:
        outcome = None if token.typed.isalnum() else USUAL.get(token.typed)
        return bool(outcome) and (said == {outcome} or outcome in (values[at], values[at + 2]))

    return [token for at, token in enumerate(tokens) if not is_echo(at, token)]


def _as_one_shot(first: list[Token], second: list[Token]) -> list[list[Token]]:
    """Two results may be one shot's, as in "F3 hit, destroyer sunk". "2 hits" is a count."""
    both = [*first, *second]
    verb, other = filter(is_verb, both)
    agree = {verb.value, other.value} in ({verb.value}, {Outcome.HIT, Outcome.SUNK})
    is_count = isinstance(first[-1].value, int) and other.value is not Outcome.SUNK
    if is_count or not agree:
        return [first, second]
    if _tell_of_one_cell(first, second):
        spare = [other, *_of_kind(ShipName, both)[1:]]
    elif first[-1] is verb and _is_one_phrase(first, second):
        spare = [other]
    else:
        return [first, second]
    result = verb._replace(value=other.value) if other.value is Outcome.SUNK else verb
    kept = (token for token in both if not any(token is each for each in spare))
    return [[result if token is verb else token for token in kept]]


def _tell_of_one_cell(*clauses: list[Token]) -> bool:
    tokens = [token for clause in clauses for token in clause]
    is_list = any(is_verb(clause[0]) and ":" in clause[0].gap_after for clause in clauses)
    ships = {token.value for token in _of_kind(ShipName, tokens)}
    return len(_of_kind(Cell, tokens)) == 1 and len(ships) < 2 and not is_list


def _is_one_phrase(first: list[Token], second: list[Token]) -> bool:
    """As in "hit and sunk A1 A2", where the two results share their cells."""
    return ":" not in first[-1].gap_after and not (_of_kind(Cell, first) and _of_kind(Cell, second))


def _of_kind(kind: type, tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if isinstance(token.value, kind)]


def needs_more(typed: str) -> RuleError:
    return RuleError(_("“{typed}” needs a cell and then miss, hit or sunk.", typed=excerpt(typed)))


def not_understood(typed: str, rules: RuleSet) -> RuleError:
    return RuleError(
        _(
            "“{typed}” is not a ship or a cell. In {rules}: {ships}.",
            typed=excerpt(typed) or ascii(typed),
            rules=rules.name,
            ships=rules.kinds_label,
        )
    )
