"""Heatmaps, strategies, fleet placement and the simulator."""

from bot.solver import kernel_cache  # noqa: F401 (it must come before any kernel)
from bot.solver.chances import heatmap
from bot.solver.strategies import choose_shot

__all__ = ["choose_shot", "heatmap"]
