"""The crossing's model, against published values and an independent search."""

import itertools
import random
import re
import subprocess
import sys
from collections import Counter

import networkx as nx
import numpy as np
import pytest

from coursekit import CourseError, search
from coursekit.core import crossing as core
from coursekit.crossing import Crossing, fast

WOLVES = "wg, Wg, wd, Wd, dg, gc"
WHOLE_PLAN = ["goat", "", "wolf", "goat", "cabbage", "", "goat"]


@pytest.mark.parametrize(
    "cargo, forbid, seats, crossings, plans, cells",
    [
        ("w g c", "wg, gc", 1, 7, 2, [10, 37, 7, 10]),
        ("w g c", "wg, gc", 2, 3, 8, None),
        ("w g c d", "wg, gc, wdg", 1, 9, 4, [22, 175, 33, 26]),
        ("w W g c d", WOLVES, 2, 7, 4, [32, 781, 51, 160]),
        ("w W g c d", WOLVES, 1, None, 0, None),
    ],
)
def test_the_articles_puzzles(cargo, forbid, seats, crossings, plans, cells):
    river = Crossing(cargo, forbid, seats)
    solution, table = river.solve(), river.table()
    assert solution.crossings == river.wave().crossings == table.wave().crossings == crossings
    assert solution.count == len(list(solution.plans())) == plans
    assert (bool(solution), solution.trips is None) == (bool(plans), not plans)
    assert list(table.counts) == ["free", "both banks", "overloaded", "forbidden"]
    assert cells in (None, list(table.counts.values()))


def test_counted_cargo_names_each_item_in_a_load():
    trips = Crossing("2w g d c", forbid="wg, wd, dg, gc", seats=2).solve().trips
    assert len(trips) == 7 and trips[0] == ("g", "d") and ("w", "w") in trips
    assert Crossing("30w g 30c", "wg, gc", 2).size == 31 * 2 * 31


def story(items, rules, seats):
    """The puzzle as it is told, as a networkx graph. It shares no code with the library."""

    def safe(bank):
        return not any(Counter(rule) <= bank for rule in rules)

    def name(bank):
        return "".join(sorted(bank.elements()))

    everything, graph = Counter(items), nx.Graph()
    places = [("left", name(everything))]
    graph.add_nodes_from([*places, ("right", "")])
    seen = set(places)
    for farmer, left in places:
        here = Counter(left) if farmer == "left" else everything - Counter(left)
        for size in range(seats + 1):
            for load in map(Counter, set(itertools.combinations(name(here), size))):
                if safe(here - load):
                    there = (
                        ("right", name(here - load))
                        if farmer == "left"
                        else ("left", name(Counter(left) + load))
                    )
                    graph.add_edge((farmer, left), there)
                    if there not in seen:
                        seen.add(there)
                        places.append(there)
    return graph, places[0], ("right", "")


def random_puzzle(seed):
    rng = random.Random(seed)
    items = sorted(rng.choices("abcde"[: rng.randint(1, 5)], k=rng.randint(1, 7)))
    sizes = [
        min(len(items), rng.choice([1, 2, 2, 2, 2, 2, 3, 3, 4])) for _ in range(rng.randint(0, 4))
    ]
    return (
        items,
        [tuple(rng.sample(items, size)) for size in sizes],
        rng.choice([0, 1, 1, 2, 2, 2, 3, 9]),
    )


def test_both_waves_and_solve_agree_with_an_independent_search():
    kinds = Counter()
    for seed in range(400):
        items, rules, seats = random_puzzle(seed)
        river, (graph, start, goal) = Crossing(items, rules, seats), story(items, rules, seats)
        distance = nx.shortest_path_length(graph, start)
        solution, wave, table = river.solve(), river.wave(), river.table()
        kinds[bool(solution), len(set(items)) < len(items)] += 1
        best = distance.get(goal)
        assert solution.crossings == wave.crossings == table.wave().crossings == best
        assert search.breadth_first(river.start, river.goal, river.moves).cost == best

        # Every header holds its true distance, and every cell the first crossing to use it.
        names = ["".join(bank) for bank in table.banks]
        near = {place: n for place, n in distance.items() if best is None or n <= best}
        assert list(wave.rows) == [near.get(("right", left), -1) for left in names]
        assert list(wave.columns) == [near.get(("left", left), -1) for left in names[::-1]]
        rows, columns = (np.where(h < 0, 999, h) for h in (wave.rows, wave.columns))
        first = np.minimum(rows[:, None], columns) + 1
        used = (table.cells == 0) & (first <= (best or 999))
        assert (table.wave().numbers == first * used).all()

        paths = (
            list(itertools.islice(nx.all_shortest_paths(graph, start, goal), 300)) if best else []
        )
        if len(paths) < 300:
            plans = list(solution.plans())
            assert solution.count == len(paths) == len(set(map(tuple, plans)))
            assert all(river.check(plan) and len(plan) == best for plan in plans[:20])
        boats = (n for n in itertools.count() if nx.has_path(*story(items, rules, n)))
        assert solution.smallest_boat == next(boats)
    assert len(kinds) == 4 and min(kinds.values()) > 10


def test_the_fast_table_wave_and_trace_back_equal_the_cores():
    outcomes = Counter()
    for seed in range(300):
        river = Crossing(*random_puzzle(seed))
        banks = range(river.size)
        struck = [[core.strike(river, left, right) for right in banks] for left in banks]
        assert fast.cells(river, banks, banks).tolist() == struck

        free = core.free_cells(river)
        rows, columns = core.wave(free)
        fronts, _ = fast.wave(river)
        assert fast.header(river, fronts, 1).tolist() == [rows.get(bank, -1) for bank in banks]
        assert fast.header(river, fronts, 0).tolist() == [columns.get(bank, -1) for bank in banks]

        route = core.trace_back(free, rows, columns) if 0 in rows else None
        assert next(fast.routes(river, fronts), None) == route
        outcomes[route is None] += 1
    assert min(outcomes[True], outcomes[False]) > 30


def test_the_smallest_boat_is_the_vertex_cover_or_one_more():
    extra = set()
    for graph in nx.graph_atlas_g()[:209]:  # every graph of up to six nodes
        if graph.edges:
            conflicts = nx.relabel_nodes(graph, dict(enumerate("abcdef")))
            cover = len(graph) - max(map(len, nx.find_cliques(nx.complement(conflicts))))
            extra.add(
                Crossing(list(conflicts), list(conflicts.edges)).solve().smallest_boat - cover
            )
    assert extra == {0, 1}


def test_an_impossible_puzzle_gives_its_region_and_a_boat():
    solution = Crossing("2w g c", "wg, gc", 1).solve()
    assert solution.outcome == "impossible"
    assert "3 rows and 4 columns" in solution.reason and "has 2 seats" in solution.reason


def test_a_plan_of_2000_crossings():
    solution = Crossing("1000w").solve()
    assert (solution.crossings, solution.count) == (1999, 1)
    assert "Trip 1500" in solution.film().frame(1500).description


@pytest.mark.skipif(sys.platform != "linux", reason="reads peak memory as Linux reports it")
def test_24_items_fit_in_500_mb():
    program = (
        "from coursekit.crossing import Crossing\n"
        "river = Crossing('abcdefghijklmnopqrstuvwx', 'ab', seats=2)\n"
        "trips = river.solve().trips\n"
        "print(len(trips), bool(river.check(trips)), open('/proc/self/status').read())"
    )
    words = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert words[:2] == ["23", "True"] and int(words[words.index("VmHWM:") + 1]) < 500_000


@pytest.mark.parametrize(
    "cargo, forbid",
    [
        ("2w g 2c", "wg, g2c"),
        ("2wg2c", "wg g2c"),
        ("wwgcc", "wg;gcc;"),
        (" 2w,\tg,\r\n2c ", "w g\r\n\r\ng 2c"),
        ("w g c w c", ["wg", "g2c"]),
        ("2wg 2c", ["wg, g2c"]),
        (list("wwgcc"), [("w", "g"), ["g", "c", "c"]]),
        (iter("wwgcc"), iter([("w", "g"), "gcc"])),
    ],
)
def test_one_puzzle_however_it_is_typed(cargo, forbid):
    river = Crossing(cargo, forbid, np.int64(1))
    assert (river.cargo, river.rules) == (
        {"w": 2, "g": 1, "c": 2},
        [{"w": 1, "g": 1}, {"g": 1, "c": 2}],
    )
    assert repr(eval(repr(river))) == repr(river)


def test_names_get_different_letters():
    river = Crossing(["cat", "cabbage", "c", "Café", "волк"], [("cat", "Café")])
    assert len(set(river.letters.values())) == 5 and river.letters["c"] == "c"
    assert river.check(river.solve().trips)


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["abcdefghijklmnopqrstuvwxy"], "24 different items"),
        (["300a 300b 300c"], "16,777,216"),
        (["1001w"], "over 1,000 items"),
        (["9" * 5000 + "w"], "cannot be read"),
        ([itertools.repeat("w")], "over 1,000 items"),
        (["w g", itertools.repeat("wg")], "over 1,000 rules"),
        ([""], "no cargo"),
        ([None], "letters, or a list"),
        ([{"wolf": 2}], "letters, or a list"),
        (["wolf goat"], "each letter is one item"),
        (["2 w"], "cargo.*'2'"),
        (["0w g"], "'0w'"),
        (["w-g"], "'w-g'"),
        ([["2w", "g"]], "'2w'.*name"),
        (["w g c", "wg, gx"], "'gx'.*'x'"),
        (["w g c", "Wg"], "Capitals matter"),
        (["w g c", "wg c"], "one rule or several"),
        (["w g c", "w g g c"], "one rule or several"),
        (["w g c", "w,g"], "members together"),
        ([["wolf, goat"]], "'wolf, goat'.*quotation"),
        (["w g c", [()]], "names nothing"),
        (["w g c", ("w", "g")], "tuple"),
        ([["wolf", "goat"], ("wolf", "goat")], "tuple"),
        ([["wolf", "goat"], "wg"], "tuple"),
        ([["wolf", "goat"], [("wolf", "gaot")]], "'gaot'.*cargo"),
        (["w", "", -1], "seats.* -1"),
        (["w", "", 1.5], "seats.* 1.5"),
        (["w", "", "2"], "seats.*'2'"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, message):
    with pytest.raises(CourseError, match=message):
        Crossing(*arguments)


def test_a_table_too_large_is_refused_but_plans_still_come():
    river = Crossing("abcdefghijklm", seats=3)
    for call in (river.table, lambda: river.solve().count):
        with pytest.raises(CourseError, match="8,192 rows"):
            call()
    assert all(map(river.check, itertools.islice(river.solve().plans(), 5)))


def test_mangled_notation_gives_a_puzzle_or_a_message():
    rng, outcomes = random.Random(0), Counter()
    for _ in range(3000):
        cargo, forbid = (
            "".join(rng.choices("wwggcc  ,20²é;_-\n", k=rng.randrange(6))) for _ in "ab"
        )
        try:
            outcomes[Crossing(cargo, forbid).solve().outcome] += 1
        except CourseError:
            outcomes["refused"] += 1
    assert len(outcomes) == 3


@pytest.mark.parametrize(
    "plan, mistake, words",
    [
        (["goat", (), "wolf", ()], "forbidden", "Trip 4 .*right bank"),
        ([["cabbage"], "goat"], "forbidden", "left bank.*the wolf eats the goat"),
        ([("wolf", "goat")], "overloaded", "1 seat.* 2"),
        (["goat", "wolf"], "not there", "Trip 2.*wolf.*right bank"),
        ([], "unfinished", "wolf.*goat.*cabbage"),
        ([*WHOLE_PLAN, "goat"], "goes on too long", "trip 7.*trip 8"),
        ([*WHOLE_PLAN, ""], "goes on too long", "trip 7.*trip 8"),  # which also breaks a rule
    ],
)
def test_a_wrong_plan_is_replayed_to_its_first_fault(plan, mistake, words):
    river = Crossing(["wolf", "goat", "cabbage"], [("wolf", "goat"), ("goat", "cabbage")])
    voyage = river.check(plan)
    film = voyage.film()
    assert not voyage and voyage.mistake == mistake
    assert re.search(words, voyage.reason)
    assert not plan or film.frame(film.steps[-1]).description == voyage.reason


def test_a_plan_may_row_back_after_arriving_if_it_ends_with_everything_across():
    assert Crossing("w").check(["w", "", ""])
