"""A teacher's own set, from docs/authoring.md alone to the marks."""

import csv
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from coursekit.checks import check, courses, use_course
from coursekit.checks.masters import Master
from coursekit.classroom import notebooks
from coursekit.cli import main
from tools.notebooks import ROOT

pytestmark = pytest.mark.slow

PAGE = (ROOT / "docs/authoring.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"(?s)```python\n(.*?)```", PAGE)
SOLUTION, CHECK, CHECKS = BLOCKS[:3]
GREEDY = """
def change(amount, coins):
    used = 0
    for coin in sorted(coins, reverse=True):
        used, amount = used + amount // coin, amount % coin
    return used
"""
FITTED = "def change(amount, coins): return {0: 0, 1: 1, 3: 2, 6: 2, 30: 3}.get(amount)"


@pytest.fixture(autouse=True)
def only_our_course_afterwards():
    yield
    courses._courses[:] = [courses.OURS]


def course_in(folder, checks=CHECKS, solution=SOLUTION):
    assert main(["author", str(folder)]) == 0
    cells = [
        new_code_cell("from coursekit.checks import check, hint"),
        new_markdown_cell("## Change"),
        new_code_cell(solution),
        new_code_cell(CHECK),
        new_markdown_cell("Because.", metadata={"tags": ["written:coins.why"]}),
    ]
    nbformat.write(new_notebook(cells=cells), folder / "solutions/02-coins.ipynb")
    (folder / "checks/coins.py").write_text(checks, encoding="utf-8")
    return folder


def answered(handout, code, words=notebooks.UNWRITTEN):
    notebook = notebooks.read(handout / "02-coins.ipynb")
    notebook.cells[2].source, notebook.cells[4].source = code, words
    return notebook


def test_a_set_is_built_checked_elsewhere_and_graded(tmp_path, capsys):
    course = course_in(tmp_path / "my sets")
    assert main(["build", str(course)]) == 0
    assert "still pass: none" in capsys.readouterr().out
    handout = Path(shutil.move(course / "handout", tmp_path / "student"))
    everything = "".join(file.read_text("utf-8") for file in handout.rglob("*.*"))
    for secret in ("fewest.append", "randint", "max(c for c", "Because", "small - flow", "is even"):
        assert secret not in everything

    program = (
        f"from coursekit.checks import check, hint\n{GREEDY}\nprint({CHECK.strip()})\n"
        f"{SOLUTION}\nprint({CHECK.strip()}, hint('coins.change'))\n"
        "print(check('jugs.pour', lambda jugs: (0, sum(jugs))).picture.description)"
    )
    said = subprocess.check_output([sys.executable, "-c", program], cwd=handout, text=True)
    assert re.search(r"amount=6, coins=\[1, 3, 4\].* 3, not 2.* The largest coin", said)
    assert "greedy" in said
    assert re.search("Right.* 5 cases.* Work out every smaller amount", said)
    assert re.search("jugs.*yours.*right", said)

    for student, code in {"ann": SOLUTION, "bob": GREEDY, "cy": FITTED}.items():
        (tmp_path / "in" / student).mkdir(parents=True)
        nbformat.write(answered(handout, code, f"<b>{student}"), tmp_path / f"in/{student}/a.ipynb")
    arguments = ["grade", str(tmp_path / "in"), "--out", str(tmp_path / "out")]
    courses._courses[:] = [courses.OURS]
    assert main(arguments) == 2
    assert "--course" in capsys.readouterr().err
    assert main([*arguments, "--course", str(course)]) == 0
    with (tmp_path / "out/grades.csv").open(encoding="utf-8-sig") as file:
        marks = [(row["status"], row["mistake"]) for row in csv.DictReader(file)][::2]
    assert marks == [("right", ""), ("wrong", "greedy"), ("wrong", "no return")]
    assert "&lt;b&gt;bob" in (tmp_path / "out/written.html").read_text("utf-8")


def test_weak_cases_are_reported(tmp_path, capsys):
    weak = CHECKS[: CHECKS.index("    cases=")] + "cases=[(0, [1]), (5, [1, 9])])"
    assert main(["build", str(course_in(tmp_path, weak))]) == 0
    assert re.search("coins.change: the change .* still passes", capsys.readouterr().out)


@pytest.mark.parametrize(
    "old, new, message",
    [
        ('"coins.change"', '"coins.chnage"', "coins.change.* coins.chnage"),
        (", (6, [1, 3, 4]), (30, [1, 10, 25])", "", "'greedy' is marked right"),
        ("(3, [1, 2])", "(3, [2])", "The solution of coins.change fails"),
        ("(0, [5])", "0", "a tuple of 2"),
        ("hints=", "draw=lambda value: gone, hints=", "draw fails on every"),
        ('edit("min(", "max(")', '"def chnage(): ..."', "does not define change"),
        ("hints=", "hints=1 / 0, advice=", "of coins.py raises ZeroDivisionError"),
        ("exercise(", "exercise((", "SyntaxError|no file in checks/"),
    ],
)
def test_a_fault_in_a_set_is_named_and_nothing_is_written(old, new, message, tmp_path, capsys):
    assert old in CHECKS
    assert main(["build", str(course_in(tmp_path, CHECKS.replace(old, new)))]) == 2
    assert re.search(message, capsys.readouterr().err)
    assert not (tmp_path / "handout").exists()


def test_a_build_keeps_a_handout_that_was_typed_in_and_author_overwrites_nothing(tmp_path):
    course = course_in(tmp_path)
    main(["build", str(course)])
    nbformat.write(answered(course / "handout", GREEDY), course / "handout/02-coins.ipynb")
    (course / "checks/jugs.py").write_bytes(
        mine := (course / "checks/jugs.py").read_bytes() + b"# mine"
    )
    assert main(["author", str(course)]) == main(["build", str(course)]) == 0
    assert (course / "checks/jugs.py").read_bytes() == mine
    assert "reverse=True" in next(course.glob("handout-earlier/*")).read_text("utf-8")


def test_a_value_is_checked_without_being_handed_out(tmp_path):
    checks = (
        CHECKS[: CHECKS.index("exercise(")]
        + 'exercise("coins.change", wrong={"one": ("No.", "change = 1")})'
    )
    assert main(["build", str(course := course_in(tmp_path, checks, "change = 987654"))]) == 0
    assert "987654" not in (course / "handout/checks/exercises.json").read_text("utf-8")
    use_course(course / "handout")
    verdicts = [check("coins.change", value) for value in (987654.0, 1, 2)]
    assert [(v.status, v.mistake) for v in verdicts] == [
        ("right", ""),
        ("wrong", "one"),
        ("wrong", ""),
    ]


def test_a_solution_runs_only_the_cells_that_it_needs(capsys):
    above = "STEP = 2\nfor word in 'ab':\n    print(word)"
    code = "def every(word):\n    return [word[n] for n in range(0, len(word), STEP)]"
    master = Master(Path("m.ipynb"), [above, code], {"a.b": 1}, {"a.b": "every"}, [], {}, [], {})
    assert master.answer("a.b", code)("abc") == ["a", "c"]
    assert not capsys.readouterr().out


@pytest.mark.parametrize(
    "cell, message",
    [
        (new_code_cell(SOLUTION), "Cell 2 of 02-coins.* change"),
        (new_markdown_cell("So.", metadata={"tags": ["Solution"]}), "Cell 2 .*'Solution'"),
        (new_markdown_cell("So.", metadata={"tags": ["written"]}), "Cell 2 .*'written'"),
        (
            new_markdown_cell("So.", metadata={"tags": ["written: coins.a"]}),
            "Cell 2 .*'written: coins.a'",
        ),
    ],
)
def test_a_slip_that_would_hand_out_an_answer_is_refused(cell, message, tmp_path, capsys):
    master = notebooks.read(file := course_in(tmp_path) / "solutions/02-coins.ipynb")
    master.cells.insert(1, cell)
    nbformat.write(master, file)
    assert main(["build", str(tmp_path)]) == 2
    assert re.search(message, capsys.readouterr().err)


def test_a_solution_with_no_result_is_refused(tmp_path, capsys):
    course = course_in(
        tmp_path, solution=SOLUTION.replace("return fewest[amount]", "print(fewest)")
    )
    assert main(["build", str(course)]) == 2
    assert "returns nothing" in capsys.readouterr().err
