"""`Crossing`, and the results of its methods, which show themselves in a notebook."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from coursekit.crossing import fast, formats, model, pictures
from coursekit.crossing.formats import Written
from coursekit.crossing.model import Bank, Cell, Load, River, Trip, in_words, trip_in_words
from coursekit.crossing.pictures import PART, WHOLE, scene
from coursekit.display import Draw, Film, Picture, layout
from coursekit.display.film import Shown
from coursekit.display.notes import card
from coursekit.display.result import Result
from coursekit.errors import CourseError
from coursekit.search.rules import reversible
from coursekit.words import count

Position = tuple[str, Load]  # the farmer's bank, "left" or "right", and what is on the left bank

MOST_ROWS = 4096

_WHY = {
    model.BOTH: "something would be on both banks at once",
    model.OVERLOADED: "the boat would be overloaded",
    model.FORBIDDEN: "a bank would hold forbidden company",
}


class Crossing(River):
    """Cargo to carry from the left bank to the right, in a boat with `seats` beside the farmer.

    A rule is broken when a bank without the farmer holds at least its members.

    >>> Crossing("w g c", forbid="wg, gc", seats=1).solve().trips[:4]
    [('g',), (), ('c',), ('g',)]
    """

    def __init__(
        self, cargo: Written, forbid: str | Iterable[Written] = (), seats: int = 1
    ) -> None:
        group = formats.read_cargo(cargo)
        super().__init__(group, formats.read_rules(forbid, group), formats.read_seats(seats))

    def table(self) -> "Table":
        _require_fit(self, "hold")
        return Table(self, fast.cells(self, range(self.size), range(self.size)))

    def wave(self) -> "Wave":
        fronts, looks = fast.wave(self)
        return Wave(self, fronts, looks)

    def solve(self) -> "Solution":
        wave = self.wave()
        return Solution("found" if wave else "impossible", self, wave, next(wave.plans(), None))

    def check(self, plan: Iterable[Written]) -> "Voyage":
        """Carry out a plan, as far as its first illegal trip."""
        return _voyage(self, plan)

    # The same puzzle, as `search` takes it.

    @property
    def start(self) -> Position:
        return "left", self.load(self.everything)

    @property
    def goal(self) -> Position:
        return "right", ()

    @reversible
    def moves(self, position: Position) -> Iterator[Position]:
        farmer, left = position[0], self.bank(Counter(position[1]))
        here = left if farmer == "left" else self.everything - left
        safe = fast.safe_banks(self)
        for load in model.boat_loads(self, list(self.group(here).items()), self.room):
            if safe[here - load]:
                if farmer == "left":
                    yield "right", self.load(left - load)
                else:
                    yield "left", self.load(left + load)

    def draw(self, position: Position) -> Picture:
        left = self.bank(Counter(position[1]))
        names = self.label(left), self.label(self.everything - left)
        return pictures.position(*names, position[0], len(self.label(self.everything)))

    def __repr__(self) -> str:
        rules = [tuple(Counter(rule).elements()) for rule in self.rules]
        return f"Crossing({list(self.start[1])!r}, forbid={rules!r}, seats={self.seats})"

    def _repr_html_(self) -> str:
        return card("", str(self), picture=scene(self, self.everything, 0, "left"))


def _require_fit(river: River, task: str) -> None:
    if river.size > MOST_ROWS:
        raise CourseError(
            f"This cargo's table has {river.size:,} rows and as many columns, which is too large "
            f"to {task}. The limit is {MOST_ROWS:,}, as for 12 different items. solve() and wave() "
            "find a shortest plan without the table."
        )


def _arrival(crossings: int) -> str:
    return f"The wave reaches the top row, an empty left bank, in {count(crossings, 'crossing')}."


@dataclass(frozen=True, repr=False, eq=False)
class Table(Shown):
    """`cells[row, column]` is 0 if it is free, or else 1, 2 or 3 for the reason that struck it."""

    river: River
    cells: NDArray[np.uint8]

    @property
    def banks(self) -> list[Load]:
        """What is on the left bank in each row, and on the right bank in each column."""
        return [self.river.load(bank) for bank in range(self.river.size)]

    @property
    def counts(self) -> dict[str, int]:
        return {name: int(np.count_nonzero(self.cells == r)) for r, name in model.REASONS.items()}

    def wave(self) -> "CellWave":
        """Number each free cell with the first crossing that can use it."""
        numbers = fast.number_cells(self.cells)
        return CellWave(self.river, numbers, last=int(numbers.max()))

    def film(self, draw: Draw | None = None) -> Film:
        """The three kinds of cell, struck out in turn."""
        safe = fast.safe_banks(self.river).nonzero()[0]
        window = pictures.window(self.river, safe[::-1], safe)
        amounts = list(self.counts.values())

        def frame(step: int) -> Picture:
            left = self.cells.size - sum(amounts[1 : step + 1])
            caption = f"Every left bank with every right bank makes {count(left, 'cell')}."
            if step:
                struck = count(amounts[step], "cell")
                caption = f"Strike out {struck}, where {_WHY[step]}. That leaves {left:,}."
            return window.picture(reasons=step).saying(caption)

        return Film(range(len(model.REASONS)), frame)

    def __repr__(self) -> str:
        counts = ", ".join(f"{name} {amount:,}" for name, amount in self.counts.items())
        return f"A table of {self.river.size:,} × {self.river.size:,} cells: {counts}."


@dataclass(frozen=True, repr=False, eq=False)
class CellWave(Shown):
    """`numbers[row, column]` is 0 where the wave did not come. Truthy if it reached the top row."""

    river: River
    numbers: NDArray[np.int32]
    last: int

    @property
    def crossings(self) -> int | None:
        return self.last if self else None

    def __bool__(self) -> bool:
        return bool(self.numbers[0].any())

    def film(self, draw: Draw | None = None) -> Film:
        return Film(range(self.last + 1), self._frame)

    def _frame(self, step: int) -> Picture:
        picture = pictures.numbered_cells(self.river, self.numbers, step)
        return picture.saying(f"{picture.description} {self!r}") if step == self.last else picture

    def __repr__(self) -> str:
        if self:
            return _arrival(self.last)
        cells = count(int(np.count_nonzero(self.numbers)), "cell")
        return f"The wave dies out after numbering {cells}, and never reaches the top row."


@dataclass(frozen=True, repr=False, eq=False)
class Wave(Shown):
    """The numbers of the rows and columns. Truthy if the wave reached the top row."""

    river: River
    fronts: fast.Fronts
    looks: int  # how many times a bank was looked at

    @property
    def last(self) -> int:
        return len(self.fronts) - 1

    @property
    def crossings(self) -> int | None:
        return self.last if self else None

    @cached_property
    def rows(self) -> NDArray[np.int32]:
        """The number beside each row, or -1 where the wave did not come."""
        return fast.header(self.river, self.fronts, first=1)

    @cached_property
    def columns(self) -> NDArray[np.int32]:
        """The number over each column, or -1."""
        return fast.header(self.river, self.fronts, first=0)

    def plans(self) -> Iterator[list[Load]]:
        for route in fast.routes(self.river, self.fronts):
            yield [self.river.load(self.river.aboard(left, right)) for left, right in route]

    def film(self, draw: Draw | None = None) -> Film:
        return Film(range(self.last + 1), self._frame)

    def _frame(self, step: int) -> Picture:
        picture = pictures.numbered_headers(self.river, self.fronts, self.rows, self.columns, step)
        return picture.saying(f"{picture.description} {self!r}") if step == self.last else picture

    def __bool__(self) -> bool:
        return fast.has_arrived(self.fronts)

    def __repr__(self) -> str:
        if self:
            return _arrival(self.last)
        if not self.last:
            return "The wave cannot begin: no first trip leaves a safe bank behind."
        rows, columns = (sum(map(len, self.fronts[first::2])) for first in (1, 0))
        return (
            f"The wave dies out in {count(rows, 'row')} and {count(columns, 'column')}: no free "
            "cell leads out of them, and the top row is not among them."
        )


@dataclass(frozen=True, repr=False, eq=False)
class Solution(Result):
    """Truthy when there is a plan. `trips` is the boat's loads, over and back by turns, or None."""

    outcome: str
    river: River
    wave: Wave
    trips: list[Load] | None

    @property
    def crossings(self) -> int | None:
        return self.wave.crossings

    def plans(self) -> Iterator[list[Load]]:
        """Every shortest plan, one at a time. Items of one kind are not told apart."""
        return self.wave.plans()

    @cached_property
    def count(self) -> int:
        """How many shortest plans there are."""
        _require_fit(self.river, "count its plans")
        return fast.count_routes(self.river, self.wave.fronts)

    @property
    def smallest_boat(self) -> int:
        """The fewest seats, beside the farmer's, with which this cargo can cross."""
        return self._fewest_seats

    @cached_property
    def _fewest_seats(self) -> int:
        # Apart from `smallest_boat`, which an exercise forbids, while it allows `reason`.
        return fast.fewest_seats(self.river, is_possible=bool(self))

    @property
    def reason(self) -> str:  # type: ignore[override]
        if self.trips is None:
            seats = count(self._fewest_seats, "seat")
            return f"{self.wave!r} The smallest boat that would do has {seats}."
        loads = [trip_in_words(n, Counter(load)) for n, load in enumerate(self.trips[:15], 1)]
        more = "; and so on" if len(self.trips) > 15 else ""
        return (
            f"A shortest plan has {count(len(self.trips), 'crossing')}: {'; '.join(loads)}{more}."
        )

    def film(self, draw: Draw | None = None) -> Film:
        """The plan, as a route across the table and on the river; or else the wave dying out."""
        if self.trips is None:
            wave = self.wave.film()
            return replace(
                wave,
                frame=lambda step: wave.frame(step) if step < self.wave.last else self.picture(),
            )
        voyage = _voyage(self.river, self.trips)
        scenes = voyage.film()
        return replace(scenes, frame=lambda step: self._beside(voyage, step, range(1, step + 1)))

    def trace_back(self) -> Film:
        """The plan being found: from the top row, back through ever lower numbers to the start."""
        if self.trips is None:
            return self.film()
        voyage, last = _voyage(self.river, self.trips), len(self.trips)

        def frame(step: int) -> Picture:
            number = last + 1 - step
            left, right = map(self.river.label, voyage.route[number - 1])
            row, column = f"row {left}", f"column {right}"
            here, there = (row, column) if number % 2 else (column, row)
            picture = self._beside(voyage, number, range(number, last + 1))
            return picture.saying(
                f"The number of {here} is {number}. It meets {there}, numbered {number - 1}, in a "
                f"free cell. {picture.description}"
            )

        return Film(range(1, last + 1), frame)

    def _beside(self, voyage: "Voyage", step: int, traced: range) -> Picture:
        """The river at one step, and the table with these crossings marked."""
        cells = dict(enumerate(voyage.route, 1))
        nearest = sorted(cells, key=lambda number: abs(number - step))[: 2 * PART - 2]
        window = pictures.window(self.river, *zip(*(cells[number] for number in nearest)))
        shown = [n for n in (cells if self.river.size <= WHOLE else sorted(nearest)) if n in traced]
        table = window.picture(
            numbers={cells[number]: number for number in shown},
            headers=window.headers(self.wave.rows, self.wave.columns, self.wave.last),
            marks={cells[number]: "this step" if number == step else "path" for number in shown},
            route=[cells[number] for number in shown],
        )
        scene = voyage.film().frame(step)
        room = max(200, layout.PAGE - table.width - 16)
        return layout.row([table, scene.scaled(min(1, room / scene.width))], 16).saying(
            scene.description
        )

    def picture(self) -> Picture:
        """The whole route, or the region in which the wave died out."""
        if self.trips is None:
            return self.wave.picture().saying(self.reason)
        picture = self.film().frame(len(self.trips) + 1)
        if self.river.size > WHOLE and len(self.trips) > 2 * PART - 2:
            picture = layout.column([picture, layout.words("They hold the end of the route.")])
        return picture.saying(self.reason)


def _voyage(river: River, plan: Iterable[Written]) -> "Voyage":
    trips = model.follow(river, formats.read_plan(plan, river.cargo))
    if trips and trips[-1].mistake:
        reason = f"Trip {len(trips)} is not allowed. {trips[-1].why}"
        return Voyage("not valid", reason, trips[-1].mistake, river, trips)
    made, left = count(len(trips), "trip"), _left_bank_after(river, trips)
    if left or len(trips) % 2 == 0:
        behind = in_words(river.group(left)) if left else "the farmer"
        reason = f"The plan stops after {made}, and leaves {behind} on the left bank."
        return Voyage("not valid", reason, "unfinished", river, trips)
    return Voyage("valid", f"Everything is across, in {made}.", "", river, trips)


def _left_bank_after(river: River, trips: list[Trip]) -> Bank:
    """What is on the left bank, once the boat has landed and been unloaded."""
    if not trips:
        return river.everything
    return trips[-1].left if len(trips) % 2 else river.everything - trips[-1].right


@dataclass(frozen=True, repr=False, eq=False)
class Voyage(Result):
    """Truthy when every trip is legal and everything ends on the right bank, with the farmer."""

    outcome: str
    reason: str
    mistake: str  # what went wrong first, in a word or two; empty if nothing did
    river: River
    trips: list[Trip]

    @property
    def route(self) -> list[Cell]:
        return [(trip.left, trip.right) for trip in self.trips]

    def film(self, draw: Draw | None = None) -> Film:
        """The start, each trip, and the landing if there is one."""
        last = len(self.trips)
        if self.trips and not self.trips[-1].mistake:
            last += 1
        return Film(range(last + 1), self._frame)

    def _frame(self, step: int) -> Picture:
        river = self.river
        if not step:
            return scene(river, river.everything, 0, "left").saying(
                "Everything starts on the left bank."
            )
        if step > len(self.trips):
            moored: pictures.Boat = "right" if len(self.trips) % 2 else "left"
            left = _left_bank_after(river, self.trips)
            return scene(river, left, river.everything - left, moored).saying(self.reason)
        trip = self.trips[step - 1]
        boat: pictures.Boat = "over" if step % 2 else "back"
        load = river.group(river.aboard(trip.left, trip.right))
        caption = f"Trip {step}: the farmer rows {trip_in_words(step, load)}."
        if trip.mistake == "not there":
            boat = "left" if step % 2 else "right"
        picture = scene(river, trip.left, trip.right, boat, trip.trouble)
        return picture.saying(self.reason if trip.mistake else caption)

    def picture(self) -> Picture:
        """The trips side by side, up to the first illegal one. A long voyage shows its end."""
        steps = self.film().steps[1:] or range(1)
        scenes = []
        for step in steps[-12:]:
            title = f"trip {step}" if step else "start"
            if step > len(self.trips):
                title = "at the end"
            if self.mistake and step == steps[-1]:
                title += " ✗"
            scenes.append(layout.titled(title, self._frame(step).scaled(0.72)))
        parts = [layout.flow(scenes, gap=12)]
        if len(steps) > 12:
            parts.insert(0, layout.words(f"After {count(len(steps) - 12, 'trip')} not shown:"))
        return layout.column(parts).saying(self.reason)
