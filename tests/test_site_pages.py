"""The static site in a browser: on a phone, on paper, and through its search box."""

import re
import zlib
from contextlib import suppress
from urllib.parse import quote, unquote

import pytest
from jupyterlab_driver import needs_a_browser, visit
from playwright.sync_api import expect
from static_driver import serve

from coursekit.classroom.notebooks import read
from coursekit.display import palette
from tools import site
from tools.notebooks import ROOT

pytestmark = pytest.mark.slow

LESSON = "notebooks/04-search-with-estimates.html"

# Of the orange step, or else of the end of the green path.
STEP_IN_SIGHT = f"""screen => {{
    const boxes = selector => [...screen.querySelectorAll(selector)]
        .filter(e => !e.closest("[data-key]")).map(e => e.getBoundingClientRect());
    const step = boxes("[data-now]")[0]
        ?? boxes('[fill="{palette.PALE_GREEN}"][stroke-width="3"]').at(-1);
    const view = screen.getBoundingClientRect();
    return !step || (step.right > view.left && step.left < view.right);
}}"""


@pytest.fixture(scope="module")
def built_site(tmp_path_factory):
    """The static site, built without solutions over an earlier build that had them."""
    out = tmp_path_factory.mktemp("site")
    (out / "solutions").mkdir()
    assert site.build(out, solutions=False) == 0
    return out


@pytest.fixture(scope="module")
def server(built_site):
    with serve(built_site) as server:
        yield server


@needs_a_browser
def test_every_page_can_be_read_on_a_phone(built_site, server):
    faults = """() => {
        const all = selector => [...document.querySelectorAll(selector)].filter(e => e.clientWidth);
        const scrolls = e => e.tagName !== "ARTICLE"
            && (getComputedStyle(e).overflowX === "auto" || scrolls(e.parentElement));
        const full = picture => picture.getAttribute("width") ?? picture.naturalWidth;
        const found = {
            "the page scrolls": all("html").filter(e => e.scrollWidth > 390),
            "too small": all("article img").filter(e => e.clientWidth < 0.79 * full(e)),
            "out of reach": all("article :is(img, table, pre)")
                .filter(e => e.getBoundingClientRect().right > 391 && !scrolls(e)),
            "columns wrap": all(".cell_output pre").filter(
                e => e.textContent.includes("  ") && getComputedStyle(e).whiteSpace !== "pre"),
            "cells touch": all(".cell_output td")
                .filter(e => parseFloat(getComputedStyle(e).paddingLeft) < 3),
            "a word to a line": all("table.table td")
                .filter(e => e.textContent.length > 60 && e.clientWidth < 130),
        };
        return Object.keys(found).filter(fault => found[fault].length);
    }"""
    found = {}
    with visit(server.url, 390, 844) as page:
        for file in sorted(built_site.rglob("*.html")):
            if not (name := file.relative_to(built_site).as_posix()).startswith("_"):
                page.goto(f"{server.url}/{name}")
                found[name] = page.evaluate(faults)
    assert LESSON in found
    assert {name: faults for name, faults in found.items() if faults} == {}


@needs_a_browser
def test_every_player_steps_on_a_phone_with_no_kernel(built_site, server):
    with visit(server.url, 390, 844, has_touch=True) as page:
        for lesson in sorted(built_site.glob("notebooks/[0-9]*.html")):
            page.goto(f"{server.url}/notebooks/{lesson.name}")
            page.locator("details").evaluate_all("all => all.forEach(one => one.open = true)")
            players = page.locator("ck-player").all()
            saved = read(ROOT / "notebooks" / f"{lesson.stem}.ipynb")
            assert (
                len(players)
                >= sum(bool(re.search(r"(?m)^play\(", c.source)) for c in saved.cells)
                > 0
            )
            for player in players:
                player.get_by_title("Last step").tap()  # a prediction's opens on its first
                last = player.locator("#count").inner_text()
                player.get_by_title("Back").tap()
                expect(player.locator("#count")).not_to_have_text(last)
                page.keyboard.press("ArrowRight")
                expect(player.locator("#count")).to_have_text(last)
                assert player.locator("#screen").evaluate(STEP_IN_SIGHT), (lesson.name, last)
                picture = player.locator("#screen > svg")
                assert picture.bounding_box()["width"] > 0.79 * int(picture.get_attribute("width"))
            assert page.url.endswith(lesson.name)


def inks(pdf):
    """Every colour that a PDF fills with."""
    colours = set()
    for stream in re.findall(rb"(?s)stream\n(.*?)\nendstream", pdf):
        with suppress(zlib.error):
            colours |= set(re.findall(rb"([\d.]+ [\d.]+ [\d.]+) rg", zlib.decompress(stream)))
    return colours


@needs_a_browser
@pytest.mark.parametrize(("system", "mode"), [("dark", "auto"), ("light", "dark")])
def test_dark_mode_prints_as_light_mode_does(server, system, mode):
    with visit(f"{server.url}/{LESSON}", color_scheme="light") as page:
        from_light = inks(page.pdf())
        page.emulate_media(color_scheme=system)
        page.evaluate("mode => localStorage.setItem('mode', mode)", mode)
        page.reload()
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        assert inks(page.pdf()) == from_light != set()
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")


FIRST_RESULTS = {
    "A*": "notebooks/04-search-with-estimates.html#building-a",
    "a star": "notebooks/04",
    "IDA*": "notebooks/12",
    "breadth first": "notebooks/03",
    "BFS": "notebooks/03",
    "What is depth-first search?": "notebooks/03",
    "heuristic": "notebooks/04",
    "admissible": "notebooks/04",
    "admiss": "notebooks/04",
    "Dijkstra": "notebooks/04",
    "minimax": "notebooks/13",
    "alpha-beta": "notebooks/13",
    "MCTS": "notebooks/14",
    "annealing": "notebooks/15",
    "deadlock": "notebooks/11",
    "maze": "notebooks/06",
    "crossing": "notebooks/05",
    "grading": "docs/grading",
    "breadth_first": "reference.html#coursekit.search.breadth_first",
    "a_star()": "reference.html#coursekit.search.a_star",
    "tiles.solve": "reference.html#coursekit.puzzles.tiles.solve",
    "audit": "reference.html#coursekit.search.audit",
}


def results(page):
    page.locator(".search-summary").wait_for()
    return page.locator("ul.search a").evaluate_all("all => all.map(link => link.href)")


@needs_a_browser
def test_a_search_finds_the_lesson_first_unless_a_function_is_named(server):
    with visit(server.url) as page:

        def search(query):
            page.goto(f"{server.url}/search.html?q={quote(query)}")
            return [url.removeprefix(f"{server.url}/") for url in results(page)]

        found = {query: search(query)[0] for query in FIRST_RESULTS}
        assert {q: url for q, url in found.items() if not url.startswith(FIRST_RESULTS[q])} == {}
        in_the_reference = [url.startswith("reference") for url in search("A*")]
        assert any(in_the_reference)
        assert in_the_reference == sorted(in_the_reference)
        for query in ["zzzz", "*", "the", "<b>zzzz</b>"]:
            assert search(query) == []


@needs_a_browser
def test_the_search_box_of_a_lesson_works_from_a_disk(built_site):
    with visit((built_site / LESSON).as_uri()) as page:
        page.keyboard.press("ControlOrMeta+k")
        page.keyboard.type("deadlock\n")
        assert results(page)[0].startswith((built_site / "notebooks/11").as_uri())
        expect(page.locator("ul.search .highlighted").first).to_contain_text(re.compile("eadlock"))


def test_every_link_leads_to_a_page_even_from_an_output(built_site):
    dead = []
    for page in built_site.rglob("*.html"):
        if "_static" not in page.parts:
            for link in re.findall(r'<a [^>]*href="([^"#?:]+)["#?]', page.read_text("utf-8")):
                if not (page.parent / unquote(link)).exists():
                    dead.append((page.name, link))
    assert dead == []


def test_the_site_has_everything_but_the_solutions(built_site):
    out, secret = built_site, "Sudoku players call it a hidden single"
    assert secret in (ROOT / "solutions/10-logic-puzzles.ipynb").read_text("utf-8")
    pages = {page: page.read_text("utf-8") for page in out.rglob("*.html")}
    assert not (out / "solutions").exists() and not any(secret in text for text in pages.values())
    for lesson in ROOT.glob("notebooks/[0-9]*.ipynb"):
        assert f'href="notebooks/{lesson.stem}.html"' in pages[out / "index.html"]
        assert 'src="data:image' in pages[out / f"notebooks/{lesson.stem}.html"]
    assert "breadth_first" in pages[out / "reference.html"]
    assert "deadlock" in (out / "searchindex.js").read_text("utf-8")
    assert not any(re.search('<(script|link|img)[^>]*(src|href)="http', t) for t in pages.values())
