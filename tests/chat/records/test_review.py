import io
import json
import re

import pytest
from PIL import Image

from bot.chat.features.reviews import handlers
from bot.solver import review as solver
from tests.chat.world import labels, private, text


async def corner_of_the_hit(world):
    """Where no ship can lie."""
    match = await world.match()
    position = match.game.positions[match.first_seat]
    (hit,) = position.hits
    return next(
        c for c in position.open_cells if abs(c.row - hit.row) == abs(c.column - hit.column) == 1
    )


async def test_from_the_review_button_to_the_replay(world, monkeypatch):
    first, _ = await world.started(rules="sea-battle-8")
    assert "running match can't be reviewed" in private(await world.slash(first, "review"))
    assert "running match" in private(
        await world.press_id(first, await world.board(), f"review:{await world.ref()}")
    )
    await world.tap(*await world.next_shot(hit=True))
    corner = await corner_of_the_hit(world)
    await world.tap(first, corner)
    await world.miss()
    await world.resign(first)

    review = (await world.click(world.carol, await world.board(), "Review")).response
    assert review.ephemeral
    assert len(re.findall(r"skill \*\*\d+\*\*, luck \*\*[+-]\d\.\d\*\*", text(review))) == 2
    assert review.attachments[0].description
    assert "against the hint" in text(review)
    assert "A mistake is a shot graded under 60." in text(review)

    monkeypatch.setattr("bot.service.records.reviews.review", None)  # Stored, so not needed again.
    await world.restart()
    await world.click(world.carol, review, "Mistakes")
    seen = [text(review)]
    while "Next" in labels(review, enabled=True):
        await world.click(world.carol, review, "Next")
        seen.append(text(review))
    assert any(f"{world.shown(first)}, shot 2:\nFired at **{corner}**" in page for page in seen)
    assert any(f"No ship could have been at {corner}, so its grade is 0." in page for page in seen)
    assert review.attachments

    await world.click(world.carol, review, "Overview")
    await world.click(world.carol, review, "Every shot")
    pages = text(review)
    await world.click(world.carol, review, "Next")
    assert len(re.findall(r"\d [A-H]\d +<?\d+% X? +[A-H]\d +\d+% +\d+", pages + text(review))) == 3

    await world.click(world.carol, review, "Overview")
    replay = (await world.click(world.carol, review, "Replay")).response
    assert not replay.ephemeral
    assert Image.open(io.BytesIO(await replay.attachments[0].read())).n_frames > 3
    assert "Review: Sea Battle 8×8" in private(await world.slash(first, "review"))


async def test_a_review_stays_in_its_server(world):
    await world.under_way()
    await world.resign(world.alice)
    elsewhere = world.env.create_guild("Elsewhere")
    channel = elsewhere.create_text_channel("games")
    alice = elsewhere.add_member(world.alice.user)
    assert "no finished match here" in private(await alice.slash(channel, "review"))
    assert "Review" in text((await world.alice.user.slash("review")).response)


async def test_review_passes_over_a_match_with_no_shots(world):
    await world.started()
    await world.resign(world.alice)
    assert "Review" not in labels(await world.board())
    assert "no finished match" in private(await world.slash(world.alice, "review"))
    await world.under_way(rules="sea-battle-8")
    await world.resign(world.alice)
    await world.started()
    await world.resign(world.alice)
    assert "Review: Sea Battle 8×8" in private(await world.slash(world.alice, "review"))


@pytest.mark.parametrize("is_solo", [True, False])
async def test_a_match_ended_by_erasure_offers_only_what_opens(world, is_solo):
    await (world.started_solo() if is_solo else world.under_way())
    await world.miss()
    board = await world.board()
    offer = (await world.slash(world.alice, "forget-me")).response
    question = (await world.click(world.alice, offer, "Erase my data")).response
    await world.click(world.alice, question, "Yes, erase everything")
    assert "former player" in text(board)
    assert labels(board) == ([] if is_solo else ["Review"])
    if not is_solo:
        assert "skill" in private(await world.click(world.bob, board, "Review"))


async def finished_and_opened(world):
    await world.under_way(rules="sea-battle-8")
    await world.resign(world.alice)
    return [(await world.slash(member, "review")).response for member in (world.alice, world.bob)]


def counting(monkeypatch, module, name):
    calls, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *a, **kw: calls.append(a) or real(*a, **kw))
    return calls


async def test_a_replay_is_drawn_and_posted_once(world, monkeypatch):
    drawn = counting(monkeypatch, handlers, "replay_picture")
    alices, bobs = await finished_and_opened(world)
    posted = (await world.click(world.alice, alices, "Replay")).response
    link = f"https://discord.com/channels/{world.guild.id}/{world.channel.id}/{posted.id}"
    before = len(world.public_messages())
    assert link in private(await world.click(world.alice, alices, "Replay"))
    await world.restart()
    assert link in private(await world.click(world.bob, bobs, "Replay"))
    assert (len(world.public_messages()), len(drawn)) == (before, 1)


async def test_a_replay_in_one_players_dms_is_kept_from_nobody_else(world):
    _, bobs = await finished_and_opened(world)
    for member in (world.alice, world.bob):
        in_dm = (await member.user.slash("review")).response
        posted = (await world.click(member, in_dm, "Replay")).response
        assert posted.attachments
        again = private(await world.click(member, in_dm, "Replay"))
        assert f"/@me/{posted.channel_id}/{posted.id}" in again
    assert (await world.click(world.bob, bobs, "Replay")).response.attachments


async def test_a_replay_that_discord_refused_can_be_tried_again(world):
    alices, _ = await finished_and_opened(world)
    world.env.inject_error("POST", "/interactions/*/*/callback", status=400, code=200000, times=1)
    assert "didn't take" in private(await world.click(world.alice, alices, "Replay"))
    posted = (await world.click(world.alice, alices, "Replay")).response
    assert posted.attachments
    assert not posted.ephemeral


async def test_paging_through_mistakes_counts_each_heatmap_once(world, monkeypatch):
    first, _ = await world.started(rules="sea-battle-8")
    await world.tap(*await world.next_shot(hit=True))
    await world.tap(first, await corner_of_the_hit(world))
    await world.miss()
    await world.resign(first)
    shown = (await world.slash(first, "review")).response
    solver.heatmap_as_judged.cache_clear()
    counted = counting(monkeypatch, solver, "heatmap")
    for label in ("Mistakes", "Overview", "Mistakes"):
        await world.click(first, shown, label)
    assert len(counted) == 1


async def test_an_older_review_says_that_its_figures_mean_something_else(world):
    await finished_and_opened(world)
    older = [[["A1", False, 0.2, "B2", 0.4]], [["A1", False, 0.4, "A1", 0.4]]]
    world.sql("UPDATE reviews SET shots = ?", json.dumps(older))
    shown = (await world.slash(world.alice, "review")).response
    assert "skill **50**" in text(shown)
    assert "older review" in text(shown)
    assert "graded" not in text(shown)
    await world.click(world.alice, shown, "Mistakes")
    assert "**B2** was likelier (40%)" in text(shown)
