"""What the service hands up holds no secret, whatever a screen might do with it."""

from dataclasses import FrozenInstanceError, fields, is_dataclass

import pytest

from bot.game.fleet import Fleet
from bot.game.matches.record import MatchRecord
from bot.game.matches.stages import Origin
from bot.game.matches.terms import Hints, Terms
from bot.game.occupants import Ai, Forgotten, Member, Vacant
from bot.service.matches import access, challenges, endings, hints, placing, starting
from bot.service.matches.challenges import ChosenTerms
from bot.service.members import erasing
from bot.service.puzzles import daily
from bot.service.records import stats
from tests.service.table import ALICE, BOB, CAROL, GUILD, HERE


def reachable(value):
    yield value
    if is_dataclass(value):
        for field in fields(value):
            yield from reachable(getattr(value, field.name))
    elif isinstance(value, tuple | list):
        for item in value:
            yield from reachable(item)


def fleets_in(view):
    found = list(reachable(view))
    assert not any(isinstance(value, MatchRecord) for value in found)
    return {value for value in found if isinstance(value, Fleet)}


async def test_a_player_is_handed_their_own_fleet_and_none_of_the_ais_secrets(table):
    match = await table.solo()
    seed, salt, _public_digest = match.ai_secrets
    for view in (
        await placing.view(table.db, match.id, ALICE),
        await access.running_match(table.db, match.id, ALICE),
        await hints.give_hint(table.db, table.queues, match.id, ALICE),
        await stats.history(table.db, ALICE, GUILD, 0),
    ):
        assert fleets_in(view) <= {match.seats[0].fleet}
        assert not any(str(secret) in repr(view) for secret in (seed, salt))


async def test_the_public_is_handed_no_fleet_until_there_is_a_winner(table):
    unrated = await table.started(hints=Hints.UNLIMITED)
    called_off = await endings.resign(table.db, unrated.id, ALICE, False)
    match = await table.under_way()
    running = await access.find_match(table.db, match.id)
    assert fleets_in((called_off, running, await daily.open_puzzle(table.db, BOB, GUILD))) == set()
    with pytest.raises(FrozenInstanceError):
        running.stage = None
    assert fleets_in(await endings.resign(table.db, match.id, BOB, True)) == {*match.game.fleets}


async def test_a_seat_says_what_is_in_it(table):
    offer, *_ = await challenges.challenge(table.db, HERE, CAROL, None, ChosenTerms())
    won, solo = await table.won(), await table.solo()
    await erasing.forget(table.db, BOB)
    assert [(await table.load(match)).seats[1].occupant for match in (offer, won, solo)] == [
        Vacant(),
        Forgotten(),
        Ai("cadet"),
    ]


async def test_a_match_starts_unasked_and_its_end_is_handed_on_in_one_transaction(
    table, monkeypatch
):
    def begin(tx):
        pair = Member(ALICE), Member(BOB)
        return starting.start(tx, starting.propose(tx, Origin.TOURNAMENT, HERE, Terms(), pair))

    match = await table.db.write(begin)
    monkeypatch.setattr(endings, "note_match_ended", lambda tx, ended: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await endings.resign(table.db, match.id, BOB, False)
    assert (await table.load(match)).stage == "placing"

    monkeypatch.setattr(endings, "note_match_ended", lambda tx, ended: begin(tx))
    await endings.resign(table.db, match.id, BOB, False)
    assert await table.sql("SELECT stage FROM matches ORDER BY id") == [("over",), ("placing",)]
