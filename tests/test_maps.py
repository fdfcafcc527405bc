"""Road maps and terrain, and searches painted on them."""

import math
import random
from itertools import combinations, product
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from spaces import OPERATORS, random_graph

from coursekit import CourseError, search
from coursekit.display import play
from coursekit.maze import generate
from coursekit.puzzles import Grid, Roads
from coursekit.search.maps import Painting

FIELD = "S.5.\n.#5.\n..5G"


def random_grid(seed):
    rng = random.Random(seed)
    rows = [[rng.choice([1, 1, 1, 2.5, 7, None]) for _ in range(7)] for _ in range(5)]
    rows[0][0] = rows[4][6] = 1
    graph = nx.grid_2d_graph(7, 5).to_directed()
    graph.remove_nodes_from([(x, y) for x, y in graph if rows[y][x] is None])
    nx.set_edge_attributes(graph, {(a, b): rows[b[1]][b[0]] for a, b in graph.edges}, "weight")
    return Grid(rows, start=(0, 0), goal=(6, 4)), graph


def drag(player, *parts):
    player.drag([("begin", parts[0]), *(("move", p) for p in parts[1:]), ("end", parts[-1])])


def test_a_grids_painted_costs_are_networkxs_and_its_estimate_is_consistent():
    for seed in range(40):
        grid, graph = random_grid(seed)
        replay = search.uniform_cost(grid.start, lambda _: False, grid.moves).replay()
        painting = Painting(replay, replay.record.states, replay.steps, None)
        truth = nx.single_source_dijkstra_path_length(graph, (0, 0))
        assert {s: float(g) for s, g in painting.costs(graph).items()} == truth
        for square, parent in painting.parents(graph).items():
            assert truth[parent] + grid.cost(parent, square) == truth[square]
        assert search.audit(grid.manhattan(grid.goal), grid.goal, grid.moves, start=grid.start)


@pytest.mark.parametrize("directed", [False, True])
def test_roads_from_a_graph_have_its_distances_and_a_consistent_straight_line(directed):
    for seed in range(40):
        graph, start, goal = random_graph(seed, directed)
        nx.set_node_attributes(graph, nx.random_layout(graph, seed=seed), "pos")
        roads = Roads(graph)
        estimate = roads.straight_line(goal)
        run = search.a_star(start, goal, roads.moves, estimate, roads.cost)
        assert run.cost == nx.single_source_dijkstra_path_length(graph, start).get(goal)
        assert search.audit(estimate, goal, roads.moves, start, roads.cost)


@pytest.mark.parametrize("name", OPERATORS)
def test_every_operator_is_painted_in_frames_of_one_size(name):
    graph, start, goal = random_graph(7, directed=False)
    named = nx.relabel_nodes(graph, lambda n: f"<town {n}>")
    grid, maze = Grid(FIELD), generate(5, 5, buttons=1)
    for on, ends in [
        (Roads(graph), (start, goal, graph.__getitem__)),
        (Roads(named), (f"<town {start}>", f"<town {goal}>", named.__getitem__)),
        (grid, (grid.start, grid.goal, grid.moves)),
        (maze, (maze.start, maze.goal, maze.neighbours)),
    ]:
        run = OPERATORS[name](*ends)
        for runs in (run, {"<one>": run, "other": search.depth_first(*ends)}):
            film = play(runs, on=on).film
            frames = [film.frame(step) for step in film.steps]
            assert len({(frame.width, frame.height) for frame in frames}) == 1
            assert ElementTree.fromstring(frames[-1].svg) is not None
            assert "<town" not in frames[-1].svg
            assert f"{len(run.path) - 1} move" in frames[-1].description


def test_a_path_is_priced_by_the_map_even_if_the_search_was_not():
    roads = Roads({("Arad", "Sibiu"): 140, ("Sibiu", "Fagaras"): 99})
    run = search.breadth_first("Arad", "Fagaras", roads.moves)
    last = play({"a": run, "b": run}, on=roads).still()
    assert "2 moves, cost 239" in last.description
    assert "g = 140" in last.svg


@pytest.mark.parametrize(
    "given",
    [
        [("Arad", "Sibiu", 140), ("Sibiu", "Fagaras", 99)],
        {"Arad": {"Sibiu": 140}, "Sibiu": {"Fagaras": np.int64(99), "Arad": 140}},
        nx.Graph([("Arad", "Sibiu", {"weight": 140}), ("Fagaras", "Sibiu", {"weight": 99})]),
        nx.MultiGraph(
            [("Arad", "Sibiu", {"weight": w}) for w in (200, 140)]
            + [("Sibiu", "Fagaras", {"weight": 99})]
        ),
    ],
)
def test_the_usual_ways_to_write_a_map(given):
    assert repr(Roads(given)) == repr(Roads({("Arad", "Sibiu"): 140, ("Sibiu", "Fagaras"): 99}))


@pytest.mark.parametrize(
    "given",
    [
        "\n  s.5.\r\n  .#5.\r\n\r\n  ..5g\r\n",
        "S . 5 .\n. # 5 .\n1 1 5 G",
        ["S.~.", ".#~.", "..~G"],
        np.array([[1, 1, 5, 1], [1, np.inf, 5, 1], [1, 1, 5, 1]]),
    ],
)
def test_the_usual_ways_to_write_a_grid(given):
    assert Grid(given, costs={"~": 5}).rows == Grid(FIELD).rows


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: Grid([[0, 1]]), "may mean a wall or open ground"),
        (lambda: Grid("S.\n."), "Line 2 has 1 square"),
        (lambda: Grid("S~"), "costs={'~': 5}"),
        (lambda: Grid("##"), "all walls"),
        (lambda: Grid("A #\n\n# B", start="A", goal="B"), "Line 2"),
        (lambda: Grid("A #\n  B"), "start="),
        (lambda: Grid("S.G", start="A"), "'A'"),
        (lambda: Grid.load("S.\n.G"), "file's name"),
        (lambda: Roads(nx.Graph([(1, 2, {"color": "url(x)"})])), "from 1 to 2"),
        (lambda: play(metro_trip(), on=Roads(metro())), "place="),
        (lambda: play(metro_trip(), on=Roads(metro()), place=lambda state: state[2]), "IndexError"),
        (lambda: Grid("S.S"), "Line 1: .* second S"),
        (lambda: Grid("." * 4_000_001), "4,000,000"),
        (lambda: Grid("..", start=(0, 1)), "its column"),
        (lambda: Roads(nx.Graph([(1, 2, {"length": 3})])), "no 'weight'"),
        (lambda: Roads(nx.Graph([(1, 2, {"weight": 3}), (2, 3)])), "from 2 to 3 is None"),
        (lambda: Roads([("Arad", "Sibiu")], places={"Arad": (0, 0)}), "do not show Sibiu"),
        (lambda: Roads([("Arad", "Sibiu")]).moves("arad"), "Did you mean Arad"),
        (lambda: Roads([("Arad", "Sibiu")]).straight_line("Arad"), "places="),
        (lambda: Roads(nx.path_graph(401)).picture(), "up to 400 towns"),
        (lambda: play(search.breadth_first(1, 2, lambda _: [2]), on=Grid(FIELD)), "not a free"),
        (lambda: play(search.breadth_first(1, 2, lambda _: [2]), on=nx.Graph()), "Roads makes"),
        (lambda: play([(0, 0), (1, 0)], on=Grid(FIELD)), "Only a search"),
    ],
)
def test_what_is_not_a_map_gets_a_message(call, words):
    with pytest.raises(CourseError, match=words):
        call()


def first_path(start, goal, moves):
    paths = [[start]]
    for path in paths:
        if path[-1] == goal:
            return path
        paths += [[*path, there] for there in moves(path[-1]) if there not in path]


def runs_on(grid):
    ends = grid.start, grid.goal, grid.moves
    return {
        "A*": search.a_star(*ends, estimate=grid.manhattan(grid.goal)),
        "mine": search.watch(first_path, *ends),
        "made": lambda on: search.uniform_cost(on.start, on.goal, on.moves),
    }


def test_painting_and_dragging_give_what_new_runs_on_the_new_grid_give():
    grid = Grid(FIELD)
    player = play(runs_on(grid), on=grid)
    player.brush.value = "wall"
    drag(player, "0 1", "0 2")
    drag(player, "3 2", "3 1", "2 1", "1 1")  # the last is a wall
    drag(player, "0 0", "1 0")
    changed = Grid(".S5.\n##5.\n#.5.", goal=(2, 1))
    assert player.picture == play(runs_on(changed), on=changed).still()
    assert grid.rows == Grid(FIELD).rows

    again = play(runs_on(grid), on=grid)
    assert again.picture == player.picture
    player.work.undo()
    assert (player.map.start, player.map.goal) == ((0, 0), (2, 1))
    assert len(list(Path("my-work").glob("terrain-*"))) == 1


def test_a_goal_is_dragged_to_another_town():
    roads = Roads({"SA": 3, "AG": 4}, places={"S": (0, 0), "A": (3, 0), "G": (3, 4)})
    player = play(
        search.a_star("S", "G", roads.moves, roads.straight_line("G"), roads.cost), on=roads
    )
    drag(player, "2", "1")
    assert "examine A. It is the goal. The path has 1 move, and costs 3" in player.caption.value
    run = search.a_star("S", "G", roads.moves, roads.straight_line("G"), roads.cost)
    again = play(run, on=roads)
    assert again.picture == player.picture
    again.work.undo()
    assert again.map.goal == "G"


def test_no_run_is_made_again_with_a_function_that_knows_only_the_old_map():
    grid = Grid(FIELD)
    player = play(search.a_star(grid.start, grid.goal, grid.moves, lambda s: 5 - sum(s)), on=grid)
    drag(player, "3 2", "3 1")
    assert "would still measure to (3, 2)" in player.caption.value
    assert player.map.goal == (3, 2)
    drag(player, "3 0")
    assert player.map.rows[0][3] == 5
    own = search.uniform_cost(grid.start, grid.goal, lambda square: grid.moves(square))
    assert not play(own, on=grid).listener.drags


def test_a_search_by_cost_that_was_given_none_is_not_shown_among_lengths():
    roads = Roads({"SA": 1, "AG": 1, "SG": 9})
    assert search.uniform_cost("S", "G", roads.moves).path == ["S", "A", "G"]

    def towns(town):
        return list(roads.moves(town))

    with pytest.raises(CourseError, match="counted every move as 1"):
        play(search.uniform_cost("S", "G", towns), on=roads)
    player = play(search.iterative_deepening("S", "G", towns), on=roads)
    assert player.still().description.endswith("By the map, it costs 9.")
    assert "g = 9" in player.still().svg


OPEN = "#####B#\n##### #\n####  #\n#### ##\n     ##\nA######"
DOTTED = "#####G#\n#####.#\n####..#\n####.##\n.....##\nS######"


@pytest.mark.parametrize(
    "text",
    [
        OPEN,
        OPEN.lower().replace("\n", "  \r\n"),
        "\n    " + OPEN.replace("\n", "\n    ") + "\n  ",
    ],
)
def test_spaces_are_open_ground(text):
    Path("maze.txt").write_text(text, encoding="utf-16", newline="")
    for grid in Grid(text, start="A", goal="B"), Grid.load("maze.txt", start="A", goal="B"):
        assert grid.rows == Grid(DOTTED).rows
        assert search.breadth_first(grid.start, grid.goal, grid.moves).cost == 10


def test_any_maze_reads_the_same_in_spaces_whether_or_not_its_lines_are_trimmed():
    for seed in range(300):
        rng = random.Random(seed)
        rows = [[rng.choice("#.") for _ in range(5)] for _ in range(4)]
        for row in rows:
            row[rng.randrange(5)] = "#"
        rows[0][0], rows[3][4] = "S", "G"
        dotted = ["".join(row) for row in rows]
        spaced = [row.replace(".", " ") for row in dotted]
        assert Grid(spaced).rows == Grid(dotted).rows
        assert Grid("\n".join(map(str.rstrip, spaced))).rows == Grid(dotted).rows


def test_spaces_mix_with_terrain_once_they_have_a_cost():
    assert Grid("  5\nS G", costs={" ": 2}).rows == ((2, 2, 5), (1, 2, 1))


def test_diagonals_agree_with_networkx_and_octile_is_consistent():
    for seed in range(40):
        straight, graph = random_grid(seed)
        grid = Grid(straight.rows, diagonal=True)
        for (x, y), (u, v) in product(graph, graph):
            if abs(x - u) == abs(y - v) == 1 and (x, v) in graph and (u, y) in graph:
                graph.add_edge((x, y), (u, v), weight=math.sqrt(2) * grid.rows[v][u])
        run = search.a_star((0, 0), (6, 4), grid.moves, grid.octile((6, 4)))
        truth = nx.single_source_dijkstra_path_length(graph, (0, 0))
        assert run.cost == pytest.approx(truth.get((6, 4)))
        assert search.audit(grid.octile((6, 4)), (6, 4), grid.moves, start=(0, 0))
    field = Grid("S.\n.G", diagonal=True)
    assert not search.audit(field.manhattan(field.goal), field.goal, field.moves).admissible


def test_moving_ais_published_lengths(data):
    folder = data / "maps"
    grid = Grid.load(folder / "arena.map", diagonal=True)
    cases = [line.split()[-5:] for line in (folder / "arena.map.scen").read_text().splitlines()[1:]]
    assert len(cases) == 160
    for *ends, length in cases:
        x, y, u, v = map(int, ends)
        run = search.a_star((x, y), (u, v), grid.moves, grid.octile((u, v)))
        assert run.cost == pytest.approx(float(length), abs=1e-3)


def test_a_painted_grid_keeps_its_diagonals_and_has_a_file_of_its_own():
    def player(diagonal):
        grid = Grid(FIELD, diagonal=diagonal)
        return play({"one": search.uniform_cost(grid.start, grid.goal, grid.moves)}, on=grid)

    drag(player(True), "3 0")
    assert player(True).map.diagonal
    assert player(True).map.rows != Grid(FIELD).rows
    assert player(False).map.rows == Grid(FIELD).rows


def metro():
    graph = nx.MultiGraph()
    nx.add_path(graph, ["West", "Hub", "East"], weight=3, color="red", label="<Red>")
    nx.add_path(graph, ["Hub", "East", "Sea"], weight=2, color="tab:blue", label="Blue")
    return graph


def metro_trip():
    def ride(state):
        station, line = state
        edges = [(there, e["label"], e["weight"]) for _, there, e in metro().edges(station, True)]
        return {(t if on == line else station, on): w if on == line else 4 for t, on, w in edges}

    return search.uniform_cost(("West", "<Red>"), lambda state: state[0] == "Sea", ride)


def test_a_metro_has_its_colours_and_a_station_shows_its_cheapest_state():
    film = play(metro_trip(), on=Roads(metro()), place=lambda state: state[0]).film
    assert "g = 3" in film.frame(2).svg
    assert "g = 7" not in film.frame(2).svg  # the change at the hub is still waiting
    last = film.frame(film.steps[-1])
    assert "g = 11" in last.svg
    assert last.svg.count('stroke="#ff0000"') == 2 + 1  # and one in the key
    assert last.svg.count('stroke="#1f77b4"') == 2 + 1
    assert "&lt;Red&gt;" in last.svg


@pytest.mark.parametrize("room", [400, 720])
def test_no_length_touches_a_name_or_another_length(room):
    for seed in range(8):
        graph = nx.random_geometric_graph(18, 0.3, seed=seed)
        nx.set_edge_attributes(graph, 123, "weight")
        drawing = Roads(nx.relabel_nodes(graph, lambda n: f"Town {n}"))._drawing(room)
        figures = list(drawing.figures.values())
        assert figures
        for one, other in [*product(figures, drawing.names.values()), *combinations(figures, 2)]:
            gap_x = abs(one.x - other.x) - one.wide - other.wide
            gap_y = abs(one.y - other.y) - one.high - other.high
            assert max(gap_x, gap_y) > -1
        is_whole = len(figures) == len(graph.edges)
        assert is_whole != ("no room" in drawing.picture({}, {}, [], {}, {}).svg)


def test_three_searches_on_named_towns_fit_in_one_row():
    roads = Roads(metro())
    run = search.uniform_cost("West", "Sea", roads.moves)
    two, three = (play(dict.fromkeys(names, run), on=roads).still() for names in ("ab", "abc"))
    assert three.width <= 921
    assert three.height <= two.height


def test_an_error_in_the_function_that_makes_a_run_is_shown():
    def fragile(on):
        return search.breadth_first(on.start, on.goal, on.moves, limit=100 // on.goal[1])

    player = play(fragile, on=Grid(FIELD))
    drag(player, "3 2", "3 0")
    assert "ZeroDivisionError in fragile" in player.caption.value
    assert player.map.goal == (3, 2)
