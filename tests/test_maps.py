"""Road maps and terrain, and searches painted on them."""

import random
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
        (lambda: Grid("S.S"), "Line 1: .* second S"),
        (lambda: Grid("." * 2_000_000), "up to 1,000,000"),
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
