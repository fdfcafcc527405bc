"""The core's maze with its arguments checked, and the limits on its size."""

from coursekit.core import maze as core
from coursekit.errors import CourseError
from coursekit.search.rules import reversible
from coursekit.words import quote

MOST_SQUARES = 4_000_000
MOST_BUTTONS = 99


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


def require_size(width: int, height: int, where: str) -> None:
    if not (width > 0 and height > 0 and width * height <= MOST_SQUARES):
        raise CourseError(
            f"{where}: a maze of {width:,} by {height:,} is not allowed. It needs at least one "
            f"square, and the limit is {MOST_SQUARES:,}."
        )
