"""Published values for the marbles and the tiles, and what each refuses."""

import csv
import itertools
import random
from collections import Counter

import networkx as nx
import numpy as np
import pytest

from coursekit import CourseError, search
from coursekit.puzzles import Roads, marbles, tiles
from coursekit.puzzles.views import play_tiles
from coursekit.search import views
from coursekit.search.views import state_graph

START, GOAL, SOLVED = "WW_BB", "BBWW_", "12345678_"
PATH = ["WW_BB", "_WWBB", "BWW_B", "B_WWB", "BBWW_"]
BOARDS = sorted({"".join(order) for order in itertools.permutations(START)})


def books_estimate(goal):
    return lambda board: sum(a != b for a, b in zip(board, goal))


def test_marble_moves():
    assert marbles.moves(START) == ["_WWBB", "W_WBB", "WWB_B", "WWBB_"]
    assert marbles.moves("_") == [] and len(marbles.moves("WWWWW_BBBBB")) == 10
    assert sorted(search.distances(START, marbles.moves)) == BOARDS and len(BOARDS) == 30


def test_the_books_two_searches():
    blind = search.breadth_first(START, GOAL, marbles.moves)
    guided = search.best_first(START, GOAL, marbles.moves, books_estimate(GOAL))
    assert (blind.path, blind.examined, blind.expanded) == (PATH, 26, 25)
    assert (guided.path, guided.examined, guided.expanded) == (PATH, 6, 5)


def test_the_books_estimate_counts_the_blank_and_ours_does_not():
    assert list(map(books_estimate(GOAL), [START, *marbles.moves(START)])) == [5, 4, 4, 5, 4]
    audits = [search.audit(books_estimate(goal), goal, marbles.moves) for goal in BOARDS]
    assert sum(len(audit.overestimates) for audit in audits) == 720
    assert all(search.audit(marbles.misplaced(goal), goal, marbles.moves) for goal in BOARDS)


def test_the_900_games():
    lengths = Counter(
        search.breadth_first(a, b, marbles.moves).cost for a in BOARDS for b in BOARDS
    )
    assert [lengths[n] for n in range(6)] == [30, 120, 240, 360, 120, 30]
    graph = state_graph(START, marbles.moves)
    assert (len(graph), graph.number_of_edges(), nx.diameter(graph)) == (30, 60, 5)


def test_remembering_only_live_paths_changes_118_games():
    def loops_of_search1(start, goal):
        paths = [[start]]
        for loops in itertools.count(1):
            if paths[0][-1] == goal:
                return loops
            live = set(itertools.chain(*paths))
            first = paths.pop(0)
            paths += [[*first, new] for new in marbles.moves(first[-1]) if new not in live]

    games = itertools.product(BOARDS, BOARDS)
    differ = [
        g for g in games if loops_of_search1(*g) != search.breadth_first(*g, marbles.moves).examined
    ]
    assert len(differ) == 118 and (START, GOAL) not in differ


def test_the_books_eights_puzzle():
    start, goal = "2831647_5", "1238_4765"
    run = search.breadth_first(start, goal, tiles.moves)
    assert (run.cost, run.examined) == (5, 34)
    for estimate in (tiles.misplaced(goal), tiles.manhattan(goal)):
        assert search.best_first(start, goal, tiles.moves, estimate).examined == 6
    counts = set()
    for order in itertools.permutations([-3, -1, 1, 3]):

        def moves(board, order=order):
            by_step = {new.index("_") - board.index("_"): new for new in tiles.moves(board)}
            return [by_step[step] for step in order if step in by_step]

        counts.add(search.breadth_first(start, goal, moves).examined)
    assert (min(counts), max(counts)) == (34, 61)


def test_no_shipped_estimate_counts_the_blank():
    for estimate in (tiles.misplaced, tiles.manhattan, tiles.linear_conflicts):
        assert estimate(SOLVED)("1234567_8") == 1
    assert tiles.pattern_estimate("123456789ABCDEF_")("123456789ABCDE_F") == 1


def test_the_blank_goes_up_left_right_down():
    assert tiles.moves("1234_5678") == ["1_3425678", "123_45678", "12345_678", "1234756_8"]


def test_the_whole_eights_space():
    audit = search.audit(tiles.manhattan(SOLVED), SOLVED, tiles.moves)
    distance = audit.distances
    assert audit and len(distance) == 181_440
    assert distance["8672543_1"] == max(distance.values()) == 31
    rng = random.Random(0)
    for trial in range(1000):
        board = "".join(rng.sample(SOLVED, 9))
        assert tiles.solvable(board, SOLVED) == (board in distance)
        assert tiles.misplaced(SOLVED)(board) <= tiles.manhattan(SOLVED)(board)
        if trial < 30:
            assert tiles.solve(board, SOLVED).cost == distance.get(board)
    assert search.ida_star("8672543_1", SOLVED, tiles.moves, tiles.manhattan(SOLVED)).cost == 31
    assert search.bidirectional("8672543_1", SOLVED, tiles.moves).cost == 31


def test_parity_decides_every_2x2_game():
    boards = ["".join(order) for order in itertools.permutations("123_")]
    for start, goal in itertools.product(boards, boards):
        assert tiles.solve(start, goal).cost == search.breadth_first(start, goal, tiles.moves).cost


def test_parity_on_4x4_with_any_goal():
    rng = random.Random(1)
    for _ in range(50):
        goal = board = "".join(rng.sample("123456789ABCDEF_", 16))
        for _ in range(steps := rng.randrange(25)):
            board = rng.choice(tiles.moves(board))
        assert tiles.solve(board, goal).cost in range(steps % 2, steps + 1, 2)
        assert not tiles.solvable(board.translate(str.maketrans("1F", "F1")), goal)


def test_korfs_boards_are_solvable_and_have_his_manhattan_distances(data):
    with (data / "korf100_optimal.csv").open() as file:
        rows = list(csv.DictReader(file))
    goal = "_123456789ABCDEF"
    assert len(rows) == 100 and sum(int(row["optimal_moves"]) for row in rows) == 5305
    for row in rows:
        board = "".join(goal[int(tile)] for tile in row["tiles"].split())
        assert tiles.solvable(board, goal)
        assert tiles.manhattan(goal)(board) == int(row["manhattan"])


@pytest.mark.parametrize("goal", [SOLVED, "123456789ABCDEF_"])
def test_a_swap_is_impossible_at_once_with_the_parity(goal):
    run = tiles.solve("21" + goal[2:], goal)
    assert (run.outcome, run.expanded) == ("impossible", 0)
    assert (
        "parity" in str(run)
        and "1 swap" in str(run)
        and "parity" in run.film().frame(0).description
    )


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: tiles.moves("123456780"), "through tiles.read_board"),
        (lambda: tiles.moves("1234_"), "5 squares"),
        (lambda: tiles.moves(list(SOLVED)), "through tiles.read_board"),
        (lambda: tiles.solve("11345678_", SOLVED), "has no 2"),
        (lambda: tiles.solve([[1, 2, 3, 4], [5, 6, 7], [8, 0]], SOLVED), "make a square"),
        (lambda: tiles.solve("123456789", SOLVED), "has no _"),
        (lambda: tiles.solvable("123_", SOLVED), "one size"),
        (lambda: tiles.manhattan(SOLVED)("123_"), "one size"),
        (lambda: tiles.manhattan(SOLVED)("12345678z"), "has no _"),
        (lambda: tiles.draw(None), "neither a string"),
        (lambda: marbles.moves("WW BB"), "one _"),
        (lambda: marbles.moves("W__B"), "one _"),
        (lambda: marbles.misplaced(GOAL)("WW_B"), "different marbles"),
        (lambda: marbles.misplaced(GOAL)(None), "not a marble board"),
        (lambda: Roads("SA"), "not a list of roads"),
        (lambda: Roads(["SAG"]), "two towns"),
        (lambda: Roads({"SA": 1, "AS": 2}), "two lengths"),
        (lambda: Roads({"SA": "far"}), "length"),
        (lambda: Roads(["SA"]).moves("G"), "not on the map"),
        (lambda: Roads(["SA", "AG"]).cost("S", "G"), "No road"),
        (lambda: Roads(["SA"], sketch=["S"]), "does not show A"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(CourseError, match=message):
        call()


@pytest.mark.parametrize(
    "written",
    [
        "283164705",
        "283/164/7_5",
        "283 164 705",
        "2831647 5",
        "2,8,3,1,6,4,7,0,5",
        " 2 8 3\r\n 1 6 4\r\n 7 . 5\r\n",
        "[[2, 8, 3], [1, 6, 4], [7, 0, 5]]",
        [2, 8, 3, 1, 6, 4, 7, 0, 5],
        ["283", "164", "7_5"],
        ((2, 8, 3), (1, 6, 4), (7, None, 5)),
        np.array([[2, 8, 3], [1, 6, 4], [7, 0, 5]], float),
    ],
    ids=repr,
)
def test_a_board_is_taken_as_people_write_it_wherever_one_is_given(written):
    board, other = "2831647_5", "1238_4765"
    assert tiles.solve(written, other) == tiles.solve(board, other)
    assert tiles.solvable(other, written)
    assert tiles.draw(written) == tiles.draw(board)
    assert search.bidirectional(other, written, tiles.moves).path[-1] == board
    assert search.breadth_first(written, other, tiles.moves).path[0] == board
    assert play_tiles(written, written).path == [board]
    for estimate in (tiles.misplaced, tiles.manhattan, tiles.linear_conflicts):
        assert estimate(written)(other) == estimate(other)(written) == estimate(other)(board)


def test_large_and_small_boards_as_people_write_them():
    assert (
        tiles.read_board(" 1  2  3  4\n 5  6  7  8\n 9 10 11 12\n13 14 15  0") == "123456789ABCDEF_"
    )
    assert tiles.read_board(list(range(16))) == tiles.read_board("0123 4567 89ab cdef")
    assert search.distances("1230", tiles.moves) == search.distances("123_", tiles.moves)
    assert search.audit(tiles.manhattan([1, 2, 3, 0]), [1, 2, 3, 0], tiles.moves)
    assert views.draw_graph(views.state_graph("1230", tiles.moves), "1230", tiles.draw)
