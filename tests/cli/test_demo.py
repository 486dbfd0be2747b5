import asyncio
from datetime import timedelta

from typer.testing import CliRunner

from bot.cli import app
from bot.cli.demo import _locale_named
from bot.cli.demo.server import demo_server
from bot.languages import NAMES, code_for, language_of
from bot.words import _
from tests.chat.world import text


def test_each_language_can_be_asked_for_and_no_other():
    assert [code_for(_locale_named(code)) for code in NAMES] == list(NAMES)
    assert (_locale_named("PT-br"), _locale_named("es-419")) == ("pt-BR", "es-419")
    refused = CliRunner().invoke(app, ["demo", "--no-browser", "--language", "ja"])
    assert refused.exit_code == 1
    assert "Choose from de, en" in refused.output


async def test_the_demo_answers_in_it():
    async with demo_server(locale="de") as preview:
        answer = await preview.viewers[0].slash(preview.channel, "preferences")
    title = _("Your preferences")
    assert answer.response.embeds[0].title == language_of("de").say(title) != str(title)


async def wait(preview, **span):
    until = preview.env.now() + timedelta(**span)
    await preview.viewers[0].slash(preview.channel, "wait", **span)
    while preview.capture_time < until:  # noqa: ASYNC110
        await asyncio.sleep(0.01)


async def test_waiting_runs_clocks_out_and_brings_the_news_to_the_page():
    async with demo_server() as preview, asyncio.timeout(300):
        (alice, bob, *_others), channel = preview.viewers, preview.channel
        page = (await alice.slash(channel, "settings")).response
        await alice.click(page, label="Announcements")
        await alice.select(page, [channel.guild.channels["news"]], custom_id="set_announcements")
        await alice.select(page, [channel.guild.roles["Champion"]], custom_id="set_champion_role")
        assert "**Champion's role:** Champion" in text(page)

        match = (await alice.slash(channel, "challenge", opponent=bob, pace="blitz")).response
        await bob.click(match, label="Accept")
        for player in (alice, bob):
            panel = (await player.click(match, label="Place fleet")).response
            await player.click(panel, label="Ready")
        for player in (alice, bob, alice):
            await player.slash(channel, "fire", cell="A1")
        await wait(preview, minutes=4)
        assert not any("wins!" in text(post) for post in channel.history())
        await wait(preview, minutes=2)
        assert any("wins!" in text(post) for post in channel.history())

        await wait(preview, days=31)
        (forwarded,) = (each for post in channel.history() for each in post.message_snapshots)
        assert "January 2026" in text(forwarded)
