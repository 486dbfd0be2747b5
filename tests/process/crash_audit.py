"""Holds the database against everything that the players did and saw."""

import math
from collections import Counter, defaultdict
from dataclasses import replace
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.chat.features.match.ending import verdict
from bot.chat.features.match.status import latest_shots
from bot.chat.ui.wording import shot_in_words
from bot.game.matches.ahead import search_of
from bot.game.matches.match import Match
from bot.game.matches.match_id import MatchId
from bot.game.matches.stages import Origin, Stage
from bot.service.matches.views import public_view
from tests.process.member import move_of, shown_move
from tests.process.standin.endpoints import UPDATE
from tests.process.stored import match_id_of


class Sight(NamedTuple):
    """A board as it was shown. `move` is None at the end of a match."""

    match_id: int
    move: int | None
    text: str


class PrivateSight(NamedTuple):
    """A member's private board, when they had fired so many `shots`."""

    match_id: int
    user_id: int
    shots: int
    text: str


class Audit:
    def __init__(self, discord, stored):
        self.sights, self.private_sights = set(), set()
        # The shots that a match had before any player pressed a button.
        self.seeded_moves = Counter()
        self._discord, self._stored = discord, stored
        discord.watchers.append(self._see)

    def matches(self):
        ids = self._stored.rows("SELECT id FROM matches ORDER BY ended_at, id")
        return {match_id: self._stored.match(match_id) for (match_id,) in ids}

    def behind(self):
        """The matches that owe an AI turn, or whose board does not show what is stored."""
        found = []
        for match in self.matches().values():
            board = self._discord.channels[match.display.channel_id].messages.get(
                match.display.message_id
            )
            if match.ai_is_to_move:
                found.append(f"match {match.id} still owes the AI's turn")
            elif not (_is_current(board, match) if board else _is_never_posted(match)):
                shown = board and board.text
                found.append(f"match {match.id} ({match.origin}) is {match.stage}, not {shown!r}")
        return found

    def losses(self):
        matches = self.matches()
        return [
            *self._unsound(),
            *self._seen_but_not_stored(matches),
            *self._seen_ahead_but_not_stored(matches),
            *self._against_the_presses(matches),
            *self._misrated(matches),
        ]

    def _see(self, message):
        if not message.viewer and (message.controls("fire") or message.controls("review")):
            self.sights.add(Sight(match_id_of(message), shown_move(message), message.text))
        if message.controls("ahead_row"):
            ids = (
                c["custom_id"].split(":") for row in message.components for c in row["components"]
            )
            shots = next(int(parts[2]) for parts in ids if parts[0] == "ahead_fire")
            self.private_sights.add(
                PrivateSight(match_id_of(message), message.viewer, shots, message.text)
            )

    def _unsound(self):
        if (found := self._stored.rows("PRAGMA integrity_check")) != [("ok",)]:
            yield f"integrity_check says {found}"
        if orphans := self._stored.rows("PRAGMA foreign_key_check"):
            yield f"foreign_key_check says {orphans}"
        for (match_id,) in self._stored.rows(
            "SELECT match_id FROM shots GROUP BY match_id HAVING count(*) != max(number)"
            " OR count(*) != count(DISTINCT seat || cell)"
        ):
            yield f"match {match_id} has a gap or a repeat in its shots"

    def _seen_but_not_stored(self, matches):
        for match_id, move, text in self.sights:
            match = matches.get(match_id)
            if match is None or match.game is None or (move or 0) > match.move:
                yield f"match {match_id} was seen at move {move}, which is not stored"
            elif move is None and match.winner is None:
                yield f"match {match_id} was seen to be won, which is not stored"
            elif move and not all(shots in text for shots in _last_shots(match, move)):
                yield f"match {match_id} showed other shots at move {move} than are stored"

    def _seen_ahead_but_not_stored(self, matches):
        for match in matches.values():
            if any(seat.ahead for seat in (match.seats if match.ending else match.awaited)):
                yield f"match {match.id} has left a shot ahead unplayed"
        for match_id, user_id, count, text in self.private_sights:
            match = matches[match_id]
            seat = match.seat_of(user_id).number
            shots = search_of(match, seat).shots
            if count > len(shots):
                # A match that ends drops those that were not yet due.
                if not (
                    match.ending and (match.game.winner is not None or match.game.turn != seat)
                ):
                    yield f"match {match_id} was seen with {count} shots ahead, and stores fewer"
            elif count and str(shot_in_words(shots[count - 1], match.terms.rules)) not in text:
                yield f"match {match_id} showed another shot {count} ahead than is stored"

    def _against_the_presses(self, matches):
        """Each member's shot has a tap drawn for that very shot, and each tap shown has a shot."""
        taps, private_taps = defaultdict(list), set()
        for press in self._discord.interactions.values():
            name, *arguments = press.data.get("custom_id", "").split(":")
            if name == "fire":
                match_id, move, cell = arguments
                taps[MatchId.read(match_id), int(move), press.user_id, cell].append(press)
            elif name == "ahead_fire":
                match_id, number, cell = arguments
                private_taps.add((MatchId.read(match_id), int(number), press.user_id, cell))
        fired = {
            (match.id, move, match.members.get(seat), str(shot.cell))
            for match in matches.values()
            if match.game
            for move, (seat, shot) in enumerate(match.game.shots_since(0))
            if match.members.get(seat) and move >= self.seeded_moves[match.id]
        }
        for match_id, move, user_id, cell in sorted(fired - taps.keys()):
            shooters = matches[match_id].game.shooters
            number = shooters[:move].count(shooters[move])
            if (match_id, number, user_id, cell) not in private_taps:
                yield f"match {match_id} stores {cell} at move {move}, where nobody tapped it"
        for match in (match for match in matches.values() if match.game):
            for seat in match.seats:
                for number, cell in enumerate(seat.ahead, match.game.fired_by(seat.number)):
                    if (
                        match.id,
                        number,
                        match.members[seat.number],
                        str(cell),
                    ) not in private_taps:
                        yield f"match {match.id} stores {cell} ahead, where nobody tapped it"
        for tap, presses in taps.items():
            match_id, move, _, cell = tap
            updates = [press for press in presses if (press.answer or {}).get("type") == UPDATE]
            if matches[match_id].display.answers_only:
                # Between friends a stale tap is answered with the board too, as it stands by then.
                if any(_move_offered(press.answer["data"]) <= move for press in updates):
                    yield f"match {match_id} took {cell} at move {move}, yet showed that move again"
            elif sum(not _came_after_the_end(press) for press in updates) > (tap in fired):
                yield f"match {match_id} showed {cell} at move {move} more often than stored"

    def _misrated(self, matches):
        """Rates every result again, once and in order, and compares all the leaderboards."""
        model = PlackettLuce()
        skills, records = defaultdict(model.rating), defaultdict(lambda: [0, 0])
        for match in matches.values():
            if match.winner is None or match.unrated:
                continue
            pair = [match.members.get(seat) for seat in (match.winner, 1 - match.winner)]
            for table in ("all", match.terms.rules.name):
                rated = model.rate([[skills[table, user_id]] for user_id in pair])
                for place, (user_id, (skill,)) in enumerate(zip(pair, rated, strict=True)):
                    skills[table, user_id] = skill
                    records[table, user_id][place] += 1
        expected = {(*key, *records[key], round(skills[key].mu, 6)) for key in records}
        for period in ("all", "season-1"):
            rows = self._stored.rows(
                "SELECT rules, user_id, wins, losses, mu FROM standings"
                " WHERE period = :period AND mu IS NOT NULL",
                period=period,
            )
            if wrong := expected ^ {(*row[:-1], round(row.mu, 6)) for row in rows}:
                yield f"ratings in {period} differ from one pass over the results: {sorted(wrong)}"


def _came_after_the_end(press):
    """Such a tap redraws the result, and is then refused."""
    return any(note.content == "This match is over." for note in press.follow_ups)


def _move_offered(answer):
    """Infinity once the match is over."""
    return move_of((c for row in answer["components"] for c in row["components"]), math.inf)


def _last_shots(match, move):
    """The log's lines at that move."""
    shots = [(seat, shot.cell) for seat, shot in match.game.shots_since(0)]
    then = replace(match, game=Match.of(match.game.fleets, match.game.first, shots[:move]))
    view = public_view(then)
    return [str(line) for line in latest_shots(view, view.battle)]


def _is_never_posted(match):
    """A challenge that a kill kept back, if it has closed since or is where the bot cannot post."""
    is_kept_back = match.display.message_id is None and not public_view(match).was_accepted
    return is_kept_back and (match.ending or match.display.answers_only)


def _is_current(board, match):
    if match.stage is Stage.FIRING:
        return shown_move(board) == match.move
    if match.stage is Stage.PLACING:
        ready = sum(player.ready for player in match.seats)
        return bool(board.controls("place")) and board.text.count("is ready") == ready
    if match.stage is Stage.CHALLENGE:
        return bool(board.controls("accept"))
    view = public_view(match)
    if match.origin is Origin.TOURNAMENT:  # It offers no rematch.
        return str(verdict(view)) in board.text
    return bool(board.controls("rematch")) if view.was_accepted else not board.controls()
