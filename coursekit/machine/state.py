"""Everything that a machine remembers, and the changes that one instruction makes to it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

Number = int | float
Cells = list[Number | None]  # None has never been written

MEMORY, SCALARS, COUNT, MASK = "memory", "S", "VCT", "MASK"


def vector_names(banks: Iterable[str]) -> list[str]:
    return [bank for bank in banks if bank[1:].isdigit()]


class Place(NamedTuple):
    """Some cells of memory or of a register, such as "V2". They count from 1."""

    bank: str
    cells: range


class Step(NamedTuple):
    """One instruction carried out. It holds only the values that it overwrote."""

    at: int  # which instruction of the program
    cycles: int  # since the run began
    reads: tuple[Place, ...]
    writes: tuple[tuple[Place, Cells], ...]


@dataclass(frozen=True)
class State:
    banks: dict[str, Cells]

    @staticmethod
    def blank(memory: int, scalars: int, vectors: int, section_size: int) -> "State":
        sizes = {MEMORY: memory, SCALARS: scalars, MASK: section_size}
        sizes |= {f"V{n}": section_size for n in range(1, vectors + 1)}
        return State({COUNT: [0], **{bank: [None] * size for bank, size in sizes.items()}})

    def copy(self) -> "State":
        return State({bank: cells[:] for bank, cells in self.banks.items()})

    @property
    def count(self) -> int:
        return int(self.banks[COUNT][0] or 0)

    @property
    def section_size(self) -> int:
        return len(self.banks[MASK])

    @property
    def vectors(self) -> list[str]:
        return vector_names(self.banks)

    def swap(self, place: Place, values: Cells) -> Cells:
        """Put these values in, and give back those that were there."""
        bank, old = self.banks[place.bank], []
        for cell, value in zip(place.cells, values):
            old.append(bank[cell - 1])
            bank[cell - 1] = value
        return old

    def undo(self, writes: tuple[tuple[Place, Cells], ...]) -> tuple[tuple[Place, Cells], ...]:
        """Put old values back, the last first. Undoing what this returns does them again."""
        return tuple([(place, self.swap(place, old)) for place, old in reversed(writes)])
