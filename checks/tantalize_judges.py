"""Judge a learner's TANTALIZE problem by what it means, however it is worded."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

from coursekit import search, tantalize
from coursekit.checks.attempt import Attempt, Wrong
from coursekit.checks.declaration import Judge
from coursekit.checks.judges import Mistake, as_text_answer
from coursekit.codil.formats import Sentence, lines_of, named_by, sentences
from coursekit.codil.language import plain
from coursekit.core.codil import Fault, read
from coursekit.display import Picture, layout, typed
from coursekit.errors import CourseError
from coursekit.tantalize import Answer, moving
from coursekit.tantalize.formats import NOT_LISTED
from coursekit.tantalize.moving import Node, Space
from coursekit.tantalize.problem import GOAL, ILLEGAL, NO_START, START, Problem, vocabulary
from coursekit.words import count, series

LIMIT = 20_000
State = tuple[Any, ...]


def problem_judge(
    described: Callable[[Problem], None] | None,
    solved: Callable[[Answer], str],
    keyword: str = "",
    limit: int = LIMIT,
) -> Judge:
    """Test the problem as it is described, and then the solver's answer, which gives the praise.

    A verdict on the answer ends with the solver's own words, so that none of its notes is lost.
    """

    def judge(attempt: Attempt) -> str:
        problem = problem_in(as_text_answer(attempt), keyword)
        attempt.play = partial(tantalize.solve, problem, limit)
        if described:
            described(problem)
        answer = answer_to(problem, limit)
        report = f"About your problem, the solver says: {answer.reason}"
        try:
            praise = solved(answer)
            _require_the_whole_state(answer)
        except Wrong as wrong:
            raise Wrong(f"{wrong.message.strip()} {report}", wrong.mistake, wrong.picture) from None
        return f"{praise} {report}"

    return judge


def _require_the_whole_state(answer: Answer) -> None:
    """Under COMBINATIONS the solver compares actions, so what it adds is no fault of STATE's."""
    problem = answer.problem
    if problem.also_state and problem.actions and "COMBINATIONS" not in problem:
        message = (
            f"STATE leaves out {series(sorted(problem.also_state))}, so different situations count "
            "as the same one. It must name every fact that decides what can happen next."
        )
        raise Wrong(message, "state too small", answer.picture())


def as_text(answer: Any, _case: None) -> str:
    """For `call`, where the answer is a problem or a part of one."""
    if not isinstance(answer, str):
        raise Wrong("Your answer should be text, between quotation marks.", "not text")
    return answer


def problem_in(text: str, keyword: str = "", is_a_part: bool = False) -> Problem:
    """`keyword` is SELECT or REQUIREMENTS, if the task is about selections and not actions."""
    try:
        return tantalize.read(text)
    except CourseError as error:
        why = str(error)
    if is_a_part:  # the lines of a text that the answer was put into mean nothing to the learner
        why = re.sub(r"^Line \d+: ", "", why)
    else:
        with suppress(CourseError):
            _require_full_lists(lines_of(text), keyword)
    mistake = "an action is not listed" if NOT_LISTED in why else "cannot be read"
    raise Wrong(f"TANTALIZE cannot read your text. {why}", mistake)


def _require_full_lists(lines: list[str], keyword: str) -> None:
    """After a list that is too short, the reader is out of step, and blames some later line."""
    said = list(sentences(lines))
    if any(re.search(r"\b(SELECT|REQUIREMENTS)\b", one.text) for one in said):
        _require_headings(said)
    elif keyword:
        raise Wrong(f"This problem needs the key word {keyword}.", f"no {keyword}")
    else:
        _require_start(said)


def _is_a_list(text: str) -> bool:
    return bool(re.fullmatch(r"[^=<>]+&[^=<>]+|\d+ TO \d+", text)) and " NOT " not in text


def _require_start(said: list[Sentence]) -> None:
    """The library allows a problem with no START, but every one of these tasks needs it."""
    texts = [one.text for one in said]
    place = next((n for n, text in enumerate(texts) if _is_a_list(text)), len(texts))
    if "END" not in texts[place:]:  # there is no list, or only the state
        return
    is_created = any(named_by("CREATE", one) == START for one in said)
    if not is_created and not re.search(r"\bSTART\b", texts[place]):
        raise Wrong(NO_START, "no START")


def _require_headings(said: list[Sentence]) -> None:
    texts = [one.text for one in said]
    names = [
        n
        for n, (name, values) in enumerate(pairwise(texts))
        if _is_a_list(values)
        and said[n].line == said[n + 1].line
        and name not in ("END", "ACTIONS", "STATE")
    ]
    if not names or re.search("[,;=]", headings := texts[names[0] - 1]):
        return
    given = 0 if headings == "END" else headings.count("&") + 1
    if given < len(names):
        raise Wrong(
            f"Your problem has {count(len(names), 'selection')} and {count(given, 'heading')}. "
            "The line before the first selection needs a heading for each, joined with &.",
            "a heading is missing",
        )


def answer_to(problem: Problem, limit: int = LIMIT) -> Answer:
    """The solver's answer, if it comes to one."""
    try:
        answer = tantalize.solve(problem, limit)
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

    def state(node: Node) -> State:
        return tuple(plain(node.value(name)) for name in names)

    def said(values: State) -> str:
        return ", ".join(f"{n} = {'?' if v is None else v}" for n, v in zip(names, values))

    try:
        if problem.actions and START not in problem.files:
            raise Wrong(NO_START, "no START")
        found = {start: moving.start(space)}
        if state(found[start]) != start:
            begun = said(state(found[start]))
            message = f"Your problem starts at {begun}, and not at {said(start)}."
            if None in state(found[start]):
                message += " START must give each of these facts its first value."
            raise Wrong(message, "wrong start")
        for here in search.distances(start, lambda here: list(moves(here))):
            if moving.is_goal(space, found[here]) != is_goal(here):
                verdict = "is not met by" if is_goal(here) else "is met by"
                message = f"Your goal {verdict} {said(here)}."
                if not is_goal(here):
                    message += _why_met(space, found[here], names)
                raise Wrong(message, "wrong goal", _table(names, here, [], set()))
            yours = [there for there in moving.moves(space, found[here]) if state(there) != here]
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
                ways = [p.action for p in moving.moves(free, found[here]) if state(p) == missed]
                refusals = [
                    f"{action.name}: {why}"
                    for action, why in moving.attempts(space, found[here])
                    if isinstance(why, str) and action.name in ways
                ]
                if is_single and any("used already" in one for one in refusals):
                    refusals = [refusals[0], "SINGLE ACTIONS allows each action only once."]
                message = " ".join([message, *(refusals[:2] or [why_allowed(here, missed)])])
                raise Wrong(message.strip(), "misses a move", picture)
    except Fault as fault:
        raise Wrong(f"Line {fault.line}: {fault}", "fault") from None


def _why_met(space: Space, here: Node, names: Sequence[str]) -> str:
    """Why a goal is met too easily, where the text shows it."""
    goal = space.problem.file(GOAL)
    space.load(here)
    if len(goal) > 1 and not all(read(space.unit, one, obeying=False) for one in goal):
        return " Any one statement of a goal is enough. To need all, join them with semicolons."
    tested = vocabulary(space.problem, GOAL)
    unnamed = [name for name in names if name not in {*tested.asked, *tested.given}]
    return f" It says nothing about {series(unnamed)}." if unnamed else ""


def _undone(space: Space, here: Node, names: Sequence[str]) -> str:
    for there in moving.moves(space, here):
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


def shortest(actions: int, praise: str) -> Callable[[Answer], str]:
    """The first solution has this many actions, and the search has shown that none has fewer."""

    def solved(answer: Answer) -> str:
        if not answer.solutions or len(answer.solutions[0].actions) != actions:
            raise Wrong(
                "The puzzle is described correctly, but the solver's first answer does not have "
                f"the fewest actions, which is {actions}. Look at the key words.",
                "not the shortest",
                answer.picture(),
            )
        if "SHORTEST" not in answer.problem:
            raise Wrong(
                f"The solver's first answer has {actions} actions, but it has not shown that fewer "
                "will not do: it only happened to meet this path first. Which key word makes it "
                "try the shorter paths before the longer?",
                "shortest by luck",
                answer.picture(),
            )
        return praise

    return solved
