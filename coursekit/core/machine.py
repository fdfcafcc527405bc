"""A vector computer, as in lesson 02. One instruction works on several numbers at once.

A *scalar register* holds one number, and a *vector register* holds a few. A long vector is worked
through in *sections* that fit a register. Memory's cells count from 1.

This doubles three numbers, two at a time. Cell 1 says how many are left. Cell 2 points to where
they are read, and cell 3 to where they are written. They begin in cell 4.

>>> m = Machine(blank_banks(memory=6, scalars=1, vectors=1, section_size=2))
>>> m.banks[MEMORY] = [3, 4, 4, 10, 20, 30]
>>> program = [
...     (loadvct, 1),       # LOOP: LOADVCT 1
...     (jumpz, "DONE"),    #       JUMPZ DONE
...     (loadv, 1, 2, 1),   #       LOADV V1 2 1    into V1, from where cell 2 points, 1 apart
...     (addv, 1, 1, 1),    #       ADDV V1 V1 V1
...     (storev, 1, 3, 1),  #       STOREV V1 3 1
...     (jump, "LOOP"),     #       JUMP LOOP
... ]
>>> labels = {"LOOP": 0, "DONE": 6}  # places in that list
>>> len(list(run(m, program, labels)))  # the steps
14
>>> m.banks[MEMORY][3:]
[20, 40, 60]

On a first reading, go from `run` straight to the instructions, in the second half of this file.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

Number = int | float
Cells = list[Number | None]  # a cell that has never been written holds None
Instruction = Callable[..., object]  # a function of the machine, and then of the operands

# A *bank* is a row of cells: the memory, the scalar registers, the vector count, the mask, or a
# vector register such as "V2". The *mask* has a 1 for each item that a comparison has chosen.
MEMORY, SCALARS, COUNT, MASK = "memory", "S", "VCT", "MASK"


def blank_banks(memory: int, scalars: int, vectors: int, section_size: int) -> dict[str, Cells]:
    sizes = {MEMORY: memory, SCALARS: scalars, MASK: section_size}
    for n in range(1, vectors + 1):
        sizes[f"V{n}"] = section_size
    return {COUNT: [0], **{bank: [None] * size for bank, size in sizes.items()}}


def run(
    m: "Machine", program: Sequence[tuple[Any, ...]], labels: Mapping[str, int], line: int = 0
) -> Iterator[int]:
    """Take one step of the program each time that the caller asks, and yield the next line."""
    while line < len(program):
        instruction, *operands = program[line]
        m.target = None
        instruction(m, *operands)
        line = line + 1 if m.target is None else labels[m.target]
        yield line


def cycles(is_vector: bool, count: int) -> int:
    """The time that a run charges for an instruction: a start, and then a cycle for each item."""
    start_up, items = (6, count) if is_vector else (1, 1)
    return start_up + items


class Place(NamedTuple):
    """Some cells of one bank."""

    bank: str
    cells: range


class Machine:
    """An instruction reads and assigns `m.memory[address]`, `m.s[n]`, `m.v[n]`, `m.mask` and
    `m.count`. Of a vector register or the mask, it sees only the first `m.count` items.

    All of those go through `place`, `read` and `write`, so a subclass can check and record them.
    For example, `m.s[2]` is `m.read(m.place(SCALARS, 2))[0]`.
    """

    def __init__(self, banks: dict[str, Cells]) -> None:
        self.banks = banks
        self.memory, self.s, self.v = Numbers(self, MEMORY), Numbers(self, SCALARS), Vectors(self)
        self.target: str | None = None  # the label to which this step jumps

    def place(self, bank: str, first: int, length: int = 1, stride: int = 1) -> Place:
        return Place(bank, range(first, first + length * stride, stride))

    def read(self, place: Place) -> Sequence[Any]:
        bank = self.banks[place.bank]
        return [bank[cell - 1] for cell in place.cells]

    def write(self, place: Place, items: Iterable[Any]) -> None:
        bank = self.banks[place.bank]
        for cell, item in zip(place.cells, items):
            bank[cell - 1] = item

    @property
    def section_size(self) -> int:
        """The most items that a vector register can hold."""
        return len(self.banks[MASK])

    @property
    def count(self) -> Any:
        """The vector count: how many items each vector instruction works on."""
        return self.banks[COUNT][0]

    @count.setter
    def count(self, value: int) -> None:
        self.write(self.place(COUNT, 1), [value])

    @property
    def mask(self) -> Sequence[Number]:
        return self.read(self.place(MASK, 1, self.count))

    @mask.setter
    def mask(self, bits: Iterable[Number]) -> None:
        self.write(self.place(MASK, 1, self.count), bits)

    def fetch(self, first: int, stride: int) -> Sequence[Number]:
        """`count` cells of memory, `stride` apart."""
        if stride != 0:
            return self.read(self.place(MEMORY, first, self.count, stride))
        return [self.memory[first]] * self.count if self.count else []  # one cell, over and over

    def store(self, first: int, stride: int, items: Sequence[Number]) -> None:
        if stride != 0:
            self.write(self.place(MEMORY, first, self.count, stride), items)
        elif items:
            self.memory[first] = items[-1]  # each would have overwritten the one before

    def jump(self, label: str) -> None:
        self.target = label


class Numbers:
    """`m.memory` or `m.s`: an index gives one number."""

    def __init__(self, m: Machine, bank: str) -> None:
        self.m, self.bank = m, bank

    def __getitem__(self, cell: int) -> Any:
        return self.m.read(self.m.place(self.bank, cell))[0]

    def __setitem__(self, cell: int, number: Number) -> None:
        self.m.write(self.m.place(self.bank, cell), [number])


class Vectors:
    """`m.v`: an index gives a section of numbers."""

    def __init__(self, m: Machine) -> None:
        self.m = m

    def place(self, n: int) -> Place:
        return self.m.place(f"V{n}", 1, self.m.count)

    def __getitem__(self, n: int) -> Sequence[Number]:
        return self.m.read(self.place(n))

    def __setitem__(self, n: int, items: Iterable[Number]) -> None:
        self.m.write(self.place(n), items)

    def where_masked(self, n: int, items: Sequence[Number]) -> None:
        """Assign only the items whose mask is 1. The others stay as they are."""
        done = 0
        for bit, neighbours in groupby(
            self.m.mask
        ):  # so that a picture frames each run of 1s whole
            length = len(list(neighbours))
            if bit:
                self.m.write(self.m.place(f"V{n}", done + 1, length), items[done : done + length])
            done += length


# The instructions. One that ends in V works on vectors. Of several registers, the first gets the
# result: ADDV V1 V2 V3 means V1 = V2 + V3.


def loadvct(m: Machine, address: int) -> None:
    """Take the next section off the length at this address, and make it the vector count.

    With 3 items left and sections of 2, the count becomes 2, and 1 is left.
    """
    m.count = min(m.section_size, m.memory[address])
    m.memory[address] -= m.count


def loadv(m: Machine, v: int, address: int, stride: int) -> None:
    """Load a section from where this address points, and move the pointer on."""
    m.v[v] = m.fetch(m.memory[address], stride)
    m.memory[address] += m.count * stride


def storev(m: Machine, v: int, address: int, stride: int) -> None:
    """Store a section where this address points, and move the pointer on."""
    m.store(m.memory[address], stride, m.v[v])
    m.memory[address] += m.count * stride


def addv(m: Machine, v1: int, v2: int, v3: int) -> None:
    m.v[v1] = [a + b for a, b in zip(m.v[v2], m.v[v3])]


def subv(m: Machine, v1: int, v2: int, v3: int) -> None:
    m.v[v1] = [a - b for a, b in zip(m.v[v2], m.v[v3])]


def multv(m: Machine, v1: int, v2: int, v3: int) -> None:
    m.v[v1] = [a * b for a, b in zip(m.v[v2], m.v[v3])]


def fillv(m: Machine, v: int, s: int) -> None:
    """Make every item the same as a scalar."""
    m.v[v] = [m.s[s]] * m.count


def sumv(m: Machine, s: int, v: int) -> None:
    """Add all the items to a scalar."""
    m.s[s] += sum(m.v[v])


# A comparison sets the mask. An instruction that ends in M changes only where the mask is 1.


def lessv(m: Machine, v1: int, v2: int) -> None:
    m.mask = [a < b for a, b in zip(m.v[v1], m.v[v2])]


def equalv(m: Machine, v1: int, v2: int) -> None:
    m.mask = [a == b for a, b in zip(m.v[v1], m.v[v2])]


def copyvm(m: Machine, v1: int, v2: int) -> None:
    m.v.where_masked(v1, m.v[v2])


def addvm(m: Machine, v1: int, v2: int, v3: int) -> None:
    m.v.where_masked(v1, [a + b for a, b in zip(m.v[v2], m.v[v3])])


# A final S stands for a scalar, which is one number: SETS is SET S. A final N is for next.


def sets(m: Machine, s: int, number: Number) -> None:
    m.s[s] = number


def loads(m: Machine, s: int, address: int) -> None:
    m.s[s] = m.memory[address]


def stores(m: Machine, s: int, address: int) -> None:
    m.memory[address] = m.s[s]


def loadn(m: Machine, s: int, address: int, stride: int) -> None:
    """LOADV for just the next item."""
    m.s[s] = m.memory[m.memory[address]]
    m.memory[address] += stride


def storen(m: Machine, s: int, address: int, stride: int) -> None:
    """STOREV for just the next item."""
    m.memory[m.memory[address]] = m.s[s]
    m.memory[address] += stride


def adds(m: Machine, s1: int, s2: int, s3: int) -> None:
    m.s[s1] = m.s[s2] + m.s[s3]


def subs(m: Machine, s1: int, s2: int, s3: int) -> None:
    m.s[s1] = m.s[s2] - m.s[s3]


def mults(m: Machine, s1: int, s2: int, s3: int) -> None:
    m.s[s1] = m.s[s2] * m.s[s3]


# Jumps


def jump(m: Machine, label: str) -> None:
    m.jump(label)


def jumpz(m: Machine, label: str) -> None:
    """Jump if the vector count is zero."""
    if m.count == 0:
        m.jump(label)


def jumpsz(m: Machine, s: int, label: str) -> None:
    """Jump if a scalar is zero."""
    if m.s[s] == 0:
        m.jump(label)


def jumplt(m: Machine, s1: int, s2: int, label: str) -> None:
    """Jump if one scalar is less than another."""
    if m.s[s1] < m.s[s2]:
        m.jump(label)


INSTRUCTIONS: list[Instruction] = [loadvct, loadv, storev, addv, subv, multv, fillv, sumv]
INSTRUCTIONS += [lessv, equalv, copyvm, addvm]
INSTRUCTIONS += [sets, loads, stores, loadn, storen, adds, subs, mults]
INSTRUCTIONS += [jump, jumpz, jumpsz, jumplt]
