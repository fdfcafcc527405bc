"""River crossings, as in lesson 05: a table, and the wave that finds a shortest route across it.

A farmer ferries some cargo from the left bank to the right. Take a snapshot in mid-river. A row
says what is on the left bank, a column what is on the right, and everything else is in the boat.
So a cell is one trip. Here is the table for a wolf and a goat, with one seat and no rules.

        right:  -    w    g    wg
    left  -     x    g    w    -        A cell shows what is in the boat, and - is nothing.
          w     g    x    -    x        An x is struck out: the boat is too full, or an item
          g     w    -    x    x        is on both banks. The other cells are *free*.
          wg    -    x    x    x

A plan goes over the free cells like a rook, along a row and then along a column, since each landing
changes only one bank. It runs from column 0, where the right bank is empty, to row 0, where the
left bank is. Here: take the goat (w, -), come back empty (w, g), and take the wolf (-, g).
The wave is a breadth-first search whose states are the rows and the columns.

>>> rules = [{"wolf": 1, "goat": 1}, {"goat": 1, "cabbage": 1}]
>>> river = River({"wolf": 1, "goat": 1, "cabbage": 1}, rules, seats=1)
>>> free = free_cells(river)
>>> rows, columns = wave(free)
>>> [river.load(river.aboard(*cell)) for cell in trace_back(free, rows, columns)]
[('goat',), (), ('cabbage',), ('goat',), ('wolf',), (), ('goat',)]
"""

import math
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import product

Group = dict[str, int]  # how many of each kind, in the order in which they were named
Load = tuple[str, ...]  # the same, with a name for each item
# The lesson writes a bank as a string, such as "gc". Here it is a number, which can head a row. It
# has a digit for each kind. The wolf is worth 1, the goat 2 and the cabbage 4, so "gc" is 6: as a
# Group that is {"goat": 1, "cabbage": 1}, and as a Load ("goat", "cabbage"). With two wolves, their
# digit runs from 0 to 2, so the goat is worth 3. What is in the boat is a number in the same way.
Bank = int
Cell = tuple[Bank, Bank]  # a row and a column: the left bank and the right bank
Numbers = dict[Bank, int]  # for each row or column, the trip on which the wave reached it

# A cell is free, or is struck out for one of four reasons. BOTH: an item is on both banks at once.
FREE, BOTH, OVERLOADED, FORBIDDEN, NO_ROWER = range(5)


@dataclass(frozen=True, eq=False)
class River:
    """A puzzle's cargo, the groups that may not be left alone, and the seats for cargo.

    A bank breaks one of the `rules` if it holds at least that group. `forbidden` may list further
    banks, one by one. A puzzle with `rowers` has no farmer: those kinds work the boat.
    """

    cargo: Group
    rules: list[Group]
    seats: int
    rowers: tuple[str, ...] = ()
    forbidden: frozenset[Bank] | None = None

    def can_row(self, boat: Bank) -> bool:
        return not self.rowers or any(kind in self.rowers for kind in self.group(boat))

    @cached_property
    def size(self) -> int:
        """How many combinations of items a bank can hold: the number of rows, and of columns."""
        return table_size(self.cargo)

    @property
    def everything(self) -> Bank:
        return self.size - 1

    @property
    def room(self) -> int:
        """The seats that could ever be filled."""
        return min(self.seats, sum(self.cargo.values()))

    @cached_property
    def units(self) -> dict[str, Bank]:
        """For each kind, the bank that holds just one of it."""
        units, unit = {}, 1
        for kind, amount in self.cargo.items():
            units[kind] = unit
            unit *= amount + 1
        return units

    def aboard(self, left: Bank, right: Bank) -> Bank:
        """What is in the boat, when these are the banks. For w and c it is 7 - 1 - 4, the goat."""
        return self.everything - left - right

    def bank(self, group: Group) -> Bank:
        return sum(self.units[kind] * amount for kind, amount in group.items())

    def group(self, bank: Bank) -> Group:
        """Read each kind's digit, as 472 // 10 % 10 reads the tens."""
        amounts = {kind: int(bank) // self.units[kind] % (n + 1) for kind, n in self.cargo.items()}
        return {kind: amount for kind, amount in amounts.items() if amount}

    def load(self, bank: Bank) -> Load:
        """A name for each item."""
        return tuple(kind for kind, amount in self.group(bank).items() for _ in range(amount))


def table_size(cargo: Group) -> int:
    return math.prod(amount + 1 for amount in cargo.values())


# The table.


def free_cells(river: River) -> set[Cell]:
    cells = product(range(river.size), range(river.size))
    return {(left, right) for left, right in cells if strike(river, left, right) == FREE}


def strike(river: River, left: Bank, right: Bank) -> int:
    """The first reason to strike out this cell, or FREE if there is none."""
    ashore = Counter(river.group(left)) + Counter(river.group(right))
    if not holds(river.cargo, ashore):
        return BOTH
    if sum(river.cargo.values()) - ashore.total() > river.seats:
        return OVERLOADED
    if any(broken_rule(river, group) for group in groups_judged(river, left, right)):
        return FORBIDDEN
    if not river.can_row(river.aboard(left, right)):
        return NO_ROWER
    return FREE


def groups_judged(river: River, left: Bank, right: Bank) -> list[Bank]:
    """The groups that must obey the rules, for this trip to be allowed."""
    if not river.rowers:
        return [left, right]
    # With no farmer, the rules also hold in the boat, and on each bank with the boat's items on it.
    boat = river.aboard(left, right)
    return [left, right, boat, left + boat, right + boat]


def broken_rule(river: River, bank: Bank) -> Group:
    """The first rule that forbids leaving this bank alone. It is empty if the bank is safe."""
    group = river.group(bank)
    if river.forbidden and bank in river.forbidden:
        return group  # this whole bank is forbidden
    for rule in river.rules:
        if holds(group, rule):
            return rule
    return {}


def holds(group: Group, part: Group) -> bool:
    """Whether the group has at least as many of each kind as the part."""
    return all(group.get(kind, 0) >= amount for kind, amount in part.items())


# The wave.


def wave(free: Collection[Cell]) -> tuple[Numbers, Numbers]:
    """Number the rows and the columns, from column 0, until row 0 has a number or none is new."""
    rows: Numbers = {}
    columns: Numbers = {0: 0}
    n = 0
    while 0 not in rows:
        n += 1
        if n % 2 == 1:  # going over: the boat loads on the left, and the right bank is as it was
            new = {left: n for left, right in free if right in columns and left not in rows}
            rows.update(new)
        else:  # coming back: it loads on the right, and the left bank is as it was
            new = {right: n for left, right in free if left in rows and right not in columns}
            columns.update(new)
        if not new:
            break
    return rows, columns


def trace_back(free: Collection[Cell], rows: Numbers, columns: Numbers) -> list[Cell]:
    """The cell of each trip in a shortest plan. Without `0 in rows`, there is no plan to trace.

    Where there is a choice, any bank would do. We take the highest.
    """
    route, left, right = [], 0, 0
    for n in range(rows[0], 0, -1):
        if n % 2 == 1:  # we know the row, and look for a column
            right = max(bank for bank in columns if columns[bank] == n - 1 and (left, bank) in free)
        else:
            left = max(bank for bank in rows if rows[bank] == n - 1 and (bank, right) in free)
        route.append((left, right))
    return route[::-1]
