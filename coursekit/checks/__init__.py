"""`check` judges an answer to an exercise, and `hint` helps towards one.

This package knows no exercise. Each course's `checks/` folder is added to its path, so a file
there is imported as `coursekit.checks.NAME`, and declares its exercises with `exercise`.
"""

from coursekit.checks.attempt import Attempt, Wrong
from coursekit.checks.courses import (
    declared,
    exercises,
    find,
    solution,
    use_course,
    use_nearby_course,
    why_unknown,
)
from coursekit.checks.declaration import edit
from coursekit.checks.model import exercise
from coursekit.checks.rules import admissible, one_of, shortest_path
from coursekit.checks.stamps import note_verdict
from coursekit.checks.standings import progress, summary
from coursekit.checks.verdict import Hint, Verdict
from coursekit.errors import CourseError
from coursekit.words import count, quote

__all__ = [
    "Attempt",
    "Verdict",
    "Wrong",
    "admissible",
    "check",
    "edit",
    "exercise",
    "exercises",
    "find",
    "hint",
    "one_of",
    "progress",
    "shortest_path",
    "solution",
    "summary",
    "use_course",
]


def check(name: str, answer: object, further: bool = False) -> Verdict:
    """Try an answer on cases from small to large, and report the first that it fails.

    Grading asks for the hidden cases too, with `further`.
    """
    if isinstance(name, str) and name not in declared():  # an old copy must still run to its end
        return Verdict(name, "not checked", why_unknown(name))
    verdict = find(name).check(answer, further)
    note_verdict(name, verdict.status)
    return verdict


def hint(name: str, number: int = 1) -> Hint:
    """An exercise's first hint, or a later one. Each gives away a little more."""
    hints = find(name).hints
    if not hints:
        raise CourseError(f"{name} has no hints.")
    if not isinstance(number, int) or not 1 <= number <= len(hints):
        raise CourseError(
            f"{name} has {count(len(hints), 'hint')}, so there is no hint {quote(number)}. "
            f"Ask for one from 1 to {len(hints)}."
        )
    return Hint(name, number, len(hints), hints[number - 1])


use_nearby_course()
