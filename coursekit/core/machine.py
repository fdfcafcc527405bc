"""A vector computer, as in lesson 02. One instruction works on several numbers at once.

A *scalar register* holds one number, and a *vector register* holds a few. A long vector is worked
through in *sections* that fit a register, and the *vector count* is the length of the present one.
Memory's cells count from 1.

This doubles three numbers, two at a time. Cell 1 says how many are left. Cell 2 points to where
they are read, and cell 3 to where they are written. They begin in cell 4.

>>> m = Machine(blank_banks(memory=6, scalars=1, vectors=1, section_size=2))
>>> m.banks[MEMORY] = [3, 4, 4, 10, 20, 30]
>>> program = [
...     (loadvct, 1),       # LOOP: LOADVCT 1       set the count, from what cell 1 says is left
...     (jumpz, "DONE"),    #       JUMPZ DONE
...     (loadv, 1, 2, 1),   #       LOADV V1 2 1    into V1, from where cell 2 points, 1 apart
...     (addv, 1, 1, 1),    #       ADDV V1 V1 V1
...     (storev, 1, 3, 1),  #       STOREV V1 3 1
...     (jump, "LOOP"),     #       JUMP LOOP
... ]
>>> labels = {"LOOP": 0, "DONE": 6}  # indexes into that list
>>> len(list(run(m, program, labels)))  # the steps
14
>>> m.banks[MEMORY][3:]
[20, 40, 60]
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

Number = int | float
Cells = list[Number | None]  # a cell that has never been written holds None
Instruction = Callable[..., object]  # a function of the machine, and then of the operands

# A *bank* is a list of cells: the memory, the scalar registers, the vector count, the mask, or a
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


class Machine:
    """An instruction reads and assigns these. Each stands for some cells of one bank.

    m.memory[26]   cell 26 of the memory
    m.s[2]         cell 2 of the scalar registers
    m.count        the one cell of the vector count
    m.v[2]         cells 1 to m.count of the vector register V2, as a list
    m.mask         cells 1 to m.count of the mask, as a list
    """

    def __init__(self, banks: dict[str, Cells]) -> None:
        self.banks = banks
        self.section_size = len(banks[MASK])  # the most items that a vector register can hold
        self.memory, self.s, self.v = Numbers(self, MEMORY), Numbers(self, SCALARS), Vectors(self)
        self.target: str | None = None  # the label to which this step jumps

    # Cells are read and written through these two, so that a subclass can check and record that.

    def read(self, bank: str, cells: Sequence[int]) -> Sequence[Any]:
        return [self.banks[bank][cell - 1] for cell in cells]

    def write(self, bank: str, cells: Sequence[int], items: Iterable[Any]) -> None:
        for cell, item in zip(cells, items):
            self.banks[bank][cell - 1] = item

    @property
    def count(self) -> Any:
        """The vector count: how many items each vector instruction works on."""
        return self.banks[COUNT][0]

    @count.setter
    def count(self, value: int) -> None:
        self.write(COUNT, [1], [value])

    @property
    def mask(self) -> Sequence[Number]:
        return self.read(MASK, self.section())

    @mask.setter
    def mask(self, bits: Iterable[Number]) -> None:
        self.write(MASK, self.section(), bits)

    def section(self, first: int = 1, stride: int = 1) -> Sequence[int]:
        """The numbers of `count` cells, `stride` apart, such as 1, 2, 3 or 26, 29, 32."""
        if stride == 0:
            return [first] * self.count
        return range(first, first + self.count * stride, stride)

    def fetch(self, first: int, stride: int) -> Sequence[Number]:
        return self.read(MEMORY, self.section(first, stride))

    def store(self, first: int, stride: int, items: Sequence[Number]) -> None:
        self.write(MEMORY, self.section(first, stride), items)

    def jump(self, label: str) -> None:
        self.target = label


class Numbers:
    """`m.memory` or `m.s`. Python calls these methods for `m.s[2]` and for `m.s[2] = 7`."""

    def __init__(self, m: Machine, bank: str) -> None:
        self.m, self.bank = m, bank

    def __getitem__(self, cell: int) -> Any:
        return self.m.read(self.bank, [cell])[0]

    def __setitem__(self, cell: int, number: Number) -> None:
        self.m.write(self.bank, [cell], [number])


class Vectors:
    """`m.v`, in which an index gives a list of numbers."""

    def __init__(self, m: Machine) -> None:
        self.m = m

    def bank(self, n: int) -> str:
        return f"V{n}"

    def __getitem__(self, n: int) -> Sequence[Number]:
        return self.m.read(self.bank(n), self.m.section())

    def __setitem__(self, n: int, items: Iterable[Number]) -> None:
        self.m.write(self.bank(n), self.m.section(), items)

    def where_masked(self, n: int, items: Sequence[Number]) -> None:
        """Assign only the items whose mask is 1. The others stay as they are."""
        chosen = [cell for cell, bit in enumerate(self.m.mask, 1) if bit]
        self.m.write(self.bank(n), chosen, [items[cell - 1] for cell in chosen])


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


# A final S is for a scalar, which is one number: SETS is "set scalar". A final N is for next.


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
