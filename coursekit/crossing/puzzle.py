"""`Crossing`, and the results of its methods, which show themselves in a notebook."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from coursekit.core import crossing as core
from coursekit.core.crossing import Load
from coursekit.crossing import fast, formats, pictures
from coursekit.crossing.formats import Rule, Written
from coursekit.crossing.pictures import PART, WHOLE
from coursekit.crossing.trips import LetteredRiver, boat_loads, trip_in_words
from coursekit.crossing.voyage import Voyage, carry_out
from coursekit.display import Draw, Film, Picture, layout
from coursekit.display.film import Shown
from coursekit.display.notes import card
from coursekit.display.result import Result
from coursekit.errors import CourseError
from coursekit.search.rules import reversible
from coursekit.words import count, name_of

State = tuple[str, Load]  # the boat's bank, "left" or "right", and what is on the left bank

MOST_ROWS = 4096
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
        _require_small_table(self, "hold")
        banks = range(self.size)
        if self.size > _FEW_ROWS:
            return CrossingTable(self, fast.cells(self, banks, banks))
        cells = [[core.strike(self, left, right) for right in banks] for left in banks]
        return CrossingTable(self, np.array(cells, np.uint8))

    def wave(self) -> "Wave":
        if self.size > _FEW_ROWS:
            return Wave(self, fast.wave(self)[0])
        return Wave(self, fast.fronts_of(*core.wave(core.free_cells(self))))

    def solve(self) -> "CrossingSolution":
        if self.size > _FEW_ROWS:
            wave = self.wave()
            trips = next(wave.plans(), None)
        else:
            rows, columns = core.wave(free := core.free_cells(self))
            wave, trips = Wave(self, fast.fronts_of(rows, columns)), None
            if wave:
                route = core.trace_back(free, rows, columns)
                trips = [self.load(self.aboard(*cell)) for cell in route]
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


def _require_small_table(river: LetteredRiver, task: str) -> None:
    if river.size > MOST_ROWS:
        raise CourseError(
            f"This cargo's table has {river.size:,} rows and as many columns, which is too large "
            f"to {task}. The limit is {MOST_ROWS:,}, as for 12 different items. solve() and wave() "
            "find a shortest plan without the table."
        )


def _arrival(crossings: int) -> str:
    return f"The wave reaches the top row, an empty left bank, in {count(crossings, 'trip')}."


@dataclass(frozen=True, repr=False, eq=False)
class CrossingTable(Shown):
    """`cells[row, column]` is 0 if it is free, or else 1 to 4 for the reason that struck it."""

    river: LetteredRiver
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
        numbers = fast.number_cells(self.cells)
        return CellWave(self.river, numbers, last=int(numbers.max()))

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
            table = pictures.window(self.river, safe[::-1], safe, reasons=step)
            return table.picture().saying(caption)

        return Film(range(len(amounts)), frame)

    def __repr__(self) -> str:
        counts = ", ".join(f"{name} {amount:,}" for name, amount in self.counts.items())
        return f"A table of {self.river.size:,} × {self.river.size:,} cells: {counts}."


@dataclass(frozen=True, repr=False, eq=False)
class CellWave(Shown):
    """`numbers[row, column]` is 0 where the wave did not come. Truthy if it reached the top row."""

    river: LetteredRiver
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

    river: LetteredRiver
    fronts: fast.Fronts

    @property
    def looks(self) -> int:
        """How many times the wave that needs no table looks at a bank."""
        return fast.wave(self.river)[1]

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
        return self.wave.plans()

    @cached_property
    def count(self) -> int:
        """How many shortest plans there are."""
        _require_small_table(self.river, "count its plans")
        return fast.count_routes(self.river, self.wave.fronts)

    @property
    def smallest_boat(self) -> int | None:
        """The fewest seats, beside any farmer's, that will do. It is None if no boat will."""
        return self._fewest_seats

    @cached_property
    def _fewest_seats(self) -> int | None:
        # `reason` calls this and not `smallest_boat`, since an exercise bans calls to that.
        return fast.fewest_seats(self.river, is_possible=bool(self))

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
