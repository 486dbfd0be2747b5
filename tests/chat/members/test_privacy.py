import io
import json
import re
import zipfile
from pathlib import Path

import pytest

from bot.storage.codec import encode_fleet
from bot.storage.schema import metadata
from tests.chat.simulator import alter_interactions
from tests.chat.world import private, text


def tables_holding(world, snowflake):
    names = [name for (name,) in world.sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
    return {name for name in names if str(snowflake) in repr(world.sql(f"SELECT * FROM {name}"))}


async def leave_a_trace_everywhere(world):
    alice = world.alice
    await world.click(alice, (await world.slash(alice, "preferences")).response, "Turn pings off")
    await world.choose(alice, (await world.slash(alice, "assistant")).response, "Choose", "salvo")
    await world.slash(alice, "daily")
    for statement in (
        "INSERT INTO tournaments (id, guild_id, channel_id, format, rules, pace, created_at, seeds,"
        " rounds, round, close, ended_at, version, shown_version)"
        " VALUES (1, {}, 1, 'swiss', 'classic', 'live', 0, 3, 2, 1, 'cancelled', 0, 1, 1)",
        f"INSERT INTO entrants VALUES (1, {alice.id}, {{}}, 0, 1, 'in')",
        "INSERT INTO pairings VALUES (1, 1, 0, {}, 1, NULL, NULL, 'bye', 1, NULL, 0)",
        f"INSERT INTO champion_roles (guild_id, role_id, user_id) VALUES ({{}}, 1, {alice.id})",
        "INSERT INTO role_pings VALUES ({}, 1, 4e12)",
        f"INSERT INTO given_roles VALUES ({{}}, {alice.id}, 1)",
        "INSERT INTO posts (guild_id, kind, subject, user_id, happens_at, tries, message_id)"
        f" VALUES ({{}}, 'share', '2025-12-31', {alice.id}, 0, 1, 1)",
        f"INSERT INTO removed_attempts VALUES ({alice.id}, {{}}, '2025-12-31')",
    ):
        world.sql(statement.format(world.guild.id))
    await alice.user.slash("solo")
    await world.click(alice, world.dm(alice), "Save")
    await world.under_way()
    await world.resign(world.bob)
    await world.click(alice, (await alice.user.slash("review")).response, "Replay")
    await world.slash(world.carol, "challenge", opponent=alice)
    await world.under_way()
    world.sql("INSERT INTO departures VALUES (?, 1)", alice.id)


async def test_forget_me_offers_the_data_and_then_erases_it_everywhere(world):
    await leave_a_trace_everywhere(world)
    alice = world.alice
    personal = {table.name for table in metadata.sorted_tables if "user_id" in table.c}
    assert tables_holding(world, alice.id) == personal

    offer = (await world.slash(alice, "forget-me")).response
    exported = (await offer.attachments[0].read()).decode()
    assert offer.ephemeral
    assert all(json.loads(exported)[name] for name in [*personal, "matches", "shots", "reviews"])
    assert '\n  "matches": [\n' in exported
    assert str(world.bob.id) not in exported
    assert encode_fleet((await world.match()).seats[1].fleet) not in exported
    assert (await world.match(1)).ai_secrets.salt not in exported

    question = (await world.click(alice, offer, "Erase my data")).response
    assert tables_holding(world, alice.id) == personal
    await world.click(alice, question, "Yes, erase everything")

    assert tables_holding(world, alice.id) == set()
    assert tables_holding(world, alice.user.dm_channel.id) == set()
    assert f"{world.shown(world.bob)} **wins!** A former player resigned" in text(
        await world.board()
    )
    assert "1 won, 1 lost" in text((await world.slash(world.bob, "stats")).response)
    assert private(await world.slash(world.bob, "history")).count("A former player") == 2
    assert "A former player" in private(await world.slash(world.bob, "review"))
    stale = f"rematch:{(await world.match()).id.written}"
    assert "no longer here" in private(await world.press_id(world.bob, await world.board(), stale))


def limit_uploads(monkeypatch, most_bytes):
    limit = {"attachment_size_limit": most_bytes}
    alter_interactions(monkeypatch, lambda _record, payload: payload.update(limit))


async def test_an_export_over_the_upload_limit_is_zipped(world, monkeypatch):
    await world.under_way()
    (plain,) = (await world.slash(world.alice, "forget-me")).response.attachments
    limit_uploads(monkeypatch, plain.size - 1)
    (zipped,) = (await world.slash(world.alice, "forget-me")).response.attachments
    assert zipped.filename == "battleship-data.zip"
    archive = zipfile.ZipFile(io.BytesIO(await zipped.read()))
    assert archive.read(plain.filename) == await plain.read()


@pytest.mark.parametrize("trouble", ["too large", "couldn't send"])
async def test_erasure_does_not_depend_on_the_file(world, monkeypatch, trouble):
    await world.under_way()
    if trouble == "too large":
        limit_uploads(monkeypatch, 100)
    else:
        world.env.inject_error("POST", "/interactions/*", status=413, code=40005)
    offer = (await world.slash(world.alice, "forget-me")).response
    assert trouble in text(offer)
    question = (await world.click(world.alice, offer, "Erase my data")).response
    await world.click(world.alice, question, "Yes, erase everything")
    assert tables_holding(world, world.alice.id) == set()


async def test_a_servers_data_goes_thirty_days_after_removal(world):
    await leave_a_trace_everywhere(world)
    await world.emit("GUILD_DELETE", {"id": str(world.guild.id)})
    await world.skip(days=29)
    world.sql("INSERT INTO departures VALUES (?, ?)", world.bob.id, world.guild.id)
    world.sql("INSERT INTO signposts VALUES (?, ?, 1, 1)", 99, world.guild.id)
    weekly = "1, NULL, 'swiss', 'classic', 'blitz', NULL, '2099-01-01T20:00:00', 'UTC', 0, 4e12"
    world.sql(f"INSERT INTO series VALUES (?, {weekly})", world.guild.id)
    assert tables_holding(world, world.guild.id) == {
        table.name for table in metadata.sorted_tables if "guild_id" in table.c
    } - {"joined_guilds"}
    await world.skip(days=1, minutes=1)
    assert tables_holding(world, world.guild.id) == set()
    assert tables_holding(world, world.bob.id) == set()
    assert world.sql("SELECT * FROM shots") == world.sql("SELECT * FROM reviews") == []


async def test_a_server_that_invites_the_bot_back_keeps_its_data(world):
    await world.under_way()
    await world.resign(world.bob)
    await world.emit("GUILD_DELETE", {"id": str(world.guild.id)})
    await world.skip(days=20)
    await world.emit("GUILD_CREATE", world.simulator.guild_payload(world.guild))
    await world.skip(days=20)
    assert "🥇" in text((await world.slash(world.alice, "leaderboard")).response)


def test_the_privacy_page_names_every_table():
    page = (Path(__file__).parents[3] / "docs" / "privacy.md").read_text(encoding="utf-8")
    assert set(metadata.tables) <= set(re.findall(r"`(\w+)`", page))


@pytest.mark.parametrize("command", ["help", "forget-me"])
async def test_the_applications_policy_is_linked_if_it_has_one(world, command):
    assert "Privacy policy" not in text((await world.slash(world.alice, command)).response)
    world.env.bot.application.privacy_policy_url = "https://example.org/our_policy (2)"
    answer = (await world.slash(world.alice, command)).response
    shown = answer.embeds[0].description if answer.embeds else answer.content
    assert "[Privacy policy](<https://example.org/our_policy%20%282%29>)" in shown
