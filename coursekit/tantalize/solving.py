"""From a problem's text to its answer."""

from dataclasses import replace
from importlib.resources import files
from os import PathLike
from pathlib import Path

from coursekit import storage
from coursekit.errors import CourseError
from coursekit.search import rules
from coursekit.tantalize import logic, searching
from coursekit.tantalize.answer import Answer
from coursekit.tantalize.problem import Problem
from coursekit.tantalize.reading import read
from coursekit.words import nearest, quote

LIMIT = 50_000

_FOLDER = files("coursekit.tantalize") / "problems"
EXAMPLES = sorted(file.name.removesuffix(".txt") for file in _FOLDER.iterdir())


def solve(text: str | Problem, limit: int = LIMIT) -> Answer:
    """Solve a problem. `limit` counts positions or, under REQUIREMENTS, guesses.

    >>> solve(example("old-hindu")).solutions[0].facts[-1]
    ('BEFORE', 36)
    """
    problem, limit = text if isinstance(text, Problem) else read(text), rules.limit(limit)
    if problem.puzzle:
        answer: Answer = logic.solve(problem, problem.puzzle, limit)
    else:
        answer = searching.solve(problem, limit)
    if not problem.earlier:
        return answer
    before = solve(problem.earlier, limit)
    return replace(answer, earlier=[*before.earlier, replace(before, earlier=()), *answer.earlier])


def load(file: str | PathLike[str]) -> str:
    """The text of a problem file."""
    return storage.decoded(storage.read(Path(file)))


def example(name: str) -> str:
    """The text of one of the problems that come with the course."""
    if name not in EXAMPLES:
        raise CourseError(
            f"There is no example called {quote(name)}. Did you mean "
            f"{nearest(str(name).lower(), EXAMPLES)!r}? tantalize.EXAMPLES lists them."
        )
    return (_FOLDER / f"{name}.txt").read_text(encoding="utf-8")
