"""The machine itself: its memory and registers, and the ways to set it going."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from coursekit.display import Picture
from coursekit.errors import CourseError
from coursekit.machine import pictures
from coursekit.machine.executing import execute
from coursekit.machine.instructions import BUILT_IN
from coursekit.machine.program import Instruction, assemble, nearest
from coursekit.machine.run import LIMIT, Run
from coursekit.machine.state import MASK, MEMORY, SCALARS, Cells, Number, Place, State
from coursekit.machine.wiring import Fault, Wiring, numbered, storable
from coursekit.words import quote

Function = TypeVar("Function", bound=Callable[..., object])

_MOST = {
    "memory": 10_000_000,
    "scalar_registers": 256,
    "vector_registers": 256,
    "section_size": 4096,
}


class Machine:
    """Addresses and registers count from 1. Each instruction is a method too.

    >>> machine = Machine()
    >>> machine.run("SETS 1 6 \\n MULTS 1 1 1 \\n STORES 1 2")
    Done. It took 3 steps and 6 cycles.
    >>> machine.read_memory(1, 2)
    [None, 36]
    """

    def __init__(
        self,
        memory: int = 100,
        section_size: int = 5,
        scalar_registers: int = 6,
        vector_registers: int = 4,
    ) -> None:
        sizes = []
        for size, (name, most) in zip(
            (memory, scalar_registers, vector_registers, section_size), _MOST.items()
        ):
            try:
                sizes.append(numbered(size, most, name))
            except Fault:
                raise CourseError(
                    f"{name} is {quote(size)}. Give a whole number from 1 to {most:,}."
                ) from None
        self._state = State.blank(*sizes)
        self._lent = False  # whether a run holds this state
        self._instructions = {i.name: i for i in map(Instruction, BUILT_IN)}

    @property
    def section_size(self) -> int:
        return self._state.section_size

    @property
    def count(self) -> int:
        return self._state.count

    @property
    def mask(self) -> Cells:
        return self._state.banks[MASK][:]

    def scalar(self, number: int) -> Number | None:
        cells = self._state.banks[SCALARS]
        return cells[numbered(number, len(cells), "scalar register") - 1]

    def vector(self, number: int) -> Cells:
        """A whole vector register, with whatever is left over beyond the count."""
        return self._state.banks[
            f"V{numbered(number, len(self._state.vectors), 'vector register')}"
        ][:]

    def read_memory(self, address: int, length: int = 1) -> Cells:
        """A list of cells, with None for one that has never been written."""
        cells = self._span(address, length)
        return self._state.banks[MEMORY][cells.start - 1 : cells.stop - 1]

    def set_memory(self, address: int, values: Number | Iterable[Any]) -> None:
        """Put one number, or several, into memory. A matrix goes in row by row."""
        items = islice(_flat(values), len(self._state.banks[MEMORY]) + 1)
        numbers: Cells = [storable(item) for item in items]
        place = Place(MEMORY, self._span(address, len(numbers)))
        self._own_state().swap(place, numbers)

    def _span(self, address: int, length: int) -> range:
        size = len(self._state.banks[MEMORY])
        first = numbered(address, size, "address")
        if storable(length) not in range(size - first + 2):
            raise CourseError(
                f"Memory ends at {size:,}, so from address {first:,} there is room for 0 to "
                f"{size - first + 1:,} cells, and not {quote(length)}."
            )
        return range(first, first + int(length))

    def _own_state(self) -> State:
        """The state, ready to be changed. An earlier run keeps the one that it left."""
        if self._lent:
            self._state, self._lent = self._state.copy(), False
        return self._state

    def define(self, function: Function) -> Function:
        """Add an instruction to this machine, or replace one, under the function's name."""
        instruction = Instruction(function)
        self._instructions[instruction.name] = instruction
        return function

    def start(self, program: str, stops: Iterable[int | str] = ()) -> Run:
        """A run that stands before its first instruction, ready to be stepped."""
        assembled = assemble(program, self._instructions, self._state)
        places = assembled.stops(stops)
        state, self._lent = self._own_state(), True
        return Run(assembled, state, places, lambda: self._state is state)

    def run(self, program: str, stops: Iterable[int | str] = (), limit: int = LIMIT) -> Run:
        """Run a program to its end, a fault or the limit, or to just before a line in `stops`."""
        run = self.start(program, stops)
        return run if run.at_a_stop else run.resume(limit)

    def resized(self, section_size: int) -> "Machine":
        """A new machine with this one's memory, scalars and instructions, and empty vectors."""
        banks = self._state.banks
        other = Machine(
            len(banks[MEMORY]), section_size, len(banks[SCALARS]), len(self._state.vectors)
        )
        other._state.banks.update({bank: banks[bank][:] for bank in (MEMORY, SCALARS)})
        other._instructions = dict(self._instructions)
        return other

    def __getattr__(self, name: str) -> Callable[..., None]:
        known = self.__dict__.get("_instructions", {})
        if name.upper() not in known:
            raise AttributeError(f"A machine has no {name}.{nearest(name.upper(), known)}")
        return partial(self._call, known[name.upper()])

    def _call(self, instruction: Instruction, *given: object) -> None:
        if "label" in instruction.kinds:
            raise CourseError(
                f"{instruction.name} needs a label to go to, so it works only in a program."
            )
        operands, state = instruction.operands(given, self._state), self._own_state()
        execute(instruction, operands, Wiring(state), state)

    def picture(self) -> Picture:
        return pictures.machine(self._state.banks, {})

    def __repr__(self) -> str:
        return pictures.text(self._state.banks)

    def _repr_html_(self) -> str:
        return self.picture()._repr_html_()


def _flat(values: Any) -> Iterable[Any]:
    values = values.tolist() if hasattr(values, "tolist") else values
    if isinstance(values, str | dict | set) or not isinstance(values, Iterable):
        yield values
        return
    for item in values:
        yield from item if isinstance(item, list | tuple) else [item]
