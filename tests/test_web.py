"""The static site, and what goes into the JupyterLite one."""

import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from coursekit.classroom.notebooks import read
from tools import lite, site
from tools.notebooks import ROOT

pytestmark = pytest.mark.slow

SECRET = "Sudoku players call it a hidden single"  # from an explanation in solutions/


def test_the_site_has_everything_but_the_solutions(tmp_path):
    out = tmp_path / "site"
    (out / "solutions").mkdir(parents=True)
    assert site.build(out, solutions=False) == 0
    assert SECRET in (ROOT / "solutions/10-logic-puzzles.ipynb").read_text("utf-8")
    pages = {page: page.read_text("utf-8") for page in out.rglob("*.html")}
    assert not (out / "solutions").exists() and not any(SECRET in text for text in pages.values())
    for lesson in ROOT.glob("notebooks/*.ipynb"):
        assert f'href="notebooks/{lesson.stem}.html"' in pages[out / "index.html"]
        assert 'src="data:image' in pages[out / f"notebooks/{lesson.stem}.html"]
    assert "breadth_first" in pages[out / "reference.html"]
    assert "deadlock" in (out / "searchindex.js").read_text("utf-8")
    assert not any(re.search('<(script|link|img)[^>]*(src|href)="http', t) for t in pages.values())


def test_a_lite_notebook_loads_just_what_it_needs(tmp_path):
    def first_code(name):
        lite.prepare(path := Path(shutil.copy(ROOT / "notebooks" / name, tmp_path)))
        return next(cell.source for cell in read(path).cells if cell.cell_type == "code")

    assert '["numpy"]' in first_code("08-codil.ipynb")
    assert '["numpy", "matplotlib", "pandas"]' in first_code("01-magazine-collection.ipynb")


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
