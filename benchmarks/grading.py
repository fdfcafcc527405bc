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
from tests.test_nbgrader import run_nbgrader


def _seconds(*arguments: object) -> float:
    began = time.monotonic()
    command = [sys.executable, "-m", "coursekit", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)
    return time.monotonic() - began


def _nbgrader(course: Path, *arguments: str) -> float:
    began = time.monotonic()
    run_nbgrader(course, *arguments)
    return time.monotonic() - began


def hand_in(master: Path, course: Path, students: int, has_loops: bool) -> set[tuple[str, str]]:
    """A third of the answers are known wrong ones, and one student in ten may loop for ever."""
    rng, made = random.Random(1), set()
    solutions = {exercise_of(cell): cell.source for cell in read(master).cells}
    for student in range(students):
        notebook = read(course / "release" / master.stem / master.name)
        for cell in filter(exercise_of, notebook.cells):
            exercise = find(exercise_of(cell))
            cell.source = solutions[exercise.name]
            if rng.random() < 1 / 3:
                made.add((f"s{student}", exercise.name))
                cell.source = exercise.wrong_code(rng.choice(list(exercise.wrong)))
        if has_loops and student % 10 == 0:
            notebook.cells.append(nbformat.v4.new_code_cell("while True: pass"))
        (folder := course / f"submitted/s{student}" / master.stem).mkdir(parents=True)
        nbformat.write(notebook, folder / master.name)
    return made


def main() -> None:
    print("\nGrading 30 students, on two cores, by the clock")
    # An endless loop takes any grader just its time limit, so the race with nbgrader has none.
    for prefix, has_loops in (("search", False), ("search", True), ("fifteen", True)):
        with TemporaryDirectory() as scratch:
            course, master = Path(scratch), set_files()[prefix]
            _seconds("nbgrader", course)
            _nbgrader(course, "generate_assignment", master.stem)
            made = hand_in(master, course, 30, has_loops)
            seconds = _seconds("grade", course / "submitted", "--out", course / "out", "--jobs", 2)
            with (course / "out/grades.csv").open(encoding="utf-8-sig") as file:
                rows = [row for row in csv.DictReader(file) if row["status"] != "right"]
            failed = {(row["student"], row["exercise"]) for row in rows}
            # That one answer is computed from an earlier one, and so can share its fault.
            assert made <= failed and {name for _, name in failed - made} <= {"search.eights-loops"}
            if has_loops:
                target(f"{master.stem}, with loops, {seconds:.0f} s", "under 120", seconds < 120)
            else:
                theirs = _nbgrader(course, "autograde", master.stem)
                found = f"{theirs / seconds:.2g} times nbgrader, {seconds:.1f} s to {theirs:.0f} s"
                target(found, "at least 2.5", theirs >= 2.5 * seconds)
    with TemporaryDirectory() as scratch:
        (roster := Path(scratch, "roster.csv")).write_text("".join(f"S {n}\n" for n in range(300)))
        print(f"  Puzzles for 300 students: {_seconds('assign', roster, '--out', scratch):.0f} s")
