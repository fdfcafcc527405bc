import ast
import heapq
import itertools
from collections import deque
from random import Random

import networkx as nx
import pytest
from spaces import random_graph, weight_in

from coursekit import CourseError, search
from coursekit.classroom.notebooks import read
from coursekit.display.trees import Plan
from coursekit.puzzles import Roads, marbles, tiles
from tools.notebooks import ROOT

START, GOAL = "WW_BB", "BBWW_"


def mine(start, goal, moves, remember=True):
    paths, seen = [[start]], {start}
    for path in paths:
        if path[-1] == goal:
            return path
        for there in moves(path[-1]):
            if there not in seen or not remember:
                seen.add(there)
                paths.append([*path, there])


@pytest.mark.parametrize("goal", [GOAL, START, "BBBW_"])
def test_a_learners_search_replays_as_the_librarys_does(goal):
    ours, theirs = (
        search.breadth_first(START, goal, marbles.moves),
        search.watch(mine, START, goal, marbles.moves),
    )
    for figure in ("outcome", "path", "cost", "examined", "expanded"):
        assert getattr(theirs, figure) == getattr(ours, figure)
    trees = [Plan(run.replay(), marbles.draw).whole(800) for run in (ours, theirs)]
    assert all(trees[0].frame(n) == trees[1].frame(n) for n in ours.film().steps)


def test_a_search_that_forgets_is_shown_repeating_itself_and_stopped():
    run = search.watch(mine, START, "BBBW_", marbles.moves, False, limit=200)
    assert (run.outcome, run.expanded) == ("limit", 200)
    assert "W_WBB, again: it was examined at step 3" in run.film().frame(6).description
    with pytest.raises(CourseError, match="larger limit"):
        run.resume()


@pytest.mark.parametrize(
    "function, reason",
    [
        (lambda s, g, moves: moves(s) and None, "never examined _WWBB"),
        (lambda s, g, moves: mine(s, g, moves) and None, "had reached the goal"),
        (lambda s, g, moves: mine(s, g, moves)[::2], "no move from WW_BB to BWW_B"),
        (lambda s, g, moves: mine(s, g, moves)[:-1], "not the goal"),
        (lambda s, g, moves: moves(moves(s)[0])[9], "raises IndexError"),
        (lambda s, g, moves: mine(s, g, marbles.moves), "never called the move function"),
        (lambda s, g, moves: (mine(s, g, moves), 26), "Return just the path"),
        (lambda s, g, moves: moves([s]), "Use a tuple or a string"),
    ],
)
def test_a_faulty_search_says_why_and_still_plays(function, reason):
    run = search.watch(function, START, GOAL, marbles.moves)
    film = run.film(marbles.draw)
    assert run.outcome == "fault" and reason in film.frame(film.steps[-1]).description


def test_a_search_that_also_sets_out_from_the_goal_plays():
    def both_ends(start, goal, moves):
        middle = next(p for p in moves(start) if p in moves(goal))
        return [start, middle, goal]

    run = search.watch(both_ends, START, "BWW_B", marbles.moves)
    assert run.cost == 2 and [run.film().frame(n) for n in run.film().steps]


def path_to(here, parents):
    return [here] if parents[here] is None else [*path_to(parents[here], parents), here]


def recursive(start, goal, moves, seen=None):
    seen = set() if seen is None else seen
    seen.add(start)
    if start == goal:
        return [start]
    for there in moves(start):
        if there not in seen and (path := recursive(there, goal, moves, seen)):
            return [start, *path]


def with_a_stack(start, goal, moves):
    paths, seen = [[start]], set()
    while paths:
        path = paths.pop()
        if path[-1] == goal:
            return path
        if path[-1] not in seen:
            seen.add(path[-1])
            paths += [[*path, there] for there in reversed(moves(path[-1]))]


def with_a_heap(start, goal, moves, cost):
    tickets = itertools.count()
    frontier, parents = [(0, next(tickets), start, None)], {}
    while frontier:
        spent, _, here, parent = heapq.heappop(frontier)
        if here not in parents:
            parents[here] = parent
            if here == goal:
                return path_to(here, parents)
            for there in moves(here):
                heapq.heappush(frontier, (spent + cost(here, there), next(tickets), there, here))


def with_an_open_set(start, goal, moves, cost):
    """It keeps the first object for a state, whichever parent it settles on."""
    waiting, parents, spent = {start: 0}, {start: None}, {start: 0}
    for ticket in itertools.count(1, 100):
        if not waiting:
            return None
        here = min(waiting, key=lambda p: (spent[p], waiting[p]))
        del waiting[here]
        if here == goal:
            return path_to(here, parents)
        for n, there in enumerate(moves(here)):
            if spent[here] + cost(here, there) < spent.get(there, float("inf")):
                spent[there], parents[there] = spent[here] + cost(here, there), here
                waiting[there] = ticket + n


@pytest.mark.parametrize("rename", [int, str, lambda n: (n, "x"), lambda n: frozenset([n])])
@pytest.mark.parametrize(
    "function, operator",
    [
        (mine, search.breadth_first),
        (recursive, search.depth_first),
        (with_a_stack, search.depth_first),
        (with_a_heap, search.uniform_cost),
        (with_an_open_set, search.uniform_cost),
    ],
)
def test_the_tree_is_the_one_that_the_code_made(function, operator, rename):
    for seed in range(75):
        graph, start, goal = random_graph(seed, directed=seed % 2, most=16)
        graph, start, goal = nx.relabel_nodes(graph, rename), rename(start), rename(goal)
        run = search.watch(function, start, goal, graph.neighbors, cost=weight_in(graph))
        right = operator(start, goal, graph.neighbors, cost=weight_in(graph))
        assert (run.tree(), run.path, run.cost) == (right.tree(), right.path, right.cost)
        assert all(type(state) is type(start) for state in run.path or ())
        film = run.film()
        assert len({(f.width, f.height) for f in map(film.frame, film.steps)}) == 1


def test_a_state_that_is_examined_twice_stands_under_each_parent():
    roads = {"S": {"A": 1, "B": 4}, "A": {"B": 1}, "B": {"G": 4}, "G": {}}

    def lazy(start, goal, moves):
        frontier, parents, spent = [(0, start)], {start: None}, {start: 0}
        while (here := heapq.heappop(frontier)[1]) != goal:
            for there, cost in moves(here).items():
                if spent[here] + cost < spent.get(there, 99):
                    parents[there], spent[there] = here, spent[here] + cost
                    heapq.heappush(frontier, (spent[there], there))
        return path_to(goal, parents)

    run = search.watch(lazy, "S", "G", roads.get)
    assert run.tree() == [(None, "S"), ("S", "A"), ("A", "B"), ("S", "B"), ("B", "G")]
    assert run.cost == 6
    assert "B, 2 moves from the start" in run.film().frame(3).description
    assert "B, again: it was examined at step 3" in run.film().frame(4).description


def test_a_tree_that_cannot_be_known_is_not_invented():
    def rebuilding(start, goal, moves):
        return with_a_stack(start, goal, lambda here: moves(here + 0))

    roads = {0: [1, 2], 1: [2, 3], 2: [4], 3: []}
    run = search.watch(rebuilding, 0, 4, roads.get)
    assert run.path == [0, 1, 2, 4]
    with pytest.raises(CourseError, match="not known: several moves led to 2"):
        run.tree()
    frames = list(map(run.film().frame, run.film().steps))
    assert all("not known" in f.body and "from the start" not in f.description for f in frames)
    assert search.watch(rebuilding, 0, 3, lambda n: [n + 1]).tree()[-1] == (2, 3)


def test_a_search_that_starts_again_has_a_root_each_time():
    def deepening(start, goal, moves):
        def within(here, depth):
            if here == goal:
                return [here]
            paths = (within(there, depth - 1) for there in (moves(here) if depth else []))
            return next(([here, *path] for path in paths if path), None)

        return next(filter(None, (within(start, depth) for depth in range(9))))

    run = search.watch(deepening, 0, 2, lambda n: [n + 1])
    assert run.tree() == [(None, 0), (None, 0), (0, 1), (1, 2)]
    assert [run.film().frame(n) for n in run.film().steps]


@pytest.mark.parametrize("name", ["bidirectional", "A*", "IDA*", "uniform cost", "depth first"])
def test_a_functions_name_changes_nothing(name):
    def named(start, goal, moves):
        return mine(start, goal, moves)

    named.__name__ = name
    films = [search.watch(one, START, GOAL, marbles.moves).film() for one in (named, mine)]
    assert all(films[0].frame(n) == films[1].frame(n) for n in films[1].steps)


def test_pairs_and_growing_states_are_noticed():
    with pytest.raises(CourseError, match="something attached"):
        search.watch(mine, "S", "G", lambda town: [("G", 1)] if town == "S" else [])
    run = search.watch(mine, 2, 3, lambda n: [n * n])
    assert run.outcome == "limit" and "too large" in run.reason


@pytest.mark.parametrize("with_cost", [False, True])
def test_a_dictionary_of_paths_shows_the_parents_too(with_cost):
    def search_with_paths(start, goal, moves):
        notes, spent, waiting = {start: (0, [start]) if with_cost else [start]}, {start: 0}, {start}
        while waiting:
            waiting.remove(here := min(waiting, key=spent.get))
            path = notes[here][1] if with_cost else notes[here]
            if here == goal:
                return path
            for there, cost in moves(here).items():
                if spent[here] + cost < spent.get(there, 99):
                    spent[there] = spent[here] + cost
                    notes[there] = (spent[there], [*path, there]) if with_cost else [*path, there]
                    waiting.add(there)

    roads = {"S": {"A": 5, "B": 1, "G": 9}, "B": {"A": 1}, "A": {}}
    tree = search.watch(search_with_paths, "S", "G", roads.get).tree()
    assert tree == [(None, "S"), ("S", "B"), ("B", "A"), ("S", "G")]


def test_a_learners_containers_are_shown_as_each_step_leaves_them():
    def queued(start, goal, moves):
        frontier, parents = deque([start]), {start: None}
        while frontier:
            here = frontier.popleft()
            for there in moves(here):
                if there not in parents:
                    parents[there] = here
                    frontier.append(there)

    run = search.watch(queued, START, "BBBW_", marbles.moves)
    replay = search.breadth_first(START, "BBBW_", marbles.moves).replay()
    for step, containers in enumerate(run.replay().record.containers, 1):
        waiting = [replay.record.states[node] for node in replay.frontier(step, 99)]
        assert list(containers["frontier"].items) == waiting
        assert containers["parents"].size == step + len(waiting)
    assert step == 30
    assert ">parents<" in run.film().frame(3).svg


def test_a_long_search_keeps_the_containers_of_its_first_steps():
    run = search.watch(mine, 0, 1_200, lambda n: [n + 1])
    assert len(run.replay().record.containers) == 1_000
    assert "1,001 in all" in run.film().frame(1_000).svg
    assert "first 1,000" in run.film().frame(1_100).svg


def test_a_search_that_begins_again_leaves_its_old_frontier_behind():
    def deepening(start, goal, moves):
        def visit(path, depth):
            if path[-1] == goal:
                return path
            for there in moves(path[-1]) if depth else ():
                if there not in path and (found := visit([*path, there], depth - 1)):
                    return found

        return next(filter(None, (visit([start], depth) for depth in range(9))))

    run = search.watch(deepening, START, GOAL, marbles.moves)
    replay = run.replay()
    assert len(replay.rounds) == 4
    for root in replay.rounds[1:]:
        step = replay.examined_at[root]
        assert replay.frontier_sizes[step] == 4 == len(replay.nodes_at(step)) - 1
        assert "begins again. Its moves give 4 new states" in run.film().frame(step).description


def written_in_the_course():
    """Every search(start, goal, moves, ...) that a lesson or a solution defines."""
    for file in sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("solutions/*.ipynb")]):
        above = {"deque": deque, "count": itertools.count, "path_to": path_to} | vars(heapq)
        for cell in read(file).cells:
            is_python = cell.cell_type == "code" and not cell.source.startswith("%")
            for node in ast.parse(cell.source).body if is_python else ():
                if isinstance(node, ast.FunctionDef) and not (
                    node.args.defaults or node.decorator_list
                ):
                    exec(ast.unparse(node), above)
                    names = [one.arg for one in node.args.args]
                    if (
                        names[:1] + names[2:3] == ["start", "moves"]
                        and node.name != "count_shortest"
                    ):
                        yield pytest.param(above[node.name], names, id=node.name)


@pytest.mark.parametrize("function, names", list(written_in_the_course()))
def test_every_search_of_the_course_is_drawn_as_it_ran(function, names):
    """The way to a state in the tree is the path that the search gives when that is its goal."""

    def path_of(start, goal, moves):
        ends = start, {goal} if names[1] == "goals" else goal
        found = function(*ends, moves, *(given[name] for name in names[3:]))
        return found[0] if isinstance(found, tuple) else found

    maps = [
        ({"SA": 8, "SB": 6, "AB": 1, "AC": 3, "AG": 9}, {}),
        ({"SA": 1, "AB": 1, "SB": 3, "BC": 5, "CG": 1}, dict(zip("SABC", (4, 3, 2, 1)))),
    ]
    for rng in map(Random, range(150)):
        pairs = [a + b for a, b in itertools.combinations("SABCDEFG", 2) if a + b != "SG"]
        lengths = {pair: rng.randint(1, 9) for pair in ["SA", "AG", *rng.sample(pairs, 12)]}
        away = nx.shortest_path_length(
            nx.Graph([(*pair, {"weight": n}) for pair, n in lengths.items()]), "G", weight="weight"
        )
        maps.append((lengths, {town: rng.randint(0, n) for town, n in away.items()}))
    for lengths, estimates in maps:
        roads = Roads(lengths)
        given = {"estimate": lambda town, h=estimates: h.get(town, 0), "cost": roads.cost}
        given["ask"] = lambda _: True
        run = search.watch(path_of, "S", "G", lambda town, roads=roads: list(roads.moves(town)))
        assert run.tree()
        record, firsts = run.replay().record, {}
        for node in record.order:
            firsts.setdefault(record.states[node], node)
        for town, node in firsts.items():
            way = [record.states[one] for one in record.route(node)]
            assert way == path_of("S", town, lambda t, roads=roads: list(roads.moves(t))), lengths


def test_the_lessons_a_star_is_drawn_rightly_on_deep_boards():
    a_star = next(one.values[0] for one in written_in_the_course() if one.id == "a_star")
    away = search.distances(goal := "12345678_", tiles.moves)
    for start in [board for board, moves in away.items() if moves == 24][:2400:300]:
        run = search.watch(a_star, start, goal, tiles.moves, tiles.manhattan(goal), lambda *_: 1)
        assert run.tree() and run.cost == 24
        replay, shallowest = run.replay(), {}
        for node in replay.order:
            shallowest.setdefault(replay.record.states[node], replay.depths[node])
        true = nx.shortest_path_length(
            nx.Graph([(one, other) for one in shallowest for other in tiles.moves(one)]), start
        )
        assert shallowest == {board: true[board] for board in shallowest}
