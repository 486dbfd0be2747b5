"""What is being played in a server."""

from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button
from bot.chat.ui.markdown import bold, subheading
from bot.chat.ui.screen import Screen
from bot.chat.ui.wording import channel_of, shot_count, versus
from bot.game.tournaments.tournament import Tournament
from bot.service.errors import Channel
from bot.service.matches.views import MatchView
from bot.words import Text, _, joined, layout, ngettext


def running_screen(
    tournament: Tournament | None, matches: list[MatchView], first_id: int, next_id: int | None
) -> Screen:
    lines: list[Text] = [_match_lines(match) for match in matches]
    if not lines and next_id is None:
        lines = [_("No match is running that you can see. Try `/challenge` or `/solo`.")]
    lines.insert(0, subheading(_("Running matches")))
    if tournament:
        lines = [subheading(_("Tournament")), _tournament_line(tournament), *lines]
    buttons = [Button(_("Latest") if first_id else _("Refresh"), Control.MATCHES_PAGE.id(0))]
    if next_id is not None:
        buttons.append(Button(_("Older"), Control.MATCHES_PAGE.id(next_id)))
    return Screen(joined("\n", lines), rows=[buttons])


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
    return joined(
        " · ", (Channel(tournament.channel_id), tournament.terms.rules.label, players, stage)
    )


def _match_lines(match: MatchView) -> Text:
    progress = shot_count(match.move) if match.battle else _("placing fleets")
    details = joined(" · ", (channel_of(match), match.rules.label, progress))
    return layout("{}\n{}", bold(versus(match)), details)
