"""Labels in a problem, the pictures of lessons 08 and 09, and the checks of problems."""

import re
from itertools import permutations

import pytest

from coursekit import CourseError, codil, tantalize
from coursekit.checks import check, find
from coursekit.codil.views import dependencies
from coursekit.tantalize import views
from coursekit.tantalize.problem import NO_START

LIFT = """SOLVE: LIFT
SHORTEST. PRIOR MOVES. END.
ACTIONS: START & UP & DOWN
START: N = 0. END.
UP: N IS = N + 3. END.
DOWN: N IS = N - 2. END.
ILLEGAL: N < 0. END.
GOAL: N = 1. END.
STATE: N
"""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ("ACTIONS:", "CREATE = F. N = 1. END.\nACTIONS:"),
        ("STATE: N", "CREATE = F. N = 1. END.\nSTATE: N"),
        ("STATE: N", "STATE:\nN & ACTION"),
        ("DOWN: N IS = N - 2.", "DOWN:\nUP: N IS = N - 5."),  # one action may use another
    ],
)
def test_labels_do_not_change_a_problem(old, new):
    assert tantalize.solve(LIFT.replace(old, new)).solutions[0].actions == ["UP", "DOWN"]


def test_a_fact_may_still_be_called_state():
    text = "SOLVE: S\nEND.\nSTART & GO\nSTATE = 0. END.\nSTATE = 1. END.\nEND.\nSTATE = 1. END.\n"
    assert tantalize.read(text + "STATE:").state == ("STATE",)


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("+ 3. END.", "+ 3.", "Line 6: .*DOWN.* UP .*END"),
        ("UP & DOWN", "DOWN & UP", "Line 5: .*UP.* DOWN .*order"),
        ("ILLEGAL: N < 0. END.\n", "", "Line 7: .*GOAL.* ILLEGAL .*order"),
        (" & DOWN", "", "Line 6: .*DOWN.* list"),
    ],
)
def test_a_label_out_of_its_place_is_named(old, new, error):
    with pytest.raises(CourseError, match=error):
        tantalize.read(LIFT.replace(old, new))


def test_a_problem_that_needs_start_is_told_so():
    unlisted = LIFT.replace("START & ", "")
    without_labels = re.sub(r"(?m)^(?!SOLVE)[A-Z]+: ", "", unlisted)
    for text in unlisted, without_labels, unlisted.replace("START: N = 0. END.\n", ""):
        with pytest.raises(CourseError, match=NO_START):
            tantalize.solve(text)
    stuck = tantalize.solve("SOLVE: S\nEND.\nGO\nN = 0; N = 1. END.\nEND.\nN = 1. END.\nN")
    assert NO_START in stuck.reason


def test_a_problem_that_needs_no_start_is_not_told_so():
    assert "START" not in tantalize.solve(tantalize.example("konigsberg")).reason


def test_four_queens_are_drawn_without_attacks_in_just_the_two_known_ways():
    safe = [p for p in permutations(range(1, 5)) if " 0 attacks" in views.queens(p).description]
    assert safe == [(2, 4, 1, 3), (3, 1, 4, 2)]


def test_a_bank_is_marked_only_where_missionaries_are_outnumbered():
    for m, c, is_unsafe in [(2, 2, False), (0, 3, False), (1, 2, True), (2, 1, True)]:
        assert ("danger" in views.crossing([(3, 3, 1), (m, c, -1)]).svg) == is_unsafe


def test_a_journey_may_have_no_route():
    assert views.journey(None, [(1, 1)], 3).description == "no path, 1 of 9 squares examined"


def test_journeys_are_compared_by_their_moves_and_effort():
    results = {"a": ([(1, 1), (2, 3)], [(1, 1), (2, 3)]), "b": (None, [(1, 1)])}
    assert views.journeys(results, 3).description == "a: 1 move, 2 examined; b: no path, 1 examined"


def test_an_iteration_of_a_beam_search_says_what_it_keeps():
    paths = [[(1, 1), (2, 3)], [(1, 1), (3, 2)]]
    said = views.beam([(paths, paths[1:])], lambda state: state[0]).description
    assert said == "iteration 1: keep 1 of 2: it keeps (3, 2) with rating 3"


def test_gauges_draw_a_tuple_as_they_draw_facts():
    draw = views.gauges(SMALL=5, LARGE=8)
    end = tantalize.solve(tantalize.example("water-jugs")).solutions[0].nodes[-1]
    assert draw((2, 8)).svg == draw(end).svg


def test_dependencies_are_read_from_the_formulas():
    run = codil.run("CREATE = F. C IS = A * B + A. B IS = A / 2. END.")
    assert dependencies(run, "f").description == "C needs A and B. B needs A."


@pytest.mark.parametrize(
    "draw",
    [
        lambda: views.queens([9]),
        lambda: views.crossing(None),
        lambda: views.crossing([(3, 3, 1), (4, 3, -1)]),
        lambda: views.journey([], [], 61),
        lambda: views.journeys({}, 8),
        lambda: views.beam([], sum),
        lambda: views.beam([([[(1, 1), (0, 3)]], [])], sum),
        lambda: views.gauges(SMALL=5)((1, 2)),
        lambda: views.gauges(SMALL=5)(("full",)),
        lambda: dependencies(codil.run("X = 1."), "F"),
        lambda: dependencies(codil.run("CREATE = F. X = 1. END."), "F"),
        lambda: dependencies(codil.run("CREATE = F. A IS = B. B IS = A. END."), "F"),
    ],
)
def test_what_cannot_be_drawn_is_refused(draw):
    with pytest.raises(CourseError):
        draw()


def solution_of(name, *changes):
    exercise = find(name)
    text = exercise.answer_from(exercise.master.solution(name))
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


WITH_ACTIONS = ["lift", "switches", "river", "glasses", "pack", "stamps", "machine"]
WITH_ACTIONS = [f"tantalize.{name}" for name in WITH_ACTIONS]
WITH_SELECT = ["tantalize.lock", "tantalize.spellings", "tantalize.games"]
IN_PARTS = ["tantalize.rating", "logic.one-more"]
TEXTS = [*WITH_ACTIONS, *WITH_SELECT, *IN_PARTS, "logic.cafe", "logic.set-your-own"]


def test_a_state_that_the_solver_had_to_widen_is_a_mistake():
    state = "FARMER & WOLF & GOAT & CABBAGE"
    verdict = check("tantalize.river", solution_of("tantalize.river", (state, "GOAT")))
    assert verdict.mistake == "state too small"
    assert "The state had to include CABBAGE, FARMER and WOLF" in verdict.message
    assert check("tantalize.river", solution_of("tantalize.river", (state, "NONE")))


def test_a_verdict_on_another_mistake_has_the_solvers_note_too():
    text = solution_of("tantalize.machine", ("CHEAPEST = COST", "SHORTEST"), (": N\n", ": COST\n"))
    verdict = check("tantalize.machine", text)
    assert verdict.mistake == "not the cheapest"
    assert "The state had to include N" in verdict.message


def test_a_right_verdict_has_the_solvers_note_on_order():
    text = solution_of("tantalize.lock", ("SELECT.", "SELECT. COMBINATIONS."))
    assert "The order makes a difference" in check("tantalize.lock", text).message
    changes = [(f"+ {stamp}.", f"+ {stamp}. LAST = {stamp}.") for stamp in (3, 5, 7)]
    text = solution_of("tantalize.stamps", *changes, ("= 20.", "= 20; LAST > 0."))
    verdict = check("tantalize.stamps", text)
    assert verdict
    assert "The order makes a difference to LAST" in verdict.message


@pytest.mark.parametrize("name", WITH_ACTIONS)
def test_a_list_of_actions_without_start_is_named(name):
    unlisted = solution_of(name, ("START & ", ""))
    without_labels = re.sub(r"(?m)^(?!SOLVE)[A-Z ]+: ", "", unlisted)
    undescribed = re.sub(r"START: .*\n", "", unlisted)
    for text in unlisted, without_labels, undescribed, solution_of(name, ("START", "BEGIN")):
        assert check(name, text).mistake == "no START"


def test_start_may_be_a_file_and_is_then_not_blamed():
    start = "START: FLOOR = 0. END.\n"
    created = "CREATE = START. FLOOR = 0. END.\nACTIONS:"
    text = solution_of("tantalize.lift", (start, ""), ("ACTIONS: START &", created))
    assert check("tantalize.lift", text)
    assert check("tantalize.lift", text.replace("IS =", "=")).mistake == "cannot be read"


@pytest.mark.parametrize("name", WITH_ACTIONS)
def test_an_action_that_is_described_but_not_listed_is_named(name):
    text = solution_of(name)
    last = re.search(r"ACTIONS: .* & (.*)", text)[1]
    verdict = check(name, text.replace(f" & {last}\n", "\n", 1))
    assert verdict.mistake == "an action is not listed"
    assert f"describes {last}," in verdict.message


@pytest.mark.parametrize("name", TEXTS)
def test_a_verdict_plays_the_solvers_run(name):
    film = check(name, solution_of(name)).film()
    assert len(film.steps) > 1
    assert film.frame(film.steps[-1]).svg


def test_a_wrong_problem_plays_its_own_run():
    text = solution_of("tantalize.lift", ("> 20", "> 12"))
    film = check("tantalize.lift", text).film()
    assert film.steps == tantalize.solve(text).film().steps
    assert "none meets the goal" in film.frame(film.steps[-1]).description


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("answer", [7, "", "SOLVE: IT\nEND.", 'A & "B', "RATING IS = ("])
def test_a_text_with_no_run_plays_its_verdict(name, answer):
    verdict = check(name, answer)
    assert verdict.status == "wrong"
    assert verdict.film().frame(verdict.film().steps[-1]).svg


def test_the_examples_for_the_learners_own_solver_are_true():
    def answer(name):
        exercise = find(name)
        return exercise.answer_from(exercise.master.solution(name))

    to_seven = find("tantalize.count-shortest").master.answer(
        "tantalize.count-shortest", "count_shortest = TO_SEVEN"
    )
    names, outcome, ways = (
        answer(f"tantalize.{one}") for one in ("name-the-actions", "beam-outcome", "count-shortest")
    )
    assert names(to_seven, [(1,), (4,), (8,)]) == ["ADD 3", "DOUBLE"]
    assert [outcome(to_seven, 2), outcome(to_seven, 1)] == ["found", "unknown"]
    assert outcome(to_seven | {"goal": "N = 9."}, 5) == "impossible"
    assert [ways(to_seven), ways(to_seven | {"goal": "N > 6."})] == [1, 2]
    leaps = [(x, y) for x, y in permutations([-2, -1, 1, 2], 2) if x != -y]
    knight = {
        "names": ["X", "Y"],
        "start": (1, 1),
        "actions": {(x, y): f"X IS = X + {x}. Y IS = Y + {y}." for x, y in leaps},
        "illegal": "X < 1. X > 8. Y < 1. Y > 8.",
        "goal": "X = 8; Y = 8.",
    }
    assert ways(knight) == 108
