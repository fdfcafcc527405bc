"""How long a teacher waits: grading 30 hand-ins of one set, and setting 300 students' puzzles."""

import csv
import random
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent

import nbformat

from benchmarks.timing import target
from coursekit.checks import SETS
from coursekit.classroom.handins import set_files
from tools.notebooks import exercise_of, read


def _seconds(*arguments: object) -> float:
    began = time.monotonic()
    command = [sys.executable, "-m", "coursekit", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)
    return time.monotonic() - began


def hand_in(prefix: str, folder: Path, students: int) -> set[tuple[str, str]]:
    """A third of the answers are the tests' wrong ones, and one student in ten loops for ever."""
    dice, wrong = random.Random(1), import_module(f"tests.answers.{SETS[prefix]}").WRONG
    made = set()
    for student in range(students):
        notebook = read(set_files()[prefix])
        notebook.cells = [c for c in notebook.cells if "solution" not in c.metadata.get("tags", [])]
        for cell in filter(exercise_of, notebook.cells):
            if dice.random() < 1 / 3:
                made.add((f"student {student}", exercise_of(cell)))
                answer = dice.choice(list(wrong[exercise_of(cell)].values()))
                for old, new in (
                    [(cell.source, dedent(answer))] if isinstance(answer, str) else answer
                ):
                    cell.source = cell.source.replace(old, new)
        notebook.cells += [nbformat.v4.new_code_cell("while True: pass")] * (student % 10 == 0)
        (folder / f"student {student}").mkdir(parents=True)
        nbformat.write(notebook, folder / f"student {student}/work.ipynb")
    return made


def main() -> None:
    print("\nGrading 30 students, on two cores, by the clock")
    for prefix in ("search", "fifteen"):
        with TemporaryDirectory() as scratch:
            handed, out = Path(scratch, "in"), Path(scratch, "out")
            made = hand_in(prefix, handed, 30)
            seconds = _seconds("grade", handed, "--out", out, "--jobs", 2)
            with (out / "grades.csv").open(encoding="utf-8-sig") as file:
                rows = [row for row in csv.DictReader(file) if row["status"] != "right"]
            failed = {(row["student"], row["exercise"]) for row in rows}
            # That one answer is computed from an earlier one, and so can share its fault.
            assert made <= failed and {name for _, name in failed - made} <= {"search.eights-loops"}
            target(f"{set_files()[prefix].stem}, {seconds:.0f} s", "under 120", seconds < 120)
    with TemporaryDirectory() as scratch:
        (roster := Path(scratch, "roster.csv")).write_text("".join(f"S {n}\n" for n in range(300)))
        print(f"  Puzzles for 300 students: {_seconds('assign', roster, '--out', scratch):.0f} s")
