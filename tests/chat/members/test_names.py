import json

import pytest

from bot.errors import StorageError
from tests.chat.world import private, text


def rename(world, member, name):
    world.simulator.rename(world.guild, member, name)


async def test_no_screen_mentions_anyone_whom_it_does_not_ping(world):
    await world.under_way()
    seen = [text(await world.board()), text(world.dm(world.alice))]
    await world.resign(world.bob)
    await world.restart()
    for command in ("leaderboard", "history", "review"):
        seen.append(text((await world.slash(world.alice, command)).response))
    seen += [text(await world.board()), text((await world.alice.user.slash("history")).response)]
    assert all("bob" in words and "<@" not in words for words in seen), seen


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("**x** @everyone <@1>", "\\*\\*x\\*\\* @\u200beveryone \\<\u200b@1>"),
        ("[a](https://b.example)", r"\[a\](https\://b.example)"),
        ("discord.gg/abc", r"discord.gg\/abc"),
        ("# {big}", r"\# {big}"),
        ("a\u202eb\nc", "ab c"),
        ("שלום", "\u2068שלום\u2069"),
        ("\u3164", "bob"),
    ],
)
async def test_a_name_is_the_latest_and_stays_text(world, name, shown):
    await world.under_way()
    rename(world, world.bob, name)
    await world.slash(world.bob, "help")
    await world.slash(world.alice, "board")
    assert f"🟠 {shown}\n" in text(await world.board())


async def test_a_member_stored_without_a_name_is_mentioned(world):
    await world.under_way()
    await world.resign(world.bob)
    world.sql("DELETE FROM names")
    assert world.bob.mention in text((await world.slash(world.alice, "leaderboard")).response)


async def test_a_name_is_kept_only_beside_results_and_goes_with_them(world):
    await world.slash(world.carol, "help")
    await world.under_way()
    assert sorted(world.sql("SELECT name FROM names")) == [("alice",), ("bob",)]
    offer = (await world.slash(world.bob, "forget-me")).response
    assert json.loads(await offer.attachments[0].read())["names"][0]["name"] == "bob"
    question = (await world.click(world.bob, offer, "Erase my data")).response
    await world.click(world.bob, question, "Yes, erase everything")
    await world.slash(world.bob, "stats")
    assert world.sql("SELECT name FROM names") == [("alice",)]


async def test_a_nickname_stays_in_its_server(world):
    await world.under_way()
    await world.resign(world.bob)
    elsewhere = world.env.create_guild("Elsewhere")
    channel = elsewhere.create_text_channel("games")
    await elsewhere.add_member(world.bob.user, nick="Incognito").slash(channel, "solo")
    assert "Incognito" not in private(await world.slash(world.alice, "history"))
    assert "Incognito" not in text((await world.alice.user.slash("history")).response)


async def test_a_refusal_is_given_even_if_a_name_cannot_be_looked_up(world, monkeypatch):
    async def down(*_arguments):
        raise StorageError("Down.")

    first, second = await world.started()
    world.sql("DELETE FROM names")
    monkeypatch.setattr("bot.service.members.names.look_up", down)
    refused = await world.slash(second, "fire", cell="A1")
    assert f"{first.mention} is to fire" in private(refused)


async def test_a_nickname_is_shown_nowhere_but_in_its_server(world):
    async def shown(message):
        pictures = [(await file.read(), file.description) for file in message.attachments]
        return text(message), pictures

    rename(world, world.bob, "Skipper")
    await world.under_way(rules="sea-battle-8")
    await world.resign(world.bob)
    finished = await world.ref()
    await world.under_way(pace="slow")
    assert "Skipper" in text(await world.board())
    elsewhere = world.env.create_guild("Elsewhere")
    channel = elsewhere.create_text_channel("games")
    visitor, alice = elsewhere.add_member(world.alice.user), world.alice.user

    answers = [await alice.slash(command) for command in ("history", "board", "review")]
    answers.append(await visitor.slash(channel, "history"))
    messages = [answer.response for answer in answers]
    messages.append((await alice.click(messages[2], custom_id=f"replay:{finished}")).response)
    messages += [m for m in alice.dm_channel.history() if "fleet is ready" in text(m)]
    for words, pictures in [await shown(message) for message in messages]:
        assert "Skipper" not in words + str([alt for _, alt in pictures])
        assert "bob" in words
        assert "<@" not in words

    world.sql("UPDATE names SET name = 'Another' WHERE name = 'Skipper'")
    assert await shown((await alice.slash("board")).response) == await shown(messages[1])
