"""What must hold after every step of a random walk, and once everyone has gone home."""

import re
import threading
from collections import Counter
from datetime import UTC, datetime
from typing import NamedTuple

from bot.chat.features.match.screens import match_screen
from bot.game.cells import Cell
from bot.game.matches.stages import Ending, Origin
from bot.game.notation.fleets import fleet_text
from bot.render.picture import Picture
from bot.render.scene import Mark, Scene
from bot.service.matches.views import public_view
from bot.storage.codec import CELLS
from tests.chat.world import controls

_TEXT_GRID = re.compile(r"^ +1 2 3.*\n((?:[A-J] .*\n)+)", re.MULTILINE)
_CELL = re.compile(r"\b[A-J](?:10|[1-9])\b")
_SHOT, _NO_SHOT = "oX#", " .~"


class Drawn(NamedTuple):
    """One grid of a picture."""

    ships: tuple
    shots: frozenset


def watch_pictures(monkeypatch):
    """Returns a table, which fills as the bot draws, of the grids in each picture by its bytes."""
    grids_in, drawing = {}, threading.local()

    def after_making(kind, note):
        real = kind.__init__

        def init(self, *values, **named):
            if real is not object.__init__:
                real(self, *values, **named)
            note(self, vars(drawing).setdefault("grids", []))

        monkeypatch.setattr(kind, "__init__", init)

    def note_scene(scene, grids):
        shots = frozenset(cell for cell, mark in scene.marks.items() if mark is not Mark.WATER)
        grids.append(Drawn(tuple(scene.placements.values()), shots))

    def note_picture(picture, grids):
        grids_in[hash(picture.data)] = set(grids)
        grids.clear()

    after_making(Scene, note_scene)
    after_making(Picture, note_picture)
    return grids_in


class Audit:
    def __init__(self, walk, grids_in):
        self.walk, self.world, self._grids_in = walk, walk.world, grids_in
        self.matches, self.fleets_seen_by_owners, self.searches_seen_by_owners = {}, 0, 0
        # A saved fleet that one match has revealed may be played again.
        self._revealed, self._read = set(), {}
        self._held, self._presses_of_hold = {}, 0

    async def check(self):
        changed = await self._reload()
        self._all_were_answered()
        self._no_secret_is_shown()
        self._standings_equal_a_recount()
        self._no_held_round_is_paired()
        has_tournament = any(match.origin is Origin.TOURNAMENT for match in changed)
        for match in changed:
            for seat in match.seats if match.ending else match.awaited:
                assert not seat.ahead, f"Match {match.id} has left a shot ahead unplayed."
            # A tournament takes its time over opening and calling off its matches.
            if match.origin is not Origin.TOURNAMENT:
                if has_tournament and match.ending is Ending.CHALLENGER_BUSY:
                    await self.world.wait(12)  # A challenge that it closes is left to the sweep.
                self._is_on_show(match)

    async def check_that_everything_ends(self):
        """With nobody playing, the clocks end all but friends' matches, which can be left."""
        await self._reload()
        for match in self._unfinished():
            if match.terms.by_claim and match.stage.is_running:
                await self.walk.give_up(match)
        await self.walk.let_held_rounds_go()
        is_on = (
            "SELECT id FROM tournaments WHERE ended_at IS NULL AND seeds"
            " UNION SELECT 1 FROM posts WHERE kind IN ('news', 'call', 'end')"
        )
        for _ in range(12):
            await self.world.skip(days=31)
            await self.world.wait(12)
            await self.check()
            if not (self._unfinished() or self.world.sql(is_on)):
                break
        await self.world.wait(12)
        assert not self._unfinished(), "A match is stuck."
        assert not self.world.sql(is_on), "A tournament is stuck."
        owed = "SELECT * FROM posts WHERE kind = 'result' AND guild_id"
        assert not self.world.sql(owed), "A result is stuck."
        overdue = f"SELECT 1 FROM series WHERE due_at < {self.walk.now * 1000 - 120_000}"
        assert not self.world.sql(overdue), "A series is stuck."
        assert not self.world.sql("SELECT * FROM erasures"), "An erasure is stuck."
        assert not self.world.sql("SELECT * FROM players WHERE playing_in"), "A seat is stuck."
        assert not self.world.sql("SELECT id FROM matches WHERE catch_up_at"), "A redraw is stuck."
        for match in self.matches.values():
            if match.origin is Origin.TOURNAMENT and match.display.message_id:
                self._is_on_show(await self.world.match(match.id))
        route = f"/channels/{self.walk.friends.id}"
        assert not [r for r in self.world.env.http_requests if r.path.startswith(route)]

    def _unfinished(self):
        return [match for match in self.matches.values() if match.ending is None]

    async def _reload(self):
        """Returns those that may have changed."""
        stored = {match_id for (match_id,) in self.world.sql("SELECT id FROM matches")}
        changed = []
        for match_id in sorted(stored | {*self.matches}):
            if match_id not in stored:
                del self.matches[match_id]
            elif match_id not in self.matches or self.matches[match_id].ending is None:
                self.matches[match_id] = await self.world.match(match_id)
                changed.append(self.matches[match_id])
        return changed

    def _all_were_answered(self):
        for asked in self.walk.asked:
            assert asked.responded and not asked.loading, f"No answer to {asked}"
        self.walk.asked.clear()

    def _no_held_round_is_paired(self):
        held = dict(self.world.sql("SELECT id, round FROM tournaments WHERE is_held"))
        # An organiser may have let it go and held it again within the step.
        if self._presses_of_hold == self.walk.pressed["tournament_hold"]:
            assert held == self._held, "A held tournament has gone on."
        self._held, self._presses_of_hold = held, self.walk.pressed["tournament_hold"]

    def _is_on_show(self, match):
        board = self.walk.board_of(match)
        assert board, f"Match {match.id} has no message."
        if self.walk.simulator.guild_id_of(board.channel_id):
            assert self.walk.only_reader(board) is None, f"Match {match.id} is not public."
        assert not match.ai_is_to_move, f"The AI owes a turn in match {match.id}."
        if not match.display.answers_only:
            rows = match_screen(public_view(match)).rows
            due = [control.custom_id for row in rows for control in row]
            assert [c["custom_id"] for c in controls(board)] == due, f"Match {match.id} is behind."

    def _secrets(self):
        """Each hidden fleet with its match and the one member who may see it."""
        seats = [(m, s) for m in self.matches.values() for s in m.seats if s.fleet]
        for match, seat in seats:
            is_ais = match.ai and seat.number not in match.members
            is_open_to_the_ai = match.ai and (match.ending if is_ais else match.game)
            if match.winner is not None or is_open_to_the_ai:
                self._revealed.add(seat.fleet)
        return [(m, s, m.members.get(s.number)) for m, s in seats if s.fleet not in self._revealed]

    def _no_secret_is_shown(self):
        secrets, cdn = self._secrets(), self.walk.simulator.cdn
        for message in self.walk.messages():
            urls = [each["url"] for each in message.attachments if "image" in each["content_type"]]
            words = f"{message.content}\n{message.embeds}"
            if self._read.get(message.id) == (words, urls):
                continue
            self._read[message.id] = words, urls
            pictured = {grid for url in urls for grid in self._grids_in[hash(cdn.get(url))]}
            typed = list(map(_symbols, _TEXT_GRID.findall(words)))
            shots = [{cell for cell in grid if grid[cell] in _SHOT} for grid in typed]
            self._no_shot_ahead_is_shown(message, words, shots + [grid.shots for grid in pictured])
            drawn = {grid.ships for grid in pictured}
            grids = [{c for c in grid if grid[c] not in _SHOT + _NO_SHOT} for grid in typed]
            for match, seat, owner in secrets:
                struck = match.game.positions[1 - seat.number].hits if match.game else ()
                if (
                    tuple(seat.fleet.placements) in drawn
                    or {*seat.fleet.ship_at} - {*struck} in grids
                    or fleet_text(seat.fleet, "; ") in words
                ):
                    self.fleets_seen_by_owners += 1
                    is_theirs = owner is not None and self.walk.only_reader(message) == owner
                    assert is_theirs, f"A fleet of match {match.id} is shown in {words!r}"

    def _no_shot_ahead_is_shown(self, message, words, grids):
        """In a grid, in words or by a spent button. `grids` holds the shots on each."""
        ids = [control.get("custom_id", "").split(":") for control in controls(message)]
        spent = {
            CELLS[parts[-1]]
            for parts, control in zip(ids, controls(message), strict=True)
            if parts[0] in ("fire", "ahead_fire") and control.get("disabled")
        }
        reader = self.walk.only_reader(message)
        for match in (m for m in self.matches.values() if m.game and not m.ai):
            is_board = message.id == match.display.message_id
            if not (is_board or any(match.id.written in parts for parts in ids)):
                continue
            played = [{shot.cell for shot in each.shots} for each in match.game.positions]
            unreached = [grid for grid in grids if not any(grid <= each for each in played)]
            if reader in match.members.values() and match.ending:
                continue  # What they had fired ahead is no longer stored.
            if reader in match.members.values():
                seat = match.seat_of(reader)
                own = {*played[seat.number], *seat.ahead}
                self.searches_seen_by_owners += bool(unreached)
                assert all(grid <= own for grid in unreached), f"The other's shots: {words!r}"
                continue
            ahead = {cell for seat in match.seats for cell in seat.ahead}.difference(*played)
            water = {cell for position in match.game.positions for cell in position.water}
            named = {CELLS[name] for name in _CELL.findall(words)}
            is_shown = unreached or ahead & (named | (spent - water))
            assert not is_shown, f"A shot ahead of match {match.id} is shown in {words!r}"

    def _standings_equal_a_recount(self):
        recount, stored = Counter(), Counter()
        for user_id, has_won, rules, ended_at in self.world.sql(
            "SELECT user_id, seat = winner, rules, ended_at"
            " FROM players JOIN matches ON id = match_id"
            " WHERE winner IS NOT NULL AND unrated IS NULL AND user_id"
        ):
            month = f"{datetime.fromtimestamp(ended_at / 1000, UTC):%Y-%m}"
            for period in ("all", "season", month):
                recount.update((user_id, period, each, has_won) for each in ("all", rules))
        for user_id, period, rules, *score in self.world.sql(
            "SELECT user_id, period, rules, losses, wins FROM standings"
        ):
            for has_won, count in enumerate(score):
                stored[user_id, re.sub(r"(?<=season).*", "", period), rules, has_won] += count
        assert +stored == recount, "The standings differ from a recount."


def _symbols(grid):
    return {
        Cell(row, column): symbol
        for row, line in enumerate(grid.splitlines())
        for column, symbol in enumerate(line[3::2])
    }
