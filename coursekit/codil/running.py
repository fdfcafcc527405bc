"""Run CODIL text, and keep a record of every decision."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from coursekit.codil import pictures
from coursekit.codil.errors import Fault, Slip
from coursekit.codil.recording import Recorder, Step
from coursekit.codil.sentences import Sentence, lines_of, sentences
from coursekit.codil.syntax import SYSTEM_WORDS, File, Files, Statement, meant, named_by, statement
from coursekit.codil.unit import Unit
from coursekit.codil.values import is_number, plain, stated
from coursekit.codil.vocabulary import Vocabulary, slip_for
from coursekit.display import Draw, Film, Picture
from coursekit.display.result import Result
from coursekit.search import rules
from coursekit.words import count

LIMIT = 100_000
CONTEMPLATE = "MEMORY.\n$CHANGED; CONTEMPLATE."


@dataclass(frozen=True, repr=False)
class Run(Result):
    """What a CODIL text did. Truthy only when it ran to its end."""

    outcome: str  # "done", "fault" or "limit"
    reason: str
    printed: list[str]
    facts: list[tuple[str, Any]]  # oldest first
    memory: list[tuple[str, int]]  # each statement with its activity
    files: Files
    steps: list[Step] = field(compare=False)
    _last: pictures.Scene = field(compare=False)

    def details(self) -> str:
        more = [f"… and {count(len(self.printed) - 40, 'more line')}"] * (len(self.printed) > 40)
        return "\n".join(self.printed[:40] + more)

    def picture(self) -> Picture:
        return pictures.ending(self._last)

    def film(self, draw: Draw | None = None) -> Film:
        """One frame for each decision."""
        if not self.steps:
            return Film(
                range(1), lambda _: self.picture().saying(f"{self.heading()} {self.reason}")
            )
        size = pictures.Size(
            min(pictures.MOST_LINES, max(len(step.file) for step in self.steps)),
            min(pictures.MOST_FACTS, max(len(step.facts) for step in self.steps)),
            min(pictures.MOST_PRINTED, len(self.printed)),
        )

        def frame(number: int) -> Picture:
            step = self.steps[number - 1]
            caption = f"Step {number:,}: {step.caption()}"
            if number == len(self.steps) and not self:
                caption += f" {self.heading()} {self.reason}"
            return pictures.frame(step.scene(self.printed), size).saying(caption)

        return Film(range(1, len(self.steps) + 1), frame)


def run(text: str, obtainable: Mapping[str, Run] | None = None, limit: int = LIMIT) -> Run:
    """Read a text from the top. `OBTAIN = NAME` brings in the files of an earlier, named run.

    >>> run("PRICE = 2.5. PRICE > 2; TOTAL IS = 4 * PRICE. PRINT = TOTAL.").printed
    ['TOTAL = 10.']
    """
    earlier = {name.upper(): one for name, one in (obtainable or {}).items()}
    parts = list(_parts(sentences(lines_of(text)), earlier))
    typed = tuple(part for part in parts if isinstance(part, Statement))
    contemplate = tuple(statement(Sentence(s.text, 0)) for s in sentences(lines_of(CONTEMPLATE)))
    unit = Unit({"CONTEMPLATE": contemplate}, rules.limit(limit))
    unit.observer = recorder = Recorder(unit, typed)
    files: dict[str, File] = {}
    try:
        for part in parts:
            if isinstance(part, Statement):
                unit.read(part)
            else:
                files |= part
                unit.files |= part
        outcome, reason = "done", f"{count(len(recorder.steps), 'decision')} made."
        if not typed:
            reason = f"{count(len(files), 'file')} created, and nothing else to do."
    except Fault as fault:
        place = f" in {unit.open_files[-1]}" if unit.open_files else ""
        outcome, reason = fault.outcome, f"Line {fault.line}{place}: {fault}"
    memory = [(repr(entry.content), int(entry.activity)) for entry in unit.memory.entries]
    return Run(
        outcome,
        " ".join([reason, *_remarks(unit, typed, files)]),
        unit.printed,
        [(name, plain(value)) for name, value in unit.facts.stack],
        memory,
        files,
        recorder.steps,
        pictures.Scene(facts=[stated(fact) for fact in unit.facts.stack], memory=memory),
    )


def _parts(text: Iterator[Sentence], earlier: Mapping[str, Run]) -> Iterator[Statement | Files]:
    """Statements to read, and files to create, in their order."""
    for sentence in text:
        if name := named_by("OBTAIN", sentence):
            if name not in earlier:
                raise Slip(
                    sentence.line,
                    f"there is nothing called {name} to obtain. First run the cell that begins "
                    f"%%codil {name.lower()}.{meant(name, earlier)}",
                )
            yield earlier[name].files
        elif name := named_by("CREATE", sentence):
            yield {name: _file(name, sentence.line, text)}
        elif sentence.text == "END":
            raise Slip(sentence.line, "this END has no file to end. One begins CREATE = NAME.")
        else:
            yield statement(sentence)


def _file(name: str, line: int, text: Iterator[Sentence]) -> File:
    statements: list[Statement] = []
    for sentence in text:
        if sentence.text == "END":
            return tuple(statements)
        statements.append(statement(sentence))
    raise Slip(line, f"the file {name} is never closed. Put END after its last statement.")


def _remarks(unit: Unit, typed: File, files: Files) -> list[str]:
    """What may be amiss in a text that ran. An unknown name is no error in CODIL."""
    words = Vocabulary()
    words.learn(typed, "command")
    for file in files.values():
        words.learn(file, "data")
        words.learn(file, "condition")
    known = [*unit.files, *SYSTEM_WORDS]
    doubts = [(n, line, [*known, *words.given]) for n, line in words.asked.items()]
    doubts = [doubt for doubt in doubts if doubt[0] not in words.given]
    doubts += [(n, line, known) for n, line in words.given.items() if n not in words.asked]
    remarks = [
        f"Line {line}: is {name} a slip for {closest}?"
        for name, line, others in doubts[:100]
        if name not in known and (closest := slip_for(name, others))
    ][:3]
    numbers = {name for name, value in unit.facts.stack if is_number(value)}
    for one in [*typed, *(one for file in files.values() for one in file)]:
        for item in one.items if len(remarks) < 3 else ():
            if item.changes_itself and item is not one.items[-1]:
                remarks.append(f"Line {one.line}: {item.text} is not last, so it is only a test.")
            elif item.name in numbers and numbers.intersection(item.values):
                remarks.append(f"Line {one.line}: {item.text} is about a word. Is IS missing?")
    if unit.crowded_out:
        lost = count(len(unit.crowded_out), "statement")
        remarks.append(f"MEMORY was full and lost {lost}, such as {unit.crowded_out[0]}")
    return remarks
