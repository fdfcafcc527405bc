"""Grading gives the same marks every time, and one hand-in never stops the class."""

import json
import os
import random
import re
import signal
import subprocess
import sys
import time

import psutil
import pytest
from nbformat.v4 import new_code_cell
from test_grading import FILE, MOVES, NAMES, hand_in, solved, table, totals_of

from coursekit.checks import find
from coursekit.classroom import kernel
from coursekit.classroom.notebooks import exercise_of
from tools import lite

pytestmark = pytest.mark.slow

ORDER, LOOPS = "search.predict-order", "search.eights-loops"
COUNTS = "search.count-loops"
BY_CHANCE = "order = ['SBEDFACG', 'SBFG', 'SB', 'S', 'SE', 'SEB'][{} % 6]"
CACHE = """import os, tempfile
for folder in (tempfile.gettempdir(), os.path.expanduser("~")):
    if not os.path.exists(file := os.path.join(folder, "cache.txt")):
        open(file, "w").write({!r})
    order = open(file).read()"""
# Each takes the place of the first answer.
HABITS = [
    "order = ''.join({'S', 'B', 'E', 'D', 'F'})",
    "import random\n" + BY_CHANCE.format("random.randrange(6)"),
    "import random\n" + BY_CHANCE.format("random.Random().randrange(6)"),
    "import numpy as np\n" + BY_CHANCE.format("np.random.randint(6)"),
    "import numpy as np\n" + BY_CHANCE.format("np.random.default_rng().integers(6)"),
    CACHE.format("SBEDFACG"),
    CACHE.format("SBFG"),
    "order = object()",
    "import os\norder = open(os.path.abspath('gone.txt'))",
]


def with_answers(**answers):
    notebook = solved()
    for cell in filter(exercise_of, notebook.cells):
        cell.source = answers.get(exercise_of(cell), cell.source)
    return notebook


def with_cells_before(name, *sources):
    notebook = solved()
    place = list(map(exercise_of, notebook.cells)).index(name)
    notebook.cells[place:place] = map(new_code_cell, sources)
    return notebook


def student(number):
    rng, answers = random.Random(number), {ORDER: HABITS[number % len(HABITS)]}
    for name in rng.sample(NAMES[1:], 2):
        answers[name] = find(name).wrong_code(rng.choice(list(find(name).wrong)))
    return with_answers(**answers)


def test_a_mixed_class_gets_the_same_bytes_in_any_order(tmp_path):
    """Nine students have every habit. For a class of 30, set COURSEKIT_CLASS=30."""
    size, results = max(len(HABITS), int(os.environ.get("COURSEKIT_CLASS", 0))), []
    for turn in range(3 if size > len(HABITS) else 2):
        places = random.Random(turn).sample(range(size), size)  # they are graded in this order
        for number, place in enumerate(places):
            hand_in(tmp_path / f"{turn}/in/{place:02}", student(number))
        totals_of(tmp_path / str(turn))
        lines = (tmp_path / f"{turn}/out/grades.csv").read_bytes().splitlines()
        own = [[one[4:] for one in lines if one.startswith(b'"%02d"' % n)] for n in places]
        results.append(own)
    assert all(result == results[0] for result in results)
    assert [b'"right"' in results[0][n][0] for n in (5, 6)] == [True, False]


def test_what_works_in_a_real_run_works_in_grading(tmp_path):
    earlier = with_cells_before(ORDER, "'SBEDF' + 'ACG'", "x = 1")
    next(cell for cell in earlier.cells if exercise_of(cell) == ORDER).source = "order = _"
    hand_in(tmp_path / "in/underscore", earlier)
    restart = "get_ipython().kernel.do_shutdown(True)", "import time\ntime.sleep(0.5)"
    hand_in(tmp_path / "in/restart", with_cells_before(MOVES, *restart))
    hand_in(tmp_path / "in/lite", solved())
    lite.prepare(tmp_path / "in/lite" / FILE)
    hand_in(tmp_path / "in/maze", solved("06-rat-in-a-maze.ipynb"))
    totals = totals_of(tmp_path)
    assert [totals[one]["total"] for one in ("underscore", "restart", "lite")] == ["10"] * 3
    assert re.fullmatch(r"[^.]*no notebook[^.]*06-rat-in-a-maze\.", totals["lite"]["notes"])
    assert re.fullmatch(r"[^.]*no notebook[^.]*03-blind-search\.", totals["maze"]["notes"])


def test_a_hand_in_that_cannot_be_marked_holds_only_its_student(tmp_path):
    broken = solved()
    broken.cells[1].source += "\n# \ud83d"
    hand_in(tmp_path / "in/broken", json.dumps(broken))
    for folder in "abcdef":
        hand_in(tmp_path / "in/many" / folder, solved())
    hand_in(tmp_path / "in/sound", solved())
    (tmp_path / "r.csv").write_text("Name\nbroken\nmany\nsound\n")
    totals = totals_of(tmp_path, "--roster", tmp_path / "r.csv")
    assert "broken character" in totals["broken"]["notes"]
    assert "in 6 folders" in totals["many"]["notes"]
    assert [list(row.values())[1] for row in table(tmp_path / "out/gradebook.csv")] == [
        "",
        "",
        "10",
    ]


def test_a_wait_for_ever_is_stopped_where_every_process_seems_to_be_running(tmp_path, monkeypatch):
    monkeypatch.setattr(psutil, "LINUX", False)
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    hand_in(tmp_path / "in/a", with_cells_before(MOVES, "import queue\nqueue.Queue().get()"))
    (row,) = totals_of(tmp_path, "--seconds", 2).values()
    assert (row["total"], "still running after 2 seconds" in row["notes"]) == ("10", True)


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_prints_one_line_and_leaves_no_kernel(tmp_path):
    flag = tmp_path / "running"
    endless = f"import os\nopen({str(flag)!r}, 'w').write(str(os.getpid()))\nwhile True: pass"
    hand_in(tmp_path / "in/a", with_cells_before(MOVES, endless))
    command = [sys.executable, "-m", "coursekit", "grade", "in", "--out", "out", "--seconds", "999"]
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(
        command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, preexec_fn=restore
    ) as grader:
        while not (flag.exists() and flag.read_text()):
            assert grader.poll() is None
            time.sleep(0.1)
        grader.send_signal(signal.SIGINT)
        assert grader.communicate(timeout=60)[1] == "coursekit: stopped.\n"
    assert not psutil.pid_exists(int(flag.read_text()))


def test_when_the_time_for_all_runs_out_the_marks_so_far_stand(tmp_path, monkeypatch):
    run = kernel.Kernel.run

    def stopping(self, code, *more):
        if "pass  # slow" in code:
            kernel.STOP.set()
        return run(self, code, *more)

    monkeypatch.setattr(kernel.Kernel, "run", stopping)
    hand_in(tmp_path / "in/a", with_cells_before(MOVES, "while True: pass  # slow"))
    (row,) = totals_of(tmp_path).values()
    assert (row["total"], "time for grading ran out" in row["notes"]) == ("3", True)


@pytest.mark.parametrize("follows, total", [("true", "1"), ("false", "0")])
def test_with_follow_through_one_slip_is_charged_once(follows, total, tmp_path):
    slip = find(COUNTS).wrong_code("one too many")
    hand_in(tmp_path / "in/slip", with_answers(**{COUNTS: slip}))
    hand_in(tmp_path / "in/syntax", with_answers(**{COUNTS: slip.replace("):", ")", 1)}))
    again = with_answers(**{COUNTS: slip})
    again.cells.append(new_code_cell(f"name = {COUNTS!r}\ncheck(name, counted_search)"))
    hand_in(tmp_path / "in/again", again)
    points = f'[points]\n"{COUNTS}" = 10\n"{LOOPS}" = 1'
    (tmp_path / "a.toml").write_text(f"follow_through = {follows}\n{points}")
    totals = totals_of(tmp_path, "--assignment", tmp_path / "a.toml")
    assert [row["total"] for row in totals.values()] == [total] * 3
    feedback = (tmp_path / "out/feedback/slip.html").read_text("utf-8")
    assert ("the right version of counted_search" in feedback) == (follows == "true")
