"""Pictures of a match and of single boards."""

from functools import cache
from random import Random

from bot.game.fleet import Fleet, random_fleet
from bot.game.matches.match import Match, position_after
from bot.game.position import Position
from bot.game.rules import RULE_SETS
from bot.render.captions import BY_COLOUR, ENEMY_FLEET, YOUR_FLEET, Titles
from bot.render.picture import Picture
from bot.render.scene import Scene, Turns, scene_of, shots_in_last_turn
from bot.render.sheets import match_sheet, revealed_scenes, side_by_side_sheet, single_sheet
from bot.render.summaries import (
    afloat_note,
    hits_summary,
    latest_summary,
    open_water_summary,
    paragraph,
    placement_list,
    ships_in_words,
    shots_summary,
)
from bot.words import ENGLISH, Language, Text, _, ngettext


def match_picture(
    positions: tuple[Position, Position],
    shooter: int,
    *,
    turns: Turns = (),
    titles: Titles = BY_COLOUR,
    own_fleet: Fleet | None = None,
    language: Language = ENGLISH,
) -> Picture:
    """The grid that `shooter` fires at, large, and their own waters, small.

    `positions[seat]` is what that seat has been told about the other's fleet, and
    `titles[seat]` is what its own is called. `own_fleet` is the shooter's, if it may be seen.
    """
    other = 1 - shooter
    target = scene_of(positions[shooter], latest=shots_in_last_turn(turns, shooter))
    home = scene_of(positions[other], own_fleet, latest=shots_in_last_turn(turns, other))
    titles = language.say(titles[0]), language.say(titles[1])
    news = [(titles[other], target), (titles[shooter], home)]
    if not turns or turns[-1][0] == other:
        news.reverse()
    alt = paragraph(
        language,
        *(
            _("{fleet}. {shots}", fleet=title, shots=latest_summary(scene))
            for title, scene in news
            if scene.latest
        ),
        _("{fleet}, under fire.", fleet=titles[other]),
        hits_summary(target),
        ships_in_words(target.vessels, language),
        open_water_summary(target, language),
        _("{fleet}.", fleet=titles[shooter]),
        hits_summary(home),
        ships_in_words(home.vessels, language),
    )
    return Picture(match_sheet(target, home, shooter, news[0][1], titles, language).png(), alt)


def final_picture(
    match: Match, *, titles: Titles = BY_COLOUR, language: Language = ENGLISH
) -> Picture:
    """Both fleets revealed, with the shots at them."""
    fleets = (
        _revealed_fleet(titles[seat], scene, match.positions[1 - seat])
        for seat, scene in enumerate(revealed_scenes(match))
    )
    alt = paragraph(language, _("Both fleets revealed."), *fleets)
    return Picture(side_by_side_sheet(match, titles, language).png(), alt)


def fleet_picture(
    fleet: Fleet,
    incoming: Position | None = None,
    selected: int | None = None,
    *,
    latest: int = 1,
    language: Language = ENGLISH,
) -> Picture:
    """A player's own fleet. For their eyes only."""
    scene = scene_of(incoming or Position(fleet.rules), fleet, selected, latest)
    note = afloat_note(scene) if incoming else fleet.rules.label
    if selected is not None:
        ship, place = fleet.rules.ships[selected], fleet.placements[selected]
        note = _("{ship}: {place}", ship=ship.label, place=place.label)
    damage = (latest_summary(scene), ships_in_words(scene.vessels, language)) if incoming else ()
    alt = paragraph(language, _("Your fleet: {ships}.", ships=placement_list(scene)), *damage)
    sheet = single_sheet(scene, language.say(YOUR_FLEET), language.say(note), language)
    return Picture(sheet.png(), alt)


def target_picture(
    position: Position,
    fleet: Fleet | None = None,
    *,
    latest: int = 1,
    title: Text = "",
    is_private: bool = False,
    language: Language = ENGLISH,
) -> Picture:
    """One grid under fire, with the fleet revealed if it is given."""
    scene, shots = scene_of(position, fleet, latest=latest), len(position.shots)
    alt = paragraph(
        language,
        _("{fleet}.", fleet=title)
        if title
        else ngettext("Target grid after {count} shot.", "Target grid after {count} shots.", shots),
        shots_summary(scene),
        ships_in_words(scene.vessels, language),
        _("The fleet: {ships}.", ships=placement_list(scene))
        if fleet
        else open_water_summary(scene, language),
    )
    if shots and not title:
        title = ngettext("Target · {count} shot", "Target · {count} shots", shots)
    banner = language.say(title or _("Target")), language.say(afloat_note(scene))
    return Picture(single_sheet(scene, *banner, language, is_private=is_private).png(), alt)


@cache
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
        match_picture((position, position), 0, titles=(YOUR_FLEET, ENEMY_FLEET), own_fleet=fleet)
        fleet_picture(fleet)


def _revealed_fleet(title: Text, scene: Scene, incoming: Position) -> Text:
    return ngettext(
        "{fleet}, after {count} shot and {hits}: {ships}.",
        "{fleet}, after {count} shots and {hits}: {ships}.",
        len(incoming.shots),
        fleet=title,
        hits=ngettext("{count} hit", "{count} hits", len(incoming.hits)),
        ships=placement_list(scene),
    )
