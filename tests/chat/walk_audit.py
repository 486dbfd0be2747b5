"""What must hold after every step of a random walk, and once everyone has gone home."""

import re
import threading
from collections import Counter
from datetime import UTC, datetime

from bot.chat.features.match.screens import match_screen
from bot.game.cells import Cell
from bot.game.matches.stages import Origin
from bot.game.notation.fleets import fleet_text
from bot.render.picture import Picture
from bot.render.scene import Scene
from bot.service.matches.views import public_view
from tests.chat.world import controls

_TEXT_GRID = re.compile(r"^ +1 2 3.*\n((?:[A-J] .*\n)+)", re.MULTILINE)
_NOT_A_SHIP = " .oX#~"


def watch_pictures(monkeypatch):
    """Returns a table, which fills as the bot draws, of the ships in each picture by its bytes."""
    ships_in, drawing = {}, threading.local()

    def after_making(kind, note):
        real = kind.__init__

        def init(self, *values, **named):
            if real is not object.__init__:
                real(self, *values, **named)
            note(self, vars(drawing).setdefault("ships", []))

        monkeypatch.setattr(kind, "__init__", init)

    def note_picture(picture, ships):
        ships_in[hash(picture.data)] = set(ships)
        ships.clear()

    after_making(Scene, lambda scene, ships: ships.append(tuple(scene.placements.values())))
    after_making(Picture, note_picture)
    return ships_in


class Audit:
    def __init__(self, walk, ships_in):
        self.walk, self.world, self._ships_in = walk, walk.world, ships_in
        self.matches, self.fleets_seen_by_owners = {}, 0
        # A saved fleet that one match has revealed may be played again.
        self._revealed, self._read = set(), {}

    async def check(self):
        changed = await self._reload()
        self._all_were_answered()
        self._no_ship_is_shown()
        self._standings_equal_a_recount()
        for match in changed:
            # A tournament takes its time over opening and calling off its matches.
            if match.origin is not Origin.TOURNAMENT:
                self._is_on_show(match)

    async def check_that_everything_ends(self):
        """With nobody playing, the clocks end all but friends' matches, which can be left."""
        await self._reload()
        for match in self._unfinished():
            if match.terms.by_claim and match.stage.is_running:
                await self.walk.give_up(match)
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

    def _no_ship_is_shown(self):
        secrets, cdn = self._secrets(), self.walk.simulator.cdn
        for message in self.walk.messages():
            urls = [each["url"] for each in message.attachments if "image" in each["content_type"]]
            words = f"{message.content}\n{message.embeds}"
            if self._read.get(message.id) == (words, urls):
                continue
            self._read[message.id] = words, urls
            drawn = {ships for url in urls for ships in self._ships_in[hash(cdn.get(url))]}
            grids = list(map(_ship_cells, _TEXT_GRID.findall(words)))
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


def _ship_cells(grid):
    return {
        Cell(row, column)
        for row, line in enumerate(grid.splitlines())
        for column, symbol in enumerate(line[3::2])
        if symbol not in _NOT_A_SHIP
    }
