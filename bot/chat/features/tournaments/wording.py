"""Phrases that a tournament's screens share."""

from datetime import datetime, timedelta
from math import ceil

from bot.chat.ui.markdown import Markdown, timestamp
from bot.chat.ui.wording import HINT_LABELS, link_to, name_of, pace_in_words
from bot.game.matches.clocks import ALLOWANCES
from bot.game.tournaments.pairing import FEWEST_PLAYERS, Format
from bot.game.tournaments.plan import Plan
from bot.game.tournaments.series import Series
from bot.game.tournaments.tournament import Close, Fixture, Tournament
from bot.render.bracket import pairing_in_words, round_name
from bot.service.errors import Channel
from bot.service.tournaments.receipts import placing_time
from bot.words import Text, _, layout, ngettext

FORMAT_LABELS = {
    Format.SWISS: _("Swiss: everyone plays every round"),
    Format.KNOCKOUT: _("Knockout: one loss and you are out"),
}
TITLES = {Format.SWISS: _("Swiss tournament"), Format.KNOCKOUT: _("Knockout tournament")}
OVERVIEWS = {Format.SWISS: _("Standings"), Format.KNOCKOUT: _("Bracket")}
_CAUSES = {
    Close.UNPAIRABLE: _("It ended early, as those left could not be paired for another round."),
    Close.TOO_FEW: ngettext(
        "The tournament is off: it needed at least {count} player.",
        "The tournament is off: it needed at least {count} players.",
        FEWEST_PLAYERS,
    ),
    Close.CANCELLED: _("An organiser cancelled the tournament."),
    Close.CHANNEL_LOST: _("The tournament is off, because I can no longer post in its channel."),
    Close.BOT_REMOVED: _("The tournament is off, because I was removed from the server."),
    Close.CLASHED: _("This week's tournament is skipped, because another one is in the way."),
    Close.NOT_ALLOWED: _("The weekly series has stopped, as matches may no longer start here."),
}
HELD = layout("⏸️ {}", _("An organiser is holding the next round."))
_MINUTE, _HOUR, _DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


def player(tournament: Tournament, seed: int) -> Text:
    return name_of(tournament.player(seed))


def pairing(tournament: Tournament, fixture: Fixture) -> Text:
    return pairing_in_words(fixture, {seed: player(tournament, seed) for seed in fixture.players})


def this_round(tournament: Tournament) -> Text:
    number = tournament.round or 1
    if tournament.format is Format.KNOCKOUT:
        return round_name(number, tournament.rounds)
    return _("Round {number} of {rounds}", number=number, rounds=tournament.rounds)


def time_to_place(tournament: Tournament) -> Text:
    return _rounded_up(placing_time(tournament))


def check_in(tournament: Tournament) -> Text:
    return _(
        "I call each player to each match. Press **Ready** within {time}, or you forfeit.",
        time=time_to_place(tournament),
    )


def round_count(count: int) -> Text:
    return ngettext("{count} round", "{count} rounds", count)


def terms(plan: Plan) -> Text:
    rules, pace = plan.terms.rules, plan.terms.pace
    in_words = pace_in_words(pace, ALLOWANCES[pace].bank)
    return layout("{}. {}. {}.", rules.label, in_words, HINT_LABELS[plan.terms.hints])


def plan_lines(tournament: Tournament) -> list[Text]:
    plan = tournament.plan
    kind: Text = layout("{}.", FORMAT_LABELS[plan.format])
    if plan.rounds:
        kind = layout("{} {}.", kind, round_count(plan.rounds))
    return [kind, terms(plan)]


def start_lines(tournament: Tournament) -> list[Text]:
    """When a sign-up's tournament starts, and when it is over at the latest."""
    plan, when, end = tournament.plan, tournament.starts_at, tournament.latest_end
    players = len(tournament.present)
    rounds = round_count(plan.rounds_with(players))
    if when is None or end is None:
        start = _("It starts when an organiser presses **Start**.")
        length = _(
            "With the players so far: {rounds}, and it takes at most {time}.",
            rounds=rounds,
            time=_rounded_up(tournament.longest_left),
        )
    else:
        start = _("It starts {when}, on {date}.", when=when, date=timestamp(when, "F"))
        length = _(
            "With the players so far: {rounds}, over by {time} at the latest.",
            rounds=rounds,
            time=_end_stamp(tournament, end),
        )
    return [start, length]


def end_lines(tournament: Tournament) -> list[Text]:
    """The same for one that is under way, which each round that ends early brings forward."""
    if end := tournament.latest_end:
        return [_("It is over by {time} at the latest.", time=_end_stamp(tournament, end))]
    return [HELD] if tournament.is_held else []


def series_line(weekly: Series) -> Text:
    return _(
        "🔁 Every week in {channel}. The next is on {date}, and its sign-up opens a day before.",
        channel=Channel(weekly.channel_id),
        date=timestamp(weekly.start.at, "F"),
    )


def _end_stamp(tournament: Tournament, end: datetime) -> Markdown:
    return timestamp(end, "t" if tournament.longest_left < _DAY / 2 else "f")


def _rounded_up(span: timedelta) -> Text:
    if span < 2 * _HOUR and span != _HOUR:
        # Translators: only ever the {time} of "within {time}" and "takes at most {time}".
        return ngettext("{count} minute", "{count} minutes", ceil(span / _MINUTE))
    if span <= 2 * _DAY:
        # Translators: only ever the {time} of "within {time}" and "takes at most {time}".
        return ngettext("{count} hour", "{count} hours", ceil(span / _HOUR))
    return ngettext("{count} day", "{count} days", ceil(span / _DAY))


def outcome(tournament: Tournament) -> list[Text]:
    lines: list[Text] = []
    if tournament.champion_seed:
        name = player(tournament, tournament.champion_seed)
        lines.append(layout("🏆 {}", _("{player} **is the champion!**", player=name)))
    elif tournament.close in (Close.PLAYED_OUT, Close.UNPAIRABLE):
        lines.append(_("The tournament is over, with no champion."))
    if tournament.close in _CAUSES:
        lines.append(_CAUSES[tournament.close])
    return lines


def link(tournament: Tournament) -> Text:
    labels = OVERVIEWS if tournament.has_started else TITLES
    place = tournament.guild_id, tournament.channel_id, tournament.message_id
    return link_to(labels[tournament.format], *place)
