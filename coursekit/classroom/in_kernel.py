"""The part of grading that runs inside a student's kernel."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from coursekit import checks
from coursekit.checks.exercise import Exercise
from coursekit.checks.personal import Puzzles

_exercises: dict[str, Exercise] = {}
_names: dict[str, Any] = {}


def prepare(prefix: str, puzzles: dict[str, Any] | None, scratch: str) -> None:
    """Load the checks before anything of the student's can run, or be imported by mistake."""
    global _names
    shell: Any = get_ipython()
    _exercises.update(Puzzles(**puzzles).exercises() if puzzles else checks.exercises(prefix))
    _names = shell.user_ns

    def skipped(name: str, *_: object, **__: object) -> checks.Verdict:
        return checks.Verdict(name, "right", "")

    checks.check = skipped  # the student's own check cells count for nothing
    shell.ask_exit = sys.exit
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    os.chdir(scratch)


def mark(name: str, file: str) -> None:
    exercise = _exercises[name]
    verdict = exercise.check(_names.get(exercise.answer), further=True)
    fields = {part: getattr(verdict, part) for part in ("status", "mistake", "message", "details")}
    if picture := verdict.picture:
        fields["picture"] = [picture.width, picture.height, picture.body, picture.description]
    Path(file).write_text(json.dumps(fields), encoding="utf-8")
