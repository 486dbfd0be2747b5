import pytest
from playwright.async_api import expect

from tests.browser.demo_page import CHROMIUM, demo_page

pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="The demo is not tested: install Chromium or set CHROMIUM"
)


async def test_a_short_match_in_a_real_browser(tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", str(tmp_path / "the-hosts-own.db"))
    async with demo_page() as demo:
        await demo.command("challenge")
        await demo.view_as("Bob")
        await demo.press("Accept")
        for name in ("Bob", "Alice"):
            if name == "Alice":
                await demo.view_as(name)
            await demo.press("Place fleet")
            await demo.press("Ready")
        board = demo.saying("your turn")
        order = ["Alice", "Bob"] if await demo.whose_turn() == "Alice" else ["Bob", "Alice"]
        for name, cell in zip(order, ("D4", "J10"), strict=True):
            await demo.view_as(name)
            await demo.press(cell[0])
            await demo.press(cell)
            await expect(board).to_contain_text(f"{cell}: ")
        await demo.press("Resign")
        await demo.press("Yes, resign")

        result = demo.saying("accuracy")
        await expect(result).to_contain_text(f"{order[0]} wins!")
        await expect(result.locator(".embed-card img")).to_have_js_property("naturalWidth", 720)
        await demo.command("leaderboard")
        await expect(demo.messages.last).to_contain_text("provisional")
    assert not list(tmp_path.iterdir())


async def settings_in_german(demo):
    await demo.command("settings")
    await demo.choose("Default pace: relaxed", menu=2)
    main_page = await demo.menus()
    assert main_page[1:] == [
        "Standard: Klassisch",
        "Standardtempo: Entspannt",
        "Standard: je 3 Tipps",
    ]
    await demo.press("Announcements")
    await demo.choose("news", menu=0)
    await demo.choose("Admin", menu=1)
    assert await demo.menus() == ["news", "Champion-Rolle", "Rolle für offene Herausforderungen"]
    await demo.press("Back")
    assert await demo.menus() == main_page
    await expect(demo.messages.last).to_contain_text("Ankündigungen: #news")


async def test_the_page_shows_true_menus_and_countdowns_in_the_demos_language():
    async with demo_page(locale="de") as demo:
        await settings_in_german(demo)
        await demo.command("tournament", starts="in 3 hours")
        sign_up = demo.saying("Swiss tournament")
        await expect(sign_up).to_contain_text("in 3 Stunden")
        await demo.wait(hours=1)
        await expect(sign_up).to_contain_text("in 2 Stunden")
