"""The part of grading that runs inside a student's kernel."""

import json
import os
import sys
from functools import partial
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from coursekit import checks
from coursekit.checks.model import Exercise
from coursekit.checks.personal import Puzzles

_exercises: dict[str, Exercise] = {}
_values: dict[str, list[Any]] = {}  # the last few that each answer's name has had


def prepare(prefix: str, puzzles: dict[str, Any] | None, courses: list[str], scratch: str) -> None:
    """Load the checks before anything of the student's can run, or be imported by mistake."""
    shell: Any = get_ipython()
    for course in reversed(courses):
        checks.use_course(course)
    _exercises.update(Puzzles(**puzzles).exercises() if puzzles else checks.exercises(prefix))

    def remember() -> None:
        for name, exercise in _exercises.items():
            values, value = _values.setdefault(name, [None]), shell.user_ns.get(exercise.answer)
            if value is not values[-1]:
                values[:] = [*values[-2:], value]

    shell.events.register("post_execute", remember)

    def skipped(name: str, *_: object, **__: object) -> checks.Verdict:
        return checks.Verdict(name, "right", "")

    checks.check = skipped  # the student's own check cells count for nothing
    shell.ask_exit = sys.exit
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    os.chdir(scratch)


def mark(name: str, file: str) -> None:
    """A later scratch cell may have used an answer's name again, so earlier values count too."""
    *earlier, last = _values[name]
    check = partial(_exercises[name].check, further=True)
    if not (verdict := check(last)):
        verdict = next(filter(None, map(check, earlier)), verdict)
    fields = {part: getattr(verdict, part) for part in ("status", "mistake", "message", "details")}
    if picture := verdict.picture:
        fields["picture"] = [picture.width, picture.height, picture.body, picture.description]
    Path(file).write_text(json.dumps(fields), encoding="utf-8")
