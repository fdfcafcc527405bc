"""The machine at any step of a run, wound to and fro on a copy of its own."""

from collections.abc import Collection, Sequence
from functools import cache

from coursekit.display import Film, Picture
from coursekit.machine import pictures
from coursekit.machine.program import Program
from coursekit.machine.state import COUNT, MASK, MEMORY, SCALARS, Cells, Place, State, Step
from coursekit.words import series


class Replay:
    def __init__(
        self,
        program: Program,
        state: State,
        history: Sequence[Step],
        next_statement: int,
        stops: Collection[int],
        faulted: bool,
    ) -> None:
        self.program, self.stops = program, stops
        self._state, self._history = state.copy(), list(history)
        self.next = [*(step.at for step in history), next_statement]  # what is next after each step
        self.last = len(history) + faulted
        self._undone: list[tuple[tuple[Place, Cells], ...]] = []

    def state_at(self, step: int) -> State:
        while (now := len(self._history) - len(self._undone)) != min(step, len(self._history)):
            if now > step:
                self._undone.append(self._state.undo(self._history[now - 1].writes))
            else:
                self._state.undo(self._undone.pop())
        return self._state

    def picture(self, step: int, wrong: Collection[tuple[str, int]] = ()) -> Picture:
        """The machine after a step, marking what that step read and wrote, or else `wrong`."""
        state, statements = self.state_at(step), self.program.statements
        done = self._history[step - 1] if 0 < step <= len(self._history) else None
        marks = dict.fromkeys(wrong, "wrong")
        if done and not wrong:
            marks = {(p.bank, cell): "read" for p in done.reads for cell in p.cells}
            marks |= {(p.bank, cell): "written" for p, _ in done.writes for cell in p.cells}
        following = self.next[min(step, len(self._history))]
        line = statements[following].line if following < len(statements) else None
        faulty = step > len(self._history)
        listing = pictures.Listing(
            self.program.lines,
            current=line if faulty else statements[done.at].line if done and not wrong else None,
            faulty=faulty,
            following=None if faulty else line,
            stops={statements[stop].line for stop in self.stops if stop < len(statements)},
        )
        return pictures.machine(state.banks, marks, listing)

    def caption(self, step: int) -> str:
        if step > len(self._history):
            return ""
        if not step:
            return "Nothing has run yet."
        done, banks = self._history[step - 1], self.state_at(step).banks
        statement = self.program.statements[done.at]
        effects = [f"reads {series(dict.fromkeys(map(_name, done.reads)))}"] if done.reads else []
        written: dict[str, list[str]] = {}
        for place, _ in done.writes:
            values = written.setdefault(_name(place), [])
            values += [pictures.figure(banks[place.bank][cell - 1]) for cell in place.cells[:9]]
        for name, values in list(written.items())[:3]:
            effects.append(f"writes {' '.join(values[:8])}{' …' * (len(values) > 8)} to {name}")
        if self.next[step] != done.at + 1:
            effects.append("jumps")
        elif "label" in statement.instruction.kinds:
            effects.append("does not jump")
        what = "; ".join(effects) or "has no items to work on"
        clock = f"Cycles so far: {done.cycles:,}."
        return f"Step {step:,}, line {statement.line}: {statement.text} {what}. {clock}"

    def film(self, ending: str) -> Film:
        def draw(step: int) -> Picture:
            caption = f"{self.caption(step)} {ending if step == self.last else ''}"
            return self.picture(step).saying(caption.strip())

        # The two ends are kept, since winding from one to the other is the slowest move.
        ends = cache(draw)
        ends(self.last)
        return Film(range(self.last + 1), lambda n: ends(n) if n in (0, self.last) else draw(n))


def _name(place: Place) -> str:
    cells = place.cells
    if place.bank != MEMORY:
        names = {SCALARS: f"S{cells[0]}", COUNT: "the count", MASK: "the mask"}
        return names.get(place.bank, place.bank)
    if len(cells) == 1:
        return f"cell {cells[0]}"
    return f"cells {cells[0]}–{cells[-1]}" + f" by {cells.step}" * (cells.step != 1)
