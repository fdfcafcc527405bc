"""The maze's pictures and widgets."""

import re
from itertools import groupby

import pytest
from test_maze import EXAMPLE

from coursekit import CourseError, search
from coursekit.display import layout, palette
from coursekit.maze import Maze, generate, pictures, views


def trails(picture):
    """The squares of each green line in a picture of a small maze, from its coordinates."""
    lines = re.findall(f'<path d="([^"]*)" fill="none" stroke="{palette.GREEN}"', picture.svg)
    return [
        [
            (int((float(x) - 20) // 38), int((float(y) - 20) // 38))
            for x, y in re.findall(r"([\d.]+) ([\d.]+)", d)
        ]
        for d in lines
    ]


def test_the_rat_walks_the_solvers_path():
    solution = EXAMPLE.solve()
    film = solution.film()
    assert [trails(film.frame(n))[0] for n in film.steps] == [
        solution.path[: n + 1] for n in range(11)
    ]
    assert "presses button 1" in film.frame(6).description


def test_the_wave_has_a_layer_for_each_set_of_buttons():
    for kind, layers in [("a", 1), ("b", 4), ("c", 3)]:
        film = views.wave(Maze.from_drawing("1.S.2\n..G.."), kind)
        assert film.frame(film.steps[-1]).svg.count("pressed: ") == layers
    film = views.wave(EXAMPLE, "c")
    assert film.steps[-1] == 10
    assert [
        square for square, _ in groupby(sum(trails(film.frame(10)), []))
    ] == EXAMPLE.solve().path
    assert "dies out" in views.wave(Maze.from_drawing("S#G")).frame(0).description


def test_the_waves_path_leaves_the_middle_of_each_square_to_its_number():
    picture = views.wave(Maze.from_drawing("S...G")).frame(4)
    links = re.findall(r"M([\d.]+) 39.0L([\d.]+) 39.0", picture.svg)
    assert len(links) == 4
    for n, (start, end) in enumerate(links):
        assert 39 + 38 * n + 10 < float(start) < float(end) < 39 + 38 * (n + 1) - 10


def test_a_path_is_cut_at_the_first_press_of_each_button():
    corridor = Maze.from_drawing("1.S2G")
    picture = pictures.parts(corridor, [(x, 0) for x in (2, 3, 2, 1, 0, 1, 2, 3, 4)])
    assert picture.description.split("; ") == [
        "start to button 2: 1 move",
        "button 2 to button 1: 3 moves",
        "button 1 to cheese: 4 moves",
        "In all: 8 moves",
    ]
    assert pictures.parts(corridor, [(2, 0)]).description == "In all: 0 moves"
    with pytest.raises(CourseError):
        pictures.parts(corridor, None)


def successors(state, grammar):
    wanted, words = state
    if wanted and wanted[0] in grammar:
        return [(one.split() + wanted[1:], words) for one in grammar[wanted[0]]]
    return [(wanted[1:], words[1:])] if wanted and wanted[:1] == words[:1] else []


def test_a_parsers_choices_are_drawn_up_to_the_first_derivation():
    grammar = {"s": ["way", "way up", "never"], "way": ["up", "down"]}
    picture = pictures.choices((["s"], ["up", "up"]), successors, grammar)
    assert re.findall(r"\w+ = ", picture.description) == ["s = ", *["way = "] * 2, "s = ", "way = "]
    assert picture.svg.count("data-path") == 2
    assert "wants the end, finds 'up'" in picture.description


def test_a_parser_that_never_ends_has_only_its_first_choices_drawn():
    picture = pictures.choices((["s"], ["up"]), successors, {"s": ["s up", "up"]})
    assert "Only the first 60" in picture.description


def test_the_race_reports_each_searchs_own_result():
    film, run = (
        views.race(EXAMPLE),
        search.breadth_first(EXAMPLE.start, EXAMPLE.goal, EXAMPLE.neighbours),
    )
    ending = film.frame(film.steps[-1]).description
    assert f"breadth first: {run.examined} examined, 8 moves" in ending
    assert ending.count("moves") == 3


@pytest.mark.parametrize(
    "maze", [EXAMPLE, generate(31, 15, buttons=4), generate(150, 21, buttons=1)], ids=repr
)
def test_frames_keep_one_size_within_the_page(maze):
    told = maze.listen([*maze.tell(maze.solve().path), "he ran <b>", "he ran 999 cells up"])
    for film in (views.wave(maze, "b"), views.race(maze), maze.solve().film(), told.film()):
        frames = [
            film.frame(step)
            for step in [*film.steps[:: len(film.steps) // 9 + 1], *film.steps[-2:]]
        ]
        assert len({(round(f.width), round(f.height)) for f in frames}) == 1
        assert frames[0].width <= layout.WIDE_PAGE + 1
        assert not any("<b>" in f.svg for f in frames)


def test_the_game_keeps_the_solvers_rules():
    game = views.play_maze(Maze.from_drawing("G2S1\n..#."))
    for key, words in [
        ("Left", "before button 1"),
        ("Down", "into a wall"),
        ("Up", "off the board"),
    ]:
        game.shortcuts[f"Arrow{key}"]()
        assert words in game.caption.value and game.path == [(2, 0)]
    for x in (3, 2, 1, 0):
        game.pick(f"{x} 0")
    assert "no shorter" in game.caption.value


def test_the_editors_path_follows_each_click():
    editor = views.editor(Maze.from_drawing("S.G\n..."))
    editor.pick("1 0")
    assert trails(editor.picture) == [[(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]]
    editor.pick("1 1")
    assert "Impossible" in editor.caption.value
    editor.tool.value, editor.kind.value = "button", "b"
    editor.pick("1 1")
    editor.pick("0 0")
    assert "taken" in editor.caption.value and editor.maze == Maze.from_drawing("kind b\nS#G\n.1.")


def test_the_box_shows_the_last_sentence():
    talk = views.talk(EXAMPLE)
    talk.editor.value = "he ran 2 cells up\nhe ran cells"
    assert "Word 3" in talk.caption.value and ">subject<" in talk.screen.value
    talk.editor.value = ""
    assert "at the start" in talk.caption.value
