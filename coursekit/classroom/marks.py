"""Mark one notebook. It is run a statement at a time, so that a bad one costs only itself."""

import builtins
import json
import re
import shutil
from collections import defaultdict
from contextlib import closing, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from coursekit.checks.attempt import SECONDS_IN_ALL
from coursekit.checks.courses import courses, public_folder
from coursekit.checks.personal import ANSWERS, Puzzles
from coursekit.classroom.downloads import File, files_in
from coursekit.classroom.handins import HandIn, defines
from coursekit.classroom.kernel import STOP, Kernel, Limits, Lost
from coursekit.classroom.statements import INSIDE, CellStatement, our_check, plan
from coursekit.display import Picture
from coursekit.errors import CourseError
from coursekit.words import count, series

MOST_STATEMENTS, MOST_KERNELS = 5_000, 30
MOST_FILES, MOST_BYTES = 1_000, 100_000_000  # copied beside a notebook
_MOST_NOTES = 10
_NAMES = {"StdinNotImplementedError": "asks for input", "SystemExit": "exits"}

Trouble = tuple[str, str]  # a mistake's name, and what happened


class Job(NamedTuple):
    hand_in: HandIn
    answers: dict[str, str]  # the exercises to mark, each with the name of its answer
    files: list[File]  # everything that was handed in with it
    puzzles: Puzzles | None = None
    follows_through: bool = False


@dataclass(frozen=True)
class Mark:
    status: str
    mistake: str = ""
    message: str = ""
    details: str = ""
    picture: Picture | None = None
    code: str = ""  # the student's


def mark_notebook(job: Job, limits: Limits) -> tuple[dict[str, Mark], list[str]]:
    """The marks, and notes of whatever was stopped or skipped."""
    run = GradingRun(job, limits)
    for _ in range(MOST_KERNELS):
        with TemporaryDirectory(prefix="ck", ignore_cleanup_errors=True) as folder, suppress(Lost):
            if not STOP.is_set():
                run.from_the_top(Path(folder).resolve())
            break
    else:
        run.notes.append(f"It lost {MOST_KERNELS} kernels, and the rest was not run.")
    if not run.has_started and not STOP.is_set():
        raise CourseError("No kernel for grading will start. Does JupyterLab run on this computer?")
    marks = {n: replace(run.final_mark(n), code=run.code_of(n)) for n in job.answers}
    return marks, [f"{job.hand_in.file.name!r}: {note}" for note in run.all_notes()]


class GradingRun:
    """When a kernel is lost, a new one runs the notebook again, without what was to blame."""

    def __init__(self, job: Job, limits: Limits) -> None:
        self.job, self.limits, self.notes = job, limits, list[str]()
        self.statements = plan(job.hand_in, job.answers)
        if len(self.statements) > MOST_STATEMENTS:
            self.notes.append(f"Only its first {MOST_STATEMENTS:,} statements were run.")
            del self.statements[MOST_STATEMENTS:]
        self.files = self._files_to_copy()
        self.troubles: dict[CellStatement, Trouble] = {}
        self.skipped: set[CellStatement] = set()
        self.marks: dict[str, Mark] = {}
        self.marked_at: dict[str, CellStatement] = {}
        self.statuses = defaultdict[str, set[str]](set)  # that each exercise's checks have given
        self.put_right: dict[str, None] = {}
        self.has_started = False

    def _files_to_copy(self) -> list[File]:
        """The student's other files, such as modules of their own, as far as there is room."""
        files = [f for f in self.job.files if not f.path.is_symlink()]
        newest = {file.name: file for file in sorted(files, key=lambda file: file.time)}
        chosen, room = list[File](), MOST_BYTES
        for file in sorted(newest.values(), key=lambda file: file.name.count("/")):
            if len(chosen) < MOST_FILES and (size := file.path.stat().st_size) <= room:
                chosen.append(file)
                room -= size
        if left := len(newest) - len(chosen):
            self.notes.append(
                f"It ran without {count(left, 'file')}, as there are too many or too large."
            )
        return chosen

    def from_the_top(self, folder: Path) -> None:
        """Run the notebook among copies of the handout's files, the student's, and `public/`."""
        scratch = folder / "work" / PurePosixPath(self.job.hand_in.file.name).parent
        scratch.mkdir(parents=True)
        handout, public = courses()[0] / "handout", public_folder()
        copies = [(file, scratch) for file in files_in(handout)]
        copies += [(file, folder / "work") for file in self.files]
        copies += [(file, scratch / "public") for file in (files_in(public) if public else ())]
        for file, place in copies:
            with suppress(OSError):
                (place / file.name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file.path, place / file.name)
        self.folder = folder
        self.results = {name: str(folder / f"{n}.json") for n, name in enumerate(self.job.answers)}
        puzzles = self.job.puzzles and asdict(self.job.puzzles)
        arguments = self.results, puzzles, list(map(str, courses())), str(scratch)
        with closing(Kernel(folder, self.limits.megabytes)) as kernel:
            code = f"__import__('coursekit.classroom.in_kernel')\n{INSIDE}.prepare{arguments!r}"
            if error := kernel.run(code, 120):
                raise CourseError(f"A kernel for grading could not start: {': '.join(error)}.")
            self.has_started = True
            for number, statement in enumerate(self.statements, 1):
                self._run(kernel, statement)
                for name in statement.checks if self.job.follows_through else ():
                    self._follow_through(kernel, name, self.statements[number:])
            for name in filter(self._needs_a_last_check, self.job.answers):
                self._run(kernel, our_check(name, len(self.job.hand_in.code) + 2, 0))

    def _follow_through(self, kernel: Kernel, name: str, later: list[CellStatement]) -> None:
        """After its last check, an answer that is not right gives way to the solution."""
        is_used = any(re.search(rf"\b{self.job.answers[name]}\b", one.code) for one in later)
        is_checked = name in ANSWERS or any(name in one.checks for one in later)
        if is_used and not is_checked and name in self.marks and self.marks[name].status != "right":
            self.put_right[name] = None
            kernel.run(f"{INSIDE}.put_right({name!r})", 120)

    def _needs_a_last_check(self, name: str) -> bool:
        """Its check was never reached; or it has none, and its own cell was left as it was."""
        if name not in self.marks:
            return True
        return self.marks[name].status == "not attempted" and self.marked_at[name].is_added

    def _run(self, kernel: Kernel, statement: CellStatement) -> None:
        if statement in self.skipped:
            return
        seconds = self.limits.seconds + SECONDS_IN_ALL * len(statement.checks)
        try:
            if error := kernel.run(statement.code, seconds, statement.ends_a_cell):
                self.troubles[statement] = _trouble_from(*error, self.folder)
        except Lost as lost:
            self.skipped.add(statement)
            self.troubles[statement] = lost.args
            raise
        finally:
            for name in self.job.answers:
                self._collect(name, statement)
        if statement.checks and statement.code.startswith("__import__"):
            self.skipped.add(statement)  # a bare check, which a new kernel need not repeat

    def _collect(self, name: str, statement: CellStatement) -> None:
        """Take any verdict that a statement has left for an exercise. The last one counts."""
        mark, result = None, Path(self.results[name])
        if result.exists():
            with suppress(OSError, ValueError, LookupError, TypeError):
                mark = _read_mark(result, self.folder)
            result.unlink(missing_ok=True)
        if mark:
            self.statuses[name].add(mark.status)
        elif name in statement.checks and name not in self.marks and statement in self.troubles:
            mistake, what = self.troubles[statement]
            mark = Mark("wrong", mistake, f"Its check {what}.")
        if mark and statement >= self.marked_at.get(name, statement):
            self.marks[name], self.marked_at[name] = mark, statement

    def final_mark(self, name: str) -> Mark:
        """Give an exercise its mark. A missing name is blamed on the code that should define it."""
        answer, mark = self.job.answers[name], self.marks.get(name)
        if not mark:
            return Mark("wrong", "could not be checked", "The notebook never reached this check.")
        missing = answer if mark.status == "not attempted" else _missing_name(mark.message)
        if mark.status == "right" or not missing:
            return mark
        if cause := self._cause(missing, self.marked_at[name]):
            mistake, what = self.troubles[cause[1]]
            message = f"In cell {cause[1].cell}, the code that defines {cause[0]} {what}."
            return Mark("wrong", mistake, message)
        if missing != answer or (mark.status == "wrong" and self.code_of(name)):
            return mark
        if self.job.hand_in.damage:
            return Mark("not attempted", "damaged file", self.job.hand_in.damage)
        return Mark("not attempted", "", f"{answer} is missing, or is still the starter.")

    def _cause(self, name: str, before: CellStatement) -> tuple[str, CellStatement] | None:
        """The failed statement that left this name undefined, or the one that it in turn needed."""
        for one in sorted(self.troubles, reverse=True):
            if one < before and defines(one.code, name):
                needed = _missing_name(self.troubles[one][1])
                return (needed and self._cause(needed, one)) or (name, one)
        return None

    def code_of(self, name: str) -> str:
        """The cell that last defined the answer, before its check if there is one."""
        cells, answer = self.job.hand_in.code, self.job.answers[name]
        end = self.marked_at[name].cell if name in self.marked_at else len(cells)
        return next((c for c in [*cells[:end][::-1], *cells[end:]] if defines(c, answer)), "")

    def all_notes(self) -> list[str]:
        notes = self.notes[:]
        if replaced := [self.job.answers[name] for name in self.put_right]:
            notes.append(
                f"So that no mistake counts twice, later exercises were given the right version of "
                f"{series(replaced, 20)}."
            )
        for statement, (_, what) in sorted(self.troubles.items()):
            if statement not in self.marked_at.values() or not statement.checks:
                notes.append(f"A statement in cell {statement.cell} {what}, and was skipped.")
            elif not what.startswith("raises"):
                notes.append(f"The check of {statement.checks[0]} {what}, and was stopped.")
        for name, at in self.marked_at.items():
            if self.statuses[name] >= {"right", "wrong"}:
                notes.append(f"The checks of {name} disagree. That in cell {at.cell} counts.")
            answer = self.job.answers[name]
            later = [one.cell for one in self.statements if one > at and defines(one.code, answer)]
            if later and self.marks[name].status != "right":
                notes.append(f"{answer} is defined in cell {later[-1]}, too late for its check.")
        if len(notes) > _MOST_NOTES:
            notes[_MOST_NOTES:] = [f"There are {len(notes) - _MOST_NOTES:,} more such notes."]
        return notes


def _trouble_from(kind: str, message: str, folder: Path) -> Trouble:
    if kind in _NAMES:
        return _NAMES[kind], _NAMES[kind]
    what = "raises " + _alike_in_every_run(f"{kind}: {message}", folder).rstrip(": .")
    if kind in ("IndentationError", "TabError"):
        return "SyntaxError", what
    # A mistake's name may be shown to the class, so it is never the student's own word.
    return kind if hasattr(builtins, kind) else "Exception", what


def _missing_name(message: str) -> str:
    found = re.search(r"NameError: name '(\w+)' is not defined", message)
    return found[1] if found else ""


def _alike_in_every_run(text: str, folder: Path) -> str:
    """Remove any object's address, any cell's file, and the name of the temporary folder."""
    return re.sub(r" at 0x[0-9a-fA-F]+|(?<=\()\d+\.py, ", "", text.replace(folder.name, "ck"))


def _read_mark(file: Path, folder: Path) -> Mark:
    """Read a verdict. The student's code could have written it, so nothing in it is trusted."""
    said = json.loads(file.read_text(encoding="utf-8"))
    if said["status"] not in ("right", "wrong", "not attempted"):
        raise ValueError
    picture = None
    if "picture" in said:
        width, height, body, description = said["picture"]
        picture = Picture(int(width), int(height), str(body), str(description))
    parts = (str(said[part])[:3_000] for part in ("mistake", "message", "details"))
    texts = [_alike_in_every_run(part, folder) for part in parts]
    return Mark(said["status"], texts[0][:60], texts[1], texts[2], picture)
