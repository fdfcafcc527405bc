"""What a learner makes in real JupyterLab is there after a save, a reload and a restart."""

import json
import re

import nbformat
import pytest
from jupyterlab_driver import (
    browser,
    command,
    current_notebook,
    needs_a_browser,
    open_notebook,
    retype,
    run_all,
    server,
    wait_until_idle,
)
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from coursekit.classroom.copies import copy_course
from coursekit.classroom.notebooks import KERNEL

pytestmark = pytest.mark.slow

WIDGETS = [
    "from coursekit.magazine import sample, views\nviews.form(sample())",
    "from coursekit.machine import Machine, views\nviews.workbench(Machine(), 'SETS 1 1')",
    "from coursekit.crossing.views import designer\ndesigner()",
    "from coursekit.maze import Maze, views\nmaze = Maze.from_drawing('S.G\\n...')\n"
    "views.editor(maze)",
    "views.talk(maze)",
    "from coursekit.codil.views import workbench\nworkbench('X = 1.')",
    "from coursekit.tantalize.views import interview\ninterview()",
    "from coursekit import tantalize\n"
    "tantalize.views.by_hand(tantalize.example('smith-robinson-jones'))",
    "from coursekit.pieces import chess, views\nviews.board(chess.start())",
]


def course_with(folder, cells):
    copy_course(folder)
    notebook = new_notebook(cells=list(map(new_code_cell, cells)), metadata=KERNEL)
    nbformat.write(notebook, folder / "notebooks/mine.ipynb")


def restart(page):
    page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    wait_until_idle(page)


def sources(page):
    return page.evaluate(
        "jupyterapp.shell.currentWidget.content.widgets.map(one => one.model.sharedModel.source)"
    )


def panels(page, amount):
    run_all(page)
    notebook = current_notebook(page)
    expect(notebook.locator(".ck-listening")).to_have_count(amount)
    return notebook.locator(".ck-panel").all()


@needs_a_browser
def test_every_widget_has_its_work_after_a_save_a_reload_and_a_restart(tmp_path):
    expect.set_options(timeout=30_000)
    course_with(folder := tmp_path / "course", WIDGETS)
    signs = [
        "Issue 404|Changed",
        "SETS 1 77",
        "Impossible",
        "4 moves",
        "is a wall",
        "Y = 5",
        "TYPE IN A",
        "Click a square",
        "Black to move",
    ]
    with server(tmp_path, folder) as info, browser(info) as page:
        open_notebook(page, "notebooks/mine.ipynb")
        form, machine, crossing, maze, talk, codil, dialogue, grid, chess = live = panels(page, 9)
        retype(form.get_by_label("issue", exact=True), "404")
        retype(form.get_by_label("own", exact=True), "3")
        for name in ("Review", "Yes"):
            form.get_by_role("button", name=name).click()
        retype(machine.locator("textarea"), "SETS 1 77")
        retype(crossing.get_by_label("Cargo"), "2w g c")
        maze.locator('[data-pick="1 0"]').click()
        maze.get_by_role("button", name="Save").click()
        talk.get_by_role("button", name="Load").click()
        retype(talk.locator("textarea"), "he ran 1 cell right")
        retype(codil.locator("textarea"), "Y = 5.")
        retype(dialogue.get_by_placeholder("Your answer"), "solve: mine")
        dialogue.get_by_placeholder("Your answer").press("Enter")
        retype(dialogue.get_by_placeholder("Your answer"), "shor")
        dialogue.get_by_label("File").click()  # leaving the box sends nothing
        grid.locator('[data-pick="0 3"]').click()
        for square in ("5 2", "5 4"):
            chess.locator(f'[data-pick="{square}"]').click()
        for panel, sign in zip(live, signs):
            expect(panel.locator(".ck-caption")).to_contain_text(re.compile(sign))

        command(page, "docmanager:save")
        page.goto(f"{info['url']}lab/tree/notebooks/mine.ipynb?reset")
        wait_until_idle(page)
        open_notebook(page, "notebooks/mine.ipynb")
        outputs = current_notebook(page).locator(".jp-RenderedHTML:has(p > img)")
        for n, sign in enumerate(signs):
            expect(outputs.nth(n)).to_contain_text(re.compile(f"(?:{sign}).*your work", re.S))
            expect(outputs.nth(n).locator("img")).to_be_visible()

        restart(page)
        form, machine, crossing, maze, talk, codil, dialogue, grid, chess = live = panels(page, 9)
        for panel, sign in zip(live, signs):
            expect(panel.locator(".ck-caption")).to_contain_text(re.compile(sign))
            expect(panel.locator(".ck-work")).to_contain_text("your own work, from my-work/")
        expect(form.get_by_label("own", exact=True)).to_have_value("3")
        expect(codil.locator("textarea")).to_have_value("Y = 5.")
        expect(dialogue.get_by_placeholder("Your answer")).to_have_value("shor")
        codil.get_by_role("button", name="Lesson's version").click()
        expect(codil.locator("textarea")).to_have_value("X = 1.")
        codil.get_by_role("button", name="Undo").click()
        expect(codil.locator("textarea")).to_have_value("Y = 5.")

        crossing.get_by_role("button", name="Play it").click()
        crossing.locator('[data-pick="left 1"]').first.click()
        crossing.get_by_role("button", name="Cross the river").click()
        expect(crossing).to_contain_text("1 trip so far")


SLOW = """
import time
from coursekit.magazine.views import Form
look_up = Form._look_up
Form._look_up = lambda *arguments: (time.sleep(0.35), look_up(*arguments))
"""


@needs_a_browser
def test_a_slow_kernel_wipes_no_key(tmp_path):
    expect.set_options(timeout=30_000)
    course_with(folder := tmp_path / "course", [SLOW, WIDGETS[0]])
    typed = {"issue": "619", "vol": "58", "no": "5", "year": "1987", "mon": "Jan/Feb"}
    typed |= {"price": "1.95", "value": "2.50", "own": "1", "comment": "Typed at speed"}
    with server(tmp_path, folder) as info, browser(info) as page:
        open_notebook(page, "notebooks/mine.ipynb")
        (form,) = panels(page, 1)
        form.get_by_label("issue", exact=True).click()
        # Issues 6 and 61 exist, so their late replies come with text for every box.
        for text in typed.values():
            page.keyboard.type(text, delay=45)
            page.keyboard.press("Tab")
        form.get_by_role("button", name="Review").click()
        expect(form.locator(".ck-caption")).to_contain_text("Add issue 619 as shown?")
        for name, text in typed.items():
            expect(form.get_by_label(name, exact=True)).to_have_value(text)
            expect(form.locator(".ck-screen")).to_contain_text(text)


@needs_a_browser
def test_keys_do_what_they_do_in_a_plain_box_and_never_touch_a_cell(tmp_path):
    expect.set_options(timeout=30_000)
    course_with(folder := tmp_path / "course", [WIDGETS[1], WIDGETS[0], WIDGETS[3]])
    with server(tmp_path, folder) as info, browser(info) as page:
        open_notebook(page, "notebooks/mine.ipynb")
        keyboard = page.keyboard
        for cell in current_notebook(page).locator(".cm-content").all():
            cell.click()
            keyboard.press("ControlOrMeta+End")
            keyboard.type("  # mine")  # which Ctrl+Z could take back
        bench, form, maze = panels(page, 3)
        before = sources(page)

        retype(comment := form.get_by_label("comment"), "one\ntwo")
        expect(comment).to_have_value("one\ntwo")
        (box := bench.locator("textarea")).click()
        keyboard.press("ControlOrMeta+End")
        keyboard.type("\nSETS S2 0")
        keyboard.press("Shift+Home")
        for key in ("ControlOrMeta+c", "End", "Enter", "ControlOrMeta+v"):
            keyboard.press(key)
        expect(box).to_have_value(typed := "SETS 1 1\nSETS S2 0\nSETS S2 0")
        expect(bench).to_contain_text("of 3 steps")
        keyboard.press("ControlOrMeta+z")
        expect(bench).to_contain_text("of 2 steps")
        keyboard.press("ControlOrMeta+Shift+z")
        expect(box).to_have_value(typed)
        for _ in range(40):
            keyboard.press("ControlOrMeta+z")
        expect(box).to_have_value("SETS 1 1")
        expect(box).to_be_focused()
        expect(comment).to_have_value("one\ntwo")
        keyboard.press("Tab")
        expect(box).not_to_be_focused()

        maze.locator('[data-pick="1 0"]').click()
        expect(maze).to_contain_text("has 4 moves")
        keyboard.press("ControlOrMeta+z")
        expect(maze).to_contain_text("has 2 moves")
        keyboard.press("ControlOrMeta+Shift+z")
        expect(maze).to_contain_text("has 4 moves")
        maze.get_by_label("Kind").focus()
        keyboard.press("b")
        expect(maze).to_contain_text("of kind b")
        assert sources(page) == before


@needs_a_browser
def test_a_box_never_takes_typing_that_it_cannot_keep_without_saying_so(tmp_path):
    expect.set_options(timeout=30_000)
    stuck = "import time\nw = workbench('Z = 1.')\n"
    stuck += "w.work.change = lambda *_: time.sleep(600)\nw"
    course_with(folder := tmp_path / "course", [WIDGETS[5], stuck])
    with server(tmp_path, folder) as info, browser(info) as page:
        open_notebook(page, "notebooks/mine.ipynb")
        sound, slow = panels(page, 2)
        retype(sound.locator("textarea"), "Y = 5.")
        expect(sound.locator(".ck-caption")).to_contain_text("Y = 5")
        retype(slow.locator("textarea"), "Y = 6.")
        is_waiting = "e => getComputedStyle(e, '::after').visibility === 'visible'"
        page.wait_for_function(is_waiting, arg=slow.locator(".ck-note").element_handle())
        assert not sound.locator(".ck-note").evaluate(is_waiting)

        restart(page)
        expect(slow.get_by_role("status")).to_contain_text("was not kept")
        expect(sound.get_by_role("status")).to_have_text(re.compile("Run All Cells.$"))
        expect(sound.get_by_text("Kept in")).to_be_hidden()
        retype(sound.locator("textarea"), "dd")
        expect(sound.locator("textarea")).to_have_value("Y = 5.")

        sound, _ = panels(page, 2)
        expect(sound.locator("textarea")).to_be_editable()
        page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        expect(sound.locator("textarea")).not_to_be_editable()


@needs_a_browser
def test_a_click_counts_though_the_picture_changes_under_it(tmp_path):
    expect.set_options(timeout=30_000)
    course_with(folder := tmp_path / "course", [f"import coursekit.tantalize.views\n{WIDGETS[7]}"])
    with server(tmp_path, folder) as info, browser(info, lag=200) as page:
        open_notebook(page, "notebooks/mine.ipynb")
        (grid,) = panels(page, 1)
        grid.locator('[data-pick="0 3"]').click()
        page.mouse.down()
        expect(grid).to_contain_text("Your moves are saved")
        page.wait_for_timeout(500)
        page.mouse.up()
        (file,) = folder.glob("notebooks/my-work/logic-grid-*")
        page.wait_for_timeout(500)
        wait_until_idle(page)
        assert json.loads(file.read_bytes()) == [[[0, 3, "✗"]], [[0, 3, "✓"]]]
