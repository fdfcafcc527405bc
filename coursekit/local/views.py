"""Queens and tours to improve by hand. Importing this loads ipywidgets."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from coursekit.core.local import Queens
from coursekit.display import Picture, palette, svg
from coursekit.display.game import Game
from coursekit.display.grid import square_of
from coursekit.display.queens import queens
from coursekit.errors import CourseError
from coursekit.local.cities import Cities
from coursekit.words import count, number, quote

Rows = tuple[int, ...]

_MOST_QUEENS, _MOST_CITIES = 20, 200


def attacks_after(rows: Sequence[int]) -> tuple[int, dict[tuple[int, int], int]]:
    """The attacks now, and for each empty square, the attacks if its column's queen moved there."""
    board, after = Queens(len(rows)), {}
    for column, row in enumerate(rows):
        board.put(column, row)
    for column, row in product(range(len(rows)), repeat=2):
        if row != rows[column]:
            board.lift(column)
            after[column, row] = board.attacks + board.seen_from(column, row)
            board.put(column, rows[column])
    return board.attacks, after


def draw_options(rows: Sequence[int], before: Sequence[int] = ()) -> Picture:
    """The queens, with the cost of each neighbour on its square."""
    return queens(rows, attacks_after(rows)[1], before=before).saying(queens(rows).description)


class QueensByHand(Game[Rows]):
    def __init__(self, rows: Rows) -> None:
        self.start = rows
        super().__init__("queens", repr(rows))
        self.add_class("ck-game")

    def follow(self, moves: list[list[int]]) -> list[Rows]:
        path = [self.start]
        for column, row in moves:
            if (
                not 0 <= min(column, row) <= max(column, row) < len(self.start)
                or path[-1][column] == row
            ):
                raise CourseError("Click an empty square.")
            path.append((*path[-1][:column], row, *path[-1][column + 1 :]))
        return path

    def pick(self, part: str) -> None:
        self.make(list(square_of(part)))

    def redraw(self, remark: str = "") -> None:
        attacks, after = attacks_after(self.path[-1])
        caption = f"{count(attacks, 'attack')}, after {count(len(self.path) - 1, 'move')}. "
        if not attacks:
            caption += "Solved!"
        elif min(after.values()) >= attacks:
            caption += "No single move makes it better."
        else:
            caption += "Click a square to move its column's queen there."
        self.show(
            queens(self.path[-1], after, clickable=True).scaled(1.4).saying(remark or caption)
        )


def play_queens(rows: Sequence[int]) -> QueensByHand:
    """`rows` has the row of each column's queen. Each square shows what a move there would cost."""
    queens(rows)  # which refuses what is not a board
    if None in rows or len(rows) > _MOST_QUEENS:
        raise CourseError(f"Give a row for every column, for up to {_MOST_QUEENS} columns.")
    return QueensByHand(tuple(rows))


class TourByHand(Game[Rows]):
    """A move is two roads. Road n leads from place n of the tour to the next."""

    def __init__(self, cities: Cities, tour: Rows) -> None:
        self.cities, self.start, self.chosen = cities, tour, list[int]()
        super().__init__("tour", f"{cities.places} {tour}")
        self.add_class("ck-game")

    def follow(self, moves: list[list[int]]) -> list[Rows]:
        path, self.chosen = [self.start], []
        for a, b in map(sorted, moves):
            if not 1 < b - a < len(self.start) - 1 or a < 0 or b >= len(self.start):
                raise CourseError("Choose two roads that do not meet at a town.")
            tour = path[-1]
            path.append(tour[: a + 1] + tour[a + 1 : b + 1][::-1] + tour[b + 1 :])
        return path

    def pick(self, part: str) -> None:
        if self.chosen:
            return self.make([*self.chosen, int(part)])
        self.chosen = [int(part)]
        self.redraw("Now click a second road. The two will be replaced.")

    def redraw(self, remark: str = "") -> None:
        tour, centres, roads = self.path[-1], self.cities.centres, ""
        for n, (here, there) in enumerate(zip(tour, tour[1:] + tour[:1])):
            ends = centres[here], centres[there]
            line = svg.line(*ends, palette.ORANGE, 5) if n in self.chosen else ""
            roads += svg.tag("g", line + svg.line(*ends, "transparent", 12), data_pick=n)
        picture, lengths = (
            self.cities.draw(tour),
            [self.cities.length(one) for one in self.path[-2:]],
        )
        caption = f"The length is {number(round(lengths[-1], 1))}"
        caption += f", and it was {number(round(lengths[0], 1))}." if len(lengths) > 1 else "."
        caption = f"The tour is {tour}. {caption}" if len(tour) <= 20 else caption
        picture = replace(picture, body=picture.body + roads).scaled(1.2)
        self.show(picture.saying(remark or f"{caption} Click two roads."))


def play_tour(cities: Cities, tour: Sequence[int]) -> TourByHand:
    """Shorten a tour by 2-opt: click two roads, and their ends are joined the other way."""
    if not isinstance(cities, Cities) or len(cities) > _MOST_CITIES:
        raise CourseError(
            f"Give Cities, with up to {_MOST_CITIES} places, and not {quote(cities)}."
        )
    cities.length(tour)  # which refuses what is not a tour
    return TourByHand(cities, tuple(tour))
