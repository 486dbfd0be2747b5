"""Boards in words, for alt text."""

from collections import Counter
from functools import lru_cache
from itertools import groupby

from bot.game.cells import ROW_LETTERS, Cell
from bot.game.rules import RuleSet
from bot.game.shots import Outcome, Shot
from bot.render.scene import Condition, Mark, Scene, Vessel
from bot.render.wording import ships_of_kind
from bot.words import Language, Text, _, joined, ngettext, pgettext


def paragraph(language: Language, *sentences: Text) -> str:
    return " ".join(filter(None, map(language.say, sentences)))


def afloat_note(scene: Scene) -> Text:
    afloat, total = scene.afloat, len(scene.vessels)
    if not afloat:
        return _("All sunk")
    return ngettext("{count} of {total} afloat", "{count} of {total} afloat", afloat, total=total)


def _ships_summary(vessels: tuple[Vessel, ...]) -> Text:
    """Such as `Afloat: Carrier (hit at E5, E6), 2 Cruisers. Sunk: Boat.`"""
    afloat = [vessel for vessel in vessels if vessel.condition is not Condition.SUNK]
    sunk = [vessel for vessel in vessels if vessel.condition is Condition.SUNK]
    sentences = []
    if afloat:
        sentences.append(_("Afloat: {ships}.", ships=_ship_list(afloat)))
    if sunk:
        sentences.append(_("Sunk: {ships}.", ships=_ship_list(sunk)))
    return joined(" ", sentences)


@lru_cache(maxsize=1024)
def ships_in_words(vessels: tuple[Vessel, ...], language: Language) -> str:
    """Kept, because most shots change no ship."""
    return language.say(_ships_summary(vessels))


def shots_summary(scene: Scene) -> Text:
    return joined(" ", filter(None, (latest_summary(scene), hits_summary(scene))))


def latest_summary(scene: Scene) -> Text:
    shots = [_shot_in_words(shot, scene.rules) for shot in scene.latest.values()]
    if len(shots) > 1:
        return _("Last shots: {shots}.", shots=joined("; ", shots))
    if shots:
        return _("Last shot: {shot}.", shot=shots[0])
    return "" if scene.marks else _("No shots yet.")


def hits_summary(scene: Scene) -> Text:
    """The hits that `ships_in_words` puts under no ship, and that are not part of a wreck."""
    named = {cell for vessel in scene.vessels for cell in vessel.struck}
    hits = sorted(c for c, mark in scene.marks.items() if mark is Mark.HIT and c not in named)
    return _("Hits: {cells}.", cells=", ".join(map(str, hits))) if hits else ""


def _shot_in_words(shot: Shot, rules: RuleSet) -> Text:
    cell, outcome, index = shot
    if outcome is Outcome.MISS:
        return _("{cell}, miss", cell=cell)
    is_hit = outcome is Outcome.HIT
    if index is None:
        return _("{cell}, hit", cell=cell) if is_hit else _("{cell}, sunk", cell=cell)
    ship = rules.ships[index].label
    if is_hit:
        return _("{cell}, hit, {ship}", cell=cell, ship=ship)
    return _("{cell}, sunk, {ship}", cell=cell, ship=ship)


def placement_list(scene: Scene) -> Text:
    return joined(
        ", ", (_placed(scene.vessels[ship], lie.label) for ship, lie in scene.placements.items())
    )


def open_water_summary(scene: Scene, language: Language) -> Text:
    """The cells not yet ruled out, as runs along each row."""
    size = scene.rules.size
    if not scene.marks or not scene.afloat:
        return ""
    rows = []
    for row in range(size):
        columns = [column + 1 for column in range(size) if (row, column) not in scene.marks]
        if columns:
            rows.append(f"{ROW_LETTERS[row]} {_runs(tuple(columns), language)}")
    return _("Open cells: {rows}.", rows="; ".join(rows)) if rows else ""


def _ship_list(vessels: list[Vessel]) -> Text:
    alike = Counter((vessel.ship.kind, vessel.struck) for vessel in vessels)
    return joined(
        ", ",
        (_damaged(ships_of_kind(kind, count), struck) for (kind, struck), count in alike.items()),
    )


def _damaged(ship: Text, struck: tuple[Cell, ...]) -> Text:
    if not struck:
        return ship
    return _("{ship} (hit at {cells})", ship=ship, cells=", ".join(map(str, struck)))


def _placed(vessel: Vessel, place: Text) -> Text:
    ship = vessel.ship.label
    match vessel.condition:
        case Condition.AFLOAT:
            return _("{ship} {place}", ship=ship, place=place)
        case Condition.SELECTED:
            return _("{ship} {place} (selected)", ship=ship, place=place)
        case Condition.SUNK:
            return _("{ship} {place} (sunk)", ship=ship, place=place)


@lru_cache(maxsize=2048)
def _runs(columns: tuple[int, ...], language: Language) -> str:
    """Kept, because a shot leaves most rows as they were."""
    parts: list[object] = []
    for _offset, pairs in groupby(enumerate(columns), lambda pair: pair[1] - pair[0]):
        run = [column for _place, column in pairs]
        if len(run) > 2:
            parts.append(pgettext("columns", "{first} to {last}", first=run[0], last=run[-1]))
        else:
            parts += run
    return language.say(joined(", ", parts))
