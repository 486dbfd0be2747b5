"""`/stats`, `/leaderboard` and `/history` against a recount from a plain list of what happened."""

import re
from collections import namedtuple
from datetime import timedelta
from itertools import product
from random import Random

import pytest

from bot.chat.features.history.screens import history_screen
from bot.chat.features.leaderboards.screens import leaderboard_screen
from bot.chat.features.stats.screens import stats_screen
from bot.game.matches.terms import Hints
from bot.game.records import Measure
from bot.game.rules import RULE_SETS
from bot.service.errors import Refusal
from bot.service.matches import challenges, endings, placing
from bot.service.matches.challenges import Place
from bot.service.members import erasing
from bot.service.records import leaderboards, stats
from bot.service.servers import admin
from bot.solver.levels import LEVELS
from bot.words import ENGLISH
from tests.service.puzzles.test_daily_results import play
from tests.service.table import ALICE, BOB, CAROL, GUILD

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

MEMBERS, GUILDS, DAY = (ALICE, BOB, CAROL), (GUILD, GUILD + 1), timedelta(days=1)
Result = namedtuple("Result", "user guild at season rules won rated against_ai")
Win = namedtuple("Win", "guild at winner loser")
# `opened` holds the servers that saw it, and `seasons` each server's season at the time.
Puzzle = namedtuple("Puzzle", "user at opened removed_in seasons")


class History:
    """Acts through the service, and keeps its own notes without looking at the answers."""

    def __init__(self, table, rng):
        self.table, self.db, self.rng = table, table.db, rng
        self.results, self.rated_wins, self.puzzles, self.spent = [], [], [], set()
        self.seasons = dict.fromkeys(GUILDS, 1)

    async def matches(self, user, guild):
        other = self.rng.choice([each for each in MEMBERS if each != user])
        for _ in range(self.rng.choice([1, 1, 4])):
            await self._match(guild, user, other)

    async def _match(self, guild, winner, loser):
        rules, now = self.rng.choice(["classic", "sea-battle-8"]), self.table.now
        hints = self.rng.choices([Hints.NONE, Hints.UNLIMITED], [6, 1])[0]
        await self.table.won(winner, loser, Place(guild, 1), rules=RULE_SETS[rules], hints=hints)
        lately = [w[2:] for w in self.rated_wins if w.guild == guild and now - w.at < DAY]
        most = max(lately.count((winner, loser)), lately.count((loser, winner)))
        if rated := hints is Hints.NONE and most < 3:
            self.rated_wins.append(Win(guild, now, winner, loser))
        for user in (winner, loser):
            season, won = self.seasons[guild], user == winner
            self.results.append(Result(user, guild, now, season, rules, won, rated, False))

    async def loss_to_the_ai(self, user, guild):
        table, place = self.table, Place(guild, 1)
        match = await challenges.start_solo(
            self.db, table.queues, place, user, LEVELS["cadet"], None
        )
        match = await table.answered((await placing.confirm(self.db, match.id, user, 0)).match)
        await table.answered(await table.shoot(match, hit=False))
        await endings.resign(self.db, match.id, user, True)
        season = self.seasons[guild]
        self.results.append(Result(user, guild, table.now, season, "classic", False, False, True))

    async def puzzle(self, user, guild):
        guild, now = self.rng.choice([guild, guild, None]), self.table.now
        if (user, now.date()) in self.spent:
            with pytest.raises(Refusal):
                await play(self.table, guild, user)
            return
        await play(self.table, guild, user)
        if not self._todays(user):
            self.puzzles.append(Puzzle(user, now, set(), set(), dict(self.seasons)))
        self._todays(user).opened.add(guild)

    def _todays(self, user):
        today = self.table.now.date()
        return next((p for p in self.puzzles if (p.user, p.at.date()) == (user, today)), None)

    async def erasure(self, user, _guild):
        await erasing.forget(self.db, user)
        if self._todays(user):
            self.spent.add((user, self.table.now.date()))
        self.results = [r for r in self.results if r.user != user]
        self.puzzles = [p for p in self.puzzles if p.user != user]

    async def removal(self, user, guild):
        await admin.remove_results(self.db, guild, user)
        self.results = [r for r in self.results if (r.user, r.guild) != (user, guild)]
        for puzzle in self.puzzles:
            if puzzle.user == user:
                puzzle.removed_in.add(guild)

    async def new_season(self, _user, guild):
        self.seasons[guild] += 1
        await admin.start_season(self.db, guild, self.seasons[guild])
        for puzzle in self.puzzles:
            if puzzle.at.date() == self.table.now.date() and guild not in puzzle.opened:
                # Its season closed before that server heard of it.
                puzzle.seasons[guild] = -abs(puzzle.seasons[guild])

    async def hours(self, *_):
        self.table.wait(hours=self.rng.choice([5, 13, 22, 27]))
        await self.table.sweep()

    def streak(self, user, guild, period):
        """The longest run that ends on a day opened in that server."""
        longest, run, last = 0, 0, None
        for each in self.puzzles:
            season = each.seasons[guild]
            is_inside = period in ("all", f"{each.at:%Y-%m}", f"season-{abs(season)}")
            if each.user != user or guild in each.removed_in or not is_inside:
                continue
            gap = last and (each.at.date() - last.date()).days
            run = run + 1 if gap == 1 or (gap == 2 and each.at - last < 2 * DAY) else 1
            last = each.at
            if guild in each.opened and not (season < 0 and period.startswith("season")):
                longest = max(longest, run)
        return longest


def said(screen):
    return "\n".join(map(ENGLISH.say, screen.lines))


def score(results):
    wins = sum(result.won for result in results)
    return wins, len(results) - wins


def scores_after(label, words):
    found = re.findall(rf"{label}:\*\* (?:(\d+) won, (\d+) lost|none played)", words)
    return [(int(wins or 0), int(losses or 0)) for wins, losses in found]


async def check_stats_and_history(history, user, guild):
    played = [r for r in history.results if r.user == user and guild in (r.guild, None)]
    rated = [r for r in played if r.rated]
    of_members = [r for r in played if not r.against_ai]
    of_ai = [r for r in played if r.against_ai]
    season = history.seasons.get(guild, 1)

    words = said(stats_screen(await stats.of_member(history.db, user, guild), user, user))
    this_season = [score([r for r in rated if r.season == season])] * (season > 1 and bool(played))
    assert scores_after("Rated matches", words) == this_season + [score(rated)] * bool(of_members)
    assert scores_after("rated or not", words) == [score(of_members)] * bool(of_members)
    assert scores_after("Against Cadet", words) == [score(of_ai)] * bool(of_ai)
    if of_members:
        runs = "".join("w" if r.won else " " for r in of_members).split(" ")
        assert f"against members:** {len(runs[-1])} (best {max(map(len, runs))})" in words
    if guild:
        best = history.streak(user, guild, "all")
        assert re.findall(r"days? \(best (\d+)", words) == [str(best)] * bool(best)
        page = await leaderboards.page(history.db, guild, user)
        ratings = [str(page.own[1].rating)] if page.own else []
        assert re.findall(r"Rating:\*\* (\d+)", words) == ratings

    listed, number, page_count = [], 0, 1
    while number < page_count:
        page = await stats.history(history.db, user, guild, number)
        words = said(history_screen(page, in_guild=bool(guild)))
        assert scores_after("All time", words) == [score(played)] * bool(played)
        assert scores_after("Of those, rated", words) == [score(rated)] * bool(played)
        listed += re.findall(r"\*\*(Won|Lost)\*\*.*, (rated|unrated),", words)
        number, page_count = number + 1, page.page_count
    assert [(won == "Won", stake == "rated") for won, stake in reversed(listed)] == [
        (r.won, r.rated) for r in played
    ]


async def check_leaderboards(history, guild):
    async def figures(pattern, *view):
        page = await leaderboards.page(history.db, guild, ALICE, *view)
        found = re.findall(pattern, said(leaderboard_screen(page, ALICE)))
        return {row.user_id: each for (_, row), each in zip(page.rows, found, strict=True)}

    seasons = [f"season-{number + 1}" for number in range(history.seasons[guild])]
    for period in ("all", "2026-03", "2026-04", *seasons):
        for rules in ("all", "classic"):
            counted = [
                r
                for r in history.results
                if (r.guild, r.rated) == (guild, True)
                and period in ("all", f"{r.at:%Y-%m}", f"season-{r.season}")
                and rules in ("all", r.rules)
            ]
            scores = {r.user: score([e for e in counted if e.user == r.user]) for r in counted}
            assert await figures(r"· (\d+–\d+)", Measure.RATING, period, rules) == {
                user: f"{wins}–{losses}" for user, (wins, losses) in scores.items()
            }
            assert await figures(r"(\d+) wins?\*", Measure.WINS, period, rules) == {
                user: str(wins) for user, (wins, _) in scores.items() if wins
            }
        assert await figures(r"(\d+) days?\*", Measure.STREAK, period) == {
            user: str(days) for user in MEMBERS if (days := history.streak(user, guild, period))
        }


@pytest.mark.parametrize("seed", [1, 2])
async def test_all_three_screens_agree_with_a_recount(table, seed):
    table.wait(days=-3)
    history = History(table, rng := Random(seed))
    weights = {
        history.matches: 10,
        history.loss_to_the_ai: 2,
        history.puzzle: 36,
        history.hours: 10,
        history.erasure: 1,
        history.removal: 2,
        history.new_season: 2,
    }
    for _ in range(2):
        for act in rng.choices(list(weights), list(weights.values()), k=40):
            table.wait(minutes=1)
            await act(rng.choices(MEMBERS, [3, 2, 1])[0], rng.choices(GUILDS, [3, 1])[0])
        for user, guild in product(MEMBERS, (*GUILDS, None)):
            await check_stats_and_history(history, user, guild)
        for guild in GUILDS:
            await check_leaderboards(history, guild)
