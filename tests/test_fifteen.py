"""Pattern databases and the fast solver, against plain searches and Korf's published lengths."""

import csv
import random
import re
from collections import deque
from itertools import combinations, pairwise

import pytest

from coursekit import CourseError, search
from coursekit.checks import check, find
from coursekit.classroom.notebooks import read
from coursekit.display import gallery
from coursekit.puzzles import fast, tiles
from coursekit.puzzles.tile_pictures import bound_film, draw_marked
from coursekit.search.views import growth_plot, rings_plot
from tools.notebooks import ROOT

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
        lambda: draw_marked(GOAL, "Z"),
        lambda: bound_film([], len),
        lambda: bound_film([([GOAL], 0)] * 201, len),
        lambda: bound_film([GOAL], len),
        lambda: rings_plot([]),
        lambda: growth_plot({"one": [1, 2]}, "moves", "nodes"),
        lambda: growth_plot({"one": {1: 0}}, "moves", "nodes"),
    ]:
        with pytest.raises(CourseError):
            call()


def test_the_progress_bar_predicts_no_time(monkeypatch, capsys):
    import tqdm

    at_once = {"delay": 0, "mininterval": 0, "disable": False}
    monkeypatch.setattr(tqdm, "tqdm", lambda **options: tqdm.std.tqdm(**options | at_once))
    fast.database.__wrapped__((1, 2, 3), 0xFFF1)
    shown = [line.strip() for line in capsys.readouterr().err.split("\r") if line.strip()]
    assert shown[-1].endswith("3.36k of 3.36k entries")
    assert not any(re.search(r"\d:\d|/s|<", line) for line in shown)


def test_the_film_of_the_bound_says_when_it_rises_and_when_it_turns_back():
    near, far = "1_23456789ABCDEF", "12_3456789ABCDEF"
    visits = [([near], 0), ([near], 1), ([near, far], 1), ([near, GOAL], 1)]
    film = bound_film(visits, tiles.manhattan(GOAL))
    frames = [film.frame(step) for step in film.steps]
    assert ["rises to 1" in frame.description for frame in frames] == [False, True, False, False]
    assert ["turns back" in frame.description for frame in frames] == [True, False, True, False]
    assert "f = 1 + 2 = 3" in frames[2].description
    assert [frame.svg.count(">×<") for frame in frames] == [1, 1, 2, 2]
    assert len({(frame.width, frame.height) for frame in frames}) == 1


def test_marked_tiles_are_drawn_differently():
    assert draw_marked(GOAL, "").body == tiles.draw(GOAL).body != draw_marked(GOAL, "21").body
    assert draw_marked(GOAL, "21").description.endswith("with 1 and 2 marked")


def test_the_plots_hold_their_numbers():
    bars = re.findall(r'height="([\d.]+)" fill="#0072b2"', rings_plot([1, 2, 4]).svg)
    assert [float(bar) / float(bars[0]) for bar in bars] == pytest.approx([1, 2, 4], rel=0.01)
    plot = growth_plot({"one": {3: 900, 1: 9, 2: 90}}, "moves", "nodes")
    (way,) = re.findall(r'<polyline points="([^"]*)"', plot.svg)
    a, b, c = (float(point.split(",")[1]) for point in way.split())
    assert a - b == pytest.approx(b - c, abs=0.2) and a > b  # steady multiplying is straight


def test_the_boards_of_the_lesson_are_korfs(data):
    lesson = (ROOT / "notebooks/12-fifteen-puzzle.ipynb").read_text("utf-8")
    with (data / "korf100_optimal.csv").open() as file:
        rows = {row["id"]: row for row in csv.DictReader(file)}
    for number, moves in {"1": "57", "31": "50", "74": "56"}.items():
        assert "".join(GOAL[int(tile)] for tile in rows[number]["tiles"].split()) in lesson
        assert rows[number]["optimal_moves"] == moves


@pytest.mark.slow
def test_the_contest_cannot_be_passed_with_the_lessons_code():
    cells = read(ROOT / "notebooks/12-fifteen-puzzle.ipynb").cells
    wanted = ("def in_conflict", "def conflicts", "def slides", "def database", "def patterns")
    code = [cell.source for cell in cells if any(words in cell.source for words in wanted)]
    names = {"tiles": tiles, "GOAL": GOAL, "START": FIRST, "manhattan": tiles.manhattan(GOAL)}
    names |= {"combinations": combinations, "draw_marked": draw_marked, "gallery": gallery}
    exec("\n".join(code), names)
    patterns, conflicts = names["patterns"], names["conflicts"]

    def larger(board):
        return max(patterns(board), conflicts(board))

    for h, share in [(patterns, 0.5), (conflicts, 0.51), (larger, 0.39)]:
        verdict = check("fifteen.contest", h)
        assert verdict.mistake == "too weak"
        yours, plain = re.findall(r"\d,\d+", verdict.message)[:2]
        assert round(int(yours.replace(",", "")) / int(plain.replace(",", "")), 2) == share


def test_the_examples_of_the_next_bound_are_true():
    for h, bounds in [(tiles.manhattan(GOAL), [41, 43]), (tiles.misplaced(GOAL), [15, 16])]:
        master = find("fifteen.next-bound").master
        next_bound = master.answer("fifteen.next-bound", master.solution("fifteen.next-bound"))
        assert [h(FIRST), next_bound([FIRST], h(FIRST), h)] == bounds
