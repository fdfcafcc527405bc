"""Every exercise: the solution passes, the starter does not, and wrong answers are told why."""

import ast
import json
import math
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from coursekit.checks import check, exercises, hint
from coursekit.checks.masters import masters_in, needed_by, read_master, statements_of
from coursekit.classroom import proofs
from tools.lite import without_answers
from tools.notebooks import ROOT

EXERCISES = exercises()
MASTERS = {
    name: master
    for master in [read_master(ROOT / "notebooks/00-start-here.ipynb"), *masters_in(ROOT)]
    for name in master.places
}
SOLUTIONS = {name: master.solution(name) for name, master in MASTERS.items()}

every_exercise = pytest.mark.parametrize("name", EXERCISES)


pytestmark = pytest.mark.slow


def verdict_on(name, code, further=False):
    return proofs.verdict_on(EXERCISES[name], MASTERS[name], code, further)


def test_every_exercise_has_a_solution_and_a_name_of_its_own():
    assert SOLUTIONS.keys() == EXERCISES.keys()
    assert list(proofs.faults_in_the_names(ROOT)) == []


@every_exercise
def test_it_is_proved_as_a_teachers_would_be(name):
    assert proofs.faults_in(name, MASTERS[name]) == []


# These try every case that there is, or else one fixed performance.
NO_FURTHER = {"estimates.knight", "fifteen.step-aside", "fifteen.rank"}
NO_FURTHER |= {"pieces.claim", "pieces.supervisor", "start.jump"}


@pytest.mark.parametrize(
    "name", [n for n, e in EXERCISES.items() if e.starter_function and n not in NO_FURTHER]
)
def test_grading_tries_a_function_on_further_cases(name):
    exercise = EXERCISES[name]
    usual, further = (exercise.attempt(exercise.answer_from(SOLUTIONS[name]), n) for n in (0, 1))
    assert exercise.verdict_on(usual)
    assert exercise.verdict_on(further)
    assert len(further.calls) > len(usual.calls)


@every_exercise
def test_the_starter_is_not_attempted(name):
    starter = EXERCISES[name].starter_code
    for answer in (
        starter,
        "# thinking\n\n" + starter.replace(':\n    """', ':\n    """ Hmm. ', 1),
    ):
        verdict = verdict_on(name, answer)
        assert not verdict and verdict.status == "not attempted"


@every_exercise
def test_each_wrong_answer_gets_a_message_of_its_own_and_a_sound_picture(name):
    exercise = EXERCISES[name]
    verdicts = [verdict_on(name, exercise.wrong_code(mistake)) for mistake in exercise.wrong]
    assert len({verdict.message for verdict in verdicts}) == len(verdicts)
    assert all(len(ElementTree.fromstring(v.picture.svg)) for v in verdicts if v.picture)


NEARLY_RIGHT = {
    "magazine.gain": [("paid == 0", "paid == 0 or mg.worth(mag) == 0")],
    "search.ask-to-continue": [("iterations % 20 == 0", "iterations in (20, 40, 60)")],
    "estimates.heavy-tiles": [
        (
            "(abs(row - home_row) + abs(column - home_column))",
            "min(2, abs(row - home_row) + abs(column - home_column))",
        )
    ],
    "codil.pet": [("WEIGHT < 50", "WEIGHT <= 49")],
    "logic.only-one": [("dict(domains)", "domains")],
}


@pytest.mark.parametrize("name", NEARLY_RIGHT)
def test_an_answer_that_is_nearly_right_fails_before_it_is_graded(name):
    ((old, new),) = NEARLY_RIGHT[name]
    assert old in SOLUTIONS[name]
    assert verdict_on(name, SOLUTIONS[name].replace(old, new)).status == "wrong"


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
    is_function = EXERCISES[name].starter_function
    for junk in JUNK:
        verdict = check(name, (lambda *_, junk=junk: junk) if is_function else junk)
        assert not verdict and verdict.message in str(verdict) and verdict._repr_html_()


@every_exercise
def test_each_hint_is_given_by_its_number(name):
    hints = EXERCISES[name].hints
    assert [hint(name, n + 1).text for n in range(len(hints))] == list(hints)
    assert (f'hint("{name}", 2)' in str(hint(name))) == (len(hints) > 1)


IN_THE_BROWSER = """
import json, sys
from pathlib import Path
from coursekit.checks import check, courses, find, use_course
from coursekit.checks.masters import run_cell

courses._courses.clear()
use_course(".")
for name, above, code, expected in json.load(sys.stdin):
    assert not find(name).wrong and find(name).course == Path.cwd()
    names = run_cell(code, run_cell(above, {"__name__": "__main__"}))
    verdict = check(name, names[find(name).answer])
    assert [verdict.status, verdict.message] == expected, (name, code, verdict, expected)
"""


def test_the_browser_edition_gives_the_same_verdicts_without_the_masters():
    Path("checks").mkdir()
    for file in ROOT.glob("checks/*.py"):
        Path("checks", file.name).write_bytes(without_answers(file))
    answers = []
    for name, exercise in EXERCISES.items():
        master = MASTERS[name]
        above = [
            node for cell in master.code[: master.places[name]] for node in statements_of(cell)
        ]
        named = [exercise.code_of(one.code) for one in exercise.wrong_answers if one.sentence]
        for code in [*named[-1:], SOLUTIONS[name]]:
            needed = "\n".join(map(ast.unparse, needed_by(ast.parse(code), above)))
            verdict = verdict_on(name, code)
            answers.append((name, needed, code, [verdict.status, verdict.message]))
    command = [sys.executable, "-c", IN_THE_BROWSER]
    subprocess.run(command, input=json.dumps(answers), text=True, check=True)
