"""A program on its way through a machine. It can be stepped forwards and back."""

from collections.abc import Callable
from typing import Literal

from coursekit.display import Draw, Film, Picture
from coursekit.display.result import Result
from coursekit.errors import CourseError
from coursekit.machine.executing import execute
from coursekit.machine.program import Program
from coursekit.machine.replay import Replay
from coursekit.machine.state import State, Step
from coursekit.machine.wiring import Fault, Wiring
from coursekit.search import rules
from coursekit.words import count, quote

LIMIT = 200_000
_MOST_ITEMS = 10_000_000  # overwritten in one go; with very long sections this is the nearer limit

Outcome = Literal["done", "fault", "limit", "stop"]


class Run(Result):
    """Truthy when the program is done. Stepping it changes the machine, and returns the run."""

    def __init__(
        self, program: Program, state: State, stops: set[int], is_current: Callable[[], bool]
    ) -> None:
        self.program, self._state, self._is_current = program, state, is_current
        self._stops = stops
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
        statements = self.program.statements
        return statements[self._next].line if self._next < len(statements) else None

    @property
    def at_a_stop(self) -> bool:
        return self._next in self._stops

    def step(self) -> "Run":
        """Carry out one instruction."""
        return self._go(1, "stop")

    def resume(self, limit: int = LIMIT) -> "Run":
        """Go on to the end, or to just before the next stop, for at most `limit` more steps."""
        return self._go(rules.limit(limit), "limit")

    def back(self) -> "Run":
        """Take back the last instruction, if there is one."""
        self._require_current()
        if self._history:
            step = self._history.pop()
            self._state.undo(step.writes)
            self._next, self._fault, self.outcome = step.at, "", "stop"
        return self

    def _require_current(self) -> None:
        if not self._is_current():
            raise CourseError(
                "The machine has been changed since this run, so the run cannot move. It can "
                "still be played. To go on, run the program again."
            )

    def _go(self, limit: int, when_spent: Outcome) -> "Run":
        self._require_current()
        statements, wiring = self.program.statements, Wiring(self._state)
        self._fault, self.outcome = "", when_spent
        room = _MOST_ITEMS * max(1, limit // LIMIT)
        for _ in range(limit):
            if self._next == len(statements) or room < 0:
                break
            statement = statements[self._next]
            try:
                cycles = execute(statement.instruction, statement.operands, wiring, self._state)
                if wiring.target is not None and wiring.target not in self.program.labels:
                    self._state.undo(tuple(wiring.writes))
                    raise Fault(f"There is no label {quote(wiring.target)} to jump to.")
            except Fault as fault:
                self._fault, self.outcome = str(fault), "fault"
                break
            step = Step(self._next, self.cycles + cycles, tuple(wiring.reads), tuple(wiring.writes))
            self._history.append(step)
            room -= sum(len(old) + 5 for _, old in step.writes)
            self._next = self.program.labels[wiring.target] if wiring.target else self._next + 1
            if self._next in self._stops:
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
        loop = " Does its loop ever end?" * (self.outcome == "limit")
        return f"After {effort}, line {self.line} is next: {text}.{loop}"

    def replay(self) -> Replay:
        return Replay(
            self.program, self._state, self._history, self._next, self._stops, bool(self._fault)
        )

    def film(self, draw: Draw | None = None) -> Film:
        """The machine before the first step, after each, and at a fault."""
        return self.replay().film(repr(self))

    def picture(self) -> Picture:
        replay = self.replay()
        return replay.picture(replay.last).saying(repr(self))
