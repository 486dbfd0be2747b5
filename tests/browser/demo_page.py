"""The demo in a real Chromium, at a phone's width."""

import os
import re
import shutil
from contextlib import asynccontextmanager
from datetime import timedelta

from playwright.async_api import async_playwright

from bot.cli.demo.server import demo_server
from bot.game.rules import DEFAULT_RULES
from bot.languages import code_for, language_of
from bot.storage.codec import decode_fleet
from bot.words import Message, _
from tests.chat.simulator import Simulator
from tests.process.stored import Stored

CHROMIUM = (
    os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
)
_STAY_ON_THIS_MACHINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_CENTRE = """element => {
    element.closest("#channel-message-list").style.paddingBottom = "700px";
    element.scrollIntoView({block: "center"});
}"""
_SHOWS_TIME = """moment => {
    const {ready, profile} = window.simcordPreview;
    return ready && new Date(profile.presentationTime) >= new Date(moment);
}"""
# The page asks for a list's options up to 250 ms after it opens, and takes no action meanwhile.
_QUERIES = {"autocomplete_command", "browse_candidates"}
_AFTER_QUERY_TIMERS = "() => new Promise(done => setTimeout(done, 250))"
_IDLE = "() => window.simcordPreview.ready && window.simcordPreview.awaitingRevision === null"
_ROWS = """messages => messages.map(message => {
    const {top, bottom} = message.getBoundingClientRect();
    const tops = [...message.querySelectorAll("button.component-button")].map(
        button => button.getBoundingClientRect().top
    );
    return [...new Set(tops)].map(y => [Math.round(y - top), Math.round(bottom - y)]);
})"""


class DemoPage:
    """Labels are given in English, or as messages, and looked for in the demo's language."""

    def __init__(self, page, preview, language):
        self.page, self._preview, self._language = page, preview, language
        self._database, self.now = preview.env.bot._db.url.database, preview.env.now()
        self.member_ids = [viewer.id for viewer in preview.viewers[:2]]
        self.messages = page.locator("#channel-message-list .channel-message")

    def saying(self, words):
        """The lowest message with these words."""
        return self.messages.filter(has_text=self._said(words)).last

    def daily_ship_cells(self):
        with Stored(self._database) as stored:
            ((fleet,),) = stored.rows("SELECT fleet FROM puzzles")
        return [str(cell) for cell in sorted(decode_fleet(fleet, DEFAULT_RULES).ship_at)]

    async def whose_turn(self):
        words = await self.saying("Tap a row, then a cell.").text_content()
        return (
            "Alice" if self._said(_("{player}, **your turn**", player="Alice")) in words else "Bob"
        )

    async def view_as(self, name):
        async with self._action():
            await self.page.locator("#viewer-picker").select_option(label=name)

    async def command(self, name, **options):
        page = self.page
        await page.locator("#channel-composer-input").fill(f"/{name}")
        await page.get_by_role("option").filter(has_text=f"/{name}").first.click()
        for option, value in options.items():
            field = page.locator(f"input[data-option={option}]")
            if not await field.count():
                if not await page.get_by_role("option", name=option).count():
                    await page.get_by_text(re.compile(r"^\+\d+ more$")).dispatch_event("click")
                await page.get_by_role("option", name=option).click()
            await field.fill(str(value))
            if await field.get_attribute("role") == "combobox":
                await self._option(value).click()
                await page.evaluate(_AFTER_QUERY_TIMERS)
        async with self._action():
            await page.locator("#send-message").click()

    async def press(self, label):
        async with self._action():
            await self._button(label).click()

    async def fire(self, cell):
        if not await self.messages.last.get_by_role("button", name=cell, exact=True).count():
            await self.press(cell[0])
        await self.press(cell)

    async def choose(self, option, menu=-1):
        # Opening a menu shifts a channel full of pictures, and the page shuts a menu that has
        # left the screen. Room below keeps it in sight.
        opener = self.messages.last.get_by_role("combobox").nth(menu)
        await opener.evaluate(_CENTRE)
        await self.page.wait_for_timeout(200)
        await opener.click()
        await self.page.evaluate(_AFTER_QUERY_TIMERS)
        async with self._action():
            await self._option(self._said(option)).click()

    async def fill_in(self, label, words, once_open=None):
        await self.press(label)
        form = self.page.locator("#modal-root")
        if once_open:
            await once_open(form.get_by_role("dialog"))
        await form.get_by_role("textbox").fill(words)
        async with self._action():
            await form.get_by_role("button", name="Submit").click()

    async def wait(self, **span):
        """On the bot's clock, which otherwise hardly moves."""
        until = self._preview.env.now() + timedelta(**span)
        await self.command("wait", **span)
        await self.page.wait_for_function(_SHOWS_TIME, arg=until.isoformat())

    async def menus(self):
        """What each of the lowest message's menus shows while it is closed."""
        return await self.messages.last.locator(".select-trigger").all_inner_texts()

    async def photograph(self, path, message=None):
        message = message or self.messages.last
        await message.scroll_into_view_if_needed()
        await self.page.wait_for_function(
            "() => [...document.querySelectorAll('article img')].every(image => image.complete)"
        )
        # A message that has the pointer or the focus shows its toolbar.
        await self.page.mouse.move(0, 0)
        await self.page.evaluate("document.activeElement.blur()")
        await message.screenshot(path=path)

    async def show(self, screens, style):
        """In place of those shown before. The line above them takes the author's name."""
        env, channel_id = self._preview.env, self._preview.channel.id
        for message in self._preview.channel.history():
            Simulator(env).delete_message(channel_id, message.id)
        channel = env.bot.get_channel(channel_id)
        await channel.send("Boards:")
        sent = [await channel.send(**await screen.to_send(style)) for screen in screens]
        await self._preview.refresh()
        await self.page.locator(f"[data-message-id='{sent[-1].id}']").first.wait_for()
        await self.page.wait_for_function("() => window.simcordPreview.ready")
        self._shown = len(sent)

    async def rows(self, width):
        """For each screen shown, how far each line of buttons is from its top and its bottom."""
        await self.page.set_viewport_size({"width": width, "height": 1300})
        await self.page.wait_for_function("() => window.simcordPreview.ready")
        found = await self.messages.evaluate_all(_ROWS)
        return [tuple(map(tuple, rows)) for rows in found[-self._shown :]]

    def _said(self, words):
        return self._language.say(Message(words) if isinstance(words, str) else words).replace(
            "**", ""
        )

    def _button(self, label):
        return self.messages.get_by_role("button", name=self._said(label), exact=True).last

    def _option(self, name):
        return self.page.get_by_role("listbox").get_by_role("option", name=name).first

    @asynccontextmanager
    async def _action(self):
        await self.page.wait_for_function(_IDLE)
        async with self.page.expect_response(_answers_an_action) as answer:
            yield
        await (await answer.value).finished()
        await self.page.wait_for_function(_IDLE)


def _answers_an_action(response):
    return (
        response.url.endswith("/api/action")
        and response.request.post_data_json["kind"] not in _QUERIES
    )


@asynccontextmanager
async def demo_page(scale=1, locale="en-US"):
    async with demo_server(locale=locale) as preview, async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=CHROMIUM, args=_STAY_ON_THIS_MACHINE
        )
        page = await browser.new_page(
            viewport={"width": 390, "height": 1300}, device_scale_factor=scale
        )
        page.set_default_timeout(120_000)
        await page.goto(preview.url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        yield DemoPage(page, preview, language_of(code_for(locale)))
        await browser.close()
