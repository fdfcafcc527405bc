"""Count a puzzle's solutions by narrowing the rows that each value can be in.

`reasoning.deductions` reaches the same solutions more slowly, on a logic grid, and explains them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, permutations, product
from math import factorial, prod

from coursekit.logic.grid import members
from coursekit.logic.reasoning import Case, Clue, Puzzle, without_copies

CASES_A_GUESS = 40  # reading this many of the clues' cases takes about as long as a guess

Domains = list[int]  # for each value, a bit for each row that it may be in
Placing = tuple[int, ...]  # for each value, its row
Narrowing = list[tuple[int, int]]  # values, each with the rows to which it must keep
OpenCases = dict[int, Sequence[Case]]  # by a clue's number, its cases that could still be true
Way = tuple[Case, dict[int, int]]  # a case, and the rows in which it would put each of its values

DEAD_END: Narrowing = [(0, 0)]  # it leaves a value with no row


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
        undecided = [value for value in mentioned if domains[value].bit_count() > 1]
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
            ways = [way for case in cases[clue.number] if (way := _way(case, domains))]
            cases[clue.number] = [case for case, _ in ways]
            narrowed = _require(ways) if clue.is_required else _forbid(ways, domains)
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
        return DEAD_END
    narrowed = [(other, once ^ twice) for other in selection if domains[other] & ~twice]
    if domains[value].bit_count() == 1:
        narrowed += [(other, ~domains[value]) for other in selection if other != value]
    return narrowed


def _way(case: Case, domains: Domains) -> Way | None:
    """How a case could still be true, if it could."""
    places = {}
    for group in case:
        rows = -1
        for value in group:
            rows &= domains[value]
        if not rows:
            return None
        for value in group:
            places[value] = rows
    return case, places


def _require(ways: list[Way]) -> Narrowing:
    """A value that is in every case still open must be where one of those cases puts it."""
    if not ways:
        return DEAD_END
    _, allowed = ways[0]
    for _, places in ways[1:]:
        allowed = {v: rows | allowed[v] for v, rows in places.items() if v in allowed}
    return list(allowed.items())


def _forbid(ways: list[Way], domains: Domains) -> Narrowing:
    """Where all but one value of a forbidden case are in place, keep that one out."""
    narrowed = []
    for case, places in ways:
        paired = [value for group in case if len(group) > 1 for value in group]
        loose = [value for value in paired if domains[value].bit_count() > 1]
        if not loose:
            return DEAD_END
        if len(loose) == 1:
            narrowed.append((loose[0], ~places[loose[0]]))
    return narrowed


def _count_the_rest(result: Tally, domains: Domains, size: int, keep: int) -> None:
    """Values that no clue mentions can fill the rows that are left in any order."""
    loose = [value for value, rows in enumerate(domains) if rows.bit_count() > 1]
    # The loose values of a selection all have the same domain: its free rows.
    free = {value // size: domains[value] for value in loose}.values()
    result.count += prod(factorial(rows.bit_count()) for rows in free)
    if room := keep - len(result.placings):
        placing = [rows.bit_length() - 1 for rows in domains]
        orders = [islice(permutations(members(rows)), room) for rows in free]
        for order in islice(product(*orders), room):
            for value, row in zip(loose, chain(*order)):
                placing[value] = row
            result.placings.append(tuple(placing))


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
