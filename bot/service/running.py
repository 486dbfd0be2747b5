"""The matches that a server has running."""

from collections.abc import Iterable

from bot.game.display import Whereabouts
from bot.service.transactions import reads
from bot.service.views import MatchView, public_view
from bot.storage import matches, running
from bot.storage.database import Transaction


@reads
def whereabouts(tx: Transaction, guild_id: int) -> list[Whereabouts]:
    """Latest first."""
    return running.in_guild(tx, guild_id)


@reads
def still_running(tx: Transaction, match_ids: Iterable[int]) -> list[MatchView]:
    return [public_view(each) for each in matches.load_all(tx, match_ids) if each.stage.is_running]
