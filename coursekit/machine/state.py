"""Check and record each read and write that an instruction makes, so that it can be undone."""

from collections.abc import Container, Iterable, Sequence
from itertools import islice
from numbers import Integral, Real
from typing import Any, NamedTuple, NoReturn

from coursekit.core import machine as core
from coursekit.core.machine import COUNT, MASK, MEMORY, SCALARS, Cells, Number
from coursekit.errors import CourseError
from coursekit.words import count, quote

Banks = dict[str, Cells]  # the cells of memory and of each register
Read = tuple[str, Sequence[int]]  # a bank, and the numbers of some of its cells
Write = tuple[str, Sequence[int], Sequence[Any]]  # the same, and what those cells held before

LARGEST = 2**63 - 1


def vector_names(banks: Iterable[str]) -> list[str]:
    return [bank for bank in banks if bank[1:].isdigit()]


class Step(NamedTuple):
    """One instruction carried out. It holds only the values that it overwrote."""

    at: int  # which instruction of the program
    cycles: int  # since the run began
    reads: tuple[Read, ...]
    writes: tuple[Write, ...]


def copy_of(banks: Banks) -> Banks:
    return {bank: cells[:] for bank, cells in banks.items()}


def undo(banks: Banks, writes: Sequence[Write]) -> list[Write]:
    """Put old values back, the last first. Undoing what this returns does them again."""
    undone: list[Write] = []
    for bank, cells, old in reversed(writes):
        undone.append((bank, cells, [banks[bank][cell - 1] for cell in cells]))
        for cell, value in zip(cells, old):
            banks[bank][cell - 1] = value
    return undone


class InstructionFault(CourseError):
    """An instruction that cannot be carried out."""


def storable(value: Any) -> Number:
    """The value as a plain int or float, or a fault if a cell cannot hold it."""
    if type(value) not in (int, float):
        value = value.item() if getattr(value, "shape", None) == () else value  # numpy's numbers
        if not isinstance(value, Real):
            raise InstructionFault(f"A cell holds one number, and cannot hold {quote(value)}.")
        value = int(value) if isinstance(value, Integral) else float(value)
    if not -LARGEST - 1 <= value <= LARGEST:
        raise InstructionFault(
            f"Overflow: a cell holds a number from -2**63 to 2**63 - 1, not {quote(value)}."
        )
    return value  # type: ignore[no-any-return]


def numbered(value: Any, most: int, what: str) -> int:
    """An address or a register's number as an int, or a fault if it is not from 1 to `most`."""
    if not isinstance(value, int | float | Integral) or not 1 <= value <= most or value % 1:  # type: ignore[operator]
        raise InstructionFault(f"There is no {what} {quote(value)}. They run from 1 to {most:,}.")
    return int(value)


class _Items(tuple[Number, ...]):
    """A register's items. Assigning to one is a fault, since it would change only this copy."""

    def __setitem__(self, index: object, value: object) -> None:
        raise InstructionFault(
            "A vector register or the mask cannot be changed one item at a time. Build a list, "
            "and then assign all of it, as in m.v[v] = items."
        )


class CheckedMachine(core.Machine):
    """The machine as an instruction sees it, with every read and write checked and recorded."""

    def __init__(self, banks: Banks, labels: Container[str] = ()) -> None:
        super().__init__(banks)
        self.v, self._labels = _CheckedVectors(self), labels
        self.reads: list[Read] = []
        self.writes: list[Write] = []
        self._shared: dict[Read, Read] = {}  # so that a long history holds each only once
        self._is_built = True

    def section(self, first: Any = 1, stride: Any = 1) -> Sequence[int]:
        if stride % 1:
            raise InstructionFault(f"A stride is a whole number, not {stride}.")
        if not self.count:
            return []
        return super().section(numbered(first, len(self.banks[MEMORY]), "address"), int(stride))

    def _existing(self, bank: str, cells: Sequence[Any]) -> Sequence[int]:
        """The cells, or a fault for the first that the bank does not have."""
        size, noun = len(self.banks[bank]), "scalar register" if bank == SCALARS else "address"
        if isinstance(cells, range) and 1 <= cells[-1] <= size:  # `section` has checked the first
            return cells
        return tuple(numbered(cell, size, noun) for cell in cells)

    def read(self, bank: str, cells: Sequence[Any]) -> Sequence[Any]:
        cells = self._existing(bank, cells)
        values = super().read(bank, cells)
        if None in values:
            cell = cells[values.index(None)]
            names = {MEMORY: f"Cell {cell}", SCALARS: f"S{cell}", MASK: f"Item {cell} of the mask"}
            name = names.get(bank, f"Item {cell} of {bank}")
            why = "" if bank in names else " Was it loaded, and with what vector count?"
            raise InstructionFault(f"{name} has never been written, so it cannot be read.{why}")
        if cells:
            self.reads.append(self._shared.setdefault((bank, cells), (bank, cells)))
        return values if bank in (MEMORY, SCALARS) else _Items(values)

    def write(self, bank: str, cells: Sequence[Any], items: Iterable[Any]) -> None:
        cells = self._existing(bank, cells)
        values = _as_numbers(items, len(cells), bank)
        if bank == MASK and not set(values) <= {0, 1}:
            raise InstructionFault(f"The mask holds only 0 and 1, and cannot hold {quote(values)}.")
        if bank == COUNT:
            if values[0] not in range(self.section_size + 1):
                raise InstructionFault(
                    f"The vector count cannot be {quote(values[0])}. It is a whole number from 0 "
                    f"to the section size, {self.section_size}."
                )
            values = [int(values[0])]
        if cells:
            _, cells = self._shared.setdefault((bank, cells), (bank, cells))
            self.writes.append((bank, cells, super().read(bank, cells)))
            super().write(bank, cells, values)

    def jump(self, label: str) -> None:
        if label not in self._labels:
            raise InstructionFault(f"There is no label {quote(label)} to jump to.")
        super().jump(label)

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(
            f"inside an instruction there is no m.{name}. Use m.memory[address], m.s[n], m.v[n], "
            "m.mask and m.count"
        )

    def __setattr__(self, name: str, value: object) -> None:
        if "_is_built" in vars(self) and name not in ("count", "mask", "target"):
            raise AttributeError(
                f"m.{name} cannot be assigned. Assign m.memory[address], m.s[n], m.v[n], m.mask "
                "or m.count"
            )
        super().__setattr__(name, value)

    def __getitem__(self, name: object) -> NoReturn:
        raise InstructionFault(
            "This machine is not a dictionary. Write m.memory[address], m.v[v] or m.count."
        )

    def _as_variables(self) -> dict[str, object]:
        """For the player of a learner's code: the count, and the registers that are in use."""
        banks = {name: cells for name, cells in self.banks.items() if name != MEMORY}
        used = {name: cells for name, cells in banks.items() if set(cells) != {None}}
        return used | {COUNT: self.count}


class _CheckedVectors(core.Vectors):
    def __init__(self, m: core.Machine) -> None:
        super().__init__(m)
        self._how_many = len(vector_names(m.banks))

    def bank(self, n: int) -> str:
        return super().bank(numbered(n, self._how_many, "vector register"))

    def where_masked(self, n: int, items: Iterable[Number]) -> None:
        super().where_masked(n, _as_numbers(items, self.m.count, self.bank(n)))


def _as_numbers(items: Any, length: int, bank: str) -> list[Number]:
    if isinstance(items, Iterable):
        values = [storable(item) for item in islice(items, length + 1)]
        if len(values) == length:
            return values
    what = {MEMORY: "A store", MASK: "The mask"}.get(bank, bank)
    raise InstructionFault(
        f"{what} takes a list of {count(length, 'number')}, as the vector count says, and was "
        f"given {quote(items)}."
    )
