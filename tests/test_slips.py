"""Common slips in Python are explained in any exercise."""

import re

import pandas as pd
import pytest

from coursekit.checks.attempt import Wrong
from coursekit.checks.masters import run_cell
from coursekit.checks.model import Exercise

TABLE = pd.DataFrame({"own": [1, 2]})
SLIPS = [
    ("uses what append returns", [1], "xs = xs.append(2)\nreturn len(xs)"),
    ("uses what sort returns", [2, 1], "return xs.sort()"),
    ("uses what reverse returns", [1], "for x in xs.reverse():\n    pass"),
    ("method without brackets", "a b", "return len(xs.split)"),
    ("method without brackets", "a", "return xs.upper"),
    ("method without brackets", [2, 1], "xs.sort\nreturn xs"),
    ("method without brackets", "ab", "return xs.index['a']"),
    ("loops over a table", TABLE, "for row in xs:\n    print(row['own'])"),
    ("loops over a table", TABLE, "return sum(row.own for row in xs)"),
    ("loops over a table", TABLE, "for row in xs.sort_values('own'):\n    print(row['own'])"),
    ("returns inside the loop", [1, 2], "n = 0\nfor x in xs:\n    n += x\n    return n"),
    ("returns inside the loop", [1], "for x in xs:\n    if x: return 1\n    else: return 2"),
    ("changes what it loops over", {1}, "for x in xs:\n    xs.add(x + 1)"),
    ("changes what it loops over", {1: 1}, "for x in xs:\n    xs[x + 1] = 1"),
    ("compares only the first", "c", "return xs == 'a' or 'b'"),
    ("string for number", "12_", "return xs[0] + 1"),
    ("string for number", ["7"], "return [x > 3 for x in xs]"),
    ("string for number", "7", "return range(xs)"),
    ("moves takes one state", 1, "return search.breadth_first(xs, 5, step)"),
    ("moves takes one state", 1, "return search.depth_first(xs, 5, step)"),
    ("moves takes one state", 1, "return search.a_star(xs, 5, step, abs)"),
    ("moves takes one state", 1, "moves = step\nreturn moves(xs)"),
    ("list for tuple", [[0, 1]], "return {x for x in xs}"),
    # These are other mistakes.
    ("TypeError", "ab", "return xs + 1"),
    ("TypeError", 1, "return step(xs)"),
    ("IndexError", [1], "ys = np.append(xs, None)\nreturn ys[9]"),
    ("", [1, 2], "for x in xs:\n    if x < 2:\n        continue\n    return x"),
    ("", [1, 2], "for x in xs:\n    if x > 1:\n        return x"),
    ("", "c", "return xs == 'a' or xs == 'b'"),
]
ABOVE = "import numpy as np\nfrom coursekit import search\ndef step(n, by):\n    return [n + by]\n"


def judge_with(case):
    def judge(attempt):
        raise Wrong(f"It returns {attempt(case)!r}.")

    return {"judge": judge}


def accept_with(case):
    return {"cases": [case], "accept": lambda case, got: False}


@pytest.mark.parametrize("fields", [judge_with, accept_with])
@pytest.mark.parametrize("mistake, case, body", SLIPS)
def test_a_slip_is_named_and_nothing_else_is_taken_for_one(mistake, case, body, fields):
    code = ABOVE + "def f(xs):\n    " + body.replace("\n", "\n    ")
    exercise = Exercise("a.b", starter="def f(xs):\n    ...", **fields(case))
    verdict = exercise.check(run_cell(code, {"__name__": "__main__"})["f"])
    assert (verdict.status, verdict.mistake) == ("wrong", mistake)


@pytest.mark.parametrize(
    "slip, right",
    [
        ("xs.append(3)", [2, 1, 3]),
        ("xs.extend([3])", [2, 1, 3]),
        ("list(xs).sort()", [1, 2]),
        ("xs.sort(key=abs, reverse=True)", [2, 1]),
        ("xs.reverse()", [1, 2]),
        ("set(xs).add(3)", {1, 2, 3}),
    ],
)
def test_the_advice_on_a_method_that_returns_none_works_when_it_is_followed(slip, right):
    def verdict_on(expression):
        answer = run_cell(f"def f(xs):\n    return {expression}", {"__name__": "__main__"})["f"]
        return exercise.check(answer)

    fields = {"cases": [[2, 1]], "accept": lambda case, got: got == right}
    exercise = Exercise("a.b", starter="def f(xs):\n    ...", **fields)
    assert verdict_on(re.search(r"write (.*?)\.( To|$)", verdict_on(slip).message)[1])


def test_a_verdict_points_back_to_an_earlier_answer_that_it_uses():
    def exercise(name):
        starter = f"def {name}(n):\n    ..."
        return Exercise(f"a.{name}", starter=starter, cases=[1], accept=lambda n, got: got == [2])

    names = run_cell("def all_up(n):\n    return [up(k) for k in [n]]", {"__name__": "__main__"})
    for body, is_blamed in [("...", True), ("return [n]", True), ("return [2]", False)]:
        exercise("up").check(run_cell(f"def up(n):\n    {body}", names)["up"])
        message = exercise("all_up").check(names["all_up"]).message
        assert ("uses up" in message) == is_blamed
