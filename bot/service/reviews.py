"""Looking back at a finished match."""

from typing import NamedTuple

from bot.game.match import Match
from bot.service.access import require_match
from bot.service.errors import Refusal
from bot.service.solver_queue import SolverQueues
from bot.service.transactions import Database, Transaction, reads, writes
from bot.solver.review import Review, ShotReview, review
from bot.storage import matches, results, reviews
from bot.storage.records import AI_SEAT, MatchRecord, Stage

_MISTAKES_EACH = 3


class Reviewable(NamedTuple):
    """`reviews` has one for each seat, or none until the match has been reviewed."""

    match: MatchRecord
    game: Match
    reviews: list[Review]

    def mistakes(self) -> list[tuple[int, int]]:
        """The members' costliest shots as (seat, index), the worst first."""
        found = [
            (seat, index)
            for seat, judged in enumerate(self.reviews)
            if not (self.match.is_solo and seat == AI_SEAT)
            for index in judged.mistakes(_MISTAKES_EACH)
        ]

        def cost(mistake: tuple[int, int]) -> float:
            shot = self.reviews[mistake[0]].shots[mistake[1]]
            return shot.best_chance - shot.chance

        return sorted(found, key=cost, reverse=True)


@reads
def find(tx: Transaction, match_id: int | None, user_id: int, guild_id: int | None) -> Reviewable:
    """By default the member's latest. A match is open to its server, and by DM to its players."""
    if match_id is None:
        played = results.of_member(tx, user_id, guild_id)
        if not played and matches.playing(tx, user_id):
            raise Refusal("A running match can't be reviewed. Finish it first.")
        if not played:
            raise Refusal("You have no finished match here to review. Try `/solo`.")
        match_id = played[-1].match_id
    match = require_match(tx, match_id)
    if not (match.guild_id == guild_id if guild_id else match.player(user_id)):
        raise Refusal("That match wasn't played here.")
    if match.stage is not Stage.OVER:
        raise Refusal("A running match can't be reviewed. Finish it first.")
    if match.game is None or match.winner is None:
        raise Refusal("That match was called off, so there is nothing to review.")
    stored = reviews.load(tx, match_id) or []
    return Reviewable(match, match.game, [Review(tuple(map(ShotReview._make, s))) for s in stored])


async def reviewed(db: Database, queues: SolverQueues, found: Reviewable) -> Reviewable:
    if found.reviews:
        return found
    judged = await queues.studies.run_shared(("review", found.match.id), _judge, found.game)
    await writes(reviews.save)(db, found.match.id, [list(seat.shots) for seat in judged])
    return found._replace(reviews=judged)


def _judge(game: Match) -> list[Review]:
    return [review(position) for position in game.positions]
