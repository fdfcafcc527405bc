"""From a school's download to the file that it imports, with its own names and columns."""

import csv
import json
import os
import random
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from unicodedata import normalize

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from test_grading import hand_in, solved, table, totals_of

from coursekit import CourseError
from coursekit.checks import courses, find, use_course
from coursekit.classroom import editions, gradebook, handins, notebooks, owners, written
from coursekit.classroom.assignment import Assignment, read_assignment
from coursekit.classroom.downloads import File, submissions_in
from coursekit.classroom.notebooks import exercise_of, read
from coursekit.classroom.roster import read_roster
from coursekit.classroom.sheets import Sheet
from coursekit.cli import main
from tools.notebooks import ROOT

POINTS = {"predict-order": 1, "tile-moves": 2.5, "eights-loops": 1, "hop-moves": 3}
ASSIGNMENT = 'title = "Homework 3"\n[points]\n' + "".join(
    f'"search.{n}" = {p}\n' for n, p in POINTS.items()
)
NAMES = [("Ann", "Lee"), ("Ann", "Lee"), ("Łukasz", "O'Neil"), ("Max", "Müller")]
NAMES += [(f"Kim {letter}", "Roe") for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]


@pytest.fixture(autouse=True)
def only_our_course_afterwards():
    yield
    courses._courses[:] = [courses.OURS]


def work_of(number):
    """A student's files, oldest first. The last notebook is the one that counts."""
    rng, notebook, files = random.Random(number), solved(), {}
    cells = {
        exercise_of(cell).partition(".")[2]: cell for cell in notebook.cells if exercise_of(cell)
    }
    for name in ("predict-order", "hop-moves"):
        if rng.random() < 0.4:
            exercise = find(f"search.{name}")
            cells[name].source = exercise.wrong_code(rng.choice(list(exercise.wrong)))
    moves, loops = cells["tile-moves"], cells["eights-loops"]
    match number % 6:
        case 0:  # a later exercise has a helper of the same name
            moves.source = moves.source.replace("my_moves", "mine")
            moves.source += "\nswap = mine\ndef my_moves(b): return swap(b)"
            cells["hop-moves"].source += "\nswap = None"
        case 1:
            loops.source += "\neights_loops += 1\neights_loops += 1"
        case 2:
            files["helper.py"], moves.source = moves.source, "from helper import my_moves"
        case 3:
            files["first try.ipynb"] = nbformat.writes(solved())
            moves.source = "def my_moves(board): return []"
        case 4:
            files["lesson.ipynb"] = (ROOT / "notebooks/00-start-here.ipynb").read_text("utf-8")
            notebook.cells.append(new_code_cell("my_moves = order = None"))
        case 5:
            files["04.ipynb"] = nbformat.writes(read(next(ROOT.glob("exercises/04*"))))
            loops.source = f"import time\ntime.sleep(0.5)\n{loops.source}"
    return files | {"03_2026_work.ipynb": nbformat.writes(notebook)}


def shown_by(files, folder):
    """The points that the notebook's own verdicts come to, when Jupyter runs it."""
    for name, text in files.items():
        hand_in(folder, text, name)
    cells = notebooks.executed(read(folder / name), folder, allow_errors=True).cells
    right = [c.source for c in cells for out in c.get("outputs", []) if "✓ Right." in str(out)]
    return sum(p for name, p in POINTS.items() if any(f'"search.{name}"' in c for c in right))


def canvas(folder, students):
    rows = [
        [
            "Student",
            "ID",
            "SIS User ID",
            "SIS Login ID",
            "Section",
            "Quiz (7)",
            "Homework 3 (8)",
            "Current Score",
        ],
        ["", "", "", "", "", "", "Manual Posting", ""],
        ["    Points Possible", "", "", "", "", "5.00", "7.50", "(read only)"],
    ]
    for n, ((first, last), files) in enumerate(students):
        rows.append(
            [f"{last}, {first}", 100 + n, f"s{n}", f"u{n}@example.org", "A", "-1.00", "", "80"]
        )
        name = "".join(filter(str.isalnum, last + first)).lower()
        for k, (file, text) in enumerate(files.items()):
            hand_in(
                folder,
                text,
                f"{name}_{'LATE_' if n == 2 else ''}{100 + n}_{9000 + 10 * n + k}_{file}",
            )
    return [*rows, ["Student, Test", 999, "", "0f3a", "A", "", "", ""]], 6, 3


def moodle(folder, students):
    rows = [["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade"]]
    rows[0] += ["Grade can be changed", "Last modified (submission)", "Last modified (grade)"]
    for n, ((first, last), files) in enumerate(students):
        status = f"Submitted for grading{' - 2 hours late' if n == 2 else ''}"
        rows.append([f"Participant {500 + n}", f"{first} {last}", f"u{n}@example.org", status])
        rows[-1] += ["", "7.50", "Yes", "Monday, 2 March 2026, 9:30 AM", "-"]
        prefix, joint = (
            f"{first} {last}_{500 + n}_assignsubmission".replace("'", ""),
            "/_"[n // 2 % 2],
        )
        hand_in(folder, "<p>Here it is", f"{prefix}_onlinetext{joint}onlinetext.html")
        for k, (file, text) in enumerate(files.items()):
            hand_in(folder, text, f"{prefix}_file{joint}{file}")
            os.utime(folder / f"{prefix}_file{joint}{file}", (0, 10**9 + 60 * k))
    return rows, 4, 1


def blackboard(folder, students):
    rows = [["Last Name", "First Name", "Username", "Student ID"]]
    for n, ((first, last), files) in enumerate(students):
        rows.append([last, first, f"u_{20260000 + n}", n])
        for k, (file, text) in enumerate(files.items()):
            attempt = f"Homework_3_u_{20260000 + n}_attempt_2026-03-02-09-30-0{k}"
            hand_in(folder, text, f"{attempt}_{file}")
            hand_in(folder, "A receipt", f"{attempt}.txt")
    return rows, 4, 1


def write_rows(file, rows):
    with file.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(rows)
    return file


def rows_of(file):
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))


@pytest.fixture(scope="module")
def a_class(tmp_path_factory):
    """Six students have every habit. For a class of 30, set COURSEKIT_CLASS=30."""
    students = [(NAMES[n], work_of(n)) for n in range(int(os.environ.get("COURSEKIT_CLASS", 6)))]
    return students, [shown_by(files, tmp_path_factory.mktemp("own")) for _, files in students]


@pytest.fixture
def busy_cores():
    loops = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(2)]
    yield
    for loop in loops:
        loop.kill()
        loop.wait()


@pytest.mark.slow
@pytest.mark.parametrize(
    "system, is_busy", [(canvas, 0), (moodle, 0), (blackboard, 0), (canvas, 1)]
)
def test_each_mark_goes_into_the_gradebook_as_the_notebook_shows_it(
    system, is_busy, a_class, tmp_path, request
):
    if is_busy:
        request.getfixturevalue("busy_cores")
    students, shown = a_class
    rows, column, first = system(tmp_path / "in", students)
    roster = write_rows(tmp_path / "export.csv", rows)
    (tmp_path / "a.toml").write_text(ASSIGNMENT)
    totals = totals_of(tmp_path, "--roster", roster, "--assignment", tmp_path / "a.toml")
    expected = rows_of(roster)
    for row, points in zip(expected[first:], shown):
        row[column : column + 1] = [f"{points:g}"]
    if system is blackboard:
        expected[0].append("Homework 3")
    kept = {canvas: [0, 1, 2, 3, 4, 6], moodle: [0, 1, 2, 4, 8], blackboard: range(5)}[system]
    assert rows_of(tmp_path / "out/gradebook.csv") == [[row[n] for n in kept] for row in expected]
    assert len(totals) == len(students) and len(set(shown)) > 2
    if system is not blackboard:
        assert [row["email"] for row in totals.values() if row["late"]] == ["u2@example.org"]


CANVAS = 'Student,ID,SIS Login ID,Section\n"Lee, Ann",1,al,A\n"Ray, Bo",101,br,A\n'
MOODLE = "Identifier,Full name,Grade,Last modified (grade)\nParticipant 7,Ann Lee,,-\n"


@pytest.mark.parametrize(
    "roster, files, owned",
    [
        (CANVAS, ["leeann_1_9001_a.ipynb", "leeann_1_text.html"], ["Lee, Ann"]),
        (CANVAS, ["group2_LATE_101_9001_a.ipynb"], ["Ray, Bo"]),
        (CANVAS.lower(), ["group2_101_9001_a.ipynb"], ["ray, bo"]),
        (CANVAS, ["team_3_101_9001_a.ipynb"], ["Ray, Bo"]),
        (CANVAS, ["anon_12345_9001_a.ipynb", "LATE_anon_aB3dE_9002_a.ipynb"], [None, None]),
        (CANVAS, ["hw_3_2026001_ann.ipynb", "hw_3_2026002_bo.ipynb"], [None, None]),
        (CANVAS, ["al/a.ipynb", "Ann Lee/b.ipynb", "ray_bo_101/a.ipynb"], ["Lee, Ann", "Ray, Bo"]),
        *(
            (f"{CANVAS}{name},102,x,A\n", [f"{name}_102_9001_a.ipynb"], [normalize("NFC", name)])
            for name in ("शर्मा", "สมศักดิ์", "re\u0301my")
        ),
        ("Name,ID\nMax Points,7\n", ["7/a.ipynb"], ["Max Points"]),
        (MOODLE, ["Group A_7_assignsubmission_file/a.ipynb"], [None]),
        (MOODLE, ["Participant_7_assignsubmission_file/a.ipynb"], ["Ann Lee"]),
        (
            MOODLE.replace("Full name,", "").replace("Ann Lee,", ""),
            ["Participant_7_assignsubmission_file_a.ipynb"],
            ["Participant 7"],
        ),
        (
            "Name\nAnn Lee\n",
            [f"Ann Lee_{n}_assignsubmission_file/a.ipynb" for n in (7, 8)],
            [None, None],
        ),
        (
            "Name,ID\nAnn Lee,1\nLee Ann,2\n",
            ["leeann_2_9001_a.ipynb", "raybo_1_9002_a.ipynb"],
            ["Lee Ann", None],
        ),
        (
            "Name,Username\nAl,lee\nBo,ann_lee\n",
            [f"HW_1_{user}_attempt_2026-01-01-00-00-00_a.ipynb" for user in ("ann_lee", "lee")],
            ["Bo", "Al"],
        ),
    ],
)
def test_a_hand_in_is_one_students_or_is_unmatched(roster, files, owned, tmp_path):
    (tmp_path / "r.csv").write_text(roster, encoding="utf-8")
    entries = read_roster(tmp_path / "r.csv").entries
    for name in files:
        hand_in(tmp_path / "in", "", name)
    found = submissions_in(tmp_path / "in", [], {entry.system_id for entry in entries})
    sheets = owners.sheets_for(found, entries)
    assert [sheet.entry and sheet.entry.student.name for sheet in sheets] == owned


def test_summary_rows_are_not_students_and_namesakes_need_an_identity(tmp_path):
    text = "Name;Vorname;Matrikelnummer\nMüller;Max;7\nMüller;Max;8\nAverage;;\nPoints;;\n"
    (file := tmp_path / "r.csv").write_text(text, encoding="utf-8")
    found = [(entry.student.name, entry.student.id) for entry in read_roster(file).entries]
    assert found == [("Max Müller", "7"), ("Max Müller", "8")]
    file.write_text(text.replace("Matrikelnummer", "Kennung"), encoding="utf-8")
    with pytest.raises(CourseError, match="Row 3 .*'Max Müller'"):
        read_roster(file)


@pytest.mark.parametrize(
    "text, message",
    [
        ('[points]\n"search.farthets" = 1', "'search.farthets'.*'search.farthest'"),
        ('[points]\n"search.farthest" = "1"', "Give a number"),
        ('[points]\n"search.farthest" = nan', "Give a number"),
        ('[points]\n"search.farthest" = 1\nsearch.farthest = 2', "twice"),
        ('[point]\n"search.farthest" = 1', "'point'"),
        ('[points]\n"search.farthest" = 1\nfollow_through = true', "above the line"),
        ("title = Homework", "line 1"),
        ("", r"needs a line \[points\]"),
    ],
)
def test_a_fault_in_an_assignment_is_named(text, message, tmp_path):
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(CourseError, match=message):
        read_assignment(tmp_path / "a.toml")


def test_another_maximum_is_refused_before_anything_is_run(tmp_path, capsys):
    rows, _, _ = moodle(tmp_path / "in", [(NAMES[0], {})])
    (tmp_path / "a.toml").write_text(ASSIGNMENT.replace("2.5", "2"))
    options = [
        "--roster",
        str(write_rows(tmp_path / "r.csv", rows)),
        "--assignment",
        str(tmp_path / "a.toml"),
    ]
    assert main(["grade", str(tmp_path / "in"), "--out", "out", *options]) == 2
    assert re.search(r"out of 7\.50.* out of 7,", capsys.readouterr().err)


@pytest.fixture
def jugs(tmp_path):
    """The worked course, an assignment from it, and a right hand-in."""
    main(["author", str(tmp_path / "course")])
    (tmp_path / "a.toml").write_text('title = "=Jugs"\n[points]\njugs.pour = 2\njugs.why-not = 3')
    master = read(tmp_path / "course/solutions/01-jugs.ipynb")
    options = ["--course", str(tmp_path / "course"), "--assignment", str(tmp_path / "a.toml")]
    return notebooks.without_explanations(master), options


@pytest.mark.slow
def test_typed_marks_are_kept_and_no_total_is_given_without_them(jugs, tmp_path, capsys):
    notebook, options = jugs
    for student in ("ann", "bo"):
        hand_in(tmp_path / "in" / student, notebook, "a.ipynb")
    options += ["--roster", write_rows(tmp_path / "r.csv", [["Name"], ["Ann"], ["Bo"], ["Cy"]])]
    assert "still to be marked" in totals_of(tmp_path, *options)["ann"]["notes"]
    rows = rows_of(file := tmp_path / "out/written-marks.csv")
    rows[1][2:4] = "2,5", "<b>Nearly"
    with file.open("w", encoding="cp1252", newline="") as stream:
        csv.writer(stream, delimiter=";").writerows(rows)
    hand_in(tmp_path / "in/cy", notebook, "a.ipynb")
    assert totals_of(tmp_path, *options)["ann"]["total"] == "4.5"
    assert [(row["student"], row["points"]) for row in table(file)] == [
        ("ann", "2,5"),
        ("bo", ""),
        ("cy", ""),
    ]
    assert rows_of(tmp_path / "out/gradebook.csv") == [
        ["Name", "'=Jugs"],
        ["Ann", "4.5"],
        ["Bo", ""],
        ["Cy", ""],
    ]
    assert "&lt;b&gt;Nearly" in (tmp_path / "out/feedback/ann.html").read_text("utf-8")
    file.write_bytes(file.read_bytes().replace(b"2,5", b"25"))
    assert (
        main(["grade", str(tmp_path / "in"), "--out", str(tmp_path / "out"), *map(str, options)])
        == 2
    )
    assert re.search("Row 2 .*'25'.* 0 to 3", capsys.readouterr().err)


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="Gradescope runs Linux")
def test_the_autograder_runs_in_gradescopes_folders(jugs, tmp_path):
    notebook, options = jugs
    with (tmp_path / "a.toml").open("a") as file:
        file.write("\nsearch.farthest = 1")
    assert main(["gradescope", "--out", "a.zip", *options]) == 0
    shutil.rmtree(tmp_path / "course")
    with zipfile.ZipFile("a.zip") as archive:
        assert all(
            archive.getinfo(n).external_attr >> 16 & 1 for n in ("setup.sh", "run_autograder")
        )
        assert "--python {}.{} ".format(*sys.version_info) in archive.read("setup.sh").decode()
        assert json.loads(archive.read("limits.json"))["megabytes"] < 768
        archive.extractall(source := tmp_path / "autograder/source")
    (source / "venv").symlink_to(sys.prefix)  # in place of setup.sh, which downloads
    Path(shutil.copy(source / "run_autograder", source.parent)).chmod(0o755)
    hand_in(source.parent / "submission", notebook, "mine.ipynb")
    subprocess.run(["./run_autograder"], cwd=source.parent, check=True)
    tests = json.loads((source.parent / "results/results.json").read_bytes())["tests"]
    assert [(test["score"], test["max_score"]) for test in tests] == [(0, 0), (0, 1), (2, 2)]
    assert re.fullmatch(".*'mine.ipynb'.*\n.*no notebook.*03-blind-search.*", tests[0]["output"])


@pytest.mark.parametrize("keeps_the_cell", [True, False])
def test_words_in_a_cell_of_ones_own_reach_the_teacher(keeps_the_cell, jugs, tmp_path):
    use_course(tmp_path / "course")
    notebook = notebooks.exercises_from(
        notebooks.with_tags(tmp_path / "course/solutions/01-jugs.ipynb")
    )
    hand_in(tmp_path, notebook, "a.ipynb")
    assert handins.read(file := File(tmp_path / "a.ipynb", "a.ipynb", 0)).written == {
        "jugs.why-not": ""
    }
    notebook.cells[-2 + keeps_the_cell : -1] = [
        new_markdown_cell("One."),
        new_markdown_cell("Two."),
    ]
    hand_in(tmp_path, notebook, "a.ipynb")
    assert handins.read(file).written["jugs.why-not"].endswith("One.\n\nTwo.")


@pytest.mark.parametrize(
    "text, message",
    [
        ("Username,Name,HW [Total Pts: 100 Score] |12345\nal,Al,", "out of 100"),
        ("Username,Name,HW [Total Pts: 4 Percentage] |12345\nal,Al,", "marked by percentage"),
        ("Identifier,Grade,Scale,Last modified (grade)\nParticipant 7,,Pass,-", "by a scale"),
        (
            'Student,ID,SIS Login ID,Section,HW (8)\nPoints Possible,,,,"1,000.00"\nA,1,a,A,',
            "1,000",
        ),
        ("Username,Name,HW [Total Pts: 4 Score] |12345\nal,Al,", ""),
    ],
)
def test_a_column_that_would_misread_the_marks_is_refused(text, message):
    Path("r.csv").write_text(text)
    roster, assignment = read_roster(Path("r.csv")), Assignment("HW", {"search.farthest": 4})
    if not message:
        assert gradebook.column_for(roster, assignment) == 2
        return
    with pytest.raises(CourseError, match=message):
        gradebook.column_for(roster, assignment)


def test_a_second_upload_to_canvas_is_late_and_has_its_own_name(tmp_path):
    for name in ("leeann_1_9001_a.ipynb", "leeann_LATE_1_9002_data-1.txt"):
        hand_in(tmp_path / "in", "", name)
    (one,) = submissions_in(tmp_path / "in", [], {"1"})
    assert one.is_late
    assert {file.name for file in one.files} == {"a.ipynb", "data.txt", "data-1.txt"}


def test_a_typed_mark_is_found_after_a_spreadsheet_has_dropped_its_zeros(jugs, tmp_path):
    use_course(tmp_path / "course")
    assignment, sheet = read_assignment(tmp_path / "a.toml"), Sheet("007")
    Path(written.FILE).write_text("student,question,points,comment\n7,jugs.why-not,2,\n")
    written.bring_in(Path(), written.read_typed(Path(), assignment), [sheet], assignment)
    assert sheet.score(assignment) == 2
    assert [row["student"] for row in table(Path(written.FILE))] == ["007"]


@pytest.mark.parametrize("is_stamped", [True, False])
def test_a_sentence_that_the_teacher_has_reworded_is_nobodys_answer(is_stamped, jugs, tmp_path):
    use_course(tmp_path / "course")
    master = tmp_path / "course/solutions/01-jugs.ipynb"
    given = notebooks.as_bytes(notebooks.exercises_from(notebooks.with_tags(master)))
    Path("a.ipynb").write_bytes(editions.as_bytes(editions.stamped(given)) if is_stamped else given)
    master.write_text(master.read_text("utf-8").replace("You have a", "There is a"), "utf-8")
    assert handins.read(File(Path("a.ipynb"), "a.ipynb", 0)).written == {"jugs.why-not": ""}
