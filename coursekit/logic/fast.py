"""Count a puzzle's solutions by narrowing the rows that each value can be in.

`reasoning.deductions` reaches the same solutions more slowly, on a logic grid, and explains them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, permutations, product
from math import factorial, prod

from coursekit.logic.reasoning import Case, Clue, Puzzle, without_copies

CASES_A_GUESS = 40  # reading this many of the clues' cases takes about as long as a guess

Domains = list[int]  # for each value, a bit for each row that it may be in
Placing = tuple[int, ...]  # for each value, its row
Narrowing = list[tuple[int, int]]  # values, each with the rows to which it must keep
OpenCases = dict[int, Sequence[Case]]  # by a clue's number, its cases that could still be true


@dataclass
class Tally:
    count: int = 0
    placings: list[Placing] = field(default_factory=list)  # the first few
    guesses: int = 0
    is_complete: bool = True
    cases_read: int = 0

    @property
    def effort(self) -> int:
        """The work done, in guesses. Long clues use up a limit sooner."""
        return max(self.guesses, self.cases_read // CASES_A_GUESS)


def tally(puzzle: Puzzle, clues: Sequence[Clue], keep: int, limit: int, most: int = 0) -> Tally:
    """Count the solutions, as far as `most` if that is given, with an effort of up to `limit`."""
    size, values, anchor = puzzle.size, range(len(puzzle.values)), puzzle.scale or 0
    watching: list[list[Clue]] = [[] for _ in values]
    clues = without_copies(clues)
    for clue in clues:
        for value in clue.mentioned:
            watching[value].append(clue)
    # The order of the rows makes no new solution, so one selection's values are the rows.
    first = [1 << v % size if v // size == anchor else (1 << size) - 1 for v in values]
    mentioned = [value for value in values if watching[value] and value // size != anchor]
    every_case: OpenCases = {clue.number: clue.cases for clue in clues}
    result, waiting = Tally(), [(first, every_case, list(values), clues)]
    while waiting and not 0 < most <= result.count:
        domains, cases, changed, due = waiting.pop()
        if not _settle(domains, cases, changed, due, watching, size, result):
            continue
        undecided = [value for value in mentioned if domains[value] & domains[value] - 1]
        if not undecided:
            _count_the_rest(result, domains, size, keep)
            continue
        if result.effort >= limit:
            result.is_complete = False
            return result
        result.guesses += 1
        value = min(undecided, key=lambda v: (domains[v].bit_count(), -len(watching[v])))
        row = domains[value] & -domains[value]
        for rows in (domains[value] ^ row, row):
            guessed = [*domains[:value], rows, *domains[value + 1 :]]
            waiting.append((guessed, dict(cases), [value], ()))
    result.is_complete = not waiting
    return result


def _settle(
    domains: Domains,
    cases: OpenCases,
    changed: list[int],
    due: Sequence[Clue],
    watching: list[list[Clue]],
    size: int,
    result: Tally,
) -> bool:
    """Narrow the domains until nothing more follows. False if some value is left with no row."""
    clues = {clue.number: clue for clue in due}
    while changed or clues:
        if not changed:
            clue = clues.pop(next(iter(clues)))
            result.cases_read += len(cases[clue.number])
            still_open: list[Case] = []
            rule = _require if clue.is_required else _forbid
            narrowed = rule(cases[clue.number], domains, still_open)
            cases[clue.number] = still_open
            if narrowed is None:
                return False
        else:
            value = changed.pop()
            for clue in watching[value]:
                clues[clue.number] = clue
            narrowed = _use_once(value, domains, size)
        for value, rows in narrowed:
            if domains[value] & ~rows:
                domains[value] &= rows
                if not domains[value]:
                    return False
                changed.append(value)
    return True


def _use_once(value: int, domains: Domains, size: int) -> Narrowing:
    """A row has one value of a selection: no more, and no fewer."""
    selection = range(value - value % size, value - value % size + size)
    once = twice = 0
    for other in selection:
        twice |= once & domains[other]
        once |= domains[other]
    if once.bit_count() < size:
        return [(value, 0)]
    narrowed = [(other, once ^ twice) for other in selection if domains[other] & ~twice]
    if not domains[value] & domains[value] - 1:
        narrowed += [(other, ~domains[value]) for other in selection if other != value]
    return narrowed


def _require(cases: Sequence[Case], domains: Domains, still_open: list[Case]) -> Narrowing | None:
    """A value that is in every case still open must be where one of those cases puts it."""
    allowed: dict[int, int] | None = None
    for case in cases:
        here = {}
        for group in case:
            rows = -1
            for value in group:
                rows &= domains[value]
            if not rows:
                break
            for value in group:
                here[value] = rows
        else:
            still_open.append(case)
            if allowed is not None:
                here = {
                    value: rows | allowed[value] for value, rows in here.items() if value in allowed
                }
            allowed = here
    return None if allowed is None else list(allowed.items())


def _forbid(cases: Sequence[Case], domains: Domains, still_open: list[Case]) -> Narrowing | None:
    """Where all but one value of a forbidden case are in place, keep that one out."""
    narrowed = []
    for case in cases:
        loose = []
        for group in case:
            rows = -1
            for value in group:
                rows &= domains[value]
            if not rows:
                break
            if len(group) > 1:
                settled = not rows & rows - 1
                loose += [(v, ~rows) for v in group if not settled or domains[v] != rows]
        else:
            still_open.append(case)
            if not loose:
                return None
            if len(loose) == 1:
                narrowed += loose
    return narrowed


def _count_the_rest(result: Tally, domains: Domains, size: int, keep: int) -> None:
    """Values that no clue mentions can fill the rows that are left in any order."""
    placing = [0 if rows & rows - 1 else rows.bit_length() for rows in domains]
    gaps = []
    for first in range(0, len(domains), size):
        own = placing[first : first + size]
        if 0 in own:
            values = [first + n for n, row in enumerate(own) if not row]
            gaps.append((values, [row for row in range(1, size + 1) if row not in own]))
    result.count += prod(factorial(len(values)) for values, _ in gaps)
    if (room := keep - len(result.placings)) > 0:
        result.placings += islice(_filled(placing, gaps, room), room)


def _filled(
    placing: list[int], gaps: list[tuple[list[int], list[int]]], room: int
) -> Iterator[Placing]:
    for orders in product(*(islice(permutations(rows), room) for _, rows in gaps)):
        for (values, _), order in zip(gaps, orders):
            for value, row in zip(values, order):
                placing[value] = row
        yield tuple([row - 1 for row in placing])


def clash(puzzle: Puzzle, limit: int) -> tuple[list[Clue], bool]:
    """Clues that cannot all hold, and whether every one is shown to be needed for that."""
    clues = without_copies(puzzle.clues)
    needed, is_minimal = list(clues), True
    for clue in reversed(clues):
        others = [one for one in needed if one is not clue]
        without = tally(puzzle, others, 0, limit, most=1)
        limit = max(0, limit - without.effort)
        if not without.count and without.is_complete:
            needed = others
        elif not without.count:
            is_minimal = False
    return needed, is_minimal
