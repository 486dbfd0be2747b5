"""Tournaments that have ended, stored without being played."""

from bot.game.matches.terms import Hints, Pace, Terms
from bot.game.occupants import Member
from bot.game.rules import RULE_SETS
from bot.game.tournaments.pairing import Format
from bot.game.tournaments.plan import Plan
from bot.game.tournaments.tournament import Close, Entrant, Tournament
from bot.storage import tournaments


def add_won(tx, guild_id, number, champion_id, rules="classic"):
    won = Tournament(
        id=number,
        guild_id=guild_id,
        channel_id=1,
        parent_id=None,
        plan=Plan(Format.SWISS, Terms(RULE_SETS[rules], Pace.BLITZ, Hints.NONE), None),
        created_at=tx.now,
        starts_at=None,
        seeds=3,
        rounds=2,
        round=2,
        close=Close.PLAYED_OUT,
        ended_at=tx.now,
        champion_seed=1,
    )
    tournaments.add(tx, won, due_at=None)
    tournaments.save_entrants(tx, won, [Entrant(Member(champion_id), tx.now, seed=1)])
