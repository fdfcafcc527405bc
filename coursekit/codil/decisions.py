"""The record of a run: each decision of the unit, and its caption."""

from typing import NamedTuple

from coursekit.codil.language import COMMANDS, stated
from coursekit.codil.unit import CheckedUnit
from coursekit.core.codil import Fact, File, Statement
from coursekit.words import count, series


class Decision(NamedTuple):
    """One decision of the unit, with all that a picture of it needs."""

    name: str  # of the file that is being read; empty for the text itself
    file: File
    depth: int
    statement: Statement
    place: int  # of the item in the statement
    decision: str
    facts: tuple[Fact, ...]
    touched: tuple[str, ...]  # the names that it read
    made: int  # how many of the newest facts this step added
    activities: tuple[int, ...]  # of the statements, where the file is MEMORY
    printed: int  # how many lines so far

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
            obeyed = f"{item.text} is last, so it is obeyed."
            if item.name in COMMANDS:
                return obeyed
            effect = f"{new} joins the facts." if self.made else "The facts say that already."
            return f"{obeyed} {effect}"
        evidence = []
        for name in self.touched:
            if item.measure and name == item.name:
                amount = sum(other == name for other, _ in self.facts)
                evidence.append(f"{count(amount, 'fact')} named {name}")
            elif name in known:
                evidence.append(stated((name, known[name])))
            else:
                evidence.append(f"nothing about {name}")
        why = f": the facts have {series(evidence)}" if evidence else ""
        if self.decision == "false":
            return f"{item.text} is false{why}. That ends the statement."
        last = self.place == len(items) - 1
        return f"{item.text} is true{why}. " + (f"So {self.name} is true." if last else "Read on.")


def record(unit: CheckedUnit, text: File) -> list[Decision]:
    """A list that grows as the unit decides. Steps share whatever has not changed between them."""
    steps: list[Decision] = []

    def observe(statement: Statement, place: int, decision: str) -> None:
        name = unit.open_files[-1] if unit.open_files else ""
        file, facts = unit.file_named(name) if name else text, tuple(unit.facts.stack)
        activities = tuple(int(e.activity) for e in unit.memory.entries) if name == "MEMORY" else ()
        old = {id(fact) for fact in steps[-1].facts} if steps else set()
        made = sum(id(fact) not in old for fact in facts)
        if steps:
            earlier = steps[-1]
            file = earlier.file if name == "MEMORY" and earlier.file == file else file
            activities = earlier.activities if earlier.activities == activities else activities
            facts = earlier.facts if not made and len(facts) == len(earlier.facts) else facts
        touched = tuple(n for n, how in unit.facts.touched.items() if how == "read")
        unit.facts.touched.clear()
        depth, lines = len(unit.open_files), len(unit.printed)
        step = Decision(
            name, file, depth, statement, place, decision, facts, touched, made, activities, lines
        )
        steps.append(step)

    unit.observer = observe
    return steps
