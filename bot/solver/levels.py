"""The opponents that /solo offers."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from bot.game.fleet import Fleet, random_fleet
from bot.game.hunt import Hunt
from bot.game.rules import RuleSet
from bot.solver.hard_fleets import elusive_fleet
from bot.words import N_, Message


@dataclass(frozen=True)
class Level:
    name: str
    title: str
    strategy: str
    mean_shots: float  # To sink a uniform classic fleet; docs/solver.md has the command.
    compiled: bool  # Whether its shots and its fleet need the Numba kernels.
    learns: bool  # Whether it wants the opponent's earlier fleets and hunts.

    @property
    def label(self) -> Message:
        return Message(self.title)

    def place_fleet(self, rules: RuleSet, seed: int, hunts: Sequence[Hunt] = ()) -> Fleet:
        """The same fleet for the same seed, so keep the seed secret."""
        if self.compiled:
            return elusive_fleet(rules, seed, hunts)
        return random_fleet(rules, Random(seed))


LEVELS = {
    level.name: level
    for level in (
        Level("cadet", N_("Cadet"), "hunt", 61.6, compiled=False, learns=False),
        Level("captain", N_("Captain"), "parity", 50.6, compiled=False, learns=False),
        Level("commodore", N_("Commodore"), "expert", 43.4, compiled=True, learns=False),
        Level("admiral", N_("Admiral"), "adaptive", 44.4, compiled=True, learns=True),
    )
}
DEFAULT_LEVEL = LEVELS["captain"]
