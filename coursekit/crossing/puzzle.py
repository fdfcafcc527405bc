"""`Crossing`, and the results of its methods, which show themselves in a notebook."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from coursekit.core import crossing as core
from coursekit.core.crossing import Cell, Load
from coursekit.crossing import fast, formats, pictures
from coursekit.crossing.formats import MOST_ROWS, Rule, Written, require_size
from coursekit.crossing.pictures import PART, WHOLE, window
from coursekit.crossing.trips import LetteredRiver, boat_loads, trip_in_words
from coursekit.crossing.voyage import Voyage, carry_out
from coursekit.display import Draw, Film, Picture, layout
from coursekit.display.film import Shown
from coursekit.display.notes import card
from coursekit.display.result import Result
from coursekit.search.rules import reversible
from coursekit.words import count, name_of, series

State = tuple[str, Load]  # the boat's bank, "left" or "right", and what is on the left bank

_NO_TABLE_NEEDED = "solve() and wave() find a shortest plan without the table."
_FEW_ROWS = 16  # with more, `fast` takes over from the core

_WHY = {
    core.BOTH: "something would be on both banks at once",
    core.OVERLOADED: "the boat would be overloaded",
    core.FORBIDDEN: "a bank would hold a forbidden group",
    core.NO_ROWER: "the boat would have no rower",
}


class Crossing(LetteredRiver):
    """Cargo to carry from the left bank to the right, in a boat with `seats` beside the farmer.

    A rule is broken when a bank without the farmer holds at least its members. Or `forbid` may be
    a function, which gets a Counter of one group and says whether it is forbidden.

    With `rowers` there is no farmer: `seats` is the whole boat, each trip needs a rower, and the
    rule holds in the boat and on both banks, also once the boat has landed.

    >>> Crossing("w g c", forbid="wg, gc", seats=1).solve().trips[:4]
    [('g',), (), ('c',), ('g',)]
    >>> Crossing("3m 3c", lambda g: 0 < g["m"] < g["c"], seats=2, rowers="m c").solve().crossings
    11
    """

    _function_name: str

    def __init__(
        self,
        cargo: Written,
        forbid: str | Iterable[Written] | Rule = (),
        seats: int = 1,
        rowers: Written | None = None,
    ) -> None:
        group = formats.read_cargo(cargo)
        boat = formats.read_seats(seats), formats.read_rowers(rowers, group)
        if callable(forbid):
            super().__init__(group, [], *boat, formats.read_function(forbid, group))
            self._function_name = name_of(forbid)
        else:
            super().__init__(group, formats.read_rules(forbid, group), *boat)

    def table(self) -> "CrossingTable":
        require_size(self.cargo, MOST_ROWS, "table()", _NO_TABLE_NEEDED)
        return CrossingTable(self, fast.cells(self, range(self.size), range(self.size)))

    def wave(self) -> "Wave":
        if self.size > _FEW_ROWS:
            return Wave(self, fast.wave(self)[0])
        return Wave(self, fast.fronts_of(*core.wave(core.free_cells(self))))

    def solve(self) -> "CrossingSolution":
        if self.size > _FEW_ROWS:
            wave = self.wave()
            route = next(fast.routes(self, wave.fronts), None)
        else:
            rows, columns = core.wave(free := core.free_cells(self))
            wave = Wave(self, fast.fronts_of(rows, columns))
            route = core.trace_back(free, rows, columns) if wave else None
        trips = _loads(self, route) if route else None
        return CrossingSolution("found" if wave else "impossible", self, wave, trips)

    def check(self, plan: Iterable[Written]) -> Voyage:
        """Carry out a plan, as far as its first illegal trip."""
        return carry_out(self, plan)

    # The same puzzle, as `search` takes it.

    @property
    def start(self) -> State:
        return "left", self.load(self.everything)

    @property
    def goal(self) -> State:
        return "right", ()

    @reversible
    def moves(self, state: State) -> Iterator[State]:
        side, left = state[0], self.bank(Counter(state[1]))
        here = left if side == "left" else self.everything - left
        safe = fast.safe_banks(self)
        for load in boat_loads(self, list(self.group(here).items()), self.room):
            if self.rowers:
                is_allowed = core.strike(self, here - load, self.everything - here) == core.FREE
            else:
                is_allowed = safe[here - load]
            if is_allowed and side == "left":
                yield "right", self.load(left - load)
            elif is_allowed:
                yield "left", self.load(left + load)

    def draw(self, state: State) -> Picture:
        left = self.bank(Counter(state[1]))
        names = self.label(left), self.label(self.everything - left)
        dot = "boat" if self.rowers else "farmer"
        return pictures.state(*names, state[0], len(self.label(self.everything)), dot)

    def __repr__(self) -> str:
        rules = [tuple(Counter(rule).elements()) for rule in self.rules]
        forbid = repr(rules) if self.forbidden is None else f"<{self._function_name}>"
        rowers = f", rowers={list(self.rowers)!r}" if self.rowers else ""
        return f"Crossing({list(self.start[1])!r}, forbid={forbid}, seats={self.seats}{rowers})"

    def _repr_html_(self) -> str:
        return card("", str(self), picture=pictures.moored(self, []))


def _loads(river: LetteredRiver, route: list[Cell]) -> list[Load]:
    return [river.load(river.aboard(left, right)) for left, right in route]


@dataclass(frozen=True, repr=False, eq=False)
class CrossingTable(Shown):
    """`cells[row, column]` is 0 if it is free, or else 1 to 4 for the reason that struck it."""

    river: Crossing
    cells: NDArray[np.uint8]

    @property
    def banks(self) -> list[Load]:
        """What is on the left bank in each row, and on the right bank in each column."""
        return [self.river.load(bank) for bank in range(self.river.size)]

    @property
    def counts(self) -> dict[str, int]:
        reasons = self.river.reasons.items()
        return {name: int(np.count_nonzero(self.cells == reason)) for reason, name in reasons}

    def wave(self) -> "CellWave":
        """Number each free cell with the first trip that can use it."""
        return CellWave(self.river, self.river.wave().fronts, self.cells)

    def film(self, draw: Draw | None = None) -> Film:
        """Each kind of cell, struck out in turn."""
        safe = fast.safe_banks(self.river).nonzero()[0]
        amounts = list(self.counts.values())

        def frame(step: int) -> Picture:
            left = self.cells.size - sum(amounts[1 : step + 1])
            caption = f"Every left bank with every right bank makes {count(left, 'cell')}."
            if step:
                struck = count(amounts[step], "cell")
                why = _WHY[step]
                if step == core.FORBIDDEN and self.river.rowers:
                    why = "a group would be forbidden: in the boat, or on a bank at any moment"
                caption = f"Strike out {struck}, where {why}. That leaves {left:,}."
            table = window(self.river, safe[::-1], safe, reasons=step)
            return table.picture().saying(caption)

        return Film(range(len(amounts)), frame)

    def __repr__(self) -> str:
        counts = ", ".join(f"{name} {amount:,}" for name, amount in self.counts.items())
        return f"A table of {self.river.size:,} × {self.river.size:,} cells: {counts}."


@dataclass(frozen=True, repr=False, eq=False)
class Wave(Shown):
    """The numbers of the rows and columns. Truthy if the wave reached the top row."""

    river: LetteredRiver
    fronts: fast.Fronts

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

    def film(self, draw: Draw | None = None) -> Film:
        def frame(step: int) -> Picture:
            ending = f" {self!r}" if step == self.last else ""
            return self._table(step).saying(self._caption(step) + ending)

        return Film(range(self.last + 1), frame)

    def _table(self, step: int) -> Picture:
        # A large table shows this step's headers, one source for each, and then earlier ones.
        river, fronts, new = self.river, self.fronts, self.fronts[step][:4]
        sources = [next(fast.sources(river, fronts[step - 1], b)) for b in new] if step else []
        same = chain(*(front[:PART] for front in fronts[step::-2][:PART]))
        other = chain(sources, *(front[:PART] for front in fronts[:step][::-2][:PART]))
        part = window(river, same, other) if step % 2 else window(river, other, same)
        lefts, rights = part.headers(self.rows, self.columns, step)
        marks = {}
        for left, right in part.free():
            if left in lefts and right in rights:
                is_new = max(lefts[left], rights[right]) == step
                marks[left, right] = "this step" if is_new else "reached"
        return part.picture(headers=(lefts, rights), newest=step, marks=marks)

    def _caption(self, step: int) -> str:
        if step == 0:
            return "The right bank starts empty, so write 0 over the first column."
        here, there = ("column", "row") if step % 2 else ("row", "column")
        if len(front := self.fronts[step]) > 6:
            names = count(len(front), there)
        else:
            noun = there if len(front) == 1 else f"{there}s"
            names = f"{noun} {series(map(self.river.label, front))}"
        return (
            f"Trip {step}: look along each {here} numbered {step - 1}, for free cells whose "
            f"{there} has no number yet. Give the number {step} to {names}."
        )

    def __bool__(self) -> bool:
        return fast.has_arrived(self.fronts)

    def __repr__(self) -> str:
        if not self:
            return self._failure()
        return f"The wave reaches the top row, an empty left bank, in {count(self.last, 'trip')}."

    def _failure(self) -> str:
        if not self.last and self.river.rowers:
            if core.broken_rule(self.river, self.river.everything):
                return "The wave cannot begin: with no farmer, the start itself breaks a rule."
            return "The wave cannot begin: no first trip has a rower and obeys the rules."
        if not self.last:
            return "The wave cannot begin: no first trip leaves a safe bank behind."
        rows, columns = (sum(map(len, self.fronts[first::2])) for first in (1, 0))
        return (
            f"The wave dies out in {count(rows, 'row')} and {count(columns, 'column')}: no free "
            "cell leads out of them, and the top row is not among them."
        )


@dataclass(frozen=True, repr=False, eq=False)
class CellWave(Wave):
    """The same wave, with its numbers written in the cells."""

    cells: NDArray[np.uint8]

    @cached_property
    def numbers(self) -> NDArray[np.int32]:
        """For each free cell, the first trip that can use it; 0 where the wave does not come."""
        numbers = np.zeros(self.cells.shape, np.int32)
        # Each trip sets out from the front before it: an odd one from columns, and else from rows.
        for trip, front in enumerate(self.fronts[:-1] if self else self.fronts, 1):
            written, struck = (numbers.T, self.cells.T) if trip % 2 else (numbers, self.cells)
            line, across = ((struck[front] == core.FREE) & (written[front] == 0)).nonzero()
            written[front[line], across] = trip
        return numbers

    @cached_property
    def last(self) -> int:
        return int(self.numbers.max())

    def _table(self, step: int) -> Picture:
        numbers = self.numbers
        rows, columns = (numbers == step).nonzero() if step else ([], [])
        part = window(self.river, [*rows[:PART], self.river.everything], columns[:PART])
        written = {cell: int(numbers[cell]) for cell in part.free() if 0 < numbers[cell] <= step}
        return part.picture(numbers=written, newest=step)

    def _caption(self, step: int) -> str:
        if step == 0:
            return "No cell has a number yet."
        line = "column" if step % 2 else "row"
        where = f"every free cell that has no number, and shares a {line} with a {step - 1}"
        if step == 1:
            where = "every free cell of the first column, where the right bank is empty"
        return f"Write {step} in {where} ({count(int((self.numbers == step).sum()), 'cell')})."

    def _failure(self) -> str:
        cells = count(int(np.count_nonzero(self.numbers)), "cell")
        return f"The wave dies out after numbering {cells}, and never reaches the top row."


@dataclass(frozen=True, repr=False, eq=False)
class CrossingSolution(Result):
    """Truthy when there is a plan. `trips` is the boat's loads, over and back by turns, or None."""

    outcome: str
    river: LetteredRiver
    wave: Wave
    trips: list[Load] | None

    @property
    def crossings(self) -> int | None:
        return self.wave.crossings

    def plans(self) -> Iterator[list[Load]]:
        """Every shortest plan, one at a time. Items of one kind are not told apart."""
        return (_loads(self.river, route) for route in fast.routes(self.river, self.wave.fronts))

    @cached_property
    def count(self) -> int:
        """How many shortest plans there are."""
        require_size(self.river.cargo, MOST_ROWS, "counting plans", _NO_TABLE_NEEDED)
        return fast.count_routes(self.river, self.wave.fronts)

    @property
    def smallest_boat(self) -> int | None:
        """The fewest seats, beside any farmer's, that will do. It is None if no boat will."""
        return self._fewest_seats

    @cached_property
    def _fewest_seats(self) -> int | None:
        # `reason` calls this and not `smallest_boat`, since an exercise bans calls to that.
        return fast.fewest_seats(self.river)

    @property
    def reason(self) -> str:  # type: ignore[override]
        if self.trips is None:
            if self._fewest_seats is None:
                return f"{self.wave!r} No boat would do, however large."
            seats = count(self._fewest_seats, "seat")
            return f"{self.wave!r} The smallest boat that would do has {seats}."
        loads = [trip_in_words(n, Counter(load)) for n, load in enumerate(self.trips[:15], 1)]
        more = "; and so on" if len(self.trips) > 15 else ""
        return f"A shortest plan has {count(len(self.trips), 'trip')}: {'; '.join(loads)}{more}."

    def film(self, draw: Draw | None = None) -> Film:
        """The plan, as a route across the table and on the river; or else the wave dying out."""
        if self.trips is None:
            wave, last = self.wave.film(), self.wave.last
            return Film(wave.steps, lambda n: wave.frame(n) if n < last else self.picture())
        voyage = carry_out(self.river, self.trips)
        return Film(
            voyage.film().steps, lambda n: self._table_and_river(voyage, n, range(1, n + 1))
        )

    def trace_back(self) -> Film:
        """The plan being found: from the top row, back through ever lower numbers to the start."""
        if self.trips is None:
            return self.film()
        voyage, last = carry_out(self.river, self.trips), len(self.trips)

        def frame(step: int) -> Picture:
            number = last + 1 - step
            left, right = map(self.river.label, voyage.route[number - 1])
            row, column = f"row {left}", f"column {right}"
            here, there = (row, column) if number % 2 else (column, row)
            picture = self._table_and_river(voyage, number, range(number, last + 1))
            return picture.saying(
                f"The number of {here} is {number}. It meets {there}, numbered {number - 1}, in a "
                f"free cell. {picture.description}"
            )

        return Film(range(1, last + 1), frame)

    def _table_and_river(self, voyage: Voyage, step: int, traced: range) -> Picture:
        """The river at one step, and the table with these trips marked."""
        cells = dict(enumerate(voyage.route, 1))
        nearest = sorted(cells, key=lambda number: abs(number - step))[: 2 * PART - 2]
        part = window(self.river, *zip(*(cells[number] for number in nearest)))
        shown = [n for n in (cells if self.river.size <= WHOLE else sorted(nearest)) if n in traced]
        table = part.picture(
            numbers={cells[number]: number for number in shown},
            headers=part.headers(self.wave.rows, self.wave.columns, self.wave.last),
            marks={cells[number]: "this step" if number == step else "path" for number in shown},
            route=[cells[number] for number in shown],
        )
        scene = voyage.film().frame(step)
        room = max(200, layout.PAGE - table.width - 16)
        both = layout.row([table, scene.scaled(min(1, room / scene.width))], 16)
        return both.saying(scene.description)

    def picture(self) -> Picture:
        """The whole route, or the region in which the wave died out."""
        if self.trips is None:
            return self.wave.picture().saying(self.reason)
        picture = self.film().frame(len(self.trips) + 1)
        if self.river.size > WHOLE and len(self.trips) > 2 * PART - 2:
            picture = layout.column([picture, layout.words("They hold the end of the route.")])
        return picture.saying(self.reason)
