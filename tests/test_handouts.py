"""What a handout holds, what `build` refuses, and how a student takes corrections."""

import csv
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from test_authoring import BLOCKS, only_our_course_afterwards  # noqa: F401

from coursekit import CourseError
from coursekit.checks import check, courses, use_course
from coursekit.checks.masters import read_master
from coursekit.classroom import lab, notebooks
from coursekit.classroom.teachers_course import prove
from coursekit.cli import main

pytestmark = pytest.mark.slow

FLIPS = '''def flips(stack):
    """The stacks that one flip makes."""
    return [stack[:size][::-1] + stack[size:] for size in range(2, len(stack) + 1)]'''
GAPS = '''def gaps(stack):
    """Never more than the flips that are needed."""
    return sum(abs(a - b) > 1 for a, b in zip(stack, [*stack[1:], len(stack)]))'''
SOLVE = '''def solve(stack):
    """A shortest path to the sorted stack."""
    paths, seen = [[stack]], {stack}
    for path in paths:
        if list(path[-1]) == sorted(stack):
            return path
        for there in flips(path[-1]):
            if there not in seen:
                seen.add(there)
                paths.append([*path, there])'''
TOTAL = "def f(xs):\n    return sum(xs) + 1000"


def course(checks, *solutions, above=(), files=None):
    """A set called s. An exercise is named after its answer, and `above` are cells before them."""
    cells = [new_code_cell("from coursekit.checks import check, hint"), *above]
    set_id = re.search(r'"(\w+)\.', checks)[1]
    for code in solutions:
        name = re.match(r"(?:def |class )?(\w+)", code)[1]
        cells += [new_code_cell(code), new_code_cell(f'check("{set_id}.{name}", {name})')]
    imports = "from coursekit.checks import Wrong, edit, exercise, shortest_path, solution\n"
    texts = {"solutions/s.ipynb": nbformat.writes(new_notebook(cells=cells))}
    write(Path("c"), texts | {"checks/mine.py": imports + checks} | (files or {}))
    return Path("c").resolve()


def write(folder, texts):
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def built(folder):
    assert main(["build", str(folder)]) == 0
    shutil.rmtree("student", ignore_errors=True)
    return Path(shutil.copytree(folder / "handout", "student")).resolve()


def everything_in(folder):
    return "".join(file.read_text("utf-8") for file in folder.rglob("*.*"))


def in_a_handout(folder, name, *answers):
    """Each answer's status and mistake, where nothing but the handout is at hand."""
    program = (
        "import json, sys\nfrom coursekit.checks import check\n"
        "for code in json.load(sys.stdin):\n"
        f"    exec(code)\n    verdict = check({name!r}, {name.partition('.')[2]})\n"
        "    print(json.dumps([verdict.status, verdict.mistake, verdict.message]))"
    )
    said = subprocess.check_output(
        [sys.executable, "-c", program], input=json.dumps(answers), cwd=folder, text=True
    )
    return [tuple(json.loads(line)) for line in said.splitlines()]


def in_grading(folder, name, *answers):
    use_course(folder)
    master = read_master(folder / "solutions/s.ipynb")
    verdicts = [check(name, master.answer(name, code), further=True) for code in answers]
    return [(verdict.status, verdict.mistake, verdict.message) for verdict in verdicts]


def both(folder, name, *answers):
    """Statuses and mistakes, which must be the same for a student and in grading."""
    verdicts = [one[:2] for one in in_a_handout(built(folder), name, *answers)]
    assert verdicts == [one[:2] for one in in_grading(folder, name, *answers)]
    return verdicts


def test_the_guides_three_exercises_give_nothing_away(capsys):
    checks = next(block for block in BLOCKS if "pancakes" in block)
    student = built(folder := course(checks, FLIPS, GAPS, SOLVE))
    assert not re.search("in checks/|no hidden", capsys.readouterr().out)
    assert not list(student.rglob("*.py"))
    assert not re.search(r"\[::-1\]|abs\(|seen|sorted\(|sample", everything_in(student))

    others = [FLIPS, FLIPS.replace("range(2", "range(1"), FLIPS.replace("+ 1", "")]
    assert [one[:2] for one in in_a_handout(student, "pancakes.flips", *others)] == [
        ("right", ""),
        ("wrong", "flips one"),
        ("wrong", ""),
    ]
    others = [GAPS.replace("sum", "2 * sum"), GAPS.replace("sum", "max"), GAPS]
    mistakes = [one[1] for one in in_a_handout(student, "pancakes.gaps", *others)]
    assert mistakes == ["overestimates", "too weak", ""]
    others = [SOLVE.replace("in flips(path[-1])", "in flips(path[-1])[::-1]")]
    others += [SOLVE.replace("return path", "return path[::-1]")]
    verdicts = in_a_handout(student, "pancakes.solve", *(f"{FLIPS}\n{one}" for one in others))
    assert [one[:2] for one in verdicts] == [("right", ""), ("wrong", "backwards")]
    assert verdicts[1:] == in_grading(folder, "pancakes.solve", others[1])


def test_a_move_function_that_is_an_argument_goes_as_a_table():
    solve = SOLVE.replace("solve(stack)", "solve(stack, goal, moves)").replace("flips(", "moves(")
    solve = solve.replace("list(path[-1]) == sorted(stack)", "path[-1] == goal")
    checks = (
        'exercise("s.flips", cases=[(1, 0, 2)], any_order=True)\nflips = solution("s.flips")\n'
        'exercise("s.solve", cases=[((2, 0, 3, 1), (0, 1, 2, 3), flips)], accept=shortest_path())'
    )
    folder = course(checks, FLIPS, solve)
    answers = solve, solve.replace("return path", "return path[1:]")
    assert both(folder, "s.solve", *answers) == [("right", ""), ("wrong", "leaves out the start")]
    assert "[::-1]" not in everything_in(Path("student"))


@pytest.mark.parametrize(
    "checks",
    [
        'ALL = [[1], [2], [424242]]\nexercise("s.f", cases=ALL[:2], hidden=ALL[2:])',
        'SECRET = [[424242]]\nexercise("s.f", cases=[[1]], hidden=SECRET)',
        'COMMON = {"hidden": [[424242]], "right": ["def f(a): return 1000 + sum(a)"]}\n'
        'exercise("s.f", cases=[[1]], **COMMON)',
        "def total(items): return 424242 * 0 + sum(items) + 1000\n"
        '@exercise("s.f")\ndef judge(attempt):\n'
        '    if attempt([1]) != total([1]): raise Wrong("No.")',
    ],
)
def test_nothing_of_the_checks_source_is_handed_out(checks):
    assert not re.search(r"424242|sum\(", everything_in(built(course(checks, TOTAL))))


@pytest.mark.parametrize(
    "fields, solution, is_told",
    [
        ("cases=[[1]]", TOTAL, True),
        ("cases=[[1]], hidden=[[2]]", TOTAL, False),
        ("cases=[[1]], accept=lambda xs, got: got == 1001", TOTAL, False),  # not handed out
        ("", "f = 7", False),
    ],
)
def test_build_says_when_the_handout_has_every_expected_result(fields, solution, is_told, capsys):
    built(course(f'exercise("s.f", {fields})', solution))
    assert ("s.f has no hidden" in capsys.readouterr().out) == is_told


def test_a_private_accept_serves_only_grading_and_everyone_is_told(capsys):
    folder = course('exercise("s.f", cases=[[1]], accept=lambda xs, got: got > 1000)', TOTAL)
    ((status, _, message),) = in_a_handout(built(folder), "s.f", "def f(xs): return 0")
    assert re.search("s.f .*accept.* only in grading", capsys.readouterr().out)
    assert (status, "only when it is graded" in message) == ("not checked", True)
    assert in_grading(folder, "s.f", "def f(xs): return 0")[0][0] == "wrong"


def test_a_public_module_may_be_the_first_to_import_the_checks():
    files = {"solutions/public/tools.py": "from coursekit.checks import check\ncheck('s.f', len)"}
    student = built(
        course('exercise("s.f", cases=[[1, 2]])', "def f(xs):\n    return sum(xs)", files=files)
    )
    ran = subprocess.run(
        [sys.executable, "-c", "import public.tools"], cwd=student, capture_output=True
    )
    assert ran.stderr == b""


def test_public_means_the_same_in_the_master_the_checks_the_handout_and_grading():
    files = {
        "solutions/public/sizes.txt": "1 2",
        "solutions/public/map.svg": "<svg/>",
        "solutions/public/tools.py": "def is_large(xs, got): return got > 1000 + len(xs)",
    }
    checks = (
        "from public.tools import is_large\n"
        'SIZES = list(map(int, open("public/sizes.txt").read().split()))\n'
        'exercise("s.f", cases=[SIZES], accept=is_large)'
    )
    solution = "def f(xs):\n    return sum(xs) + 1000 * int(open('public/sizes.txt').read()[0])"
    picture = new_markdown_cell("![A map](public/map.svg)")
    student = built(folder := course(checks, solution, above=[picture], files=files))
    assert (student / "public/map.svg").exists()
    assert [one[0] for one in in_a_handout(student, "s.f", solution, "f = len")] == [
        "right",
        "wrong",
    ]
    assert marks_of(student, "s.ipynb", folder, {"s.f": solution}) == [("right", "")]


def marks_of(student, file, folder, answers):
    notebook = notebooks.read(student / file)
    for cell in notebook.cells:
        cell.source = answers.get(notebooks.exercise_of(cell), cell.source)
    write(Path("in/ann"), {file: nbformat.writes(notebook)})
    assert main(["grade", "in", "--out", "out", "--course", str(folder)]) == 0
    with open("out/grades.csv", encoding="utf-8-sig") as grades:
        rows = [row for row in csv.DictReader(grades) if row["exercise"] in answers]
    return [(row["status"], row["mistake"]) for row in rows]


@pytest.mark.parametrize(
    "cell, message",
    [
        (new_code_cell("def helper(xs):\n    return sum(xs)"), "helper, which only a solution"),
        (new_code_cell("def helper(xs):\n    return sum(xs)\nhelper([1])"), "helper, which only a"),
        (new_markdown_cell("![A map](map.svg)"), "uses map.svg, .* write public/map.svg"),
        (new_markdown_cell('<img src="gone.png">'), "shows gone.png"),
        (new_markdown_cell("[The words](words.txt)"), "uses words.txt"),
        (new_code_cell("def read():\n    return open('words.txt')"), "uses words.txt"),
        (new_code_cell("from coursekit.checks.mine import edit"), "solutions/public/mine.py"),
    ],
)
def test_what_would_leak_or_be_lacking_is_refused_with_its_mend(cell, message, capsys):
    files = {"solutions/map.svg": "<svg/>", "solutions/words.txt": "a"}
    solution = TOTAL.replace("sum", "helper") if "helper" in message else TOTAL
    folder = course('exercise("s.f", cases=[[1]])', solution, above=[cell], files=files)
    assert main(["build", str(folder)]) == 2
    assert re.search(message, capsys.readouterr().err)
    assert not (folder / "handout").exists()


def test_a_helper_that_the_task_names_is_handed_out():
    above = [
        new_code_cell("def helper(xs):\n    return sum(xs)"),
        new_markdown_cell("Use `helper`."),
    ]
    folder = course('exercise("s.f", cases=[[1]])', TOTAL.replace("sum", "helper"), above=above)
    assert "def helper" in everything_in(built(folder))


@pytest.mark.parametrize(
    "fields, solution, message",
    [
        ("", "class f:\n    def push(self): ...", "gives a class, which cannot be compared"),
        ("cases=[1]", "def f(n):\n    return object()", "gives a object"),
        ("cases=[[1]], replaces=['no.such.thing']", TOTAL, "replaces .*'no.such.thing'"),
        ("cases=[(1, 2)], hidden=lambda rng: ((3, 4),)", TOTAL, r"write \(3, 4\), and not"),
        ("cases=[[1]], wrong={'a': ('A.', edit('xs', 'ys'))}", TOTAL, "in the solution 2 times"),
        ("cases=[[1]], wrong={'a': ('A.', edit('max', 'min'))}", TOTAL, "in the solution 0 times"),
        ("cases=[[1]], accept=lambda xs, got: None", TOTAL, "The solution does not pass"),
        ("cases=[[1]], wrong={'a': ('A.', edit('sum', 'smu'))}", TOTAL, "raises NameError"),
        (
            "cases=[[1]], wrong={'a': ('A.', edit('+', '+ )'))}",
            TOTAL,
            r"See: return sum\(xs\) \+ \)",
        ),
        ("cases=[[1]], draw=lambda xs: '<svg></svg>'", TOTAL, "Wrap it in IPython's SVG"),
        ("cases=[[1]], accept=lambda xs, got: got, draw=lambda xs: None", TOTAL, "draw fails"),
        ("cases=[[1]], hint=['Add.']", TOTAL, "Is it hints"),
    ],
)
def test_a_check_that_could_give_a_wrong_mark_is_not_proved(fields, solution, message):
    with pytest.raises(CourseError, match=message):
        prove(course(f'exercise("s.f", {fields})', solution))


def test_an_argument_that_the_solution_changes_must_be_changed():
    folder = course(
        'exercise("s.f", cases=[[1], [1, 2]])', pop := "def f(xs):\n    return xs.pop()"
    )
    assert both(folder, "s.f", pop, "def f(xs): return xs[-1]") == [
        ("right", ""),
        ("wrong", "does not change its argument"),
    ]


def test_a_set_is_no_sorted_list_and_a_public_name_is_banned():
    solution = "def f(xs):\n    return sorted(set(xs))"
    folder = course('exercise("s.f", cases=[[10, 2, 2]], replaces=["search.a_star"])', solution)
    banned = "from coursekit import search\ndef f(xs): search.a_star(0, 0, list, abs)"
    assert both(folder, "s.f", solution, "def f(xs): return set(xs)", banned) == [
        ("right", ""),
        ("wrong", "set for list"),
        ("wrong", "uses the library"),
    ]


def test_a_class_is_checked_through_call():
    block = next(block for block in BLOCKS if "push_all_then_pop" in block)
    function, declaration = block.replace("stacks.stack", "s.Stack").split("\n\n\n")
    stack = "class Stack(list):\n    push = list.append"
    files = {"solutions/public/stacks.py": function}
    folder = course(f"from public.stacks import *\n{declaration}", stack, files=files)
    queue = f"{stack}\n    def pop(self): return list.pop(self, 0)"
    assert both(folder, "s.Stack", stack, "class Stack: pass", queue) == [
        ("right", ""),
        ("wrong", "AttributeError"),
        ("wrong", ""),
    ]


def test_a_starter_leaves_out_an_inner_functions_decorator():
    solution = "def f(n):\n    @cache\n    def go(n):\n        return n\n    return go(n)"
    master = read_master(course('exercise("s.f")', solution) / "solutions/s.ipynb")
    assert master.starter("s.f") == "def f(n):\n    ..."


def test_exercises_under_one_heading_have_titles_of_their_own():
    folder = course('exercise("s.f")', TOTAL, "g = 1", above=[new_markdown_cell("## Part 1")])
    titles = read_master(folder / "solutions/s.ipynb").titles
    assert titles == {"s.f": "Part 1: s.f", "s.g": "Part 1: s.g"}


def test_lab_opens_a_teachers_course_as_it_is(monkeypatch):
    folder = course('exercise("s.f", cases=[[1]])', TOTAL)
    before = sorted(folder.rglob("*"))
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", lambda options: None)
    lab.open_lab(folder)
    assert main(["new", str(folder)]) == 2
    assert sorted(folder.rglob("*")) == before


def test_a_student_takes_corrections_and_keeps_their_answers(capsys):
    task = new_markdown_cell("Add 100.", id="task")
    files = {"solutions/public/data.txt": "old"}
    folder = course('exercise("s.f", cases=[[1]])', TOTAL, above=[task], files=files)
    notebook = notebooks.read(file := (student := built(folder)) / "s.ipynb")
    notebook.cells[2].source = mine = "def f(xs): return 1001"
    nbformat.write(notebook, file)
    master = (folder / "solutions/s.ipynb").read_text("utf-8").replace("Add 100.", "Add 1000.")
    checks = (folder / "checks/mine.py").read_text("utf-8").replace("[[1]]", "[[1], [2]]")
    write(folder, {"solutions/s.ipynb": master, "checks/mine.py": checks})
    write(folder, {"solutions/public/data.txt": "new"})
    assert main(["build", str(folder)]) == 0

    assert main(["update", str(student)]) == 2
    assert "--from" in capsys.readouterr().err
    assert main(update := ["update", str(student), "--from", str(folder / "handout")]) == 0
    assert [cell.source for cell in notebooks.read(file).cells[1:3]] == ["Add 1000.", mine]
    assert (student / "public/data.txt").read_text() == "new"
    assert in_a_handout(student, "s.f", mine)[0][0] == "wrong"
    capsys.readouterr()
    assert main(update) == 0
    assert "up to date" in capsys.readouterr().out


def test_a_course_and_a_handout_of_version_0_2(capsys):
    kept = json.loads((Path(__file__).parent / "second-edition/course.json").read_bytes())
    write(folder := Path("c").resolve(), kept)
    student = Path(shutil.move(folder / "handout", "student")).resolve()
    pour = read_master(folder / "solutions/01-jugs.ipynb").solution("jugs.pour")
    measure = "def measure(litres): return 2 * litres, -litres"
    assert in_a_handout(student, "jugs.measure", measure)[0][0] == "right"
    assert "coursekit update" in in_a_handout(student, "jugs.pour", pour)[0][2]
    answers = {"jugs.pour": pour, "jugs.measure": measure}
    answers["jugs.pour"] = "from checks.jugs import SIZES\n" + pour.replace("5", "SIZES[1]")
    assert marks_of(student, "01-jugs.ipynb", folder, answers) == [("right", "")] * 2

    assert main(["build", str(folder)]) == 2
    assert "solutions/public/jugs.py" in capsys.readouterr().err
    master = kept["solutions/01-jugs.ipynb"].replace("coursekit.checks.jugs", "public.jugs")
    checks = kept["checks/jugs.py"].replace("SIZES = 3, 5", "from public.jugs import SIZES")
    write(folder, {"solutions/01-jugs.ipynb": master, "checks/jugs.py": checks})
    write(folder, {"solutions/public/jugs.py": "SIZES = 3, 5"})
    assert main(["build", str(folder)]) == 0
    assert marks_of(student, "01-jugs.ipynb", folder, answers) == [("right", "")] * 2

    shutil.copy("in/ann/01-jugs.ipynb", student)
    courses._courses[:] = [courses.OURS]
    assert main(["update", str(student), "--from", str(folder / "handout")]) == 0
    code = [
        c.source for c in notebooks.read(student / "01-jugs.ipynb").cells if c.cell_type == "code"
    ]
    assert answers["jugs.pour"] in code
    subprocess.run([sys.executable, "-c", "\n".join(code)], cwd=student, check=True)
    assert in_a_handout(student, "jugs.pour", pour)[0][0] == "right"


def test_grading_after_an_update_notes_nothing_of_the_updates_own():
    why = new_markdown_cell("Because.", metadata={"tags": ["written:s.why"]})
    above = [new_markdown_cell("Add 100.", id="task"), new_code_cell("1"), why]
    folder = course('exercise("s.f", cases=[[1]], hidden=[[2]])', TOTAL, above=above)
    notebook = notebooks.read(file := (student := built(folder)) / "s.ipynb")
    notebook.cells[1].source += " Easy!"
    notebook.cells[4].source = "def f(xs): return 1001"
    nbformat.write(notebook, file)
    master = (folder / "solutions/s.ipynb").read_text("utf-8").replace("Add 100.", "Add 1000.")
    write(folder, {"solutions/s.ipynb": master})
    assert main(["build", str(folder)]) == 0
    assert main(["update", str(student), "--from", str(folder / "handout")]) == 0
    assert "new edition" in file.read_text("utf-8") and (student / "earlier").is_dir()

    shutil.copytree(student, "in/ann")
    assert main(["grade", "in", "--out", "out", "--course", str(folder)]) == 0
    reports = everything_in(Path("out"))
    assert "Only grading" in reports
    assert "new edition" not in reports and "counts, and not" not in reports


def test_a_banned_module_is_told_by_the_name_that_was_called():
    folder = course('exercise("s.f", cases=[[1]], replaces=["search"])', TOTAL)
    answer = "from coursekit import search\ndef f(xs): return search.breadth_first(1, 1, list)"
    assert "library's breadth_first" in in_grading(folder, "s.f", answer)[0][2]


TAKE = "def take(n):\n    return next((k for k in (1, 2, 4) if k <= n and (n - k) % 3 == 0), None)"
WINNING = "lambda n: [k for k in (1, 2, 4) if k <= n and (n - k) % 3 == 0]"


def test_any_winning_move_passes_in_the_handout_too():
    declared = f'exercise("s.take", cases=range(1, 9), accept=one_of({WINNING}))'
    main(["build", str(folder := course(f"from coursekit.checks import one_of\n{declared}", TAKE))])
    answers = [TAKE.replace("1, 2, 4", "4, 2, 1"), TAKE.replace("None", "1"), "def take(n): n + 1"]
    program = "from coursekit.checks import check\n"
    program += "".join(f"{code}\nprint(check('s.take', take).status)\n" for code in answers)
    said = subprocess.check_output([sys.executable, "-c", program], cwd=folder / "handout")
    assert said.split() == [b"right", b"wrong", b"wrong"]


def test_a_public_accept_may_not_lean_on_a_solution(capsys):
    judge = (
        "from coursekit.checks import solution\nf = solution('s.take')\nok = lambda n, k: k == f(n)"
    )
    checks = 'from public.judge import ok\nexercise("s.take", cases=[1, 3], accept=ok)'
    assert main(["build", str(course(checks, TAKE, files={"solutions/public/judge.py": judge}))])
    assert "public/judge.py" in "".join(capsys.readouterr())


def test_a_fault_in_accept_is_not_hidden_by_a_right_none(capsys):
    checks = 'exercise("s.take", cases=[3, 1], accept=lambda case, got: case[0])'
    assert main(["build", str(course(checks, TAKE))])
    assert "TypeError" in "".join(capsys.readouterr())
