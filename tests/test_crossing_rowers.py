"""Rowers and rule functions, against published values and a search of the story as it is told."""

import random
from collections import Counter
from itertools import combinations, product

import networkx as nx
import pytest

from coursekit import CourseError, search
from coursekit.core import crossing as core
from coursekit.crossing import Crossing, views
from coursekit.crossing.trips import side_after


def outnumbered(group):
    return 0 < group["m"] < group["c"]


def jealous(group):
    return any(a.islower() and b.isupper() and not group[a.upper()] for a in group for b in group)


MISSION = Crossing("3m 3c", outnumbered, 2, "m c")


@pytest.mark.parametrize(
    "pairs, seats, crossings",
    [(2, 2, 5), (3, 2, 11), (4, 2, None), (4, 3, 9), (5, 3, 11), (6, 3, None), (6, 4, 9)],
)
def test_missionaries_and_couples_take_the_published_crossings(pairs, seats, crossings):
    people = "AaBbCcDdEeFf"[: 2 * pairs]
    assert Crossing(f"{pairs}m {pairs}c", outnumbered, seats, "m c").wave().crossings == crossings
    assert Crossing(people, jealous, seats, people).wave().crossings == crossings


def test_the_numbers_of_plans():
    assert MISSION.solve().count == 4
    assert Crossing("AaBbCc", jealous, 2, "AaBbCc").solve().count == 486


def parts(items):
    return sorted({"".join(p) for n in range(len(items) + 1) for p in combinations(items, n)})


def without(items, load):
    return "".join(sorted((Counter(items) - Counter(load)).elements()))


def story(items, banned, seats, rowers):
    """States with the boat moored, and the trips between them. No table, and no library."""
    graph = nx.DiGraph()
    graph.add_nodes_from([("left", items), ("right", "")])
    for side, here in product(("left", "right"), parts(items)):
        for load in parts(here):
            behind = without(here, load)
            landed = without(items, behind)
            judged = {here, without(items, here), load, behind, landed} if rowers else {behind}
            is_rowed = not rowers or set(load) & set(rowers)
            if len(load) <= seats and is_rowed and not judged & banned:
                if side == "left":
                    graph.add_edge(("left", here), ("right", behind), load=load)
                else:
                    graph.add_edge(("right", without(items, here)), ("left", landed), load=load)
    return graph


def shortest_plans(items, banned, seats, rowers):
    graph, ends = story(items, banned, seats, rowers), (("left", items), ("right", ""))
    paths = nx.all_shortest_paths(graph, *ends) if nx.has_path(graph, *ends) else []
    return sorted([graph.edges[e]["load"] for e in nx.utils.pairwise(path)] for path in paths)


def random_puzzle(seed):
    rng = random.Random(seed)
    items = "".join(sorted(rng.choices("abcd", k=rng.randint(2, 5))))
    banned = {part for part in parts(items)[1:] if rng.random() < 0.17}
    rowers = rng.sample(sorted(set(items)), rng.randint(1, len(set(items)))) if seed % 3 else None
    seats = rng.choice([0, 1, 2, 2, 2, 3])
    river = Crossing(items, lambda g: "".join(sorted(g.elements())) in banned, seats, rowers)
    return river, (items, banned, seats, rowers)


def test_plans_and_smallest_boats_agree_with_the_story():
    outcomes = Counter()
    for seed in range(300):
        river, (items, banned, seats, rowers) = random_puzzle(seed)
        solution, plans = river.solve(), shortest_plans(items, banned, seats, rowers)
        assert sorted(["".join(load) for load in plan] for plan in solution.plans()) == plans
        assert solution.count == len(plans)
        crossings = len(plans[0]) if plans else None
        assert solution.crossings == river.table().wave().crossings == crossings
        path = search.breadth_first(river.start, river.goal, river.moves).path
        assert (path and len(path) - 1) == crossings
        boats = (n for n in range(len(items) + 1) if shortest_plans(items, banned, n, rowers))
        smallest = next(boats, None)
        assert solution.smallest_boat == smallest
        assert ("No boat would do" in solution.reason) == (smallest is None)
        outcomes[bool(rowers), bool(plans), smallest is None] += 1
    assert len(outcomes) == 5
    assert min(outcomes.values()) > 10


def test_the_table_is_the_cores_and_check_allows_exactly_the_storys_trips():
    for seed in range(90):
        river, puzzle = random_puzzle(seed)
        banks = range(river.size)
        plain = [[core.strike(river, left, right) for right in banks] for left in banks]
        assert river.table().cells.tolist() == plain
        assert sum(river.table().counts.values()) == river.size**2
        graph, start = story(*puzzle), ("left", puzzle[0])
        for here, path in nx.single_source_shortest_path(graph, start).items():
            plan = [graph.edges[edge]["load"] for edge in nx.utils.pairwise(path)]
            loads = {trip["load"] for trip in graph[here].values()}
            for load in parts(puzzle[0]):
                assert (not river.check([*plan, load]).trips[-1].mistake) == (load in loads)


def test_one_spare_seat_is_not_promised():
    river = Crossing("4m 4c", outnumbered, 1, "m c")
    assert river.check(["c"]).mistake == "unfinished"  # so one seat does for the first trip
    assert river.solve().smallest_boat == 3
    couples = Crossing("AaBbCcDd", jealous, 1, "AaBbCcDd")
    assert couples.check(["a"]).mistake == "unfinished"
    assert couples.solve().smallest_boat == 3


@pytest.mark.parametrize(
    "river, plan, mistake, words",
    [
        (MISSION, [""], "no rower", "has no rower"),
        (MISSION, ["mcc"], "overloaded", "2 seats"),
        (MISSION, ["c", "m"], "not there", "take m"),
        (MISSION, ["m"], "forbidden", "The left bank is left with 2m and 3c"),
        (MISSION, ["cc", "c", "mc"], "forbidden", "lands, the right bank holds m and 2c"),
        (Crossing("3m 3c", outnumbered, 3, "m"), ["mcc"], "forbidden", "The boat holds m and 2c"),
        (Crossing("w g", "wg", 2, "w"), ["w"], "forbidden", "Before the boat leaves"),
    ],
)
def test_a_wrong_trip_is_explained_with_no_farmer(river, plan, mistake, words):
    voyage = river.check(plan)
    assert voyage.mistake == mistake
    assert words in voyage.reason
    assert "farmer" not in voyage._repr_html_() + voyage.picture().svg + river._repr_html_()


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["3m 3c", outnumbered, 2, "x"], "rowers.*'x'"),
        (["3m 3c", outnumbered, 2, ""], "names nobody"),
        (["3m 3c", outnumbered, 2, "m 1c"], "a kind of their own"),
        (["3m 3c", outnumbered, 2, "2m"], "a kind of their own"),
        (["3m 3c", outnumbered, 2, 2], "letters, or a list"),
        (["3m 3c", [outnumbered]], "without a list"),
        (["3m 3c", lambda group: None], "returns None"),
        (["3m 3c", lambda group: group["m"] / group["c"] < 1], "ZeroDivisionError"),
        (["3m 3c", lambda left, right: True], "one Counter"),
        (["64m 64c", outnumbered], "4,096"),
        (["64m 64c", "", 2, "m"], "4,096"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, message):
    with pytest.raises(CourseError, match=message):
        Crossing(*arguments)


def test_the_game_needs_a_rower_and_can_be_won():
    game = views.play_crossing(MISSION)
    game.cross()
    assert "has no rower" in game.caption.value
    assert not game.path
    for load in MISSION.solve().trips:
        for kind in load:
            game.pick(f"{side_after(game.path)} {'mc'.index(kind)}")
        game.cross()
    assert game.is_over
    assert "11 trips" in game.caption.value
    assert "no shorter" in game.caption.value


def test_the_designer_keeps_a_function_and_follows_its_rowers():
    designer = views.designer("4m 4c", outnumbered, 2, "m c")
    assert "3 seats" in designer.caption.value
    for control, value, words in [
        (designer.cargo, "3m 3c", "11 trips"),
        (designer.rowers, "m", "Impossible"),
        (designer.rowers, "x", "not in the cargo"),
        (designer.rowers, "m c", "11 trips"),
        (designer.cargo, "2m 3c", "the start itself breaks a rule"),
    ]:
        control.value = value
        assert words in designer.caption.value
    assert views.designer("4m 4c", outnumbered, 2, "m c").cargo.value == "2m 3c"
