"""A logic grid: a square for each pair of values, which is blank, crossed or ticked."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

Pair = tuple[int, int]

GUESS = 1  # among a mark's grounds. Clues count from 1, so they have the other bits.


def members(bits: int) -> Iterator[int]:
    """The places of the bits that are set, lowest first."""
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


@dataclass(frozen=True)
class MarkedGrid:
    """Sets of values are bits. A value goes with itself, and with no other of its selection."""

    size: int
    may: tuple[int, ...]  # for each value, those that it could still go with
    ticks: tuple[int, ...]
    grounds: tuple[tuple[int, ...], ...]  # for each cross, the clues that it rests on

    @staticmethod
    def blank(selections: int, size: int) -> "MarkedGrid":
        values = range(selections * size)
        everything, block = (1 << len(values)) - 1, (1 << size) - 1
        may = tuple(everything ^ block << v // size * size | 1 << v for v in values)
        return MarkedGrid(size, may, (0,) * len(values), ((0,) * len(values),) * len(values))

    def block_of(self, value: int) -> int:
        """A value's whole selection."""
        return (1 << self.size) - 1 << value // self.size * self.size

    def grounds_for(self, values: Iterable[int], others: int) -> int:
        """The clues behind the crosses between these values and those."""
        grounds = 0
        for value in values:
            for other in members(others & ~self.may[value]):
                grounds |= self.grounds[value][other]
        return grounds

    def marked(self, ticks: Iterable[Pair], crosses: Iterable[Pair], grounds: int) -> "MarkedGrid":
        """A tick crosses out the rest of its row and its column, within its block."""
        may, ticked, why = list(self.may), list(self.ticks), list(self.grounds)
        crosses = [pair for a, b in crosses for pair in ((a, b), (b, a))]
        for a, b in (way for pair in ticks for way in (pair, pair[::-1])):
            ticked[a] |= 1 << b
            for other in members(self.block_of(b) ^ 1 << b):
                crosses += [(a, other), (other, a)]
        for a, b in crosses:
            if may[a] >> b & 1:
                may[a] ^= 1 << b
                why[a] = (*why[a][:b], grounds, *why[a][b + 1 :])
        return MarkedGrid(self.size, tuple(may), tuple(ticked), tuple(why))

    def narrowest(self) -> Pair | None:
        """A blank square in a line that has the fewest, or None if the grid is full."""
        blocks = [self.block_of(first) for first in range(0, len(self.may), self.size)]
        lines = [(may & block, value) for value, may in enumerate(self.may) for block in blocks]
        undecided = [line for line in lines if line[0].bit_count() > 1]
        if not undecided:
            return None
        options, value = min(undecided, key=lambda line: line[0].bit_count())
        return value, next(members(options))

    def mark(self, a: int, b: int) -> str:
        if not self.may[a] >> b & 1:
            return "✗"
        return "✓" if self.ticks[a] >> b & 1 else ""

    def is_guessed(self, a: int, b: int) -> bool:
        """Whether the mark in this square rests on a guess."""
        line = self.block_of(b) if self.mark(a, b) == "✓" else 1 << b
        return bool(self.grounds_for([a], line) & GUESS)
