"""Run CODIL text, and keep a record of every decision."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from coursekit.codil import pictures
from coursekit.codil.advice import A_STOP_ENDS_SAY, ends_in_bare_words
from coursekit.codil.formats import (
    Sentence,
    Vocabulary,
    lines_of,
    sentences,
    slip_for,
    statement,
)
from coursekit.codil.language import (
    COMMANDS,
    SYSTEM_WORDS,
    Quoted,
    changes_itself,
    outcome_of,
    plain,
    stated,
)
from coursekit.codil.obtaining import Reader
from coursekit.codil.pictures import MOST_LINES, MOST_PRINTED, Scene
from coursekit.codil.unit import CheckedUnit
from coursekit.core.codil import Fact, Fault, File, Files, Statement, is_number, read
from coursekit.display import Draw, Film, Picture
from coursekit.display.result import Result
from coursekit.errors import CourseError
from coursekit.search import rules
from coursekit.words import count, quote, series

LIMIT = 100_000
CONTEMPLATE = "MEMORY.\n$CHANGED; CONTEMPLATE."


def run(
    text: str,
    obtainable: Mapping[str, Execution] | None = None,
    limit: int = LIMIT,
    folder: str | PathLike[str] | None = ".",
) -> Execution:
    """Read a text from the top. `OBTAIN = NAME` brings in the files of an earlier, named run.

    `OBTAIN = "zoo.txt"` brings in those of a text in `folder`. With None, the disk is never read.

    >>> run("PRICE = 2.5. PRICE > 2; TOTAL IS = 4 * PRICE. PRINT = TOTAL.").printed
    ['TOTAL = 10.']
    """
    if not isinstance(folder, str | PathLike | None):
        raise CourseError(f'folder is {quote(folder)}. Give the name of a folder, such as "data".')
    reader = Reader({name.upper(): one.files for name, one in (obtainable or {}).items()})
    parts = list(reader.parts(text, None if folder is None else Path(folder)))
    typed = tuple(part for part in parts if isinstance(part, Statement))
    contemplate = tuple(statement(Sentence(s.text, 0)) for s in sentences(lines_of(CONTEMPLATE)))
    unit = CheckedUnit({"CONTEMPLATE": contemplate}, rules.limit(limit))
    unit.observer = recorder = Recorder(unit, typed)
    files: dict[str, File] = {}
    try:
        for part in parts:
            if isinstance(part, Statement):
                read(unit, part)
            else:
                files |= part
                unit.files |= part
        outcome, reason = "done", f"{count(len(recorder.steps), 'decision')} made."
        if not typed:
            reason = f"{count(len(files), 'file')} created, and nothing else to do."
    except Fault as fault:
        place = f" in {unit.open_files[-1]}" if unit.open_files else ""
        outcome, reason = outcome_of(fault), f"Line {fault.line}{place}: {fault}"
    memory = [(repr(entry.content), int(entry.activity)) for entry in unit.memory.entries]
    return Execution(
        outcome,
        " ".join([reason, *_remarks(unit, typed, files)]),
        unit.printed,
        [(name, plain(value)) for name, value in unit.facts.stack],
        memory,
        files,
        recorder.steps,
        Scene(facts=[stated(fact) for fact in unit.facts.stack], memory=memory),
    )


def _remarks(unit: CheckedUnit, typed: File, files: Files) -> list[str]:
    """What may be amiss in a text that ran. An unknown name is no error in CODIL."""
    words = Vocabulary()
    words.learn(typed, "command")
    for file in files.values():
        words.learn(file, "data")
        words.learn(file, "condition")
    known = [*unit.files, *SYSTEM_WORDS]
    answerable = [*known, *words.given]
    doubts = [(n, line, answerable) for n, line in words.asked.items() if n not in words.given]
    doubts += [(n, line, known) for n, line in words.given.items() if n not in words.asked]
    remarks = [
        f"Line {line}: is {name} a slip for {closest}?"
        for name, line, others in doubts[:100]
        if name not in known and (closest := slip_for(name, others))
    ][:3]
    numbers = {name for name, value in unit.facts.stack if is_number(value)}
    for one in [*typed, *(one for file in files.values() for one in file)]:
        if len(remarks) >= 3:
            break
        for item in one.items:
            if changes_itself(item) and item is not one.items[-1]:
                remarks.append(f"Line {one.line}: {item.text} is not last, so it is only a test.")
            elif item.name in numbers and numbers.intersection(item.values):
                remarks.append(f"Line {one.line}: {item.text} is about a word. Is IS missing?")
    used = {*known, *words.asked}
    remarks += [one for file in (typed, *files.values()) for one in _on_saying(file, words, used)][
        :2
    ]
    if unit.crowded_out:
        lost = count(len(unit.crowded_out), "statement")
        remarks.append(f"MEMORY was full and lost {lost}, such as {unit.crowded_out[0]}")
    return remarks


def _on_saying(file: File, words: Vocabulary, used: set[str]) -> Iterator[str]:
    """Where a SAY may say less than was meant, or a name in place of its value."""
    for one, following in zip(file, [*file[1:], None]):
        say = one.items[-1]
        if say.name != "SAY":
            continue
        if following and following.line == one.line and ends_in_bare_words(say.text):
            last = following.items[-1]
            if not last.relation and last.name not in used:
                yield f"Line {one.line}: {last.text} is taken as a fact. {A_STOP_ENDS_SAY}"
        for word in say.values if len(say.values) > 1 else ():
            if word in words.given and not isinstance(word, Quoted):
                yield (
                    f"Line {one.line}: this says the word {word}. For its value, write "
                    f'SAY IS = JOIN("Some words ", {word}).'
                )


@dataclass(frozen=True, repr=False)
class Execution(Result):
    """What a CODIL text did. Truthy only when it ran to its end."""

    outcome: str  # "done", "fault" or "limit"
    reason: str
    printed: list[str]
    facts: list[tuple[str, Any]]  # oldest first
    memory: list[tuple[str, int]]  # each statement with its activity
    files: Files
    steps: list[Decision] = field(compare=False)
    _last: Scene = field(compare=False)

    def details(self) -> str:
        lines = self.printed[:40]
        if len(self.printed) > 40:
            lines.append(f"… and {count(len(self.printed) - 40, 'more line')}")
        return "\n".join(lines)

    def picture(self) -> Picture:
        return pictures.ending(self._last)

    def film(self, draw: Draw | None = None) -> Film:
        """One frame for each decision."""
        if not self.steps:
            return Film(
                range(1), lambda _: self.picture().saying(f"{self.heading()} {self.reason}")
            )
        size = pictures.Size(
            min(MOST_LINES, max(len(step.file) for step in self.steps)),
            min(pictures.MOST_FACTS, max(len(step.facts) for step in self.steps)),
            min(MOST_PRINTED, len(self.printed)),
        )

        def frame(number: int) -> Picture:
            step = self.steps[number - 1]
            caption = f"Step {number:,}: {step.caption()}"
            if number == len(self.steps) and not self:
                caption += f" {self.heading()} {self.reason}"
            return pictures.frame(step.scene(self.printed), size).saying(caption)

        return Film(range(1, len(self.steps) + 1), frame)


class Decision(NamedTuple):
    """One decision of the unit, with all that a picture of it needs."""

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

    def scene(self, printed: Sequence[str]) -> Scene:
        newest = {name: index for index, (name, _) in enumerate(self.facts)}
        marks = {newest[name]: "read" for name in self.touched if name in newest}
        marks |= dict.fromkeys(range(len(self.facts) - self.made, len(self.facts)), "written")
        title = f"the file {self.name}" if self.name else "the text"
        line = next((n for n, one in enumerate(self.file) if one is self.statement), 0)
        top = max(0, min(line - MOST_LINES // 2, len(self.file) - MOST_LINES))
        if len(self.file) > MOST_LINES:
            title += f", statements {top + 1} to {top + MOST_LINES} of {len(self.file)}"
        if self.depth > 1:
            title += f", {self.depth} files deep"
        return Scene(
            title,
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

    def __init__(self, unit: CheckedUnit, text: File) -> None:
        self.unit, self.text = unit, text
        self.steps: list[Decision] = []

    def __call__(self, statement: Statement, place: int, decision: str) -> None:
        unit, facts = self.unit, self.unit.facts
        name = unit.open_files[-1] if unit.open_files else ""
        file, stack = unit.file_named(name) if name else self.text, tuple(facts.stack)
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
            Decision(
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
