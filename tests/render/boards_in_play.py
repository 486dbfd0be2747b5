"""Views of a running match, for screens that are looked at without being played."""

from bot.game.matches.clocks import ALLOWANCES
from bot.game.matches.display import Display
from bot.game.matches.match_id import MatchId
from bot.game.matches.stages import Origin, Stage
from bot.game.matches.terms import Hints, Pace, Terms
from bot.game.occupants import Ai, Member
from bot.service.matches.views import Battle, MatchView, Seal, SeatView


def views_of(stages, deadline, *players, friends=False, pace=Pace.LIVE):
    """Each player is an id and a name, and one alone plays the AI.

    Hints and the time banks are used up as the match goes on, and between friends the clock
    runs out.
    """
    is_solo = len(players) == 1
    occupants = [*(Member(*player) for player in players), Ai("admiral")]
    hints = Hints.UNLIMITED if is_solo else Hints.THREE
    terms = Terms(stages[0].rules, pace=pace, hints=hints, by_claim=friends)
    in_all = None if is_solo else ALLOWANCES[pace].bank
    for move, game in enumerate(stages):
        used = move if is_solo else min(move, 3)
        left = terms.hints.left_after(used)
        bank = in_all and in_all * (1 - move / len(stages))
        seats = tuple(
            SeatView(
                n,
                occupants[n],
                True,
                n == game.turn,
                False,
                used,
                left,
                None,
                None,
                None,
                bank,
                False,
            )
            for n in (0, 1)
        )
        yield MatchView(
            id=MatchId(1),
            guild_id=None if friends else 1,
            origin=Origin.CHALLENGE,
            terms=terms,
            stage=Stage.FIRING,
            unrated=None,
            seats=seats,
            display=Display(1, answers_only=friends),
            was_accepted=True,
            deadline=None if is_solo or (friends and move % 2) else deadline,
            is_ping_due=False,
            offers_hint=True,
            aimed_row=None,
            battle=Battle.of(game),
            seal=Seal("0123456789abcdef" * 4, None) if is_solo else None,
            conclusion=None,
            revealed=None,
            solo_fleet=game.fleets[0] if is_solo else None,
        )
