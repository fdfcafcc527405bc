"""The record of a run: one step for each decision of the unit."""

from collections.abc import Sequence
from typing import NamedTuple

from coursekit.codil.pictures import MOST_LINES, MOST_PRINTED, Scene
from coursekit.codil.syntax import COMMANDS, File, Statement
from coursekit.codil.unit import Unit
from coursekit.codil.values import Fact, stated
from coursekit.words import count, series


class Step(NamedTuple):
    name: str  # of the file that is being read; empty for the text itself
    file: File
    depth: int
    statement: Statement
    place: int  # of the item in the statement
    decision: str
    facts: tuple[Fact, ...]
    touched: tuple[str, ...]
    made: int  # how many of the newest facts this step added
    activities: tuple[int, ...]  # of the statements, where the file is MEMORY
    printed: int

    def caption(self) -> str:
        items, known = self.statement.items, dict(self.facts)
        item, unknown = items[self.place], [name for name in self.touched if name not in known]
        new = series(map(stated, self.facts[len(self.facts) - self.made :]))
        if self.decision in ("command", "condition"):
            return f"{item.name} is a file. Read it as a {self.decision}."
        if self.decision == "record":
            return f"the next record of {item.values[0]} goes on the facts: {new}."
        if self.decision == "nothing":
            why = f"{unknown[-1]} is not known" if unknown else "it lacks an exact number"
            return f"{item.text} is last, but {why}, so nothing is done."
        if self.decision == "obeyed":
            effect = f" {new} joins the facts." if self.made else " The facts say that already."
            return f"{item.text} is last, so it is obeyed.{effect * (item.name not in COMMANDS)}"
        evidence = [
            f"{count(sum(n == name for n, _ in self.facts), 'fact')} named {name}"
            if item.measure and name == item.name
            else stated((name, known[name]))
            if name in known
            else f"nothing about {name}"
            for name in self.touched
        ]
        why = f": the facts have {series(evidence)}" if evidence else ""
        if self.decision == "false":
            return f"{item.text} is false{why}. That ends the statement."
        last = self.place == len(items) - 1
        return f"{item.text} is true{why}. " + (f"So {self.name} is true." if last else "Read on.")

    def scene(self, printed: Sequence[str]) -> Scene:
        newest = {name: index for index, (name, _) in enumerate(self.facts)}
        marks = {newest[name]: "read" for name in self.touched if name in newest}
        marks |= dict.fromkeys(range(len(self.facts) - self.made, len(self.facts)), "written")
        title = f"the file {self.name}" if self.name else "the text"
        line = next((n for n, one in enumerate(self.file) if one is self.statement), 0)
        top = max(0, min(line - MOST_LINES // 2, len(self.file) - MOST_LINES))
        if len(self.file) > MOST_LINES:
            title += f", statements {top + 1} to {top + MOST_LINES} of {len(self.file)}"
        return Scene(
            title + f", {self.depth} files deep" * (self.depth > 1),
            [[item.text for item in one.items] for one in self.file[top : top + MOST_LINES]],
            line - top,
            self.place,
            self.decision,
            [stated(fact) for fact in self.facts],
            marks,
            self.activities[top : top + MOST_LINES],
            printed[max(0, self.printed - MOST_PRINTED) : self.printed],
        )


class Recorder:
    """Observes a unit. Steps share whatever has not changed between them."""

    def __init__(self, unit: Unit, text: File) -> None:
        self.unit, self.text = unit, text
        self.steps: list[Step] = []

    def __call__(self, statement: Statement, place: int, decision: str) -> None:
        unit, facts = self.unit, self.unit.facts
        name = unit.open_files[-1] if unit.open_files else ""
        file, stack = unit.file(name) if name else self.text, tuple(facts.stack)
        activities = tuple(int(e.activity) for e in unit.memory.entries) if name == "MEMORY" else ()
        earlier = self.steps[-1] if self.steps else None
        old = {id(fact) for fact in earlier.facts} if earlier else set()
        if earlier:
            file = earlier.file if name == "MEMORY" and earlier.file == file else file
            activities = earlier.activities if earlier.activities == activities else activities
        made = sum(id(fact) not in old for fact in stack)
        if earlier and not made and len(stack) == len(earlier.facts):
            stack = earlier.facts
        touched = tuple(n for n, how in facts.touched.items() if how == "read")
        facts.touched.clear()
        depth, lines = len(unit.open_files), len(unit.printed)
        self.steps.append(
            Step(
                name,
                file,
                depth,
                statement,
                place,
                decision,
                stack,
                touched,
                made,
                activities,
                lines,
            )
        )
