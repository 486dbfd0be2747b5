"""A match's grids, each as a picture and as text."""

from bot.chat.ui.art import fleet_art, text_board
from bot.chat.ui.screen import Art
from bot.chat.ui.wording import BADGES
from bot.game.matches.match import Match
from bot.game.occupants import AI_SEAT, Member
from bot.render.boards import final_picture, fleet_picture, match_picture, target_picture
from bot.render.captions import BY_COLOUR, ENEMY_FLEET, YOUR_FLEET, Titles, fleet_of, titles_by_name
from bot.render.scene import shots_in_last_turn
from bot.service.matches.views import Battle, MatchView, PlayerView
from bot.words import Text, joined, layout

_SOLO_TITLES = (YOUR_FLEET, ENEMY_FLEET)


def fleet_titles(match: MatchView) -> Titles:
    """What the match's pictures call each seat's fleet."""
    if match.is_solo:
        return _SOLO_TITLES
    blue, orange = (
        s.occupant.name if isinstance(s.occupant, Member) else None for s in match.seats
    )
    return titles_by_name((blue, orange))


def battle_art(match: MatchView, battle: Battle) -> Art:
    shooter, turns = 1 - AI_SEAT if match.is_solo else battle.turn, battle.last_turns

    def board(seat: int) -> Text:
        fleet = match.solo_fleet if seat == shooter else None
        latest = shots_in_last_turn(turns, 1 - seat)
        return _titled(match, seat, text_board(battle.positions[1 - seat], fleet, latest=latest))

    return Art(
        lambda language: match_picture(
            battle.positions,
            shooter,
            turns=turns,
            titles=fleet_titles(match),
            own_fleet=match.solo_fleet,
            language=language,
        ),
        lambda _language: joined("\n", map(board, (shooter, 1 - shooter))),
        is_quick=True,
    )


def final_art(match: MatchView, game: Match) -> Art:
    def board(seat: int) -> Text:
        latest = shots_in_last_turn(game.last_turns(2), 1 - seat)
        told, fleet = game.positions[1 - seat], game.fleets[seat]
        return _titled(match, seat, text_board(told, fleet, latest=latest))

    return Art(
        lambda language: final_picture(game, titles=fleet_titles(match), language=language),
        lambda _language: joined("\n", map(board, (0, 1))),
    )


def own_art(player: PlayerView) -> Art:
    """The player's fleet and, once firing has begun, the grid that they fire at."""
    battle, fleet, seat = player.match.battle, player.fleet, player.seat.number
    if battle is None:
        return fleet_art(fleet)
    incoming, target = battle.positions[1 - seat], battle.positions[seat]
    theirs, mine = (shots_in_last_turn(battle.last_turns, by) for by in (1 - seat, seat))
    return Art(
        lambda language: fleet_picture(fleet, incoming, latest=theirs, language=language),
        lambda _language: joined(
            "\n",
            (
                layout("{} {}", BADGES[seat], YOUR_FLEET),
                text_board(incoming, fleet, latest=theirs),
                layout("{} {}", BADGES[1 - seat], ENEMY_FLEET),
                text_board(target, latest=mine),
            ),
        ),
        lambda language: target_picture(target, latest=mine, title=ENEMY_FLEET, language=language),
    )


def _titled(match: MatchView, seat: int, board: Text) -> Text:
    """Discord can show any name, so text needs no fallback but for a player who is gone."""
    owner = match.seats[seat].occupant
    if match.is_solo:
        title: Text = _SOLO_TITLES[seat]
    else:
        title = fleet_of(owner) if isinstance(owner, Member) else BY_COLOUR[seat]
    return layout("{} {}\n{}", BADGES[seat], title, board)
