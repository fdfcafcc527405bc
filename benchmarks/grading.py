"""How long a teacher waits: grading 30 hand-ins of one set, and setting 300 students' puzzles."""

import csv
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from benchmarks.timing import target
from coursekit.checks import find
from coursekit.classroom.assignment import set_files
from coursekit.classroom.notebooks import exercise_of, read


def _seconds(*arguments: object) -> float:
    began = time.monotonic()
    command = [sys.executable, "-m", "coursekit", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)
    return time.monotonic() - began


def hand_in(prefix: str, folder: Path, students: int) -> set[tuple[str, str]]:
    """A third of the answers are known wrong ones, and one student in ten loops for ever."""
    rng = random.Random(1)
    made = set()
    for student in range(students):
        notebook = read(set_files()[prefix])
        notebook.cells = [c for c in notebook.cells if "solution" not in c.metadata.get("tags", [])]
        for cell in filter(exercise_of, notebook.cells):
            if rng.random() < 1 / 3:
                made.add((f"student {student}", exercise_of(cell)))
                exercise = find(exercise_of(cell))
                cell.source = exercise.wrong_code(rng.choice(list(exercise.wrong)))
        if student % 10 == 0:
            notebook.cells.append(nbformat.v4.new_code_cell("while True: pass"))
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
