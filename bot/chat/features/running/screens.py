"""Who wants a game in a server, and what is being played."""

from bot.chat.features.challenges.screens import listed_challenges
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button
from bot.chat.ui.markdown import bold, subheading
from bot.chat.ui.screen import Screen
from bot.chat.ui.wording import channel_of, dotted, shot_count, versus
from bot.game.matches.display import Whereabouts
from bot.game.tournaments.tournament import Tournament
from bot.service.errors import Channel
from bot.service.matches.views import MatchView
from bot.words import Text, _, joined, layout, ngettext


def running_screen(
    reader_id: int,
    tournament: Tournament | None,
    matches: list[MatchView],
    first_id: int,
    following: Whereabouts | None,
) -> Screen:
    lines, rows = listed_challenges([m for m in matches if not m.stage.is_running], reader_id)
    if lines:
        lines.insert(0, subheading(_("Open challenges")))
    if tournament:
        lines += [subheading(_("Tournament")), _tournament_line(tournament)]
    running = [_match_lines(match) for match in matches if match.stage.is_running]
    if not matches and following is None:
        running = [_("No match is running that you can see. Try `/challenge` or `/solo`.")]
    if running or not lines:
        lines += [subheading(_("Running matches")), *running]
    buttons = [Button(_("Latest") if first_id else _("Refresh"), Control.MATCHES_PAGE.id(0))]
    if following:
        page = Control.MATCHES_PAGE.id(following.match_id, following.is_challenge)
        buttons.append(Button(_("Older"), page))
    return Screen(joined("\n", lines), rows=[*rows, buttons])


def _tournament_line(tournament: Tournament) -> Text:
    if tournament.has_started:
        stage = _(
            "round {number} of {rounds}", number=tournament.round or 1, rounds=tournament.rounds
        )
    elif tournament.starts_at:
        stage = _("open to join, and starts {when}", when=tournament.starts_at)
    else:
        stage = _("open to join")
    players = ngettext("{count} player", "{count} players", len(tournament.present))
    return dotted(Channel(tournament.channel_id), tournament.terms.rules.label, players, stage)


def _match_lines(match: MatchView) -> Text:
    progress = shot_count(match.move) if match.battle else _("placing fleets")
    details = dotted(channel_of(match), match.rules.label, progress)
    return layout("{}\n{}", bold(versus(match)), details)
