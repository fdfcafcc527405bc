"""Pattern databases and the fast solver, against plain searches and Korf's published lengths."""

import csv
import random
from collections import deque
from itertools import pairwise

import pytest

from coursekit import CourseError, search
from coursekit.puzzles import fast, tiles

GOAL, FIRST = "_123456789ABCDEF", "EDF7BC956_2148A3"


def shuffled(rng, board, steps):
    for _ in range(steps):
        board = rng.choice(tiles.moves(board))
    return board


def is_a_path(path, start, goal):
    return (path[0], path[-1]) == (start, goal) and all(
        b in tiles.moves(a) for a, b in pairwise(path)
    )


def test_a_database_holds_what_a_plain_search_finds():
    """Three tiles and the blank. A move of any other tile is free."""
    goal = "_123" + "0" * 12
    cost, waiting = {goal: 0}, deque([goal])
    while waiting:
        here = waiting.popleft()
        blank = here.index("_")
        for square in (s for s in range(16) if tiles.apart(s, blank, 4) == 1):
            board = list(here)
            board[blank], board[square] = board[square], "_"
            there, step = "".join(board), here[square] != "0"
            if cost[here] + step < cost.get(there, 99):
                cost[there] = cost[here] + step
                (waiting.append if step else waiting.appendleft)(there)
    least = {}
    for board, moves in cost.items():
        index = sum(board.index(tile) << 4 * n for n, tile in enumerate("123"))
        least[index] = min(moves, least.get(index, 99))
    table = fast.database((1, 2, 3), 0xFFF1)
    assert len(least) == 16 * 15 * 14 and all(table[index] == least[index] for index in least)


@pytest.mark.parametrize("blank", range(16))
def test_any_goal_is_solved_as_a_star_solves_it(blank):
    rng = random.Random(blank)
    order = rng.sample(GOAL[1:], 15)
    goal = "".join([*order[:blank], "_", *order[blank:]])
    estimate = tiles.pattern_estimate(goal)
    for steps in (0, 1, 30, 60, 90):
        start = shuffled(rng, goal, steps)
        plain = search.a_star(start, goal, tiles.moves, tiles.linear_conflicts(goal))
        path = fast.solve(start, goal, 10**6).path
        assert is_a_path(path, start, goal) and len(path) - 1 == plain.cost
        assert tiles.solve(start, goal).cost == plain.cost
        assert all(tiles.manhattan(goal)(b) <= estimate(b) <= n for n, b in enumerate(path[::-1]))


def test_korfs_first_board():
    run = tiles.solve(FIRST, GOAL)
    assert run.cost == 57 and is_a_path(run.path, FIRST, GOAL)
    assert len(run.film().steps) == 58 and GOAL in run.film().frame(57).description


def test_all_of_korfs_boards_have_their_published_lengths(data):
    with (data / "korf100_optimal.csv").open() as file:
        for row in csv.DictReader(file):
            board = "".join(GOAL[int(tile)] for tile in row["tiles"].split())
            run = tiles.solve(board, GOAL)
            assert run.cost == int(row["optimal_moves"]) and is_a_path(run.path, board, GOAL)


def test_a_hard_board_stops_at_its_limit_and_can_go_on():
    run = tiles.solve(FIRST, GOAL, limit=10_000)
    assert run.outcome == "limit" and run.stored <= 10_000 and "needs at least 5" in run.reason
    assert run.resume(1_000_000).cost == 57 and run.resume(1).draw is tiles.draw


def test_linear_conflicts_passes_the_audit_and_beats_manhattan():
    for goal in ("12345678_", "1238_4765"):
        audit = search.audit(tiles.linear_conflicts(goal), goal, tiles.moves)
        assert audit and all(
            n >= tiles.manhattan(goal)(b) for b, n in list(audit.estimates.items())[::997]
        )
    assert tiles.linear_conflicts("12345678_")("32145687_") == 6 + 2 * 3


def test_bad_input():
    for call in [
        lambda: tiles.pattern_estimate("12345678_"),
        lambda: tiles.pattern_estimate(GOAL)("12345678_"),
        lambda: tiles.linear_conflicts(GOAL)(None),
        lambda: tiles.solve(FIRST, GOAL, limit=-1),
    ]:
        with pytest.raises(CourseError):
            call()
