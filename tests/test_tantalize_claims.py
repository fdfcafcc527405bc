"""Shortest, best and impossible are claimed only when they are true."""

import random
from itertools import permutations, product

import networkx as nx
import pytest

from coursekit import CourseError
from coursekit.tantalize import example, solve
from coursekit.tantalize.views import by_hand

KEY = """
    SOLVE: KEY
    {} END.
    START & STEP & TAKE & JUMP
    AT = 0. KEY = 0. END.
    {} END.
    AT = 0; KEY = 1. END.
    KEY = 1; AT = 5. END.
    END.
    AT = 5. END.
    AT
"""
STEP = "AT < 5; AT IS = AT + 1."


@pytest.mark.parametrize(
    "key_words",
    ["SHORTEST. PRIOR MOVES. ONE SOLUTION.", "SHORTEST. PRIOR MOVES.", "SHORTEST. CHECK."],
)
def test_a_fact_that_matters_joins_the_state(key_words):
    answer = solve(KEY.format(key_words, STEP))
    assert [solution.actions for solution in answer.solutions] == [["TAKE", "JUMP"]]
    assert "The state had to include KEY" in answer.reason


def test_check_refuses_no_action_that_matters_by_hand_either():
    text = KEY.format("CHECK.", "AT = 9; AT = 0.")
    assert solve(text).solutions[0].actions == ["TAKE", "JUMP"]
    game = by_hand(text)
    game.make(game.space.turns[0][1].name)
    assert game.path[-1].value("KEY") == 1


def test_the_bridge_takes_17_minutes_though_the_state_leaves_out_the_time():
    pace = {"A": 1, "B": 2, "C": 5, "D": 10}
    parties = [*pace, *(a + b for a, b in permutations(pace, 2) if a < b)]
    files = "".join(
        f"CREATE = GO {party}. {' '.join(f'{one} IS = 1 - {one}.' for one in party)} "
        f"TORCH IS = 1 - TORCH. TIME IS = TIME + {pace[party[-1]]}. END.\n"
        for party in parties
    )
    actions = "".join(
        f"{''.join(f'{one} IS = TORCH; ' for one in party)}GO {party}. END.\n" for party in parties
    )
    answer = solve(
        f"SOLVE: BRIDGE\nPRIOR MOVES. TERMINATE. BEST IS = TIME. END. END.\n{files}"
        f"START & {' & '.join(f'CROSS {party}' for party in parties)}\n"
        f"A = 0. B = 0. C = 0. D = 0. TORCH = 0. TIME = 0. BEST = 30. END.\n{actions}"
        "TIME IS >= BEST. END.\nA = 1; B = 1; C = 1; D = 1. END.\nA & B & C & D & TORCH"
    )
    assert dict(answer.solutions[-1].facts)["TIME"] == 17
    assert "The last is the best" in answer.reason


def random_problem(seed):
    """Actions of the form `X = 1; Y = 2.`, and the graph of whole states that they make."""
    rng = random.Random(seed)
    rules = [[rng.randrange(3) for _ in range(4)] for _ in range(12)]
    actions = "".join(f"{'XYZ'[a]} = {v}; {'XYZ'[b]} = {w}. END.\n" for a, v, b, w in rules)
    text = f"START & {' & '.join(f'DO {n}' for n in range(12))}\nX = 0. Y = 0. Z = 0. END.\n"
    graph = nx.DiGraph()
    for here in product(range(3), repeat=3):
        graph.add_node(here)
        for a, v, b, w in rules:
            if here[a] == v:
                graph.add_edge(here, (*here[:b], w, *here[b + 1 :]))
    return f"SOLVE: RANDOM\n{{}} END.\n{text}{actions}END.\n{{}} END.\n{{}}", graph


def test_whatever_the_state_leaves_out_the_answer_is_that_of_networkx():
    lengths = set()
    for seed in range(150):
        text, graph = random_problem(seed)
        away = nx.shortest_path_length(graph, (0, 0, 0))
        least = min((n for (x, y, _), n in away.items() if (x, y) == (2, 1)), default=None)
        lengths.add(least)
        for key_words in ("SHORTEST. ONE SOLUTION.", "SHORTEST. CHECK.", ""):
            answer = solve(
                text.format(f"PRIOR MOVES. {key_words}", "X = 2; Y = 1.", "XYZ"[seed % 3])
            )
            assert answer.outcome == ("impossible" if least is None else "found")
            assert not (answer and key_words) or len(answer.solutions[0].actions) == least
    assert {None, 2, 3, 4} <= lengths


@pytest.mark.parametrize("key_words", ["", "RATING IS = 101. PRIORITY = 0 & 100."])
def test_depth_first_under_prior_moves_is_that_of_networkx(key_words):
    for seed in range(60):
        text, graph = random_problem(seed)
        answer = solve(text.format(f"PRIOR MOVES. {key_words}", "X = 7.", "X & Y & Z"))
        order = [tuple(map(node.value, "XYZ")) for node in answer.met]
        assert order == list(nx.dfs_preorder_nodes(graph, (0, 0, 0)))


TALLY = """
    SOLVE: TALLY
    SHORTEST. PRIOR MOVES. END.
    START & WALK & RIDE
    AT = 0. FARE = 0. END.
    AT IS = AT + 1. END.
    AT IS = AT + 1. FARE IS = FARE + 5. END.
    AT > 3. END.
    AT = {}. END.
    AT
"""


def test_a_tally_stays_out_of_the_state_and_is_right_on_every_route():
    answer = solve(TALLY.format(3))
    assert len(answer.solutions) == 8 and answer.examined == 4
    for solution in answer.solutions:
        assert solution.rows[-1]["FARE"] == 5 * solution.actions.count("RIDE")
    assert solve(TALLY.format(9)).outcome == "impossible"


def test_a_fact_that_is_uncovered_by_delete_matters():
    text = KEY.format("SHORTEST. PRIOR MOVES.", STEP)
    answer = solve(text.replace("KEY = 1; AT = 5.", "KEY = 7. DELETE = KEY. KEY = 1; AT = 5."))
    assert answer.solutions[0].actions == ["TAKE", "JUMP"]


def test_no_solution_is_called_the_best_after_states_were_dropped():
    text = example("invoices").replace("SOLVE:", "SUPERSOLVE:2:")
    answer = solve(text.replace("PRIOR MOVES.", "RATING IS = TOTAL. DYNAMIC."))
    assert answer.solutions and "best" not in answer.reason and "dropped" in answer.reason


def choices(key_words, goal, values="1 & 2 & 3"):
    text = (
        f"SOLVE: X\nSELECT. {key_words} END.\nAS & BS\nA: {values}\nB: {values}\nEND.\n{goal} END."
    )
    answer = solve(text.replace("START.", "CREATE = START."))
    assert answer.outcome in ("found", "impossible"), answer.reason
    return ["".join(action[-1] for action in solution.actions) for solution in answer.solutions]


@pytest.mark.parametrize(
    "key_words, goal",
    [
        ("", "A IS = B + 1."),
        ("SINGLE ACTIONS.", "A IS = B + 1."),
        ("PRIOR MOVES.", "A IS = B + 1."),
        ("", "A (NUMBER) = 1; A IS = B + 1."),
        ("WORK OUT. GAP IS = A - B. TWICE IS = 2 * GAP. END.", "TWICE = 2."),
        ("WORK OUT. A IS = B + 1; GOOD. END.", "GOOD."),
    ],
)
def test_select_stops_after_a_round_that_leaves_nothing_to_build_on(key_words, goal):
    assert choices(key_words, goal) == ["21", "32"]


def test_select_goes_on_where_rounds_build_on_each_other():
    assert choices("", "A IS = B + 7.") == []
    assert len(choices("", "A (NUMBER) = 2; A IS = B + 1.")) == 9 * 2
    adding = "SINGLE ACTIONS. START. T = 0. END. WORK OUT. B > 0; T IS = T + B. END."
    assert "1122" in choices(adding, "T = 3.")
    gathering = "ONE SOLUTION. PRIOR MOVES. WORK OUT. A = 1; LOW. A = 3; HIGH. END."
    assert {"1", "3"} <= set(choices(gathering, "LOW; HIGH.")[0][::2])


def test_a_selection_may_be_a_range():
    assert choices("", "A IS = B + 8.", "0 to 9") == ["80", "91"]
    assert choices("", 'A = "9 TO 5"; B = "9 TO 5".', '"9 TO 5"') == ["55"]


@pytest.mark.parametrize("values", ["1-9", "1 2 3", "A TO Z", "0 TO 3 & 7", "9 TO 0", "9" * 600])
def test_values_that_would_silently_be_one_word_are_refused(values):
    with pytest.raises(CourseError, match="Line 4: .*(one value|goes upwards|500 digits)"):
        choices("", "A IS = B.", values)


@pytest.mark.parametrize("key_words", ["SHORTEST. PRIOR MOVES.", "SHORTEST. CHECK."])
def test_the_state_is_widened_in_an_endless_space_too(key_words):
    text = KEY.format(key_words, "AT IS = AT - 1.")
    assert solve(text, limit=500).solutions[0].actions == ["TAKE", "JUMP"]
