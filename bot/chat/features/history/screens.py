"""A page of a member's matches."""

from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Menu, Row, pager
from bot.chat.ui.markdown import subheading
from bot.chat.ui.screen import Screen
from bot.chat.ui.wording import name_of, numbered, own_match_line, page_of, won_and_lost
from bot.game.records import PastMatch
from bot.service.records.stats import HistoryPage
from bot.words import Text, _, joined, layout, ngettext


def history_screen(page: HistoryPage, *, in_guild: bool) -> Screen:
    lines: list[Text] = []
    rows: list[Row] = []
    if page.running:
        lines.append(subheading(_("Running, in any server")))
        lines += [own_match_line(numbered(s.match), s.match, s.seat) for s in page.running]
        running = [(seen.match.id, numbered(seen.match)) for seen in page.running]
        rows.append([Menu(_("Resign a match"), Control.HISTORY_RESIGN.id(), running)])
    if page.finished:
        lines += [
            subheading(_("Finished in this server") if in_guild else _("Finished anywhere")),
            _("**All time:** {score}", score=won_and_lost(*page.total)),
            _("**Of those, rated:** {score}", score=won_and_lost(*page.rated)),
            *(_finished_line(*each) for each in page.finished),
        ]
        finished = [
            (past.match_id, layout("{}. {} {}", number, _outcome(past), past.rules.label))
            for number, past in page.finished
            if past.shots
        ]
        if finished:
            rows.append([Menu(_("Open a review"), Control.HISTORY_CHOICE.id(), finished)])
    is_paged = page.page_count > 1
    if is_paged:
        rows.append(pager(page.number, page.page_count, Control.HISTORY_PAGE.id))
    return Screen(
        title=_("Your matches"),
        lines=lines or [_("None here yet. Try `/challenge` or `/solo`.")],
        small_print=[page_of(page.number, page.page_count)] if is_paged else [],
        rows=rows,
    )


def _finished_line(number: int, past: PastMatch) -> Text:
    pairing = _("{one} vs {other}", one=past.rules.label, other=name_of(past.opponent))
    fired = ngettext("{count} shot fired", "{count} shots fired", past.shots)
    stake = _("rated") if past.is_rated else _("unrated")
    details = joined(", ", (pairing, stake, fired, past.ended_at))
    return layout("`{}.` **{}** {}", number, _outcome(past), details)


def _outcome(past: PastMatch) -> Text:
    return _("Won") if past.won else _("Lost")
