"""Judge a learner's TANTALIZE problem by what it means, however it is worded."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from coursekit import search, tantalize
from coursekit.checks.attempt import Attempt, Wrong
from coursekit.checks.judges import Mistake, as_text_answer
from coursekit.codil.language import Fault, plain
from coursekit.codil.model import read
from coursekit.display import Picture, layout, typed
from coursekit.errors import CourseError
from coursekit.tantalize import model
from coursekit.tantalize.model import Position, Space
from coursekit.tantalize.problem import GOAL, ILLEGAL, Problem, vocabulary
from coursekit.words import series

LIMIT = 20_000
State = tuple[Any, ...]


def problem_in(attempt: Attempt, text: str | None = None) -> Problem:
    try:
        return tantalize.read(text or as_text_answer(attempt))
    except CourseError as error:
        # The lines of a text that the answer was put into mean nothing to the learner.
        why = re.sub(r"^Line \d+: ", "", str(error)) if text else error
        raise Wrong(f"TANTALIZE cannot read {attempt.name}. {why}", "cannot be read") from None


def answer_to(problem: Problem) -> tantalize.Answer:
    """The solver's answer, if it comes to one."""
    try:
        answer = tantalize.solve(problem, LIMIT)
    except CourseError as error:
        raise Wrong(str(error), "cannot be read") from None
    if answer.outcome in ("limit", "fault"):
        mistake = "fault" if answer.outcome == "fault" else "never finishes"
        raise Wrong(f"The solver does not finish. {answer.reason}", mistake, answer.picture())
    return answer


def judge_space(
    problem: Problem,
    names: Sequence[str],
    start: State,
    moves: Callable[[State], Iterable[State]],
    is_goal: Callable[[State], bool],
    why_not: Callable[[State, State], Mistake] = lambda here, there: ("", ""),
    why_allowed: Callable[[State, State], str] = lambda here, there: "",
) -> None:
    """From the start outwards, the problem has just these moves and these goals."""
    space = Space(problem, 20 * LIMIT)

    def state(position: Position) -> State:
        return tuple(plain(position.value(name)) for name in names)

    def said(values: State) -> str:
        return ", ".join(f"{n} = {'?' if v is None else v}" for n, v in zip(names, values))

    try:
        found = {start: model.start(space)}
        if state(found[start]) != start:
            begun = said(state(found[start]))
            message = f"Your problem starts at {begun}, and not at {said(start)}."
            if None in state(found[start]):
                message += " Only an action called START gives the first facts."
            raise Wrong(message, "wrong start")
        for here in search.distances(start, lambda here: list(moves(here))):
            if model.is_goal(space, found[here]) != is_goal(here):
                verdict = "is not met by" if is_goal(here) else "is met by"
                message = f"Your goal {verdict} {said(here)}."
                if not is_goal(here):
                    message += _why_met(space, found[here], names)
                raise Wrong(message, "wrong goal", _table(names, here, [], set()))
            yours = [there for there in model.moves(space, found[here]) if state(there) != here]
            right = set(moves(here)) - {here}
            picture = _table(names, here, [(p.action, state(p)) for p in yours], right)
            for there in yours:
                if state(there) not in right:
                    mistake, why = why_not(here, state(there))
                    message = f"From {said(here)}, {there.action} leads to {said(state(there))}."
                    why = why or "The puzzle does not allow that."
                    raise Wrong(f"{message} {why}", mistake or "allows too much", picture)
                found.setdefault(state(there), there)
            for missed in sorted(right - set(map(state, yours))):
                message = f"From {said(here)}, none of your actions leads to {said(missed)}."
                undone = _undone(space, found[here], names)
                if undone:
                    raise Wrong(f"{message} {undone}", "undoes itself", picture)
                # Only a refusal of an action that would have led there says anything of the cause.
                files, keywords = {**problem.files, ILLEGAL: ()}, dict(problem.keywords)
                is_single = keywords.pop("SINGLE ACTIONS", None) is not None
                free = Space(replace(problem, files=files, keywords=keywords), 20 * LIMIT)
                ways = [p.action for p in model.moves(free, found[here]) if state(p) == missed]
                refusals = [
                    f"{action.name}: {why}"
                    for action, why in model.attempts(space, found[here])
                    if isinstance(why, str) and action.name in ways
                ]
                if is_single and any("used already" in one for one in refusals):
                    refusals = [refusals[0], "SINGLE ACTIONS allows each action only once."]
                message = " ".join([message, *(refusals[:2] or [why_allowed(here, missed)])])
                raise Wrong(message.strip(), "misses a move", picture)
    except Fault as fault:
        raise Wrong(f"Line {fault.line}: {fault}", "fault") from None


def _why_met(space: Space, here: Position, names: Sequence[str]) -> str:
    """Why a goal is met too easily, where the text shows it."""
    goal = space.problem.file(GOAL)
    space.load(here)
    if len(goal) > 1 and not all(read(space.unit, one, obeying=False) for one in goal):
        return " Any one statement of a goal is enough. To need all, join them with semicolons."
    tested = vocabulary(space.problem, GOAL)
    unnamed = [name for name in names if name not in {*tested.asked, *tested.given}]
    return f" It says nothing about {series(unnamed)}." if unnamed else ""


def _undone(space: Space, here: Position, names: Sequence[str]) -> str:
    for there in model.moves(space, here):
        for name in names:
            values = [value for made, value in there.made if made == name]
            if len(set(values)) > 1 and values[-1] == here.value(name):
                return (
                    f"{there.action} makes {name} {series(values).replace(' and ', ' and then ')}: "
                    "a statement sees what the one before it has just done."
                )
    return ""


def _table(
    names: Sequence[str], here: State, yours: list[tuple[str, State]], right: set[State]
) -> Picture:
    def cells(title: str, values: State) -> list[str]:
        return [title, *("?" if value is None else str(value) for value in values)]

    rows = [cells("from", here), *(cells(f"your {name}", there) for name, there in yours[:12])]
    wrong = [n for n, (_, there) in enumerate(yours[:12], 1) if there not in right]
    missed = [cells("missing", there) for there in sorted(right - {there for _, there in yours})]
    marks = {(n, 0): "wrong" for n in [*wrong, *range(len(rows), len(rows) + len(missed))]}
    return layout.titled(
        "a state and its successors", typed.table(["", *names], rows + missed, marks)
    )


def judge_shortest(problem: Problem, actions: int) -> None:
    """The first solution has this many actions, and the search has shown that none has fewer."""
    answer = answer_to(problem)
    if not answer.solutions or len(answer.solutions[0].actions) != actions:
        raise Wrong(
            f"The puzzle is described correctly, but the solver's first answer does not have the "
            f"fewest actions, which is {actions}. {answer.reason} Look at the key words.",
            "not the shortest",
            answer.picture(),
        )
    if "SHORTEST" not in problem:
        raise Wrong(
            f"The solver's first answer has {actions} actions, but it has not shown that fewer "
            "will not do: it only happened to meet this route first. Which key word makes it "
            "try the shorter routes before the longer?",
            "shortest by luck",
            answer.picture(),
        )
