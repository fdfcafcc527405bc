"""Every widget in which something is made or played keeps each change, and opens with it."""

import json
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest
from test_machine import EXAMPLE2, ready
from test_magazine_views import press

from coursekit import codil, search, tantalize
from coursekit import magazine as mg
from coursekit.codil.views import workbench
from coursekit.crossing import Crossing
from coursekit.crossing.views import designer, play_crossing
from coursekit.display import play, work
from coursekit.display.history import History
from coursekit.machine import views as machine_views
from coursekit.magazine.views import form
from coursekit.maze import Maze
from coursekit.maze.views import editor, play_maze, talk
from coursekit.pieces import chess
from coursekit.pieces.views import board
from coursekit.puzzles import Grid
from coursekit.puzzles.views import play_marbles
from coursekit.tantalize.views import by_hand, interview

MAZE = Maze.from_drawing("S..\n...\n..G")


class Case(NamedTuple):
    open: Callable
    edit: Callable  # takes 1 or 2, for two different edits
    see: Callable


def typing(name, text):
    return lambda widget, n: setattr(getattr(widget, name), "value", text.format(n))


def text_of(widget):
    return widget.editor.value


CASES = {
    "machine": Case(
        lambda: machine_views.workbench(ready(7), EXAMPLE2), typing("editor", "SETS 1 {}"), text_of
    ),
    "codil": Case(lambda: workbench("X = 0."), typing("editor", "X = = Ł{}"), text_of),
    "talk": Case(lambda: talk(MAZE), typing("editor", "he ran {} cells down"), text_of),
    "maze": Case(lambda: editor(MAZE), lambda w, n: w.pick(f"{n} 1"), lambda w: w.maze),
    "crossing": Case(designer, typing("cargo", "w g c {}d"), lambda w: w.cargo.value),
    "dialogue": Case(
        lambda: interview("SOLVE: X"), lambda w, n: w.box.enter(f"* {n}"), lambda w: w.dialogue
    ),
    "form": Case(
        lambda: form(mg.sample().head(3)),
        lambda w, n: press(w, "Review", "Yes", issue="1", comment=f"={n}"),
        lambda w: w.mag.values.tolist(),
    ),
}
every_editor = pytest.mark.parametrize("case", CASES.values(), ids=CASES)


def clicking(*moves):
    def edit(widget, n):
        for part in moves[n - 1].split(","):
            widget.cross() if part == "row" else widget.pick(part)

    return edit


def seen(widget):
    return widget.screen.value


GAMES = {
    "marbles": Case(lambda: play_marbles("WB_W", "_WWB"), clicking("0", "3"), seen),
    "ferry": Case(
        lambda: play_crossing(Crossing("w g c", "wg, gc")), clicking("left 1,row", "row"), seen
    ),
    "rat": Case(lambda: play_maze(Maze.from_drawing("S.\n.G")), clicking("1 0", "1 1"), seen),
    "logic": Case(
        lambda: by_hand(tantalize.example("smith-robinson-jones")), clicking("0 3", "0 4"), seen
    ),
    "actions": Case(
        lambda: by_hand(tantalize.example("water-jugs")),
        lambda w, n: w.bar.children[n - 1].click(),
        seen,
    ),
    "chess": Case(
        lambda: board(chess.start()), clicking("5 2,5 4", "5 7,5 5"), lambda w: w.position
    ),
}
every_widget = pytest.mark.parametrize("case", (CASES | GAMES).values(), ids=CASES | GAMES)


def files():
    return {file: file.read_bytes() for file in Path().rglob("*") if file.is_file()}


@every_widget
def test_a_change_is_kept_at_once_and_opening_writes_nothing(case):
    widget = case.open()
    original = case.see(widget)
    assert not files()
    case.edit(widget, 1)
    kept = files()
    again = case.open()
    assert case.see(again) == case.see(widget) != original
    assert again.caption.value == widget.caption.value or "Changed." in widget.caption.value
    assert files() == kept
    assert Path(again.work.file.name) in kept
    assert again.work.file.name in again.work.note.value
    assert again.work.file.name in widget.listener.still["text/html"]


@every_editor
def test_going_back_to_the_lesson_can_be_undone_and_leaves_a_copy(case):
    original = case.see(widget := case.open())
    case.edit(widget, 1)
    mine, data = case.see(widget), widget.work.file.path.read_bytes()
    widget.work.reset_button.click()
    assert case.see(widget) == case.see(case.open()) == original
    assert data in files().values()
    widget.work.undo_button.click()
    assert case.see(widget) == case.see(case.open()) == mine


@every_editor
def test_neither_of_two_open_copies_loses_the_others_work(case):
    one, other = case.open(), case.open()
    case.edit(one, 1)
    first = one.work.file.path.read_bytes()
    case.edit(other, 2)
    assert first in files().values()
    assert "-earlier-1" in other.work.note.value


@every_widget
def test_a_damaged_file_is_reported_and_never_lost(case):
    case.edit(widget := case.open(), 1)
    widget.work.file.path.write_bytes(b"{ <b>mangled")
    again = case.open()
    assert "<b>" not in again.work.note.value + again.screen.value
    if case is not CASES["dialogue"]:  # which can hold any line, and objects to this one
        assert "cannot be opened" in again.work.note.value
        case.edit(again, 1)
    assert b"{ <b>mangled" in files().values()


@every_widget
def test_where_nothing_can_be_written_it_says_so_and_still_works(case):
    Path("my-work").touch()
    original = case.see(widget := case.open())
    case.edit(widget, 1)
    assert case.see(widget) != original
    assert "NOT KEPT" in widget.work.note.value


@every_widget
def test_undo_and_redo_take_one_change_at_a_time_after_reopening(case):
    views = [case.see(case.open())]
    for n in (1, 2):
        case.edit(widget := case.open(), n)
        views.append(case.see(widget))
    assert views[0] != views[1] != views[2]
    for name, expected in [("undo", 1), ("undo", 0), ("redo", 1), ("redo", 2)]:
        getattr((widget := case.open()).work, f"{name}_button").click()
        assert case.see(widget) == case.see(case.open()) == views[expected]
    assert widget.work.redo_button.disabled


def test_a_run_of_typing_is_one_change(monkeypatch):
    monkeypatch.setattr(work, "PAUSE", 1e9)
    bench = machine_views.workbench(ready(7), "SETS 1 0")
    for text in ("SETS 1 ", "SETS 1 7", "SETS 1 77"):
        bench.editor.value = text
    bench.size.value = 3
    bench.editor.value = "SETS 1 778"
    monkeypatch.setattr(work, "PAUSE", 0)
    bench.editor.value = "SETS 1 7789"
    back = []
    while not bench.work.undo_button.disabled:
        bench.work.undo()
        back.append((bench.editor.value[7:], bench.size.value))
    assert back == [("778", 3), ("77", 3), ("77", 5), ("0", 5)]


@pytest.mark.parametrize("seed", range(20))
def test_a_history_agrees_with_a_list_of_whole_texts(seed):
    rng, history, texts, now = Random(seed), History("", {}), [""], 0
    for _ in range(80):
        choice = rng.random()
        if choice < 0.3 and now:
            history.undo()
            now -= 1
        elif choice < 0.5 and texts[now + 1 :]:
            history.redo()
            now += 1
        else:
            history.change(text := "".join(rng.choices("ab\n\n\r\x85é", k=rng.randrange(8))))
            texts, now = [*texts[: now + 1], text], now + 1
        kept, history = history.as_bytes(), History(history.text, {})
        history.restore(kept)
        assert history.text == texts[now]


def test_a_history_is_not_applied_to_a_file_that_was_changed_by_hand():
    (bench := workbench("X = 0.")).editor.value = "X = 1."
    bench.work.file.path.write_text('{"text": "X = 2."}')
    assert (bench := workbench("X = 0.")).editor.value == "X = 2."
    assert bench.work.undo_button.disabled


def on_a_grid(operator, *more):
    grid = Grid("S..\n..G")
    return play(operator(grid.start, grid.goal, grid.moves, *more), on=grid)


def test_single_searches_on_one_grid_keep_their_own_painting():
    searches = [(search.uniform_cost,), (search.a_star, lambda _: 0), (search.a_star, lambda _: 1)]
    squares = ["1 0", "1 1", "2 0"]
    players = [on_a_grid(*one) for one in searches]
    for player, square in zip(players, squares):
        player.drag([("begin", square), ("end", square)])
    assert [on_a_grid(*one).map.rows for one in searches] == [one.map.rows for one in players]
    assert len({player.map.rows for player in players}) == 3


def test_work_that_was_kept_by_version_0_2_opens_whole():
    expected = {}
    for name, case in CASES.items():
        case.edit(widget := case.open(), 1)
        expected[name] = case.see(widget)
    for file in files():
        file.unlink()
    kept = json.loads((Path(__file__).parent / "second-edition/work.json").read_bytes())
    for name, text in kept.items():
        Path(name).write_bytes(text.encode())
    assert {name: case.see(case.open()) for name, case in CASES.items()} == expected
    assert CASES["form"].open().fields["comment"].value == "not confirmed"
    assert list(form(mg.load("mine.csv"), "mine.csv").mag["own"]) == [5, 6]
    assert on_a_grid(search.uniform_cost).map.rows == ((1, 5, 1), (1, 1, 1))
    assert (dialogue := CASES["dialogue"].open()).box.value == "half a li"
    dialogue.box.enter("END.")
    dialogue.save_button.click()
    assert tantalize.load("my-problem.txt").endswith("END.\n")


def test_the_maze_editor_saves_back_to_a_file_that_it_has_loaded():
    Path("my-maze.txt").write_text(typed := "  S...\n  ...G\n\n")
    editor(MAZE).load_button.click()
    (drawing := editor(MAZE)).pick("1 0")
    drawing.save_button.click()
    assert str(Maze.load("my-maze.txt")) == "S#..\n...G"
    assert Path("my-maze-earlier-1.txt").read_text() == typed


@pytest.mark.parametrize("stop", ["3", "GONE"])
def test_a_stop_that_has_lost_its_line_does_not_break_the_program(stop):
    bench = machine_views.workbench(ready(7), "SETS 1 1\nSETS 1 2\nGONE: SETS 1 3")
    bench.stops.value = f"2 {stop}"
    bench.editor.value = "SETS 1 1\nSETS 1 2"
    assert (bench.slider.max, bench.editor.marked) == (2, 0)
    assert "is not used" in bench.verdict.value
    bench.previous_stop.click()
    assert bench.slider.value == 1


def test_the_dialogue_shows_every_line_and_can_begin_anew():
    dialogue = interview(text := tantalize.example("zebra"))
    shown = dialogue.screen.value.replace("\xa0", " ")
    assert all(f"{n:3}&lt;" in shown for n in range(1, len(text.splitlines()) + 1))
    dialogue.new_button.click()
    assert dialogue.text == ""
    dialogue.work.undo()
    assert dialogue.answer


def test_a_cell_with_another_start_has_work_of_its_own():
    workbench("X = 0.").editor.value = "X = 1."
    assert workbench("Y = 0.").editor.value == "Y = 0."


def test_start_again_can_be_undone_and_the_marbles_have_keys():
    game = play_marbles("WB_W", "_WWB")
    for key in ("4", "ArrowRight"):
        game.shortcuts[key]()
    game.restart()
    game.restart()
    game.undo()
    assert game.path == ["WB_W", "WBW_", "WB_W"]


def test_a_maze_is_drawn_saved_and_talked_to():
    drawing = editor(MAZE)
    for square in ("0 1", "1 1"):
        drawing.pick(square)
        drawing.save_button.click()
    assert Maze.load("my-maze.txt") == drawing.maze
    rat = talk(MAZE, "he ran 1 cell down")
    rat.load_button.click()
    assert "is a wall" in talk(MAZE, "he ran 1 cell down").caption.value
    rat.editor.value = "he ran 2 cells right\nhe ran 2 cells down"
    assert "That is the cheese!" in rat.caption.value
    other = editor(Maze.from_drawing("S.G"))
    other.save_button.click()
    assert Maze.load("my-maze.txt") == drawing.maze
    other.load_button.click()
    assert other.maze == drawing.maze


def test_a_designed_crossing_can_be_played():
    design = designer("a b", "ab", 2)
    design.play_button.click()
    (game,) = design.game.children
    for part in ("left 0", "left 1"):
        game.pick(part)
    game.cross()
    assert "Everything is across" in game.caption.value
    design.cargo.value = "a"
    assert not design.game.children and design.play_button.disabled


@pytest.mark.parametrize(
    "bench, sound, faulty, unreadable",
    [
        (
            lambda: workbench("X = 0."),
            "X = 1.\nY = 2.\nZ = 3.\nW = 4.",
            "X = 1.\nY = 2.\nZ IS = 1 / 0.",
            "X = 1.\n\nY = = 2.",
        ),
        (
            lambda: machine_views.workbench(ready(7), "SETS 1 0"),
            "SETS 1 1\nSETS 1 2\nSETS 1 3\nSETS 1 4",
            "\nSETS 1 0\nLOADN 1 1 1",
            "\n\nSETS",
        ),
    ],
)
def test_a_workbench_shows_a_fault_and_returns_to_the_chosen_step(bench, sound, faulty, unreadable):
    bench = bench()
    bench.editor.value = sound
    assert bench.slider.value == bench.slider.max
    bench.go_to(2)
    for text in (faulty, unreadable):
        bench.editor.value = text
        assert (bench.editor.marked, bench.slider.value) == (3, bench.slider.max)
        assert "Line 3" in bench.caption.value
    bench.editor.value = sound
    assert (bench.editor.marked, bench.slider.value) == (0, 2)


def test_the_codil_workbench_gives_a_cells_hints():
    bench = workbench(text := "MAMMAL.\nMAMAL; SAY = YES.")
    assert codil.run(text).reason in bench.verdict.value
    assert "slip for MAMMAL" in bench.verdict.value
    assert bench.editor.marked == 2


def test_the_dialogue_offers_the_line_at_fault_and_undoes_an_edit():
    *lines, last = (
        tantalize.example("knight").replace("X = 1. Y = 1", "X = 1. Y IS = Q").splitlines()
    )
    dialogue = interview("\n".join(lines))
    dialogue.box.enter(last)
    assert dialogue.box.value == "X = 1. Y IS = Q. END."
    assert "8▶ X = 1. Y IS = Q" in dialogue.screen.value.replace("\xa0", " ")
    dialogue.box.enter("X = 1. Y = 1. END.")
    sound = dialogue.text
    dialogue.box.enter("3: SHORTEST. ONE SOLUTION.")
    dialogue.work.undo()
    assert dialogue.text == sound and dialogue.answer


def test_the_dialogue_saves_over_its_own_file_and_no_other():
    for line in ("SOLVE: X", "END."):
        dialogue = interview()
        dialogue.box.enter(line)
        dialogue.save_button.click()
    assert tantalize.load("my-problem.txt") == "SOLVE: X\nEND.\n"
    Path("my-problem.txt").write_bytes(b"edited by hand")
    dialogue.save_button.click()
    assert "exists already" in dialogue.caption.value
    dialogue.box.value = "half a li"
    assert interview().box.value == "half a li"
