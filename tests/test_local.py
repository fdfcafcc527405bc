"""Local search, against published figures and brute force; and cities in files."""

import math
import random
import tracemalloc
from itertools import combinations, permutations
from pathlib import Path
from statistics import median
from xml.etree import ElementTree

import openpyxl
import pytest

from coursekit import CourseError, local
from coursekit.display.queens import queens as draw_queens
from coursekit.local import Cities
from coursekit.local.views import (
    attacks_after,
    play_annealing,
    play_queens,
    play_repairs,
    play_tour,
)


def attacks(rows):
    return sum(abs(a - b) in (0, y - x) for (x, a), (y, b) in combinations(enumerate(rows), 2))


def beside(n):
    return [n - 1, n + 1]


def step(n, rng):
    return n + rng.choice([-1, 1])


def test_hill_climbing_ends_where_no_neighbour_is_cheaper():
    for seed in range(200):
        rng = random.Random(seed)
        costs = [9, *rng.choices(range(4), k=12), 9]
        run = local.hill_climb(rng.randint(1, 12), beside, costs.__getitem__, seed % 4, seed)
        assert (run.outcome, bool(run)) == ("local optimum", False)
        assert run.cost == costs[run.best] <= min(costs[near] for near in beside(run.best))
    assert local.hill_climb(0, beside, lambda n: 1, sideways=30).steps == 30
    assert local.hill_climb(0, lambda n: [], abs).best == 0
    endless = local.hill_climb(0, beside, lambda n: n, steps=50)
    assert (endless.outcome, endless.best) == ("out of steps", -50)


def test_the_published_rates_for_eight_queens():
    def neighbours(rows):
        return [(*rows[:c], r, *rows[c + 1 :]) for c in range(8) for r in range(8) if r != rows[c]]

    def rate(tries, sideways):
        starts = (tuple(random.Random(n).choices(range(8), k=8)) for n in range(tries))
        runs = [local.hill_climb(s, neighbours, attacks, sideways, n) for n, s in enumerate(starts)]
        return sum(run.cost == 0 for run in runs) / tries

    assert rate(400, 0) == pytest.approx(0.14, abs=0.04)
    assert rate(60, 100) == pytest.approx(0.94, abs=0.07)


@pytest.mark.parametrize("scale", [1e-9, 1, 1e12])
def test_annealing_finds_a_small_tours_optimum_at_any_scale(scale):
    for seed in range(5):
        rng = random.Random(seed)
        cities = Cities([(scale * rng.random(), scale * rng.random()) for _ in range(8)])
        best = min(cities.length((0, *rest)) for rest in permutations(range(1, 8)))
        run = local.anneal(list(range(8)), cities.two_opt, cities.length, 2_000, seed)
        assert run.cost == cities.length(run.best) == pytest.approx(best, rel=1e-9, abs=0)


def test_annealing_returns_the_best_state_and_repeats_itself():
    run = local.anneal(0, lambda n, rng: n + 1, abs, 500)
    assert (run.best, run.outcome) == (0, "out of steps")
    assert run.samples[-1].state > 0
    assert (
        local.anneal(9, step, abs, 99, 4).visited() == local.anneal(9, step, abs, 99, 4).visited()
    )
    assert (
        local.anneal(9, step, abs, 99, 4).visited() != local.anneal(9, step, abs, 99, 5).visited()
    )


@pytest.mark.parametrize("heat", [{}, {"hot": 0, "cold": 0}, {"hot": 1e-300}, {"cold": 1e300}])
@pytest.mark.parametrize(
    "cost", [lambda n: 10**9 * abs(n), lambda n: 0, lambda n: abs(n) if n < 4 else math.inf]
)
def test_no_temperature_or_rise_upsets_annealing(heat, cost):
    for steps in 0, 1, 300:
        run = local.anneal(3, step, cost, steps, **heat)
        assert run.cost <= cost(3)
        assert ElementTree.fromstring(run.film().frame(run.film().steps[-1]).svg) is not None


def test_a_long_run_has_a_small_record_and_ends_on_its_last_step():
    tracemalloc.start()
    run = local.anneal(0, step, abs, 100_001)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200_000
    frames = [run.film().frame(n) for n in (0, 50, run.film().steps[-1])]
    assert frames[-1].description.startswith("Step 100,001")
    assert len({(frame.width, frame.height) for frame in frames}) == 1


def swap_in_place(state, rng=random):
    state.reverse()
    return list(state)


@pytest.mark.parametrize(
    "call, place",
    [
        (lambda: local.anneal([1, 2], swap_in_place, sum), "swap_in_place changes"),
        (lambda: local.hill_climb([1, 2], lambda s: [swap_in_place(s)], sum), "changes"),
        (lambda: local.anneal(0, lambda n, rng: None, abs), "None"),
        (lambda: local.anneal(0, step, lambda n: math.nan), "nan"),
        (lambda: local.hill_climb(0, beside, str), "'0'"),
        (lambda: local.anneal(0, step, abs, hot=1, cold=2), "cold"),
        (lambda: local.anneal(0, step, abs, steps=-1), "steps"),
        (lambda: local.queens(10**9), "50,000"),
        (lambda: Cities([(0, 0), (1, 1), (2, "x")]), "place of 2"),
        (lambda: Cities([(0, 0), (1, 1), (2, math.nan)]), "place of 2"),
        (lambda: Cities([(0, 0), (1, 1), (2, 2)]).length([1, 2, 3]), "from 0 to 2"),
    ],
)
def test_bad_input_is_refused(call, place):
    with pytest.raises(CourseError, match=place):
        call()


def test_queens_are_placed_unless_they_cannot_be():
    for n in [1, *range(4, 30), 300]:
        for seed in range(3):
            run = local.queens(n, seed)
            assert (run.outcome, len(run.best), attacks(run.best)) == ("found", n, 0)
    for n in 2, 3:
        run = local.queens(n, steps=600)
        assert (run.outcome, run.cost, attacks(run.best)) == ("out of steps", 1, 1)
    large = local.queens(3_000)
    assert large.film().frame(0).body.count("h0") == 3_000
    assert draw_queens([0] * 100).description.endswith("4,950 attacks.")


def climb(here, neighbours, cost):
    while cost(there := min(neighbours(here), key=cost)) < cost(here):
        here = there
    return here


def test_a_learners_climber_is_replayed_and_judged():
    run = local.watch(climb, 3, beside, abs)
    assert (run.outcome, run.visited()) == ("local optimum", [3, 2, 1, 0])
    overshoots = local.watch(lambda *problem: climb(*problem) - 1, 3, beside, abs)
    assert (overshoots.outcome, overshoots.best) == ("fault", 0)
    assert local.watch(lambda here, *_: here, 3, beside, abs).outcome == "out of steps"
    for wrong in (lambda *_: None, lambda *_: "x", lambda *_: 1 / 0):
        assert local.watch(wrong, 3, beside, abs).film().frame(0).description.count("Fault") == 1


def test_the_numbers_on_the_squares_are_the_neighbours_costs():
    for seed in range(30):
        rows = random.Random(seed).choices(range(6), k=6)
        now, after = attacks_after(rows)
        assert now == attacks(rows)
        assert all(n == attacks([*rows[:c], r, *rows[c + 1 :]]) for (c, r), n in after.items())


def test_queens_and_tours_are_played_and_kept():
    game = play_queens([1, 3, 0, 0])
    game.pick("3 2")
    assert "Solved" in play_queens([1, 3, 0, 0]).caption.value
    square = Cities([(0, 0), (1, 0), (1, 1), (0, 1)])
    game = play_tour(square, [0, 2, 1, 3])
    for road in "0102":
        game.pick(road)
    assert play_tour(square, [0, 2, 1, 3]).path == [(0, 2, 1, 3), (0, 1, 2, 3)]


def test_the_ball_spends_its_time_as_boltzmann_says():
    costs = [99, 0, 2, 1, 99]
    path = play_annealing(costs, 1).follow([[2, 3000]] * 10)
    weights = {state: math.exp(-costs[state] / 2) for state in (1, 2, 3)}
    for state, weight in weights.items():
        assert path.count(state) / len(path) == pytest.approx(
            weight / sum(weights.values()), abs=0.03
        )


def test_the_balls_steps_are_kept_with_their_temperatures():
    ball = play_annealing([3, 1, 2, 0], 1)
    for ball.heat.value, steps in (5, 3000), (1, 1):
        ball.step(steps)
    assert play_annealing([3, 1, 2, 0], 1).path == ball.path
    assert len(ball.path) == 3002
    assert play_annealing([3, 1, 2, 0], 1).heat.value == 1


def test_a_tour_marks_only_the_roads_that_are_new():
    cities = Cities([(0, 0), (1, 0), (2, 1), (1, 2), (0, 1)])
    others = (0, 1, 2, 3, 4), (2, 1, 0, 4, 3), (0, 2, 1, 3, 4)
    assert [cities.draw(others[0], one).svg.count("<line") for one in others] == [0, 0, 4]


@pytest.mark.parametrize("costs, start", [([1], 0), ([1, 2], 2), ([1, "2"], 0), ([1, math.inf], 0)])
def test_a_ball_needs_a_landscape(costs, start):
    with pytest.raises(CourseError):
        play_annealing(costs, start)


def test_backtracking_knows_which_boards_have_a_solution():
    outcomes = [local.backtrack_queens(n)[0] for n in range(1, 9)]
    assert outcomes == ["found", "impossible", "impossible", *["found"] * 5]


def test_the_run_of_repairs_has_each_board_and_its_attacks():
    rng, rows = random.Random(0), [0] * 6
    moves = [(rng.randrange(6), rng.randrange(6)) for _ in range(30)]
    run = local.repairs([0] * 6, moves)
    for sample, (column, row) in zip(run.samples[1:], moves, strict=True):
        rows[column] = row
        assert (list(sample.state), sample.cost) == (rows, attacks(rows))
    assert not run
    assert local.repairs([1, 3, 0, 0], [(3, 2)])


def test_only_a_queen_that_is_attacked_can_be_repaired():
    game = play_repairs((1, 3, 0, 0))
    for square in "0 1", "0 2":
        game.pick(square)
        assert "not attacked" in game.caption.value
    game.pick("3 0")
    assert "1 attacker." in game.caption.value
    game.pick("3 2")
    assert "Solved" in play_repairs((1, 3, 0, 0)).caption.value


def test_a_crowd_of_balls_is_spread_as_boltzmann_says():
    film = local.balls([99, 0, 2, 1, 99], 3, [2] * 6000)
    counts = [int(film.frame(step).description.split()[0]) for step in film.steps]
    assert counts[0] == 0
    share = 1 / (1 + math.exp(-1) + math.exp(-0.5))
    assert sum(counts[1:]) / 60 == pytest.approx(100 * share, abs=3)
    assert len({(film.frame(step).width, film.frame(step).height) for step in film.steps}) == 1


@pytest.mark.parametrize("temperatures", [[], 8, [-1], ["8"], [math.nan], [1] * 20_001])
def test_balls_need_a_list_of_temperatures(temperatures):
    with pytest.raises(CourseError):
        local.balls([1, 0], 0, temperatures)


@pytest.mark.parametrize("n, moves", [(0, [(0, 0)]), (3000, []), (4, [(4, 0)]), (4, [1, 2])])
def test_repairs_need_moves_on_the_board(n, moves):
    with pytest.raises(CourseError):
        local.repairs([0] * n, moves)


@pytest.mark.parametrize(
    "name, length", [("berlin52", 7542), ("eil51", 426), ("att48", 10628), ("ulysses16", 6859)]
)
def test_tsplibs_optimal_tours(data, name, length):
    words = (data / f"tsplib/{name}.opt.tour").read_text().partition("TOUR_SECTION")[2].split()
    tour = [int(word) - 1 for word in words[: words.index("-1")]]
    assert Cities.load(data / f"tsplib/{name}.tsp").length(tour) == length


@pytest.mark.slow
def test_berlin52_needs_no_tuning(data):
    cities, start = Cities.load(data / "tsplib/berlin52.tsp"), tuple(range(52))
    costs = [local.anneal(start, cities.two_opt, cities.length, seed=n).cost for n in range(10)]
    assert median(costs) <= 1.03 * 7542


TSP = "NAME: t\nTYPE: TSP\nDIMENSION: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n"
TSP += "1 0 0\n2 1500.5 0\n3 0 2e0\nEOF\n"


def loaded(text, name, encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return Cities.load(name)


@pytest.mark.parametrize(
    "text, name, encoding",
    [
        (TSP, "a.tsp", "utf-8"),
        (TSP.lower().replace("\n", " \r\n\r\n").replace(":", " :"), "a.txt", "utf-16"),
        ("name,x,y\nÅ,0,0\nB,1500.5,0\nC,0,2\n", "a.csv", "cp1252"),
        (
            "My towns\r\n\r\nY;City;X (km);note\r\n0;Å;0;\r\n;;;\r\n0;B;1.500,5;x\r\n2;C;0;\r\n",
            "a.CSV",
            "utf-8-sig",
        ),
        ('x,y\n0,0\n"1,500.50",0\n0,2', "a.csv", "utf-8"),
    ],
)
def test_files_as_people_save_them(text, name, encoding):
    assert loaded(text, name, encoding).places == [(0, 0), (1500.5, 0), (0, 2)]


def test_a_workbook_of_degrees_is_measured_on_the_globe():
    book = openpyxl.Workbook()
    for row in [("Place", "Long", "Lat"), ("Pole", 0, 90), ("Here", 0, 0), ("Here", "90", 0)]:
        book.active.append(row)
    book.save("a.xlsx")
    cities = Cities.load("a.xlsx")
    assert cities.length([0, 1, 2]) == pytest.approx(3 * 10_007.5, abs=1)
    assert len(set(cities.names)) == 3


@pytest.mark.parametrize(
    "text, name, place",
    [
        (TSP.replace("EUC_2D", "EXPLICIT"), "a.tsp", "EXPLICIT"),
        (TSP.replace("TYPE: TSP", "TYPE: ATSP"), "a.tsp", "ATSP"),
        (TSP.replace("EOF", "FIXED_EDGES_SECTION\n1 2"), "a.tsp", "FIXED_EDGES_SECTION"),
        (TSP.replace("DIMENSION: 3", "DIMENSION: 4"), "a.tsp", "DIMENSION is 4"),
        (TSP.replace("2e0", "two"), "a.tsp", "Line 8"),
        ("A,1,2\nB,3,4\nC,5,6", "a.csv", "headings"),
        ("x;y\n1,234;0\n0;1\n5;5", "a.csv", "Row 2"),
        ("name,x,y\nA,1,2\nB,,4\nC,5,6", "a.csv", "Row 3"),
        ("name,x,y\nA,1,2\nB,3,4\nC,5,0\nTotal,9,6", "a.csv", "Row 5.*totals"),
        (",x,y\n,1,2\n,3,4\n,5,0\nAVERAGE:,3,2", "a.csv", "Row 5.*totals"),
        ("lat,lon\n0,0\n1,1\n120,5", "a.csv", "latitude"),
    ],
)
def test_other_files_are_refused_by_name(text, name, place):
    with pytest.raises(CourseError, match=place):
        loaded(text, name)


def test_a_draw_that_asks_for_it_gets_the_state_before():
    run = local.hill_climb(0, lambda n: [n - 1, n + 1], lambda n: abs(n - 3))
    film = run.film(lambda n, before="nothing": f"{before} then {n}")
    assert "nothing then 0" in film.frame(0).svg and "1 then 2" in film.frame(2).svg
    assert run.film(str).frame(2).svg
