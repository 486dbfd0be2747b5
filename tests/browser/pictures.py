"""Tours the demo at a phone's width, and photographs it.

`make pictures` redraws those in docs/images. Given a folder, and perhaps a locale such as
`de`, it saves every screen of the tour there.
"""

import asyncio
import re
import sys
from functools import partial
from pathlib import Path

from PIL import Image

from bot.words import _, ngettext, pgettext
from tests.browser.demo_page import demo_page

IN_THE_DOCS = "placing match fire-ahead hint review daily-puzzle assistant entering bracket".split()  # noqa: SIM905
FLEETS = {
    "Bob": "B2 across\nD8 down\nH2 across\nE3 across\nI9 down",
    "Alice": "C3 down\nA6 across\nE6 across\nH8 down\nJ2 across",
}
SHOTS = {
    "Alice": "E5 E6 E4 E3 C7 G4 F8 G8 A1 B4 H6".split(),  # noqa: SIM905
    "Bob": "D4 F6 E7 E8 E6 B2 H3 C9 G3 F3 I5".split(),  # noqa: SIM905
}
ALICES_SHIPS = "E6 E7 E8 A6 A7 A8 A9 C3 D3 E3 F3 G3 H8 I8 J8 J2 J3".split()  # noqa: SIM905
ENTRANTS = ("Alice", "Bob", "Carol", "Dave", "Erin", "Frank", "Grace")
DAILY_SHOTS = ("E5", "E8", "C3", "C7", "G4", "G7", "H2", "B5", "I9", "F2")


async def play_a_match(demo, photograph):
    await demo.command("challenge", opponent="Bob")
    await demo.view_as("Bob")
    await photograph("challenge")
    await demo.press("Accept")
    await photograph("waiting")
    for name, fleet in FLEETS.items():
        await demo.view_as(name)
        await demo.press("Place fleet")
        await demo.fill_in("Type", "carrier A9 across", partial(photograph, "placing-form"))
        await photograph("placing-refused")
        await demo.fill_in("Type", fleet)
        for label in ("Save", "→", "←"):
            await demo.press(label)
        await photograph("placing")
        await demo.press("Ready")
        await photograph("ready")
    await demo.command("board")
    shots = {name: iter(cells) for name, cells in SHOTS.items()}
    for _move in range(2 * len(SHOTS["Alice"]) - 1):
        name = await demo.whose_turn()
        await demo.view_as(name)
        await demo.fire(next(shots[name]))
    await demo.view_as("Bob" if name == "Alice" else "Alice")
    await photograph("match")
    for label in ("My fleet", "Hint", "Resign"):
        await demo.press(label)
        await photograph(label.lower().replace(" ", "-"))
    await demo.press("Yes, resign")
    await demo.view_as("Alice")
    await photograph("ending", demo.saying("Rematch"))


async def look_back(demo, photograph):
    await demo.command("review")
    await photograph("review")
    pages = ("Mistakes", "Next", "Overview", "Every shot", "Overview", "Replay")
    await press_each(demo, photograph, "review", *pages)
    for command in ("leaderboard", "history", "help", "preferences", "forget-me", "stats"):
        await demo.command(command)
        await photograph(command)
    await demo.press("My ship map")
    await photograph("ship-map")
    await demo.command("settings")
    await photograph("settings")
    for label in ("Matches", "Announcements", "Language and time"):
        await press_each(demo, photograph, "settings", label)
        await demo.press("Back")
    await press_each(demo, photograph, "settings", "Results", _("Start season {season}", season=2))


async def fire_ahead(demo, photograph, pace="Slow"):
    """Whoever fires second goes ahead and wins, so both have the same fleet."""
    await demo.command("challenge", opponent="Bob", pace=pace)
    await photograph("ahead-challenge")
    await demo.view_as("Bob")
    await demo.press("Accept")
    for name in FLEETS:
        await demo.view_as(name)
        await demo.press("Place fleet")
        await demo.fill_in("Type", FLEETS["Alice"])
        await demo.press("Ready")
    await photograph("ahead-ready", demo.saying("✅ **Your fleet is ready.**"))
    await photograph("ahead-ping")
    await photograph("ahead-match", demo.saying("Tap a row, then a cell."))
    first = await demo.whose_turn()
    await demo.view_as("Bob" if first == "Alice" else "Alice")
    await demo.command("fire", cell="D4")
    await photograph("ahead-offer")
    await demo.press("Fire ahead")
    await photograph("ahead-start")
    for cell in ("D4", "F6", "B2", "H3", *ALICES_SHIPS[:3], "C9", "G5", "A7", "A6"):
        await demo.fire(cell)
    await photograph("fire-ahead")
    await press_each(demo, photograph, "ahead", "Hint")
    await demo.press("Fire ahead")
    for cell in ALICES_SHIPS[5:]:
        await demo.fire(cell)
    await photograph("ahead-finished")
    await demo.view_as(first)
    await demo.press("Fire ahead")
    await demo.fire("A1")
    await photograph("ahead-on-turn")
    await demo.press("Resign")
    await demo.press("Yes, resign")
    await demo.view_as("Alice")
    await demo.wait(minutes=1)
    await photograph("ahead-result", demo.saying("Replay"))


async def play_alone(demo, photograph):
    await demo.command("assistant")
    await photograph("assistant-start")
    await demo.choose("Classic")
    await photograph("assistant-classic")
    position = "rules: sea-battle\nA3 miss\nC1 hit\nC2 sunk\nH10 miss\nJ8 miss\nF6 hit"
    await demo.fill_in("Paste", position, partial(photograph, "assistant-paste"))
    await photograph("assistant-read")
    await demo.press("Other cell")
    await photograph("assistant-other")
    await demo.press("Back")
    await photograph("assistant")
    for label in ("Enter a board", "F", "F9", "F3"):
        await demo.press(label)
    await photograph("entering")
    await demo.command("daily")
    for cell in DAILY_SHOTS:
        await demo.fire(cell)
    await photograph("daily-puzzle")


async def run_a_knockout(demo, photograph):
    await demo.command("tournament", format="Knockout")
    for name in ENTRANTS:
        await demo.view_as(name)
        await demo.press("Join")
    await demo.view_as("Alice")
    await photograph("tournament", demo.saying("Knockout tournament"))
    await demo.press("Start")
    await photograph("tournament-call")
    for name in ("Dave", "Carol"):
        await demo.view_as(name)
        await demo.command("resign")
        await demo.press("Yes, concede")
    await demo.view_as("Alice")
    one_left = ngettext("{count} match to finish", "{count} matches to finish", 1)
    await photograph("bracket", demo.saying(one_left))
    await photograph("tournament-news")
    await demo.command("matches")
    await photograph("matches")
    await press_each(
        demo, photograph, "tournament", "Manage", "Cancel tournament", "Yes, cancel it"
    )


async def hold_a_game_night(demo, photograph):
    await demo.command("tournament", starts="friday 10:30", repeat="Weekly")
    await photograph("night-zone")
    await demo.choose("Berlin")
    await photograph("night-readings")
    await press_each(demo, photograph, "night", "Pick another time", "Use this time")
    for name in ENTRANTS[:4]:
        await demo.view_as(name)
        await demo.press("Join")
    await demo.view_as("Alice")
    await photograph("night-sign-up", demo.saying("🔁 It is held every week."))
    await press_each(demo, photograph, "night", "Manage", "Change the terms")
    await demo.choose("Sea Battle", menu=1)
    await demo.press("Save")
    await photograph("night-changed", demo.saying("🏆"))
    await demo.command("settings")
    await photograph("night-settings")
    await press_each(demo, photograph, "night", "Matches", "Stop series", "Keep the series")
    await demo.press("Start")
    await press_each(demo, photograph, "night-running", "Manage", "Hold the next round")
    await demo.wait(minutes=3)
    await photograph("night-end")
    await demo.command("leaderboard")
    await demo.choose("Tournament titles", menu=0)
    await photograph("titles")
    await press_each(demo, photograph, "titles", "Past tournaments")


async def try_the_rest(demo, photograph):
    for cell in demo.daily_ship_cells():
        if cell not in DAILY_SHOTS:
            await demo.fire(cell)
    await photograph("daily-result")
    await press_each(demo, photograph, "daily", "Share", "Server table")
    await demo.command("assistant")
    await demo.choose("Information gain")
    miss = pgettext("answer", "Miss")
    await press_each(demo, photograph, "assistant", miss, "Undo", "New game", "Back", "Copy")
    await press_each(demo, photograph, "assistant", "Suggest a fleet")
    await demo.fill_in("Paste", "?")
    await photograph("assistant-refused", demo.saying("Paste another"))
    await demo.fill_in("Paste another", "0A00000000\n0000T00000\n" + "0000000000\n" * 8)
    await photograph("assistant-symbols", demo.saying("Paste another"))
    await demo.command("leaderboard")
    await demo.choose("Longest daily streak", menu=0)
    await photograph("leaderboard-streak")
    await demo.command("help")
    for topic in ("The marks", "Hints", "The clock", _("Rules: {rules}", rules=_("Sea Battle"))):
        await demo.choose(topic)
        await photograph(file_name("help", topic))
    await demo.command("solo", rules="Salvo")
    await photograph("solo-waiting")
    await demo.press("Place fleet")
    await demo.press("Ready")
    await demo.command("board")
    for cell in ("E5", "E8", "E2", "C7", "C4", "C1"):
        await demo.fire(cell)
    await photograph("solo")
    await demo.press("Resign")
    await demo.press("Yes, resign")
    await photograph("solo-ending", demo.saying("Rematch"))
    await press_each(demo, photograph, "solo", "Check the seal")
    await demo.command("challenge", rules="Sea Battle")
    await press_each(demo, photograph, "challenge", "Cancel")
    await demo.command("preferences")
    await demo.press("Use text boards")
    await demo.command("solo", rules="Sea Battle")
    await press_each(demo, photograph, "text", "Place fleet", "Shuffle", "Rotate", "Ready")
    for cell in ("A3", "J6", "E10"):
        await demo.command("fire", cell=cell)
    await photograph("sea-battle")
    for command in ("hint", "history", "resign"):
        await demo.command(command)
        await photograph(f"text-{command}")
    await demo.command("forget-me")
    await press_each(demo, photograph, "forget", "Erase my data", "Yes, erase everything")


async def press_each(demo, photograph, prefix, *labels):
    for label in labels:
        await demo.press(label)
        await photograph(file_name(prefix, label))


def file_name(prefix, label):
    return "-".join([prefix, *re.findall(r"\w+", str(label).lower())])


async def tour(folder, locale="en-US", *, wanted=None):
    async with demo_page(scale=2, locale=locale) as demo:

        async def photograph(name, message=None):
            if wanted is None or name in wanted:
                path = folder / f"{name}.png"
                await demo.photograph(path, message)
                Image.open(path).convert("RGB").quantize(dither=Image.Dither.NONE).save(path)

        for part in (play_a_match, look_back, fire_ahead, play_alone):
            await part(demo, photograph)
        if wanted is None:
            await try_the_rest(demo, photograph)
        await run_a_knockout(demo, photograph)
        if wanted is None:
            await hold_a_game_night(demo, photograph)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        asyncio.run(tour(Path(sys.argv[1]), *sys.argv[2:]))
    else:
        asyncio.run(tour(Path(__file__).parents[2] / "docs" / "images", wanted=IN_THE_DOCS))
