"""Pictures, the player, the games and the plots."""

import itertools
import random
import re
from xml.etree import ElementTree

import networkx as nx
import pytest
from spaces import OPERATORS, random_graph, weight_in

from coursekit import CourseError, search
from coursekit.display import as_text, chart, filmstrip, gallery, layout, palette, play, slider
from coursekit.display.result import Result
from coursekit.display.trees import GrowingTree, Plan, Window, tidy, tree_view
from coursekit.puzzles import Roads, marbles, tiles
from coursekit.puzzles.views import play_marbles, play_tiles
from coursekit.search import views
from coursekit.search.pictures import Summary

START, GOAL = "WW_BB", "BBWW_"
SVG = "{http://www.w3.org/2000/svg}"


def marked_as(frame, mark):
    """The text of the nodes that a frame really draws with this mark."""
    found = []
    for group in ElementTree.fromstring(frame.svg).iter(f"{SVG}g"):
        style = (
            {key.replace("-", "_"): value for key, value in group[0].items()} if len(group) else {}
        )
        if all(style.get(key) == str(value) for key, value in layout.MARKS[mark].items()):
            found += [text.text for text in group.iter(f"{SVG}text")]
    return found


@pytest.mark.parametrize("name", OPERATORS)
def test_frames_keep_one_size_and_the_last_is_the_result(name):
    for seed in range(25):
        graph, start, goal = random_graph(seed, directed=False, most=9)
        priced = {"cost": weight_in(graph)} if name in ("a_star", "uniform_cost") else {}
        run = OPERATORS[name](start, goal, graph.neighbors, **priced)
        film = run.film()
        frames = [film.frame(step) for step in film.steps]
        assert len(frames) == run.examined and len({(f.width, f.height) for f in frames}) == 1
        assert frames[-1].description.endswith(run.reason)
        assert set(marked_as(frames[-1], "path")) == set(map(str, run.path or []))
        for frame in frames[:-1]:
            waiting = int(re.search(r"leaves (\d+)", frame.description)[1])
            assert len(marked_as(frame, "frontier")) == waiting
            assert f"examine {marked_as(frame, 'this step')[0]}," in frame.description


def test_the_frontier_drawn_is_the_real_one():
    film = search.breadth_first(START, GOAL, marbles.moves).film()
    frontier, done = [START], []
    for step in film.steps[:-1]:
        done.append(frontier.pop(0))
        frontier += [new for new in marbles.moves(done[-1]) if new not in done + frontier]
        assert marked_as(film.frame(step), "frontier") == frontier
        assert marked_as(film.frame(step), "examined") == done[:-1]


@pytest.mark.parametrize("name", OPERATORS)
@pytest.mark.parametrize(
    "puzzle, start, goal", [(marbles, START, "BB_WW"), (tiles, "8672543_1", "12345678_")]
)
def test_thirty_boards_are_drawn_apart_and_within_the_page(name, puzzle, start, goal):
    replay = OPERATORS[name](
        start, goal, puzzle.moves, limit=19 if name in ("depth_first", "bidirectional") else 30
    ).replay()
    tree = Plan(replay, puzzle.draw).whole(layout.PAGE)
    board = tree.boards[0]
    assert tree.size[0] <= layout.PAGE and board.height >= 0.45 * puzzle.draw(start).height
    for one, other in itertools.combinations(replay.round_at(replay.steps), 2):
        (x1, y1), (x2, y2) = tree.places[one], tree.places[other]
        assert abs(x1 - x2) > board.width + 8 or abs(y1 - y2) > board.height + 8


def test_a_large_run_is_summarised_and_drawn_on_demand():
    drawn = []
    run = search.breadth_first("8672543_1", "12345678_", tiles.moves, limit=120_000)
    player = play(run, draw=lambda board: drawn.append(board) or tiles.draw(board))
    player.slider.value = 90_000
    assert len(drawn) < 80 and "too large to draw" in player.screen.value
    assert len(player.screen.value) < 30_000
    examined, waiting = map(sum, zip(*Summary(run.replay(), tiles.draw, 800).counts(run.examined)))
    assert (examined, examined + waiting) == (run.examined, run.stored)


@pytest.mark.parametrize("name", OPERATORS)
def test_the_frontier_is_listed_in_the_order_that_it_is_taken(name):
    for seed in range(60):
        graph, start, goal = random_graph(seed, directed=False)
        run = OPERATORS[name](start, goal, graph.__getitem__)
        replay = run.replay()
        for step in range(1, replay.steps - 1):
            waiting = replay.frontier(step, 1_000)
            assert len(waiting) == replay.frontier_sizes[step]
            assert [n for n in waiting if n in replay.order] == [
                n for n in replay.order[step:] if n in waiting
            ]
            assert not waiting or waiting[0] == replay.order[step]


def test_the_frontier_shows_g_h_and_f():
    roads = Roads({"SA": 2, "SB": 30, "AG": 500, "BG": 7})
    run = search.a_star("S", "G", roads.moves, {"S": 0, "A": 41, "B": 6, "G": 0}.get, roads.cost)
    words = [
        text.text for text in ElementTree.fromstring(run.film().frame(1).svg).iter(f"{SVG}text")
    ]
    assert " ".join(words).count("g h f B 30 6 36 A 2 41 43") == 1


@pytest.mark.parametrize("name", OPERATORS)
def test_a_tree_of_hundreds_is_drawn_through_a_window_that_follows_the_step(name):
    run = OPERATORS[name]("8672543_1", "12345678_", tiles.moves, limit=600)
    film, replay = run.film(), run.replay()
    for step in film.steps[::23]:
        frame = film.frame(step)
        assert (frame.width, frame.height) == (layout.WIDE_PAGE, film.frame(1).height)
        assert marked_as(frame, "this step") == [replay.record.states[replay.order[step - 1]]]
        children = {replay.record.states[node] for node in replay.children(step)}
        assert children <= set(marked_as(frame, "frontier"))
    assert "too large" not in frame.svg
    assert len(Window(Plan(replay, as_text), 800).frame(step).svg) < 60_000


def test_a_tidy_tree_keeps_its_nodes_apart_and_in_order():
    for seed in range(200):
        rng = random.Random(seed)
        parents = [-1, *(rng.randrange(max(0, n - seed % 9 - 1), n) for n in range(1, 40))]
        places, levels = tidy(parents, range(40)), [[0]]
        while below := [n for above in levels[-1] for n in range(40) if parents[n] == above]:
            levels.append(below)
        assert min(places.values()) == pytest.approx(0)
        for level in levels:
            assert all(places[b] - places[a] > 1 - 1e-9 for a, b in itertools.pairwise(level))


@pytest.mark.parametrize("start", ["123456_78", "8672543_1", "123456789ABCDE_F", "12345678_"])
def test_a_solved_board_plays_its_moves(start):
    run = tiles.solve(start, "".join(sorted(start)))
    assert play(run).film.steps == range(run.cost + 1)


def test_several_lines_of_text_are_a_board():
    for picture in (as_text("#  #\n#@\\ #\n"), gallery([1], lambda _: "#  #\r\n#@\\ #")):
        lines = [text.text for text in ElementTree.fromstring(picture.svg).iter(f"{SVG}text")]
        assert [line.replace("\xa0", " ") for line in lines] == ["#  #", "#@\\ #"]


class Drawing(str):
    def _repr_svg_(self):
        return str(self)


@pytest.mark.parametrize(
    "root, size",
    [
        ('viewBox="0 0 40 20"', (40, 20)),
        ('width="30pt" height="0.5in"', (40, 48)),
        ('width="100%" height="40" viewBox="0,0,4,2"', (80, 40)),
    ],
)
def test_an_object_with_svg_is_drawn_as_an_image_and_a_string_stays_text(root, size):
    markup = f"<svg {root}><script>alert(1)</script></svg>"
    picture = gallery([markup], Drawing)
    assert (picture.width, picture.height) == size
    assert "<script" not in picture.svg
    assert "<image" not in gallery([markup], str).svg


@pytest.mark.parametrize("markup", ["<svg/>", "<p/>", "<svg", '<svg viewBox="a b c d"/>'])
def test_svg_that_cannot_be_used_is_named(markup):
    with pytest.raises(CourseError, match="Drawing returned SVG that cannot be used"):
        gallery([markup], Drawing)


def test_the_players_buttons_and_keys():
    run = search.breadth_first(START, GOAL, marbles.moves)
    player, other = play(run, marbles.draw), play(run, marbles.draw)
    first, back, _, forward, last = player.children[0].children[:5]
    for control, step in [
        (forward, 2),
        (last, 26),
        (forward, 26),
        (back, 25),
        (first, 1),
        (back, 1),
    ]:
        control.click()
        assert player.caption.value.startswith(f"Step {step}:")
    for key, step in [("PageDown", 3), ("ArrowRight", 4), ("ArrowLeft", 3), ("End", 26)]:
        player.listener._handle_custom_msg({"key": key}, [])
        assert player.screen.value == run.film(marbles.draw).frame(step).svg
    assert other.slider.value == 1
    assert "It is the goal" in other._repr_mimebundle_()["text/html"]


def test_several_runs_play_in_step():
    runs = [search.breadth_first(1, goal, lambda n: [n + 1]) for goal in (2, 5)]
    for given in (runs, dict(zip("12", runs))):
        last = play(given).still().description
        assert re.findall(r"(\d): Step (\d)", last) == [("1", "2"), ("2", "5")]


def test_a_list_of_states_plays():
    player = play(list(range(5001)))
    player.go_to(5000)
    assert player.caption.value == "Move 5,000 of 5,000 leads to 5000."


def test_a_states_text_stays_text():
    nasty = '<script>alert("x")</script>&\x00'
    run = search.breadth_first(nasty, "b", lambda _: ["b"])
    player, table = play(run), views.effort_table({nasty: run})
    pages = [run._repr_html_(), table._repr_html_(), player.caption.value, player.screen.value]
    pages += [gallery({nasty: nasty}).svg, play([nasty])._repr_mimebundle_()["text/html"]]
    for page in pages:
        assert "<script" not in page and "&lt;script" in page
    assert "<script>" in "".join(ElementTree.fromstring(as_text(nasty).svg).itertext())


def test_what_cannot_be_shown_gets_a_message():
    for call in (lambda: play(None), lambda: filmstrip(None), lambda: play([1], lambda _: None)):
        with pytest.raises(CourseError):
            call()


def test_a_long_filmstrip_keeps_its_wrong_step():
    assert marked_as(filmstrip(range(1000), wrong=500), "wrong") == ["500"]


@pytest.mark.parametrize(
    "game_of, puzzle, start", [(play_marbles, marbles, START), (play_tiles, tiles, "123_45678")]
)
def test_clicks_make_exactly_the_solvers_moves(game_of, puzzle, start):
    game, other, reached = game_of(start, start), game_of(start, start), []
    for square in re.findall(r'data-pick="(\d+)"', game.screen.value):
        game.pick(square)
        reached += game.path[1:]
        assert ("not a move" in game.caption.value) == (len(game.path) == 1)
        assert other.path == [start]
        game.undo()
    assert reached == puzzle.moves(start)


def test_a_solved_game_is_compared_with_the_shortest():
    game = play_tiles("123456_78", "12345678_")
    for key in ["ArrowRight", "ArrowUp", "ArrowDown", "ArrowUp", "ArrowLeft", "ArrowLeft"]:
        game.shortcuts[key]()
    assert game.caption.value.startswith("Solved in 4 moves. It can be done in 2")
    game.restart()
    assert game.path == ["123456_78"]


def test_state_graphs():
    one_way = views.state_graph("S", Roads(["SA", "AG"], one_way=True).moves)
    assert one_way.is_directed() and list(one_way.edges) == [("S", "A"), ("A", "G")]
    assert nx.is_isomorphic(views.state_graph("123_", tiles.moves), nx.cycle_graph(12))
    picture = views.draw_graph(
        views.state_graph(START, marbles.moves), START, path=[START, "_WWBB"]
    )
    assert marked_as(picture, "path") == [START, "_WWBB"]
    large = views.state_graph("WWWW_BBBB", marbles.moves)
    assert "of 630 states are shown" in views.draw_graph(large, "WWWW_BBBB", marbles.draw).svg


def test_plots_hold_the_measured_values():
    solvers = {
        "all": lambda n: search.breadth_first(n, 0, lambda m: [m - 1]),
        "short": lambda n: search.breadth_first(n, 0, lambda m: [m - 1], limit=5),
    }
    lines = views.effort_plot(solvers, {2: 2, 9: 9, 4: 4}).lines
    assert lines == {"all": {2: 3, 4: 5, 9: 10}, "short, until it fails": {2: 3, 4: 5}}
    audit = search.audit({"S": 3, "A": 0, "G": 0}.get, "G", Roads(["SA", "AG"]).moves)
    plot = views.estimate_plot(audit).svg  # the key has one more of each mark
    assert (plot.count(f'fill="{palette.BLUE}"'), plot.count(f'fill="{palette.RED}"')) == (3, 2)


class Rising(GrowingTree):
    """A value rises from the last leaf of a binary tree, as in a game."""

    def __init__(self, size):
        parents = [(node - 1) // 2 for node in range(size)]
        super().__init__([f"n{node}" for node in range(size)], parents, size)

    def focus(self, step):
        return self.steps - step

    def mark(self, node, step):
        return "this step" if node == self.focus(step) else "frontier"

    def note(self, node, step):
        return f"v={node}<" if node >= self.focus(step) else ""


@pytest.mark.parametrize("size", [1, 7, 511])
def test_any_tree_is_drawn_with_a_mark_and_a_note_for_each_step(size):
    view = tree_view(Rising(size), as_text, 700)
    steps = {1, (size + 1) // 2, size}
    frames = {step: view.frame(step) for step in steps}
    assert len({(frame.width, frame.height) for frame in frames.values()}) == 1
    for step, frame in frames.items():
        words = list(ElementTree.fromstring(frame.svg).itertext())
        assert frame.width <= 700
        assert {f"n{size - step}", f"v={size - step}<"} <= set(words)
        assert f"v={size - step - 1}<" not in words


def test_a_topic_names_its_own_outcomes():
    class Climb(Result):
        outcomes = {"local optimum": ("A local optimum.", palette.GREEN)}
        outcome, reason = "local optimum", "No neighbour is better."

        def picture(self):
            return None

    assert Climb()
    assert repr(Climb()) == "A local optimum. No neighbour is better."
    assert "A local optimum." in Climb()._repr_html_()


def test_a_slider_draws_each_value_once_and_at_one_size():
    asked = []
    player = slider("<n>", [1, 500, 0.5], lambda n: asked.append(n) or str(n))
    frames = [player.film.frame(step) for step in [*player.film.steps] * 2]
    assert asked == [1, 500, 0.5]
    assert len({(frame.width, frame.height) for frame in frames}) == 1
    assert frames[1].description == "500 (<n> = 500)"
    player.pick("3")
    assert "0.5" in player.caption.value
    player.drag([("begin", "3"), ("move", "2")])
    assert "500" in player.caption.value
    assert "<n>" not in frames[1].svg
    with pytest.raises(CourseError):
        slider("n", [], str)


def test_a_row_of_dots_has_one_for_each_run():
    assert chart.dots({"a": [1, 1, 50], "<b>": [7]}, "x", log=True).svg.count("<circle") == 4
    for rows in ({}, {"a": []}, {"a": ["x"]}, [1]):
        with pytest.raises(CourseError):
            chart.dots(rows, "x")
