"""Mark one notebook. It is run a statement at a time, so that a bad one costs only itself."""

import ast
import json
import re
import shutil
import warnings
from contextlib import closing, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from coursekit.checks.attempt import SECONDS_IN_ALL
from coursekit.checks.courses import courses
from coursekit.checks.personal import Puzzles
from coursekit.classroom.handins import HandIn, answers_of, defines
from coursekit.classroom.kernel import Kernel, Lost
from coursekit.display import Picture

MOST_STATEMENTS, MOST_RESTARTS = 5_000, 30
_INSIDE = '__import__("sys").modules["coursekit.classroom.in_kernel"]'
_NAMES = {"StdinNotImplementedError": "asks for input", "SystemExit": "exits"}


class Limits(NamedTuple):
    seconds: float  # for one statement
    megabytes: int


class Statement(NamedTuple):
    cell: int
    code: str


@dataclass(frozen=True)
class Mark:
    status: str
    mistake: str = ""
    message: str = ""
    details: str = ""
    picture: Picture | None = None


def mark_notebook(hand_in: HandIn, puzzles: Puzzles | None, limits: Limits) -> dict[str, Mark]:
    sitting = _Sitting(hand_in, puzzles, limits)
    while sitting.statements and sitting.restarts < MOST_RESTARTS and not sitting.is_over():
        with TemporaryDirectory(prefix="ck", ignore_cleanup_errors=True) as folder:
            sitting.go_on(Path(folder))
    return {name: sitting.final_mark(name) for name in sitting.answers}


class _Sitting:
    """When a kernel is lost, a new one runs the notebook again, without what was to blame."""

    def __init__(self, hand_in: HandIn, puzzles: Puzzles | None, limits: Limits) -> None:
        self.hand_in, self.puzzles, self.limits = hand_in, puzzles, limits
        self.answers = answers_of(hand_in.set)
        self.statements = [
            Statement(cell, code)
            for cell, source in enumerate(hand_in.code, 1)
            for code in _statements(source)
        ][:MOST_STATEMENTS]
        self.troubles: dict[Statement, tuple[str, str]] = {}
        self.fatal: set[Statement] = set()
        self.marks: dict[str, Mark] = {}
        self.restarts = 0

    def is_over(self) -> bool:
        return len(self.marks) == len(self.answers)

    def go_on(self, folder: Path) -> None:
        scratch, result = folder / "work", folder / "mark.json"
        _copy_companions(self.hand_in.file, scratch)
        arguments = (
            self.hand_in.set,
            self.puzzles and asdict(self.puzzles),
            list(map(str, courses())),
            str(scratch),
        )
        with closing(Kernel(folder, self.limits.megabytes)) as kernel, suppress(Lost):
            kernel.prepare(f"import coursekit.classroom.in_kernel\n{_INSIDE}.prepare{arguments!r}")
            self.restarts += 1
            for statement in self.statements:
                if statement not in self.fatal:
                    self._run(kernel, statement)
            # In the student's own kernel, a cell may have been run after one that lies below it.
            for statement, (kind, _) in list(self.troubles.items()):
                if kind == "NameError":
                    del self.troubles[statement]
                    self._run(kernel, statement)
            for name in self.answers:
                if name not in self.marks:
                    self._check(kernel, name, result)

    def _run(self, kernel: Kernel, statement: Statement) -> None:
        # After three have been stopped, a statement that only shows something gets less time.
        is_idle = len(self.fatal) >= 3 and not re.search(r"(?m)^\w+ *=[^=]", statement.code)
        try:
            if error := kernel.run(statement.code, self.limits.seconds / (5 if is_idle else 1)):
                kind = "SyntaxError" if error[0] in ("IndentationError", "TabError") else error[0]
                said = re.sub(r"\(\d+\.py, ", "(", ": ".join(error))
                self.troubles[statement] = _NAMES.get(kind, kind), f"raises {said}"
        except Lost as lost:
            self.fatal.add(statement)
            self.troubles[statement] = lost.mistake, lost.what
            raise

    def _check(self, kernel: Kernel, name: str, result: Path) -> None:
        result.unlink(missing_ok=True)
        try:
            seconds = SECONDS_IN_ALL + self.limits.seconds
            error = kernel.run(f"{_INSIDE}.mark({name!r}, {str(result)!r})", seconds)
        except Lost as lost:
            self.marks[name] = Mark("wrong", lost.mistake, f"{self.answers[name]} {lost.what}.")
            raise
        try:
            self.marks[name] = _read_mark(result)
        except (OSError, ValueError, LookupError, TypeError):
            why = f"The check could not finish: {': '.join(error or ['it gave no result'])}."
            self.marks[name] = Mark("wrong", "could not be checked", why)

    def final_mark(self, name: str) -> Mark:
        answer, mark = self.answers[name], self.marks.get(name)
        if mark and mark.status != "not attempted":
            return mark
        for statement in reversed(self.statements):
            among_others = re.search(rf"(?m)^[\w ,*]*\b{answer}\b[\w ,*]*=(?!=)", statement.code)
            if statement in self.troubles and (among_others or defines(statement.code, answer)):
                mistake, what = self.troubles[statement]
                message = f"In cell {statement.cell}, the code that defines {answer} {what}."
                return Mark("wrong", mistake, message)
        if self.hand_in.damage:
            return Mark("not attempted", "damaged file", self.hand_in.damage)
        if not mark and self.statements:
            return Mark("wrong", "could not be checked", "The notebook kept stopping its kernel.")
        return Mark("not attempted", "", f"{answer} is missing, or is still the starter.")


def _read_mark(file: Path) -> Mark:
    """The student's code could have written this, so nothing in it is taken on trust."""
    said = json.loads(file.read_text(encoding="utf-8"))
    if said["status"] not in ("right", "wrong", "not attempted"):
        raise ValueError
    picture = None
    if "picture" in said:
        width, height, body, description = said["picture"]
        picture = Picture(int(width), int(height), str(body), str(description))
    texts = [str(said[part])[:3_000] for part in ("mistake", "message", "details")]
    return Mark(said["status"], texts[0][:60], texts[1], texts[2], picture)


def _statements(source: str) -> list[str]:
    """A cell's top-level statements. Comments stand in for the lines above, to keep the numbers."""
    if (whole := _parsed(source)) is not None:
        return whole
    pieces, line = [], 0
    for piece in re.split(r"(?m)^(?=(?:def|class|import|from) )", source):
        padded = "#\n" * line + piece
        pieces += [padded] if (parsed := _parsed(padded)) is None else parsed
        line += piece.count("\n")
    return pieces


def _parsed(source: str) -> list[str] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            code = TransformerManager().transform_cell(source)
            body = ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    lines, starts, end = re.split(r"\r\n?|\n", code), [], 0
    for node in body:
        first = min(one.lineno for one in [node, *getattr(node, "decorator_list", [])])
        if first > end:
            starts.append(first - 1)
        end = node.end_lineno or first
    ends = [*starts[1:], len(lines)]
    return ["#\n" * min(a, 1_000) + "\n".join(lines[a:b]) for a, b in zip(starts, ends)]


def _copy_companions(notebook: Path, scratch: Path) -> None:
    """The small files beside a notebook, such as a module of the student's own."""
    scratch.mkdir()
    for file in sorted(notebook.parent.iterdir())[:200]:
        with suppress(OSError):
            is_small = file.is_file() and not file.is_symlink() and file.stat().st_size < 1_000_000
            if is_small and file.suffix.lower() != ".ipynb":
                shutil.copyfile(file, scratch / file.name)
