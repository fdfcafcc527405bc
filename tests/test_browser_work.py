"""What a learner makes in real JupyterLab is there after a save, a reload and a restart."""

import re

import nbformat
import pytest
from jupyterlab_driver import (
    browser,
    command,
    current_notebook,
    needs_a_browser,
    open_notebook,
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
]


def course_with(folder, cells):
    copy_course(folder)
    notebook = new_notebook(cells=list(map(new_code_cell, cells)), metadata=KERNEL)
    nbformat.write(notebook, folder / "notebooks/mine.ipynb")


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
    ]
    with server(tmp_path, folder) as info, browser(info) as page:
        open_notebook(page, "notebooks/mine.ipynb")
        form, machine, crossing, maze, talk, codil, dialogue = live = panels(page, 7)
        form.get_by_label("issue", exact=True).fill("404")
        form.get_by_label("own", exact=True).fill("3")
        for name in ("Review", "Yes"):
            form.get_by_role("button", name=name).click()
        machine.locator("textarea").fill("SETS 1 77")
        crossing.get_by_label("Cargo").fill("2w g c")
        maze.locator('[data-pick="1 0"]').click()
        maze.get_by_role("button", name="Save").click()
        talk.get_by_role("button", name="Load").click()
        talk.locator("textarea").fill("he ran 1 cell right")
        codil.locator("textarea").fill("Y = 5.")
        dialogue.get_by_placeholder("Your answer").fill("solve: mine")
        dialogue.get_by_placeholder("Your answer").press("Enter")
        dialogue.get_by_placeholder("Your answer").fill("shor")
        dialogue.get_by_label("File").click()  # leaving the box sends nothing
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

        page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        wait_until_idle(page)
        form, machine, crossing, maze, talk, codil, dialogue = live = panels(page, 7)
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
        crossing.get_by_role("button", name="Row across").click()
        expect(crossing).to_contain_text("1 crossing so far")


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
