"""The round trip through real nbgrader: source, release, hand in, autograde, export."""

import csv
import os
import shutil
import subprocess
import sys
from functools import partial

import nbformat
import pytest

from coursekit.checks import exercises
from coursekit.classroom.assignment import set_files
from coursekit.classroom.notebooks import exercise_of, read
from coursekit.cli import main
from tools.notebooks import ROOT

pytestmark = pytest.mark.slow

APART, SET = ROOT / ".venv/nbgrader", "03-blind-search"


needs_nbgrader = pytest.mark.skipif(not APART.is_dir(), reason="make test installs nbgrader")


def run_nbgrader(tmp_path, *arguments):
    command = [sys.executable, "-m", "nbgrader", *arguments]
    environment = os.environ | {"PYTHONPATH": str(APART), "JUPYTER_CONFIG_DIR": str(tmp_path)}
    environment["PATH"] = f"{APART / 'bin'}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@needs_nbgrader
def test_a_right_a_wrong_and_a_blank_hand_in_get_their_marks(tmp_path):
    nbgrader = partial(run_nbgrader, tmp_path)
    assert main(["nbgrader", str(tmp_path)]) == 0
    nbgrader("generate_assignment", "*")
    for master in set_files().values():
        released = read(tmp_path / "release" / master.stem / master.name)
        for cell in filter(exercise_of, released.cells):
            starter = exercises()[exercise_of(cell)].starter_code
            assert cell.source == f"{starter}\n# Write your answer above."
    right = {exercise_of(c): c.source for c in read(ROOT / f"solutions/{SET}.ipynb").cells}
    wrong = right | {"search.tile-moves": "def my_moves(board):\n    return []"}
    for student, answers in {"right": right, "wrong": wrong, "blank": {}}.items():
        notebook = read(tmp_path / f"release/{SET}/{SET}.ipynb")
        for cell in filter(exercise_of, notebook.cells):
            cell.source = answers.get(exercise_of(cell), cell.source)
        (tmp_path / "submitted" / student / SET).mkdir(parents=True)
        nbformat.write(notebook, tmp_path / "submitted" / student / SET / f"{SET}.ipynb")
    nbgrader("autograde", SET)
    nbgrader("export")
    with (tmp_path / "grades.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["assignment"] == SET]
    assert {row["student_id"]: float(row["score"]) for row in rows} == {
        "right": 10,
        "wrong": 9,
        "blank": 0,
    }
    assert main(["grade", str(tmp_path / "submitted"), "--out", "marks"]) == 0
    with open("marks/totals.csv", encoding="utf-8-sig") as file:
        ours = {row["student"]: (row["total"], row["notes"]) for row in csv.DictReader(file)}
    assert (ours["right"], ours["wrong"]) == (("10", ""), ("9", ""))


@needs_nbgrader
def test_a_teachers_set_makes_the_round_trip_with_its_hidden_cases(tmp_path):
    for arguments in (["author", "sets"], ["nbgrader", ".", "--course", "sets"]):
        subprocess.run([sys.executable, "-m", "coursekit", *arguments], cwd=tmp_path, check=True)
    run_nbgrader(tmp_path, "generate_assignment", "01-jugs")
    shutil.copytree(tmp_path / "release/01-jugs", handed_in := tmp_path / "submitted/ann/01-jugs")
    notebook = read(handed_in / "01-jugs.ipynb")
    assert "even number" not in str(notebook)
    pour, measure = filter(exercise_of, notebook.cells)
    pour.source = "def pour(j): return max(0, sum(j) - 5), min(5, sum(j))"
    measure.source = "def measure(litres): return (2 * litres, -litres) if litres < 5 else (0, 0)"
    nbformat.write(notebook, handed_in / "01-jugs.ipynb")
    run_nbgrader(tmp_path, "autograde", "01-jugs")
    run_nbgrader(tmp_path, "export")
    with (tmp_path / "grades.csv").open(encoding="utf-8") as file:
        (row,) = csv.DictReader(file)
    assert (float(row["score"]), float(row["max_score"])) == (1, 3)
