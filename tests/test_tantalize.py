"""The shipped problems against independent answers, and each key word at work."""

import re
from decimal import Decimal
from itertools import combinations, pairwise, permutations, product

import networkx as nx
import pytest

from coursekit import CourseError, tantalize
from coursekit.tantalize import example, solve

RATING = "RATING IS = 100 - 7 * (16 - X - Y)."
LEAPS = [(x, y) for x in (-2, -1, 1, 2) for y in (-2, -1, 1, 2) if abs(x) != abs(y)]


def states(solution, *names):
    return [tuple(node.value(name) for name in names) for node in solution.nodes]


def graph_of(nodes, is_move):
    return nx.DiGraph([(a, b) for a, b in permutations(nodes, 2) if is_move(a, b)])


def same_routes(answer, names, routes):
    return sorted(states(s, *names) for s in answer.solutions) == sorted(map(list, routes))


def knight(key_words, header="SOLVE:"):
    text = example("knight").replace("SOLVE:", header)
    return solve(text.replace("SHORTEST.", f"ONE SOLUTION. {key_words}"))


def counter(key_words="", goal="N = 3.", illegal="N > 3.", state="N", more=""):
    """From 0, by adding nothing, 1 or 2."""
    return (
        f"SOLVE: COUNTING\n{key_words} END.\nSTART & WAIT & ONE & TWO\n"
        "N = 0. END.\nN IS = N. END.\nN IS = N + 1. END.\nN IS = N + 2. END.\n"
        f"{illegal} END.\n{goal} END.\n{state}\n{more}"
    )


def test_old_hindu():
    (solution,) = solve(example("old-hindu")).solutions
    assert solution.actions == ["HIS ESCAPE", "FIRST WATCHMAN", "SECOND WATCHMAN", "THIRD WATCHMAN"]
    assert [value for name, value in solution.facts if name == "BEFORE"] == [6, 16, 36]


@pytest.mark.parametrize("case", [str, str.lower, str.title])
def test_the_papers_first_dialogue_gives_its_report(data, case):
    answer = solve(case(tantalize.load(data / "tantalize/old-hindu.txt")))
    watchmen = [f"{nth} WATCHMAN" for nth in ("FIRST", "SECOND", "THIRD")]
    assert str(answer).splitlines() == [
        "THE FOLLOWING REPRESENTS A SOLUTION OF OLD HINDU PROBLEM",
        " & ".join(["START", "HIS ESCAPE", *watchmen]),
        "SOLUTION FOUND = 1.",
        "PROBLEM TITLE = OLD HINDU PROBLEM.",
        *("ACTION = START,", "ACTION = HIS ESCAPE,", "AFTER = 1,"),
        *(f"ACTION = {watchmen[0]},", "BEFORE = 6,"),
        *(f"ACTION = {watchmen[1]},", "AFTER = 6,", "BEFORE = 16,"),
        *(f"ACTION = {watchmen[2]},", "AFTER = 16,", "BEFORE = 36."),
        "SOLUTION FOUND = 1.",
    ]


def test_the_knight_has_the_shortest_routes_that_networkx_finds():
    board = graph_of(
        product(range(1, 9), repeat=2), lambda a, b: (a[0] - b[0], a[1] - b[1]) in LEAPS
    )
    answer = solve(example("knight"))
    assert len(answer.solutions) == 108 and {len(s.actions) for s in answer.solutions} == {6}
    assert same_routes(answer, "XY", nx.all_shortest_paths(board, (1, 1), (8, 8)))


def test_jugs():
    def is_move(a, b):
        is_tap_or_drain = (a[1] == b[1] and b[0] in (0, 5)) or (a[0] == b[0] and b[1] in (0, 8))
        return is_tap_or_drain or (sum(a) == sum(b) and (b[0] in (0, 5) or b[1] in (0, 8)))

    jugs = graph_of(product(range(6), range(9)), is_move)
    jugs.add_edges_from(((2, large), "goal") for large in range(9))
    answer = solve(example("water-jugs"))
    routes = [path[:-1] for path in nx.all_shortest_paths(jugs, (0, 0), "goal")]
    assert same_routes(answer, ["SMALL", "LARGE"], routes) and len(routes[0]) == 5
    even = example("water-jugs").replace("5", "4").replace("8", "6")
    never = solve(even.replace("SMALL = 2.", "LARGE = 5."))
    assert never.outcome == "impossible" and never.solutions == []
    assert "LARGE is only ever 0, 2, 4 or 6" in never.reason


@pytest.mark.parametrize("party", [2, 3, 4])
def test_missionaries(party):
    def is_move(a, b):
        m, c = (a[0] - b[0]) * a[2], (a[1] - b[1]) * a[2]
        return a[2] != b[2] and min(m, c) >= 0 and 1 <= m + c <= 2

    banks = product(range(party + 1), range(party + 1), (1, -1))
    river = graph_of([b for b in banks if b[0] in (0, party, b[1])], is_move)
    answer = solve(example("missionaries").replace("PARTY = 3", f"PARTY = {party}"))
    ends = (party, party, 1), (0, 0, -1)
    if party == 4:
        assert answer.outcome == "impossible" and not nx.has_path(river, *ends)
    else:
        assert same_routes(answer, ["M", "C", "BOAT"], nx.all_shortest_paths(river, *ends))
        assert len(answer.solutions[0].actions) == {2: 5, 3: 11}[party]


def test_the_monkey():
    """Each of the four is needed for the next, so no plan is shorter."""
    plans = [solution.actions for solution in solve(example("monkey")).solutions]
    assert plans == [["WALK TO WINDOW", "PUSH TO MIDDLE", "CLIMB UP", "GRAB"]]


def test_three_coins():
    def ends_alike(turns):
        return len({("".join(turns).count(coin) + (coin == "B")) % 2 for coin in "ABC"}) == 1

    expected = [
        [f"TURN {t}" for t in ts] for ts in product(["AB", "AC", "BC"], repeat=3) if ends_alike(ts)
    ]
    assert [solution.actions for solution in solve(example("three-coins")).solutions] == expected


def test_konigsberg_is_impossible_until_a_bridge_is_spared():
    bridges = [(1, 3), (1, 3), (2, 3), (2, 3), (3, 4), (1, 4), (2, 4)]
    assert not nx.has_eulerian_path(nx.MultiGraph(bridges))
    assert solve(example("konigsberg")).outcome == "impossible"

    def walks(at, left, length):
        onward = [(sum(b) - at, left[:n] + left[n + 1 :]) for n, b in enumerate(left) if at in b]
        return sum(walks(*step, length - 1) for step in onward) if length else 1

    six = solve(example("konigsberg").replace("CROSSED = 7", "CROSSED = 6"))
    assert len(six.solutions) == sum(walks(at, bridges, 6) for at in (1, 2, 3, 4)) > 0


def test_eight_queens():
    found = [
        tuple(value for name, value in solution.facts if name == "COLUMN")
        for solution in solve(example("eight-queens")).solutions
    ]
    peaceful = [
        columns
        for columns in permutations(range(1, 9))
        if all(len({c + sign * r for r, c in enumerate(columns)}) == 8 for sign in (1, -1))
    ]
    assert found == peaceful and len(found) == 92


def test_magic_squares():
    lines = ["ABC", "DEF", "GHI", "ADG", "BEH", "CFI", "AEI", "CEG"]
    squares = [dict(solution.facts) for solution in solve(example("magic-square")).solutions]
    assert len({tuple(square[n] for n in "ABCDEFGHI") for square in squares}) == len(squares) == 8
    for square in squares:
        assert {square[n] for n in "ABCDEFGHI"} == set(range(1, 10))
        assert {sum(square[n] for n in line) for line in lines} == {15}


def test_the_goal_tightens_to_the_closest_invoices():
    text = example("invoices")
    amounts = re.search("START & (.*)", text)[1].split(" & ")

    def gap(chosen):
        return abs(sum(map(Decimal, chosen)) - Decimal("412.50"))

    answer = solve(text)
    gaps = [gap(solution.actions) for solution in answer.solutions]
    assert answer and all(a > b for a, b in pairwise(gaps)) and len(gaps) > 2
    assert gaps[-1] == min(gap(c) for n in range(9) for c in combinations(amounts, n))
    assert dict(answer.solutions[-1].facts)["GAP"] == float(gaps[-1])
    assert "may be others" not in answer.reason


def test_a_goal_that_a_solution_still_meets_goes_on_tightening():
    text = counter("PRIOR MOVES. TERMINATE. BEST IS = N. END.", "N IS >= BEST.")
    answer = solve(text.replace("N = 0.", "START: N = 0. BEST = 0."))
    assert dict(answer.solutions[-1].facts)["N"] == 3


def test_single_actions_one_solution_and_identical():
    text = example("old-hindu").replace("ONE SOLUTION.", "")
    assert len(solve(text).solutions) == 6
    assert solve(text.replace("SINGLE ACTIONS.", ""), limit=200).outcome == "limit"
    named = text.replace("NOT HIS ESCAPE", "= THIRD WATCHMAN & FIRST WATCHMAN & SECOND WATCHMAN")
    assert str(solve(named)) == str(solve(text))
    with pytest.raises(CourseError):
        solve(text.replace("IDENTICAL NOT HIS ESCAPE.", ""))


def test_every_action_in_the_goal_or_as_a_key_word():
    assert len(solve(counter("SINGLE ACTIONS.")).solutions) == 6
    for text in [
        counter("SINGLE ACTIONS.", "N = 3; EVERY ACTION."),
        counter("SINGLE ACTIONS. EVERY ACTION."),
    ]:
        assert sorted(s.actions for s in solve(text).solutions) == sorted(
            map(list, permutations(["WAIT", "ONE", "TWO"]))
        )


def test_check_and_prior_moves():
    lost = solve(counter(), limit=500)
    assert lost.outcome == "limit" and "PRIOR MOVES" in lost.reason
    assert len(solve(counter("CHECK.")).solutions) == 3
    assert len(solve(counter("PRIOR MOVES.")).solutions) == 1
    routes = [solve(counter(f"SHORTEST. {word}")) for word in ("", "PRIOR MOVES.")]
    assert len(routes[0].solutions) == len(routes[1].solutions) == 2
    assert routes[0].examined > routes[1].examined


def test_optimise_tries_first_what_the_goal_asks_for():
    plain = example("monkey").replace("SHORTEST.", "ONE SOLUTION.")
    plain = plain.replace("HANDS = FULL. END.\n* The state", "MONKEY = MIDDLE. END.\n* The state")
    assert solve(plain.replace("PRIOR", "OPTIMISE. PRIOR")).examined == 2 < solve(plain).examined


def test_select_links_its_selections():
    text = "SOLVE: X\nSELECT. {} END. AS & BS. A: 1 & 2. B: 1 & 2 & 3. A = 2; B = 2. END. {}. END."
    assert len(solve(text.format("", "A (NUMBER) = 1")).solutions) == 5
    assert len(solve(text.format("", "A (NUMBER) = 2")).solutions) == 25


def test_each_strategy_finds_a_real_route_with_its_own_effort():
    holes = f"{RATING} PRIORITY = 0 & 100."
    runs = {
        "depth first": knight(""),
        "shortest": knight("SHORTEST."),
        "rating": knight(RATING),
        "dynamic": knight(f"{RATING} DYNAMIC."),
        "distance": knight("DISTANCE. DYNAMIC."),
        "backtrack": knight("DISTANCE. BACKTRACK = 2. DYNAMIC."),
        "forgetting": knight("DISTANCE. DYNAMIC = 60."),
        "holes": knight(holes),
        "maximum": knight(f"{holes} MAXIMUM RATING."),
    }
    for answer in runs.values():
        route = states(answer.solutions[0], "X", "Y")
        assert (route[0], route[-1]) == ((1, 1), (8, 8))
        assert all((a[0] - b[0], a[1] - b[1]) in LEAPS for a, b in pairwise(route))
    effort = {name: answer.examined for name, answer in runs.items()}
    assert effort["shortest"] == 64 and len(runs["depth first"].solutions[0].actions) > 6
    assert effort["rating"] < effort["depth first"] and effort["dynamic"] != effort["rating"]
    assert effort["backtrack"] < effort["distance"] < effort["shortest"]
    assert effort["forgetting"] != effort["distance"]
    assert effort["dynamic"] < effort["maximum"] < effort["holes"] < effort["shortest"]


def test_pigeon_holes_at_their_extremes_are_the_two_blind_searches():
    def order(key_words):
        return list(map(repr, knight(key_words).met))

    assert order("RATING IS = 50. PRIORITY = 0 & 100.") == order("SHORTEST.")
    assert order("RATING IS = 101. PRIORITY = 0 & 100.") == order("")


def test_a_roomy_memory_is_best_first_search():
    assert repr(knight("DISTANCE. DYNAMIC.", "SUPERSOLVE:99:").met) == repr(
        knight("DISTANCE. DYNAMIC.").met
    )


def test_shortest_stays_shortest_whatever_the_rating():
    for rating in ("RATING IS = 0 - X.", "BACKTRACK = 1.", "DISTANCE."):
        assert len(knight(f"SHORTEST. {rating}").solutions[0].actions) == 6


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda: knight("DISTANCE. DYNAMIC.", "SUPERSOLVE:1:"), "MEMORY"),
        (lambda: knight(f"{RATING} PRIORITY = 50 & 100."), "PRIORITY"),
    ],
)
def test_a_search_that_dropped_states_never_says_impossible(answer, words):
    assert answer().outcome == "limit" and words in answer().reason


def test_try_again_with_a_new_goal_illegal_or_start():
    answer = solve(
        counter(
            "SHORTEST. PRIOR MOVES.",
            goal="N = 4.",
            more="CREATE = ILLEGAL. N > 9. END. TRY AGAIN.\nCREATE = GOAL. N = 6. END. TRY AGAIN.\n"
            "CREATE = START. N = 5. END. TRY AGAIN.",
        )
    )
    plans = [[s.actions for s in one.solutions] for one in [*answer.earlier, answer]]
    assert plans == [[], [["TWO"] * 2], [["TWO"] * 3], [["ONE"]]]
    assert str(answer).count("THE FOLLOWING") == 3 and "Impossible" in str(answer)


def test_terminate_leads_through_subgoals():
    text = counter(
        "SHORTEST. PRIOR MOVES. TERMINATE. PRINT = N. NOT STAGE; NEXT. END.\n"
        "CREATE = NEXT. STAGE = 2. TRY AGAIN. END.",
        goal="NOT STAGE; N = 1. STAGE = 2; N = {}.",
    )
    answer = solve(text.format(3))
    assert [s.actions for s in answer.solutions] == [["ONE", "TWO"]]
    assert answer.printed == ["N = 1.", "N = 3."] and answer.earlier[0].solutions[0].actions == [
        "ONE"
    ]
    assert solve(text.format(0)).outcome == "limit"
    forever = solve(counter("PRIOR MOVES. TERMINATE. TRY AGAIN. END."))
    assert forever.outcome == "limit" and "TRY AGAIN 100 times" in forever.reason


def test_the_start_may_be_the_goal_or_illegal():
    answer = solve(counter(goal="N = 0."))
    assert answer and answer.solutions[0].actions == [] and len(answer.film().steps) == 1
    assert "start itself is illegal" in solve(counter(illegal="N = 0.")).reason


@pytest.mark.parametrize(
    ("old", "new", "outcome", "words"),
    [
        ("N + 2", "N + 2", "limit", "2,000 states"),
        ("N IS = N + 1", "N IS = N * N + 2", "limit", "500 digits"),
        ("N IS = N + 1", "N > -1; ONE", "limit", "200 files"),
        ("N IS = N + 1", "N IS = 1 / N", "fault", "Line 6:"),
        ("N = -1", "N (NUMBER) = 50", "limit", r"$FACTS = 62"),
    ],
)
def test_trouble_stops_with_a_message(old, new, outcome, words):
    answer = solve(counter("CHECK.", "N = -1.", "").replace(old, new), limit=2_000)
    assert not answer and answer.outcome == outcome and words in answer.reason
    assert answer._repr_html_() and answer.film().frame(answer.film().steps[-1])


def test_more_facts_can_be_asked_for():
    assert solve(counter("$FACTS = 60. ONE SOLUTION.", "N (NUMBER) = 50.", ""))


def test_a_long_route_and_a_huge_number_of_routes():
    answer = solve(counter("CHECK. ONE SOLUTION.", "N = 5000.", "N > 5000."))
    assert len(answer.solutions[0].actions) > 2000 and answer.picture().height < 600
    many = solve(
        counter("SHORTEST. PRIOR MOVES.", "N = 60.", "").replace("N IS = N.", "N IS = N + 2.")
    )
    assert many.outcome == "limit" and len(many.solutions) == 10_000
