"""Playing a released match on, knowing its fleets from the database."""

from tests.chat.world import controls, labels

CLASSIC = (5, 4, 3, 3, 2)
LENGTHS = {"sea-battle": (4, 3, 3, 2, 2, 2, 1, 1, 1, 1), "sea-battle-9": (4, 4, 4, 3, 3, 3, 3, 3)}


def ship_cells(fleet, rules="classic"):
    """The cells of a stored fleet, such as `E7v J1>`."""
    for ship, length in zip(fleet.split(), LENGTHS.get(rules, CLASSIC), strict=True):
        row, column, is_down = ord(ship[0]), int(ship[1:-1]), ship.endswith("v")
        for step in range(length):
            yield f"{chr(row + step)}{column}" if is_down else f"{chr(row)}{column + step}"


def shots_in(upgraded, match_id):
    query = "SELECT seat, cell FROM shots WHERE match_id = ? ORDER BY number"
    return upgraded.sql(query, match_id)


def outcome(upgraded, match_id):
    return upgraded.sql("SELECT ending, winner FROM matches WHERE id = ?", match_id)[0]


def names_in(upgraded, match_id):
    """By seat. The AI has none."""
    names = {member.id: name for name, member in upgraded.members.items()}
    seated = upgraded.sql("SELECT user_id FROM players WHERE match_id = ? ORDER BY seat", match_id)
    return [names.get(user_id) for (user_id,) in seated]


async def fire_by_a_recorded_button(upgraded, running):
    match_id, names = running["match"], ("alice", "bob")
    query = "SELECT seat, cell FROM shots WHERE match_id = ? ORDER BY number"
    before, board = upgraded.release.recorded(query, match_id), upgraded.board(match_id)
    custom_id = next(each for each in running["controls"] if each.startswith("fire:"))
    seat = names.index(running["to_move"])

    await upgraded.press(names[1 - seat], board, custom_id)
    assert shots_in(upgraded, match_id) == before
    await upgraded.press(names[seat], upgraded.board_now(match_id), custom_id)
    expected = [*before, (seat, custom_id.rpartition(":")[2])]
    assert shots_in(upgraded, match_id)[: len(expected)] == expected
    assert custom_id not in [each["custom_id"] for each in controls(upgraded.board_now(match_id))]


async def click(upgraded, name, message, label):
    (custom_id,) = (each["custom_id"] for each in controls(message) if each.get("label") == label)
    return await upgraded.press(name, message, custom_id)


async def tap_to_the_end(upgraded, match_id, winner):
    """By the buttons that the board shows. The winner never misses, and the other never hits."""
    ((rules,),) = upgraded.sql("SELECT rules FROM matches WHERE id = ?", match_id)
    fleets = dict(upgraded.sql("SELECT seat, fleet FROM players WHERE match_id = ?", match_id))
    names = names_in(upgraded, match_id)
    targets = {}
    for seat, name in enumerate(names):
        ships = sorted(ship_cells(fleets[1 - seat], rules))
        if name:
            targets[seat] = ships if name == winner else _clear_of(ships)
    while outcome(upgraded, match_id) == (None, None):
        shots = shots_in(upgraded, match_id)
        # Each tries, so the bot alone decides whose shot it takes. Mostly they alternate.
        for seat in sorted(targets, key=lambda seat: bool(shots) and seat == shots[-1][0]):
            cell = next(cell for cell in targets[seat] if (seat, cell) not in shots)
            await _tap(upgraded, names[seat], match_id, cell)
            if shots_in(upgraded, match_id) != shots:
                break
        assert shots_in(upgraded, match_id)[len(shots) :][:1] == [(seat, cell)]
    assert outcome(upgraded, match_id) == ("fleet_sunk", names.index(winner))
    assert "Review" in labels(upgraded.board_now(match_id))


async def _tap(upgraded, name, match_id, cell):
    for label in (cell[0], cell):
        board = upgraded.board_now(match_id)
        on_offer = labels(board, enabled=True)
        if label in on_offer and (label == cell or cell not in on_offer):
            await click(upgraded, name, board, label)


def _clear_of(ships):
    """Water that no wreck's ring can have marked."""
    taken = [(ord(cell[0]), int(cell[1:])) for cell in ships]
    return [
        f"{letter}{column}"
        for letter in "ABCDEFGHIJ"
        for column in range(1, 11)
        if all(max(abs(ord(letter) - r), abs(column - c)) > 1 for r, c in taken)
    ]
