"""A grid of squares with walls, on which some terrain costs more to enter than the rest."""

import math
import re
from collections.abc import Iterable, Mapping
from copy import copy
from functools import cached_property
from numbers import Integral, Real
from typing import Any

from coursekit import drawings
from coursekit.display import Draw, Picture
from coursekit.display.grid import Square, square_of
from coursekit.errors import CourseError
from coursekit.puzzles import map_pictures
from coursekit.puzzles.maps import ChangingMap, MapEstimate
from coursekit.search.maps import Painting, named
from coursekit.search.rules import reversible
from coursekit.words import count, label, number, quote

MOST_SQUARES = 1_000_000
WALL = math.inf

_WAYS = (0, -1), (-1, 0), (1, 0), (0, 1)
_SIGNS = {".": 1, "#": WALL, "S": 1, "G": 1, "s": 1, "g": 1}


class Grid(ChangingMap):
    """A state is a square (x, y), from the top left. A move costs what its new square does.

    In a drawing, # is a wall, a digit is a cost, and . costs 1, as do the start S and the goal G.
    `costs` prices any other signs. A table of numbers will do too, with None for a wall.

    >>> grid = Grid("S5G\\n.~.", costs={"~": 2})
    >>> grid.moves(grid.start), grid.cost((0, 1), (1, 1))
    ({(1, 0): 5, (0, 1): 1}, 2)
    """

    def __init__(
        self,
        rows: str | Iterable[Any],
        costs: Mapping[str, float | None] | None = None,
        start: Square | None = None,
        goal: Square | None = None,
    ) -> None:
        table, signs = _table(rows), _SIGNS | dict(costs or {})
        self.rows = tuple(
            tuple(_cost(sign, signs, (x, y)) for x, sign in enumerate(row))
            for y, (_, row) in enumerate(table)
        )
        self.width, self.height = len(self.rows[0]), len(self.rows)
        if not self.terrains:
            raise CourseError("The grid is all walls. Give it some open ground.")
        unplaced = "Ss" * (start is None) + "Gg" * (goal is None)
        ends = drawings.find(table, set(unplaced) - set(costs or {}))
        super().__init__(ends.get("S", start), ends.get("G", goal))

    @reversible
    def moves(self, square: Square) -> dict[Square, float]:
        """The free squares up, left, right and down, each with its cost."""
        x, y = self.place_of(square)
        return {
            (x + dx, y + dy): self.rows[y + dy][x + dx]
            for dx, dy in _WAYS
            if self._is_free(x + dx, y + dy)
        }

    def cost(self, here: Square, there: Square) -> float:
        if there not in (exits := self.moves(here)):
            raise CourseError(f"No move leads from {label(here)} to {label(there)}.")
        return exits[there]

    def manhattan(self, goal: Square) -> MapEstimate:
        """An estimate: the rows and columns to the goal, at the price of the cheapest terrain."""
        (x, y), price = self.place_of(goal), self.terrains[0]
        return MapEstimate(
            self.manhattan, lambda at: price * (abs(at[0] - x) + abs(at[1] - y)), (x, y)
        )

    @cached_property
    def terrains(self) -> list[float]:
        """The costs that it has, from the lowest."""
        return sorted(set().union(*self.rows) - {WALL})

    def _is_free(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height and self.rows[y][x] != WALL

    def place_of(self, state: Any) -> Square:
        if isinstance(state, tuple) and len(state) == 2:
            x, y = state
            is_whole = type(x) is type(y) is int or all(isinstance(n, Integral) for n in state)
            if is_whole and self._is_free(x, y):
                return int(x), int(y)
        raise CourseError(
            f"{label(state)} is not a free square of this grid. A square is (x, y): its column, "
            f"from 0 to {self.width - 1}, and then its row, from 0 to {self.height - 1}. "
            "A drawing shows its start and its goal as S and G."
        )

    def player(self, runs: object, draw: Draw | None) -> Any:
        from coursekit.puzzles.map_player import GridPlayer, map_player  # they load ipywidgets

        return map_player(named(runs), self, draw, GridPlayer)

    def picked(self, part: str) -> Square:
        return square_of(part)

    def with_terrain(self, square: Square, cost: float) -> "Grid":
        (x, y), changed = square, copy(self)
        row = (*self.rows[y][:x], cost, *self.rows[y][x + 1 :])
        changed.rows = (*self.rows[:y], row, *self.rows[y + 1 :])
        vars(changed).pop("terrains", None)
        return changed

    def picture(self, path: Iterable[Square] | None = None) -> Picture:
        squares = list(map(self.place_of, path or ()))
        picture = map_pictures.terrain_with_key(self.rows, self.start, self.goal, squares)
        marked = f" A path of {count(len(squares) - 1, 'move')} is marked." if squares else ""
        return picture.saying(repr(self) + marked)

    def painted(self, painting: Painting, room: float) -> Picture:
        return map_pictures.painted_terrain(self.rows, painting, room)

    def key(self) -> list[Picture]:
        return map_pictures.terrain_key(self.rows)

    def __repr__(self) -> str:
        costs = " to ".join(dict.fromkeys(map(number, (self.terrains[0], self.terrains[-1]))))
        return f"A grid of {self.width:,} by {self.height:,} squares, which cost {costs}."

    def _repr_html_(self) -> str:
        return self.picture()._repr_html_()


def _table(given: Any) -> list[drawings.Row]:
    """Rows of signs or numbers, all of one length."""
    rows = given.splitlines() if isinstance(given, str) else given
    rows = getattr(rows, "values", rows) if hasattr(rows, "columns") else rows
    rows = rows.tolist() if hasattr(rows, "tolist") else rows
    if not isinstance(rows, list | tuple) or not all(
        isinstance(row, str | list | tuple) for row in rows
    ):
        raise CourseError(f"{quote(given)} is not a grid. Give a drawing, or a list of rows.")
    if sum(map(len, rows)) > 8 * MOST_SQUARES:
        raise CourseError(f"A grid may have up to {MOST_SQUARES:,} squares.")
    if isinstance(given, str):
        table = drawings.rows_of(given)
    else:
        listed = (drawings.signs_of(row) if isinstance(row, str) else row for row in rows)
        table = [(f"Row {y}", signs) for y, signs in enumerate(filter(None, listed))]
    if not table:
        raise CourseError("The grid has no squares.")
    drawings.require_width(table, width := len(table[0][1]))
    if len(table) * width > MOST_SQUARES:
        raise CourseError(f"A grid may have up to {MOST_SQUARES:,} squares.")
    return table


def _cost(sign: Any, signs: Mapping[str, float | None], square: Square) -> float:
    cost = sign
    if isinstance(sign, str):
        cost = signs.get(sign, sign)
        if isinstance(cost, str) and re.fullmatch(r"[0-9]+(\.[0-9]+)?", cost):
            cost = float(cost) if "." in cost else int(cost)
    if cost is None:
        return WALL
    if isinstance(cost, str):
        raise CourseError(
            f"The square {square} of the grid is {quote(sign)}. Write . for open ground, # for a "
            f"wall or a digit for a cost, or say what it costs, as in costs={{{quote(sign)}: 5}}."
        )
    if isinstance(cost, bool) or not isinstance(cost, Real) or not float(cost) > 0:
        raise CourseError(
            f"The square {square} of the grid is {quote(cost)}, which may mean a wall or open "
            "ground. A cost is a number above 0, and a wall is None or #."
        )
    return int(float(cost)) if float(cost).is_integer() else float(cost)
