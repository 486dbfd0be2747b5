import pytest

from tests.process.crash import best_button
from tests.process.crash_audit import Audit
from tests.process.member import Member, reply_to, shown_move, to_move
from tests.process.seeding import TO_THE_LAST_SHOT
from tests.process.waiting import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_winning_shot_tapped_again_counts_twice_only_if_it_was_not_refused(live):
    audit, seeded = Audit(live.discord, live.stored), await live.new_match(shots=TO_THE_LAST_SHOT)
    audit.seeded_moves[seeded.id] = shown_move(seeded.board)
    shooter = to_move(seeded.board, seeded.members)
    button = best_button(seeded.board, live.stored.match(seeded.id))
    await reply_to(await shooter.press(seeded.board, button))
    await until(lambda: not live.stored.match(seeded.id).display.catch_up_at, "the sweep")
    again = await shooter.press(seeded.board, button)
    await until(lambda: again.follow_ups, "the refusal")
    assert audit.losses() == []
    again.follow_ups.clear()
    (problem,) = audit.losses()
    assert "more often than stored" in problem


async def test_a_closed_challenge_is_behind_only_if_it_looks_open(live):
    audit, member = Audit(live.discord, live.stored), Member(live.discord)
    challenge = await reply_to(await member.command(await live.new_channel(), "challenge"))
    as_open = challenge.content, challenge.components
    await reply_to(await member.press(challenge, "cancel"))
    assert audit.behind() == []
    challenge.content, challenge.components = as_open
    assert len(audit.behind()) == 1
    live.stored.change(f"UPDATE matches SET message_id = NULL WHERE message_id = {challenge.id}")
    assert audit.behind() == []
