"""A match's grids, each as a picture and as text."""

from bot.chat.ui.art import fleet_art, text_board
from bot.chat.ui.screen import Art
from bot.chat.ui.wording import BADGES
from bot.game.match import Match
from bot.game.occupants import AI_SEAT
from bot.game.position import Position
from bot.render.boards import final_picture, match_picture
from bot.render.wording import fleet_title
from bot.service.views import Battle, MatchView, PlayerView
from bot.words import Text, joined, layout


def battle_art(match: MatchView, battle: Battle) -> Art:
    shooter, positions = 1 - AI_SEAT if match.is_solo else battle.turn, battle.positions
    return Art(
        lambda language: match_picture(positions, shooter, language=language),
        lambda _language: joined(
            "\n", (_titled(1 - s, text_board(positions[s])) for s in (1 - shooter, shooter))
        ),
    )


def final_art(_match: MatchView, game: Match) -> Art:
    return Art(
        lambda language: final_picture(game, language=language),
        lambda _language: joined(
            "\n", (_titled(s, text_board(game.positions[1 - s], game.fleets[s])) for s in (0, 1))
        ),
    )


def own_art(player: PlayerView) -> Art:
    match, seat = player.match, player.seat.number
    incoming = match.battle.positions[1 - seat] if match.battle else Position(match.rules)
    return fleet_art(player.fleet, incoming)


def _titled(seat: int, board: Text) -> Text:
    return layout("{} {}\n{}", BADGES[seat], fleet_title(seat), board)
