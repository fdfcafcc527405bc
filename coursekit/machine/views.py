"""A workbench for writing programs, pictures of memory, and a plot of what programs cost."""

import re
from collections.abc import Callable, Iterable, Mapping

import ipywidgets

from coursekit.core.machine import MEMORY
from coursekit.display import Film, Picture, chart
from coursekit.display.box import Box, button
from coursekit.display.workbench import Trial, Workbench
from coursekit.errors import CourseError
from coursekit.machine import pictures
from coursekit.machine.computer import Execution, Machine
from coursekit.machine.state import numbered
from coursekit.words import quote

_CELLS = 100
_LIMIT = 2_000  # steps; the program is run again at every key


class MachineBench(Workbench):
    """Each edit runs the program afresh, on a copy of the machine as it was given."""

    def __init__(self, machine: Machine, program: str) -> None:
        self.machine = machine.resized(machine.section_size)
        self._pauses: list[int] = []  # the steps at which a stop is next
        self._cycles = 0
        size, style = machine.section_size, {"description_width": "auto"}
        self.size = ipywidgets.IntSlider(
            size, 1, max(10, size), description="Section size", style=style
        )
        self.stops = Box(label="Stops", placeholder="lines or labels", width="200px")
        self.previous_stop = button(
            self._to_previous_stop, "Run backwards to a stop", "Previous stop"
        )
        self.next_stop = button(self._to_next_stop, "Run on to a stop", "Next stop")
        super().__init__(
            "program",
            program,
            "The program",
            {"section size": self.size, "stops": self.stops},
            [self.size, self.stops, self.previous_stop, self.next_stop],
        )

    def load(self, film: Film, step: int | None = None) -> None:
        super().load(film, step)
        self.total.value += f" steps, {self._cycles:,} cycles"

    def _stops(self) -> list[int | str]:
        words = self.stops.value.replace(",", " ").split()
        return [int(word) if word.isdecimal() and len(word) < 9 else word for word in words]

    def blank(self) -> Picture:
        return self.machine.resized(self.size.value).picture()

    def trial(self, text: str) -> Trial:
        self._pauses, self._cycles = [], 0
        # A program's lines count from its first that is not blank, and the editor's from the top.
        program = "#" + text if re.match(r"[ \t]*\n", text) else text
        run = self.machine.resized(self.size.value).run(program, limit=_LIMIT)
        replay, remark = run.replay(), ""
        replay.is_clickable = True
        for stop in self._stops():  # a stop is no part of the program, and must not break it
            try:
                replay.stops |= run.program.stops([stop])
            except CourseError:
                remark = f" The stop {quote(stop)} is not used: no line has that number or label."
        self._pauses = [n for n in range(run.steps + 1) if replay.next_after(n) in replay.stops]
        self._cycles = run.cycles
        return Trial(replay.film(repr(run)), repr(run) + remark, not run)

    def pick(self, part: str) -> None:
        """A click on a line sets a stop there, or takes it off."""
        stops, line = self._stops(), int(part)
        stops = [stop for stop in stops if stop != line] if line in stops else [*stops, line]
        self.stay()
        self.work.end_run()
        self.stops.value = " ".join(map(str, stops))

    def _to_next_stop(self) -> None:
        self.go_to(min((s for s in self._pauses if s > self.slider.value), default=self.slider.max))

    def _to_previous_stop(self) -> None:
        self.go_to(max((s for s in self._pauses if s < self.slider.value), default=0))


def workbench(machine: Machine, program: str) -> MachineBench:
    """Edit a program, set its section size and stops, and play it both ways."""
    return MachineBench(machine, program)


def memory(
    cells: Mapping[int, float], pointers: Iterable[int] = (), marked: Iterable[int] = ()
) -> Picture:
    """A dictionary from addresses to numbers, with an arrow from each pointer."""
    if not isinstance(cells, Mapping):
        raise CourseError("Give a dictionary from addresses to numbers, such as {26: 10}.")
    machine = Machine(_CELLS)
    for address, number in cells.items():
        machine.set_memory(address, number)
    sources = [numbered(cell, _CELLS, "address") for cell in pointers]
    held = machine.read_memory(1, _CELLS)
    said = f"A memory with {_CELLS - held.count(None)} of its {_CELLS} cells written."
    for cell in sources:
        said += f" Cell {cell} holds {pictures.figure(held[cell - 1])}."
    marks = {(MEMORY, cell): "read" for cell in marked}
    return pictures.memory_grid(held, marks, sources).saying(said)


def matrix(machine: Machine, address: int, rows: int, columns: int) -> Picture:
    """The matrix that begins at this address, beside the cells that hold it."""
    sizes = range(1, pictures.ROW + 1)
    if rows not in sizes or columns not in sizes or rows * columns not in sizes:
        raise CourseError(
            f"A matrix of {quote(rows)} by {quote(columns)} cannot be drawn. "
            f"Give whole numbers that make 1 to {pictures.ROW} cells."
        )
    return pictures.matrix(machine.read_memory(address, rows * columns), int(address), int(columns))


def cycles_plot(
    programs: Mapping[str, Callable[[int], Execution]],
    lengths: Iterable[int],
    per_item: bool = False,
) -> Picture:
    """Cycles against vector length. Each program is a function from a length to a finished run."""
    lengths = [length for length in lengths if length or not per_item]
    if not lengths:
        raise CourseError("Give some lengths to plot, such as range(1, 25).")
    lines: dict[str, dict[int, float]] = {name: {} for name in programs}
    for name, run_on in programs.items():
        for length in lengths:
            if not (run := run_on(length)):
                raise CourseError(f"{name} does not finish at length {length}. {run!r}")
            lines[name][length] = run.cycles / (length if per_item else 1)
    return chart.lines(lines, "vector length", "cycles for each item" if per_item else "cycles")
