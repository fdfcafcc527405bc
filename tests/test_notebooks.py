"""The notebooks as files, their widgets in a kernel, and the tool that builds them."""

import json
import re
import shutil
from tempfile import TemporaryDirectory

import nbformat
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_notebook

from coursekit.classroom.notebooks import exercise_of, exercises_from, read, worked_in
from tools.notebooks import ROOT, rebuild

pytestmark = pytest.mark.slow

LESSONS = sorted(ROOT.glob("notebooks/[0-9]*.ipynb"))
SOLUTIONS = sorted(ROOT.glob("solutions/*.ipynb"))
EXERCISES = sorted(ROOT.glob("exercises/*.ipynb"))


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parent.name}/{p.stem}")


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def run_cells(*sources):
    """The text of each cell's outputs."""
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    with TemporaryDirectory() as scratch:  # a Save button writes a file
        shutil.copy(ROOT / "tests/controls.py", scratch)
        client = NotebookClient(notebook, kernel_name="python3", timeout=240, coalesce_streams=True)
        client.execute(cwd=scratch)
    return [
        [*filter(None, (one.get("text") or one.data.get("text/plain") for one in cell.outputs))]
        for cell in notebook.cells
    ]


def in_kernel(*sources):
    return run_cells(*sources)[-1][-1]


FIRE = "import controls\ncontrols.fire_all()"
FILES = "import controls\ncontrols.work_files()"
RELEASED = json.loads((ROOT / "tests/second-edition/widgets.json").read_bytes())


@each(LESSONS + [p for p in SOLUTIONS + EXERCISES if "still picture" in p.read_text("utf-8")])
def test_a_cell_run_twice_gives_the_same_and_every_control_fires(path):
    sources = [cell.source for cell in read(path).cells if cell.cell_type == "code"]
    *said, files, fired = run_cells(*(source for source in sources for _ in "ab"), FILES, FIRE)
    for released in RELEASED.get(path.relative_to(ROOT).as_posix(), ()):
        assert released in files[-1], "a widget's start has changed, so learners' work is not found"
    for source, first, second in zip(sources, said[::2], said[1::2]):
        assert first == second or source.startswith("%load_ext"), source
    assert int(fired[-1]) > 0


@pytest.mark.parametrize(
    "broken",
    [
        "import ipywidgets\nb = ipywidgets.Button()\nb.on_click(lambda _: 1 / 0)",
        "from coursekit.display import play\n"
        "p = play(list(range(80)), lambda n: str(1 / (n - 40)))",
    ],
    ids=["button", "frame"],
)
def test_an_error_in_a_callback_is_noticed(broken):
    with pytest.raises(CellExecutionError, match="(?s)fire_all.*ZeroDivisionError"):
        in_kernel(broken, FIRE)


def test_a_check_survives_exit_and_input_in_a_real_kernel():
    mistakes = in_kernel(
        "from coursekit.checks import check\n"
        "def leaves(board):\n    exit()\n"
        "def asks(board):\n    input('more?')\n"
        "def spins(board):\n    while True: pass\n"
        "verdicts = [check('search.tile-moves', f) for f in (leaves, asks, spins)]",
        "[v.mistake for v in verdicts], verdicts[0].details",
    )
    assert "['exits', 'asks for input', 'endless loop']" in mistakes
    assert r"Line 3 of the cell, in leaves:\n    exit()" in mistakes


@each(LESSONS + SOLUTIONS + EXERCISES)
def test_saved_outputs_show_without_trust_or_kernel(path):
    assert outputs(read(path))
    for output in outputs(read(path)):
        assert output.output_type != "error" and output.get("name") != "stderr"
        data = output.get("data", {})
        assert set(data) <= {"text/plain", "text/html"}
        html = data.get("text/html", "")
        assert all(re.search(' alt="[^"]', image) for image in re.findall("<img[^>]*>", html))
        assert "<svg" not in html and ("still picture" not in html or "<img" in html)


@each(sorted(ROOT.glob("notebooks/*.ipynb")) + SOLUTIONS + EXERCISES)
def test_links_lead_somewhere(path):
    prose = "".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    links = re.findall(r"\]\(([^)]+)\)", prose)
    assert links
    for file, _, anchor in (link.partition("#") for link in links):
        assert (path.parent / file).exists()
        if anchor:
            cells = read(path.parent / file if file else path).cells
            headings = re.findall("(?m)^#+ (.*)", "\n".join(cell.source for cell in cells))
            assert anchor in [heading.replace(" ", "-") for heading in headings]


@each(SOLUTIONS)
def test_exercises_are_generated_from_the_solutions(path):
    saved = ROOT / "exercises" / path.name
    expected = [cell.source for cell in exercises_from(read(path)).cells]
    assert [cell.source for cell in read(saved).cells] == expected, "run make notebooks"
    assert not worked_in(saved)


@each(SOLUTIONS + EXERCISES)
def test_solutions_say_right_and_starters_say_not_attempted(path):
    cells = read(path).cells
    names = list(filter(None, map(exercise_of, cells)))
    checks = [cell for cell in cells if cell.source.startswith("check(")]
    assert [re.findall('"(.*)"', cell.source)[0] for cell in checks] == names and len(names) >= 8
    word = "Right." if path in SOLUTIONS else "Not attempted."
    assert all(cell.outputs[0].data["text/plain"].startswith(word) for cell in checks)


def test_rebuilding_repeats_itself_and_spares_a_learners_work(tmp_path):
    (tmp_path / "solutions").mkdir()
    shutil.copy(SOLUTIONS[0], tmp_path / "solutions")
    shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks")
    rebuild(tmp_path, ("00", SOLUTIONS[0].name[:2]))
    for original in (LESSONS[0], SOLUTIONS[0], EXERCISES[0]):
        assert (tmp_path / original.relative_to(ROOT)).read_bytes() == original.read_bytes()

    exercise = tmp_path / "exercises" / EXERCISES[0].name
    notebook = read(exercise)
    notebook.cells[-2].source += "  # my own idea"
    nbformat.write(notebook, exercise)
    work = exercise.read_bytes()
    with pytest.raises(SystemExit, match=f"someone has worked in exercises/{exercise.name}"):
        rebuild(tmp_path, ())
    assert exercise.read_bytes() == work
