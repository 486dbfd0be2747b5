"""Looking back at a finished match."""

from typing import NamedTuple

from bot.game.matches.match import Match
from bot.game.matches.match_id import MatchId
from bot.game.matches.stages import Stage
from bot.game.occupants import AI_SEAT
from bot.service.errors import Command, Refusal
from bot.service.matches.access import require_match
from bot.service.matches.views import MatchView, public_view
from bot.service.solver_queue import SolverQueues
from bot.service.transactions import Database, reads, writes
from bot.solver.review import Review, ShotReview, review
from bot.storage.engine.database import Transaction
from bot.storage.matches import matches
from bot.storage.records import results, reviews
from bot.words import _

_MISTAKES_EACH = 3
_LOOKED_BACK = 100
_STILL_RUNNING = _("A running match can't be reviewed. Finish it first.")


class Reviewable(NamedTuple):
    """`reviews` has one for each seat, or none until the match has been reviewed."""

    match: MatchView
    game: Match
    reviews: list[Review]

    @property
    def is_graded(self) -> bool:
        """False of a review that was stored when shots were judged by hit chance alone."""
        return all(judged.is_graded for judged in self.reviews)

    def mistakes(self) -> list[tuple[int, int]]:
        """The members' costliest shots as (seat, index), the worst first."""
        found = [
            (seat, index)
            for seat, judged in enumerate(self.reviews)
            if not (self.match.is_solo and seat == AI_SEAT)
            for index in judged.mistakes(_MISTAKES_EACH)
        ]

        def cost(mistake: tuple[int, int]) -> float:
            return self.reviews[mistake[0]].shots[mistake[1]].cost

        return sorted(found, key=cost, reverse=True)


@reads
def find(tx: Transaction, match_id: int | None, user_id: int, guild_id: int | None) -> Reviewable:
    """By default the member's latest in which they fired.

    A match is open to its server, and by DM to its players.
    """
    if match_id is None:
        played = [
            past for past in results.latest(tx, user_id, guild_id, _LOOKED_BACK) if past.shots
        ]
        if not played and matches.playing(tx, user_id):
            raise Refusal(_STILL_RUNNING)
        if not played:
            raise Refusal(
                _("You have no finished match here to review. Try {solo}.", solo=Command("solo"))
            )
        match_id = played[0].match_id
    match = require_match(tx, match_id)
    # Outside a server, having the match's own button shows that it was played in front of them.
    is_onlooker = match.guild_id is None and isinstance(match_id, MatchId) and match_id.token
    if not (match.guild_id == guild_id if guild_id else is_onlooker or match.seat_of(user_id)):
        raise Refusal(_("That match wasn't played here."))
    if match.stage is not Stage.OVER:
        raise Refusal(_STILL_RUNNING)
    if match.game is None or match.winner is None:
        raise Refusal(_("That match was called off, so there is nothing to review."))
    if not match.move:
        raise Refusal(_("Nobody fired in that match, so there is nothing to review."))
    stored = reviews.load(tx, match_id) or []
    judged = [Review(tuple(map(ShotReview._make, shots))) for shots in stored]
    return Reviewable(public_view(match).as_seen_in(guild_id), match.game, judged)


async def reviewed(db: Database, queues: SolverQueues, found: Reviewable) -> Reviewable:
    if found.reviews:
        return found
    judged = await queues.studies.run_shared(("review", found.match.id), _judge, found.game)
    await _keep(db, found.match.id, judged)
    return found._replace(reviews=judged)


def _judge(game: Match) -> list[Review]:
    return [review(position) for position in game.positions]


@writes
def _keep(tx: Transaction, match_id: int, judged: list[Review]) -> None:
    skills = [seat.skill if seat.shots else None for seat in judged]
    reviews.save(tx, match_id, [list(seat.shots) for seat in judged], skills)
