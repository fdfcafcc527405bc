"""COMBINATIONS, CHEAPEST, DIFFERENT and LOOK AHEAD, against brute force and networkx."""

import operator
import random
from itertools import combinations, permutations, product

import networkx as nx
import pytest

from coursekit import CourseError
from coursekit.tantalize import example, solve

BRIDGE, MONEY = example("bridge-and-torch"), example("send-more-money")
STEPS = {"N + 1": lambda n: n + 1, "N + 3": lambda n: n + 3, "N * 2": lambda n: n * 2}
STEPS |= {"N - 2": lambda n: n - 2, "7 - N": lambda n: 7 - n}


def picking(words, goal, illegal="", work="TOTAL IS = TOTAL + X.", selections="X: 1 TO 6"):
    headings = " & ".join(line[0] for line in selections.splitlines())
    return (
        f"SOLVE: PICKING\nSELECT. {words}\nWORK OUT. {work} END.\nEND.\n"
        f"CREATE = START. TOTAL = 0. END.\n{headings}\n{selections}\n{illegal} END.\n{goal} END."
    )


@pytest.mark.parametrize("seed", range(60))
def test_combinations_of_actions_whose_order_matters(seed):
    rng = random.Random(seed)
    steps = dict(zip("ABCD", rng.choices(list(STEPS), k=4)))
    goal, banned = rng.sample(range(2, 9), 2)
    expected = set()
    for order in permutations(steps):
        n = 1
        for taken, name in enumerate(order, 1):
            n = STEPS[steps[name]](n)
            if n == goal:
                expected.add(tuple(sorted(order[:taken])))
            if n in (goal, banned):
                break
    if shortest := "SHORTEST." * (seed % 2):
        expected = {one for one in expected if len(one) == min(map(len, expected))}
    answer = solve(
        f"SOLVE: STEPS\nCOMBINATIONS. SINGLE ACTIONS. {shortest} END.\nSTART & A & B & C & D\n"
        + "N = 1. END.\n"
        + "".join(f"N IS = {step}. END.\n" for step in steps.values())
        + f"N = {banned}. END.\nN = {goal}. END.\nN"
    )
    assert sorted(tuple(sorted(s.actions)) for s in answer.solutions) == sorted(expected)
    assert answer.outcome == ("found" if expected else "impossible")


def test_select_examines_each_combination_once():
    answer = solve(picking("COMBINATIONS. SINGLE ACTIONS.", "X (NUMBER) = 3; TOTAL = 10."))
    sets = [one for size in range(4) for one in combinations(range(1, 7), size)]
    assert answer.examined == len(sets)
    assert answer.count == sum(len(one) == 3 and sum(one) == 10 for one in sets)


@pytest.mark.parametrize(
    ("work", "illegal", "goal", "fits"),
    [
        ("TOTAL IS = 2 * TOTAL + X.", "", "TOTAL = 24", lambda a, b, c: 4 * a + 2 * b + c == 24),
        ("TOTAL IS = TOTAL + X.", "", "X = 1", lambda a, b, c: c == 1),
        ("TOTAL IS = X.", "X (REPEATS) = 1.", "TOTAL = 2", lambda a, b, c: a != b != c == 2 != a),
        ("X (NUMBER) = 1; TOTAL IS = X.", "", "TOTAL = 6", lambda a, b, c: a == 6),
    ],
)
def test_select_where_order_matters(work, illegal, goal, fits):
    answer = solve(picking("COMBINATIONS.", f"X (NUMBER) = 3; {goal}.", illegal, work))
    expected = {tuple(sorted(one)) for one in product(range(1, 7), repeat=3) if fits(*one)}
    found = [tuple(sorted(v for name, v in s.facts if name == "X")) for s in answer.solutions]
    assert sorted(found) == sorted(expected)
    assert "The order makes a difference" in answer.reason


def test_a_rounds_choices_stay_together():
    words, work = "COMBINATIONS. SINGLE ACTIONS.", "TOTAL IS = TOTAL + X * Y."
    answer = solve(picking(words, "X (NUMBER) = 3.", "", work, "X: 1 TO 3\nY: 1 TO 3"))
    assert answer.reason == f"{len(list(permutations(range(3))))} combinations, of 6 choices."


def test_the_bridge_and_the_torch():
    everyone, graph = frozenset([1, 2, 5, 10]), nx.Graph()
    for near in (frozenset(one) for n in range(5) for one in combinations(everyone, n)):
        for party in product(near, repeat=2):
            graph.add_edge((near, "near"), (near - set(party), "far"), weight=max(party))
    least = nx.dijkstra_path_length(graph, (everyone, "near"), (frozenset(), "far"))
    answer = solve(BRIDGE)
    assert answer.solutions[0].rows[-1]["TIME"] == least == 17
    assert answer.examined <= len(graph)
    film = answer.film()
    assert film.frame(film.steps[-1])
    assert solve(BRIDGE.replace("DOT > 1.", "DOT > 1. TIME > 16.")).outcome == "impossible"


@pytest.mark.parametrize("seed", range(40))
def test_cheapest_routes_on_random_maps(seed):
    rng, graph = random.Random(seed), nx.gnm_random_graph(7, 13, seed, directed=True)
    text = "SOLVE: ROADS\nCHEAPEST = FARE. PRIOR MOVES. END.\nSTART"
    text += "".join(f" & ROAD {a} {b}" for a, b in graph.edges) + "\nAT = 0. FARE = 0. END.\n"
    for a, b, road in graph.edges(data=True):
        road["weight"] = rng.randrange(20) / 4
        text += f"AT = {a}; FARE IS = FARE + {road['weight']}. AT = {a}; AT = {b}. END.\n"
    answer = solve(text + "END.\nAT = 6. END.\n" + rng.choice(["AT", "NONE"]))
    if nx.has_path(graph, 0, 6):
        assert answer.solutions[0].rows[-1]["FARE"] == nx.dijkstra_path_length(graph, 0, 6)
    else:
        assert answer.outcome == "impossible"


@pytest.mark.parametrize("words", ["PRIOR MOVES.", "COMBINATIONS."])
@pytest.mark.parametrize("last", ["FARE + TOLL", "FARE + 50 - 20 * FARE"])
def test_a_dearer_way_that_saves_later_is_kept(words, last):
    answer = solve(
        f"SOLVE: TOLL\nCHEAPEST = FARE. {words} END.\nSTART & WALK & PASS & CROSS\n"
        "AT = 0. FARE = 0. TOLL = 30. END.\n"
        "AT = 0; FARE IS = FARE + 1. AT = 0; AT = 1. END.\n"
        "AT = 0; FARE IS = FARE + 2. AT = 0; TOLL = 10. AT = 0; AT = 1. END.\n"
        f"AT = 1; FARE IS = {last}. AT = 1; AT = 2. END.\nEND.\nAT = 2. END.\nAT"
    )
    assert answer.solutions[0].actions == ["PASS", "CROSS"]


def test_a_cost_that_falls_is_a_fault():
    answer = solve(BRIDGE.replace("TIME + 1.", "TIME - 1."))
    assert answer.outcome == "fault" and "lowers TIME" in answer.reason


def test_send_more_money_in_whatever_order_its_letters_come():
    expected = []
    for s, e, n, d, o, r in permutations([0, *range(2, 10)], 6):  # a carry makes M 1
        send, more = 1000 * s + 100 * e + 10 * n + d, 1000 + 100 * o + 10 * r + e
        y = send + more - (10000 + 1000 * o + 100 * n + 10 * e)
        if y in range(10) and y not in (s, e, n, d, 1, o, r):
            expected.append((send, more))
    lines = "".join(f"{letter}: 0 TO 9\n" for letter in "SENDMORY")
    for order in ["SENDMORY", "DEYNROSM"]:
        answer = solve(MONEY.replace(lines, "".join(f"{c}: 0 TO 9\n" for c in order)))
        assert [(s.rows[-1]["SEND"], s.rows[-1]["MORE"]) for s in answer.solutions] == expected
        assert answer and answer.examined < 100
    assert "LOOK AHEAD" in solve(MONEY.replace("LOOK AHEAD.", ""), 100).reason


@pytest.mark.parametrize("seed", range(60))
def test_looking_ahead_loses_no_solution(seed):
    rng = random.Random(seed)
    a, b, c, d = (rng.randint(-4, 4) for _ in range(4))
    relation, holds = rng.choice([("=", operator.eq), ("<", operator.lt), (">=", operator.ge)])
    illegal = rng.choice(["X IS = 2 * Z.", "Y = 1; NOT Z."])
    answer = solve(
        picking(
            "DIFFERENT. LOOK AHEAD.",
            f"W IS {relation} Z * ({c}) + ({d}) + TOTAL; Z IS <= X * Y.",
            illegal,
            f"W IS = ({a}) * X - (Y - Z) / 2 * ({b}).",
            "X: -2 TO 2\nY: -2 TO 2\nZ: -2 TO 2",
        )
    )
    expected = [
        (x, y, z)
        for x, y, z in permutations(range(-2, 3), 3)
        if holds(a * x - (y - z) / 2 * b, c * z + d) and z <= x * y
        if not (y == 1 if "NOT" in illegal else x == 2 * z)
    ]
    assert sorted(tuple(s.rows[-1][n] for n in "XYZ") for s in answer.solutions) == expected
    assert answer.outcome == ("found" if expected else "impossible")


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (BRIDGE, "CHEAPEST = TIME", "CHEAPEST", "CHEAPEST = TIME"),
        (BRIDGE, "CHEAPEST = TIME", "CHEAPEST = TIEM", r"TIME\?"),
        (BRIDGE, "PRIOR MOVES", "SHORTEST", "CHEAPEST and SHORTEST|SHORTEST and CHEAPEST"),
        (BRIDGE, "CHEAPEST = TIME", "COMBINATIONS", "COMBINATIONS .* PRIOR MOVES"),
        (BRIDGE, "PRIOR MOVES", "DIFFERENT", "DIFFERENT .* SELECT"),
        (MONEY, "IS = SEND + MORE", "IS = SEND * MORE", "LOOK AHEAD .* product"),
        (MONEY, "SEND IS =", "S > 1; SEND IS =", "WORK OUT .* test"),
        (MONEY, "S = 0.", "S (NUMBER) = 2.", "LOOK AHEAD .* counted"),
    ],
    ids=lambda value: value[:20],
)
def test_slips(text, old, new, message):
    with pytest.raises(CourseError, match=message):
        solve(text.replace(old, new))


def test_base_ball_games_has_one_solution():
    """Its check accepts any true sum, so there must be no second one for a learner to miss."""
    sums = []
    for b, a, s, e, ell in permutations(range(10), 5):
        total = str(int(f"{b}{a}{s}{e}") + int(f"{b}{a}{ell}{ell}"))
        if total[1:2] + total[3:] == f"{a}{e}{s}" and len({*total, *f"{b}{ell}"}) == 7:
            sums.append(total)
    assert sums == ["14938"]
