"""The JupyterLite site: what goes into it, and how it runs in a browser."""

import os
import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from jupyterlab_driver import (
    command,
    current_notebook,
    needs_a_browser,
    run_all,
    visit,
    wait_until_idle,
)
from playwright.sync_api import expect
from static_driver import serve

from coursekit.classroom.notebooks import read
from tools import lite, local_pyodide
from tools.notebooks import ROOT

pytestmark = pytest.mark.slow

START, SET = "notebooks/00-start-here.ipynb", "exercises/03-blind-search.ipynb"


@pytest.fixture(scope="module")
def built_lite(tmp_path_factory):
    if not local_pyodide.FOLDER.exists():
        give_up = pytest.fail if "COURSEKIT_REQUIRE_BROWSER" in os.environ else pytest.skip
        give_up("JupyterLite's tests need a local Pyodide: run `make pyodide`")
    lite.build(out := tmp_path_factory.mktemp("lite"), False, local_pyodide.FOLDER)
    return out


@pytest.fixture
def server(built_lite):
    with serve(built_lite) as server:
        yield server


def notebook_page(server, path):
    return visit(f"{server.url}/lab/index.html?path={path}")


def run_cell(page, index):
    """Returns the text of the cell's errors and of what it printed."""
    page.evaluate("n => { jupyterapp.shell.currentWidget.content.activeCellIndex = n }", index)
    command(page, "notebook:run-cell")
    cell = page.evaluate("jupyterapp.shell.currentWidget.content.activeCell.model.toJSON()")
    assert cell["execution_count"]
    return "".join("".join(one.get("traceback", one.get("text", ""))) for one in cell["outputs"])


def run_code(page, code):
    """The same, for code that is typed over the notebook's third cell."""
    page.evaluate(
        "code => jupyterapp.shell.currentWidget.model.cells.get(2).sharedModel.setSource(code)",
        code,
    )
    return run_cell(page, 2)


def test_a_lite_notebook_loads_just_what_it_needs(tmp_path):
    def first_code(name):
        lite.prepare(path := Path(shutil.copy(ROOT / "notebooks" / name, tmp_path)))
        return next(cell.source for cell in read(path).cells if cell.cell_type == "code")

    assert '["numpy"]' in first_code("08-codil.ipynb")
    assert '["numpy", "pandas"]' in first_code("01-magazine-collection.ipynb")


def test_the_lite_wheel_loses_its_solutions(tmp_path):
    with ZipFile(wheel := tmp_path / "a.whl", "w") as whole:
        whole.writestr("coursekit/cli.py", "code")
        whole.writestr("coursekit/course/solutions/01.ipynb", "answers")
    lite.strip_the_course(wheel)
    with ZipFile(wheel) as lean:
        assert not [name for name in lean.namelist() if "solutions" in name]
        checks = lean.read("coursekit/course/checks/blind_search.py").decode()
    assert "search.farthest" in checks
    assert "next_layer" not in checks


@pytest.mark.parametrize("name", lite.REWORDED)
def test_a_sentence_that_has_gone_stops_the_build(name, tmp_path):
    lite.reword(path := Path(shutil.copy(ROOT / name, tmp_path)), lite.REWORDED[name])
    with pytest.raises(SystemExit, match='no longer says "Press the big red button."'):
        lite.reword(path, {"Press the big red button.": "Do not."})


def test_no_lite_notebook_asks_for_what_a_browser_lacks(tmp_path):
    absent = (
        r"(?i)press (the )?■|stop button|interrupt the|\bin a terminal|`(coursekit|make|pip) \w"
    )
    for original in [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("exercises/*.ipynb")]:
        changes = lite.REWORDED.get(original.relative_to(ROOT).as_posix(), {})
        lite.reword(path := Path(shutil.copy(original, tmp_path)), changes)
        for cell in read(path).cells:
            assert not re.search(absent, cell.source), original
            assert "../solutions/" not in cell.source, original


@needs_a_browser
def test_the_first_lesson_runs_and_its_advice_on_stopping_is_true(server):
    with notebook_page(server, START) as page:
        wait_until_idle(page)
        run_all(page)
        cells = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
        code = [cell for cell in cells if cell["cell_type"] == "code"]
        assert [cell["execution_count"] for cell in code] == list(range(1, len(code) + 1))
        assert not [one for cell in code for one in cell["outputs"] if "traceback" in one]

        player = next(n for n, cell in enumerate(cells) if cell["source"].startswith("play(run"))
        page.evaluate("n => jupyterapp.shell.currentWidget.content.scrollToItem(n)", player)
        output = current_notebook(page).locator(".jp-OutputArea", has=page.locator(".noUi-handle"))
        handle, caption = output.locator(".noUi-handle").first, output.locator(".ck-caption").first
        handle.press("End")
        expect(caption).to_contain_text("It is the goal")
        handle.press("Home")
        expect(caption).to_contain_text("Step 1:")
        handle.press("ArrowRight")
        expect(caption).to_contain_text("Step 2:")
        expect(page.locator("#no-python")).to_have_count(0)

        assert any("*Kernel → Restart Kernel* from" in cell["source"] for cell in cells)
        page.evaluate(
            """() => { jupyterapp.shell.currentWidget.sessionContext.session.kernel
                .requestExecute({code: "while True: pass"}) }"""
        )
        page.get_by_role("menuitem", name="Kernel").click()
        page.get_by_role("menuitem", name="Restart Kernel…").click()
        with page.expect_worker():
            page.get_by_role("button", name="Confirm Kernel Restart").click()
        page.wait_for_function("!jupyterapp.shell.currentWidget.sessionContext.isRestarting")
        wait_until_idle(page)
        assert run_code(page, "print(6 * 7)") == "42\n"


@needs_a_browser
def test_a_set_downloads_only_what_it_needs_and_says_what_fails(server):
    with notebook_page(server, SET) as page:
        wait_until_idle(page)
        for package, source in [("numpy", server.url), ("lark", "this site")]:
            server.refused = [f"/{package}-"]
            said = run_cell(page, 1)
            assert f"loaded: {package} could not be downloaded from {source}" in said
            assert "run this cell again" in said
        server.refused = []
        assert run_cell(page, 1) == ""
        assert run_cell(page, 2) == ""
        assert run_code(page, "import bs4, networkx, tqdm; print(len(networkx.Graph()))") == "0\n"
        assert [path for path in server.asked if "/pypi/networkx-" in path]
        assert not [path for path in server.asked if re.search("/(matplotlib|pandas)-", path)]

        server.refused = ["/matplotlib-"]
        said = run_code(page, "import matplotlib")
        assert said.count("matplotlib has not been downloaded from") == 1
        assert [path for path in server.asked if "/matplotlib-" in path]


@needs_a_browser
@pytest.mark.parametrize("file", ["pyodide.mjs", "ipython-"])
def test_a_python_that_cannot_be_downloaded_is_reported(server, file):
    server.refused = [file]
    with notebook_page(server, START) as page:
        said = page.locator("#no-python").inner_text()
    assert "Python could not be downloaded from 127.0.0.1" in said
    assert "reload the page" in said


@needs_a_browser
def test_a_python_that_never_arrives_is_reported(server):
    server.refused = ["pyodide.asm.wasm"]
    with notebook_page(server, START) as page:
        page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext?.session")
        page.evaluate(
            "() => { const now = Date.now, t = now(); Date.now = () => 20 * now() - 19 * t }"
        )
        assert "Python has not yet arrived" in page.locator("#no-python").inner_text()
