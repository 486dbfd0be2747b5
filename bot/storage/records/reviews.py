"""Finished reviews, kept so that each match is worked through once."""

from sqlalchemy import case, select

from bot.game.cells import Cell
from bot.game.records import Skill
from bot.storage.codec import CELLS
from bot.storage.engine.database import Transaction
from bot.storage.engine.planner import without_index
from bot.storage.schema import matches, players, reviews

# The cell, whether it hit, its chance, the best cell, that cell's chance, and the shot's grade.
JudgedShot = tuple[Cell, bool, float, Cell, float, float | None]


def load(tx: Transaction, match_id: int) -> list[list[JudgedShot]] | None:
    """Each seat's shots. Those stored before shots had grades have None for one."""
    found = select(reviews.c.shots).where(reviews.c.match_id == match_id)
    stored = tx.connection.scalars(found).first()
    if stored is None:
        return None
    return [
        [
            (CELLS[cell], hit, chance, CELLS[best], best_chance, grade[0] if grade else None)
            for cell, hit, chance, best, best_chance, *grade in shots
        ]
        for shots in stored
    ]


def save(
    tx: Transaction, match_id: int, seats: list[list[JudgedShot]], skills: list[float | None]
) -> None:
    """A seat that never fired has None for its skill."""
    stored = [
        [(str(cell), hit, chance, str(best), *rest) for cell, hit, chance, best, *rest in shots]
        for shots in seats
    ]
    # The match may have been erased while it was being reviewed.
    if tx.connection.scalars(select(matches.c.id).where(matches.c.id == match_id)).first():
        tx.put(reviews, match_id=match_id, shots=stored, skill_0=skills[0], skill_1=skills[1])


def skills_of(
    tx: Transaction, user_id: int, guild_id: int | None, most: int, fewest_shots: int
) -> list[Skill]:
    """Of the member's latest reviewed matches, oldest first.

    In one server, or everywhere if `guild_id` is None. It leaves out reviews stored before shots
    had grades, whose skill measures something else.
    """
    skill = case((players.c.seat == 0, reviews.c.skill_0), else_=reviews.c.skill_1)
    found = (
        select(skill, players.c.shots)
        .select_from(players.join(matches).join(reviews))
        .where(players.c.user_id == user_id, skill.is_not(None), players.c.shots >= fewest_shots)
        .order_by(matches.c.ended_at.desc(), matches.c.id.desc())
    )
    if guild_id is not None:
        found = found.where(without_index(matches.c.guild_id) == guild_id)
    return [Skill(*row) for row in tx.stream(found.limit(most))][::-1]
