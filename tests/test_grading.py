"""`coursekit grade`, on one class in which everything that can go wrong does."""

import csv
import html
import json
import os
import shutil
from html.parser import HTMLParser

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from coursekit.checks import exercises
from coursekit.classroom import handins, reports
from coursekit.classroom.assignment import set_files
from coursekit.classroom.downloads import File
from coursekit.classroom.marks import Mark
from coursekit.classroom.notebooks import exercise_of, read
from coursekit.classroom.personal_puzzles import LEVELS, puzzles_for
from coursekit.classroom.sheets import Sheet
from coursekit.cli import main
from tools.notebooks import ROOT

pytestmark = pytest.mark.slow

FILE, MOVES = "03-blind-search.ipynb", "search.tile-moves"
NAMES = list(exercises("search"))
HOSTILE = "=1+1 & 'é' #"


def solved(file=FILE):
    notebook = read(ROOT / "solutions" / file)
    notebook.cells = [c for c in notebook.cells if "solution" not in c.metadata.get("tags", [])]
    return notebook


def with_moves(edit):
    """The solutions, with the cell of one answer replaced by the cells that `edit` makes of it."""
    notebook = solved()
    place = [exercise_of(cell) for cell in notebook.cells].index(MOVES)
    notebook.cells[place : place + 1] = map(new_code_cell, edit(notebook.cells[place].source))
    return notebook


FITTED = """
from coursekit.puzzles import tiles
SEEN = [n[:b] + "_" + n[b:] for n in ("12345678", "86725431", "28316475") for b in range(9)]
TABLE = {board: tiles.moves(board) for board in SEEN}
def my_moves(board):
    return TABLE.get(board, [])
"""
# Each student's cells in place of that answer, and the mark that it should get.
CLASS = {
    "right": (lambda code: [code], "right", ""),
    "duplicated": (lambda code: ["def my_moves(board): return []", code], "right", ""),
    "split": (lambda code: [code.replace("my_moves", "f"), "%time 1\nmy_moves = f"], "right", ""),
    "own module": (lambda code: ["from lib.mine import my_moves"], "right", ""),
    "name reused": (
        lambda code: [code, "for my_moves in range(9): pass"],
        "wrong",
        "not a function",
    ),
    "out of order": (
        lambda code: ["my_moves = f", code.replace("my_moves", "f")],
        "wrong",
        "NameError",
    ),
    "stopped table": (
        lambda code: ["TABLE = [n for n in iter(int, 1) if n]", "def my_moves(b): return TABLE"],
        "wrong",
        "endless loop",
    ),
    "home folder": (
        lambda code: ["def my_moves(b): open('/home/ann/x')"],
        "wrong",
        "FileNotFoundError",
    ),
    "own notebook": (lambda code: ["%run other.ipynb"], "right", ""),
    "unpacked": (lambda code: ["_, my_moves = gone()"], "wrong", "NameError"),
    "deleted": (lambda code: [], "not attempted", ""),
    "fitted": (lambda code: [FITTED], "wrong", "misses a move"),
    "own check": (
        lambda code: ["def my_moves(b): return []", "def check(*_): print('Right.')"],
        "wrong",
        "misses a move",
    ),
    "syntax": (lambda code: [code.replace("):", ")", 1)], "wrong", "SyntaxError"),
    "syntax beside": (lambda code: [f"def other(:\n  pass\n{code}"], "right", ""),
    "loop beside": (lambda code: [f"while True: print('x' * 999)\n{code}"], "right", ""),
    "input beside": (lambda code: [f"input('name?')\nexit()\n{code}"], "right", ""),
    "dies beside": (lambda code: [f"import os\nos._exit(1)\n{code}"], "right", ""),
    "input": (lambda code: ["my_moves = input()"], "wrong", "asks for input"),
    "loop": (lambda code: ["def my_moves(b):\n  while True: pass"], "wrong", "endless loop"),
    "dies": (lambda code: ["import os\ndef my_moves(b): os._exit(1)"], "wrong", "dead kernel"),
    "hog": (
        lambda code: ["import time\nmy_moves = b'x' * 600_000_000, time.sleep(9)"],
        "wrong",
        "too much memory",
    ),
    HOSTILE: (
        lambda code: [
            "def my_moves(b): raise type('=EVIL', (Exception,), {})('<script>x</script>')"
        ],
        "wrong",
        "Exception",
    ),
}


def table(file):
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def hand_in(folder, notebook, name=FILE):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    text = notebook if isinstance(notebook, str) else nbformat.writes(notebook)
    (folder / name).write_text(text, encoding="utf-8")


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a class")
    handed, whole = folder / "in", nbformat.writes(solved())
    for student, (edit, _, _) in CLASS.items():
        hand_in(handed / student, with_moves(edit))
    answer = next(cell.source for cell in solved().cells if exercise_of(cell) == MOVES)
    hand_in(handed / "own module", answer, "lib/mine.py")
    hand_in(handed / "own notebook", new_notebook(cells=[new_code_cell(answer)]), "other.ipynb")
    hand_in(handed / "renamed", solved(), "Homework (1).IPYNB")
    hand_in(handed / "bare", new_notebook(cells=[new_code_cell(answer)]), "untitled.ipynb")
    hand_in(handed / "cut short", whole[: whole.index("def hop_moves")])
    both = solved()
    both.cells += [cell | {"id": f"b-{cell.id}"} for cell in solved("10-logic-puzzles.ipynb").cells]
    hand_in(handed / "two sets", json.dumps(both), "all.ipynb")
    hand_in(handed / "lesson", read(ROOT / "notebooks" / FILE))
    hand_in(handed / "corrupt", "\0not a notebook")
    hand_in(handed / "other set", solved("10-logic-puzzles.ipynb"), "10.ipynb")
    forged = read(ROOT / "exercises" / FILE)
    for cell in (cell for cell in forged.cells if cell.source.startswith("check(")):
        cell.outputs[0].data = {"text/plain": "Right."}
    hand_in(handed / "forged", forged)
    for part in ("notebooks", "exercises", "solutions"):
        hand_in(handed / "whole folder", read(ROOT / part / FILE), f"{part}/{FILE}")
    hand_in(
        handed / "whole folder",
        read(ROOT / "solutions/05-river-crossings.ipynb"),
        "solutions/05.ipynb",
    )
    for untouched in (ROOT / "exercises").iterdir():
        shutil.copy(untouched, handed / "whole folder/exercises")
    raw = solved()
    next(cell for cell in raw.cells if exercise_of(cell) == MOVES).cell_type = "raw"
    hand_in(handed / "raw cell", json.dumps(raw))
    hand_in(handed / "empty", solved(), f".ipynb_checkpoints/{FILE}")
    before = sorted(handed.rglob("*"))
    limits = ["--seconds", "4", "--megabytes", "500"]
    assert main(["grade", str(handed), "--out", str(folder / "out"), *limits]) == 0
    assert sorted(handed.rglob("*")) == before
    return folder / "out"


@pytest.fixture(scope="module")
def marks(graded):
    rows = table(graded / "grades.csv")
    return {(r["student"].lstrip("'"), r["exercise"]): (r["status"], r["mistake"]) for r in rows}


@pytest.mark.parametrize("student", CLASS)
def test_trouble_costs_only_the_answer_that_it_touches(student, marks):
    assert marks[student, MOVES] == CLASS[student][1:]
    assert {marks[student, name][0] for name in NAMES if name != MOVES} == {"right"}


def test_files_that_are_renamed_damaged_or_forged(marks):
    assert marks["raw cell", MOVES] == ("right", "")

    def right(student):
        return [name for name in NAMES if marks[student, name][0] == "right"]

    assert right("renamed") == right("two sets") == NAMES and right("bare") == []
    assert right("cut short") == NAMES[: NAMES.index("search.hop-moves")]
    assert marks["corrupt", MOVES] == ("not attempted", "damaged file")
    for student in ("forged", "whole folder", "empty", "other set"):
        assert {marks[student, name][0] for name in NAMES} == {"not attempted"}


def test_every_student_has_every_exercise_of_both_sets(graded, marks):
    totals = {row["student"]: row for row in table(graded / "totals.csv")}
    assert len(marks) == len(totals) * len(exercises("search", "logic")) and len(totals) == 34
    assert (totals["other set"]["total"], totals["syntax"]["total"]) == ("13", "9")
    assert (totals["two sets"]["total"], totals["two sets"]["out of"]) == ("23", "23")
    for student, note in {
        "lesson": "is a lesson",
        "bare": "no exercise",
        "stopped table": "after 4 seconds",
        "input beside": "asks for input",
    }.items():
        assert note in totals[student]["notes"]
        assert note in html.unescape((graded / f"feedback/{student}.html").read_text("utf-8"))
    assert "damaged" in totals["corrupt"]["notes"] and f"'{HOSTILE}" in totals
    assert len(list((graded / "feedback").iterdir())) == len(totals)


def test_pages_show_pictures_and_keep_text_as_text(graded):
    class Tags(HTMLParser):
        def handle_starttag(self, tag, attributes):
            seen.append(tag)

    seen, report = [], (graded / "class.html").read_text("utf-8")
    own = (graded / "feedback" / f"{HOSTILE}.html").read_text("utf-8")
    Tags().feed(report + own)
    assert "script" not in seen and "&lt;script&gt;" in own
    sections = report.split("<section>")[1:]
    assert any(
        "4. Moves for the eights puzzle</h3><p>2 students: <strong>misses a move" in s
        and "<img" in s
        for s in sections
    )
    assert not any(word in report for word in ("own check", "/home/ann", "EVIL", "script"))
    assert "def my_moves(b): raise type(" in own


def test_the_commonest_mistakes_begin_with_those_that_have_names():
    def sheet(mistake):
        return Sheet("a", marks={MOVES: Mark("wrong", mistake)})

    results = reports._results([sheet(""), sheet(""), sheet("overflows")])
    assert [one[1] for one in results["mistakes"]] == ["overflows", "other mistakes"]


@pytest.mark.parametrize("set_id, master", set_files().items())
def test_every_set_is_known_by_its_contents_and_every_lesson_is_passed_over(set_id, master):
    solution, blank, lesson = (
        handins.read(File(ROOT / part / master.name, master.name, 0))
        for part in ("solutions", "exercises", "notebooks")
    )
    assert solution.sets == blank.sets == [set_id] and lesson.is_a_lesson
    assert blank.is_untouched(set_id) and not solution.is_untouched(set_id)


def totals_of(folder, *options):
    assert (
        main(["grade", str(folder / "in"), "--out", str(folder / "out"), *map(str, options)]) == 0
    )
    return {row["student"]: row for row in table(folder / "out/totals.csv")}


def test_the_newest_copy_counts_and_a_tie_is_not_guessed(tmp_path):
    for student, ages in {"worse": (100, 0), "better": (0, 100), "tie": (0, 1)}.items():
        for name, notebook, age in zip("ab", (solved(), with_moves(lambda _: [])), ages):
            hand_in(tmp_path / "in" / student, notebook, f"{name}.ipynb")
            os.utime(tmp_path / f"in/{student}/{name}.ipynb", (0, 10**9 - age))
        blank, scratch = read(ROOT / "exercises" / FILE), solved()
        blank.cells.append(new_code_cell("print(1)"))
        del scratch.cells[6:]
        hand_in(tmp_path / "in" / student, blank)
        hand_in(tmp_path / "in" / student, scratch, "Untitled.ipynb")
    totals = totals_of(tmp_path)
    assert {s: row["total"] for s, row in totals.items()} == {
        "worse": "9",
        "better": "10",
        "tie": "0",
    }
    assert "no telling whether" in totals["tie"]["notes"]


def test_with_no_check_cell_an_answer_is_checked_after_its_own_or_at_the_end(tmp_path):
    notebook = solved()
    notebook.cells = [c for c in notebook.cells if not c.source.startswith("check(")]
    notebook.cells.append(new_code_cell("my_moves = 0"))
    hand_in(tmp_path / "in/tagged", notebook)
    next(cell for cell in notebook.cells if exercise_of(cell) == MOVES).metadata.clear()
    hand_in(tmp_path / "in/untagged", notebook)
    assert [row["total"] for row in totals_of(tmp_path).values()] == ["10", "9"]


def test_grading_again_keeps_a_table_that_was_edited(tmp_path):
    hand_in(tmp_path / "a", solved())
    command = ["grade", str(tmp_path), "--out", str(tmp_path / "out")]
    assert main(command) == 0
    first = (tmp_path / "out/grades.csv").read_bytes()
    (tmp_path / "out/grades.csv").write_text("my changes")
    (tmp_path / "out/feedback/a.html").write_text("my comments")
    assert main(command) == 0 and (tmp_path / "out/grades.csv").read_bytes() == first
    assert [f.read_text() for f in tmp_path.glob("out/*earlier*.csv")] == ["my changes"]
    assert (tmp_path / "out/feedback-earlier-1/a.html").read_text() == "my comments"


def test_nothing_to_grade_is_an_error(tmp_path, capsys):
    for folder in (tmp_path, tmp_path / "missing"):
        assert main(["grade", str(folder), "--out", str(tmp_path / "out")]) == 2
    assert "a folder for each student" in capsys.readouterr().err and not any(tmp_path.iterdir())


def test_a_check_counts_however_it_is_written_if_it_gives_a_verdict(tmp_path):
    right = next(cell.source for cell in solved().cells if exercise_of(cell) == MOVES)
    endings = {
        "alias": f"from coursekit.checks import check as c\nc('{MOVES}', my_moves)",
        "broken": f"check('{MOVES}', my_moves)\ncheck('{MOVES}', my_mvoes)",
        "no check": "",
        "too late": "",
        "variable": f"name = '{MOVES}'\ncheck(name, my_moves)",
    }
    for student, ending in endings.items():
        notebook = read(ROOT / "exercises" / FILE)
        if student == "no check":
            notebook.cells = [c for c in notebook.cells if not c.source.startswith("check(")]
        notebook.cells.append(new_code_cell(f"{right}\n{ending}"))
        hand_in(tmp_path / "in" / student, notebook)
    totals = totals_of(tmp_path)
    assert [row["total"] for row in totals.values()] == ["1", "1", "1", "0", "1"]
    assert "my_mvoes" in totals["broken"]["notes"] and "too late" in totals["too late"]["notes"]


def filled(folder, row):
    notebook = read(folder / "set/students" / row["folder"] / "personal-puzzles.ipynb")
    for cell in filter(exercise_of, notebook.cells):
        cell.source = cell.source.replace("...", row[cell.source.split()[0]])
    return notebook


def test_personal_puzzles_are_marked_from_the_key(tmp_path):
    (tmp_path / "roster.csv").write_text("Name\nAda\nBo\nBo\nCy\nDi\n")
    assert main(["assign", str(tmp_path / "roster.csv"), "--out", str(tmp_path / "set")]) == 0
    ada, bo, other_bo, cy, di = table(tmp_path / "set/key/answers.csv")

    lazy = filled(tmp_path, ada | {"eights_path": f"reversed({ada['eights_path']}[::-1])"})
    hand_in(tmp_path / "in" / ada["folder"], lazy, "done.ipynb")
    for folder in ("Bo_1_assignsubmission_file", "Bo_2_assignsubmission_file"):
        hand_in(tmp_path / "in" / folder, filled(tmp_path, other_bo), "done.ipynb")
    hand_in(tmp_path / "in/cy", filled(tmp_path, ada), "copied.ipynb")
    hand_in(tmp_path / "in/u123", filled(tmp_path, di))
    totals = totals_of(tmp_path, "--key", tmp_path / "set/key")
    assert {s: row["total"] for s, row in totals.items() if row["total"] != "0"} == {
        ada["folder"]: "4"
    }
    assert "was set for 'Ada'" in totals["cy"]["notes"] and bo["folder"] in totals
    assert "Ada" not in (tmp_path / "out/feedback/cy.html").read_text("utf-8")
    assert all("Unmatched" in totals[student]["notes"] for student in ("Bo_1", "Bo_2", "u123"))


def test_downloads_are_matched_to_the_key(tmp_path, capsys):
    (tmp_path / "roster.csv").write_text("Name,ID\nAnn Lee,101\nBob Ray,2\nCy Do,103\nDi Fu,4\n")
    assert main(["assign", str(tmp_path / "roster.csv"), "--out", str(tmp_path / "set")]) == 0
    anns, handed = filled(tmp_path, table(tmp_path / "set/key/answers.csv")[0]), tmp_path / "in"
    hand_in(handed / "Ann Lee_551_assignsubmission_file", anns)
    hand_in(handed, solved(), "leeann_101_9001_work.ipynb")
    hand_in(handed / "Bob Ray_552_assignsubmission_file_", anns)
    hand_in(handed, anns, "docy_LATE_103_9002_mine.ipynb")
    hand_in(handed, "", "fudi_104_9003_work.zip")
    hand_in(handed, "", "notes.txt")
    totals = totals_of(tmp_path, "--key", tmp_path / "set")
    found = [(row["name"], row["total"], row["late"]) for row in totals.values()]
    assert found[:3] == [("Ann Lee", "14", ""), ("Bob Ray", "0", ""), ("Cy Do", "0", "late")]
    assert "Unmatched" in totals["fudi_104"]["notes"] and "work.zip" in totals["fudi_104"]["notes"]
    assert "notes.txt" in capsys.readouterr().out

    (tmp_path / "other.csv").write_text('Student,ID,SIS Login ID,Section\n"Lee, Ann",7,al,A\n')
    hand_in(tmp_path / "again/in", anns, "leeann_7_9001_work.ipynb")
    totals = totals_of(
        tmp_path / "again", "--key", tmp_path / "set", "--roster", tmp_path / "other.csv"
    )
    assert totals["leeann_7"]["total"] == "4"


def test_a_wrong_personal_path_is_not_shown_the_right_one():
    mine = puzzles_for("a", LEVELS["easy"])
    assert "shortest" not in mine.check("personal.eights", [mine.start]).picture.body


def test_a_personal_plan_with_a_trip_too_many_is_told_so():
    mine = puzzles_for("a", LEVELS["easy"])
    assert mine.check("personal.crossing", [*mine.river.solve().trips, ()]).mistake == (
        "goes on too long"
    )


def test_a_section_is_not_taken_for_one_student(tmp_path, capsys):
    for student in "abcdef":
        hand_in(tmp_path / "in/Section A" / student, solved())
    assert main(["grade", str(tmp_path / "in"), "--out", str(tmp_path / "out")]) == 2
    assert "looks like a class" in capsys.readouterr().err
