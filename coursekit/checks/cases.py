"""Try an answer on a case, and note the outcome."""

from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from typing import Any, NamedTuple

from coursekit.checks.attempt import Attempt, Wrong, plain
from coursekit.checks.comparison import not_data, same
from coursekit.checks.declaration import Case, Declaration
from coursekit.display import Picture, layout
from coursekit.display.picture import drawn
from coursekit.errors import CourseError
from coursekit.words import count, quote

# An answer that has been stopped is not tried again: it would be slow, or show nothing more.
_STOPPED = ("endless", "too slow", "waits for ever", "uses the library", "asks for input", "exits")


class Outcome(NamedTuple):
    value: Any = None
    changed: Mapping[str, Any] = {}  # the arguments that it changed, as it left them
    failure: Wrong | None = None

    @property
    def was_stopped(self) -> bool:
        return bool(self.failure and self.failure.mistake.startswith(_STOPPED))


def cases_of(exercise: Declaration, attempt: Attempt) -> list[Case]:
    """The visible cases, and then any hidden ones. A value has one case, which is None."""
    if exercise.is_a_value:
        return [None]
    hidden = attempt.further(exercise.hidden)
    if len(exercise.parameters) == 1 and not exercise.call:
        for name, cases in (("cases", exercise.cases), ("hidden", hidden)):
            if cases and all(type(case) is tuple and len(case) == 1 for case in cases):
                raise CourseError(
                    f"{exercise.answer} has one parameter, so a case is just its argument. In "
                    f"{name}, write {quote(cases[0][0])}, and not {quote(cases[0])}."
                )
    return [*exercise.cases, *hidden]


def arguments_of(exercise: Declaration, case: Case) -> dict[str, Any]:
    """A case's arguments, by the names of the parameters. With `call`, a case may have any form."""
    size = len(exercise.parameters)
    if size == 1:
        return {exercise.parameters[0]: case}
    if size and isinstance(case, tuple | list) and len(case) == size:
        return dict(zip(exercise.parameters, case))
    if exercise.call or not exercise.starter_function or (not size and case == ()):
        return {}
    raise CourseError(
        f"{exercise.answer} has {count(size, 'parameter')}, so each case of {exercise.name} is a "
        f"tuple of {size}. One is {quote(case)}."
    )


def in_words(exercise: Declaration, attempt: Attempt, case: Case) -> str:
    """How a sentence about this case begins."""
    if exercise.describe:
        return exercise.describe(case)
    if arguments := arguments_of(exercise, case):
        return attempt.given(*arguments.values())
    return "When it is run" if case is None or case == () else f"Given {quote(case)}"


def outcome_of(exercise: Declaration, attempt: Attempt, case: Case) -> Outcome:
    arguments, said = arguments_of(exercise, case), in_words(exercise, attempt, case)
    try:
        if call := exercise.call:
            copy, parts = deepcopy(case), arguments or getattr(case, "__dict__", {})
            given = tuple(parts.values())  # from which the player learns what a board is like
            return Outcome(attempt.using(lambda answer: call(answer, copy), said, None, given))
        if not exercise.starter_function:
            return Outcome(attempt.value)
        value = attempt(*arguments.values(), case=said)
    except Wrong as failure:
        return Outcome(failure=failure)
    changed = {}
    for (name, before), after in zip(arguments.items(), attempt.passed):
        if isinstance(before, list | dict | set | tuple) or hasattr(before, "copy"):
            with suppress(Wrong):  # it has been made endless
                before, after = plain(before), plain(after)
            if not not_data(before) and not same(after, before):
                changed[name] = after
    return Outcome(value, changed)


def outcome_of_code(exercise: Declaration, code: str, number: int, case: Case) -> Outcome:
    """The outcome of the solution or of a known wrong answer. It is worked out only once."""
    if (code, number) not in exercise.memo:
        if code not in exercise.memo:
            exercise.memo[code] = exercise.answer_from(code)
        attempt = exercise.attempt(exercise.memo[code])
        exercise.memo[code, number] = outcome_of(exercise, attempt, case)
    outcome: Outcome = exercise.memo[code, number]
    return outcome


def picture_of(exercise: Declaration, case: Case, results: Mapping[str, Any]) -> Picture | None:
    """Call the exercise's `picture`, or else `draw` on each argument and result that it can."""
    if exercise.picture:
        for got in (results.get("yours"), None):
            with suppress(Exception):  # it was not written for every result
                return drawn(case, lambda case, got=got: exercise.picture(case, got))  # type: ignore[misc]
        return None
    pictures = []
    for title, value in (arguments_of(exercise, case) | dict(results)).items():
        options = [[value]]
        if isinstance(value, list | tuple | set):
            options.append(sorted(value, key=repr)[:8] if isinstance(value, set) else [*value[:8]])
        for items in options if exercise.draw and value is not None and not callable(value) else ():
            with suppress(Exception):  # it was not written for every value that it is tried on
                if shown := [drawn(item, exercise.draw) for item in items]:  # type: ignore[arg-type]
                    pictures.append(layout.titled(title, layout.flow(shown, gap=6)))
                    break
    return layout.flow(pictures, gap=30) if pictures else None
