"""Every exercise: the solution passes, the starter does not, and wrong answers are told why."""

import math
from importlib import import_module
from textwrap import dedent
from xml.etree import ElementTree

import numpy as np
import pytest

from coursekit.checks import SETS, check, exercises, hint
from coursekit.checks.attempt import Attempt
from coursekit.magazine.cells import MONTHS
from tools.notebooks import ROOT, exercise_of, read

EXERCISES = exercises()
ANSWERS = [import_module(f"answers.{module}") for module in SETS.values()]
WRONG = {name: found for module in ANSWERS for name, found in module.WRONG.items()}
RIGHT = {name: found for module in ANSWERS for name, found in module.RIGHT.items()}
MASTERS = [read(p) for part in ("notebooks", "solutions") for p in ROOT.glob(f"{part}/*.ipynb")]
SOLUTIONS = {exercise_of(c): c.source for n in MASTERS for c in n.cells if exercise_of(c)}

OPENINGS = {
    exercise_of(cell): next(c.source for c in notebook.cells if c.cell_type == "code")
    for notebook in map(read, ROOT.glob("solutions/*.ipynb"))
    for cell in notebook.cells
}

every_exercise = pytest.mark.parametrize("name", EXERCISES)


def verdict_on(name, answer, further=False):
    """Check source code, or the solution after some edits, where earlier answers are defined."""
    if isinstance(answer, list):
        edits, answer = answer, SOLUTIONS[name]
        for old, new in edits:
            assert old in answer, old
            answer = answer.replace(old, new)
    names, order = {"np": np, "math": math, "MONTHS": MONTHS}, list(SOLUTIONS)
    exec(OPENINGS.get(name, ""), names)
    for earlier in order[: order.index(name)]:
        if earlier.partition(".")[0] == name.partition(".")[0]:
            exec(SOLUTIONS[earlier], names)
    exec(compile(dedent(answer), "<cell>", "exec"), names)
    return check(name, names[EXERCISES[name].answer], further)


def test_every_exercise_has_a_solution_and_its_own_answer_name():
    assert SOLUTIONS.keys() == EXERCISES.keys()
    assert len({(name.partition(".")[0], e.answer) for name, e in EXERCISES.items()}) == len(
        EXERCISES
    )


@every_exercise
def test_the_solution_and_other_right_answers_pass(name):
    for answer in [SOLUTIONS[name], *RIGHT.get(name, [])]:
        verdict = verdict_on(name, answer, further=True)
        assert verdict and verdict.status == "right", (answer, verdict)


# These try every case that there is, or else one fixed performance.
NO_FURTHER = {"estimates.knight", "fifteen.step-aside", "fifteen.rank", "fifteen.hasty"}
NO_FURTHER |= {"pieces.claim", "pieces.supervisor", "start.jump"}


@pytest.mark.parametrize(
    "name", [n for n, e in EXERCISES.items() if "def " in e.starter and n not in NO_FURTHER]
)
def test_grading_tries_a_function_on_further_cases(name, monkeypatch):
    calls, using = [], Attempt.using
    monkeypatch.setattr(Attempt, "using", lambda *a, **k: calls.append(1) or using(*a, **k))
    assert verdict_on(name, SOLUTIONS[name])
    usual = len(calls)
    assert verdict_on(name, SOLUTIONS[name], further=True) and len(calls) > 2 * usual


@every_exercise
def test_the_starter_is_not_attempted(name):
    starter = EXERCISES[name].starter
    for answer in (
        starter,
        "# thinking\n\n" + starter.replace(':\n    """', ':\n    """ Hmm. ', 1),
    ):
        verdict = verdict_on(name, answer)
        assert not verdict and verdict.status == "not attempted"


@every_exercise
def test_wrong_answers_fail_each_with_its_own_message(name):
    messages = set()
    for mistake, answer in WRONG[name].items():
        verdict = verdict_on(name, answer)
        assert (bool(verdict), verdict.status, verdict.mistake) == (False, "wrong", mistake), (
            verdict
        )
        assert not verdict.picture or len(ElementTree.fromstring(verdict.picture.svg))
        messages.add(verdict.message)
    assert len(messages) == len(WRONG[name]) >= 2


NEARLY_RIGHT = {
    "magazine.gain": [("paid == 0", "paid == 0 or mg.worth(mag) == 0")],
    "search.ask-to-continue": [("loops % 20 == 0", "loops in (20, 40, 60)")],
    "codil.pet": [("WEIGHT < 50", "WEIGHT <= 49")],
    "logic.only-one": [("dict(options)", "options")],
}


@pytest.mark.parametrize("name", NEARLY_RIGHT)
def test_an_answer_that_is_nearly_right_fails_before_it_is_graded(name):
    assert verdict_on(name, NEARLY_RIGHT[name]).status == "wrong"


JUNK = [
    None,
    "",
    "S",
    7,
    -1.5,
    10**400,
    math.nan,
    True,
    [],
    [[]],
    [None, None],
    ("S", 1),
    {"S": []},
]
JUNK += [
    (["S", ["G"]], 2),
    ([["S", "G"]], {}),
    (["SG"], {"S": "x", "G": 0}),
    object,
    np.zeros((2, 2)),
]


@every_exercise
def test_any_junk_gets_a_verdict(name):
    is_function = "def " in EXERCISES[name].starter
    for junk in JUNK:
        verdict = check(name, (lambda *_, junk=junk: junk) if is_function else junk)
        assert not verdict and verdict.message in str(verdict) and verdict._repr_html_()


@every_exercise
def test_there_are_two_or_three_hints(name):
    hints = EXERCISES[name].hints
    assert len(set(hints)) in (2, 3)
    assert [hint(name, n + 1).text for n in range(len(hints))] == list(hints)
    assert f'hint("{name}", 2)' in str(hint(name))
