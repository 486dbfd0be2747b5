"""The running score between friends."""

from dataclasses import replace

from bot.chat.ui.markdown import subheading
from bot.chat.ui.screen import Screen
from bot.chat.ui.wording import won_and_lost
from bot.game.occupants import Member
from bot.game.records import HeadToHead
from bot.words import Text, _, layout

_TITLE = _("Head to head, outside servers")


def head_to_head_screen(user_id: int, score: HeadToHead) -> Screen:
    line = layout("{} **{}–{}** {}", Member(user_id), *score[1:], Member(score.friend_id))
    return Screen(title=_TITLE, lines=[line])


def with_friends(stats: Screen, scores: list[HeadToHead]) -> Screen:
    if not scores:
        return stats
    return replace(stats, lines=[*stats.lines, subheading(_TITLE), *map(_line, scores)])


def _line(score: HeadToHead) -> Text:
    record = won_and_lost(score.wins, score.losses)
    return _("**Against {player}:** {score}", player=Member(score.friend_id), score=record)
