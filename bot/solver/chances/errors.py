from bot.game.errors import RuleError
from bot.words import Text, _

_NO_FLEET_FITS = _(
    "No fleet fits these results: the ships cannot all be on the board at once and cover every hit."
)
_TOO_MANY_FLEETS = _("This fleet is too large for the solver.")


class NoFleetFits(RuleError):
    """No legal fleet agrees with everything that was announced."""

    def __init__(self, message: Text = _NO_FLEET_FITS, line: int | None = None) -> None:
        super().__init__(message, line)


class TooManyFleets(RuleError):
    """Takes a far larger and more crowded fleet than any of the game's rule sets has."""

    def __init__(self, message: Text = _TOO_MANY_FLEETS, line: int | None = None) -> None:
        super().__init__(message, line)
