"""Say whether an outcome is right, and if not, what is wrong with it."""

import re
from contextlib import suppress
from typing import Any

from coursekit.checks.attempt import SECONDS_A_CASE, Attempt, Wrong, no_return
from coursekit.checks.cases import Outcome, arguments_of, in_words, outcome_of_code, picture_of
from coursekit.checks.comparison import (
    COLLECTIONS,
    cells_of,
    first_without_a_partner,
    has_hash,
    hashes_of,
    is_a_table,
    not_data,
    same,
)
from coursekit.checks.declaration import Case, Declaration
from coursekit.checks.rules import Facts, Rule
from coursekit.errors import CourseError
from coursekit.guard import guarded
from coursekit.words import count, quote


def objection(exercise: Declaration, number: int, case: Case, got: Outcome) -> Wrong | None:
    """Say what is wrong with an outcome, if anything. `worded` adds the case and the result."""
    if got.failure:
        return got.failure
    if exercise.accept:
        return _by_accept(exercise, number, case, got.value)
    if exercise.is_a_value:
        if has_hash(exercise.name, got.value, right_hashes(exercise)):
            return None
        is_digits = isinstance(got.value, str) and got.value.strip().isdecimal()
        return Wrong("", advice="Is it meant to be a string?" if is_digits else "")
    right = right_outcome(exercise, number, case)
    if not same(got.value, right.value, exercise.any_order):
        if got.value is None and may_be_none(exercise):
            return Wrong("")
        return _difference(got.value, right.value, exercise.any_order)
    for name, wanted in right.changed.items():
        if name not in got.changed:
            why = f"That is right, but it should also change {name} itself, to {quote(wanted)}."
            return Wrong(why, "does not change its argument")
        if not same(got.changed[name], wanted):
            left = f"{quote(got.changed[name])}, not {quote(wanted)}"
            return Wrong(f"That is right, but it leaves {name} as {left}.")
    return None


def may_be_none(exercise: Declaration) -> bool:
    """Whether the solution returns None on some case, so that None need not be a slip."""
    if exercise.recorded:
        return bool(exercise.recorded["may be none"])
    with suppress(CourseError):  # the exercise of lesson 00 has no master
        code, cases = exercise.master.solution(exercise.name), enumerate(exercise.cases)
        return any(outcome_of_code(exercise, code, *case).value is None for case in cases)
    return False


def _by_accept(exercise: Declaration, number: int, case: Case, got: Any) -> Wrong | None:
    given = facts_of(exercise, number, case) if isinstance(exercise.accept, Rule) else case
    lacks_a_return = got is None and not may_be_none(exercise)
    try:
        if not not_data(got):
            if exercise.accept(given, got):
                return None
            return no_return() if lacks_a_return else Wrong("")
        # To use a result that is not data may be to run the learner's code.
        ending = guarded(lambda: bool(exercise.accept(given, got)), SECONDS_A_CASE)
        if isinstance(ending.error, Wrong):
            return ending.error
        if ending.mistake:
            return Wrong(f"When it is used, it {ending.what}.", ending.mistake)
        return None if ending.value else Wrong("")
    except Wrong as wrong:
        return wrong
    except Exception as error:  # `accept` need not foresee every kind of result
        if lacks_a_return:
            return no_return()
        why = f"The check cannot use that: {type(error).__name__}: {str(error)[:200]}".rstrip(".")
        return Wrong(f"{why}.", "wrong kind of result")


def _difference(got: Any, right: Any, any_order: bool = False) -> Wrong:
    if got is None:
        return no_return()
    is_digits = isinstance(got, str) and re.fullmatch(r"\s*-?\d+(\.\d+)?\s*", got)
    if is_digits and isinstance(right, int | float):
        return Wrong("That is a string, though it looks like a number.", "string for number")
    if isinstance(got, set | frozenset) and isinstance(right, list | tuple) and not any_order:
        return Wrong("A set has no order. Return a list.", "set for list")
    if is_a_table(got) and is_a_table(right):
        for number, (yours, ours) in enumerate(zip(cells_of(got), cells_of(right))):
            if not same(yours, ours):
                part = f"Row {number}, counting from 1, is" if number else "The columns are"
                return Wrong(f"{part} {quote(yours)}, and should be {quote(ours)}.")
    is_unordered = any_order or isinstance(right, set | frozenset)
    is_cut_short = "..." in quote(right)  # so the verdict may not show the difference
    if is_unordered and isinstance(got, COLLECTIONS) and isinstance(right, COLLECTIONS):
        for extra in first_without_a_partner(list(got), list(right)):
            is_repeated = any(same(extra, one) for one in right)
            return Wrong(f"{quote(extra)} {'is repeated' if is_repeated else 'does not belong'}.")
        for missing in first_without_a_partner(list(right), list(got)):
            return Wrong(f"{quote(missing)} is missing.")
    elif is_cut_short and isinstance(got, list | tuple) and isinstance(right, list | tuple):
        for place, (yours, ours) in enumerate(zip(got, right)):
            if not same(yours, ours):
                item = f"The item at [{place}]"
                return Wrong(f"{item} is {quote(yours)}, and should be {quote(ours)}.")
        return Wrong(f"It has {count(len(got), 'item')}, and should have {len(right):,}.")
    return Wrong("")


def worded(
    exercise: Declaration, attempt: Attempt, number: int, case: Case, got: Outcome, wrong: Wrong
) -> Wrong:
    """Add the case, the result and a picture to an objection, for the learner to read."""
    said, results = in_words(exercise, attempt, case), {"yours": got.value}
    gives = f"{attempt.name} {'returns' if exercise.starter_function else 'gives'}"
    if got.failure:
        message = wrong.message
        if message[:1].islower() and not message.startswith(said) and not exercise.is_a_value:
            message = f"{said}, {message}"
    elif wrong.message[:1].islower():  # it goes on from the case, and tells the result in its way
        message = wrong.message if exercise.is_a_value else f"{said}, {wrong.message}"
    elif exercise.is_a_value:
        is_a_program = isinstance(attempt.answer, str) and "\n" in attempt.answer
        opening = f"{attempt.name} is {quote(attempt.answer)}, which is not right. "
        message = wrong.message if is_a_program else opening + wrong.message
        message = message.strip() or "That is not right."
    else:
        other = ""
        if not exercise.accept:
            results["right"] = right = right_outcome(exercise, number, case).value
            if quote(got.value) != quote(right) and not same(got.value, right, exercise.any_order):
                other = f", not {quote(right)}"
        why = wrong.message or ("" if other or wrong.advice else "That is not right.")
        message = f"{said}, {gives} {quote(got.value)}{other}. {why}"
    picture = wrong.picture or picture_of(exercise, case, results)
    return Wrong(message.strip(), wrong.mistake, picture, wrong.advice)


def right_outcome(exercise: Declaration, number: int, case: Case) -> Outcome:
    if exercise.recorded:
        return Outcome(*exercise.recorded["results"][number])
    right = outcome_of_code(exercise, exercise.master.solution(exercise.name), number, case)
    if right.failure:
        raise CourseError(f"The solution of {exercise.name} fails. {right.failure.message}")
    if kind := not_data([right.value, dict(right.changed)]):
        raise CourseError(
            f"The solution of {exercise.name} gives a {kind}, which cannot be compared. Give the "
            "exercise an accept function, or a call function that turns it into numbers, strings, "
            "lists, sets or dictionaries."
        )
    return right


def right_hashes(exercise: Declaration) -> list[str]:
    """Hash the right value. Grading compares hashes too, so that it agrees with a handout."""
    if exercise.recorded:
        return list(exercise.recorded["hashes"])
    return hashes_of(exercise.name, right_outcome(exercise, 0, None).value, exercise.any_order)


def facts_of(exercise: Declaration, number: int, case: Case) -> Facts:
    if exercise.recorded:
        return dict(exercise.recorded["facts"][number])
    if ("facts", number) not in exercise.memo:
        exercise.memo["facts", number] = exercise.accept.facts(arguments_of(exercise, case))
    return dict(exercise.memo["facts", number])
