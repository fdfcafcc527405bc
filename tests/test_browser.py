"""A learner's first ten minutes, in real JupyterLab."""

import re

import pytest
from jupyterlab_driver import (
    browser,
    command,
    current_notebook,
    hold,
    needs_a_browser,
    open_notebook,
    retype,
    run_all,
    server,
)
from nbformat import write
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from coursekit.classroom.notebooks import KERNEL

pytestmark = pytest.mark.slow


@needs_a_browser
def test_a_lesson_runs_and_its_widgets_answer(tmp_path):
    expect.set_options(timeout=30_000)
    folder = tmp_path / "my course"
    with server(tmp_path, folder) as info, browser(info) as page:
        assert info["hostname"] == "127.0.0.1" and info["token"]
        stranger = page.context.browser.new_context()
        assert stranger.request.get(f"{info['url']}api/contents").status == 403

        # Untrusted and not yet run, the player's cell still shows a picture.
        still = page.get_by_alt_text(re.compile("^Step 12"))
        expect(still).to_be_visible()
        assert still.evaluate("image => image.naturalWidth") > 300

        run_all(page)
        expect(page.locator(".ck-listening")).to_have_count(3)
        game, player = page.locator(".ck-panel").nth(0), page.locator(".ck-panel").nth(1)
        for hole in (3, 1, 0):
            game.locator(f'[data-pick="{hole}"]').click()
            expect(game.locator(f'[data-pick="{hole}"]')).to_have_count(0)
        expect(game).to_contain_text("Solved in 3 moves. There is no shorter way.")

        caption, screen = player.locator(".ck-caption"), player.locator(".ck-screen")
        expect(caption).to_contain_text("Step 1:")
        first, size = screen.inner_html(), screen.bounding_box()["height"]
        player.locator(".noUi-handle").press("ArrowRight")
        expect(caption).to_contain_text("Step 2:")
        assert screen.inner_html() != first
        player.get_by_title("Forward").click()
        expect(caption).to_contain_text("Step 3:")
        page.keyboard.press("End")
        expect(caption).to_contain_text("It is the goal")
        assert screen.bounding_box()["height"] == size
        caption.click()
        page.keyboard.press("Home")
        expect(caption).to_contain_text("Step 1:")
        page.keyboard.press(" ")
        expect(caption).to_contain_text(re.compile(r"Step ([3-9]|1\d):"))
        assert not page.locator('[data-mime-type="application/vnd.jupyter.stderr"]').count()

        # The learner's own save keeps the pictures too.
        command(page, "docmanager:save")
        saved = (folder / "notebooks/00-start-here.ipynb").read_text(encoding="utf-8")
        assert '"codemirror_mode"' in saved, "JupyterLab did not save"
        assert "widget-view" not in saved and "still picture" in saved

        open_notebook(page, "notebooks/01-magazine-collection.ipynb")
        run_all(page)
        form = page.locator(".ck-panel", has_text="Review")
        retype(form.get_by_label("issue", exact=True), "404")
        expect(form.get_by_label("year")).to_have_value("1973")
        retype(form.get_by_label("own", exact=True), "3")
        for name, reply in [("Review", "from 1 to 3?"), ("Yes", "Changed."), ("Save", "Saved")]:
            form.get_by_role("button", name=name).click()
            expect(form.locator(".ck-caption")).to_contain_text(reply)
        assert (folder / "notebooks/my-collection.csv").exists()

        open_notebook(page, "notebooks/02-vector-computer.ipynb")
        run_all(page)
        bench = page.locator(".ck-panel", has_text="Next stop")
        expect(bench.locator(".ck-listening")).to_have_count(1)
        editor = bench.locator("textarea")
        retype(editor, editor.input_value().replace("ADDV", "multv"))
        expect(bench.locator(".ck-screen")).to_contain_text("multv")
        bench.get_by_title("First step").click()
        bench.locator('[data-pick="6"]').click()
        expect(bench.get_by_label("Stops")).to_have_value("6")
        bench.get_by_role("button", name="Next stop").click()
        expect(bench.locator(".ck-caption")).to_contain_text("writes 10 18 24 28 30 to V1")

        for lesson in ("03-blind-search", "04-search-with-estimates", "12-fifteen-puzzle"):
            open_notebook(page, f"notebooks/{lesson}.ipynb")
            run_all(page)
            notebook = current_notebook(page)
            player = notebook.locator(".ck-panel:has(.widget-play)").last
            expect(player.locator(".ck-listening")).to_have_count(1)
            player.get_by_title("Forward").click()
            expect(player.locator(".ck-caption")).to_contain_text(re.compile("Step 2|Move 1 "))

        open_notebook(page, "notebooks/05-river-crossings.ipynb")
        run_all(page)
        ferry = page.locator(".ck-panel", has_text="Cross the river").first
        expect(ferry.locator(".ck-listening")).to_have_count(1)
        ferry.locator('[data-pick="left 0"]').click()
        ferry.get_by_role("button", name="Cross the river").click()
        expect(ferry).to_contain_text("the goat eats the cabbage")
        designer = page.locator(".ck-panel", has=page.get_by_label("Cargo")).first
        retype(designer.get_by_label("Cargo"), "3w 3g c")
        expect(designer).to_contain_text("Impossible")

        open_notebook(page, "notebooks/06-rat-in-a-maze.ipynb")
        run_all(page)
        editor = page.locator(".ck-panel", has_text="A click places")
        expect(editor.locator(".ck-listening")).to_have_count(1)
        for square in ("0 1", "1 0"):
            was = editor.locator(".ck-screen").inner_html()
            editor.locator(f'[data-pick="{square}"]').click()
            expect(editor.locator(".ck-screen")).not_to_have_js_property("innerHTML", was)

        open_notebook(page, "notebooks/07-talking-to-the-rat.ipynb")
        run_all(page)
        talk = page.locator(".ck-panel", has=page.get_by_placeholder("One sentence on each line"))
        retype(talk.locator("textarea"), "he ran 2 cells up\nhe ran 9 cells left")
        expect(talk.locator(".ck-caption")).to_contain_text("Not a valid move")

        open_notebook(page, "notebooks/08-codil.ipynb")
        run_all(page)
        bench = page.locator(".ck-panel", has=page.get_by_placeholder("CODIL"))
        retype(bench.locator("textarea"), "LEGS = 2. LEGS > 3; SAY = HELLO.")
        expect(bench.locator(".ck-caption")).to_contain_text("LEGS > 3 is false")

        open_notebook(page, "notebooks/09-tantalize.ipynb")
        run_all(page)
        talk = page.locator(".ck-panel", has=page.get_by_placeholder("Your answer"))
        for line in ("n = 10. end.", "n"):
            retype(talk.get_by_placeholder("Your answer"), line)
            talk.get_by_placeholder("Your answer").press("Enter")
            expect(talk.get_by_placeholder("Your answer")).to_have_value("")
        expect(talk.locator(".ck-caption")).to_contain_text("of 4 actions")

        open_notebook(page, "notebooks/10-logic-puzzles.ipynb")
        run_all(page)
        grid = page.locator(".ck-panel", has=page.get_by_role("button", name="Hint"))
        expect(grid.locator(".ck-listening")).to_have_count(1)
        grid.locator('[data-pick="0 3"]').click()
        grid.get_by_role("button", name="Check").click()
        expect(grid).to_contain_text("do not support")

        open_notebook(page, "notebooks/11-pieces-as-processes.ipynb")
        run_all(page)
        table = page.locator(".ck-panel", has_text="A pawn becomes").first
        expect(table.locator(".ck-listening")).to_have_count(1)
        for square, reply in [("5 2", "2 legal squares"), ("5 5", "No."), ("5 4", "Black to move")]:
            table.locator(f'[data-pick="{square}"]').click()
            expect(table.locator(".ck-caption")).to_contain_text(reply)

        open_notebook(page, "exercises/03-blind-search.ipynb")
        expect(page.get_by_text("Not attempted.").first).to_be_visible()


@needs_a_browser
def test_the_picture_stops_when_a_held_key_does_however_slow_the_kernel(tmp_path):
    source = "from coursekit import search\nfrom coursekit.display import play\n"
    source += "play(search.breadth_first(0, 900, lambda n: [n + 1]))"
    with server(tmp_path, folder := tmp_path / "course") as info, browser(info, lag=200) as page:
        write(new_notebook(cells=[new_code_cell(source)], metadata=KERNEL), folder / "a.ipynb")
        open_notebook(page, "a.ipynb")
        run_all(page)
        at_release, at_rest = hold(page, "ArrowRight", repeats=90)
        assert at_release == at_rest > 2
        expect(page.locator(".widget-readout")).to_have_text(str(at_rest), timeout=30_000)


GAMES = [
    "from coursekit import games, local, search\nfrom coursekit.games.views import play_game\n"
    "from coursekit.local.views import play_queens, play_tour\nimport coursekit.search.views\n"
    "play_game(((1, 1), 'max'), games.nim.RULES)",
    "four = games.connect_four.RULES\n"
    "play_game(games.connect_four.START, four, lambda board: games.alpha_beta(board, four, 4))",
    "play_queens((1, 3, 0, 0))",
    "play_tour(local.Cities([(0, 0), (4, 3), (0, 3), (4, 0)]), (0, 1, 2, 3))",
    "search.views.by_hand(1, 4, lambda n: [n + 1, 3 * n])",
    "from coursekit.games.leaves import play_leaves\nplay_leaves([3, [2, 9]])",
    "from coursekit.games.slots import play_slots\nplay_slots()",
    "from coursekit.local.views import play_annealing\nplay_annealing([0, 2], 0)",
    "from coursekit.games.cuts import play_cuts\nplay_cuts([3, [2, 9]])",
    "from coursekit.display import slider\nslider('n', [10, 20, 30], lambda n: f'{2 * n} legs')",
]


@needs_a_browser
def test_games_queens_and_tours_are_played_with_keys_and_clicks(tmp_path):
    expect.set_options(timeout=30_000)
    with server(tmp_path, folder := tmp_path / "course") as info, browser(info) as page:
        write(new_notebook(cells=[*map(new_code_cell, GAMES)], metadata=KERNEL), folder / "a.ipynb")
        open_notebook(page, "a.ipynb")
        run_all(page)
        expect(current_notebook(page).locator(".ck-listening")).to_have_count(len(GAMES))
        panels = current_notebook(page).locator(".ck-panel").all()
        nim, four, queens, tour, doubling, leaves, slots, ball, cuts, sweep = panels
        nim.locator('[data-pick="0 0"]').click()
        expect(nim).to_contain_text("You lose")

        four.locator(".ck-caption").click()
        for key in "1777":  # 1 to 6 are JupyterLab's keys for headings too
            page.keyboard.press(key)
        expect(four).to_contain_text("You lose")
        page.keyboard.press("ControlOrMeta+z")
        expect(four).to_contain_text("Your move")

        queens.locator('[data-pick="3 2"]').click()
        expect(queens).to_contain_text("Solved!")
        for road, reply in ("0", "second road"), ("2", "The length is 14, and it was 18"):
            box = (line := tour.locator(f'[data-pick="{road}"]')).bounding_box()
            across = 0.25 if road == "0" else 0.75  # away from where they cross
            line.click(position={"x": box["width"] * across, "y": box["height"] * 0.75})
            expect(tour).to_contain_text(reply)
        doubling.locator('[data-pick="2"]').click()
        expect(doubling).to_contain_text("1 move")
        page.keyboard.press("1")
        expect(doubling).to_contain_text("no shorter way")

        for leaf, reply in ("1", "3 or more"), ("3", "You proved"):
            leaves.locator(f'[data-pick="{leaf}"]').click()
            expect(leaves).to_contain_text(reply)
        slots.locator('[data-pick="0"]').click()
        expect(slots).to_contain_text("29 pulls")
        page.keyboard.press("2")
        expect(slots).to_contain_text("28 pulls")
        for chance in "2%", "14%":  # at temperatures of 0.5 and 1
            ball.locator(".noUi-handle").press("ArrowRight")
            expect(ball).to_contain_text(chance)
        ball.get_by_role("button", name="1 step").click()
        expect(ball).to_contain_text("a rise of 2")
        for answer in "α rises", "Go on", "β falls", "Cut", "Neither":
            cuts.get_by_role("button", name=answer).click()
        expect(cuts).to_contain_text("you read 2 of the 3 leaves")
        sweep.locator('[data-drag="1"]').hover()
        page.mouse.down()
        sweep.locator('[data-drag="3"]').hover()
        page.mouse.up()
        expect(sweep).to_contain_text("60 legs")
        page.keyboard.press("ArrowLeft")
        expect(sweep).to_contain_text("40 legs")
        expect(current_notebook(page).locator(".jp-MarkdownCell")).to_have_count(0)
