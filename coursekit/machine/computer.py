"""The vector computer as a notebook meets it: the machine, and a program run on it.

Each step records what it overwrote, so that a run can go backwards as well as forwards.
"""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import Any, Literal, TypeVar

from coursekit import guard
from coursekit.core import machine as core
from coursekit.core.machine import COUNT, MASK, MEMORY, SCALARS, Cells, Number
from coursekit.display import Draw, Film, Picture, palette
from coursekit.display.result import Result
from coursekit.errors import CourseError
from coursekit.machine import pictures
from coursekit.machine.formats import Instruction, Program, assemble
from coursekit.machine.state import (
    Banks,
    CheckedMachine,
    InstructionFault,
    Step,
    copy_of,
    numbered,
    storable,
    undo,
    vector_names,
)
from coursekit.search import rules
from coursekit.words import count, did_you_mean, quote

_SECONDS = 3  # for one call of a learner's own instruction
_TRUSTED = frozenset(core.INSTRUCTIONS)

LIMIT = 200_000
_MOST_ITEMS = 10_000_000  # overwritten in one go; with very long sections this is the nearer limit

Outcome = Literal["done", "fault", "limit", "stop"]
Function = TypeVar("Function", bound=Callable[..., object])


def execute(instruction: Instruction, m: CheckedMachine, *operands: Any) -> None:
    """Carry out one instruction, wholly or not at all. `m` notes what it read and overwrote."""
    m.reads.clear()
    m.writes.clear()
    try:
        if instruction.function in _TRUSTED or guard.is_active():
            instruction.function(m, *operands)
        else:
            _call_guarded(instruction, m, operands)
    except BaseException:
        undo(m.banks, m.writes)
        raise


def _call_guarded(instruction: Instruction, m: CheckedMachine, operands: tuple[Any, ...]) -> None:
    """Call a learner's instruction, and turn an exception or an endless loop into a fault."""
    ending = guard.guarded(partial(instruction.function, m, *operands), _SECONDS)
    print(ending.printed, end="")
    if isinstance(ending.error, InstructionFault):
        raise ending.error
    if ending.mistake:
        name = instruction.function.__name__
        raise InstructionFault(f"{name} {ending.what}. {ending.where}".strip())


class Machine:
    """Addresses and registers count from 1. Each instruction is a method too.

    >>> machine = Machine()
    >>> machine.run("SETS S1 6 \\n MULTS S1 S1 S1 \\n STORES S1 2")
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
        self._banks = core.blank_banks(
            _size("memory", memory, 10_000_000),
            _size("scalar_registers", scalar_registers, 256),
            _size("vector_registers", vector_registers, 256),
            _size("section_size", section_size, 4096),
        )
        self._is_shared = False  # whether a run holds these banks
        self._instructions = {i.name: i for i in map(Instruction, core.INSTRUCTIONS)}

    @property
    def section_size(self) -> int:
        return len(self._banks[MASK])

    @property
    def count(self) -> int:
        return int(self._banks[COUNT][0] or 0)

    @property
    def mask(self) -> Cells:
        return self._banks[MASK][:]

    def scalar(self, number: int) -> Number | None:
        cells = self._banks[SCALARS]
        return cells[numbered(number, len(cells), "scalar register") - 1]

    def vector(self, number: int) -> Cells:
        """A whole vector register, with whatever is left over beyond the count."""
        names = vector_names(self._banks)
        return self._banks[names[numbered(number, len(names), "vector register") - 1]][:]

    def read_memory(self, address: int, length: int = 1) -> Cells:
        """A list of cells, with None for one that has never been written."""
        return self._banks[MEMORY][self._span(address, length)]

    def set_memory(self, address: int, values: Number | Iterable[Any]) -> None:
        """Put one number, or several, into memory. A matrix goes in row by row."""
        items = islice(_flat(values), len(self._banks[MEMORY]) + 1)
        numbers = [storable(item) for item in items]
        span = self._span(address, len(numbers))
        self._banks_to_change()[MEMORY][span] = numbers

    def _span(self, address: int, length: int) -> slice:
        size = len(self._banks[MEMORY])
        first = numbered(address, size, "address")
        if storable(length) not in range(size - first + 2):
            raise CourseError(
                f"Memory ends at {size:,}, so from address {first:,} there is room for 0 to "
                f"{size - first + 1:,} cells, and not {quote(length)}."
            )
        return slice(first - 1, first - 1 + int(length))

    def _banks_to_change(self) -> Banks:
        """The banks, copied first if a run holds them, so that the run can still be played."""
        if self._is_shared:
            self._banks, self._is_shared = copy_of(self._banks), False
        return self._banks

    def define(self, function: Function) -> Function:
        """Add an instruction to this machine, or replace one, under the function's name."""
        instruction = Instruction(function)
        self._instructions[instruction.name] = instruction
        return function

    def start(self, program: str, stops: Iterable[int | str] = ()) -> "Execution":
        """A run that stands before its first instruction, ready to be stepped."""
        assembled = assemble(program, self._instructions, self._banks)
        statements = assembled.stops(stops)
        banks = self._banks_to_change()
        self._is_shared = True
        return Execution(assembled, banks, statements, lambda: self._banks is banks)

    def run(self, program: str, stops: Iterable[int | str] = (), limit: int = LIMIT) -> "Execution":
        """Run a program to its end, a fault or the limit, or to just before a line in `stops`."""
        run = self.start(program, stops)
        return run if run.at_a_stop else run.resume(limit)

    def resized(self, section_size: int) -> "Machine":
        """A new machine with this one's memory, scalars and instructions, and empty vectors."""
        memory, scalars = self._banks[MEMORY][:], self._banks[SCALARS][:]
        other = Machine(len(memory), section_size, len(scalars), len(vector_names(self._banks)))
        other._banks |= {MEMORY: memory, SCALARS: scalars}
        other._instructions = dict(self._instructions)
        return other

    def __getattr__(self, name: str) -> Callable[..., None]:
        known = self.__dict__.get("_instructions", {})
        if name.upper() not in known:
            raise AttributeError(f"A machine has no {name}.{did_you_mean(name.upper(), known)}")
        return partial(self._call, known[name.upper()])

    def _call(self, instruction: Instruction, *given: object) -> None:
        if "label" in instruction.kinds:
            raise CourseError(
                f"{instruction.name} needs a label to go to, so it works only in a program."
            )
        operands = instruction.operands(given, self._banks)
        execute(instruction, CheckedMachine(self._banks_to_change()), *operands)

    def picture(self, pointers: Iterable[int] = ()) -> Picture:
        """With an arrow from each of these cells to the cell whose address it holds."""
        cells = [numbered(cell, len(self._banks[MEMORY]), "address") for cell in pointers]
        return pictures.machine(self._banks, {}, pointers=cells)

    def __repr__(self) -> str:
        return pictures.text(self._banks)

    def _repr_html_(self) -> str:
        return self.picture()._repr_html_()


def _size(name: str, size: int, most: int) -> int:
    try:
        return numbered(size, most, name)
    except InstructionFault:
        raise CourseError(
            f"{name} is {quote(size)}. Give a whole number from 1 to {most:,}."
        ) from None


def _flat(values: Any) -> Iterable[Any]:
    values = values.tolist() if hasattr(values, "tolist") else values
    if isinstance(values, str | dict | set) or not isinstance(values, Iterable):
        yield values
        return
    for item in values:
        yield from item if isinstance(item, list | tuple) else [item]


class Execution(Result):
    """One run of a program. Truthy when done. Stepping changes the machine, and returns the run."""

    outcomes = {**Result.outcomes, "stop": ("Stopped.", palette.BLUE)}

    def __init__(
        self, program: Program, banks: Banks, stops: set[int], is_current: Callable[[], bool]
    ) -> None:
        self.program, self._banks, self._is_current = program, banks, is_current
        self._stops = stops
        self._lines = [(partial(execute, s.instruction), *s.operands) for s in program.statements]
        self._history: list[Step] = []
        self._next, self._fault = 0, ""
        self.outcome: Outcome = "stop" if program.statements else "done"

    @property
    def steps(self) -> int:
        return len(self._history)

    @property
    def cycles(self) -> int:
        return self._history[-1].cycles if self._history else 0

    @property
    def line(self) -> int | None:
        """The line that is next to run, or that is at fault; None at the end."""
        return self.program.line_of(self._next)

    @property
    def at_a_stop(self) -> bool:
        return self._next in self._stops

    def step(self) -> "Execution":
        """Carry out one instruction."""
        return self._go(1, "stop")

    def resume(self, limit: int = LIMIT) -> "Execution":
        """Go on to the end, or to just before the next stop, for at most `limit` more steps."""
        return self._go(rules.limit(limit), "limit")

    def back(self) -> "Execution":
        """Take back the last instruction, if there is one."""
        self._require_current()
        if self._history:
            step = self._history.pop()
            undo(self._banks, step.writes)
            self._next, self._fault, self.outcome = step.at, "", "stop"
        return self

    def _require_current(self) -> None:
        if not self._is_current():
            raise CourseError(
                "The machine has been changed since this run, so the run cannot move. It can "
                "still be played. To go on, run the program again."
            )

    def _go(self, limit: int, at_the_limit: Outcome) -> "Execution":
        self._require_current()
        statements, labels = self.program.statements, self.program.labels
        m = CheckedMachine(self._banks, labels)
        steps = core.run(m, self._lines, labels, self._next)
        self._fault, self.outcome = "", at_the_limit
        items_left = _MOST_ITEMS * max(1, limit // LIMIT)
        for _ in range(limit):
            if self._next == len(statements) or items_left < 0:
                break
            at = self._next
            cycles = self.cycles + core.cycles(statements[at].instruction.is_vector, m.count)
            try:
                self._next = next(steps)
            except InstructionFault as fault:
                self._fault, self.outcome = str(fault), "fault"
                break
            self._history.append(Step(at, cycles, tuple(m.reads), tuple(m.writes)))
            items_left -= sum(len(old) + 5 for _, _, old in m.writes)
            if self.at_a_stop:
                self.outcome = "stop"
                break
        if self._next == len(statements):
            self.outcome = "done"
        return self

    @property
    def reason(self) -> str:  # type: ignore[override]
        effort = f"{count(self.steps, 'step')} and {count(self.cycles, 'cycle')}"
        if self.outcome == "done":
            return f"It took {effort}."
        text = self.program.statements[self._next].text
        if self.outcome == "fault":
            return f"Line {self.line}, {text}: {self._fault} That instruction has changed nothing."
        loop = " Does its loop ever end?" if self.outcome == "limit" else ""
        return f"After {effort}, line {self.line} is next: {text}.{loop}"

    def replay(self) -> pictures.Replay:
        banks, history, stops = copy_of(self._banks), self._history[:], set(self._stops)
        return pictures.Replay(self.program, banks, history, self._next, stops, self._fault)

    def film(self, draw: Draw | None = None) -> Film:
        """The machine before the first step, after each, and at a fault."""
        return self.replay().film(repr(self))

    def picture(self) -> Picture:
        replay = self.replay()
        return replay.picture(replay.last).saying(repr(self))
