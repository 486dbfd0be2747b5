from typer.testing import CliRunner

from bot.cli import app
from bot.cli.demo import _locale_named, demo_server
from bot.languages import NAMES, code_for, language_of
from bot.words import _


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
