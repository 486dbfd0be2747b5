"""What a tournament owes the ledger. Each subject starts with the tournament's id."""

from enum import StrEnum, auto
from typing import NamedTuple

from bot.game.occupants import Member
from bot.game.posts import OF_A_TOURNAMENT, Key, Kind, Post
from bot.game.tournaments.tournament import Fixture, Tournament
from bot.service.posts import owe
from bot.storage import posts
from bot.storage.engine.database import Transaction

# One piece of news is the start of a round, or a pairing's number.
ROUND_START = "start"
_PIECES_A_POST = 8
# A mention takes up to 24 of a message's 2,000 characters.
_MENTIONS_A_POST = 50


class Topic(StrEnum):
    REMINDER = auto()
    CHANGED = auto()
    HELD = auto()


class Notice(NamedTuple):
    key: Key
    topic: Topic
    to_mention: list[Member]


class News(NamedTuple):
    """Of byes and forfeits in this round, which no match shows."""

    key: Key
    starts_the_round: bool
    fixtures: list[Fixture]


def key_of(tournament: Tournament, kind: Kind, *details: object, user_id: int = 0) -> Key:
    subject = " ".join(map(str, (tournament.id, *details)))
    return Key(tournament.guild_id, kind, subject, user_id)


def owed(tx: Transaction, tournament: Tournament, *kinds: Kind) -> list[Post]:
    found = posts.of_guild(tx, tournament.guild_id, kinds or OF_A_TOURNAMENT)
    return [post for post in found if post.key.subject.split()[0] == str(tournament.id)]


def drop_all(tx: Transaction, tournament: Tournament, *kinds: Kind) -> None:
    for post in owed(tx, tournament, *kinds):
        posts.drop(tx, post.key)


def owe_news(tx: Transaction, tournament: Tournament, about: Fixture | str) -> None:
    """Added to a post that nobody has tried to send, if one has room."""
    piece = about if isinstance(about, str) else str(about.number)
    waiting = [(post, post.key.subject.split()[1:]) for post in owed(tx, tournament, Kind.NEWS)]
    if any(piece in pieces for _, pieces in waiting):
        return
    for post, pieces in waiting:
        if not post.tries and len(pieces) < _PIECES_A_POST:
            posts.note(tx, post.key, subject=f"{post.key.subject} {piece}")
            return
    owe(tx, key_of(tournament, Kind.NEWS, piece))


def next_news(tx: Transaction, tournament: Tournament) -> News | None:
    """The start of a round comes first."""
    found = []
    for post in owed(tx, tournament, Kind.NEWS):
        pieces = post.key.subject.split()[1:]
        fixtures = [f for f in tournament.this_round if str(f.number) in pieces]
        if fixtures or ROUND_START in pieces:
            found.append(News(post.key, ROUND_START in pieces, fixtures))
        else:
            posts.drop(tx, post.key)
    return max(found, key=lambda news: news.starts_the_round, default=None)


def owe_notice(tx: Transaction, tournament: Tournament, topic: Topic) -> None:
    """It takes the place of one that is still owed, which may be on its way with older words."""
    drop_notices(tx, tournament, topic)
    count = 1 if topic is Topic.HELD else len(tournament.present)
    for first in range(0, count, _MENTIONS_A_POST):
        owe(tx, key_of(tournament, Kind.NOTICE, topic, first, tournament.version))


def drop_notices(tx: Transaction, tournament: Tournament, topic: Topic) -> None:
    for post in owed(tx, tournament, Kind.NOTICE):
        if post.key.subject.split()[1] == topic:
            posts.drop(tx, post.key)


def next_notice(tx: Transaction, tournament: Tournament) -> Notice | None:
    for post in owed(tx, tournament, Kind.NOTICE):
        _id, topic, first, _version = post.key.subject.split()
        entrants = [] if topic == Topic.HELD else tournament.present[int(first) :]
        return Notice(post.key, Topic(topic), [e.member for e in entrants[:_MENTIONS_A_POST]])
    return None


def owe_end_by_dm(tx: Transaction, tournament: Tournament) -> None:
    for entrant in tournament.present:
        owe(tx, key_of(tournament, Kind.END, user_id=entrant.member.user_id))
