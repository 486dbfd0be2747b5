"""True probabilities: every legal fleet that fits what was announced is equally likely."""

from bot.solver.chances.errors import NoFleetFits
from bot.solver.chances.fit import require_fit, require_fleet, some_fleet_fits
from bot.solver.chances.probabilities import Heatmap, heatmap, warm_up
from bot.solver.chances.uniform import uniform_fleet

__all__ = [
    "Heatmap",
    "NoFleetFits",
    "heatmap",
    "require_fit",
    "require_fleet",
    "some_fleet_fits",
    "uniform_fleet",
    "warm_up",
]
