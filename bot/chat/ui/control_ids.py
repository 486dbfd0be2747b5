"""The names of controls. A control's id holds everything that its handler needs."""

from enum import StrEnum, auto

from bot.game.matches.match_id import MatchId


def written(value: object) -> str:
    """As it stands in a control's id, or in a menu's value."""
    if isinstance(value, MatchId):
        return value.written
    return str(int(value) if isinstance(value, bool) else value)


class Control(StrEnum):
    """These values are in messages already sent, so they must not change."""

    ACCEPT = auto()
    DECLINE = auto()
    CANCEL = auto()
    REMATCH = auto()

    PLACE = auto()
    PICK_SHIP = auto()
    MOVE_SHIP = auto()
    ROTATE_SHIP = auto()
    SHUFFLE = auto()
    TYPE_FLEET = auto()
    FLEET_FORM = auto()
    SAVE_FLEET = auto()
    LOAD_FLEET = auto()
    READY = auto()

    BOARD = auto()
    ROW = auto()
    FIRE = auto()
    MY_FLEET = auto()
    HINT = auto()
    FIRE_FROM_NOTE = "fire_as_hinted"
    RESIGN = auto()
    CONFIRM_RESIGN = auto()
    DISMISS = auto()
    CHECK_SEAL = auto()
    REFRESH = auto()
    CLAIM = auto()

    AHEAD = auto()
    AHEAD_ROW = auto()
    AHEAD_FIRE = auto()
    AHEAD_HINT = auto()

    HELP = auto()
    LEADERBOARD_PAGE = auto()
    LEADERBOARD_CHOICE = auto()
    PAST_TOURNAMENTS = auto()
    PAST_TOURNAMENT = auto()
    SHIP_MAP = "habits"
    HISTORY_PAGE = auto()
    HISTORY_CHOICE = auto()
    HISTORY_RESIGN = auto()
    MATCHES_PAGE = auto()

    REVIEW = auto()
    REVIEW_OVERVIEW = auto()
    REVIEW_MISTAKE = auto()
    REVIEW_SHOTS = auto()
    REPLAY = auto()

    DAILY_ROW = auto()
    DAILY_FIRE = auto()
    DAILY_TODAY = auto()
    DAILY_SHARE = auto()
    DAILY_TABLE = auto()

    ASSIST_MENU = auto()
    ASSIST_START = auto()
    ASSIST_AIM = auto()
    ASSIST_ROW = auto()
    ASSIST_ANSWER = auto()
    ASSIST_ANSWER_BELOW = auto()
    ASSIST_UNDO = auto()
    ASSIST_SCORING = "assist_lens"
    ASSIST_SCORING_BELOW = auto()
    ASSIST_COPY = auto()
    ASSIST_PASTE = auto()
    ASSIST_FORM = auto()
    ASSIST_PASTE_ANOTHER = auto()
    ASSIST_TEXT_RULES = auto()
    ASSIST_TEXT_KEY = auto()
    ASSIST_ENTER = auto()
    ASSIST_SKETCH_NEW = auto()
    ASSIST_SKETCH_ROW = auto()
    ASSIST_SKETCH_BRUSH = auto()
    ASSIST_SKETCH_MARK = auto()
    ASSIST_SKETCH_DONE = auto()
    ASSIST_FLEET = auto()
    ASSIST_OTHER_FLEET = auto()
    ASSIST_ANYWAY = auto()

    SETTINGS = auto()
    SET_CHANNELS = auto()
    SET_RULES = auto()
    SET_PACE = auto()
    SET_HINTS = auto()
    SET_THREADS = auto()
    ADMIN_LANGUAGE = auto()
    SET_LANGUAGE = auto()
    SET_TIME_ZONE = auto()
    CLEAR_TIME_ZONE = auto()
    ADMIN_MATCHES = auto()
    ASK_CALL_OFF = auto()
    CALL_OFF = auto()
    ADMIN_RESULTS = auto()
    ASK_REMOVE_RESULTS = auto()
    REMOVE_RESULTS = auto()
    ASK_NEW_SEASON = auto()
    NEW_SEASON = auto()
    ADMIN_ANNOUNCEMENTS = auto()
    SET_ANNOUNCEMENTS = auto()
    SET_CHAMPION_ROLE = auto()
    SET_CHALLENGE_ROLE = auto()

    TOURNAMENT_JOIN = auto()
    TOURNAMENT_LEAVE = auto()
    TOURNAMENT_CONFIRM_LEAVE = auto()
    TOURNAMENT_PAGES = auto()
    TOURNAMENT_PAGE = auto()
    TOURNAMENT_START = auto()
    TOURNAMENT_MANAGE = auto()
    TOURNAMENT_ASK_REMOVE = auto()
    TOURNAMENT_REMOVE = auto()
    TOURNAMENT_ASK_CANCEL = auto()
    TOURNAMENT_CANCEL = auto()
    TOURNAMENT_TERMS = auto()
    TOURNAMENT_SAVE_TERMS = auto()
    TOURNAMENT_HOLD = auto()
    TOURNAMENT_REPEAT = auto()
    SERIES_ASK_STOP = auto()
    SERIES_STOP = auto()

    SIGN_UP = auto()
    ASK_MOVE_START = auto()
    MOVE_START = auto()
    PICK_START = auto()
    PICK_ZONE = auto()

    PREFERENCE = auto()
    OWN_LANGUAGE = auto()
    FORGET_ASK = auto()
    FORGET_CONFIRM = auto()

    def id(self, *arguments: object) -> str:
        return ":".join((self.value, *map(written, arguments)))
