"""The player of a learner's own lines."""

import linecache
import os
import random
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from coursekit import checks, snapshots
from coursekit.checks import attempt, check
from coursekit.checks.courses import OURS, declared_in
from coursekit.display import play
from tools.notebooks import ROOT


def as_a_cell(code):
    """As IPython does, so that the code's lines can be found."""
    linecache.cache["<cell>"] = 0, None, dedent(code).splitlines(keepends=True), "<cell>"


def captions(verdict):
    film = play(verdict).film
    return [film.frame(step).description for step in film.steps]


def test_each_line_is_shown_with_what_it_changed():
    def jump(board, hole):
        holes = list(board)
        holes[board.index("_")] = board[hole]
        return "".join(holes)

    first, verdict = jump.__code__.co_firstlineno, check("start.jump", jump)
    assert captions(verdict) == [
        f"Given board='W_', hole=0. jump is called. Line {first + 1} is next.",
        f"Line {first + 1} set holes to ['W', '_']. Line {first + 2} is next.",
        f"Line {first + 2} set holes to ['W', 'W']. Line {first + 3} is next.",
        f"jump returns 'WW'. Not yet. {verdict.message}",
    ]
    assert "<circle" in verdict.film().frame(1).svg.partition("the case")[0]
    assert repr(verdict).endswith('import play; play(check("start.jump", jump))')
    assert sys.gettrace() is None


def test_a_crash_ends_at_its_line():
    def helper(board):
        return board[99]

    def jump(board, hole):
        return [helper(board) for _ in "a"]

    *_, called, last = captions(check("start.jump", jump))
    assert called.startswith("helper is called")
    assert last.startswith(f"It ends at line {helper.__code__.co_firstlineno + 1}. Not yet.")


@pytest.mark.parametrize("body", ["n = []\n    while True:\n        n.append(n)", "jump(board, 1)"])
def test_an_endless_run_keeps_a_bounded_part(body, monkeypatch):
    monkeypatch.setattr(attempt, "SECONDS_A_CASE", 0.5)
    as_a_cell(code := f"def jump(board, hole):\n    {body}")
    exec(compile(code, "<cell>", "exec"), names := {})
    player = play(check("start.jump", names["jump"]))
    assert 10 < len(player.film.steps) <= 1_001
    assert "Not yet." in player.still().description


def test_an_answer_that_keeps_something_between_checks_is_said_to():
    def jump(board, hole, calls=[]):  # noqa: B006
        calls.append(1)
        holes = list(board)
        holes[board.index("_")], holes[hole] = board[hole], "_"
        return "".join(holes) if len(calls) < 3 else ""

    assert "Does it keep something?" in captions(check("start.jump", jump))[-1]


def test_a_verdict_with_no_lines_says_so():
    for verdict in (check("start.jump", ...), check("fifteen.predict-depth", 3)):
        assert "no lines of Python" in captions(verdict)[0]
        assert "play(" not in repr(verdict)


def test_a_teachers_exercise_plays(monkeypatch):
    monkeypatch.setattr(checks.courses, "_courses", [OURS])
    checks.use_course(ROOT / "example")

    def pour(jugs):
        poured = 0, sum(jugs)
        return poured

    assert captions(check("jugs.pour", pour))[1].count("set poured to (0, 7)") == 1


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in declared_in(OURS) if name != "start.jump"])
def test_every_function_plays_on_the_case_that_it_fails(name, monkeypatch):
    exercise = checks.find(name)
    monkeypatch.setattr(attempt, "SECONDS_A_CASE", 1)
    for mistake in list(exercise.wrong)[:2] if exercise.starter_function else ():
        as_a_cell(code := exercise.wrong_code(mistake))
        verdict = check(name, exercise.master.answer(name, code))
        if "play(" not in repr(verdict):
            assert verdict.mistake == "runs the text"
            continue
        film = verdict.film()
        frames = [film.frame(step) for step in (*film.steps[:20], film.steps[-1])]
        assert exercise.play or "is called" in frames[0].description
        assert "Does it keep something" not in frames[-1].description
        assert len({(frame.width, frame.height) for frame in frames}) == 1


def test_a_snapshot_does_not_change_with_its_value_and_is_small():
    loop = [("a", [1])]
    copy = snapshots.kept({"loop": loop, "many": list(range(10**6)), "set": set(range(10**5))})
    loop[0][1].append(loop)
    assert snapshots.written(copy) == (
        "{'loop': [('a', [1])], 'many': [0, 1, 2, 3, 4, 5, 6, …, 999995, 999996, 999997, 999998, "
        "999999], 'set': {…}}"
    )
    assert len(snapshots.written(snapshots.kept(loop))) < 100


def test_a_chain_of_nodes_is_not_followed():
    class Node:
        def __init__(self, state, parent):
            self.state, self.parent = state, parent

    node = Node("C", Node("B", Node("A", None)))
    assert snapshots.written(snapshots.kept(node)) == "Node(state: 'C', parent: Node('B'…))"
    assert snapshots.written(snapshots.kept([(3, node)])) == "[(3, Node('C', …))]"


def test_a_check_that_is_played_still_counts_in_the_progress(tmp_path):
    def my_moves(board):
        return []

    still = play(check("search.tile-moves", my_moves))._repr_mimebundle_()["text/plain"]
    cell = new_code_cell('play(check("search.tile-moves", my_moves))', execution_count=1)
    cell.outputs = [new_output("display_data", {"text/plain": still})]
    nbformat.write(new_notebook(cells=[cell]), tmp_path / "a.ipynb")
    assert "0 right, 1 wrong" in str(checks.progress(tmp_path))


def test_a_crash_that_passes_through_a_finally_returns_nothing():
    def jump(board, hole):
        try:
            return board[99]
        finally:
            print(hole)

    assert not any("returns None" in caption for caption in captions(check("start.jump", jump)))


def test_pythons_own_code_is_not_the_learners_wherever_it_is_installed(tmp_path):
    (tmp_path / "linked").symlink_to(Path(random.__file__).parent, target_is_directory=True)
    (site := tmp_path / "lib64/site-packages").mkdir(parents=True)
    (site / "tool.py").write_text("import random\ndef any_of(xs):\n    return random.choice(xs)\n")
    (tmp_path / "mine.py").write_text(
        "import tool\nfrom coursekit.checks import check\n"
        "def jump(board, hole):\n    return tool.any_of([])\n"
        "verdict = check('start.jump', jump)\n"
        "print(verdict.details, list(map(verdict.film().frame, verdict.film().steps))[-1])"
    )
    paths = os.pathsep.join([str(tmp_path / "linked"), str(site)])
    said = subprocess.check_output(
        [sys.executable, tmp_path / "mine.py"], env=os.environ | {"PYTHONPATH": paths}, text=True
    )
    assert said.startswith("Line 4 of the cell, in jump:")
