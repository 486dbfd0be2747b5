"""The picture of a board that is being entered."""

from bot.game.cells import Cell
from bot.game.position import Position
from bot.render import palette as ink
from bot.render.picture import Picture
from bot.render.scene import scene_of
from bot.render.sheets import large_grid, single_sheet
from bot.render.summaries import afloat_note, open_water_summary, paragraph, shots_summary
from bot.words import Language


def sketch_picture(sketch: Position, row: int | None, language: Language) -> Picture:
    """With a frame round the row whose cells are on the buttons."""
    scene, rules = scene_of(sketch), sketch.rules
    afloat = afloat_note(scene)
    sheet = single_sheet(scene, language.say(rules.label), language.say(afloat), language)
    if row is not None:
        first = large_grid(rules.size).box_of(Cell(row, 0))
        sheet.frame(first._replace(width=first.width * rules.size), 4, ink.GOLD)
    alt = paragraph(language, shots_summary(scene), open_water_summary(scene, language), afloat)
    return Picture(sheet.png(), alt)
