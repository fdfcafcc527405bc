"""When a result counts as the solution's: in a master, and alike from what a handout records."""

import json
import random
import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from coursekit.checks.attempt import plain
from coursekit.checks.comparison import has_hash, hashes_of, same
from coursekit.checks.model import FORMAT, Exercise
from coursekit.checks.recording import decoded, encoded

TABLE = pd.DataFrame({"a": [1, 2], "b": ["x", "y"]})
PAIRS = [
    ([2, 10], {2, 10}, True),
    ([10, 2], {2, 10}, True),
    ([2, 2, 10], {2, 10}, False),
    ({2, 10}, [2, 10], False),
    ({2, 10}, [10, 2], False),
    ((1, [2]), [1, (2,)], True),
    (np.array([[1, 2]]), [(1, 2)], True),
    (1210000000.0, 1210000000.0000002, True),
    (1234567891.0, 1234567891, True),
    (1210000001.0, 1210000000, False),
    (10**30 + 1, 10**30, False),
    (0, 6.674e-11, False),
    (6.674e-11, 6.675e-11, False),
    (0.1 + 0.2, 0.3, True),
    (Fraction(1, 4), 0.25, True),
    (float("nan"), float("nan"), True),
    (float("inf"), 7, False),
    (10**400, 7.5, False),
    ("7", 7, False),
    (None, 0, False),
    (object(), None, False),
    ({"b": 1, "a": 0.1 + 0.2}, {"a": 0.3, "b": 1}, True),
    ([("a", 1)], {"a": 1}, False),
    (TABLE.set_axis([7, 8]), TABLE, True),
    (TABLE[::-1], TABLE, False),
]


@pytest.mark.parametrize("got, right, is_same", PAIRS)
def test_a_result_is_judged_alike_as_data_after_recording_and_as_a_hash(got, right, is_same):
    got, recorded = plain(got), decoded(json.loads(json.dumps(encoded(right))))
    assert same(got, right) == is_same
    assert same(got, recorded) == is_same
    assert has_hash("a.b", got, hashes_of("a.b", right, any_order=False)) == is_same


@pytest.mark.parametrize("seed", range(100))
def test_any_order_agrees_with_sorting(seed):
    rng = random.Random(seed)
    got, right = ([rng.choice([2, 10, 0.3, (1, 2)]) for _ in range(3)] for _ in "ab")
    expected = sorted(got, key=str) == sorted(right, key=str)
    got = [0.1 + 0.2 if item == 0.3 else item for item in got]
    assert same(got, right, any_order=True) == expected
    assert has_hash("a.b", got, hashes_of("a.b", right, any_order=True)) == expected


def test_a_float_at_the_edge_of_two_roundings_fits_from_both_sides():
    hashes = hashes_of("a.b", edge := 1.000000005, any_order=False)
    assert has_hash("a.b", edge * (1 - 1e-15), hashes)
    assert has_hash("a.b", edge * (1 + 1e-15), hashes)


@pytest.mark.parametrize(
    "got, right, words",
    [
        (TABLE[::-1], TABLE, r"Row 1\b.*\[2, 'y'\].*\[1, 'x'\]"),
        ([*range(30), 0], [*range(31)], r"\[30\].* 0\b.* 30"),
        ([1, 2, 2], {1, 2}, "2 is repeated"),
        ([1], {1, 2}, "2 is missing"),
    ],
)
def test_a_verdict_says_where_two_results_differ(got, right, words):
    recorded = {"format": FORMAT, "results": [(right, {})], "wrong": []}
    exercise = Exercise("a.b", starter="def f(x):\n    ...", cases=[0], recorded=recorded)
    assert re.search(words, exercise.check(lambda x: got).message)
