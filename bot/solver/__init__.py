"""Heatmaps, strategies, fleet placement and the simulator."""

from bot.solver.chances import heatmap
from bot.solver.strategies import choose_shot

__all__ = ["choose_shot", "heatmap"]
