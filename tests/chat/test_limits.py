"""No screen passes a limit of Discord's, in any language and with the longest names."""

from dataclasses import replace
from datetime import UTC, datetime
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat.features.tournaments import screens
from bot.chat.features.tournaments.overview import page_screen, tournament_screen
from bot.chat.ui.markdown import Markdown, code_block
from bot.chat.ui.screen import Art, Screen, Style
from bot.game.matches.terms import Terms
from bot.game.occupants import Member
from bot.game.tournaments import knockout
from bot.game.tournaments.pairing import Decision, Format
from bot.game.tournaments.plan import Plan
from bot.game.tournaments.tournament import Entrant, Fixture, Status, Tournament
from bot.languages import NAMES, language_of
from bot.render.picture import Picture
from bot.service.tournaments.notices import News
from bot.words import ENGLISH

NOW, LARGEST_ID = datetime(2026, 1, 1, tzinfo=UTC), 2**63 - 200


def size(words):
    """As Discord's apps count, which is never less than in characters."""
    return len((words or "").encode("utf-16-le")) // 2


def assert_within_limits(sent):
    assert size(sent["content"]) <= 2000
    parts = [(e.title, e.description, e.footer.text) for e in sent["embeds"]]
    for embed in parts:
        assert all(size(part) <= most for part, most in zip(embed, (256, 4096, 2048), strict=True))
    assert sum(size(part) for embed in parts for part in embed) <= 6000
    assert all(size(file.description) <= 1024 for file in sent["files"])
    assert len(sent["allowed_mentions"].users or ()) <= 100


def full_field(format, name, decision, status):
    entrants = [Entrant(Member(LARGEST_ID + n, name), NOW, n, status) for n in range(1, 129)]
    fixtures = [
        Fixture(**vars(p) | {"decision": decision, "channel_id": LARGEST_ID + 1})
        for p in knockout.pair(128, [], Random(0))
    ]
    return Tournament(
        *[LARGEST_ID] * 3, None, Plan(format, Terms()), NOW, None,
        message_id=LARGEST_ID, seeds=128, rounds=7, round=1,
        entrants=tuple(entrants), fixtures=tuple(fixtures),
    )  # fmt: skip


@pytest.mark.parametrize("code", NAMES)
async def test_the_news_of_eight_pairings_is_told_whole(code):
    style = Style(language_of(code))
    outcomes = (Decision.NO_SHOW, Decision.CONCEDED)
    for name, decision, status, won in product(("*" * 32, "🐙" * 32), outcomes, Status, (0, 1)):
        tournament = full_field(Format.SWISS, name, decision, status)
        eight = [replace(f, winner=f.one if won else None) for f in tournament.fixtures[:8]]
        sent = await screens.news_screen(tournament, News(None, True, eight)).to_send(style)
        assert_within_limits(sent)
        assert sent["content"].count("<@") + sent["content"].count(name[0]) // 32 >= 16
        assert "…" not in sent["content"]


@pytest.mark.parametrize("code", NAMES)
async def test_the_largest_tournament_fits_in_every_style(code):
    language = language_of(code)
    styles = Style(language), Style(language, ["embed_links"]), Style(language, prefers_prose=True)
    for format, decision in product(Format, (None, Decision.CONCEDED)):
        tournament = full_field(format, "🐙" * 32, decision, Status.WITHDRAWN)
        for screen in (tournament_screen(tournament), page_screen(tournament, LARGEST_ID + 1, 0)):
            for style in styles:
                assert_within_limits(await screen.to_send(style))


WORDS = st.builds(
    lambda line, width, lines: Markdown("\n".join([line * width] * lines)),
    st.sampled_from(["a", "🐙", "a b "]),
    st.sampled_from([0, 30, 300, 5000]),
    st.sampled_from([1, 20, 200]),
)


@given(WORDS, WORDS, WORDS, WORDS, WORDS, st.integers(0, 3))
async def test_any_screen_is_cut_to_fit(heading, title, line, small_print, alt, manner):
    art = Art(lambda _: Picture(b"", alt), lambda _: code_block(alt))
    screen = Screen(heading, title, [line], art, [small_print], pings=range(1, 130))
    style = Style(ENGLISH, ["embed_links"] * (manner == 1), manner == 2, manner == 3)
    sent = await screen.to_send(style)
    assert_within_limits(sent)
    assert (sent["content"] or "").count("```") % 2 == 0


async def test_a_cut_is_marked_and_spares_the_text_board():
    art = Art(lambda _: Picture(b"", ""), lambda _: code_block("board"))
    screen = Screen("top", lines=["line " * 20] * 40, art=art)
    content = (await screen.to_send(Style(ENGLISH, prefers_text=True)))["content"]
    assert content.startswith("top\nline")
    assert content.endswith("line \n…\n```\nboard\n```")
