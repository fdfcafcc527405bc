"""Pictures, plots and players as files."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from jupyterlab_driver import (
    browser,
    command,
    needs_a_browser,
    open_notebook,
    run_all,
    server,
    visit,
)
from nbformat import write
from nbformat.v4 import new_code_cell, new_notebook
from PIL import Image, ImageSequence
from playwright.sync_api import expect

from coursekit import CourseError, search
from coursekit.classroom.notebooks import KERNEL
from coursekit.display import as_text, play
from coursekit.puzzles import marbles
from coursekit.search import views
from tools.illustrations import PICTURES, run_the_page

RUN = search.breadth_first("WB_W", "_WWB", marbles.moves)


def test_a_picture_and_a_plot_save_as_svg_and_png():
    plot = views.estimate_plot(search.audit(marbles.misplaced("WB_"), "WB_", marbles.moves))
    for name, thing in {"path": RUN.picture(marbles.draw), "plot": plot}.items():
        thing.save(f"{name}.SVG")
        thing.save(Path(f"{name}.png"))
        assert thing.description in "".join(ElementTree.parse(f"{name}.SVG").getroot().itertext())
        assert Image.open(f"{name}.png").width > 800


def test_lettering_reaches_the_png():
    as_text("W").save("w.png")
    assert Image.open("w.png").convert("L").getextrema()[0] < 80


def test_a_gif_has_a_frame_for_each_step_or_a_sample():
    play(RUN, marbles.draw).save("short.gif")
    play(list(range(1_000))).save("long.gif")
    for name, frames in {"short.gif": RUN.examined, "long.gif": 200}.items():
        assert len({one.tobytes() for one in ImageSequence.Iterator(Image.open(name))}) == frames


def test_saving_replaces_its_own_file_and_keeps_any_other(capsys):
    Path("a.svg").write_text("my drawing")
    for words in ("one", "two"):
        as_text(words).save("a.svg")
    assert sorted(file.name for file in Path().iterdir()) == ["a-earlier-1.svg", "a.svg"]
    assert Path("a-earlier-1.svg").read_text() == "my drawing"
    assert "kept as a-earlier-1.svg" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["run.mp4", "run", None, "no such folder/run.html"])
def test_a_name_that_cannot_be_saved_gets_a_message(name):
    with pytest.raises(CourseError, match="ends in .html or .gif|folder exists"):
        play(RUN).save(name)


@pytest.mark.slow
def test_the_manuals_page_runs():
    runs = run_the_page()["runs"]
    assert runs["A*"].cost == runs["uniform cost"].cost < runs["greedy"].cost
    assert all(Image.open(name).width > 500 for name in PICTURES)


@pytest.mark.slow
@needs_a_browser
def test_a_saved_player_steps_with_no_kernel_and_no_network(tmp_path):
    nasty = "</script><img src=x onerror='document.title=1'>"
    (player := play(RUN, marbles.draw)).save(tmp_path / "run.html")
    play([nasty, *range(5_000)]).save(tmp_path / "long.html")
    with visit("about:blank") as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "run.html").as_uri())
        caption, screen = page.locator("#caption"), page.locator("#screen")
        for key, step in [("", 1), ("ArrowRight", 2), ("End", 12), ("PageUp", 11), ("Home", 1)]:
            if key:
                page.keyboard.press(key)
            expect(caption).to_have_text(player.film.frame(step).description)
            assert screen.locator("circle").count() == player.film.frame(step).svg.count("<circle")
        page.mouse.click(5, 800)  # in the margin
        page.keyboard.press(" ")
        expect(caption).to_contain_text("Step 3:")
        page.get_by_title("Last step").click()
        page.get_by_title("Back").click()
        expect(caption).to_contain_text("Step 11:")
        page.get_by_role("slider").fill("4")
        expect(page.locator("#count")).to_have_text("5 of 12")
        assert len(requests) == 1

        page.goto((tmp_path / "long.html").as_uri())
        expect(page.locator("#note")).to_contain_text("a sample: 1,000 of its 5,001 steps")
        expect(screen).to_contain_text("</script><img")
        assert page.title() == "long"


@pytest.mark.slow
@needs_a_browser
def test_terrain_is_painted_and_the_goal_dragged_with_a_mouse(tmp_path):
    source = (
        "from coursekit import search\nfrom coursekit.display import play\n"
        "from coursekit.puzzles import Grid\ngrid = Grid('S...G\\n.....\\n.....')\n"
        "play(search.uniform_cost(grid.start, grid.goal, grid.moves), on=grid)"
    )
    expect.set_options(timeout=30_000)
    with server(tmp_path, folder := tmp_path / "course") as info, browser(info) as page:
        write(new_notebook(cells=[new_code_cell(source)], metadata=KERNEL), folder / "a.ipynb")
        open_notebook(page, "a.ipynb")
        run_all(page)
        panel = page.locator(".ck-drags")
        expect(panel.locator(".ck-listening")).to_have_count(1)
        box = panel.locator("[data-squares]").bounding_box()

        def drag(*squares):
            for n, (x, y) in enumerate(squares):
                side = box["width"] / 5
                page.mouse.move(box["x"] + (x + 0.5) * side, box["y"] + (y + 0.5) * side)
                if not n:
                    page.mouse.down()
            page.mouse.up()

        panel.get_by_role("button", name="wall").click()
        drag((2, 0), (2, 1))
        expect(panel.locator(".ck-caption")).to_contain_text("The path has 8 moves")
        drag((4, 0), (4, 2))
        expect(panel.locator(".ck-caption")).to_contain_text("The path has 6 moves")
        expect(panel).to_contain_text("Kept in my-work/terrain-")
        command(page, "docmanager:save")
        assert "The path has 6 moves" in (folder / "a.ipynb").read_text("utf-8")
