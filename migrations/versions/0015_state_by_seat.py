"""What a clock's reminder is about; and hints, overtime and the aimed row, by seat."""

from itertools import takewhile
from typing import Any

import sqlalchemy as sa
from alembic import context, op

revision = "0015"
down_revision = "0014"

MOVE = "(SELECT count(*) FROM shots WHERE shots.match_id = {})"
OWN_SHOTS = (
    "(SELECT count(*) FROM shots"
    " WHERE shots.match_id = players.match_id AND shots.seat = players.seat {})"
)
# The fleets of the rule sets in which a turn can be more than one shot.
CLASSIC = (5, 4, 3, 3, 2)
SALVO = {"salvo": CLASSIC, "blind-salvo": CLASSIC}
UNTIL_MISS = {
    "sea-battle": (4, 3, 3, 2, 2, 2, 1, 1, 1, 1),
    "sea-battle-9": (4, 4, 4, 3, 3, 3, 3, 3),
    "sea-battle-8": (4, 3, 3, 3, 2, 2, 2),
}


def upgrade() -> None:
    op.add_column("matches", sa.Column("occasion", sa.Text()))
    for name in ("hinted_shot", "aimed_shot", "aimed_row"):
        op.add_column("players", sa.Column(name, sa.Integer()))
    op.add_column(
        "players",
        sa.Column("had_overtime", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    move = MOVE.format("matches.id")
    op.execute(
        f"""
        UPDATE matches SET occasion = CASE
            WHEN stage <> 'firing' THEN 'placing'
            WHEN remind_at <> clock_started_at THEN 'turn'
            WHEN {move} IN (SELECT overrun_move FROM players WHERE match_id = matches.id)
                THEN 'overtime'
            WHEN {move} = 0 THEN 'firing_begins'
            ELSE 'turn_begins'
        END WHERE remind_at IS NOT NULL
        """
    )
    by_then = OWN_SHOTS.format("AND shots.number <= players.hinted_move")
    op.execute(f"UPDATE players SET hinted_shot = {by_then} WHERE hinted_move IS NOT NULL")
    op.execute("UPDATE players SET had_overtime = true WHERE overrun_move IS NOT NULL")
    if not context.is_offline_mode():
        give_aimed_rows_to_seats(op.get_bind())
    drop_columns("players", "hinted_move", "overrun_move")
    drop_columns("matches", "aimed_row")


def downgrade() -> None:
    op.add_column("matches", sa.Column("aimed_row", sa.Integer()))
    for name in ("hinted_move", "overrun_move"):
        op.add_column("players", sa.Column(name, sa.Integer()))
    move, own_shots = MOVE.format("players.match_id"), OWN_SHOTS.format("")
    op.execute(f"UPDATE players SET hinted_move = {move} WHERE hinted_shot = {own_shots}")
    op.execute(f"UPDATE players SET overrun_move = {move} WHERE had_overtime")
    op.execute(
        "UPDATE matches SET aimed_row = (SELECT max(aimed_row) FROM players"
        f" WHERE match_id = matches.id AND aimed_shot = {own_shots}) WHERE stage = 'firing'"
    )
    drop_columns("players", "hinted_shot", "aimed_shot", "aimed_row", "had_overtime")
    drop_columns("matches", "occasion")


def give_aimed_rows_to_seats(connection: sa.Connection) -> None:
    def rows(query: str, **values: int) -> list[Any]:
        return list(connection.execute(sa.text(query), values))

    aiming = (
        "SELECT id, rules, first_seat, aimed_row FROM matches"
        " WHERE stage = 'firing' AND aimed_row IS NOT NULL"
    )
    aim = sa.text(
        f"UPDATE players SET aimed_row = :row, aimed_shot = {OWN_SHOTS.format('')}"
        " WHERE match_id = :id AND seat = :seat"
    )
    for match_id, rules, first, row in rows(aiming):
        fleets = rows("SELECT fleet FROM players WHERE match_id = :id ORDER BY seat", id=match_id)
        shots = rows(
            "SELECT seat, cell FROM shots WHERE match_id = :id ORDER BY number", id=match_id
        )
        try:
            seat = seat_to_move(rules, first, [fleet for (fleet,) in fleets], shots)
        except (ValueError, LookupError, AttributeError):
            continue  # The bot writes off a match that cannot be read.
        connection.execute(aim, {"row": row, "id": match_id, "seat": seat})


def seat_to_move(rules: str, first: int, fleets: list[str], shots: list[tuple[int, str]]) -> int:
    """It is not stored, so these are the rules of turns as they stood at this revision."""
    if not shots:
        return first
    (last, cell), goes_on = shots[-1], False
    if rules in UNTIL_MISS:
        goes_on = any(cell in ship for ship in ships(fleets[1 - last], UNTIL_MISS[rules]))
    elif rules in SALVO:
        taken = {cell for seat, cell in shots if seat != last}
        afloat = sum(not ship <= taken for ship in ships(fleets[last], SALVO[rules]))
        goes_on = len(list(takewhile(lambda shot: shot[0] == last, reversed(shots)))) < afloat
    return last if goes_on else 1 - last


def ships(fleet: str, lengths: tuple[int, ...]) -> list[set[str]]:
    """Each ship's cells, from a fleet stored as `A1> C3v …`."""
    found = []
    for word, length in zip(fleet.split(), lengths, strict=True):
        row, column, across = ord(word[0]), int(word[1:-1]), word[-1] == ">"
        steps = ((0, n) if across else (n, 0) for n in range(length))
        found.append({f"{chr(row + down)}{column + right}" for down, right in steps})
    return found


def drop_columns(table: str, *names: str) -> None:
    """SQLite rebuilds the table, which would forget the ids of the latest deleted matches."""
    keeps_count = table == "matches" and op.get_context().dialect.name == "sqlite"
    if keeps_count:
        op.execute("UPDATE sqlite_sequence SET name = 'matches_before' WHERE name = 'matches'")
    with op.batch_alter_table(table, table_kwargs={"sqlite_autoincrement": keeps_count}) as batch:
        for name in names:
            batch.drop_column(name)
    if keeps_count:
        op.execute("DELETE FROM sqlite_sequence WHERE name = 'matches'")
        op.execute("UPDATE sqlite_sequence SET name = 'matches' WHERE name = 'matches_before'")
