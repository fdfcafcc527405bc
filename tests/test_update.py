"""A learner's copy: its progress, and updates that keep their work."""

import csv
import json
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from coursekit import checks
from coursekit.checks.masters import read_master
from coursekit.classroom import editions
from coursekit.classroom.notebooks import KERNEL, exercise_of, read
from coursekit.cli import main
from tools.notebooks import ROOT

SET, LESSON = "exercises/03-blind-search.ipynb", "notebooks/00-start-here.ipynb"
MOVES = read_master(ROOT / "solutions/03-blind-search.ipynb").solution("search.tile-moves")


def files_in(folder):
    return {f: f.read_bytes() for f in folder.rglob("*") if f.is_file()}


def answer(notebook, name, code, verdict=""):
    place = list(map(exercise_of, notebook.cells)).index(name)
    notebook.cells[place].source = code
    if verdict:
        notebook.cells[place + 1].outputs = [new_output("display_data", {"text/plain": verdict})]
    return place


@pytest.fixture
def first_edition(tmp_path):
    """A copy as the first release made it, without solutions, and with some work in it."""
    for name in (SET, LESSON):
        (tmp_path / name).parent.mkdir()
        shutil.copy(ROOT / f"tests/first-edition/{name}.json", tmp_path / name)
    notebook = read(tmp_path / SET)
    answer(notebook, "search.predict-order", 'order = "SBFG"', "Not yet. That is the path.")
    place = answer(notebook, "search.tile-moves", MOVES, "Right. Your moves are right.")
    notebook.cells.insert(place + 2, new_markdown_cell("My own note, by Łukasz"))
    nbformat.write(notebook, tmp_path / SET)
    return tmp_path


def test_a_first_edition_copy_gets_the_new_text_and_keeps_its_work(first_edition, capsys):
    before = (first_edition / SET).read_bytes()
    assert main(["update", str(first_edition)]) == 0
    said = capsys.readouterr().out
    assert re.search(f"{SET}: .*2 answers.* 1 other cell", said)
    assert "Renewed 1 notebook" in said
    assert not (first_edition / "solutions").exists()
    assert before in files_in(first_edition / "earlier").values()
    assert read(first_edition / LESSON).cells == read(ROOT / LESSON).cells

    nbformat.validate(updated := read(first_edition / SET))
    expected = read(ROOT / SET)
    answer(expected, "search.predict-order", 'order = "SBFG"')
    place = answer(expected, "search.tile-moves", MOVES)
    expected.cells.insert(place + 2, new_markdown_cell("My own note, by Łukasz"))
    assert [c.source for c in updated.cells] == [c.source for c in expected.cells]
    assert "1 right, 1 wrong" in str(checks.progress(first_edition))

    after = files_in(first_edition)
    assert main(["update", str(first_edition)]) == 0
    assert files_in(first_edition) == after
    assert "up to date" in capsys.readouterr().out


@pytest.mark.slow
def test_a_first_edition_notebook_runs_and_is_graded_as_it_is(first_edition, tmp_path_factory):
    handed_in = tmp_path_factory.mktemp("in")
    shutil.copy(first_edition / SET, handed_in / "ann.ipynb")
    assert main(["grade", str(handed_in), "--out", "marks"]) == 0
    assert '"ann",1,1,' in Path("marks/totals.csv").read_text("utf-8")
    code = [cell.source for cell in read(first_edition / SET).cells if cell.cell_type == "code"]
    subprocess.run([sys.executable, "-c", "\n".join(code)], check=True)


@pytest.mark.slow
def test_a_worked_second_edition_keeps_every_mark_through_an_update():
    (folder := Path("in/ann/exercises")).mkdir(parents=True)
    worked = json.loads((ROOT / "tests/second-edition/worked-sets.json").read_bytes())
    for name, notebook in worked.items():
        (folder / name).write_text(json.dumps(notebook))
    answered = {exercise_of(cell) for file in folder.iterdir() for cell in read(file).cells} - {
        None
    }
    assert main(["update", "in/ann"]) == main(["grade", "in", "--out", "marks"]) == 0
    with Path("marks/grades.csv").open(encoding="utf-8-sig") as file:
        right = {row["exercise"] for row in csv.DictReader(file) if row["status"] == "right"}
    assert right == answered and len(right) == 131


@pytest.mark.parametrize("writes", [0, 1])
def test_an_interrupted_update_leaves_the_copy_whole(first_edition, monkeypatch, writes):
    shutil.copytree(first_edition, uninterrupted := Path("other"))
    main(["update", str(uninterrupted)])
    left = iter(range(writes))
    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        patch.setattr(os, "fsync", lambda _: next(left))
        main(["update", str(first_edition)])
    assert all(map(read, first_edition.rglob("*.ipynb")))
    assert MOVES in [cell.source for cell in read(first_edition / SET).cells]
    main(["update", str(first_edition)])
    assert sorted(files_in(first_edition).values()) == sorted(files_in(uninterrupted).values())


def cell(id_, source, exercise=None):
    return new_code_cell(
        source, id=id_, metadata={"tags": [f"answer:{exercise}"]} if exercise else {}
    )


def edition(*cells):
    return nbformat.writes(new_notebook(cells=list(cells))).encode()


def sources(notebook):
    return ["".join(one["source"]) for one in notebook["cells"]]


def test_each_kind_of_cell_goes_where_it_should():
    old = [cell(n, n) for n in ("same", "fixed", "both", "edited", "deleted", "dropped", "pasted")]
    old += [cell("a", "...", "x.moved"), cell("b", "...", "x.gone"), cell("c", "...", "x.untried")]
    mine = editions.stamped(edition(*old))
    for one in mine["cells"]:
        if one["id"] in ("both", "edited", "a", "b"):
            one["source"] = f"my {one['id']}"
        if one["id"] == "pasted":
            one["id"] = "new-id"
    mine["cells"][4] = cell("own", "my own")
    new = [cell("a2", "starter", "x.moved"), old[0], cell("fixed", "FIXED"), cell("both", "BOTH")]
    new += [old[3], old[4], cell("pasted", "PASTED"), cell("b", "...", "x.new")]
    merge = editions.merged(mine, edition(*new), "exercises/x.ipynb")
    assert [text for text in sources(merge.notebook) if not text.startswith("*")] == [
        *("my a", "my b", "same", "FIXED", "my both", "BOTH", "my edited", "my own", "PASTED"),
        "...",
    ]
    assert "`x.gone`" in sources(merge.notebook)[1]
    assert (merge.answers, merge.other_cells) == (2, 3)


@pytest.mark.parametrize("seed", range(200))
def test_no_edit_is_lost_through_any_run_of_editions(seed):
    rng, typed = random.Random(seed), set()

    def any_edition(number):
        ids = rng.sample("abcdefgh", rng.randint(1, 8))
        names = rng.sample(["x.p", "x.q", "x.r", *[None] * 8], len(ids))
        return [cell(i, f"{i} {rng.randint(0, number)} {n}", n) for i, n in zip(ids, names)]

    mine = editions.stamped(edition(*any_edition(0)))
    for number in range(1, 4):
        for n, one in enumerate(mine["cells"][:]):
            text, chance = f"typed {number} {n}", rng.random()
            if chance < 0.3:
                typed.discard("".join(one["source"]))
                one["source"] = text
            elif chance < 0.5:
                copy = one | {"id": f"copy-{number}-{n}", "source": text}
                mine["cells"].insert(rng.randrange(len(mine["cells"])), copy)
            typed.update([text] if chance < 0.5 else [])
        new = any_edition(number)
        mine = json.loads(editions.as_bytes(editions.merged(mine, edition(*new), SET).notebook))
        assert sorted(text for text in sources(mine) if text.startswith("typed")) == sorted(typed)
        assert len({one["id"] for one in mine["cells"]}) == len(mine["cells"])


def test_a_damaged_notebook_and_a_folder_that_is_no_copy_are_left_alone(first_edition, capsys):
    (first_edition / SET).write_bytes(b'{"cells": [')
    assert main(["update", str(first_edition)]) == 0
    assert (first_edition / SET).read_bytes() == b'{"cells": ['
    assert "cannot be read" in capsys.readouterr().out
    assert main(["update", "nowhere"]) == main(["progress", "nowhere"]) == 2
    assert not Path("nowhere").exists()


def test_lab_says_when_there_is_an_update(first_edition, monkeypatch, capsys):
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", lambda _: None)
    main(["lab", str(first_edition)])
    assert "There is an update" in capsys.readouterr().out
    main(["update"])  # inside the copy
    main(["lab", str(first_edition)])
    assert "There is an update" not in capsys.readouterr().out


def test_solutions_come_only_when_they_are_asked_for():
    for arguments in (["new", "c", "--no-solutions"], ["new", "c"], ["update", "c"]):
        assert main(arguments) == 0
        assert not Path("c/solutions").exists()
    main(["new", "c", "--solutions"])
    assert len(list(Path("c/solutions").iterdir())) == len(list(Path("c/exercises").iterdir()))


def test_progress_says_what_is_next_and_links_to_it(first_edition, monkeypatch):
    main(["update", str(first_edition)])
    monkeypatch.chdir(first_edition / "notebooks")
    assert str(checks.progress()).endswith(f"mend 1. Predict the order, in 03-blind-search: {SET}")
    assert f'href="../{SET}#1.-Predict-the-order"' in checks.progress()._repr_html_()
    shutil.copy(ROOT / SET.replace("exercises", "solutions"), first_edition / SET)
    assert str(checks.progress()).endswith("notebooks/04-search-with-estimates.ipynb")


def test_progress_follows_the_tracks():
    main(["new", "c"])
    assert str(checks.progress("c")).endswith("notebooks/03-blind-search.ipynb")
    shutil.copy(ROOT / "solutions/06-rat-in-a-maze.ipynb", "c/exercises")
    assert str(checks.progress("c")).endswith("notebooks/10-logic-puzzles.ipynb")


def test_a_summary_prefers_this_kernels_verdicts_to_the_saved_ones(first_edition, monkeypatch):
    monkeypatch.chdir(first_edition / "exercises")
    checks.stamps.LATEST.clear()
    assert str(checks.summary("search")).startswith("1 right, 1 wrong, 8 untried. Still to mend")
    checks.check("search.predict-order", "SBEDFACG")
    assert str(checks.summary("search")) == "2 right, 0 wrong, 8 untried. Next: search.count-loops."


def test_a_misspelt_name_loads_no_set():
    program = (
        "import sys\nfrom coursekit.checks import check\nprint(check('serch.x', 1), *sys.modules)"
    )
    said = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert "Did you mean 'search." in said and "teacher" not in said
    assert not {"pandas", "numpy", "coursekit.checks.blind_search"} & set(said.split())


def test_the_version(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert f'version = "{capsys.readouterr().out.strip()}"' in (ROOT / "pyproject.toml").read_text(
        "utf-8"
    )


def test_an_answer_in_a_cell_of_ones_own_gets_no_starter_below_it(first_edition):
    notebook = read(first_edition / SET)
    notebook.cells[answer(notebook, "search.predict-order", "")] = new_code_cell("order = 'SB'")
    del notebook.cells[answer(notebook, "search.tile-moves", "")]
    nbformat.write(notebook, first_edition / SET)
    main(["update", str(first_edition)])
    code = sources(read(first_edition / SET))
    assert [text for text in code if text.startswith("order =")] == ["order = 'SB'"]
    assert checks.find("search.tile-moves").starter_code in code


def test_a_renamed_notebook_is_updated_and_a_set_is_counted_once(first_edition):
    renamed = (first_edition / SET).rename(first_edition / "exercises/mine.ipynb")
    main(["update", str(first_edition)])
    assert not (first_edition / SET).exists()
    assert {MOVES, read(ROOT / SET).cells[-2].source} <= set(sources(read(renamed)))
    main(["new", str(first_edition)])
    untried = len(checks.courses.declared_in(ROOT)) - 3  # lesson 00's is in no set
    assert f"In all: 1 right, 1 wrong, {untried} untried." in str(checks.progress(first_edition))


@pytest.mark.slow
def test_progress_has_each_exercises_latest_verdict_and_agrees_with_the_summary():
    main(["new", "c"])
    notebook, folder = read(file := Path("c", SET)), Path("c/exercises")
    notebook.cells = [c for c in notebook.cells if "check(" not in c.source]

    def sitting(*sources):
        """Run these cells in a fresh kernel, and save them above all the others."""
        cells = ["from coursekit.checks import check, hint, summary", *sources]
        ran = new_notebook(cells=list(map(new_code_cell, cells)), metadata=KERNEL)
        NotebookClient(ran).execute(cwd=str(folder))
        notebook.cells[:0] = ran.cells
        nbformat.write(notebook, file)
        return ran.cells[-1].outputs[-1].get("data", {}).get("text/plain")

    def tally():
        return next(one for one in checks.progress("c").sets if one.file == SET).tally()

    right, wrong = (f"check('search.predict-order', {one!r})" for one in ("SBEDFACG", "SBFG"))
    others = len(read_master(ROOT / SET.replace("exercises", "solutions")).places) - 1
    sitting("1", "2", "3", wrong)
    assert tally() == f"0 right, 1 wrong, {others} untried"
    sitting(f"print({right})")
    assert tally() == f"1 right, 0 wrong, {others} untried"
    sitting(f"{wrong}\nhint('search.predict-order')")
    assert tally() == f"0 right, 1 wrong, {others} untried"
    said = sitting(right, "summary('search')")
    del notebook.cells[1]
    nbformat.write(notebook, file)
    assert tally().startswith("1 right")
    assert said.startswith(tally())


def test_a_retired_answer_stays_above_the_answers_that_call_it(first_edition):
    notebook = read(first_edition / SET)
    names = list(filter(None, map(exercise_of, notebook.cells)))
    answer(notebook, "search.breadth-first", "def retired(): ...")
    for name in (later := names[names.index("search.breadth-first") + 1 :]):
        answer(notebook, name, f"retired()  # {name}")
    nbformat.write(notebook, first_edition / SET)
    main(["update", str(first_edition)])
    code = [text for text in sources(read(first_edition / SET)) if "retired()" in text]
    assert code[0] == "def retired(): ..."
    assert len(code) == 1 + len(later) > 1


def test_windows_line_ends_inside_cells_are_no_change(first_edition, capsys):
    notebook = read(first_edition / LESSON)
    for one in notebook.cells:
        one.source = one.source.replace("\n", "\r\n")
    nbformat.write(notebook, first_edition / LESSON)
    main(["update", str(first_edition)])
    assert read(first_edition / LESSON).cells == read(ROOT / LESSON).cells


def test_a_read_only_notebook_does_not_stop_the_others(first_edition, monkeypatch, capsys):
    before = (first_edition / LESSON).read_bytes()
    monkeypatch.setattr(os, "access", lambda file, _: Path(file).name != Path(LESSON).name)
    assert main(["update", str(first_edition)]) == 1
    said = capsys.readouterr().out
    assert re.search(f"{LESSON}: .*read-only", said)
    assert f"{SET}: updated" in said
    assert (first_edition / LESSON).read_bytes() == before
