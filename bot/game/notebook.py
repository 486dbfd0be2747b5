"""The assistant's record of a game that is being played somewhere else."""

from dataclasses import dataclass

from bot.game.position import Position


@dataclass(frozen=True)
class Notebook:
    """`replaced` is the game that a new one or a paste pushed aside, until the next answer."""

    position: Position
    replaced: Position | None = None

    @property
    def can_undo(self) -> bool:
        return self.replaced is not None or bool(self.position.ordered)

    def moved_to(self, position: Position) -> "Notebook":
        """After an answer. One that changed more than the last shot is undone as a whole."""
        adds_a_shot = position.first(len(position.shots) - 1) == self.position
        return Notebook(position, None if adds_a_shot else self.position)

    def replaced_by(self, position: Position) -> "Notebook":
        """After a new game or a paste. A board with no shots is not worth going back to."""
        if position == self.position:
            return self
        return Notebook(position, self.position if self.position.shots else self.replaced)

    def undone(self) -> "Notebook":
        """Back to the replaced game if there is one, or else back one shot."""
        if self.replaced is not None:
            return Notebook(self.replaced)
        return Notebook(self.position.first(len(self.position.shots) - 1))
