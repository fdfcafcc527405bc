"""The maze's solver and checker, against brute force, and its generator."""

import random
import re
from collections import Counter

import networkx as nx
import numpy as np
import pytest

from coursekit import CourseError, search
from coursekit.maze import Maze, generate

EXAMPLE = Maze.from_drawing("2G...\n.###.\n.....\n1.#.#\n###S#")


def random_maze(seed):
    """Small and cramped. The start, the cheese and a button may share a square."""
    rng = random.Random(seed)
    width, height = rng.randint(1, 6), rng.randint(2, 5)
    rows = [
        "." + "".join(rng.choices(".#", [4, 1], k=width - 1))
        if y < 2
        else "".join(rng.choices(".#", [4, 1], k=width))
        for y in range(height)
    ]
    free = [(x, y) for y, row in enumerate(rows) for x, square in enumerate(row) if square == "."]
    buttons = rng.sample(free, rng.randint(0, min(4, len(free))))
    return Maze(tuple(rows), rng.choice(free), rng.choice(free), tuple(buttons), rng.choice("abc"))


def brute_force(maze, kind):
    """The fewest moves, from every order of pressing. It shares no code with the library."""

    def arrive(square, order):
        number = maze.buttons.index(square) + 1 if square in maze.buttons else None
        if kind != "a" and number is not None and number not in order:
            order += (number,)
        in_order = order == tuple(range(1, len(order) + 1))
        return {(square, order)} if kind != "c" or in_order else set()

    rats, seen = arrive(maze.start, ()), set()
    for moves in range(1000):
        if not rats:
            return None
        if any(
            at == maze.goal and (kind == "a" or len(order) == len(maze.buttons))
            for at, order in rats
        ):
            return moves
        seen |= rats
        rats = {
            rat
            for (x, y), order in rats
            for u, v in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
            if min(u, v) >= 0 and maze.rows[v : v + 1] and maze.rows[v][u : u + 1] == "."
            for rat in arrive((u, v), order)
        } - seen


def test_the_solver_and_the_plain_search_agree_with_brute_force():
    outcomes = Counter()
    for seed in range(600):
        maze = random_maze(seed)
        for kind in "abc":
            solution, best = maze.solve(kind), brute_force(maze, kind)
            outcomes[kind, solution.outcome] += 1
            assert solution.cost == search.breadth_first(*maze.puzzle(kind)).cost == best, seed
            assert "None" not in solution.reason
            if solution:
                assert maze.check(solution.path, kind) and len(solution.path) == best + 1
    assert len(outcomes) == 6 and min(outcomes.values()) > 20


def test_a_solved_path_told_as_sentences_reaches_the_cheese():
    for maze in [*map(random_maze, range(300)), Maze.from_drawing("S" + "." * 1500 + "G")]:
        if solution := maze.solve():
            journey = maze.listen(maze.tell(solution.path))
            assert set(journey.verdicts) <= {"Valid move"} and journey.rat == maze.goal
            pressed = [turn.presses for turn in journey.turns if turn.presses]
            assert maze.kind == "a" or len(pressed) == len(maze.buttons)
            assert maze.kind != "c" or pressed == sorted(pressed)


def test_kind_b_is_not_nearest_button_first():
    assert Maze.from_drawing("1..S.2.G").solve("b").cost == 10


@pytest.mark.parametrize(
    "drawing, kind, reason",
    [
        ("S.#G", "a", r"cheese at \(3, 0\).*walls.* 2 squares"),
        ("1#SG", "b", r"Button 1 at \(0, 0\).*walls"),
        ("1#2SG", "c", r"Button 1 at \(0, 0\).*walls"),
        ("12SG", "c", r"Button 1 at \(0, 0\).*button 2 too early"),
    ],
)
def test_an_impossible_maze_says_what_and_why(drawing, kind, reason):
    solution = Maze.from_drawing(drawing).solve(kind)
    assert (bool(solution), solution.path, solution.outcome) == (False, None, "impossible")
    assert re.search(reason, solution.reason)


@pytest.mark.parametrize(
    "path, step, mistake",
    [
        ([], 0, "wrong start"),
        ([(1, 0)], 0, "wrong start"),
        ([(2, 0), (2, -1)], 1, "off the board"),
        ([(2, 0), (2, 0)], 1, "not one move"),
        ([(2, 0), (3, 1)], 1, "not one move"),
        ([(2, 0), (2, 1), (9, 9)], 1, "into a wall"),
        ([(2, 0), (3, 0)], 1, "button too early"),
        ([(2, 0), (1, 0)], 1, "no cheese"),
        ([(2, 0), (1, 0), (0, 0)], 2, "misses a button"),
    ],
)
def test_check_names_and_draws_the_first_bad_step(path, step, mistake):
    walk = Maze.from_drawing("G1S2\n..#.").check(path)
    film = walk.film()
    assert (bool(walk), walk.step, walk.mistake) == (False, step, mistake)
    assert film.steps[-1] == step and film.frame(step).description.endswith(walk.reason)


def test_check_takes_any_valid_path_in_any_form():
    path = EXAMPLE.solve().path
    for other in (path[:3] + path[1:], np.array(path), iter(map(list, path))):
        assert EXAMPLE.check(other)


@pytest.mark.parametrize("size", [(3, 3), (2, 9), (10, 6), (21, 21)])
def test_generated_mazes_are_solvable_seeded_and_have_loops(size):
    for seed in range(20):
        maze = generate(*size, buttons=3, seed=seed)
        assert maze == generate(*size, buttons=3, seed=seed) and len(set(maze.buttons)) == 3
        assert all(maze.solve(kind) for kind in "abc") and (maze.width, maze.height) == size
    for loops in (0, 0.5):
        maze = generate(21, 21, loops=loops)
        graph = nx.Graph(
            {s: maze.neighbours(s) for s in search.distances(maze.start, maze.neighbours)}
        )
        assert nx.is_tree(graph) == (loops == 0)
    assert generate(21, 21, seed=1) != generate(21, 21, seed=2)


def test_the_stated_sizes():
    open_floor = Maze(("." * 1000,) * 1000, (0, 0), (999, 999), (), "a")
    assert open_floor.solve().cost == 1998 and "Only part" in open_floor.solve().picture().svg
    maze = generate(100, 100, buttons=12)
    assert maze.check(maze.solve("b").path, "b") and maze.solve("b").cost <= maze.solve("c").cost


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: Maze.from_drawing("S123456789ABCDEFG").solve("b"), "14"),
        (
            lambda: Maze(
                ("." * 2000,) * 2000, (0, 0), (9, 9), tuple((n, 1) for n in range(9)), "c"
            ).solve(),
            "30,000,000",
        ),
        (lambda: EXAMPLE.solve("d"), "kind.*'d'"),
        (lambda: EXAMPLE.check(None), "list of squares"),
        (lambda: EXAMPLE.check([(3, 4), "up"]), "Step 1.*'up'"),
        (lambda: EXAMPLE.tell([(3, 4), (0, 0)]), "Step 1"),
        (lambda: generate(3000, 3000), "4,000,000"),
        (lambda: generate(2, 2, buttons=4), "no room"),
        (lambda: generate(9, 9, loops=2), "loops"),
    ],
)
def test_limits_and_bad_input(call, message):
    with pytest.raises(CourseError, match=message):
        call()
