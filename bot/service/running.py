"""The matches that a server has running."""

from collections.abc import Iterable

from bot.service.transactions import Transaction, reads
from bot.service.views import MatchView, public_view
from bot.storage import matches, running
from bot.storage.running import Whereabouts

__all__ = ["Whereabouts", "still_running", "whereabouts"]


@reads
def whereabouts(tx: Transaction, guild_id: int) -> list[Whereabouts]:
    """Latest first."""
    return running.in_guild(tx, guild_id)


@reads
def still_running(tx: Transaction, match_ids: Iterable[int]) -> list[MatchView]:
    return [public_view(each) for each in matches.load_all(tx, match_ids) if each.stage.is_running]
