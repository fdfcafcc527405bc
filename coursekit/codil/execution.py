"""Run CODIL text, and keep a record of every decision."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from coursekit.codil import advice, pictures
from coursekit.codil.decisions import Decision, record
from coursekit.codil.formats import Sentence, Vocabulary, lines_of, sentences, slip_for, statement
from coursekit.codil.language import SYSTEM_WORDS, Quoted, changes_itself, outcome_of, plain, stated
from coursekit.codil.obtaining import Reader
from coursekit.codil.unit import CheckedUnit
from coursekit.core.codil import Fault, File, Files, Statement, is_number, read
from coursekit.display import Draw, Film, Picture
from coursekit.display.result import Result
from coursekit.errors import CourseError
from coursekit.search import rules
from coursekit.words import count, quote

LIMIT = 100_000
CONTEMPLATE = "MEMORY.\n$CHANGED; CONTEMPLATE."


def run(
    text: str,
    obtainable: Mapping[str, object] | None = None,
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
    variables = (obtainable or {}).items()
    reader = Reader({n.upper(): one.files for n, one in variables if isinstance(one, Execution)})
    parts = list(reader.parts(text, None if folder is None else Path(folder)))
    typed = tuple(part for part in parts if isinstance(part, Statement))
    contemplate = tuple(statement(Sentence(s.text, 0)) for s in sentences(lines_of(CONTEMPLATE)))
    unit = CheckedUnit({"CONTEMPLATE": contemplate}, rules.limit(limit))
    steps = record(unit, typed)
    files: dict[str, File] = {}
    try:
        for part in parts:
            if isinstance(part, Statement):
                read(unit, part)
            else:
                files |= part
                unit.files |= part
        outcome, reason = "done", f"{count(len(steps), 'decision')} made."
        if not typed:
            reason = f"{count(len(files), 'file')} created, and nothing else to do."
    except Fault as fault:
        place = f" in {unit.open_files[-1]}" if unit.open_files else ""
        outcome, reason = outcome_of(fault), f"Line {fault.line}{place}: {fault}"
    return Execution(
        outcome,
        " ".join([reason, *_remarks(unit, typed, files)]),
        unit.printed,
        [(name, plain(value)) for name, value in unit.facts.stack],
        [(repr(entry.content), int(entry.activity)) for entry in unit.memory.entries],
        files,
        steps,
        [stated(fact) for fact in unit.facts.stack],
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
    remarks += list(_on_joining(words, known))[:2]
    used = {*known, *words.asked}
    on_saying = [one for file in (typed, *files.values()) for one in _on_saying(file, words, used)]
    remarks += on_saying[:2]
    if unit.crowded_out:
        lost = count(len(unit.crowded_out), "statement")
        remarks.append(f"MEMORY was full and lost {lost}, such as {unit.crowded_out[0]}")
    return remarks


def _on_joining(words: Vocabulary, known: list[str]) -> Iterator[str]:
    """Where a test has AND or OR beside a word that the text also uses by itself."""
    given = {*known, *words.given}.union(*words.values_given.values())
    values = [pair for asked in words.values_asked.values() for pair in asked.items()]
    for word, line in [*words.asked.items(), *values]:
        parts = re.split(" (AND|OR) ", word) if type(word) is str else []
        if len(parts) > 1 and word not in known and given.intersection(parts):
            yield f"Line {line}: {advice.WRONG_JOINS[parts[1]]}"


def _on_saying(file: File, words: Vocabulary, used: set[str]) -> Iterator[str]:
    """Where a SAY may say less than was meant, or a name in place of its value."""
    for one, following in zip(file, [*file[1:], None]):
        say = one.items[-1]
        if say.name != "SAY":
            continue
        if following and following.line == one.line and advice.ends_in_bare_words(say.text):
            last = following.items[-1]
            if not last.relation and last.name not in used:
                yield f"Line {one.line}: {last.text} is taken as a fact. {advice.A_STOP_ENDS_SAY}"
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
    _facts_as_text: list[str] = field(compare=False)

    def details(self) -> str:
        lines = self.printed[:40]
        if len(self.printed) > 40:
            lines.append(f"… and {count(len(self.printed) - 40, 'more line')}")
        return "\n".join(lines)

    def picture(self) -> Picture:
        return pictures.ending(self._facts_as_text, self.memory)

    def film(self, draw: Draw | None = None) -> Film:
        """One frame for each decision."""
        ending = f"{self.heading()} {self.reason}"
        if not self.steps:
            return Film(range(1), lambda _: self.picture().saying(ending))
        lines = max(len(step.file) for step in self.steps)
        facts = max(len(step.facts) for step in self.steps)

        def frame(number: int) -> Picture:
            step = self.steps[number - 1]
            caption = f"Step {number:,}: {step.caption()}"
            if number == len(self.steps) and not self:
                caption += f" {ending}"
            return pictures.frame(step, self.printed, lines, facts).saying(caption)

        return Film(range(1, len(self.steps) + 1), frame)
