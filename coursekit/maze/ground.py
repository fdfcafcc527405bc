"""The core's maze with its arguments checked."""

from coursekit.core import maze as core
from coursekit.errors import CourseError
from coursekit.search.rules import reversible
from coursekit.words import quote


class Ground(core.Maze):
    """A maze as the file formats and the solvers take it. `Maze` adds the methods that use them."""

    neighbours = reversible(core.Maze.neighbours)

    def puzzle(self, kind: str | None = None) -> core.Problem:
        """The start, the goal and the moves, for `search`. A state is (square, pressed)."""
        return core.problem(self, self.kind_or(kind))

    def kind_or(self, kind: str | None) -> str:
        """This kind, checked, or the maze's own if it is None."""
        if kind is None:
            return self.kind
        if not isinstance(kind, str) or kind.lower() not in ("a", "b", "c"):
            raise CourseError(
                f"The kind is {quote(kind)}. Give 'a' to ignore the buttons, 'b' to press them in "
                "any order, or 'c' to press them in order."
            )
        return kind.lower()
