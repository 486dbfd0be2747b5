"""Pictures of a match and of single boards."""

from random import Random

from bot.game.fleet import Fleet, random_fleet
from bot.game.match import Match, position_after
from bot.game.position import Position
from bot.game.rules import RULE_SETS
from bot.render.picture import Picture
from bot.render.roster import draw_roster
from bot.render.scene import Scene, scene_of
from bot.render.sheets import SIDEBAR, grid_sheet, match_sheet, revealed_scenes, twin_sheet
from bot.render.summaries import (
    afloat_note,
    open_water_summary,
    paragraph,
    placement_list,
    ships_in_words,
    shots_summary,
)
from bot.render.wording import fleet_title
from bot.words import ENGLISH, Language, Text, _, ngettext


def match_picture(
    positions: tuple[Position, Position], shooter: int, *, language: Language = ENGLISH
) -> Picture:
    """The grid that `shooter` fires at, large, and their own waters, small.

    `positions[seat]` is what that seat has been told about the other's fleet.
    """
    target, home = scene_of(positions[shooter]), scene_of(positions[1 - shooter])
    alt = paragraph(
        language,
        _("{fleet}, under fire.", fleet=fleet_title(1 - shooter)),
        shots_summary(target),
        ships_in_words(target.vessels, language),
        open_water_summary(target, language),
        _("{fleet}.", fleet=fleet_title(shooter)),
        shots_summary(home),
        ships_in_words(home.vessels, language),
    )
    return Picture(match_sheet(target, home, shooter, language).png(), alt)


def final_picture(match: Match, *, language: Language = ENGLISH) -> Picture:
    """Both fleets revealed, with the shots at them."""
    fleets = (
        _revealed_fleet(seat, scene, match.positions[1 - seat])
        for seat, scene in enumerate(revealed_scenes(match))
    )
    alt = paragraph(language, _("Both fleets revealed."), *fleets)
    return Picture(twin_sheet(match, language).png(), alt)


def fleet_picture(
    fleet: Fleet,
    incoming: Position | None = None,
    selected: int | None = None,
    *,
    language: Language = ENGLISH,
) -> Picture:
    """A player's own fleet. For their eyes only."""
    scene = scene_of(incoming or Position(fleet.rules), fleet, selected)
    note = afloat_note(scene) if incoming else fleet.rules.label
    if selected is not None:
        ship, place = fleet.rules.ships[selected], fleet.placements[selected]
        note = _("{ship}: {place}", ship=ship.label, place=place.label)
    shots = shots_summary(scene) if incoming else ""
    alt = paragraph(language, _("Your fleet: {ships}.", ships=placement_list(scene)), shots)
    return Picture(_single_board(scene, _("Your fleet"), note, language), alt)


def target_picture(
    position: Position, fleet: Fleet | None = None, *, language: Language = ENGLISH
) -> Picture:
    """One grid under fire, with the fleet revealed if it is given."""
    scene, shots = scene_of(position, fleet), len(position.shots)
    alt = paragraph(
        language,
        ngettext("Target grid after {count} shot.", "Target grid after {count} shots.", shots),
        shots_summary(scene),
        ships_in_words(scene.vessels, language),
        _("The fleet: {ships}.", ships=placement_list(scene))
        if fleet
        else open_water_summary(scene, language),
    )
    title = _("Target")
    if shots:
        title = ngettext("Target · {count} shot", "Target · {count} shots", shots)
    return Picture(_single_board(scene, title, afloat_note(scene), language), alt)


def prepare() -> None:
    """Draw the common pieces ahead of the first match. Any others are drawn when first needed."""
    rng = Random(0)
    for rules in RULE_SETS.values():
        fleet = random_fleet(rules, rng)
        cells = list(Position(rules).open_cells)
        rng.shuffle(cells)
        for shooter, shots in enumerate((len(cells) // 2, len(cells))):
            position = position_after(fleet, cells[:shots])
            match_picture((position, position), shooter)
        fleet_picture(fleet)


def _revealed_fleet(seat: int, scene: Scene, incoming: Position) -> Text:
    shots, ships = len(incoming.shots), placement_list(scene)
    hits = ngettext("{count} hit", "{count} hits", len(incoming.hits))
    if seat == 0:
        return ngettext(
            "Blue’s fleet, after Orange’s {count} shot and {hits}: {ships}.",
            "Blue’s fleet, after Orange’s {count} shots and {hits}: {ships}.",
            shots,
            hits=hits,
            ships=ships,
        )
    return ngettext(
        "Orange’s fleet, after Blue’s {count} shot and {hits}: {ships}.",
        "Orange’s fleet, after Blue’s {count} shots and {hits}: {ships}.",
        shots,
        hits=hits,
        ships=ships,
    )


def _single_board(scene: Scene, title: Text, note: Text, language: Language) -> bytes:
    canvas = grid_sheet(scene, language.say(title), language.say(note))
    draw_roster(canvas, SIDEBAR, scene, language)
    return canvas.png()
