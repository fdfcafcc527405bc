"""Queens and tours to improve by hand, and a ball to anneal. Importing this loads ipywidgets."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from random import Random
from typing import Any

import ipywidgets

from coursekit.display import Picture, palette, svg
from coursekit.display.box import button
from coursekit.display.game import Game
from coursekit.display.grid import square_of
from coursekit.display.queens import queens
from coursekit.errors import CourseError
from coursekit.local.cities import Cities
from coursekit.local.landscapes import chance_of, check_landscape, ground
from coursekit.local.placing import attackers
from coursekit.words import count, number, quote

Rows = tuple[int, ...]

_MOST_QUEENS, _MOST_CITIES = 20, 200
_HOTTEST, _MANY = 8, 3_000


def attacks_after(rows: Sequence[int]) -> tuple[int, dict[tuple[int, int], int]]:
    """The attacks now, and for each empty square, the attacks if its column's queen moved there."""
    columns = [attackers(rows, column) for column in range(len(rows))]
    own = [columns[column][column, row] for column, row in enumerate(rows)]
    now = sum(own) // 2  # each attack is met from both of its ends
    return now, {
        (column, row): now - own[column] + n
        for squares in columns
        for (column, row), n in squares.items()
        if row != rows[column]
    }


def draw_options(rows: Sequence[int], before: Sequence[int] = ()) -> Picture:
    """The queens, with the cost of each neighbour on its square. The cheapest are green."""
    attacks, costs = attacks_after(rows)
    costs = costs if attacks else {}  # it is solved
    cheapest = [square for square in costs if costs[square] == min(costs.values())]
    picture = queens(rows, costs, before=before, best=cheapest).scaled(1.25)
    if not attacks:
        words = svg.text(picture.width / 2, picture.height - 8, "Solved!", 18, fill=palette.GREEN)
        picture = replace(picture, body=picture.body + words)
    return picture.saying(queens(rows).description)


class QueensByHand(Game[Rows]):
    def __init__(self, rows: Rows, name: str = "queens") -> None:
        self.start = rows
        super().__init__(name, repr(rows))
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


class RepairsByHand(QueensByHand):
    """Only a queen that is attacked may move, and only her column has numbers."""

    column: int | None = None

    def follow(self, moves: list[list[int]]) -> list[Rows]:
        self.column = None
        return super().follow(moves)

    def pick(self, part: str) -> None:
        (column, row), rows = square_of(part), self.path[-1]
        if column == self.column and row != rows[column]:
            return self.make([column, row])
        is_attacked = attackers(rows, column)[column, rows[column]]
        self.column = column if is_attacked else None
        self.redraw("" if is_attacked else f"The queen of column {column} is not attacked.")

    def redraw(self, remark: str = "") -> None:
        rows, numbers = self.path[-1], {}
        attacks = attacks_after(rows)[0]
        caption = f"{count(attacks, 'attack')}, after {count(len(self.path) - 1, 'move')}. "
        caption += "Click a queen that is attacked." if attacks else "Solved!"
        if self.column is not None:
            numbers = attackers(rows, self.column)
            now = count(numbers.pop((self.column, rows[self.column])), "attacker")
            caption = f"She has {now}. Each number is the attackers that she would have there."
        best = [square for square in numbers if numbers[square] == min(numbers.values())]
        before: Sequence[int | None] = self.path[-2:][0]
        if numbers:  # this marks the queen that was clicked
            before = [None if column == self.column else row for column, row in enumerate(rows)]
        picture = queens(rows, numbers, clickable=True, before=before, best=best)
        self.show(picture.scaled(430 / picture.width).saying(remark or caption))


def _a_full_board(rows: Sequence[int]) -> Rows:
    queens(rows)  # which refuses what is not a board
    if None in rows or len(rows) > _MOST_QUEENS:
        raise CourseError(f"Give a row for every column, for up to {_MOST_QUEENS} columns.")
    return tuple(rows)


def play_queens(rows: Sequence[int]) -> QueensByHand:
    """`rows` has the row of each column's queen. Each square shows what a move there would cost."""
    return QueensByHand(_a_full_board(rows))


def play_repairs(rows: Sequence[int]) -> RepairsByHand:
    """Min-conflicts by hand: click a queen that is attacked, and then a square of her column."""
    return RepairsByHand(_a_full_board(rows), "repairs")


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
            line = svg.line(*ends, palette.INK, 6) if n in self.chosen else ""
            roads += svg.tag("g", line + svg.line(*ends, "transparent", 12), data_pick=n)
        picture, lengths = (
            self.cities.draw(tour, self.path[-2] if len(self.path) > 1 else None),
            [self.cities.length(one) for one in self.path[-2:]],
        )
        caption = f"The length is {number(round(lengths[-1], 1))}"
        caption += f", and it was {number(round(lengths[0], 1))}." if len(lengths) > 1 else "."
        if len(tour) <= 20:
            caption = f"The tour is {tour}. {caption}"
            for a, b in map(sorted, self.work.value[-1:]):
                caption = f"{self.path[-2][a + 1 : b + 1]} was reversed. {caption}"
        picture = replace(picture, body=picture.body + roads).scaled(1.2)
        caption += " Click two roads." if self.can_be_shortened() else " No reversal shortens it."
        self.show(picture.saying(remark or caption))

    def can_be_shortened(self) -> bool:
        tour, distance = self.path[-1], self.cities.distance
        return any(
            distance(a, c) + distance(b, d) < distance(a, b) + distance(c, d) - 1e-9
            for (a, b), (c, d) in combinations(zip(tour, tour[1:] + tour[:1]), 2)
        )


def play_tour(cities: Cities, tour: Sequence[int]) -> TourByHand:
    """Shorten a tour by 2-opt: click two roads, and their ends are joined the other way."""
    if not isinstance(cities, Cities) or len(cities) > _MOST_CITIES:
        raise CourseError(
            f"Give Cities, with up to {_MOST_CITIES} places, and not {quote(cities)}."
        )
    cities.length(tour)  # which refuses what is not a tour
    return TourByHand(cities, tuple(tour))


class AnnealingByHand(Game[int]):
    """A move is a temperature, and how many steps to take at it."""

    def __init__(self, costs: Sequence[float], start: int) -> None:
        self.costs, self.start = costs, start
        self.heat = ipywidgets.FloatSlider(
            max=_HOTTEST, step=0.5, readout_format=".1f", description="Temperature"
        )
        self.heat.style.description_width = "initial"
        buttons = [
            button(partial(self.step, n), "At this temperature", count(n, "step"))
            for n in (1, _MANY)
        ]
        super().__init__("annealing", f"{costs} {start}", [self.heat, *buttons])
        self.heat.value = self.work.value[-1][0] if self.work.value else 0
        self.redraw()
        self.heat.observe(lambda _: self.redraw(), "value")

    def step(self, steps: int) -> None:
        self.make([self.heat.value, steps])

    def probability(self, here: int, there: int, temperature: float) -> float:
        return chance_of(self.costs[there] - self.costs[here], temperature)

    def beside(self, here: int) -> list[int]:
        return [there for there in (here - 1, here + 1) if 0 <= there < len(self.costs)]

    def follow(self, moves: list[Any]) -> list[int]:
        path, rng, self.said = [self.start], Random(0), "Choose a temperature, and take a step."
        shares = []
        for temperature, steps in moves:
            if not 0 <= temperature <= _HOTTEST or steps not in (1, _MANY):
                raise CourseError("That is not a step that the buttons can take.")
            for _ in range(steps):
                here, there, drew = path[-1], rng.choice(self.beside(path[-1])), rng.random()
                path.append(there if drew < self.probability(here, there, temperature) else here)
            self.said = self.decision(here, there, temperature, drew)
            if steps > 1:
                home = [self.costs[state] for state in path[-steps:]].count(min(self.costs))
                shares.append(f"{home / steps:.0%} at {temperature:g}")
                self.said = (
                    "The pale discs show where it has just been. Its time at the global optimum, "
                    f"for each temperature: {', '.join(shares[-5:])}."
                )
        return path

    def decision(self, here: int, there: int, temperature: float, drew: float) -> str:
        rise, chance = (
            self.costs[there] - self.costs[here],
            self.probability(here, there, temperature),
        )
        tried = f"It tried the {'left' if there < here else 'right'}"
        if rise <= 0:
            return f"{tried}, which is no higher, so it moved."
        if not temperature:
            return f"{tried}, which is higher. At a temperature of 0 it never goes up."
        return (
            f"{tried}, a rise of {number(rise)}. At a temperature of {temperature:g}, it takes "
            f"that {chance:.0%} of the time. This time it {'moved' if drew < chance else 'stayed'}."
        )

    def redraw(self, remark: str = "") -> None:
        (chart, body, _), here = ground(self.costs), self.path[-1]
        places = [chart.at(point) for point in enumerate(self.costs)]
        x, y = places[here]
        if self.work.value and self.work.value[-1][1] == _MANY:
            for state, times in sorted(Counter(self.path[-_MANY:]).items()):
                radius = 34 * math.sqrt(times / _MANY)
                body += svg.circle(*places[state], radius, fill=palette.ORANGE, opacity=0.3)
        for there in self.beside(here):
            chance, side = self.probability(here, there, self.heat.value), there - here
            body += svg.arrow((x + 8 * side, y - 20), (x + 44 * side, y - 20), palette.BLUE)
            body += svg.text(x + 26 * side, y - 33, f"{chance:.0%}", 13, "middle", **svg.HALO)
        body += svg.circle(x, y, 8, fill=palette.ORANGE, stroke=palette.INK)
        caption = (
            f"{self.said} It is at state {here}, where the cost is {number(self.costs[here])}."
        )
        self.show(chart.picture(body, remark or caption))


def play_annealing(costs: Sequence[float], start: int) -> AnnealingByHand:
    """A ball on a landscape. You choose the temperature, and it takes the steps of annealing."""
    check_landscape(costs, start)
    return AnnealingByHand(tuple(costs), start)
