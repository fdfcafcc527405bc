"""A grid of squares with walls, on which some terrain costs more to enter than the rest."""

import math
import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from numbers import Integral, Real
from typing import Any

from coursekit import drawings
from coursekit.display import Picture
from coursekit.display.grid import WHOLE, Square, square_of
from coursekit.errors import CourseError
from coursekit.puzzles import grid_pictures
from coursekit.puzzles.maps import ChangingMap, MapEstimate
from coursekit.search.maps import Painting
from coursekit.search.rules import reversible
from coursekit.words import count, label, number, quote

WALL = math.inf

_WAYS = (0, -1), (-1, 0), (1, 0), (0, 1)
_DIAGONALS = (-1, -1), (1, -1), (-1, 1), (1, 1)
_SIGNS = {".": 1, "#": WALL, "S": 1, "G": 1, "s": 1, "g": 1}

End = Square | str | None  # a square, or the sign that marks it


class Grid(ChangingMap):
    """A state is a square (x, y), from the top left. A move costs what its new square does.

    In a drawing, # is a wall, a digit is a cost, and . costs 1, as do the start S and the goal G.
    `start` and `goal` may be other signs, or squares. `costs` prices any other signs.
    A table of numbers will do too, with None for a wall.

    >>> grid = Grid("S5G\\n.~.", costs={"~": 2})
    >>> grid.moves(grid.start), grid.cost((0, 1), (1, 1))
    ({(1, 0): 5, (0, 1): 1}, 2)
    """

    def __init__(
        self,
        rows: str | Iterable[Any],
        costs: Mapping[str, float | None] | None = None,
        start: End = None,
        goal: End = None,
        diagonal: bool = False,
    ) -> None:
        costs, named = dict(costs or {}), [end for end in (start, goal) if isinstance(end, str)]
        table = _table(rows, "SG" + "".join(named), has_spaces=" " in costs)
        signs = _SIGNS | {case: 1 for end in named for case in (end.upper(), end.lower())} | costs
        self.rows = tuple(_costs(row, y, signs) for y, (_, row) in enumerate(table))
        drawings.require_width(table, len(self.rows[0]))  # a strange sign is the likelier fault
        self.width, self.height, self.diagonal = len(self.rows[0]), len(self.rows), diagonal
        self.is_in_sight = max(self.width, self.height) <= WHOLE
        if not self.terrains:
            raise CourseError("The grid is all walls. Give it some open ground.")
        super().__init__(_end(table, start, "S", costs), _end(table, goal, "G", costs))

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        costs: Mapping[str, float | None] | None = None,
        start: End = None,
        goal: End = None,
        diagonal: bool = False,
    ) -> "Grid":
        """Read a Moving AI map, whose name ends in .map, or else a drawing."""
        from coursekit import storage  # here, as it is slow to load and no search needs it

        file = storage.named(path)
        text = storage.decoded(storage.read(file))
        try:
            if file.suffix.lower() != ".map":
                return cls(text, costs, start, goal, diagonal)
            rows, first, last = drawings.read_map(text)
            return cls(rows, costs, start or first, goal or last, diagonal)
        except CourseError as error:
            raise CourseError(f"{file.name} cannot be loaded. {error}") from None

    @reversible
    def moves(self, square: Square) -> dict[Square, float]:
        """The free squares up, left, right and down, and then any diagonals, with their costs."""
        x, y = self.place_of(square)
        exits = {}
        for dx, dy in _WAYS:
            if self._is_free(x + dx, y + dy):
                exits[x + dx, y + dy] = self.rows[y + dy][x + dx]
        for dx, dy in _DIAGONALS if self.diagonal else ():
            cuts_no_corner = (x + dx, y) in exits and (x, y + dy) in exits
            if cuts_no_corner and self._is_free(x + dx, y + dy):
                exits[x + dx, y + dy] = math.sqrt(2) * self.rows[y + dy][x + dx]
        return exits

    def cost(self, here: Square, there: Square) -> float:
        if there not in (exits := self.moves(here)):
            raise CourseError(f"No move leads from {label(here)} to {label(there)}.")
        return exits[there]

    def manhattan(self, goal: Square) -> MapEstimate:
        """An estimate: the rows and columns to the goal, at the price of the cheapest terrain.

        With diagonal moves it can be too high. Use `octile` there.
        """
        (x, y), price = self.place_of(goal), self.terrains[0]
        return MapEstimate(
            self.manhattan, lambda at: price * (abs(at[0] - x) + abs(at[1] - y)), (x, y)
        )

    def octile(self, goal: Square) -> MapEstimate:
        """An estimate: diagonally while that helps, and then straight, on the cheapest terrain."""
        (x, y), price = self.place_of(goal), self.terrains[0]

        def distance(at: Square) -> float:
            shorter, longer = sorted((abs(at[0] - x), abs(at[1] - y)))
            return price * (math.sqrt(2) * shorter + longer - shorter)

        return MapEstimate(self.octile, distance, (x, y))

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
            "A drawing shows its ends as S and G. For other signs, pass start='A', goal='B'."
        )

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
        picture = grid_pictures.terrain_with_key(self.rows, self.start, self.goal, squares)
        marked = f" A path of {count(len(squares) - 1, 'move')} is marked." if squares else ""
        return picture.saying(repr(self) + marked)

    def painted(self, painting: Painting, room: float) -> Picture:
        return grid_pictures.painted_terrain(self.rows, painting, room)

    def key(self) -> list[Picture]:
        return grid_pictures.terrain_key(self.rows)

    def __repr__(self) -> str:
        costs = " to ".join(dict.fromkeys(map(number, (self.terrains[0], self.terrains[-1]))))
        moves = " Moves may be diagonal." if self.diagonal else ""
        return f"A grid of {self.width:,} by {self.height:,} squares, which cost {costs}.{moves}"

    def _repr_html_(self) -> str:
        return self.picture()._repr_html_()


def _table(given: Any, ends: str, has_spaces: bool) -> Sequence[drawings.Row]:
    """Rows of signs or numbers."""
    rows = given.splitlines() if isinstance(given, str) else given
    rows = getattr(rows, "values", rows) if hasattr(rows, "columns") else rows
    rows = rows.tolist() if hasattr(rows, "tolist") else rows
    if not isinstance(rows, list | tuple) or not all(
        isinstance(row, str | list | tuple) for row in rows
    ):
        raise CourseError(f"{quote(given)} is not a grid. Give a drawing, or a list of rows.")
    if sum(map(len, rows)) > 8 * drawings.MOST_SQUARES:
        raise CourseError(f"A grid may have up to {drawings.MOST_SQUARES:,} squares.")
    table: Sequence[drawings.Row]
    if all(isinstance(row, str) for row in rows):
        text = "\n".join(row.rstrip("\r\n") for row in rows)
        table = drawings.rows_with_spaces(text) if has_spaces else drawings.rows_of(text, ends)
    else:
        listed = (drawings.signs_of(row) if isinstance(row, str) else row for row in rows)
        table = [(f"Row {y}", signs) for y, signs in enumerate(filter(None, listed))]
    if not table:
        raise CourseError("The grid has no squares.")
    drawings.require_room(len(table[0][1]), len(table))
    return table


def _end(table: Sequence[drawings.Row], given: End, usual: str, priced: Collection[str]) -> Any:
    """The square of the start or the goal. Unless it is given, it need not be there."""
    if given is None:
        return drawings.find(table, {usual, usual.lower()} - set(priced)).get(usual)
    if not isinstance(given, str):
        return given
    other_case = {given.swapcase()} - set(priced)
    if not (found := drawings.find(table, {given} | other_case)):
        raise CourseError(f"The grid has no {quote(given)}. Give one of its signs, or a square.")
    return found[given.upper()]


def _costs(row: Sequence[Any], y: int, signs: Mapping[str, float | None]) -> tuple[float, ...]:
    if isinstance(row, str):  # a large map has few signs, so each is priced only once
        prices = {sign: _cost(sign, signs, (row.index(sign), y)) for sign in dict.fromkeys(row)}
        return tuple(map(prices.__getitem__, row))
    return tuple(_cost(sign, signs, (x, y)) for x, sign in enumerate(row))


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
            f"wall or a digit for a cost. Or say what it costs, as in costs={{{quote(sign)}: 5}}, "
            "or that it is an end, with start= or goal=."
        )
    if isinstance(cost, bool) or not isinstance(cost, Real) or not float(cost) > 0:
        raise CourseError(
            f"The square {square} of the grid is {quote(cost)}, which may mean a wall or open "
            "ground. A cost is a number above 0, and a wall is None or #."
        )
    return int(float(cost)) if float(cost).is_integer() else float(cost)
