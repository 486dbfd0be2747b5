"""What follows from winning a tournament: the announcement, and the champion's role."""

import secrets
from typing import NamedTuple

from bot.game.posts import Key, Kind
from bot.game.records import Title
from bot.game.servers import ChosenRole, GivenRole
from bot.service.posts import owe
from bot.service.servers.announcements import queue
from bot.service.transactions import reads, writes
from bot.storage import posts, tournaments
from bot.storage.engine.database import Transaction
from bot.storage.servers import champion_roles, departures, guilds


class Roles(NamedTuple):
    chosen: ChosenRole | None
    rightful: GivenRole | None
    given: list[GivenRole]


def crown(tx: Transaction, guild_id: int, tournament_id: int, channel_id: int) -> None:
    """In the transaction that ends a tournament, which names its champion in its own channel."""
    if guilds.load(tx, guild_id).announcements_id != channel_id:
        queue(tx, guild_id, Kind.CHAMPION, tournament_id)
    review_role(tx, guild_id)


def review_role(tx: Transaction, guild_id: int) -> None:
    """Under a new key, so that a move that is under way does not count as this one."""
    if champion_roles.chosen(tx, guild_id) or champion_roles.given(tx, guild_id=guild_id):
        for owed in posts.of_guild(tx, guild_id, [Kind.ROLE]):
            posts.drop(tx, owed.key)
        owe(tx, Key(guild_id, Kind.ROLE, secrets.token_hex(4)))


@writes
def choose_role(tx: Transaction, guild_id: int, role: ChosenRole | None) -> None:
    guilds.enrol(tx, guild_id)
    champion_roles.choose(tx, guild_id, role)
    review_role(tx, guild_id)


@reads
def title_of(tx: Transaction, guild_id: int, tournament_id: int) -> Title | None:
    """None if the champion has been erased."""
    titles = tournaments.titles(tx, guild_id)
    return next((title for title in titles if title.tournament_id == tournament_id), None)


@reads
def roles_in(tx: Transaction, guild_id: int) -> Roles:
    given = champion_roles.given(tx, guild_id=guild_id)
    return Roles(champion_roles.chosen(tx, guild_id), _rightful(tx, guild_id), given)


@reads
def roles_of(tx: Transaction, user_id: int) -> list[GivenRole]:
    return champion_roles.given(tx, user_id=user_id)


@writes
def begin_giving(tx: Transaction, role: GivenRole) -> bool:
    if is_rightful := role == _rightful(tx, role.guild_id):
        champion_roles.note_given(tx, role)
    return is_rightful


@writes
def note_taken(tx: Transaction, role: GivenRole, *, has_left: bool) -> None:
    champion_roles.note_taken(tx, role)
    if has_left:
        departures.note(tx, role.guild_id, role.user_id)


def _rightful(tx: Transaction, guild_id: int) -> GivenRole | None:
    chosen = champion_roles.chosen(tx, guild_id)
    champion_id = chosen and champion_roles.latest_champion(tx, guild_id)
    return GivenRole(guild_id, champion_id, chosen.role_id) if chosen and champion_id else None
