"""Phrases that a tournament's screens share."""

from datetime import timedelta

from bot.chat.ui.markdown import Markdown
from bot.chat.ui.wording import name_of
from bot.game.tournaments.pairing import FEWEST_PLAYERS, Format
from bot.game.tournaments.tournament import Close, Fixture, Tournament
from bot.render.bracket import pairing_in_words, round_name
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
}
_HOUR = timedelta(hours=1)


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
    span = placing_time(tournament)
    if span >= _HOUR:
        # Translators: only ever the {time} of "within {time}" and "in {time}".
        return ngettext("{count} hour", "{count} hours", span // _HOUR)
    # Translators: only ever the {time} of "within {time}" and "in {time}".
    return ngettext("{count} minute", "{count} minutes", span // timedelta(minutes=1))


def check_in(tournament: Tournament) -> Text:
    return _(
        "I call each player to each match. Press **Ready** within {time}, or you forfeit.",
        time=time_to_place(tournament),
    )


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


def link_to(tournament: Tournament) -> Text:
    ids = filter(None, (tournament.guild_id, tournament.channel_id, tournament.message_id))
    url = Markdown(f"https://discord.com/channels/{'/'.join(map(str, ids))}")
    return layout("[{}]({})", OVERVIEWS[tournament.format], url)
