"""The static site."""

import re
from urllib.parse import unquote

import pytest

from tools.notebooks import ROOT

pytestmark = pytest.mark.slow

SECRET = "Sudoku players call it a hidden single"  # from an explanation in solutions/


def test_every_link_leads_to_a_page_even_from_an_output(built_site):
    dead = []
    for page in built_site.rglob("*.html"):
        if "_static" not in page.parts:
            for link in re.findall(r'<a [^>]*href="([^"#?:]+)["#?]', page.read_text("utf-8")):
                if not (page.parent / unquote(link)).exists():
                    dead.append((page.name, link))
    assert dead == []


def test_the_site_has_everything_but_the_solutions(built_site):
    out = built_site
    assert SECRET in (ROOT / "solutions/10-logic-puzzles.ipynb").read_text("utf-8")
    pages = {page: page.read_text("utf-8") for page in out.rglob("*.html")}
    assert not (out / "solutions").exists() and not any(SECRET in text for text in pages.values())
    for lesson in ROOT.glob("notebooks/[0-9]*.ipynb"):
        assert f'href="notebooks/{lesson.stem}.html"' in pages[out / "index.html"]
        assert 'src="data:image' in pages[out / f"notebooks/{lesson.stem}.html"]
    assert "breadth_first" in pages[out / "reference.html"]
    assert "deadlock" in (out / "searchindex.js").read_text("utf-8")
    assert not any(re.search('<(script|link|img)[^>]*(src|href)="http', t) for t in pages.values())
