"""The instruction set. A parameter's name says what its operand is: see `formats.kind_of`."""

from collections.abc import Callable

from coursekit.machine.state import Number, Wiring

# Vectors


def loadvct(m: Wiring, address: int) -> None:
    """Take the next section off the length at this address, and make it the vector count."""
    m.count = min(m.section_size, m.memory[address])
    m.memory[address] -= m.count


def loadv(m: Wiring, v: int, address: int, stride: int) -> None:
    """Load a section from where this address points, and move the pointer on."""
    m.v[v] = m.fetch(m.memory[address], stride)
    m.memory[address] += m.count * stride


def storev(m: Wiring, v: int, address: int, stride: int) -> None:
    m.store(m.memory[address], stride, m.v[v])
    m.memory[address] += m.count * stride


def addv(m: Wiring, v1: int, v2: int, v3: int) -> None:
    m.v[v1] = [a + b for a, b in zip(m.v[v2], m.v[v3])]


def subv(m: Wiring, v1: int, v2: int, v3: int) -> None:
    m.v[v1] = [a - b for a, b in zip(m.v[v2], m.v[v3])]


def multv(m: Wiring, v1: int, v2: int, v3: int) -> None:
    m.v[v1] = [a * b for a, b in zip(m.v[v2], m.v[v3])]


def fillv(m: Wiring, v: int, s: int) -> None:
    m.v[v] = [m.s[s]] * m.count


def sumv(m: Wiring, s: int, v: int) -> None:
    m.s[s] += sum(m.v[v])


# The mask


def lessv(m: Wiring, v1: int, v2: int) -> None:
    m.mask = [a < b for a, b in zip(m.v[v1], m.v[v2])]


def equalv(m: Wiring, v1: int, v2: int) -> None:
    m.mask = [a == b for a, b in zip(m.v[v1], m.v[v2])]


def copyvm(m: Wiring, v1: int, v2: int) -> None:
    m.v.where_masked(v1, m.v[v2])


def addvm(m: Wiring, v1: int, v2: int, v3: int) -> None:
    m.v.where_masked(v1, [a + b for a, b in zip(m.v[v2], m.v[v3])])


# Scalars


def sets(m: Wiring, s: int, number: Number) -> None:
    m.s[s] = number


def loads(m: Wiring, s: int, address: int) -> None:
    m.s[s] = m.memory[address]


def stores(m: Wiring, s: int, address: int) -> None:
    m.memory[address] = m.s[s]


def loadn(m: Wiring, s: int, address: int, stride: int) -> None:
    """LOADV for just the next item."""
    m.s[s] = m.memory[m.memory[address]]
    m.memory[address] += stride


def storen(m: Wiring, s: int, address: int, stride: int) -> None:
    m.memory[m.memory[address]] = m.s[s]
    m.memory[address] += stride


def adds(m: Wiring, s1: int, s2: int, s3: int) -> None:
    m.s[s1] = m.s[s2] + m.s[s3]


def subs(m: Wiring, s1: int, s2: int, s3: int) -> None:
    m.s[s1] = m.s[s2] - m.s[s3]


def mults(m: Wiring, s1: int, s2: int, s3: int) -> None:
    m.s[s1] = m.s[s2] * m.s[s3]


# Jumps


def jump(m: Wiring, label: str) -> None:
    m.jump(label)


def jumpz(m: Wiring, label: str) -> None:
    if m.count == 0:
        m.jump(label)


def jumpsz(m: Wiring, s: int, label: str) -> None:
    if m.s[s] == 0:
        m.jump(label)


def jumplt(m: Wiring, s1: int, s2: int, label: str) -> None:
    if m.s[s1] < m.s[s2]:
        m.jump(label)


BUILT_IN: tuple[Callable[..., None], ...] = (
    *(loadvct, loadv, storev, addv, subv, multv, fillv, sumv, lessv, equalv, copyvm, addvm),
    *(sets, loads, stores, loadn, storen, adds, subs, mults, jump, jumpz, jumpsz, jumplt),
)
