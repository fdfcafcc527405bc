"""A logic puzzle, solved as a person does: on a grid, with a reason for every mark."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import combinations, groupby, product
from operator import and_, or_
from typing import Any, NamedTuple

from coursekit.logic.grid import GUESS, MarkedGrid, Pair, members
from coursekit.words import series

MOST_STEPS = 1_000

# The values of all selections are numbered in one run, `size` to each selection.
Group = tuple[int, ...]  # values that share a row
Case = tuple[Group, ...]  # one way for a statement to be true


@dataclass(frozen=True)
class Clue:
    """A statement about the rows, as the list of ways in which it can be true."""

    number: int
    line: int
    text: str
    is_required: bool  # one of its cases must hold, or else none of them may
    cases: tuple[Case, ...]

    @property
    def wording(self) -> str:
        return self.text if self.is_required else f"never {self.text}"

    @cached_property
    def mentioned(self) -> frozenset[int]:
        return frozenset(value for case in self.cases for group in case for value in group)

    @cached_property
    def meaning(self) -> tuple[bool, frozenset[Case]]:
        return self.is_required, frozenset(self.cases)

    def __repr__(self) -> str:
        return f"Clue {self.number}: {self.wording}"


def without_copies(clues: Iterable[Clue]) -> tuple[Clue, ...]:
    """Of clues that have the same cases, only the first."""
    first: dict[object, Clue] = {}
    for clue in clues:
        first.setdefault(clue.meaning, clue)
    return tuple(first.values())


@dataclass(frozen=True)
class Puzzle:
    """Selections of equal length, whose values are to be matched up in rows."""

    names: tuple[str, ...]  # of the selections
    values: tuple[Any, ...]
    words: tuple[str, ...]  # each value as it is written
    clues: tuple[Clue, ...]
    scale: int | None  # the selection that the first order clue goes by
    heading: str  # the first answer to SELECT = ?, which the report repeats

    @property
    def size(self) -> int:
        return len(self.values) // len(self.names)

    @cached_property
    def lines(self) -> list[tuple[int, int, str]]:
        """Each value with the bits of each other selection, and that selection's name."""
        return [
            (value, (1 << self.size) - 1 << index * self.size, name)
            for value in range(len(self.values))
            for index, name in enumerate(self.names)
            if index != value // self.size
        ]

    def fact(self, value: int) -> tuple[str, Any]:
        return self.names[value // self.size], self.values[value]

    def label(self, value: int) -> str:
        """A value's own word, with its selection's name if that is needed."""
        name, own = self.fact(value)
        is_clear = isinstance(own, str) and self.values.count(own) == 1
        return self.words[value] if is_clear else f"{name} {self.words[value]}"

    def blank_grid(self) -> MarkedGrid:
        return MarkedGrid.blank(len(self.names), self.size)


class Finding(NamedTuple):
    """One thing that follows from a grid. With no tick and no cross, it is a dead end."""

    sentence: str
    grounds: int  # a bit for each clue that it rests on
    ticks: Sequence[Pair] = ()
    crosses: Sequence[Pair] = ()
    clue: int = 0  # the clue that it reads, if any


@dataclass(frozen=True, repr=False)
class Deduction:
    """One step of the reasoning."""

    kind: str  # "start", "deduction", "guess", "dead end" or "solution"
    sentence: str
    clues: tuple[int, ...]  # the numbers of those that it rests on
    is_certain: bool  # it rests on no guess
    finding: Finding
    grid: MarkedGrid  # as this step leaves it

    def __repr__(self) -> str:
        return self.sentence


def deductions(puzzle: Puzzle, one_solution: bool = False) -> Iterator[Deduction]:
    """Every step to every solution. After a dead end or a solution, a guess is taken back."""
    puzzle = replace(puzzle, clues=without_copies(puzzle.clues))
    grid = puzzle.blank_grid()
    opening = "Nothing is marked yet: any value could go with any other."
    yield _step("start", Finding(opening, 0), grid)
    untried: list[tuple[MarkedGrid, Pair]] = []
    while True:
        finding = next_finding(puzzle, grid)
        if finding and (finding.ticks or finding.crosses):
            grid = grid.marked(finding.ticks, finding.crosses, finding.grounds)
            yield _step("deduction", finding, grid)
            continue
        if not finding and (pair := grid.narrowest()):
            untried.append((grid, pair))
            grid = grid.marked([pair], [], GUESS)
            supposing = f"Guess: nothing more follows, so suppose that {_goes(puzzle, pair)}."
            yield _step("guess", Finding(supposing, GUESS, [pair]), grid)
            continue
        full = Finding("The grid is full, and every clue holds. This is a solution.", 0)
        yield _step("dead end" if finding else "solution", finding or full, grid)
        if not untried or (one_solution and not finding):
            return
        grid, pair = untried.pop()
        grid = grid.marked([], [pair], GUESS)
        otherwise = f"Back to the guess that {_goes(puzzle, pair)}. Now suppose that it does not."
        yield _step("guess", Finding(otherwise, GUESS, crosses=[pair]), grid)


def _step(kind: str, finding: Finding, grid: MarkedGrid) -> Deduction:
    """A finding as a step, whose sentence also names the clues and any guess behind it."""
    clues, is_certain = tuple(members(finding.grounds & ~GUESS)), not finding.grounds & GUESS
    others = [number for number in clues if number != finding.clue]
    noun = "clues" if len(others) > 1 else "clue"
    sources = [f"{noun} {_in_runs(others)}"] if others else []
    if not is_certain and kind != "guess":
        sources.append("a guess")
    sentence = finding.sentence
    if sources:
        lead = "This also uses" if finding.clue else "This comes from"
        sentence += f" ({lead} {', and '.join(sources)}.)"
    return Deduction(kind, sentence, clues, is_certain, finding, grid)


def _in_runs(numbers: list[int]) -> str:
    """
    >>> _in_runs([1, 2, 3, 5, 6])
    '1 to 3, 5 and 6'
    """
    parts = []
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return series(parts, 12)


def next_finding(puzzle: Puzzle, grid: MarkedGrid) -> Finding | None:
    """The simplest thing that follows from the grid, if anything does."""
    return next(_findings(puzzle, grid), None)


def _findings(puzzle: Puzzle, grid: MarkedGrid) -> Iterator[Finding]:
    def read(clues: Iterable[Clue]) -> Iterator[Finding]:
        for clue in clues:
            rule = _required if clue.is_required else _forbidden
            if finding := rule(puzzle, grid, clue):
                yield finding._replace(clue=clue.number)

    yield from _lines(puzzle, grid, left=0)
    yield from read(clue for clue in puzzle.clues if len(clue.cases) < 2)
    yield from _lines(puzzle, grid, left=1)
    yield from _through_partners(puzzle, grid, ticked=True)
    yield from read(clue for clue in puzzle.clues if len(clue.cases) > 1)
    yield from _through_partners(puzzle, grid, ticked=False)


def _goes(puzzle: Puzzle, pair: Pair) -> str:
    return f"{puzzle.label(pair[0])} goes with {puzzle.label(pair[1])}"


def _either(puzzle: Puzzle, values: int) -> str:
    return " or ".join(series(map(puzzle.label, members(values)), 6).rsplit(" and ", 1))


def _lines(puzzle: Puzzle, grid: MarkedGrid, left: int) -> Iterator[Finding]:
    """Lines of a block with only one square left, or with none."""
    for value, block, name in puzzle.lines:
        options = grid.may[value] & block
        if options.bit_count() == left and not options & grid.ticks[value]:
            grounds, label = grid.grounds_for([value], block), puzzle.label(value)
            for last in members(options):
                sentence = f"The only {name} left for {label} is {puzzle.words[last]}."
                yield Finding(sentence, grounds, [(value, last)])
            if not options:
                yield Finding(f"Dead end: there is no {name} left for {label}.", grounds)


def _through_partners(puzzle: Puzzle, grid: MarkedGrid, ticked: bool) -> Iterator[Finding]:
    """A value cannot go with anything that none of its possible partners can."""
    for value, block, _ in puzzle.lines:
        options = grid.may[value] & block
        if options == block or (options.bit_count() == 1) != ticked:
            continue
        partners = list(members(options))
        barred = grid.may[value] & ~reduce(or_, (grid.may[one] for one in partners))
        if not barred:
            continue
        label, partner = puzzle.label(value), _either(puzzle, options)
        grounds = grid.grounds_for([value], block)
        for third in members(grid.ticks[partners[0]] & ~grid.ticks[value] if ticked else 0):
            if grid.may[value] >> third & 1 and third != value:
                sentence = (
                    f"{label} goes with {partner}, which goes with {puzzle.label(third)}. "
                    f"So {_goes(puzzle, (value, third))}."
                )
                grounds |= grid.grounds_for(partners, grid.block_of(third))
                yield Finding(sentence, grounds, [(value, third)])
        barred &= grid.block_of(next(members(barred)))
        which = "which cannot go" if ticked else "and none of those can go"
        sentence = f"{label} goes with {partner}, {which} with {_either(puzzle, barred)}."
        grounds |= grid.grounds_for(partners, barred)
        crosses = [(value, other) for other in members(barred)]
        yield Finding(f"{sentence} So nor can {label}.", grounds, crosses=crosses)


def _pairs(case: Case) -> list[Pair]:
    return [pair for group in case for pair in combinations(group, 2)]


def _required(puzzle: Puzzle, grid: MarkedGrid, clue: Clue) -> Finding | None:
    """What follows from a clue of which one case must hold."""
    lead, grounds, open_cases = f"Clue {clue.number}", 1 << clue.number, []
    for case in clue.cases:
        crossed = [(a, b) for a, b in _pairs(case) if not grid.may[a] >> b & 1]
        if crossed:
            grounds |= min((grid.grounds_for([a], 1 << b) for a, b in crossed), key=int.bit_count)
        else:
            open_cases.append(case)
    if not open_cases:
        return Finding(f"Dead end: there is no way left to meet clue {clue.number}.", grounds)
    if len(open_cases) == 1:
        ticks = [(a, b) for a, b in _pairs(open_cases[0]) if not grid.ticks[a] >> b & 1]
        says = "says that" if len(clue.cases) == 1 else "can now be met in only one way:"
        sentence = f"{lead} {says} {series(_goes(puzzle, pair) for pair in ticks)}."
        return Finding(sentence, grounds, ticks) if ticks else None
    by_case = [_possible_partners(grid, case) for case in open_cases]
    for value in sorted(set.intersection(*map(set, by_case))):
        if barred := grid.may[value] & ~reduce(or_, (one[value] for one in by_case)):
            barred &= grid.block_of(next(members(barred)))
            sentence = (
                f"{lead} can be met in {len(open_cases)} ways, and in none of them does "
                f"{puzzle.label(value)} go with {_either(puzzle, barred)}."
            )
            crosses = [(value, other) for other in members(barred)]
            return Finding(sentence, grounds, crosses=crosses)
    return None


def _possible_partners(grid: MarkedGrid, case: Case) -> dict[int, int]:
    """What each value of a case could go with, if that case were all that is known."""
    partners: dict[int, int] = {}
    for group in case:
        elsewhere = sum(1 << value for other in case if other is not group for value in other)
        allowed = reduce(and_, (~grid.block_of(value) | 1 << value for value in group))
        partners |= dict.fromkeys(group, allowed & ~elsewhere)
    return partners


def _forbidden(puzzle: Puzzle, grid: MarkedGrid, clue: Clue) -> Finding | None:
    """What follows from a clue of which no case may hold."""
    for case in clue.cases:
        pairs = _pairs(case)
        if any(not grid.may[a] >> b & 1 for a, b in pairs):
            continue
        settled = [(a, b) for a, b in pairs if grid.ticks[a] >> b & 1]
        grounds = reduce(or_, (grid.grounds_for([a], grid.block_of(b)) for a, b in settled), 0)
        grounds |= 1 << clue.number
        if len(settled) == len(pairs):
            return Finding(f"Dead end: the grid breaks clue {clue.number}.", grounds)
        for a, b in (pair for pair in pairs if pair not in settled):
            sides = [list(members(grid.ticks[end] | 1 << end)) for end in (a, b)]
            joined = {*product(*sides), *product(*reversed(sides)), *settled}
            if joined.issuperset(pairs):
                since = f"{series(_goes(puzzle, pair) for pair in settled)}, so clue"
                apart = f"keeps {puzzle.label(a)} apart from {puzzle.label(b)}"
                sentence = f"{since if settled else 'Clue'} {clue.number} {apart}."
                return Finding(sentence, grounds, crosses=[(a, b)])
    return None
