import io
import re

from PIL import Image

from tests.chat.world import labels, private, text


async def test_from_the_review_button_to_the_replay(world, monkeypatch):
    first, _ = await world.started(rules="sea-battle-8")
    assert "running match can't be reviewed" in private(await world.slash(first, "review"))
    assert "running match" in private(
        await world.press_id(first, await world.board(), f"review:{await world.ref()}")
    )
    await world.tap(*await world.next_shot(hit=True))
    match = await world.match()
    position = match.game.positions[match.first_seat]
    (hit,) = position.hits
    corner = next(
        c for c in position.open_cells if abs(c.row - hit.row) == abs(c.column - hit.column) == 1
    )
    await world.tap(first, corner)
    await world.miss()
    await world.resign(first)

    review = (await world.click(world.carol, await world.board(), "Review")).response
    assert review.ephemeral
    assert len(re.findall(r"skill \*\*\d+\*\*, luck \*\*[+-]\d\.\d\*\*", text(review))) == 2
    assert review.attachments[0].description
    assert "against the hint" in text(review)
    assert "A mistake is a shot graded under 60." in text(review)

    monkeypatch.setattr("bot.service.reviews.review", None)  # Stored, so not needed again.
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
    assert (
        len(re.findall(r"\d [A-H]\d +<?\d+% (?:hit)? +[A-H]\d +\d+% +\d+", pages + text(review)))
        == 3
    )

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
